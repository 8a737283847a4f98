//! Checking a game's key, bounds and candidates against its plain rules.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::quality::FixedState;

use super::candidates::Candidates;
use super::fault::Fault;
use crate::engine::Error;
use crate::engine::listing::{Listing, MoveList, MoveStack, Span};
use crate::game::{Game, Score, Step, is_finite};
use crate::limits::{Budget, Limits, Meter};

/// Checks every state that can be reached from `start`, and returns the first fault, if any.
///
/// Values come from `moves`, `play` and `final_score` alone, with no pruning and with whole states
/// in place of keys. So audit a small board, then solve a large one. For a game that may repeat a
/// position, use [`audit_loopy`](crate::audit_loopy).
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
#[expect(
    clippy::type_complexity,
    reason = "an alias would hide the type from the docs"
)]
pub fn audit<G>(
    game: &G,
    start: &G::State,
    limits: &Limits,
) -> Result<Option<Fault<G::State, G::Move>>, Error>
where
    G: Game<State: Eq + Hash, Move: PartialEq>,
{
    let meter = Meter::start(limits)?;
    let mut auditor = Auditor {
        game,
        budget: Budget::new(&meter),
        finished: HashMap::default(),
        keys: HashMap::default(),
        line: Vec::new(),
        moves: MoveStack::new(),
        candidates: Candidates::new(),
    };
    match auditor.run(start) {
        Ok(()) => Ok(None),
        Err(Halt::Fault(fault)) => Ok(Some(fault)),
        Err(Halt::Error(error)) => Err(error),
    }
}

/// Why an audit ends early.
enum Halt<G: Game> {
    Fault(Fault<G::State, G::Move>),
    Error(Error),
}

impl<G: Game, E: Into<Error>> From<E> for Halt<G> {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// A state whose every descendant has been checked.
#[derive(Clone, Copy)]
struct Finished {
    value: Score,
    /// The moves in the longest game from here.
    height: u32,
    /// The number of a key that no state from here on has; 0 if none has been looked for.
    clear_of: u32,
}

struct KeyUse<S> {
    /// Counted from 1.
    number: u32,
    first: S,
    /// The least height of the finished states with this key.
    lowest: u32,
    /// Where on the line a state with this key is.
    depth: Option<usize>,
}

/// A state, and what its moves so far have shown.
struct Frame<G: Game> {
    state: G::State,
    moves: Span,
    next: u32,
    paid: bool,
    best: Option<(Score, G::Move)>,
    height: u32,
}

struct Auditor<'a, G: Game> {
    game: &'a G,
    budget: Budget<'a>,
    finished: HashMap<G::State, Finished, FixedState>,
    keys: HashMap<G::Key, KeyUse<G::State>, FixedState>,
    line: Vec<Frame<G>>,
    moves: MoveStack<G::Move>,
    candidates: Candidates<G::Move>,
}

