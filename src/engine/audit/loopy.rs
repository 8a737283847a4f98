//! Checking the key of a game that may loop.

use std::collections::HashMap;
use std::hash::Hash;

use foldhash::quality::FixedState;

use super::Fault;
use crate::engine::{Analysis, Error};
use crate::game::{Game, Moves, Score, Step};
use crate::limits::{Budget, Limits, Meter};

/// Checks a game for use with [`Analysis`]: that states with one key have one verdict, the length
/// of play included. It returns the first fault, if any, among the states that `start` can reach.
///
/// Verdicts come from the plain rules, with whole states in place of keys. `Analysis` uses neither
/// bounds nor candidates, so they are not checked.
///
/// ```
/// use perfect_play::boxes::{ThreeBoxes, Triple};
/// use perfect_play::{Limits, audit_loopy};
///
/// assert_eq!(audit_loopy(&ThreeBoxes, &Triple::new((7, 8, 17))?, &Limits::new())?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`Analysis::new`].
#[expect(
    clippy::type_complexity,
    reason = "an alias would hide the type from the docs"
)]
pub fn audit_loopy<G>(
    game: &G,
    start: &G::State,
    limits: &Limits,
) -> Result<Option<Fault<G::State, G::Move>>, Error>
where
    G: Game<State: Eq + Hash>,
{
    let meter = Meter::start(limits)?;
    let mut budget = Budget::new(&meter);
    let analysis = Analysis::within(Plain(game), start, &mut budget)?;
    let mut first_with_key = HashMap::with_hasher(FixedState::default());
    for (state, verdict) in analysis.iter() {
        budget.tick()?;
        let (first, expected) = *first_with_key
            .entry(game.key(state))
            .or_insert((state, verdict));
        if verdict != expected {
            return Ok(Some(Fault::Verdict {
                states: [first.clone(), state.clone()],
                verdicts: [expected, verdict],
            }));
        }
    }
    Ok(None)
}

/// A game's rules, with each state as its own key.
struct Plain<'a, G>(&'a G);

impl<G: Game<State: Eq + Hash>> Game for Plain<'_, G> {
    type State = G::State;
    type Move = G::Move;
    type Key = G::State;

    fn moves(&self, state: &G::State, out: &mut Moves<'_, G::Move>) {
        self.0.moves(state, out);
    }

    fn play(&self, state: &G::State, mv: &G::Move) -> Step<G::State> {
        self.0.play(state, mv)
    }

    fn final_score(&self, state: &G::State) -> Score {
        self.0.final_score(state)
    }

    fn key(&self, state: &G::State) -> G::State {
        state.clone()
    }
}
