//! Learning the order of moves, for a game that does not give a good one.
//!
//! Before a state is searched, the [`Learner`] glances at each of its moves, for
//! [`cutoffs`]. If there is none, it sorts the open moves by how few replies they leave, and by the
//! learned [`model`]. A game that ranks its own moves keeps its [order](game_order) for as long
//! as that is seen to work.

mod cutoffs;
mod game_order;
mod learner;
mod model;

pub(super) use cutoffs::{Glance, glance};
pub(super) use learner::{Learner, Node};
pub(super) use model::{Model, Rating, Row, power_of_two};
