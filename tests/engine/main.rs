//! The generic engine, and the games of this crate that run on it.

mod audits;
mod boxes;
mod connect_four;
mod contract;
mod deck;
mod extremes;
mod finishing;
mod forgetful;
mod games;
mod guard;
mod keys;
mod layout;
mod learning;
mod limits;
mod long_searches;
mod pitfalls;
mod pointers;
mod proof;
mod puzzles;
mod random;
mod random_games;
mod resuming;
mod routes;
#[cfg(feature = "serde")]
mod saved;
mod suggest;
mod support;
mod table;
mod threads;
mod verdicts;
mod watched;
mod yardsticks;

#[path = "../yardsticks/domineering.rs"]
mod domineering;
#[path = "../yardsticks/fifteen.rs"]
mod fifteen;
#[path = "../yardsticks/grid.rs"]
mod grid;
#[path = "../yardsticks/kalah.rs"]
mod kalah;
#[path = "../yardsticks/morris.rs"]
mod morris;
#[path = "../yardsticks/othello.rs"]
mod othello;
#[path = "../yardsticks/pegs.rs"]
#[allow(dead_code, reason = "the benchmarks use the rest")]
mod pegs;
#[path = "../yardsticks/plain.rs"]
mod plain;
#[path = "../yardsticks/quoridor.rs"]
mod quoridor;
#[path = "../yardsticks/rush_hour.rs"]
mod rush_hour;
#[path = "../yardsticks/textbook.rs"]
mod textbook;
#[path = "../yardsticks/tolls.rs"]
mod tolls;
