//! Games of chance: bounds on the value of every state, which can be checked one move deep.
//!
//! Each state has two *floors*: what its mover can be sure to expect, and what the other player
//! can. A floor is *borne out* if the moves give more than it, by the floors that they lead to; or
//! just as much, if it is not above 0. Floors that are all borne out are true, for the reason that
//! `docs/odds-proofs.md` gives: play that only stalls bears out nothing above 0.
//!
//! To find them, each player's floor is worked out as if every move cost that player a small *toll*.
//! Once a sweep changes less than the toll, what is left of it is the "more". So iteration proves
//! its own result, and the two floors lie about twice the expected tolls apart.
//!
//! [`narrowing`] takes the components in turn. It tries [`floats`], which are quick, and then
//! [`exact`] arithmetic, which copes with [`stalling`], and with slow mixing by [`elimination`].
//! Whichever found them, floors are kept only once [`floors`] has borne them out in whole numbers.

mod by_whole_states;
mod elimination;
mod exact;
mod floats;
mod floors;
mod model;
mod narrowing;
mod odds;
mod rules;
mod stalling;

pub(crate) use floors::Floors;
pub use odds::Odds;
pub(crate) use rules::Lists;
