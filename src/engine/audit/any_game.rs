//! The audit of a game in its own types, with dice or without.

use super::candidates::first_illegal;
use super::checks::{self, Audited, CANDIDATES, START, STATES};
use super::likeness::unlike_twins;
use super::whole::{MoveOf, Whole};
use crate::engine::move_lists::MoveList;
use crate::engine::numbered::{Arenas, Move, Numbered, Played, Source, State, Stores};
use crate::engine::{Error, Fault};
use crate::game::{ChanceGame, Game};
use crate::limits::{Budget, Limits, Meter};

/// Checks every state that can be reached from `start`, and returns a fault, if there is any.
///
/// It takes a [`Game`] whose moves are `PartialEq`, or a [`ChanceGame`]. Results come from `moves`,
/// `play` and `final_score` alone, with no pruning and with whole states in place of keys. So audit
/// a small board, then solve a large one. The game may loop: endless play is then worth 0.
/// [The manual](crate::manual::keys#the-full-check) lists the checks.
///
/// ```
/// use perfect_play::boxes::{ThreeBoxes, Triple};
/// use perfect_play::{Limits, audit};
///
/// assert_eq!(audit(&ThreeBoxes, &Triple::new((7, 8, 17))?, &Limits::new())?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::Overflow`] if a value does not fit; [`Error::Stopped`] or [`Error::TooLarge`] at a limit.
#[allow(
    clippy::type_complexity,
    reason = "an alias would hide it from the reader"
)]
pub fn audit<G: AnyGame<Kind>, Kind>(
    game: &G,
    start: &G::State,
    limits: &Limits,
) -> Result<Option<Fault<G::State, G::Move>>, Error> {
    game.first_fault(start, limits)
}

/// A game of either kind. `Kind` keeps the two impls apart, and is inferred.
pub trait AnyGame<Kind> {
    type State;
    type Move;

    fn first_fault(&self, start: &Self::State, limits: &Limits) -> Found<Self::State, Self::Move>;
}

#[derive(Debug)]
pub enum WithoutDice {}

#[derive(Debug)]
pub enum WithDice {}

type Found<S, M> = Result<Option<Fault<S, M>>, Error>;

impl<G: ChanceGame> AnyGame<WithDice> for G {
    type State = G::State;
    type Move = G::Move;

    fn first_fault(&self, start: &G::State, limits: &Limits) -> Found<G::State, G::Move> {
        let (meter, mut arenas) = (Meter::start(limits)?, Arenas::new());
        let mut played = Played::new(self, &mut arenas);
        let budget = &mut checks::budget(&meter, played.item_bytes())?;
        played.add_all(std::slice::from_ref(start), budget)?;
        let whole = Whole::list(&mut played, budget)?;
        if let Some(MoveOf { state, mv }) = whole.unrepeatable_move(&mut played, budget)? {
            return Ok(Some(Fault::Unrepeatable {
                state: played.state(state).clone(),
                mv: played.listed_move(mv).clone(),
            }));
        }
        Ok(unlike_twins(&whole, budget)?.map(|twins| Fault::Unlike {
            states: twins.map(|state| played.state(state).clone()),
        }))
    }
}

impl<G: Game<Move: PartialEq>> AnyGame<WithoutDice> for G {
    type State = G::State;
    type Move = G::Move;

    fn first_fault(&self, start: &G::State, limits: &Limits) -> Found<G::State, G::Move> {
        let mut stores = Stores::new();
        stores.put(start.clone(), START);
        let fault = checks::first_fault(&mut Numbered::new(self, &mut stores), limits)?;
        let state = |number| stores.state(State::Stored(STATES, number)).clone();
        Ok(fault.map(|fault| fault.map(&state, &|mv| stores.mv(mv).clone())))
    }
}

impl<G: Game<Move: PartialEq>> Audited for Numbered<'_, G> {
    fn illegal_candidate(
        &mut self,
        state: State,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Move>, Error> {
        let (game, state) = (self.game, self.stores.state(state));
        let (mut candidates, mut legal) = (MoveList::new(), MoveList::new());
        let candidates = candidates.fill(|out| game.candidates(state, out), budget)?;
        let legal = legal.fill(|out| game.moves(state, out), budget)?;
        let is_same = |candidate: usize, mv: usize| candidates[candidate].mv == legal[mv].mv;
        let illegal = first_illegal(candidates.len(), legal.len(), &is_same, budget)?;
        Ok(illegal.map(|index| {
            self.stores
                .push_move(candidates[index].mv.clone(), CANDIDATES)
        }))
    }
}
