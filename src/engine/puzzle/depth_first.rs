//! A *probe*: depth-first search under a bound on the cost, as in one iteration of IDA*. It holds
//! only its line, and the states that wait beside it.

use super::nodes::{Node, Reached};
use super::pace::Waste;
use super::rules::{Call, Guide, NEVER};
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::tuning::STRETCH;
use crate::game::Game;
use crate::limits::Share;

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
    /// States within the bound.
    waiting: Vec<Reached<G>>,
    /// It begins with the probe's own node, after that node's parent.
    pub(super) line: Vec<Reached<G>>,
    /// Whether the moves of its last state have yet to be played.
    is_due: bool,
    /// The highest floor that is searched, and the lowest seen above it.
    pub(super) bound: u64,
    beyond: u64,
    pub(super) overflowed: bool,
}

impl<G: Game> Probe<G> {
    /// The most memory for a state or a move, as it is charged to the room.
    pub(super) const ITEM_BYTES: usize = Share::LINE.charge(2 * size_of::<(Reached<G>, G::Move)>());

    pub(super) fn new() -> Self {
        Self {
            waiting: Vec::new(),
            line: Vec::new(),
            is_due: false,
            bound: 0,
            beyond: NEVER,
            overflowed: false,
        }
    }

    /// `first` has a node's parent and the node.
    pub(super) fn begin(&mut self, game: &G, first: [(&G::State, Node); 2], bound: u64) {
        let reached = first.map(|(state, node)| Reached::new(game, state.clone(), node.spent, 0));
        self.waiting.clear();
        self.line.clear();
        self.line.extend(reached);
        (self.bound, self.beyond, self.is_due) = (bound, NEVER, true);
    }

    /// Searches on, for a stretch.
    #[inline(never)]
    pub(super) fn run(
        &mut self,
        call: &mut Call<'_, G, impl Guide<G>>,
        waste: &mut Waste,
    ) -> Result<Ending, Error> {
        let (rules, game, costs) = (call.rules, &call.rules.game, call.rules.costs);
        for _ in 0..STRETCH {
            if !self.is_due {
                let Some(next) = self.waiting.pop() else {
                    return Ok(Ending::Exhausted(self.beyond));
                };
                self.line.truncate(next.parent + 1);
                self.line.push(next);
                self.is_due = true;
            }
            let depth = self.line.len();
            let [.., parent, from] = &self.line[..] else {
                unreachable!("a line begins with a parent");
            };
            call.budget.room.weigh(&from.state);
            call.budget.room.hold(depth + self.waiting.len())?;
            let moves = call.moves(&from.state)?;
            waste.visit(hash(&from.key));
            let (bound, mut beyond) = (self.bound, self.beyond);
            for ranked in moves {
                let (state, spent) = costs.play(game, &from.state, &ranked.mv, from.spent)?;
                let child = Reached::new(game, state, spent, depth - 1);
                // No best route pays to undo its last move.
                if child.state != parent.state || spent == parent.spent {
                    match rules.floor(&child.state, spent, &mut self.overflowed) {
                        floor if floor > bound => beyond = beyond.min(floor),
                        _ => self.waiting.push(child),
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
