//! Impartial games and endgame tables.

#[path = "../yardsticks/chess.rs"]
mod chess;
#[path = "../yardsticks/chess_endings.rs"]
mod chess_endings;
#[path = "../yardsticks/cram.rs"]
mod cram;
#[path = "../yardsticks/dodgem.rs"]
mod dodgem;
#[path = "../yardsticks/grid.rs"]
mod grid;
#[path = "../yardsticks/kalah.rs"]
mod kalah;
#[path = "../yardsticks/kalah_endgames.rs"]
mod kalah_endgames;
#[path = "../yardsticks/octal.rs"]
mod plain_octal;

mod chess_tables;
mod every_state;
mod graphs;
mod grundy_limits;
mod heaps;
mod nimbers;
mod octal;
mod pruning;
mod random_sums;
mod ranking;
#[cfg(feature = "serde")]
mod saved_nimbers;
#[cfg(feature = "serde")]
mod saved_tables;
#[path = "../engine/support.rs"]
#[allow(dead_code, reason = "no reference files are read here")]
mod support;
mod table_faults;
mod tables;
mod tiers;
