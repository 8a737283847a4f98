//! Games of chance, and their proofs.

#[path = "../yardsticks/dice.rs"]
mod dice;
#[path = "../yardsticks/slow_mixing.rs"]
mod slow_mixing;
#[path = "../engine/support.rs"]
#[allow(dead_code, reason = "no reference files are read here")]
mod support;
#[path = "../yardsticks/yahtzee.rs"]
mod yahtzee;

mod endings;
mod expectimax;
mod faults;
mod following;
#[cfg(feature = "fractions")]
mod fractions;
mod games;
mod keys;
mod mixing;
mod plain;
mod proofs;
mod published;
#[cfg(feature = "serde")]
mod saved;
mod second_checker;
mod starts;
mod sure;
mod traps;
