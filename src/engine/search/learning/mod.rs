//! Learning the order of moves, for a game that does not give a good one.
//!
//! Before a state is searched, the [`Learner`] takes a [`look`] at each of its moves. That may
//! settle the state. If not, it sorts the open moves by how few replies they leave, and by their
//! [`history`]. A game that ranks its own moves has the learner's [`trust`], and is left
//! alone, for as long as its order is seen to work.

mod history;
mod learner;
mod look;
mod trust;

pub(super) use learner::Learner;
pub(super) use look::Lesson;
