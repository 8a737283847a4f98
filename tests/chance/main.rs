//! Games of chance, and their proofs.

#[path = "../yardsticks/dice.rs"]
mod dice;
#[path = "../engine/support.rs"]
#[allow(dead_code, reason = "no reference files are read here")]
mod support;

mod faults;
mod games;
mod keys;
mod plain;
mod proofs;
mod published;
mod second_checker;
mod traps;
