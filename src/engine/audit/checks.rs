//! The checks of an audit, each against the values by the plain rules.

use std::hash::Hash;

use super::candidates::first_illegal;
use super::plain::{Graph, Plain};
use crate::engine::fault::Finding;
use crate::engine::graph::{Held, States};
use crate::engine::move_lists::MoveList;
use crate::engine::retrograde::Listing;
use crate::engine::{Error, Fault};
use crate::game::{Game, Ranked, Score, Step};
use crate::limits::{Budget, Limits, Meter};

/// The moves of this many states are played this many times more, and the rest once more.
const FIRST_STATES: usize = 64;
const REPEATS: usize = 32;

/// Checks every state that can be reached from `start`, and returns a fault, if there is any.
///
/// Values come from `moves`, `play` and `final_score` alone, with no pruning and with whole states
/// in place of keys. So audit a small board, then solve a large one. The game may loop: endless play
/// is then worth 0, and states with one key must also have one [`Verdict`](crate::Verdict).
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
pub fn audit<G>(game: &G, start: &G::State, limits: &Limits) -> Result<Finding<G>, Error>
where
    G: Game<State: Eq + Hash, Move: PartialEq>,
{
    let meter = Meter::start(limits)?;
    let mut budget = Budget::new(&meter);
    budget.check()?;
    let graph = Graph::new(game, start, &mut budget)?;
    let values = graph.values(|state| game.final_score(state), &mut budget)?;
    let mut audit = Audit {
        game,
        graph: &graph,
        values,
        budget,
    };
    match audit.run() {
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

struct Audit<'a, G: Game> {
    game: &'a G,
    graph: &'a Graph<G::State>,
    values: Vec<Option<Score>>,
    budget: Budget<'a>,
}

impl<G: Game<State: Eq + Hash, Move: PartialEq>> Audit<'_, G> {
    fn run(&mut self) -> Result<(), Halt<G>> {
        self.check_repeats()?;
        let firsts = self.first_of_each_key()?;
        let components = &self.graph.components;
        let mut cycles = components.iter().filter(|it| self.graph.moves.is_cycle(it));
        let loops = cycles.clone().next().is_some();
        if !loops {
            self.check_key_cycles(&firsts)?;
        }
        // From the ends back, so that the state named is a simple one.
        for &number in &components.members.targets {
            self.check_value(number, firsts[number as usize])?;
            self.check_candidates(number)?;
        }
        if let Some(members) = cycles.find(|members| self.values[members[0] as usize].is_none()) {
            let (ancestor, state) = (self.state(members[0]), self.state(members[0]));
            return Err(Halt::Fault(Fault::Cycle { ancestor, state }));
        }
        self.check_verdicts(loops.then_some(&firsts))
    }

    fn state(&self, number: u32) -> G::State {
        self.graph.states.all()[number as usize].clone()
    }

    /// Lists and plays the moves again, to notice a game that rolls dice.
    fn check_repeats(&mut self) -> Result<(), Halt<G>> {
        let (graph, states, mut list) = (self.graph, self.graph.states.all(), MoveList::new());
        for (state, number) in states.iter().zip(0..) {
            let is_early =
                (number as usize) < FIRST_STATES && graph.moves.span(number as usize).len() < 256;
            for _ in 0..if is_early { REPEATS } else { 1 } {
                let mut before = graph.moves_of(number).map(|(to, link)| (&states[to], link));
                for Ranked { mv, .. } in list.list(self.game, state, 0, &mut self.budget)? {
                    self.budget.tick()?;
                    let Step { next, link } = self.game.play(state, mv);
                    if before.next() != Some((&next, link)) {
                        let (state, mv) = (state.clone(), mv.clone());
                        return Err(Halt::Fault(Fault::Unrepeatable { state, mv }));
                    }
                }
            }
        }
        Ok(())
    }

    /// For each state, the first with its key.
    fn first_of_each_key(&mut self) -> Result<Vec<u32>, Error> {
        let (states, mut keys) = (self.graph.states.all(), States::new());
        let key_of = |&number: &u32| self.game.key(&states[number as usize]);
        let mut firsts = vec![0; states.len()];
        for number in &self.graph.components.members.targets {
            self.budget.tick()?;
            let key = keys.add(number, key_of, Held::default(), &mut self.budget)?;
            firsts[*number as usize] = keys.all()[key as usize];
        }
        Ok(firsts)
    }

    fn check_value(&mut self, number: u32, first: u32) -> Result<(), Halt<G>> {
        self.budget.tick()?;
        let (state, Some(value)) = (self.state(number), self.values[number as usize]) else {
            return Ok(());
        };
        let bounds = self.game.bounds(&state);
        Err(Halt::Fault(match self.values[first as usize] {
            Some(other) if other != value => Fault::Key {
                states: [self.state(first), state],
                values: [other, value],
            },
            _ if !bounds.contains(value) => Fault::Bounds {
                state,
                bounds,
                value,
            },
            _ => return Ok(()),
        }))
    }

    fn check_candidates(&mut self, number: u32) -> Result<(), Halt<G>> {
        let (game, state, budget) = (self.game, self.state(number), &mut self.budget);
        let (mut listed, mut legal) = (MoveList::new(), MoveList::new());
        let candidates = listed.fill(|out| game.candidates(&state, out), budget)?;
        if candidates.is_empty() {
            return Ok(());
        }
        let legal = legal.fill(|out| game.moves(&state, out), budget)?;
        if let Some(candidate) = first_illegal(candidates, legal, budget)?.cloned() {
            return Err(Halt::Fault(Fault::IllegalCandidate { state, candidate }));
        }
        let value = self.values[number as usize];
        let mut first_best = |moves: &[Ranked<G::Move>]| {
            for Ranked { mv, .. } in moves {
                budget.tick()?;
                let Step { next, link } = game.play(&state, mv);
                let next = self.graph.states.find(&next, Clone::clone);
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
            return Err(Halt::Fault(Fault::MissedBestMove { state, best }));
        }
        Ok(())
    }

    /// In a game that ends, looks for a state with the key of one that leads to it. Its longest game
    /// would be shorter, which that of a mirror image never is.
    fn check_key_cycles(&mut self, firsts: &[u32]) -> Result<(), Halt<G>> {
        let (graph, count) = (self.graph, firsts.len());
        // The least height with each key, and the key that each state is known not to lead to.
        let (mut heights, mut lowest) = (vec![0_u32; count], vec![u32::MAX; count]);
        let mut clear_of = vec![u32::MAX; count];
        for &number in &graph.components.members.targets {
            let below = graph.moves_of(number).map(|(next, _)| heights[next] + 1);
            let (height, key) = (below.max().unwrap_or(0), firsts[number as usize]);
            let least = height.min(lowest[key as usize]);
            (heights[number as usize], lowest[key as usize]) = (height, least);
            let mut pending = Vec::from_iter((least < height).then_some(number));
            while let Some(from) = pending.pop() {
                for (next, _) in graph.moves_of(from) {
                    self.budget.tick()?;
                    if firsts[next] == key {
                        let (ancestor, state) = (self.state(number), self.state(next as u32));
                        return Err(Halt::Fault(Fault::Cycle { ancestor, state }));
                    } else if heights[next] > least
                        && std::mem::replace(&mut clear_of[next], key) != key
                    {
                        pending.push(next as u32);
                    }
                }
            }
        }
        Ok(())
    }

    /// Checks the verdicts that the game knows, and those of states with one key if `firsts` is given.
    fn check_verdicts(&mut self, firsts: Option<&[u32]>) -> Result<(), Halt<G>> {
        let (states, plain) = (self.graph.states.all(), &Plain(self.game));
        let known = |state| self.game.known_verdict(state);
        let is_wanted = firsts.is_some() || states.iter().any(|it| known(it).is_some());
        if !is_wanted || self.graph.links.iter().any(|link| link.gain != 0) {
            return Ok(());
        }
        let solved =
            Listing::new(plain, &states[..1], &mut self.budget)?.run(plain, 1, &mut self.budget)?;
        // Both listings are breadth first, so they number the states alike.
        let verdicts = Vec::from_iter(solved.iter().map(|(_, verdict)| verdict));
        for (number, (state, &verdict)) in states.iter().zip(&verdicts).enumerate() {
            self.budget.tick()?;
            let first = firsts.map_or(number, |firsts| firsts[number] as usize);
            if verdicts[first] != verdict {
                let pair = [first.min(number), first.max(number)];
                return Err(Halt::Fault(Fault::Verdict {
                    states: pair.map(|number| states[number].clone()),
                    verdicts: pair.map(|number| verdicts[number]),
                }));
            } else if known(state).is_some_and(|known| known != verdict) {
                let state = state.clone();
                return Err(Halt::Fault(Fault::KnownVerdict { state, verdict }));
            }
        }
        Ok(())
    }
}
