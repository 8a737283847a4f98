//! A whole game by its plain rules, with whole states in place of keys, and its values.

use std::collections::BinaryHeap;
use std::hash::Hash;

use crate::engine::Error;
use crate::engine::graph::{Batch, Components, Edges, Explorer, Held, States, bytes, reserve};
use crate::game::{Game, Link, Moves, Score, Step, is_finite};
use crate::limits::{Budget, Task};

/// A game's rules, with each state as its own key.
pub(super) struct Plain<'a, G>(pub(super) &'a G);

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

/// The most memory that an audit needs later for each state, and for each move.
const STATE_BYTES: usize = 96 + Components::SEARCH_BYTES;
const MOVE_BYTES: usize = 32;

pub(super) struct Graph<S> {
    pub(super) states: States<S>,
    pub(super) moves: Edges,
    pub(super) links: Vec<Link>,
    pub(super) components: Components,
}

impl<S: Clone + Eq + Hash> Graph<S> {
    pub(super) fn new<G: Game<State = S>>(
        game: &G,
        start: &S,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let (game, mut moves, mut links) = (&Plain(game), Edges::default(), Vec::new());
        let item_bytes = Batch::<Plain<'_, G>>::ITEM_BYTES;
        budget.room = budget.room.of(Task::Check, item_bytes);
        let (mut explorer, mut held) = (Explorer::new(game, [start], budget)?, Held::default());
        while explorer.advance(game, held, budget)? {
            let batch = &explorer.batch;
            moves.append(&batch.ends, &batch.targets.numbers, &budget.room)?;
            reserve(&mut links, batch.links.len(), &budget.room)?;
            links.extend(&batch.links);
            explorer.finish_batch();
            // The states are counted twice, as a game that loops is then analysed as well.
            let later = explorer.states.len() * STATE_BYTES + links.len() * MOVE_BYTES;
            held.bytes = moves.bytes() + bytes(&links) + later + explorer.states.bytes();
            held.moves = links.len();
        }
        Ok(Self {
            components: Components::new(&moves, budget)?,
            states: explorer.states,
            moves,
            links,
        })
    }

    /// Each move of a state: where it leads, and how.
    pub(super) fn moves_of(&self, state: u32) -> impl Iterator<Item = (usize, Link)> {
        let span = self.moves.span(state as usize);
        span.map(|edge| (self.moves.targets[edge] as usize, self.links[edge]))
    }

    /// The value of each state, where endless play is worth 0. One that can reach a cycle with a
    /// gain has none.
    pub(super) fn values(
        &self,
        final_score: impl Fn(&S) -> Score,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Option<Score>>, Error> {
        let mut values = vec![None; self.states.len()];
        let mut open = vec![Open::default(); self.states.len()];
        for members in self.components.iter() {
            if let [state] = *members
                && self.moves.row(state as usize).is_empty()
            {
                budget.tick()?;
                let score = Some(final_score(&self.states.all()[state as usize]));
                values[state as usize] =
                    Some(score.filter(|&it| is_finite(it)).ok_or(Error::Overflow)?);
            } else {
                self.value_component(members, &mut values, &mut open, budget)?;
            }
        }
        Ok(values)
    }

    /// Settles the states in falling order of what is at stake. A state that can take a positive
    /// value takes it once nothing larger is left; any other waits for all its moves.
    fn value_component(
        &self,
        members: &[u32],
        values: &mut [Option<Score>],
        open: &mut [Open],
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        for &state in members {
            open[state as usize].is_member = true;
        }
        let (mut inner, mut ripe, mut has_values) = (Vec::new(), BinaryHeap::new(), true);
        for &state in members {
            for (target, link) in self.moves_of(state) {
                budget.tick()?;
                if let Some(value) = values[target] {
                    open[state as usize].raise(link.value(value).ok_or(Error::Overflow)?);
                } else {
                    has_values &= open[target].is_member && link.gain == 0;
                    open[state as usize].moves += 1;
                    inner.push((target as u32, state, link.again));
                }
            }
            ripe.extend(open[state as usize].stake().map(|stake| (stake, state)));
        }
        inner.sort_unstable();
        while let Some((_, state)) = ripe.pop().filter(|_| has_values) {
            let (None, Some(value)) = (values[state as usize], open[state as usize].best) else {
                continue;
            };
            values[state as usize] = Some(value);
            let predecessors = &inner[inner.partition_point(|it| it.0 < state)..];
            for &(_, from, again) in predecessors.iter().take_while(|it| it.0 == state) {
                budget.tick()?;
                let open = &mut open[from as usize];
                open.moves -= 1;
                open.raise(if again { value } else { -value });
                ripe.extend(open.stake().map(|stake| (stake, from)));
            }
        }
        for &state in members {
            open[state as usize].is_member = false;
            values[state as usize] = values[state as usize].or(has_values.then_some(0));
        }
        Ok(())
    }
}

/// A state of the component at hand.
#[derive(Clone, Copy, Default)]
struct Open {
    is_member: bool,
    /// The best of its settled moves, and how many others it has.
    best: Option<Score>,
    moves: u32,
}

impl Open {
    fn raise(&mut self, worth: Score) {
        self.best = self.best.max(Some(worth));
    }

    fn stake(&self) -> Option<Score> {
        (self.best.filter(|&best| best > 0 || self.moves == 0)).map(Score::abs)
    }
}
