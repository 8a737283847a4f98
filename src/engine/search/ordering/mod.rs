//! Learning the order of moves, for a game that does not give a good one.
//!
//! Before a state is searched, the [`Learner`] glances at each of its moves, for
//! [`cutoffs`]. If there is none, it sorts the open moves by how few replies they leave, and by the
//! [`history`] heuristic. A game that ranks its own moves keeps its [order](game_order) for as long
//! as that is seen to work.

mod cutoffs;
mod game_order;
mod history;
mod learner;

pub(super) use cutoffs::Node;
pub(super) use learner::Learner;
