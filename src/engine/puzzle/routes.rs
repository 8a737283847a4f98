//! Every best route: the states that lie on one, and how many there are.
//!
//! A move is *tight* if it reaches its state at that state's least cost. The best routes are the
//! lines of tight moves that end in a solution.

use std::collections::HashMap;
use std::fmt;

use foldhash::fast::FixedState;

use super::best_first::{Call, Node, key_of};
use super::route::Route;
use super::rules::Costs;
use crate::engine::Error;
use crate::engine::graph::{States, bytes, reserve};
use crate::game::{Game, legal_moves};

/// Every best route of a [`Puzzle`](crate::Puzzle) from one start.
pub struct Routes<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) costs: Costs,
    pub(super) start: G::State,
    pub(super) cost: Option<u64>,
    pub(super) nodes: States<Node<G::State>>,
    pub(super) marks: Vec<Mark>,
}

impl<G: Game> Routes<'_, G> {
    /// What each route costs, or `None` if there is none.
    pub fn cost(&self) -> Option<u64> {
        self.cost
    }

    /// The states that lie on a best route, one for each key, with the cost of reaching each.
    pub fn states(&self) -> impl Iterator<Item = (&G::State, u64)> {
        let nodes = self.nodes.all().iter().zip(&self.marks);
        nodes.filter_map(|(node, &mark)| {
            (mark == Mark::OnRoute).then_some((&node.state, node.spent))
        })
    }

    /// The routes, in the game's order of moves. Each is found when it is asked for, in time
    /// proportional to its length.
    pub fn iter(&self) -> impl Iterator<Item = Route<G::Move>> {
        // The moves that are yet to be tried, each after so many others. The first leads to the start.
        let first = self.cost.map(|_| Branch::<G> {
            depth: 0,
            mv: None,
            state: self.start.clone(),
            spent: 0,
        });
        let (mut branches, mut moves) = (Vec::from_iter(first), Vec::new());
        std::iter::from_fn(move || {
            loop {
                let Branch {
                    depth,
                    mv,
                    state,
                    spent,
                } = branches.pop()?;
                moves.truncate(depth);
                moves.extend(mv);
                let legal = legal_moves(self.game, &state);
                if legal.is_empty() {
                    return Some(Route {
                        moves: moves.clone(),
                        cost: spent,
                    });
                }
                branches.extend(legal.into_iter().rev().filter_map(|mv| {
                    let (state, cost) = self.costs.play(self.game, &state, &mv).ok()?;
                    let (number, spent) = tight(self.game, &self.nodes, &state, spent, cost)?;
                    let (depth, mv) = (moves.len(), Some(mv));
                    (self.marks[number as usize] == Mark::OnRoute).then_some(Branch {
                        depth,
                        mv,
                        state,
                        spent,
                    })
                }));
            }
        })
    }
}

impl<G: Game> fmt::Debug for Routes<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes")
            .field("cost", &self.cost)
            .finish_non_exhaustive()
    }
}

struct Branch<G: Game> {
    depth: usize,
    mv: Option<G::Move>,
    state: G::State,
    spent: u64,
}

/// The node of a state and its least cost, if a move of this `cost` after `spent` is tight.
#[inline]
fn tight<G: Game>(
    game: &G,
    nodes: &States<Node<G::State>>,
    state: &G::State,
    spent: u64,
    cost: u64,
) -> Option<(u32, u64)> {
    let number = nodes.find(&game.key(state), key_of(game))?;
    let least = nodes.all()[number as usize].spent;
    (spent.checked_add(cost) == Some(least)).then_some((number, least))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Unseen,
    OnLine,
    /// On the line, and a tight move has come back to it.
    OnCycle,
    OnRoute,
    Astray,
}

#[derive(Clone)]
struct Frame {
    node: u32,
    /// Where its tight moves that are left begin, among the targets.
    first: usize,
    routes: u128,
}

