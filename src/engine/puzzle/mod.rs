//! Puzzles: the shortest way, the cheapest way, every best way, and how many ways.

mod audit;
mod best_first;
mod by_whole_states;
mod count;
mod depth_first;
mod frontier;
mod lines;
mod nodes;
mod pace;
mod route;
mod routes;
mod rules;
mod solver;
mod work;

pub use count::count_wins;
pub use route::Route;
pub use routes::Routes;
pub use solver::Puzzle;
