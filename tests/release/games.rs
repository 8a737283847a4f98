//! A user's games, which have no trait that the engine does not ask for.

use std::marker::PhantomData;

use perfect_play::{Bounds, Game, Impartial, Moves, Options, Score, Step};

/// Keeps a type from being `Send`, `Sync` or `'static`.
type Local<'a> = PhantomData<(&'a (), *const ())>;

/// A state, move or key that is not `Send`, `Sync`, `Copy`, `Ord`, `Debug` or `Display`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Count(pub u32, Local<'static>);

pub(crate) fn count(n: u32) -> Count {
    Count(n, PhantomData)
}

/// Take one, two or three matches; whoever takes the last wins. It has only the required methods,
/// and is not `Send`, `Sync`, `Clone` or `Debug`.
pub(crate) struct Matches<'a>(Local<'a>);

pub(crate) const MATCHES: Matches<'static> = Matches(PhantomData);

macro_rules! play_matches {
    ($($game:ty),*) => {$(
        impl Game for $game {
            type State = Count;
            type Move = Count;
            type Key = Count;

            fn moves(&self, left: &Count, out: &mut Moves<'_, Count>) {
                out.extend((1..=left.0.min(3)).map(count));
            }
            fn play(&self, left: &Count, taken: &Count) -> Step<Count> {
                Step::opponent(count(left.0 - taken.0))
            }
            fn final_score(&self, _: &Count) -> Score {
                -1
            }
            fn key(&self, left: &Count) -> Count {
                left.clone()
            }
        }

        impl Impartial for $game {
            type Position = Count;

            fn options(&self, left: &Count, out: &mut Options<'_, Count>) {
                out.extend((1..=left.0.min(3)).map(|taken| count(left.0 - taken)));
            }
        }
    )*};
}

play_matches!(Matches<'_>, &mut Matches<'_>);

/// A game written out in full, with every hook. A move is an index into `steps`.
#[derive(Clone, Copy)]
pub(crate) struct Graph {
    /// Each move's state, and what it leads to.
    pub steps: fn() -> Vec<(u8, Step<u8>)>,
    pub key: fn(u8) -> u8,
    pub bounds: Bounds,
    /// The candidates of state 0.
    pub candidates: &'static [usize],
}

impl Graph {
    pub fn new(steps: fn() -> Vec<(u8, Step<u8>)>) -> Self {
        Self {
            steps,
            key: |state| state,
            bounds: Bounds::ANY,
            candidates: &[],
        }
    }
}

impl Game for Graph {
    type State = u8;
    type Move = usize;
    type Key = u8;

    fn moves(&self, state: &u8, out: &mut Moves<'_, usize>) {
        for (mv, (from, _)) in (self.steps)().iter().enumerate() {
            if from == state {
                out.push(mv);
            }
        }
    }
    fn play(&self, _: &u8, mv: &usize) -> Step<u8> {
        (self.steps)()[*mv].1
    }
    fn final_score(&self, _: &u8) -> Score {
        0
    }
    fn key(&self, state: &u8) -> u8 {
        (self.key)(*state)
    }
    fn bounds(&self, _: &u8) -> Bounds {
        self.bounds
    }
    fn candidates(&self, state: &u8, out: &mut Moves<'_, usize>) {
        if *state == 0 {
            out.extend(self.candidates.iter().copied());
        }
    }
}

/// One move of four ends the game in a draw. Its moves need only be `Clone`, and its states what 0.3.0 asks.
pub(crate) struct Ranked;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Bare(pub u8);

impl Game for Ranked {
    type State = Bare;
    type Move = Bare;
    type Key = u8;

    fn moves(&self, state: &Bare, out: &mut Moves<'_, Bare>) {
        if state.0 == 0 {
            out.push_ranked(Bare(4), -1);
            out.push(Bare(2));
            out.extend([Bare(3)]);
            out.push_ranked(Bare(1), 1);
        }
    }
    fn play(&self, _: &Bare, mv: &Bare) -> Step<Bare> {
        Step::opponent(mv.clone())
    }
    fn final_score(&self, _: &Bare) -> Score {
        0
    }
    fn key(&self, state: &Bare) -> u8 {
        state.0
    }
}

/// Knock down one pin, or two side by side.
pub(crate) struct Kayles;

impl Impartial for Kayles {
    type Position = u32;

    fn options(&self, &row: &u32, out: &mut Options<'_, u32>) {
        for standing in row.saturating_sub(2)..row {
            out.push(standing);
            for left in 1..=standing / 2 {
                out.push_sum([left, standing - left]);
            }
        }
    }
}
