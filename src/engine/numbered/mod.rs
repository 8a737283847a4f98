//! The game of numbered states. Whatever is written for it is compiled once, for every game.
//!
//! [`Stores`] own the states and moves of one game. Behind the trait [`Rules`], other code names
//! them by number, and no type of the user's appears. A [`Graph`] lists some or all of a game, with
//! dice or without, from a [`Source`]. [`solve`] then finds a [`Range`] for each state's result.

mod arena;
mod dice;
mod graph;
mod index;
mod range;
mod rules;
mod solve;
mod source;
mod stores;

pub(crate) use arena::Identity;
pub(crate) use dice::{Arenas, Certain, Played};
pub(crate) use graph::Graph;
pub(crate) use range::Range;
pub(crate) use rules::{HasRules, List, Move, Register, Rules, State, Store};
pub(crate) use solve::{Scale, solve, solve_at_once};
pub(crate) use source::{Outcome, Shelf, Source};
pub(crate) use stores::{Numbered, Stores};
