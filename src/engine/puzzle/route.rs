//! A solution, and playing it out from the state that was asked about.

use super::best_first::Found;
use super::rules::Rules;
use crate::engine::Error;
use crate::engine::listing::MoveList;
use crate::game::{Game, is_over};
use crate::limits::Budget;

/// A best way to solve a [`Puzzle`](crate::Puzzle).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Route<M> {
    moves: Vec<M>,
    cost: u64,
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

/// Plays from `start` a route that was found from `root`. They have one key, but one may be a mirror
/// image of the other. So each move is matched by its cost and its next key, if it can be.
pub(super) fn replay<G: Game, H: Fn(&G::State) -> u64>(
    rules: &Rules<G, H>,
    found: &Found,
    root: &G::State,
    start: &G::State,
    budget: &mut Budget<'_>,
) -> Result<Option<Route<G::Move>>, Error> {
    let (game, mut list, mut moves) = (&rules.game, MoveList::new(), Vec::new());
    let (mut model, mut state) = (root.clone(), start.clone());
    for &index in &found.moves {
        let listed = list.list(game, &model, 0, budget)?;
        let ranked = listed.get(index as usize).ok_or(Error::Inconsistent)?;
        let cost;
        (model, cost) = rules.play(&model, &ranked.mv)?;
        let (key, listed) = (game.key(&model), list.list(game, &state, 0, budget)?);
        let mut same_first = listed.get(index as usize).into_iter().chain(listed);
        let Some((next, mv)) = same_first.find_map(|ranked| {
            let (next, paid) = rules.play(&state, &ranked.mv).ok()?;
            (paid == cost && game.key(&next) == key).then_some((next, &ranked.mv))
        }) else {
            return Ok(None);
        };
        moves.push(mv.clone());
        state = next;
    }
    let cost = found.cost;
    Ok((is_over(game, &state) && rules.is_solved(&state)).then_some(Route { moves, cost }))
}
