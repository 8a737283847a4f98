//! Whether states with one key *play alike*: whether their moves can be paired off, with the same
//! gains and chances, so that each pair leads to states that play alike. That is bisimulation.

use std::collections::HashSet;

use super::whole::{Pair, Whole};
use crate::engine::hashing::hash;
use crate::engine::numbered::Graph;
use crate::engine::{Error, Puzzle, count_wins};
use crate::game::{Game, Moves, Score, Step};
use crate::limits::Budget;

/// Two states with one key that do not play alike, and that the fewest moves tell apart.
pub(super) fn unlike_twins(whole: &Whole, budget: &mut Budget<'_>) -> Result<Option<Pair>, Error> {
    let first_unlike = |colours: &[u64]| {
        let pairs = whole
            .backward()
            .map(|state| [whole.firsts[state as usize], state]);
        pairs
            .into_iter()
            .find(|&[first, state]| colours[first as usize] != colours[state as usize])
    };
    // Most often the moves of twins lead to the same keys, which settles it.
    let keys = Vec::from_iter(whole.firsts.iter().map(|&first| u64::from(first)));
    if first_unlike(&refined(&whole.graph, &keys, budget)?).is_none() {
        return Ok(None);
    }
    // After n rounds, two states have one colour unless n moves tell them apart.
    let (mut colours, mut kinds) = (vec![0; keys.len()], 1);
    loop {
        colours = refined(&whole.graph, &colours, budget)?;
        let more_kinds = HashSet::<&u64>::from_iter(&colours).len();
        match first_unlike(&colours) {
            None if more_kinds > kinds => kinds = more_kinds,
            found => return Ok(found),
        }
    }
}

/// A new colour for each state: a hash of its own, and of where its moves lead, in any order.
fn refined(graph: &Graph, colours: &[u64], budget: &mut Budget<'_>) -> Result<Vec<u64>, Error> {
    let mut moves: Vec<u64> = Vec::new();
    let refine = |state: usize| {
        moves.clear();
        for (label, next) in graph.edges_of(state) {
            moves.resize(label.mv as usize + 1, 0);
            let result = hash(&(label.link, colours[next])).wrapping_mul(label.weight.into());
            moves[label.mv as usize] = result.wrapping_add(moves[label.mv as usize]);
        }
        budget.ticks(moves.len() + 1)?;
        let all_moves = moves.iter().map(hash).fold(0, u64::wrapping_add);
        Ok(hash(&(colours[state], graph.final_score(state), all_moves)))
    };
    (0..graph.len()).map(refine).collect()
}

/// Whether the keys change a count of wins, or the cost or the count of a puzzle's best routes.
pub(super) fn keys_change_a_count(whole: &Whole, budget: &mut Budget<'_>) -> Result<bool, Error> {
    let (graph, own_keys) = (&whole.graph, Vec::from_iter(0..whole.graph.len() as u32));
    let [right, keyed] = [&own_keys, &whole.firsts].map(|keys| Keyed { graph, keys });
    let questions: [Question; 5] = [
        |game, budget| count_wins(game, &0, &budget.rest()),
        |game, budget| cost(Puzzle::shortest(game).limits(budget.rest())),
        |game, budget| cost(Puzzle::cheapest(game).limits(budget.rest())),
        |game, budget| {
            Puzzle::shortest(game)
                .limits(budget.rest())
                .count_routes(&0)
        },
        |game, budget| {
            Puzzle::cheapest(game)
                .limits(budget.rest())
                .count_routes(&0)
        },
    ];
    for ask in questions {
        match [ask(&right, budget), ask(&keyed, budget)] {
            [Err(stop @ Error::Stopped { .. }), _] | [_, Err(stop @ Error::Stopped { .. })] => {
                return Err(stop);
            }
            [_, Err(Error::KeyHidesLength)] => return Ok(true),
            [Ok(right), Ok(keyed)] if right != keyed => return Ok(true),
            _ => {}
        }
    }
    Ok(false)
}

type Question = for<'a> fn(&'a Keyed<'a>, &mut Budget<'_>) -> Result<u128, Error>;

fn cost(mut puzzle: Puzzle<&Keyed<'_>>) -> Result<u128, Error> {
    Ok((puzzle.solve(&0)?).map_or(u128::MAX, |route| route.cost().into()))
}

/// A graph, with these keys for its nodes.
struct Keyed<'a> {
    graph: &'a Graph,
    keys: &'a [u32],
}

impl Game for Keyed<'_> {
    type State = u32;
    type Move = usize;
    type Key = u32;

    fn moves(&self, node: &u32, out: &mut Moves<'_, usize>) {
        Game::moves(self.graph, node, out);
    }

    fn play(&self, node: &u32, edge: &usize) -> Step<u32> {
        Game::play(self.graph, node, edge)
    }

    fn final_score(&self, node: &u32) -> Score {
        Game::final_score(self.graph, node)
    }

    fn key(&self, &node: &u32) -> u32 {
        self.keys[node as usize]
    }
}
