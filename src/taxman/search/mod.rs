//! The exact search. `docs/taxman-search.md` describes the method.

mod branching;
mod campaign;
mod case;
mod control;
mod discount;
mod ending;
mod frontier;
mod kernel;
mod ladder;
mod neighbourhood;
mod noise;
mod observer;
mod opening;
mod race;
#[cfg(test)]
mod tests;
mod ties;
mod tree;
mod trunk;
mod tuning;

pub(super) use campaign::{Aim, Campaign};
pub(super) use case::{Bookmark, Case, Pending, UnfinishedPass};
pub(super) use control::Control;
pub(super) use discount::Discount;
pub(super) use ending::Cut;
pub(super) use kernel::{Kernel, Roles};
pub(super) use ladder::Ladder;
pub(super) use observer::{Observer, SearchStore, Unobserved};
pub(super) use opening::Opening;
pub(super) use race::best_discount;
pub(super) use ties::ties;
pub(super) use trunk::trunk;
pub(super) use tuning::CASES_IN_A_PART;
