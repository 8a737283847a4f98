//! The checks of an audit, each against the results by the plain rules.

use super::candidates::first_illegal;
use super::likeness::{keys_change_a_count, unlike_twins};
use super::whole::{MoveOf, Pair, Whole};
use crate::engine::move_lists::MoveList;
use crate::engine::numbered::{Arena, Certain, Identity, Played};
use crate::engine::{Error, Fault};
use crate::game::{ChanceGame, Game, Ranked, Score, Step};
use crate::limits::{Budget, Limits, Meter, Task};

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
    match game.check(start, limits) {
        Ok(()) => Ok(None),
        Err(Halt::Fault(fault)) => Ok(Some(fault)),
        Err(Halt::Error(error)) => Err(error),
    }
}

/// A game of either kind. `Kind` keeps the two impls apart, and is inferred.
pub trait AnyGame<Kind> {
    type State;
    type Move;

    fn check(&self, start: &Self::State, limits: &Limits) -> Checked<Self::State, Self::Move>;
}

#[derive(Debug)]
pub enum WithoutDice {}

#[derive(Debug)]
pub enum WithDice {}

type Checked<S, M> = Result<(), Halt<S, M>>;

/// Why an audit ends early.
#[derive(Debug)]
pub enum Halt<S, M> {
    Fault(Fault<S, M>),
    Error(Error),
}

impl<S, M, E: Into<Error>> From<E> for Halt<S, M> {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl<G: ChanceGame> AnyGame<WithDice> for G {
    type State = G::State;
    type Move = G::Move;

    fn check(&self, start: &G::State, limits: &Limits) -> Checked<G::State, G::Move> {
        let meter = Meter::start(limits)?;
        let (mut arena, mut budget) = (Arena::new(Identity::WholeState), Budget::new(&meter));
        let whole = list(self, start, &mut arena, &mut budget)?;
        match unlike_twins(&whole, &mut budget)? {
            Some(twins) => Err(Halt::Fault(Fault::Unlike {
                states: states(&arena, twins),
            })),
            None => Ok(()),
        }
    }
}

impl<G: Game<Move: PartialEq>> AnyGame<WithoutDice> for G {
    type State = G::State;
    type Move = G::Move;

    fn check(&self, start: &G::State, limits: &Limits) -> Checked<G::State, G::Move> {
        let meter = Meter::start(limits)?;
        let (mut arena, mut budget) = (Arena::new(Identity::WholeState), Budget::new(&meter));
        let whole = list(&Certain(self), start, &mut arena, &mut budget)?;
        let mut audit = Audit {
            game: self,
            values: whole.values(&mut budget)?,
            arena,
            whole,
            budget,
        };
        audit.run()
    }
}

/// Lists the whole game, and checks that its moves have the same results each time.
fn list<G: ChanceGame>(
    game: &G,
    start: &G::State,
    arena: &mut Arena<G::State>,
    budget: &mut Budget<'_>,
) -> Result<Whole, Halt<G::State, G::Move>> {
    budget.room = budget.room.of(Task::Check, Played::<G>::ITEM_BYTES);
    budget.check()?;
    let mut source = Played::new(game, arena);
    source.add_all(std::slice::from_ref(start), budget)?;
    let whole = Whole::list(&mut source, budget)?;
    match whole.unrepeatable_move(&mut source, budget)? {
        Some(MoveOf { state, mv }) => Err(Halt::Fault(Fault::Unrepeatable {
            state: source.state(state).clone(),
            mv: source.listed_move(mv).clone(),
        })),
        None => Ok(whole),
    }
}

fn states<S: Clone>(arena: &Arena<S>, pair: Pair) -> [S; 2] {
    pair.map(|number| arena.states()[number as usize].clone())
}

struct Audit<'a, G: Game> {
    game: &'a G,
    arena: Arena<G::State>,
    whole: Whole,
    values: Vec<Option<Score>>,
    budget: Budget<'a>,
}

