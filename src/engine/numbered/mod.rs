//! The game of numbered states. Whatever is written for it is compiled once, for every game.
//!
//! An [`Arena`] owns the states of one game, and gives each a number. Behind the trait [`Source`],
//! it plays their moves. A [`Graph`] lists those, and [`solve`] finds from it a [`Range`] for each
//! state's result.

mod arena;
mod graph;
mod index;
mod range;
mod solve;
mod source;

pub(crate) use arena::{Arena, Certain, Identity, Played};
pub(crate) use graph::Graph;
pub(crate) use range::Range;
pub(crate) use solve::{Scale, solve, solve_at_once};
pub(crate) use source::{Outcome, Source};
