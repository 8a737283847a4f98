//! Counting the lines of play that win.

use super::by_whole_states::counting;
use super::lines::{Lines, TOO_MANY};
use crate::engine::Error;
use crate::engine::graph::{Ancestors, Held, States};
use crate::engine::guard::{OwnGuard, Question, Witness};
use crate::engine::hashing::hash;
use crate::engine::move_lists::MoveList;
use crate::engine::numbered::{Certain, Graph, Range};
use crate::game::{Game, Link, Score, Step};
use crate::limits::{Budget, Limits, Meter, Share, Task};

/// Counts the lines of play from `start` that end in a win for the player who moves first, which
/// is to end with a net score above 0. Every legal move of either side counts, wise or not.
///
/// States with one key are counted once, so they must have as many lines, as symmetric states do.
/// Otherwise the [guard](crate::manual::keys) gives [`Error::KeyHidesLength`].
///
/// ```
/// use perfect_play::taxman::Deck;
/// use perfect_play::{Limits, count_wins};
///
/// // On four cards, a game of Tax Man is 2, or 3 and 4, or 4. Each scores above 0.
/// let deck = Deck::new(1..=4)?;
/// assert_eq!(count_wins(&deck, &deck.start(), &Limits::new())?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::EndlessCount`] if a winning line can go round a cycle, and [`Error::Cycle`] if any
/// cycle scores; [`Error::Overflow`] from `u128::MAX` on; [`Error::Stopped`] or
/// [`Error::TooLarge`] at a limit.
pub fn count_wins<G: Game>(game: &G, start: &G::State, limits: &Limits) -> Result<u128, Error> {
    let meter = Meter::start(limits)?;
    let item_bytes = Share::LINE.charge(2 * size_of::<(G::State, G::Key, [u64; 3], G::Move)>());
    let mut budget = Budget::new(&meter).of(Task::Other, item_bytes);
    budget.check()?;
    let witness = Witness::new();
    witness.set_cap(limits.witness_bytes());
    let wins = count(game, start, &witness, &mut budget);
    if let Some(claim) = as_range(&wins) {
        let question = Question {
            game: &Certain(game),
            starts: std::slice::from_ref(start),
            claim: Some(claim),
            hooks: &|_| Range::ANY,
            known: &|_| Range::ANY,
            solve: &count_by_whole_states,
            suspects: &witness.with_twins(<[_]>::to_vec),
            keys: witness.keys_met(),
            held: 0,
        };
        if !OwnGuard::new().accepts(&question, &mut budget)? {
            return Err(Error::KeyHidesLength);
        }
    }
    wins
}

/// For the guard, a count or the reason why there is none.
fn as_range(wins: &Result<u128, Error>) -> Option<Range> {
    match wins {
        Ok(wins) => Some(counting(Some(*wins))),
        Err(Error::Overflow) => Some(counting(Some(TOO_MANY))),
        Err(Error::EndlessCount | Error::Cycle) => Some(counting(None)),
        Err(_) => None,
    }
}

/// Counts from the first two nodes of a graph, if it has no open node.
fn count_by_whole_states(
    graph: &Graph,
    counts: &mut [Range],
    budget: &mut Budget<'_>,
) -> Result<(), Error> {
    if graph.has_open_node() {
        return Ok(());
    }
    for (node, range) in (0..2).zip(counts) {
        let wins = budget.uncounted(|mut budget| count(graph, &node, &Witness::new(), &mut budget));
        *range = as_range(&wins).unwrap_or(Range::ANY);
    }
    Ok(budget.check()?)
}

/// Whose turn it is, and the first player's net score so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Standing {
    is_first_player: bool,
    total: i128,
}

impl Standing {
    /// The total, once the mover has scored this.
    fn with(self, score: Score) -> i128 {
        self.total + i128::from(score) * if self.is_first_player { 1 } else { -1 }
    }

    fn after(self, link: Link) -> Self {
        Self {
            is_first_player: self.is_first_player == link.again,
            total: self.with(link.gain),
        }
    }
}

/// A state is counted once for each standing that it is reached with.
fn count<G: Game>(
    game: &G,
    start: &G::State,
    witness: &Witness<G::State>,
    budget: &mut Budget<'_>,
) -> Result<u128, Error> {
    let first = Standing {
        is_first_player: true,
        total: 0,
    };
    let (mut standings, mut keys) = (States::new(), States::new());
    let (mut list, mut ancestors) = (MoveList::new(), Ancestors::new());
    standings.add(&first, Clone::clone, Held::default(), budget)?;
    keys.add(&(game.key(start), 0), Clone::clone, Held::default(), budget)?;
    witness.see(start, hash(&game.key(start)));
    let (mut lines, mut onward) = (Lines::new(0, start.clone()), Vec::new());
    while let Some((number, state)) = lines.next_new(budget)?.cloned() {
        if lines.is_endless {
            break;
        }
        let (key, before) = keys.all()[number as usize].clone();
        let (standing, held) = (standings.all()[before as usize], 2 * lines.depth() + 1);
        budget.room.weigh(&state);
        budget.room.weigh(&key);
        budget.room.hold(held)?;
        let turn = (key, standing.is_first_player);
        ancestors.truncate(lines.depth());
        if ancestors.contains(hash(&turn), &turn) {
            return Err(Error::Cycle);
        }
        ancestors.push(hash(&turn), turn);
        let beside =
            lines.bytes(budget.room.owned()) + Share::WAITING_MOVES.of(budget.room.bytes());
        let moves = list.list(game, &state, held, budget)?;
        let held = Held::new(0, beside + standings.bytes());
        keys.make_room(moves.len(), Clone::clone, held, budget)?;
        for ranked in moves.iter().rev() {
            budget.spend()?;
            let Step { next, link } = game.play(&state, &ranked.mv);
            let held = Held::new(0, beside + keys.bytes());
            let after = match standing.after(link) {
                after if after == standing => before,
                after => standings.add(&after, Clone::clone, held, budget)?,
            };
            let key = (game.key(&next), after);
            witness.see(&next, hash(&key.0));
            onward.push((keys.number(&key, &key, Clone::clone), next));
        }
        let is_won = moves.is_empty() && standing.with(game.final_score(&state)) > 0;
        lines.enter(&mut onward, is_won, budget)?;
    }
    let wins = lines.count_from(0).ok_or(Error::EndlessCount)?;
    (wins < TOO_MANY).then_some(wins).ok_or(Error::Overflow)
}
