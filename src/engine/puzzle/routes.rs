//! Every best route: the states that lie on one, and how many there are.
//!
//! A move is *tight* if it reaches its state at that state's least cost. The best routes are the
//! lines of tight moves that end in a solution.

use super::lines::Lines;
use super::nodes::{Nodes, Reached};
use super::route::Route;
use super::rules::{Call, Costs, Guide};
use crate::engine::{Error, debug_summary};
use crate::game::{Game, legal_moves};

/// Every best route of a [`Puzzle`](crate::Puzzle) from one start.
pub struct Routes<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) costs: Costs,
    pub(super) start: G::State,
    pub(super) cost: Option<u64>,
    pub(super) nodes: Nodes<G>,
    pub(super) lines: Lines<()>,
}

impl<G: Game> Routes<'_, G> {
    /// What each route costs, or `None` if there is none.
    pub fn cost(&self) -> Option<u64> {
        self.cost
    }

    /// The states that lie on a best route, one for each key, with the cost of reaching each.
    pub fn states(&self) -> impl Iterator<Item = (&G::State, u64)> {
        let numbers = (0..self.nodes.ways.len() as u32).filter(|&it| self.lines.from(it) > 0);
        (numbers.map(|it| self.nodes.get(it))).map(|(state, node)| (state, node.spent))
    }

    /// The routes, in the game's order of moves. Each is found when it is asked for, in time
    /// proportional to its length.
    pub fn iter(&self) -> impl Iterator<Item = Route<G::Move>> {
        let (game, costs, mut moves) = (self.game, self.costs, Vec::new());
        // The states that are yet to be tried, each with the move that leads to it.
        let root = |_| (Reached::new(game, self.start.clone(), 0, 0), None);
        let mut branches = Vec::from_iter(self.cost.map(root));
        std::iter::from_fn(move || {
            while let Some((from, mv)) = branches.pop() {
                moves.truncate(from.parent);
                moves.extend(mv);
                let legal = legal_moves(game, &from.state);
                if legal.is_empty() {
                    let (moves, cost) = (moves.clone(), from.spent);
                    return Some(Route { moves, cost });
                }
                branches.extend(legal.into_iter().rev().filter_map(|mv| {
                    let (state, spent) = costs.play(game, &from.state, &mv, from.spent).ok()?;
                    let child = Reached::new(game, state, spent, moves.len());
                    let number = self.nodes.reached_at(game, &child.key, spent)?;
                    (self.lines.from(number) > 0).then_some((child, Some(mv)))
                }));
            }
            None
        })
    }
}

debug_summary!(Routes<'a, G: Game>, |it| { cost: it.cost });

/// Counts the routes that cost `cost`, along the tight moves.
pub(super) fn count<G: Game>(
    lines: &mut Lines<()>,
    nodes: &Nodes<G>,
    cost: u64,
    call: &mut Call<'_, G, impl Guide<G>>,
) -> Result<u128, Error> {
    let (rules, game, mut onward) = (call.rules, &call.rules.game, Vec::new());
    while let Some(&(number, ())) = lines.next_new(&mut call.budget)? {
        (call.budget.room).hold_bytes(lines.depth(), nodes.bytes() + lines.bytes(0))?;
        let (from, node) = nodes.get(number);
        let moves = call.moves(from)?;
        for ranked in moves {
            let (next, spent) = rules.costs.play(game, from, &ranked.mv, node.spent)?;
            if spent.saturating_add(rules.guess(&next)) <= cost {
                let number = nodes.reached_at(game, &game.key(&next), spent);
                onward.extend(number.zip(Some(())));
            }
        }
        let is_solved = moves.is_empty() && rules.is_solved(from);
        lines.enter(&mut onward, is_solved, &call.budget)?;
    }
    Ok(lines.from(0))
}
