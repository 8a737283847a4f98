//! Games of chance: bounds on the value of every state, which can be checked one move deep.
//!
//! Each state has two *floors*: what its mover can be sure to expect, and what the other player
//! can. A floor is *borne out* if the moves give more than it, by the floors that they lead to; or
//! just as much, if it is not above 0. Floors that are all borne out are true, for the reason that
//! `docs/odds-proofs.md` gives: play that only stalls bears out nothing above 0.
//!
//! To find them, each player's floor is worked out as if every move cost that player a small *toll*.
//! Once the equations hold to within less than the toll, what is left of it is the "more". The two
//! floors then lie about twice the expected tolls apart.
//!
//! | File | Job |
//! |---|---|
//! | [`model`] | Lists the game, by its [`rules`] |
//! | [`narrowing`] | Takes each [`component`] in turn, by iterative refinement |
//! | [`equations`] | A component in floats, and value iteration on it |
//! | [`strategy_iteration`] | Takes over where that is slow |
//! | [`strategies`] | The choices of both players. Play can stall only in [`end_components`] |
//! | [`chain`] | Evaluates two strategies, by a linear [`system`]: [`elimination`] and [`bicgstab`] |
//! | [`floors`], [`mean`] | The test in whole numbers. No float is trusted |
//! | [`sure`] | Makes the outcomes that are sure exact |
//! | [`values`], [`blame`] | What is known of each state, and why the start has no value |
//! | [`questions`] | What takes more work, on a [`part`] of the game: [`endings`], by their [`flow`], and `exact` fractions |

mod bicgstab;
mod blame;
mod by_whole_states;
mod chain;
mod component;
mod elimination;
mod end_components;
mod endings;
mod equations;
#[cfg(feature = "fractions")]
mod exact;
mod floors;
mod flow;
mod mean;
mod model;
mod narrowing;
mod odds;
mod part;
mod questions;
mod rules;
#[cfg(feature = "serde")]
mod saved;
mod strategies;
mod strategy_iteration;
mod sure;
mod system;
mod values;

pub(crate) use by_whole_states::narrow_ranges;
pub use endings::Endings;
#[cfg(feature = "fractions")]
pub use exact::Fraction;
pub(crate) use floors::Floors;
pub(crate) use mean::Mean;
pub use odds::Odds;
pub(crate) use rules::Lists;
