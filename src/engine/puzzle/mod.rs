//! Puzzles: the shortest way, the cheapest way, and how many ways.

mod audit;
mod best_first;
mod count;
mod frontier;
mod pace;
mod probe;
mod route;
mod rules;
mod solver;
mod store;

pub use count::count_wins;
pub use route::Route;
pub use solver::Puzzle;
