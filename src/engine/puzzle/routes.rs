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

    /// The states that lie on a best route, with the cost of reaching each. Of states that share a key,
    /// it may give only one.
    pub fn states(&self) -> impl Iterator<Item = (&G::State, u64)> {
        let numbers = 0..self.nodes.ways.len() as u32;
        let on_routes = numbers.filter(|&number| self.lines.has_line_from(number));
        on_routes
            .map(|number| self.nodes.get(number))
            .map(|(state, node)| (state, node.spent))
    }

    /// The routes that repeat no state, in the game's order of moves. Each is found when it is asked
    /// for. That takes time proportional to its length, unless moves that cost nothing form a cycle.
    pub fn iter(&self) -> impl Iterator<Item = Route<G::Move>> {
        let (game, costs) = (self.game, self.costs);
        let (mut line, mut moves) = (Vec::<Reached<G>>::new(), Vec::new());
        // The states that are yet to be tried, each with the move that leads to it.
        let root = |_| (Reached::new(game, self.start.clone(), 0, 0), None);
        let mut branches = Vec::from_iter(self.cost.map(root));
        std::iter::from_fn(move || {
            while let Some((reached, mv)) = branches.pop() {
                moves.truncate(reached.parent);
                moves.extend(mv);
                line.truncate(moves.len());
                line.push(reached);
                let from = &line[moves.len()];
                let legal = legal_moves(game, &from.state);
                if legal.is_empty() {
                    let (moves, cost, is_best) = (moves.clone(), from.spent, true);
                    return Some(Route {
                        moves,
                        cost,
                        is_best,
                    });
                }
                branches.extend(legal.into_iter().rev().filter_map(|mv| {
                    let (state, spent) = costs.play(game, &from.state, &mv, from.spent).ok()?;
                    let child = Reached::new(game, state, spent, moves.len());
                    self.goes_on(&line, &child).then_some((child, Some(mv)))
                }));
            }
            None
        })
    }

    /// Whether a best route goes on through `child`, and `line` does not have it yet.
    fn goes_on(&self, line: &[Reached<G>], child: &Reached<G>) -> bool {
        let number = self.nodes.reached_at(self.game, child);
        let mut as_cheap = line
            .iter()
            .rev()
            .take_while(|earlier| earlier.spent == child.spent);
        number.is_some_and(|number| self.lines.has_line_from(number))
            && !(self.lines.is_endless && as_cheap.any(|earlier| earlier.state == child.state))
    }
}

debug_summary!(Routes<'a, G: Game>, |it| { cost: it.cost });

/// Counts the routes that cost `cost`, along the tight moves.
pub(super) fn count<G: Game>(
    lines: &mut Lines<()>,
    nodes: &Nodes<G>,
    cost: u64,
    call: &mut Call<'_, G, impl Guide<G>>,
) -> Result<(), Error> {
    let (rules, game, mut onward) = (call.rules, &call.rules.game, Vec::new());
    while let Some(&(number, ())) = lines.next_new(&mut call.budget)? {
        (call.budget.room).hold_bytes(lines.depth(), nodes.bytes() + lines.bytes(0))?;
        let (from, node) = nodes.get(number);
        let moves = call.moves(from)?;
        for ranked in moves {
            let (next, spent) = rules.costs.play(game, from, &ranked.mv, node.spent)?;
            if spent.saturating_add(rules.guess(&next)) <= cost {
                let number = nodes.reached_at(game, &Reached::new(game, next, spent, 0));
                onward.extend(number.zip(Some(())));
            }
        }
        let is_solved = moves.is_empty() && rules.is_solved(from);
        lines.enter(&mut onward, is_solved, &call.budget)?;
    }
    Ok(())
}