impl<G: Game<State: Eq + Hash, Move: PartialEq>> Auditor<'_, G> {
    fn run(&mut self, start: &G::State) -> Result<(), Halt<G>> {
        self.budget.check()?;
        self.enter(start.clone())?;
        loop {
            let held = self.held();
            let Some(frame) = self.line.last_mut() else {
                return Ok(());
            };
            if frame.next == frame.moves.len {
                self.leave()?;
                continue;
            }
            let budget = &mut self.budget;
            (self.moves).reopen(
                Listing::Legal,
                self.game,
                &frame.state,
                &mut frame.moves,
                held,
                budget,
            )?;
            // A move is played again once its state is finished, and paid for only once.
            if std::mem::replace(&mut frame.paid, true) {
                budget.tick()?;
            } else {
                budget.spend()?;
            }
            let mv = self.moves.get(frame.moves, frame.next);
            let Step { next, link } = self.game.play(&frame.state, mv);
            let Some(finished) = self.finished.get(&next) else {
                self.enter(next)?;
                continue;
            };
            let worth = link.value(finished.value).ok_or(Error::Overflow)?;
            if frame.best.as_ref().is_none_or(|&(best, _)| worth > best) {
                frame.best = Some((worth, mv.clone()));
            }
            frame.height = frame.height.max(finished.height + 1);
            (frame.next, frame.paid) = (frame.next + 1, false);
        }
    }

    fn held(&self) -> usize {
        self.finished.len() + self.line.len()
    }

    fn enter(&mut self, state: G::State) -> Result<(), Halt<G>> {
        let held = self.held() + 1;
        // Each state on the line counts with the move that is being tried there.
        self.budget.hold(held + self.line.len())?;
        let number = self.keys.len() as u32 + 1;
        let key_use = match self.keys.entry(self.game.key(&state)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(KeyUse {
                number,
                first: state.clone(),
                lowest: u32::MAX,
                depth: None,
            }),
        };
        if let Some(depth) = key_use.depth.replace(self.line.len()) {
            let ancestor = self.line.swap_remove(depth).state;
            return Err(Halt::Fault(Fault::Cycle { ancestor, state }));
        }
        let moves = (self.moves).open(Listing::Legal, self.game, &state, held, &mut self.budget)?;
        self.line.push(Frame {
            state,
            moves,
            next: 0,
            paid: false,
            best: None,
            height: 0,
        });
        Ok(())
    }

    /// Checks the last state on the line, whose moves are all done.
    fn leave(&mut self) -> Result<(), Halt<G>> {
        let Some(Frame {
            state,
            moves,
            best,
            height,
            ..
        }) = self.line.pop()
        else {
            return Ok(());
        };
        self.moves.close(moves);
        let value = match &best {
            Some((value, _)) => *value,
            None => self.game.final_score(&state),
        };
        if !is_finite(value) {
            return Err(Error::Overflow.into());
        }
        self.check_key(&state, value, height)?;
        let bounds = self.game.bounds(&state);
        if !bounds.contains(value) {
            return Err(Halt::Fault(Fault::Bounds {
                state,
                bounds,
                value,
            }));
        }
        self.check_candidates(&state, best)?;
        let clear_of = 0;
        self.finished.insert(
            state,
            Finished {
                value,
                height,
                clear_of,
            },
        );
        Ok(())
    }

    fn check_key(&mut self, state: &G::State, value: Score, height: u32) -> Result<(), Halt<G>> {
        let key = self.game.key(state);
        let key_use = self.keys.get_mut(&key).ok_or(Error::Inconsistent)?;
        (key_use.depth, key_use.lowest) = (None, key_use.lowest.min(height));
        if let Some(other) = self.finished.get(&key_use.first)
            && other.value != value
        {
            return Err(Halt::Fault(Fault::Key {
                states: [key_use.first.clone(), state.clone()],
                values: [other.value, value],
            }));
        }

        // A descendant with this key may have been finished earlier, on another line. It would be
        // lower than this state, which a mirror image never is.
        let (number, lowest) = (key_use.number, key_use.lowest);
        let mut pending = Vec::from_iter((lowest < height).then(|| state.clone()));
        let (held, mut moves) = (self.held(), MoveList::new());
        while let Some(from) = pending.pop() {
            for mv in moves.legal(self.game, &from, held, &mut self.budget)? {
                self.budget.spend()?;
                let next = self.game.play(&from, &mv).next;
                let finished = self.finished.get_mut(&next).ok_or(Error::Inconsistent)?;
                if finished.height < lowest || finished.clear_of == number {
                    continue;
                }
                finished.clear_of = number;
                if self.game.key(&next) == key {
                    let ancestor = state.clone();
                    return Err(Halt::Fault(Fault::Cycle {
                        ancestor,
                        state: next,
                    }));
                }
                pending.push(next);
            }
        }
        Ok(())
    }

    fn check_candidates(
        &mut self,
        state: &G::State,
        best: Option<(Score, G::Move)>,
    ) -> Result<(), Halt<G>> {
        let held = self.held();
        self.candidates
            .list(self.game, state, held, &mut self.budget)?;
        if let Some(candidate) = self.candidates.first_illegal(&mut self.budget)? {
            let (state, candidate) = (state.clone(), candidate.clone());
            return Err(Halt::Fault(Fault::IllegalCandidate { state, candidate }));
        }
        let Some((value, best)) = best.filter(|_| self.candidates.iter().len() > 0) else {
            return Ok(());
        };
        for candidate in self.candidates.iter() {
            self.budget.tick()?;
            let Step { next, link } = self.game.play(state, candidate);
            let next = self.finished.get(&next).ok_or(Error::Inconsistent)?;
            if link.value(next.value) == Some(value) {
                return Ok(());
            }
        }
        let state = state.clone();
        Err(Halt::Fault(Fault::MissedBestMove { state, best }))
    }
}
