//! The [`Game`] trait.

use std::hash::Hash;

use super::{Bounds, Moves, Score, Step, Verdict};

/// The rules of a game for one or two players, with no chance and nothing hidden.
///
/// The *value* of a state is the net score still to come for the player to move: the best, over
/// its moves, of the move's gain plus the next value after [`Step::again`], or minus it after
/// [`Step::opponent`]. So a solitaire always moves `again`, a game that is won, drawn or lost has
/// the final scores 1, 0 and −1, and no state needs to remember the score so far.
///
/// ```
/// use perfect_play::{Game, Moves, Score, Solver, Step};
///
/// /// Take one, two or three matches. Whoever takes the last wins.
/// struct Matches;
///
/// impl Game for Matches {
///     type State = u32;
///     type Move = u32;
///     type Key = u32;
///
///     fn moves(&self, left: &u32, out: &mut Moves<'_, u32>) {
///         out.extend(1..=3.min(*left));
///     }
///     fn play(&self, left: &u32, taken: &u32) -> Step<u32> {
///         Step::opponent(left - taken)
///     }
///     fn final_score(&self, _: &u32) -> Score {
///         -1
///     }
///     fn key(&self, left: &u32) -> u32 {
///         *left
///     }
/// }
///
/// let mut solver = Solver::new(Matches);
/// assert_eq!(solver.value(&20)?, -1);
/// assert_eq!(solver.best_move(&22)?, Some(2));
/// # Ok::<(), perfect_play::Error>(())
/// ```
pub trait Game {
    /// Everything that the rest of the game depends on.
    type State: Clone + Eq + Hash;
    /// One choice of the player to move.
    type Move: Clone;
    /// What a state is remembered by.
    type Key: Clone + Eq + Hash;

    /// Lists every legal move. None means that the game is over.
    ///
    /// Give a state's moves in the same order each time: a search may list them more than once.
    fn moves(&self, state: &Self::State, out: &mut Moves<'_, Self::Move>);

    /// Plays one of the moves listed for `state`.
    fn play(&self, state: &Self::State, mv: &Self::Move) -> Step<Self::State>;

    /// What a state with no moves is worth to the player whose turn it would be.
    fn final_score(&self, state: &Self::State) -> Score;

    /// Identifies a state. Start with the state itself, which cannot be wrong.
    ///
    /// States with equal keys must have equal values. Give symmetric states one key and they are solved once. A state that shares its key with
    /// one that it was reached from counts as a cycle. A length or a count needs states with
    /// equal keys to agree in that too. Solvers [guard](crate::manual::keys) against a wrong key.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// A range that must contain the value. The tighter it is, the less is searched.
    fn bounds(&self, _state: &Self::State) -> Bounds {
        Bounds::ANY
    }

    /// Lists the moves worth searching, likeliest first. They must include a best one.
    ///
    /// Listing none, as the default does, has all of [`moves`](Self::moves) searched.
    fn candidates(&self, _state: &Self::State, _out: &mut Moves<'_, Self::Move>) {}

    /// A guess at the value, for choosing a move when there is no time for a proof. It never
    /// changes a proved value.
    ///
    /// Gains are added to it, so in a game with gains it counts the same points. In a game with
    /// none, any scale will do: a proved win outranks every guess.
    fn estimate(&self, _state: &Self::State) -> Score {
        0
    }

    /// The exact verdict, length included, if a table or a theory gives it. Such a state is not
    /// searched for one. An [`Analysis`](crate::Analysis) stops there, and a [`Tablebase`](crate::Tablebase) may
    /// [lead there](crate::manual::tiers). Only for those two may it give the length 0 in place of the true one.
    fn known_verdict(&self, _state: &Self::State) -> Option<Verdict> {
        None
    }
}

/// The moves of a state, highest rank first.
///
/// The list is cut short at a gibibyte, which is 2²⁶ moves of eight bytes.
pub fn legal_moves<G: Game>(game: &G, state: &G::State) -> Vec<G::Move> {
    Moves::collect(|out| game.moves(state, out))
}

/// What [`Game::candidates`] lists for a state, in the manner of [`legal_moves`].
///
/// The list is empty if the game does not implement `candidates`, or lists none for this state. That
/// does not mean that the game is over: a solver then searches all the legal moves.
pub fn candidate_moves<G: Game>(game: &G, state: &G::State) -> Vec<G::Move> {
    Moves::collect(|out| game.candidates(state, out))
}

/// Whether a state has no moves.
#[inline]
pub(crate) fn is_over<G: Game>(game: &G, state: &G::State) -> bool {
    Moves::append(&mut Vec::new(), 0, |out| game.moves(state, out)).is_ok()
}
