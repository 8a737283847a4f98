//! Checking a guide against the true cost that is left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::rules::{NEVER, Rules};
use crate::engine::graph::{Explorer, Held, NONE, bytes, reserve};
use crate::engine::{Error, Fault};
use crate::game::Game;
use crate::limits::Budget;

/// The states that have one key.
struct Class<S> {
    /// The one that the guide rates highest, and its guess.
    state: S,
    guess: u64,
    /// The last move that leads here.
    last_move: u32,
}

struct Move {
    from: u32,
    /// The move before it that leads to the same class.
    previous: u32,
    cost: u64,
}

struct Listed<S> {
    classes: Vec<Class<S>>,
    moves: Vec<Move>,
    /// The cost from each class that is known to have a route, the least first.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

/// The overestimate that is nearest to a solution, by Dijkstra's algorithm from the solutions back.
#[expect(clippy::type_complexity, reason = "it is that of `Puzzle::audit`")]
pub(super) fn first_fault<G: Game, H: Fn(&G::State) -> u64>(
    rules: &Rules<G, H>,
    start: &G::State,
    budget: &mut Budget<'_>,
) -> Result<Option<Fault<G::State, G::Move>>, Error> {
    let mut listed = Listed {
        classes: Vec::new(),
        moves: Vec::new(),
        queue: BinaryHeap::new(),
    };
    // A route that is found in a part of the puzzle is a route all the same.
    let whole = match listed.list(rules, start, budget) {
        whole @ (Ok(()) | Err(Error::TooLarge { .. })) => whole,
        Err(error) => return Err(error),
    };
    let mut costs = vec![NEVER; listed.classes.len()];
    while let Some(Reverse((cost, number))) = listed.queue.pop() {
        budget.tick()?;
        let Class {
            state,
            guess,
            last_move,
        } = &listed.classes[number as usize];
        if cost > costs[number as usize] {
            continue;
        } else if *guess > cost {
            let (state, guess) = (state.clone(), *guess);
            return Ok(Some(Fault::Guide { state, guess, cost }));
        }
        let at = |place: u32| listed.moves.get(place as usize);
        for mv in std::iter::successors(at(*last_move), |mv| at(mv.previous)) {
            let (through, best) = (mv.cost.saturating_add(cost), &mut costs[mv.from as usize]);
            if through < *best {
                *best = through;
                listed.queue.push(Reverse((through, mv.from)));
            }
        }
    }
    whole.map(|()| None)
}

impl<S: Clone> Listed<S> {
    fn list<G: Game<State = S>, H: Fn(&S) -> u64>(
        &mut self,
        rules: &Rules<G, H>,
        start: &S,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let class = |state: &S| Class {
            state: state.clone(),
            guess: rules.guess(state),
            last_move: NONE,
        };
        let mut explorer = Explorer::new(&rules.game, [start], budget)?;
        let mut held = Held::default();
        self.classes.push(class(start));
        while explorer.advance(&rules.game, held, budget)? {
            let batch = &explorer.batch;
            reserve(&mut self.classes, batch.links.len(), &budget.room)?;
            reserve(&mut self.moves, batch.links.len(), &budget.room)?;
            for (from, span) in batch.rows() {
                if span.is_empty() && rules.is_solved(&explorer.states.all()[from as usize]) {
                    self.queue.push(Reverse((0, from)));
                }
                for place in span {
                    let new = class(&batch.targets.states[place]);
                    let to = batch.targets.numbers[place] as usize;
                    match self.classes.get_mut(to) {
                        None => self.classes.push(new),
                        Some(old) if new.guess > old.guess => {
                            (old.state, old.guess) = (new.state, new.guess)
                        }
                        Some(_) => {}
                    }
                    let cost = rules.costs.of(batch.links[place])?;
                    let previous =
                        std::mem::replace(&mut self.classes[to].last_move, self.moves.len() as u32);
                    self.moves.push(Move {
                        from,
                        previous,
                        cost,
                    });
                }
            }
            explorer.finish_batch();
            // The queue and the costs come later, and the classes own what the states do.
            let later = 40 * self.classes.len() + explorer.states.bytes();
            held = Held {
                moves: self.moves.len(),
                bytes: bytes(&self.classes) + bytes(&self.moves) + later,
            };
        }
        Ok(())
    }
}
