//! Backward analysis of games that may loop.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::fmt;

use foldhash::quality::FixedState;

use crate::engine::Error;
use crate::engine::listing::MoveList;
use crate::game::{Game, Step, legal_moves};
use crate::limits::{Budget, Limits, Meter, Stop};

/// How a game ends for the player to move, when the winner hurries and the loser stalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    /// Won after this many moves, counting both sides'.
    Win(u32),
    /// Lost after this many moves, counting both sides'.
    Loss(u32),
    /// Neither side can force a win: the game ends level or goes on for ever.
    Draw,
}

impl Verdict {
    /// The verdict of a move that leads to a state with this one.
    pub(super) fn before(self, again: bool) -> Self {
        match (self, again) {
            (Self::Win(length), true) | (Self::Loss(length), false) => Self::Win(length + 1),
            (Self::Win(length), false) | (Self::Loss(length), true) => Self::Loss(length + 1),
            (Self::Draw, _) => Self::Draw,
        }
    }

    /// Lower is better for the player to move.
    pub(super) fn regret(self) -> i64 {
        match self {
            Self::Win(length) => i64::MIN + i64::from(length),
            Self::Draw => 0,
            Self::Loss(length) => i64::MAX - i64::from(length),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(length) => write!(f, "a win in {length}"),
            Self::Loss(length) => write!(f, "a loss in {length}"),
            Self::Draw => f.write_str("a draw"),
        }
    }
}

/// A move, filed under the state that it leads to.
#[derive(Clone, Copy)]
struct Arrival {
    from: u32,
    again: bool,
    /// The previous arrival at the same state.
    previous: Option<u32>,
}

/// What the backward pass needs to know of a state.
#[derive(Clone, Copy, Default)]
struct Node {
    last_arrival: Option<u32>,
    /// Its moves that are not yet known to lose.
    open_moves: u32,
}

/// The [`Verdict`] of every state that can be reached from a start, in a game that may loop.
///
/// The game is won, lost or drawn by the sign of its final score, and endless play is a draw.
/// States with one key count as one, so they must agree in the length of play too. The game's
/// `bounds` and `candidates` are not used.
///
/// ```
/// use perfect_play::boxes::{ThreeBoxes, Triple};
/// use perfect_play::{Analysis, Limits, Verdict};
///
/// let start = Triple::new((7, 8, 17))?;
/// let analysis = Analysis::new(ThreeBoxes, &start, &Limits::new())?;
/// assert_eq!(analysis.verdict(&start), Some(Verdict::Win(7)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Analysis<G: Game> {
    game: G,
    states: Vec<G::State>,
    verdicts: Vec<Verdict>,
    numbers: HashMap<G::Key, u32, FixedState>,
}

impl<G: Game> Analysis<G> {
    /// Analyses every state that can be reached from `start`, in time and memory proportional to
    /// the number of their moves.
    ///
    /// # Errors
    ///
    /// [`Error::ScoringMove`] if a move has a gain; [`Error::Stopped`] or [`Error::TooLarge`] at
    /// a limit.
    pub fn new(game: G, start: &G::State, limits: &Limits) -> Result<Self, Error> {
        Self::within(game, start, &mut Budget::new(&Meter::start(limits)?))
    }

    pub(crate) fn within(
        game: G,
        start: &G::State,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        budget.check()?;
        let mut analysis = Self {
            game,
            states: Vec::new(),
            verdicts: Vec::new(),
            numbers: HashMap::default(),
        };
        let (nodes, arrivals) = analysis.explore(start, budget)?;
        analysis.work_backward(nodes, &arrivals, budget)?;
        Ok(analysis)
    }

    /// The rules that were analysed.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The verdict for the player to move, or `None` if the state cannot be reached.
    pub fn verdict(&self, state: &G::State) -> Option<Verdict> {
        let number = *self.numbers.get(&self.game.key(state))?;
        Some(self.verdicts[number as usize])
    }

