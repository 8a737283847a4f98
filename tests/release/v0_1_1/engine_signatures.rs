//! The functions that the engine gained.

use std::fmt::Display;
use std::hash::Hash;
use std::io::{Read, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

#[cfg(feature = "serde")]
use perfect_play::StreamError;
use perfect_play::{
    Analysis, Bounds, Cancel, Combinations, Distributions, Error, Fault, Game, Grundy, Impartial,
    IndexFault, Indexed, Limits, Moves, Nimber, NimberFault, Octal, OctalError, Options,
    ParallelSolver, Period, Progress, Score, Solver, Statistics, Step, Suggestion, SumMove,
    Tablebase, Verdict, audit_loopy, audit_nimbers, candidate_moves, legal_options, proof,
};
#[cfg(feature = "serde")]
use serde::{Serialize, de::DeserializeOwned};

fn lazy<T>(_: impl Iterator<Item = T>) {}

fn game<G: Game + ?Sized>() {
    let _: fn(&G, &G::State) -> Score = G::estimate;
}

fn moves<'a, M: 'a>() {
    let _: fn(&Moves<'a, M>) -> bool = Moves::is_full;
}

fn step<S>() {
    let _: fn(&Step<S>) -> &S = Step::state;
}

fn proof<G: Game>() {
    let _: fn(&proof::Proof<G>) -> Score = <proof::Proof<G>>::value;
    let _: fn(&proof::Proof<G, Bounds>) -> Bounds = <proof::Proof<G, Bounds>>::bounds;
}

fn proof_trust<G: Game, Shown>() {
    let _: fn(&proof::Proof<G, Shown>) -> proof::Trust = proof::Proof::trust;
    let _: fn(&proof::Proof<G, Shown>) -> Option<&str> = proof::Proof::label;
    let _: fn(&proof::Proof<G, Shown>) -> usize = proof::Proof::positions;
}

fn proof_reply<G: Game<State: Eq + Hash>, Shown>() {
    let _: fn(&proof::Proof<G, Shown>, &G, &G::State) -> Option<G::Move> = proof::Proof::reply;
}

fn proof_graphviz<
    G: Game<State: Eq + Hash, Move: Display>,
    Shown,
    T: Display,
    F: Fn(&G::State) -> T,
>() {
    let _: fn(&proof::Proof<G, Shown>, &G, F) -> Result<String, proof::Error> =
        proof::Proof::graphviz;
}

fn checker() {
    let _: fn() -> proof::Checker = proof::Checker::new;
    let _: fn(proof::Checker, proof::Trust) -> proof::Checker = proof::Checker::trust;
    let _: fn(proof::Checker, Limits) -> proof::Checker = proof::Checker::limits;
}

fn checker_check<G: Game<State: Eq, Move: Display>, R: Read>() {
    let _: fn(&proof::Checker, &G, &G::State, R) -> Result<proof::Proof<G>, proof::Error> =
        proof::Checker::check;
    let _: fn(&proof::Checker, &G, &G::State, R) -> Result<proof::Proof<G, Bounds>, proof::Error> =
        proof::Checker::check_bounds;
}

fn proof_check<G: Game<State: Eq, Move: Display>, R: Read>() {
    let _: fn(&G, &G::State, R) -> Result<proof::Proof<G>, proof::Error> = proof::check::<G>;
}

fn writer<N: Into<String>>() {
    let _: fn() -> proof::Writer = proof::Writer::new;
    let _: fn(proof::Writer, proof::Trust) -> proof::Writer = proof::Writer::trust;
    let _: fn(proof::Writer, N) -> proof::Writer = proof::Writer::label;
}

fn writer_write<G: Game<State: Eq + Hash, Move: Display>, W: Write>() {
    let _: fn(&proof::Writer, &mut Solver<G>, &G::State, W) -> Result<Score, proof::Error> =
        proof::Writer::write;
    let _: fn(&proof::Writer, &mut Solver<G>, &G::State, Score, W) -> Result<bool, proof::Error> =
        proof::Writer::write_at_least;
}

fn proof_write<G: Game<State: Eq + Hash, Move: Display>, W: Write>() {
    let _: fn(&mut Solver<G>, &G::State, W) -> Result<Score, proof::Error> = proof::write::<G>;
}

fn listing_candidates<G: Game>() {
    let _: fn(&G, &G::State) -> Vec<G::Move> = candidate_moves::<G>;
}

fn auditing_loops<G: Game<State: Eq + Hash>>() {
    let _: fn(&G, &G::State, &Limits) -> Result<Option<Fault<G::State, G::Move>>, Error> =
        audit_loopy::<G>;
}

fn nimber_fault<P>() {
    let _: fn(&NimberFault<P>) -> &P = NimberFault::position;
    let _: fn(&NimberFault<P>) -> Nimber = NimberFault::claimed;
    let _: fn(&NimberFault<P>) -> Nimber = NimberFault::actual;
}

fn auditing_nimbers<G: Impartial + ?Sized>() {
    let _: fn(&G, &G::Position, &Limits) -> Result<Option<NimberFault<G::Position>>, Error> =
        audit_nimbers::<G>;
}

fn grundy<G: Impartial, F: FnMut(Progress) + Send + 'static>() {
    let _: fn(Grundy<G>, F) -> Grundy<G> = Grundy::on_progress;
    let _: fn(Grundy<G>, Limits) -> Grundy<G> = Grundy::limits;
    let _: fn(&Grundy<G>) -> &G = Grundy::game;
    let _: fn(&Grundy<G>) -> Statistics = Grundy::statistics;
    let _: fn(&mut Grundy<G>, &[G::Position]) -> Result<bool, Error> = Grundy::wins;
    let _: fn(&mut Grundy<G>, &[G::Position]) -> Result<Vec<SumMove<G::Position>>, Error> =
        Grundy::winning_moves;
}

#[cfg(feature = "serde")]
fn saving_nimbers<G: Impartial, W: Write>()
where
    G::Position: Serialize,
{
    let _: fn(&Grundy<G>, W, &str) -> Result<(), StreamError> = Grundy::save;
}

#[cfg(feature = "serde")]
fn loading_nimbers<G: Impartial, R: Read>()
where
    G::Position: DeserializeOwned,
{
    let _: fn(&mut Grundy<G>, R, &str) -> Result<(), StreamError> = Grundy::load;
}

fn octal() {
    let _: fn(&str) -> Result<Octal, OctalError> = Octal::new;
    let _: fn(Octal, Duration) -> Octal = Octal::time_limit;
    let _: fn(Octal, u64) -> Octal = Octal::node_limit;
    let _: fn(Octal, Cancel) -> Octal = Octal::cancel_with;
    let _: fn(Octal, Limits) -> Octal = Octal::limits;
    let _: fn(&mut Octal, Limits) = Octal::set_limits;
    let _: fn(&Octal) -> Option<Period> = Octal::period;
    let _: fn(&Octal) -> u64 = Octal::largest_computed;
    let _: fn(&mut Octal) -> Result<Period, Error> = Octal::find_period;
    let _: fn(&mut Octal, &[u64]) -> Result<Nimber, Error> = Octal::nimber;
    let _: fn(&mut Octal, &[u64]) -> Result<Option<SumMove<u64>>, Error> = Octal::winning_move;
    let _: fn(&mut Octal, &[u64]) -> Result<Vec<SumMove<u64>>, Error> = Octal::winning_moves;
}

fn period() {
    let _: fn(Period) -> u64 = Period::start;
    let _: fn(Period) -> u64 = Period::length;
}

fn options<'a, P: 'a>() {
    let _: fn(&Options<'a, P>) -> bool = Options::is_full;
}

fn listing_options<G: Impartial + ?Sized>() {
    let _: fn(&G, &G::Position, &Limits) -> Result<Vec<Vec<G::Position>>, Error> =
        legal_options::<G>;
}

fn impartial<G: Impartial + ?Sized>() {
    let _: fn(&G, &G::Position) -> Option<Nimber> = G::nimber_by_theory;
    let _: fn(&G, &G::Position) -> Option<u32> = G::search_effort;
}

fn analysis<G: Game>() {
    let _: fn(&Analysis<G>) -> &G = Analysis::game;
}

fn indexed<G: Indexed + ?Sized>() {
    let _: fn(&G) -> u64 = G::count;
    let _: fn(&G, &G::State) -> Option<u64> = G::index;
    let _: fn(&G, u64) -> Option<G::State> = G::state;
}

fn combinations() {
    let _: fn(u32, RangeInclusive<u32>) -> Option<Combinations> = Combinations::new;
    let _: fn(&Combinations) -> u64 = Combinations::count;
    let _: fn(&Combinations, u64) -> Option<u64> = Combinations::rank;
    let _: fn(&Combinations, u64) -> Option<u64> = Combinations::unrank;
}

fn distributions<const PITS: usize>() {
    let _: fn(u8) -> Option<Distributions<PITS>> = Distributions::new;
    let _: fn(&Distributions<PITS>) -> u64 = Distributions::count;
    let _: fn(&Distributions<PITS>, &[u8; PITS]) -> Option<u64> = Distributions::rank;
    let _: fn(&Distributions<PITS>, u64) -> Option<[u8; PITS]> = Distributions::unrank;
}

#[cfg(feature = "serde")]
fn stored_tablebase<G: Indexed, W: Write, R: Read>() {
    let _: fn(&Tablebase<G, Verdict>, W, &str) -> Result<(), StreamError> =
        <Tablebase<G, Verdict>>::save;
    let _: fn(G, R, &str) -> Result<Tablebase<G, Verdict>, StreamError> =
        <Tablebase<G, Verdict>>::load_outcomes;
    let _: fn(&Tablebase<G, Score>, W, &str) -> Result<(), StreamError> =
        <Tablebase<G, Score>>::save;
    let _: fn(G, R, &str) -> Result<Tablebase<G, Score>, StreamError> =
        <Tablebase<G, Score>>::load_values;
}

fn looking_up<G: Indexed>() {
    let _: fn(&Tablebase<G, Verdict>, &G::State) -> Option<Verdict> =
        <Tablebase<G, Verdict>>::verdict;
    let _: fn(&Tablebase<G, Verdict>, &G::State) -> Option<G::Move> =
        <Tablebase<G, Verdict>>::best_move;
    let _: fn(&Tablebase<G, Score>, &G::State) -> Option<Score> = <Tablebase<G, Score>>::value;
    let _: fn(&Tablebase<G, Score>, &G::State) -> Option<G::Move> =
        <Tablebase<G, Score>>::best_move;
}

fn building_a_tablebase<G: Indexed + Sync>() {
    let _: fn(G, &Limits) -> Result<Tablebase<G, Verdict>, Error> =
        <Tablebase<G, Verdict>>::outcomes;
    let _: fn(G, usize, &Limits) -> Result<Tablebase<G, Verdict>, Error> =
        <Tablebase<G, Verdict>>::outcomes_on;
    let _: fn(&Tablebase<G, Verdict>, &Limits) -> Result<Option<IndexFault>, Error> =
        <Tablebase<G, Verdict>>::verify;
    let _: fn(G, &Limits) -> Result<Tablebase<G, Score>, Error> = <Tablebase<G, Score>>::values;
    let _: fn(G, usize, &Limits) -> Result<Tablebase<G, Score>, Error> =
        <Tablebase<G, Score>>::values_on;
    let _: fn(&Tablebase<G, Score>, &Limits) -> Result<Option<IndexFault>, Error> =
        <Tablebase<G, Score>>::verify;
}

fn any_tablebase<G: Indexed, R>() {
    let _: fn(&Tablebase<G, R>) -> &G = Tablebase::game;
    let _: fn(&Tablebase<G, R>) -> usize = Tablebase::bytes;
}

fn parallel_solver<G: Game<State: Send, Move: Send, Key: Send> + Sync>() {
    let _: fn(G) -> ParallelSolver<G> = ParallelSolver::new;
}

fn parallel_settings<G: Game, F: FnMut(Progress) + Send + 'static>() {
    let _: fn(ParallelSolver<G>, usize) -> ParallelSolver<G> = ParallelSolver::threads;
    let _: fn(ParallelSolver<G>, usize) -> ParallelSolver<G> = ParallelSolver::table_cap;
    let _: fn(ParallelSolver<G>, usize) -> ParallelSolver<G> = ParallelSolver::table_bytes;
    let _: fn(ParallelSolver<G>, Duration) -> ParallelSolver<G> = ParallelSolver::time_limit;
    let _: fn(ParallelSolver<G>, u64) -> ParallelSolver<G> = ParallelSolver::node_limit;
    let _: fn(ParallelSolver<G>, Cancel) -> ParallelSolver<G> = ParallelSolver::cancel_with;
    let _: fn(ParallelSolver<G>, F) -> ParallelSolver<G> = ParallelSolver::on_progress;
    let _: fn(ParallelSolver<G>, Limits) -> ParallelSolver<G> = ParallelSolver::limits;
}

fn solver<G: Game>() {
    let _ = |it: &Solver<G>| lazy::<(&G::Key, Bounds)>(it.entries());
    let _: fn(&mut Solver<G>, G::Key, Bounds) -> Result<(), Error> = Solver::seed;
    let _: fn(Solver<G>, usize) -> Solver<G> = Solver::table_bytes;
    let _: fn(Solver<G>, Limits) -> Solver<G> = Solver::limits;
    let _: fn(&Solver<G>) -> usize = Solver::table_memory;
    let _: fn(&mut Solver<G>, &G::State) -> Result<Option<Suggestion<G::Move>>, Error> =
        Solver::suggest;
}

#[cfg(feature = "serde")]
fn saving_a_solver<G: Game, W: Write>()
where
    G::Key: Serialize,
{
    let _: fn(&Solver<G>, W, &str) -> Result<(), StreamError> = Solver::save;
}

#[cfg(feature = "serde")]
fn loading_a_solver<G: Game, R: Read>()
where
    G::Key: DeserializeOwned,
{
    let _: fn(&mut Solver<G>, R, &str) -> Result<(), StreamError> = Solver::load;
}

fn suggestion<M>() {
    let _: fn(&Suggestion<M>) -> &M = Suggestion::mv;
    let _: fn(Suggestion<M>) -> M = Suggestion::into_move;
    let _: fn(&Suggestion<M>) -> Bounds = Suggestion::bounds;
    let _: fn(&Suggestion<M>) -> bool = Suggestion::is_proved;
}
