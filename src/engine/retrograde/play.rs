//! Playing by verdicts that are all known.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::game::Verdict;

pub(super) fn count(verdicts: impl Iterator<Item = Verdict>) -> Vec<(Verdict, u64)> {
    let mut counts = HashMap::<_, _, FixedState>::default();
    verdicts.for_each(|verdict| *counts.entry(verdict).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|(verdict, _)| verdict.regret());
    counts
}

/// The same methods for each type that has a `game`, and a `verdict` for a set of states that is
/// closed under play.
macro_rules! play_by_verdicts {
    () => {
        /// The first move that wins fastest, or else keeps the draw, or else loses slowest. `None`
        /// if the game is over or the state has no [verdict](Self::verdict).
        pub fn fastest_move(&self, state: &G::State) -> Option<G::Move> {
            let moves = self.move_verdicts(state)?.into_iter();
            Some(moves.min_by_key(|(_, verdict)| verdict.regret())?.0)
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
        pub fn fastest_line(&self, state: &G::State) -> Option<Vec<G::Move>> {
            let (Verdict::Win(length) | Verdict::Loss(length)) = self.verdict(state)? else {
                return None;
            };
            let mut state = state.clone();
            let mut play_best = || {
                let mv = self.fastest_move(&state)?;
                state = self.game.play(&state, &mv).next;
                Some(mv)
            };
            (0..length).map(|_| play_best()).collect()
        }

        /// Every legal move, in the game's order, with its verdict for the player who makes it.
        /// The length counts the move itself. `None` if the state has no [verdict](Self::verdict), or
        /// leads to an unfinished one that has none.
        pub fn move_verdicts(&self, state: &G::State) -> Option<Vec<(G::Move, Verdict)>> {
            self.verdict(state)?;
            let judged = |mv| {
                let step = self.game.play(state, &mv);
                let next = match self.verdict(&step.next) {
                    None if crate::game::is_over(&self.game, &step.next) => {
                        Verdict::ended(self.game.final_score(&step.next))
                    }
                    known => known?,
                };
                Some((mv, next.before(step.link.again)))
            };
            let moves = crate::game::legal_moves(&self.game, state);
            moves.into_iter().map(judged).collect()
        }

        /// How many states have each verdict: the wins from the fastest, the draws, and then the
        /// losses from the slowest.
        pub fn counts(&self) -> Vec<(Verdict, u64)> {
            crate::engine::retrograde::play::count(self.iter().map(|(_, verdict)| verdict))
        }
    };
}

pub(super) use play_by_verdicts;