impl<G: Game<Move: PartialEq>> Audit<'_, G> {
    /// The gravest faults come first.
    fn run(&mut self) -> Checked<G::State, G::Move> {
        if let Some(pair) = self.whole.cycle_of_keys(&mut self.budget)? {
            let [ancestor, state] = states(&self.arena, pair);
            return Err(Halt::Fault(Fault::Cycle { ancestor, state }));
        }
        for number in Vec::from_iter(self.whole.backward()) {
            self.check_value(number)?;
            self.check_candidates(number)?;
        }
        if let Some(number) = self.whole.scoring_cycle() {
            let [ancestor, state] = states(&self.arena, [number; 2]);
            return Err(Halt::Fault(Fault::Cycle { ancestor, state }));
        }
        self.check_verdicts()?;
        if let Some(twins) = unlike_twins(&self.whole, &mut self.budget)?
            && keys_change_a_count(&self.whole, &mut self.budget)?
        {
            let states = states(&self.arena, twins);
            return Err(Halt::Fault(Fault::Unlike { states }));
        }
        Ok(())
    }

    fn check_value(&mut self, number: u32) -> Checked<G::State, G::Move> {
        self.budget.tick()?;
        let Some(value) = self.values[number as usize] else {
            return Ok(());
        };
        let (state, first) = (
            &self.arena.states()[number as usize],
            self.whole.firsts[number as usize],
        );
        let bounds = self.game.bounds(state);
        Err(Halt::Fault(match self.values[first as usize] {
            Some(other) if other != value => Fault::Key {
                states: states(&self.arena, [first, number]),
                values: [other, value],
            },
            _ if !bounds.contains(value) => Fault::Bounds {
                state: state.clone(),
                bounds,
                value,
            },
            _ => return Ok(()),
        }))
    }

    fn check_candidates(&mut self, number: u32) -> Checked<G::State, G::Move> {
        let (game, budget) = (self.game, &mut self.budget);
        let state = &self.arena.states()[number as usize];
        let (mut listed, mut legal) = (MoveList::new(), MoveList::new());
        let candidates = listed.fill(|out| game.candidates(state, out), budget)?;
        if candidates.is_empty() {
            return Ok(());
        }
        let legal = legal.fill(|out| game.moves(state, out), budget)?;
        if let Some(candidate) = first_illegal(candidates, legal, budget)?.cloned() {
            let state = state.clone();
            return Err(Halt::Fault(Fault::IllegalCandidate { state, candidate }));
        }
        let value = self.values[number as usize];
        let mut first_best = |moves: &[Ranked<G::Move>]| {
            for Ranked { mv, .. } in moves {
                budget.tick()?;
                let Step { next, link } = game.play(state, mv);
                let next = self.arena.find(&next);
                if next.and_then(|next| link.value(self.values[next as usize]?)) == value {
                    return Ok(Some(mv.clone()));
                }
            }
            Ok::<_, Error>(None)
        };
        if value.is_some()
            && first_best(candidates)?.is_none()
            && let Some(best) = first_best(legal)?
        {
            let state = state.clone();
            return Err(Halt::Fault(Fault::MissedBestMove { state, best }));
        }
        Ok(())
    }

    /// Checks the verdicts that the game knows, and then those of states with one key.
    fn check_verdicts(&mut self) -> Checked<G::State, G::Move> {
        let Some(verdicts) = self.whole.verdicts(&mut self.budget)? else {
            return Ok(());
        };
        for (state, &verdict) in self.arena.states().iter().zip(&verdicts) {
            self.budget.tick()?;
            if (self.game.known_verdict(state)).is_some_and(|known| known != verdict) {
                let state = state.clone();
                return Err(Halt::Fault(Fault::KnownVerdict { state, verdict }));
            }
        }
        for (number, &first) in (0..).zip(&self.whole.firsts) {
            if verdicts[first as usize] != verdicts[number as usize] {
                let pair = [first.min(number), first.max(number)];
                return Err(Halt::Fault(Fault::Verdict {
                    states: states(&self.arena, pair),
                    verdicts: pair.map(|number| verdicts[number as usize]),
                }));
            }
        }
        Ok(())
    }
}
