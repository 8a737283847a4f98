//! Checking a guide against the true cost that is left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use super::rules::{Guide, NEVER, Rules};
use crate::engine::errors::Finding;
use crate::engine::graph::{Explorer, Extent, Held, NONE, bytes, filled, reserve};
use crate::engine::{Error, Fault};
use crate::game::Game;
use crate::limits::Budget;

struct Move {
    from: u32,
    /// The move before it that leads to the same state.
    previous: u32,
    cost: u64,
}

/// The moves, turned round.
#[derive(Default)]
struct Reversed {
    moves: Vec<Move>,
    /// The last move that leads to each state.
    last_moves: Vec<u32>,
    /// The cost from each state that is known to have a route, the least first.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

/// The overestimate that is nearest to a solution, by Dijkstra's algorithm from the solutions back.
pub(super) fn first_fault<G: Game>(
    rules: &Rules<G, impl Guide<G>>,
    start: &G::State,
    budget: &mut Budget<'_>,
) -> Result<Finding<G>, Error> {
    let mut explorer = Explorer::new(&rules.game, [start], Extent::Whole, budget)?;
    let mut back = Reversed::default();
    // A route that is found in a part of the puzzle is a route all the same.
    let whole = match back.list(rules, &mut explorer, budget) {
        whole @ (Ok(()) | Err(Error::TooLarge { .. })) => whole,
        Err(error) => return Err(error),
    };
    let mut costs = filled(NEVER, back.last_moves.len(), &budget.room)?;
    while let Some(Reverse((cost, number))) = back.queue.pop() {
        budget.tick()?;
        let state = &explorer.states.all()[number as usize];
        if cost > costs[number as usize] {
            continue;
        } else if rules.guide_says(state) > cost {
            let (state, guess) = (state.clone(), rules.guide_says(state));
            return Ok(Some(Fault::Guide { state, guess, cost }));
        }
        let at = |place: u32| back.moves.get(place as usize);
        for mv in successors(at(back.last_moves[number as usize]), |mv| at(mv.previous)) {
            let (through, best) = (mv.cost.saturating_add(cost), &mut costs[mv.from as usize]);
            if through < *best {
                *best = through;
                back.queue.push(Reverse((through, mv.from)));
            }
        }
    }
    whole.map(|()| None)
}

impl Reversed {
    /// Of the states with one key, it leaves in `explorer` the one that the guide rates highest.
    fn list<G: Game>(
        &mut self,
        rules: &Rules<G, impl Guide<G>>,
        explorer: &mut Explorer<G>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let mut held = Held::default();
        while explorer.advance(&rules.game, held, budget)? {
            let (states, batch) = (&mut explorer.states, &explorer.batch);
            reserve(&mut self.last_moves, batch.links.len() + 1, &budget.room)?;
            reserve(&mut self.moves, batch.links.len(), &budget.room)?;
            self.last_moves.resize(states.len(), NONE);
            for (from, span) in batch.rows().spans() {
                if span.is_empty() && rules.is_solved(&states.all()[from as usize]) {
                    self.queue.push(Reverse((0, from)));
                }
                for place in span {
                    let (state, to) = (&batch.targets.states[place], batch.targets.numbers[place]);
                    if rules.guide_says(state) > rules.guide_says(&states.all()[to as usize]) {
                        states.replace(to, state.clone());
                    }
                    let (cost, last) =
                        (rules.costs.of(batch.links[place])?, self.moves.len() as u32);
                    let previous = std::mem::replace(&mut self.last_moves[to as usize], last);
                    self.moves.push(Move {
                        from,
                        previous,
                        cost,
                    });
                }
            }
            explorer.finish_batch();
            // The queue and the costs come later.
            let later = 48 * self.last_moves.len();
            held = Held::new(self.moves.len(), bytes(&self.moves) + later);
        }
        Ok(())
    }
}
