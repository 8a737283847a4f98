//! Tax Man's rules, search, bounds, explanations and certificates, through the public API.

mod bad_certificates;
mod bounds;
mod certified;
mod chains;
mod checker_limits;
mod explanations;
mod handouts;
mod jobs;
mod mutations;
mod plain;
mod plain_proof;
mod published;
mod resuming;
mod reviews;
mod rules;
mod search;
mod sets;
mod soundness;
mod strategies;
