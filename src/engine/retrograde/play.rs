//! Playing by verdicts that are all known.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::game::{Game, Step, Verdict, legal_moves};

/// A game with the verdict of every state in some set that is closed under play.
pub(super) trait Judged<G: Game> {
    fn rules(&self) -> &G;

    /// The verdict of a state, or `None` if it is outside the set.
    fn judge(&self, state: &G::State) -> Option<Verdict>;

    fn judge_moves(&self, state: &G::State) -> Option<Vec<(G::Move, Verdict)>> {
        self.judge(state)?;
        let game = self.rules();
        let judged = |mv| {
            let Step { next, link } = game.play(state, &mv);
            // Only a finished game can be outside the set.
            let ended = || Verdict::ended(game.final_score(&next));
            (
                mv,
                self.judge(&next).unwrap_or_else(ended).before(link.again),
            )
        };
        Some(legal_moves(game, state).into_iter().map(judged).collect())
    }

    fn count_verdicts(verdicts: impl Iterator<Item = Verdict>) -> Vec<(Verdict, u64)> {
        let mut counts = HashMap::<_, _, FixedState>::default();
        verdicts.for_each(|verdict| *counts.entry(verdict).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_unstable_by_key(|(verdict, _)| verdict.regret());
        counts
    }

    fn first_best_move(&self, state: &G::State) -> Option<G::Move> {
        let moves = self.judge_moves(state)?.into_iter();
        Some(moves.min_by_key(|(_, verdict)| verdict.regret())?.0)
    }

    fn first_best_line(&self, state: &G::State) -> Option<Vec<G::Move>> {
        let (Verdict::Win(length) | Verdict::Loss(length)) = self.judge(state)? else {
            return None;
        };
        let mut state = state.clone();
        let mut play_best = || {
            let mv = self.first_best_move(&state)?;
            state = self.rules().play(&state, &mv).next;
            Some(mv)
        };
        (0..length).map(|_| play_best()).collect()
    }
}

/// The same methods, with the same docs, for each type that is [`Judged`].
macro_rules! play_by_verdicts {
    () => {
        /// The first move that wins fastest, or else keeps the draw, or else loses slowest. `None`
        /// if the game is over or the state has no [verdict](Self::verdict).
        pub fn best_move(&self, state: &G::State) -> Option<G::Move> {
            self.first_best_move(state)
        }

        /// The moves of both sides to the end of a won or lost game. `None` for a draw, which may
        /// have no end, or if the state has no [verdict](Self::verdict).
        pub fn best_line(&self, state: &G::State) -> Option<Vec<G::Move>> {
            self.first_best_line(state)
        }

        /// Every legal move, in the game's order, with its verdict for the player who makes it.
        /// The length counts the move itself. `None` if the state has no [verdict](Self::verdict).
        pub fn move_verdicts(&self, state: &G::State) -> Option<Vec<(G::Move, Verdict)>> {
            self.judge_moves(state)
        }

        /// How many states have each verdict: the wins from the fastest, the draws, and then the
        /// losses from the slowest.
        pub fn counts(&self) -> Vec<(Verdict, u64)> {
            Self::count_verdicts(self.iter().map(|(_, verdict)| verdict))
        }
    };
}

pub(super) use play_by_verdicts;
