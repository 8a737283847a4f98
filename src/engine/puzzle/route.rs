//! A solution, and playing it out from the state that was asked about.

use super::best_first::BestFirst;
use super::rules::{Call, Guide};
use crate::engine::Error;
use crate::game::{Game, is_over};

/// A best way to solve a [`Puzzle`](crate::Puzzle).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Route<M> {
    pub(super) moves: Vec<M>,
    pub(super) cost: u64,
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

    /// What the moves cost together. No route costs less.
    pub fn cost(&self) -> u64 {
        self.cost
    }
}

/// Plays the best route of a search from `start`, which may be a mirror image of its root. Each move
/// is matched by its cost and its next key. `None` if one cannot be.
pub(super) fn replay<G: Game>(
    search: &BestFirst<G>,
    start: &G::State,
    call: &mut Call<'_, G, impl Guide<G>>,
) -> Result<Option<Route<G::Move>>, Error> {
    let (rules, game, nodes) = (call.rules, &call.rules.game, &search.nodes);
    let parent = |&number: &u32| Some(nodes.get(number).1.parent);
    let way = std::iter::successors(Some(search.solution), parent).take_while(|&number| number > 0);
    let (mut state, mut spent, mut moves) = (start.clone(), 0, Vec::new());
    for number in Vec::from_iter(way).into_iter().rev() {
        let (guess, cost) = (rules.guess(&state), search.cost - spent);
        if guess > cost {
            return Err(Error::GuideTooHigh { guess, cost });
        }
        let (stored, node) = nodes.get(number);
        let key = game.key(stored);
        let mut listed = call.list.list(game, &state, 0, &mut call.budget)?.iter();
        let Some((next, mv)) = listed.find_map(|ranked| {
            let (next, spent) = rules.costs.play(game, &state, &ranked.mv, spent).ok()?;
            (spent == node.spent && game.key(&next) == key).then_some((next, &ranked.mv))
        }) else {
            return Ok(None);
        };
        moves.push(mv.clone());
        (state, spent) = (next, node.spent);
    }
    let cost = search.cost;
    Ok((is_over(game, &state) && rules.is_solved(&state)).then_some(Route { moves, cost }))
}
