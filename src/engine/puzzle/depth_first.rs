//! A *probe*: depth-first search under a bound on the cost, as in one iteration of IDA*. It holds
//! only its line, and the states that wait beside it.

use super::rules::{NEVER, Rules};
use super::waste::Waste;
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::move_lists::MoveList;
use crate::game::Game;
use crate::limits::Budget;

/// A state within the bound.
#[derive(Clone)]
pub(super) struct Reached<G: Game> {
    pub(super) state: G::State,
    key: G::Key,
    pub(super) spent: u64,
    /// How many states of the line lead to it.
    depth: usize,
}

/// How a stretch of probing ended.
pub(super) enum Ending {
    /// The line ends in a solution.
    Solved,
    /// Every route that is left costs at least this.
    Exhausted(u64),
    Paused,
}

/// After a stop or a panic, it can go on.
#[derive(Clone)]
pub(super) struct Probe<G: Game> {
    waiting: Vec<Reached<G>>,
    /// It begins with the probe's own node, after that node's parent.
    pub(super) line: Vec<Reached<G>>,
    /// Whether the moves of its last state have yet to be played, and how many are paid for.
    is_due: bool,
    credit: usize,
    /// The highest floor that is searched, and the lowest seen above it.
    pub(super) bound: u64,
    beyond: u64,
    pub(super) overflowed: bool,
    pub(super) waste: Waste,
}

impl<G: Game> Probe<G> {
    /// The most memory for a state or a move, as a share of the room: a probe takes a quarter.
    pub(super) const ITEM_BYTES: usize = 8 * size_of::<(Reached<G>, G::Move)>();

    pub(super) fn new() -> Self {
        Self {
            waiting: Vec::new(),
            line: Vec::new(),
            is_due: false,
            credit: 0,
            bound: 0,
            beyond: NEVER,
            overflowed: false,
            waste: Waste::new(),
        }
    }

    /// `first` has the states of a node's parent and of the node, each with what it has spent.
    pub(super) fn begin(&mut self, game: &G, first: [(&G::State, u64); 2], bound: u64) {
        let reached = first.map(|(state, spent)| Reached {
            state: state.clone(),
            key: game.key(state),
            spent,
            depth: 0,
        });
        self.waiting.clear();
        self.line.clear();
        self.line.extend(reached);
        (self.bound, self.beyond, self.is_due) = (bound, NEVER, true);
    }

    /// Searches on, for at most so many visits.
    #[inline(never)]
    pub(super) fn run<H: Fn(&G::State) -> u64>(
        &mut self,
        rules: &Rules<G, H>,
        visits: u64,
        list: &mut MoveList<G::Move>,
        budget: &mut Budget<'_>,
    ) -> Result<Ending, Error> {
        let game = &rules.game;
        for _ in 0..visits {
            if !self.is_due {
                let Some(next) = self.waiting.pop() else {
                    return Ok(Ending::Exhausted(self.beyond));
                };
                self.line.truncate(next.depth);
                self.line.push(next);
                self.is_due = true;
            }
            let depth = self.line.len();
            let [.., parent, from] = &self.line[..] else {
                unreachable!("a line begins with a parent");
            };
            budget.room.hold(depth + self.waiting.len())?;
            let moves = list.list(game, &from.state, 0, budget)?;
            budget.prepay(moves.len(), &mut self.credit)?;
            self.waste.visit(hash(&from.key));
            let (bound, mut beyond) = (self.bound, self.beyond);
            for ranked in moves {
                let (state, cost) = rules.costs.play(game, &from.state, &ranked.mv)?;
                let (key, spent) = (game.key(&state), from.spent.saturating_add(cost));
                // No best route pays to undo its last move.
                if key != parent.key || spent == parent.spent {
                    match rules.floor(&state, spent, &mut self.overflowed) {
                        floor if floor > bound => beyond = beyond.min(floor),
                        _ => self.waiting.push(Reached {
                            state,
                            key,
                            spent,
                            depth,
                        }),
                    }
                }
            }
            let is_solved = moves.is_empty() && rules.is_solved(&from.state);
            (self.beyond, self.is_due) = (beyond, false);
            if is_solved {
                return Ok(Ending::Solved);
            }
        }
        Ok(Ending::Paused)
    }
}
