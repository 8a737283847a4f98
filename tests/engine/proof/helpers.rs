//! What several modules of these tests share.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use perfect_play::proof::{Checker, Error, Proof, Reason, Trust, Writer};
use perfect_play::{Bounds, Game, Moves, Score, Solver, Step};

use crate::games::Object;

/// A game that proofs can be written for.
pub trait Provable: Game<State: Eq + Hash, Move: Display> + Clone {}

impl<G: Game<State: Eq + Hash, Move: Display> + Clone> Provable for G {}

/// A solver of a borrowed game would be compiled apart from the other tests' solvers.
pub fn solver_for<G: Game + Clone>(game: &G) -> Solver<G> {
    Solver::new(game.clone())
}

/// The proof of a state's value.
pub fn written<G: Provable>(game: &G, start: &G::State, trust: Trust) -> String {
    let (mut solver, mut file) = (solver_for(game), Vec::new());
    let writer = Writer::new().trust(trust);
    writer.write(&mut solver, start, &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

/// Writes and checks the proof of a state's value.
pub fn proved<G: Provable>(game: &G, start: &G::State, trust: Trust) -> Proof<G> {
    let (file, checker) = (written(game, start, trust), Checker::new().trust(trust));
    let proof = checker.check(game, start, file.as_bytes()).unwrap();
    assert_eq!(proof.trust(), trust);
    proof
}

#[track_caller]
pub fn rejection(result: Result<impl Debug, Error>) -> (u64, Reason) {
    match result {
        Err(Error::Rejected { line, reason }) => (line, reason),
        other => panic!("not rejected: {other:?}"),
    }
}

/// A game whose hooks panic.
pub struct RulesOnly<G>(pub G);

impl<G: Game> Game for RulesOnly<G> {
    type State = G::State;
    type Move = G::Move;
    type Key = ();

    fn moves(&self, state: &G::State, out: &mut Moves<'_, G::Move>) {
        self.0.moves(state, out);
    }
    fn play(&self, state: &G::State, mv: &G::Move) -> Step<G::State> {
        self.0.play(state, mv)
    }
    fn final_score(&self, state: &G::State) -> Score {
        self.0.final_score(state)
    }
    fn key(&self, _: &G::State) {
        panic!("the key was asked for")
    }
    fn bounds(&self, _: &G::State) -> Bounds {
        panic!("the bounds were asked for")
    }
    fn candidates(&self, _: &G::State, _: &mut Moves<'_, G::Move>) {
        panic!("the candidates were asked for")
    }
}

/// Take from one to this many matches. Whoever takes the last wins.
pub fn take(most: u64) -> Object<'static, u64, u64> {
    Box::leak(Box::new(Take(most)))
}

struct Take(u64);

impl Game for Take {
    type State = u64;
    type Move = u64;
    type Key = u64;

    fn moves(&self, left: &u64, out: &mut Moves<'_, u64>) {
        out.extend(1..=self.0.min(*left));
    }
    fn play(&self, left: &u64, taken: &u64) -> Step<u64> {
        Step::opponent(left - taken)
    }
    fn final_score(&self, _: &u64) -> Score {
        -1
    }
    fn key(&self, left: &u64) -> u64 {
        *left
    }
}

/// One choice among moves with these names, each of which scores its index.
#[derive(Clone)]
pub struct Named(pub Vec<String>);

#[derive(Clone)]
pub struct Choice(usize, String);

impl Display for Choice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.1)
    }
}

impl Game for Named {
    /// Whether the choice has been made.
    type State = bool;
    type Move = Choice;
    type Key = bool;

    fn moves(&self, &is_made: &bool, out: &mut Moves<'_, Choice>) {
        if !is_made {
            let names = self.0.iter().enumerate();
            out.extend(names.map(|(index, name)| Choice(index, name.clone())));
        }
    }
    fn play(&self, _: &bool, choice: &Choice) -> Step<bool> {
        Step::again(true).scoring(choice.0 as Score)
    }
    fn final_score(&self, _: &bool) -> Score {
        0
    }
    fn key(&self, &is_made: &bool) -> bool {
        is_made
    }
}
