//! A solution, and playing it out from the state that was asked about.

use super::best_first::BestFirst;
use super::rules::{Call, Guide, Guiding};
use crate::engine::Error;
use crate::game::{Game, is_over};

/// A way to solve a [`Puzzle`](crate::Puzzle).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Route<M> {
    pub(super) moves: Vec<M>,
    pub(super) cost: u64,
    pub(super) is_best: bool,
}

impl<M> Route<M> {
    /// The moves, in playing order. There are none if the puzzle was solved already.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// Takes the moves.
    pub fn into_moves(self) -> Vec<M> {
        self.moves
    }

    /// What the moves cost together.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Whether it is proved that no route costs less. Only [`Puzzle::any`](crate::Puzzle::any) gives
    /// a route for which it is not.
    pub fn is_best(&self) -> bool {
        self.is_best
    }
}

/// Plays the best route of a search from its `start`. Each move
/// is matched by its cost and its next key. `None` if one cannot be.
pub(super) fn replay<G: Game>(
    search: &BestFirst<G>,
    start: &G::State,
    call: &mut Call<'_, G, impl Guide<G>>,
) -> Result<Option<Route<G::Move>>, Error> {
    let (rules, game, nodes) = (call.rules, &call.rules.game, &search.nodes);
    let is_best = rules.guiding != Guiding::Greedy;
    let parent = |&number: &u32| Some(nodes.get(number).1.parent);
    let way = std::iter::successors(Some(search.solution), parent).take_while(|&number| number > 0);
    let (mut state, mut spent, mut moves) = (start.clone(), 0, Vec::new());
    for number in Vec::from_iter(way).into_iter().rev() {
        let (guess, cost) = (rules.least_cost(&state), search.cost.saturating_sub(spent));
        if guess > cost {
            return Err(Error::GuideTooHigh { guess, cost });
        }
        let (stored, node) = nodes.get(number);
        let key = game.key(stored);
        let mut listed = call.list.list(game, &state, 0, &mut call.budget)?.iter();
        let Some((next, spent_then, mv)) = listed.find_map(|ranked| {
            let (next, spent) = rules.costs.play(game, &state, &ranked.mv, spent).ok()?;
            let is_as_cheap = spent == node.spent || !is_best;
            (is_as_cheap && game.key(&next) == key).then_some((next, spent, &ranked.mv))
        }) else {
            return Ok(None);
        };
        moves.push(mv.clone());
        (state, spent) = (next, spent_then);
    }
    let route = Route {
        moves,
        cost: spent,
        is_best,
    };
    Ok((is_over(game, &state) && rules.is_solved(&state)).then_some(route))
}
