//! The traits of the new types, and those that older types gained.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::DerefMut;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use perfect_play::proof::{self, Proof};
use perfect_play::taxman::{self, certificate};
use perfect_play::{
    Borrowed, Bounds, Combinations, Distributions, Error, Game, Impartial, IndexFault, Indexed,
    NimberFault, Octal, OctalError, ParallelSolver, Period, Score, Solver, Stop, Suggestion,
    Tablebase, Verdict, boxes,
};

/// Requires the bounds in brackets of each type that follows.
macro_rules! have {
    ([$($bounds:tt)*] $($type:ty),+ $(,)?) => {{
        fn has<T: $($bounds)*>() {}
        $(has::<$type>();)+
    }};
}

trait Plain: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Plain for T {}

fn concrete_types<const PITS: usize>() {
    have!([Plain + Copy + Eq + Hash]
        Period, proof::Trust, boxes::Explanation, boxes::Starts, taxman::Proofs, taxman::Turn,
    );
    have!([Plain + Eq + Hash] taxman::Playability, taxman::Shortage);
    have!([Plain + Eq]
        boxes::Certified, taxman::Cap, taxman::Comparison, taxman::Group, taxman::Review,
        certificate::Piece,
    );
    have!([Plain + Default] proof::Checker, proof::Trust, proof::Writer, certificate::Ledger);
    have!([Plain] Combinations, Distributions<PITS>, Octal, taxman::Job);
    have!([Plain + Eq + StdError] IndexFault, OctalError, proof::Reason);
    have!([Copy] IndexFault);
    have!([StdError + Send + Sync + Unpin + 'static] proof::Error, boxes::CertificateError);
    have!([Display]
        Period, proof::Trust, boxes::Explanation, boxes::Starts, taxman::Comparison, taxman::Review,
    );
}

fn conversions() {
    have!([From<Stop> + From<IndexFault>] Error);
    have!([From<Stop> + From<Error> + From<io::Error>] proof::Error);
    have!([From<boxes::Error> + From<proof::Error>] boxes::CertificateError);
    have!([From<taxman::Outcome> + From<taxman::Solution>] taxman::Position);
    have!([TryFrom<taxman::Outcome, Error = taxman::Error>] taxman::Solution);
    have!([AsRef<taxman::Position>] taxman::Outcome, taxman::Solution);
}

fn a_parallel_solver_is_a_solver<G: Game>(
    solver: ParallelSolver<G>,
) -> impl DerefMut<Target = Solver<G>> + Debug {
    solver
}

fn a_solver_becomes_parallel<G: Game<State: Send, Move: Send, Key: Send> + Sync>() {
    let _: fn(Solver<G>) -> ParallelSolver<G> = From::from;
}

fn cloned_with_their_game<G: Game + Clone, Shown: Clone>() {
    have!([Clone] ParallelSolver<G>, Proof<G, Shown>);
}

fn shown_whatever_the_game<G: Indexed, R, T: Debug + Display, D: Debug + ?Sized, P: Debug>() {
    have!([Debug] Tablebase<G, R>, Borrowed<'_, D>);
    have!([Debug + Display] Proof<G, T>);
    have!([Display] NimberFault<P>);
}

fn defaults<G: Game>(proof: Proof<G>) -> Proof<G, Score> {
    proof
}

fn plays_as<G: Game + ?Sized, T: Game<State = G::State, Move = G::Move, Key = G::Key>>() {}

fn a_table_plays_as_its_game<G: Indexed>() {
    plays_as::<G, Tablebase<G, Score>>();
    plays_as::<G, Tablebase<G, Verdict>>();
}

fn pointers<G: Game + ?Sized, I: Impartial + ?Sized, X: Indexed + ?Sized, T: ?Sized>(
    target: &T,
) -> &T {
    fn sums_as<I: Impartial + ?Sized, T: Impartial<Position = I::Position>>() {}

    plays_as::<G, Arc<G>>();
    plays_as::<G, Borrowed<'_, G>>();
    sums_as::<I, Arc<I>>();
    sums_as::<I, Borrowed<'_, I>>();
    have!([Indexed] Arc<X>, Borrowed<'_, X>);
    have!([Copy + Unpin] Borrowed<'_, T>);
    Borrowed(target).0
}

fn borrowed<S: Sync + ?Sized, U: RefUnwindSafe + ?Sized>() {
    have!([Send + Sync] Borrowed<'_, S>);
    have!([UnwindSafe + RefUnwindSafe] Borrowed<'_, U>);
}

fn trait_objects<S: Clone, M: Clone, K: Clone + Eq + Hash>() {
    macro_rules! objects {
        ($($marker:ident),*) => {
            have!([Game]
                &(dyn Game<State = S, Move = M, Key = K> $(+ $marker)* + '_),
                Box<dyn Game<State = S, Move = M, Key = K> $(+ $marker)* + '_>,
            );
            have!([Impartial]
                &(dyn Impartial<Position = K> $(+ $marker)* + '_),
                Box<dyn Impartial<Position = K> $(+ $marker)* + '_>,
            );
        };
    }
    objects!();
    objects!(Send);
    objects!(Sync);
    objects!(Send, Sync);
    let _: Option<&dyn Indexed<State = S, Move = M, Key = K>> = None;
}

/// Each type has each trait if its parameter does, whatever else that lacks.
macro_rules! inherited {
    ($($trait:ident),*: $type:ty) => {$(
        const _: () = {
            fn inherits<T: $trait>() {
                have!([$trait] $type);
            }
        };
    )*};
}

inherited!(Clone, Debug, PartialEq, Eq: (NimberFault<T>, Suggestion<T>));
inherited!(Send, Sync, Unpin, UnwindSafe, RefUnwindSafe: (NimberFault<T>, Suggestion<T>));
inherited!(Copy, Hash: Suggestion<T>);

/// Each of these has each trait if what it holds of the game does.
macro_rules! inherited_from_games {
    ($($trait:ident),*) => {$(
        const _: () = {
            fn inherits<G, P, X>()
            where
                G: Game<State: $trait, Move: $trait, Key: $trait> + $trait,
                P: Game<State: $trait, Move: $trait>,
                X: Indexed + $trait,
            {
                have!([$trait] ParallelSolver<G>, Proof<P>, Proof<P, Bounds>);
                have!([$trait] Tablebase<X, Score>, Tablebase<X, Verdict>);
            }
        };
    )*};
}

inherited_from_games!(Send, Sync, Unpin, UnwindSafe, RefUnwindSafe);

#[cfg(feature = "serde")]
fn under_serde<S: serde::Serialize, D: serde::de::DeserializeOwned>() {
    use perfect_play::taxman::bound;
    use perfect_play::{Fault, Progress, Statistics, Step, StreamError};
    use serde::Serialize;
    use serde::de::DeserializeOwned;

    have!([Serialize + DeserializeOwned]
        Bounds, Statistics, Stop, Verdict,
        boxes::Move, boxes::ThreeBoxes, boxes::Transfer, boxes::Triple,
        taxman::Argument, taxman::DeckState, taxman::Playability, taxman::Position, taxman::Proofs,
        taxman::Shortage, bound::Witness,
    );
    have!([Serialize]
        Fault<S, S>, Progress, Step<S>, Suggestion<S>, boxes::Explanation, boxes::Starts,
        taxman::Cap, taxman::Comparison, taxman::Group, taxman::Outcome, taxman::Progress,
        taxman::Review, taxman::Solution, taxman::Turn, bound::Bound, certificate::Proved,
    );
    have!([StdError + From<io::Error> + Send + Sync + Unpin + 'static] StreamError);
    have!([DeserializeOwned] Step<D>);
}
