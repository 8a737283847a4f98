//! A table as a game: the same rules, with exact bounds wherever it has an entry.

use super::{Analysis, Indexed, Tablebase};
use crate::game::{Bounds, Game, Moves, Score, Step, Verdict};

/// What a table leaves as the game has it.
macro_rules! same_rules {
    () => {
        type State = G::State;
        type Move = G::Move;
        type Key = G::Key;

        #[inline]
        fn moves(&self, state: &G::State, out: &mut Moves<'_, G::Move>) {
            self.game().moves(state, out);
        }

        #[inline]
        fn play(&self, state: &G::State, mv: &G::Move) -> Step<G::State> {
            self.game().play(state, mv)
        }

        #[inline]
        fn key(&self, state: &G::State) -> G::Key {
            self.game().key(state)
        }

        #[inline]
        fn candidates(&self, state: &G::State, out: &mut Moves<'_, G::Move>) {
            self.game().candidates(state, out);
        }

        #[inline]
        fn estimate(&self, state: &G::State) -> Score {
            self.game().estimate(state)
        }
    };
}

/// The game, with the table's values as its bounds.
impl<G: Indexed> Game for Tablebase<G, Score> {
    same_rules!();

    #[inline]
    fn final_score(&self, state: &G::State) -> Score {
        self.game().final_score(state)
    }

    #[inline]
    fn bounds(&self, state: &G::State) -> Bounds {
        (self.value(state)).map_or_else(|| self.game().bounds(state), Bounds::exact)
    }
}

macro_rules! played_to_win {
    () => {
        #[inline]
        fn final_score(&self, state: &G::State) -> Score {
            self.game().final_score(state).signum()
        }

        #[inline]
        fn bounds(&self, state: &G::State) -> Bounds {
            match self.known_verdict(state) {
                Some(Verdict::Win(_)) => Bounds::exact(1),
                Some(Verdict::Draw) => Bounds::exact(0),
                Some(Verdict::Loss(_)) => Bounds::exact(-1),
                None => {
                    let bounds = self.game().bounds(state);
                    Bounds::between(bounds.lower.signum(), bounds.upper.signum())
                }
            }
        }

        #[inline]
        fn known_verdict(&self, state: &G::State) -> Option<Verdict> {
            (self.verdict(state)).or_else(|| self.game().known_verdict(state))
        }
    };
}

/// The game played only to win, worth 1, 0 or −1. A [`Solver`](crate::Solver) of it knows the
/// table's verdicts. No move may score, inside the table or outside.
impl<G: Indexed> Game for Tablebase<G, Verdict> {
    same_rules!();
    played_to_win!();
}

/// The game played only to win, worth 1, 0 or −1. A [`Solver`](crate::Solver) of it knows the
/// verdicts that were found.
impl<G: Game> Game for Analysis<G> {
    same_rules!();
    played_to_win!();
}
