//! Checking a guide against the true cost that is left.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use foldhash::quality::FixedState;

use super::rules::{NEVER, Rules};
use crate::engine::listing::MoveList;
use crate::engine::{Error, Fault};
use crate::game::Game;
use crate::limits::Budget;

/// The states that have one key.
struct Class<S> {
    /// The one that the guide rates highest, and its guess.
    state: S,
    guess: u64,
    /// The moves that lead here.
    arrivals: Vec<Arrival>,
    is_solved: bool,
}

struct Arrival {
    from: u32,
    cost: u64,
}

/// The most memory for a state or a move, while the arrays that hold it are doubling.
pub(super) fn item_bytes<G: Game>() -> usize {
    3 * size_of::<(Class<G::State>, G::Key, u64)>()
}

/// The overestimate that is nearest to a solution, by Dijkstra's algorithm from the solutions back.
#[expect(clippy::type_complexity, reason = "it is that of `Puzzle::audit`")]
pub(super) fn first_fault<G: Game, H: Fn(&G::State) -> u64>(
    rules: &Rules<G, H>,
    start: &G::State,
    budget: &mut Budget<'_>,
) -> Result<Option<Fault<G::State, G::Move>>, Error> {
    let mut classes = Vec::new();
    // A route that is found in a part of the puzzle is a route all the same.
    let listed = match list(rules, start, &mut classes, budget) {
        listed @ (Ok(()) | Err(Error::TooLarge { .. })) => listed,
        Err(error) => return Err(error),
    };
    let solved = (0..classes.len()).filter(|&class| classes[class].is_solved);
    let mut queue: BinaryHeap<_> = solved.map(|class| Reverse((0, class))).collect();
    let mut is_done = vec![false; classes.len()];
    while let Some(Reverse((cost, class))) = queue.pop() {
        budget.tick()?;
        if std::mem::replace(&mut is_done[class], true) {
            continue;
        }
        let Class {
            state,
            guess,
            arrivals,
            ..
        } = &classes[class];
        if *guess > cost {
            let (state, guess) = (state.clone(), *guess);
            return Ok(Some(Fault::Guide { state, guess, cost }));
        }
        let before = |it: &Arrival| Reverse((it.cost.saturating_add(cost), it.from as usize));
        queue.extend(
            arrivals
                .iter()
                .map(before)
                .filter(|entry| entry.0.0 != NEVER),
        );
    }
    listed.map(|()| None)
}

fn list<G: Game, H: Fn(&G::State) -> u64>(
    rules: &Rules<G, H>,
    start: &G::State,
    classes: &mut Vec<Class<G::State>>,
    budget: &mut Budget<'_>,
) -> Result<(), Error> {
    let class = |state| Class {
        guess: rules.guess(&state),
        state,
        arrivals: Vec::new(),
        is_solved: false,
    };
    let mut numbers = HashMap::<_, usize, FixedState>::from_iter([(rules.game.key(start), 0)]);
    classes.push(class(start.clone()));
    let (mut list, mut arrivals, mut from) = (MoveList::new(), 0, 0);
    while let Some(state) = classes.get(from).map(|class| class.state.clone()) {
        budget.tick()?;
        let moves = list.list(&rules.game, &state, classes.len() + arrivals, budget)?;
        classes[from].is_solved = moves.is_empty() && rules.is_solved(&state);
        for ranked in moves {
            budget.spend()?;
            let (next, cost) = rules.play(&state, &ranked.mv)?;
            let to = *numbers
                .entry(rules.game.key(&next))
                .or_insert(classes.len());
            match (class(next), classes.get_mut(to)) {
                (new, None) => classes.push(new),
                (new, Some(old)) if new.guess > old.guess => {
                    (old.state, old.guess) = (new.state, new.guess);
                }
                _ => {}
            }
            let from = from as u32;
            classes[to].arrivals.push(Arrival { from, cost });
            arrivals += 1;
        }
        from += 1;
    }
    Ok(())
}
