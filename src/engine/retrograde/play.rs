//! Playing by the results in a table, and by those that the game knows outside it.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::entry::Entry;
use crate::game::{Game, Step, Verdict, legal_moves};

/// The most moves that a line has beside one for each entry. Outside its table, it might never end.
const MOST_MOVES_OUTSIDE: usize = 1 << 24;

/// A game and its table.
pub(super) struct Lookup<'a, G: Game, E> {
    pub(super) game: &'a G,
    pub(super) entry: &'a dyn Fn(&G::State) -> Option<E>,
}

impl<G: Game, E: Entry> Lookup<'_, G, E> {
    fn result(&self, state: &G::State) -> Option<E> {
        (self.entry)(state).or_else(|| E::outside(self.game, state).ok()?)
    }

    /// Every legal move of a state in the table, with its result for the player who makes it.
    pub(super) fn move_results(&self, state: &G::State) -> Option<Vec<(G::Move, E)>> {
        (self.entry)(state)?;
        let with_result = |mv| {
            let Step { next, link } = self.game.play(state, &mv);
            Some((mv, self.result(&next)?.through(link).ok()?))
        };
        let moves = legal_moves(self.game, state);
        moves.into_iter().map(with_result).collect()
    }

    /// The first move of a state in the table that is known to be best.
    pub(super) fn best_move(&self, state: &G::State) -> Option<G::Move> {
        Some(self.best_turn(state, (self.entry)(state)?)?.mv)
    }

    /// From a state in a table of so many entries, the first move at each turn that is known to be best.
    pub(super) fn line(&self, state: &G::State, entries: usize) -> Option<Vec<G::Move>> {
        let (mut result, mut state) = ((self.entry)(state)?, state.clone());
        let mut line = Vec::new();
        while line.len() <= entries.saturating_add(MOST_MOVES_OUTSIDE) {
            let Some(turn) = self.best_turn(&state, result) else {
                // Only a wrong table leaves a state that is neither finished nor known with no best move.
                return (E::outside(self.game, &state) == Ok(Some(result))).then_some(line);
            };
            line.push(turn.mv);
            state = turn.next;
            result = turn.result;
        }
        None
    }

    /// The first move that is known to give a state this result.
    fn best_turn(&self, state: &G::State, wanted: E) -> Option<Turn<G, E>> {
        legal_moves(self.game, state).into_iter().find_map(|mv| {
            let Step { next, link } = self.game.play(state, &mv);
            let result = self.result(&next)?;
            (result.through(link) == Ok(wanted)).then_some(Turn { mv, next, result })
        })
    }
}

/// A move, the state that it leads to, and that state's result.
struct Turn<G: Game, E> {
    mv: G::Move,
    next: G::State,
    result: E,
}

pub(super) fn count(verdicts: impl Iterator<Item = Verdict>) -> Vec<(Verdict, u64)> {
    let mut counts = HashMap::<_, _, FixedState>::default();
    verdicts.for_each(|verdict| *counts.entry(verdict).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|(verdict, _)| verdict.regret());
    counts
}

/// The same methods for each type that has a `game`, a `verdict` and `statistics`.
macro_rules! play_by_verdicts {
    () => {
        /// The first move that wins fastest, or else keeps the draw, or else loses slowest. `None`
        /// if the game is over or the state has no [verdict](Self::verdict). It is `None` too where
        /// the verdict is the hook's, and the hook shows no such move.
        pub fn fastest_move(&self, state: &G::State) -> Option<G::Move> {
            let (game, entry) = (&self.game, &|state: &G::State| self.verdict(state));
            Lookup { game, entry }.best_move(state)
        }

        /// The [`fastest_move`](Self::fastest_move), which is the best where only the verdict counts.
        pub fn best_move(&self, state: &G::State) -> Option<G::Move> {
            self.fastest_move(state)
        }

        /// The [`fastest_move`](Self::fastest_move) if the state is won, and otherwise `None`.
        pub fn winning_move(&self, state: &G::State) -> Option<G::Move> {
            let is_won = matches!(self.verdict(state)?, Verdict::Win(_));
            self.fastest_move(state).filter(|_| is_won)
        }

        /// The [`fastest_line`](Self::fastest_line), which is the best where only the verdict counts.
        pub fn best_line(&self, state: &G::State) -> Option<Vec<G::Move>> {
            self.fastest_line(state)
        }

        /// The moves of both sides to the end of a won or lost game. `None` for a draw, which may
        /// have no end, or if the state has no [verdict](Self::verdict).
        ///
        /// Outside the table it follows [`known_verdict`](crate::Game::known_verdict). It ends early at a
        /// state where that gives the length 0, or knows no best move. A line with over 2²⁴ moves there may be `None`.
        pub fn fastest_line(&self, state: &G::State) -> Option<Vec<G::Move>> {
            self.verdict(state).filter(|&it| it != Verdict::Draw)?;
            let (game, entry) = (&self.game, &|state: &G::State| self.verdict(state));
            Lookup { game, entry }.line(state, self.statistics().table_entries())
        }

        /// Every legal move, in the game's order, with its verdict for the player who makes it.
        /// The length counts the move itself. `None` if the state has no [verdict](Self::verdict), or
        /// leads to an unfinished one whose verdict is not known.
        pub fn move_verdicts(&self, state: &G::State) -> Option<Vec<(G::Move, Verdict)>> {
            let (game, entry) = (&self.game, &|state: &G::State| self.verdict(state));
            Lookup { game, entry }.move_results(state)
        }

        /// How many states have each verdict: the wins from the fastest, the draws, and then the
        /// losses from the slowest.
        pub fn counts(&self) -> Vec<(Verdict, u64)> {
            crate::engine::retrograde::play::count(self.iter().map(|(_, verdict)| verdict))
        }
    };
}

pub(super) use play_by_verdicts;