    /// The first move that wins fastest, or else keeps the draw, or else loses slowest. `None` if
    /// the game is over or the state cannot be reached.
    pub fn best_move(&self, state: &G::State) -> Option<G::Move> {
        self.verdict(state)?;
        let rated = legal_moves(&self.game, state).into_iter().filter_map(|mv| {
            let Step { next, link } = self.game.play(state, &mv);
            Some((self.verdict(&next)?.before(link.again), mv))
        });
        rated
            .min_by_key(|(verdict, _)| verdict.regret())
            .map(|(_, mv)| mv)
    }

    /// The moves of both sides to the end of a won or lost game. `None` for a draw, which may
    /// have no end, or if the state cannot be reached.
    pub fn best_line(&self, state: &G::State) -> Option<Vec<G::Move>> {
        let (Verdict::Win(length) | Verdict::Loss(length)) = self.verdict(state)? else {
            return None;
        };
        let mut state = state.clone();
        let mut play_best = || {
            let mv = self.best_move(&state)?;
            state = self.game.play(&state, &mv).next;
            Some(mv)
        };
        (0..length).map(|_| play_best()).collect()
    }

    /// One state for each key, nearest the start first, with its verdict.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&G::State, Verdict)> {
        self.states.iter().zip(self.verdicts.iter().copied())
    }

    /// Numbers the states breadth first, and files each move under the state that it leads to.
    fn explore(
        &mut self,
        start: &G::State,
        budget: &mut Budget<'_>,
    ) -> Result<(Vec<Node>, Vec<Arrival>), Error> {
        self.states.push(start.clone());
        self.numbers.insert(self.game.key(start), 0);
        let mut nodes = vec![Node::default()];
        let mut arrivals = Vec::new();
        let mut moves = MoveList::new();
        let mut from = 0;
        while let Some(state) = self.states.get(from).cloned() {
            budget.tick()?;
            let held = nodes.len() + arrivals.len();
            for mv in moves.legal(&self.game, &state, held, budget)? {
                budget.spend()?;
                let Step { next, link } = self.game.play(&state, &mv);
                if link.gain != 0 {
                    return Err(Error::ScoringMove);
                }
                let to = match self.numbers.entry(self.game.key(&next)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        self.states.push(next);
                        nodes.push(Node::default());
                        *new.insert(nodes.len() as u32 - 1)
                    }
                };
                let previous = nodes[to as usize]
                    .last_arrival
                    .replace(arrivals.len() as u32);
                arrivals.push(Arrival {
                    from: from as u32,
                    again: link.again,
                    previous,
                });
                nodes[from].open_moves += 1;
                budget.hold(nodes.len() + arrivals.len())?;
            }
            from += 1;
        }
        Ok((nodes, arrivals))
    }

    /// Decides states in order of length, so a state's first winning move found is its fastest,
    /// and its last losing move its slowest. What is never decided is a draw.
    fn work_backward(
        &mut self,
        mut nodes: Vec<Node>,
        arrivals: &[Arrival],
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let mut verdicts = vec![Verdict::Draw; nodes.len()];
        let mut decided = VecDeque::new();
        for state in (0..nodes.len()).filter(|&state| nodes[state].open_moves == 0) {
            budget.tick()?;
            verdicts[state] = match self.game.final_score(&self.states[state]) {
                1.. => Verdict::Win(0),
                ..=-1 => Verdict::Loss(0),
                0 => continue,
            };
            decided.push_back(state);
        }
        while let Some(state) = decided.pop_front() {
            let mut next_arrival = nodes[state].last_arrival;
            while let Some(index) = next_arrival {
                budget.tick()?;
                let arrival = arrivals[index as usize];
                next_arrival = arrival.previous;
                let from = arrival.from as usize;
                if verdicts[from] != Verdict::Draw {
                    continue;
                }
                let verdict = verdicts[state].before(arrival.again);
                nodes[from].open_moves -= 1;
                if matches!(verdict, Verdict::Win(_)) || nodes[from].open_moves == 0 {
                    verdicts[from] = verdict;
                    decided.push_back(from);
                }
            }
        }
        self.verdicts = verdicts;
        Ok(())
    }
}

impl<G: Game> fmt::Debug for Analysis<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis")
            .field("states", &self.states.len())
            .finish_non_exhaustive()
    }
}
