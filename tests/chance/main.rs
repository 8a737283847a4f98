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

mod expectimax;
mod faults;
mod games;
mod keys;
mod mixing;
mod plain;
mod proofs;
mod published;
mod second_checker;
mod sure;
mod traps;