/// A depth-first walk along the tight moves. After a stop or a panic, it can go on.
#[derive(Clone, Default)]
pub(super) struct Marking {
    pub(super) marks: Vec<Mark>,
    /// How many routes go on from each state that has more than one. `u128::MAX` is too many.
    routes: HashMap<u32, u128, FixedState>,
    line: Vec<Frame>,
    targets: Vec<u32>,
    credit: usize,
}

impl Marking {
    /// Marks the states of the routes that cost `cost`, and counts those routes.
    pub(super) fn run<G: Game, H: Fn(&G::State) -> u64>(
        &mut self,
        nodes: &States<Node<G::State>>,
        cost: u64,
        call: &mut Call<'_, G, H>,
    ) -> Result<u128, Error> {
        if self.marks.is_empty() {
            reserve(&mut self.marks, nodes.len(), &call.budget.room)?;
            self.marks.resize(nodes.len(), Mark::Unseen);
        }
        if self.marks[0] == Mark::Unseen {
            self.enter(0, nodes, cost, call)?;
        }
        while let Some(frame) = self.line.last_mut() {
            call.budget.tick()?;
            let Some(&target) = self.targets[frame.first..].last() else {
                let Frame { node, routes, .. } = *frame;
                // A state on a cycle may wrongly seem astray, but only if an earlier one on it is not.
                if routes > 0 && self.marks[node as usize] == Mark::OnCycle {
                    return Err(Error::EndlessCount);
                }
                let more = usize::from(routes > 1);
                (self.routes.try_reserve(more)).map_err(|_| call.budget.room.too_large())?;
                self.routes.extend((routes > 1).then_some((node, routes)));
                self.marks[node as usize] = if routes > 0 {
                    Mark::OnRoute
                } else {
                    Mark::Astray
                };
                self.line.pop();
                continue;
            };
            match self.marks[target as usize] {
                Mark::Unseen => {
                    self.enter(target, nodes, cost, call)?;
                    continue;
                }
                Mark::OnLine | Mark::OnCycle => self.marks[target as usize] = Mark::OnCycle,
                Mark::OnRoute => {
                    frame.routes = frame
                        .routes
                        .saturating_add(*self.routes.get(&target).unwrap_or(&1))
                }
                Mark::Astray => {}
            }
            self.targets.pop();
        }
        Ok(self
            .routes
            .get(&0)
            .copied()
            .unwrap_or((self.marks[0] == Mark::OnRoute).into()))
    }

    /// Puts a node on the line, with its tight moves.
    fn enter<G: Game, H: Fn(&G::State) -> u64>(
        &mut self,
        node: u32,
        nodes: &States<Node<G::State>>,
        cost: u64,
        call: &mut Call<'_, G, H>,
    ) -> Result<(), Error> {
        let (rules, game, from) = (call.rules, &call.rules.game, &nodes.all()[node as usize]);
        let counts = self.routes.capacity() * 2 * size_of::<(u32, u128)>();
        let held =
            nodes.bytes() + bytes(&self.marks) + bytes(&self.line) + bytes(&self.targets) + counts;
        call.budget.room.hold_bytes(self.line.len(), held)?;
        let moves = call.list.list(game, &from.state, 0, &mut call.budget)?;
        call.budget.prepay(moves.len(), &mut self.credit)?;
        let mut targets = smallvec::SmallVec::<[u32; 32]>::new();
        for ranked in moves {
            let (next, paid) = rules.costs.play(game, &from.state, &ranked.mv)?;
            if from
                .spent
                .saturating_add(paid)
                .saturating_add(rules.guess(&next))
                <= cost
            {
                targets
                    .extend(tight(game, nodes, &next, from.spent, paid).map(|(number, _)| number));
            }
        }
        let routes = u128::from(moves.is_empty() && rules.is_solved(&from.state));
        reserve(&mut self.line, 1, &call.budget.room)?;
        reserve(&mut self.targets, targets.len(), &call.budget.room)?;
        self.line.push(Frame {
            node,
            first: self.targets.len(),
            routes,
        });
        self.targets.extend(targets);
        self.marks[node as usize] = Mark::OnLine;
        Ok(())
    }
}
