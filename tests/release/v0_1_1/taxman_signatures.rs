//! The functions and constants that `taxman` gained.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use perfect_play::taxman::certificate::{self, Ledger, Piece, Proved, Reason};
use perfect_play::taxman::{
    self, Cap, Comparison, Error, Explanation, Group, Job, Outcome, Playability, Position,
    Progress, Proofs, Review, Shortage, Solution, Solutions, Solver, Turn, bound,
};
use perfect_play::{Limits, Stop};

fn lazy<T>(_: impl Iterator<Item = T> + Send + Sync + Unpin) {}

fn ledger() {
    let _: fn() -> Ledger = Ledger::new;
    let _: fn(&mut Ledger, Piece) = Ledger::add;
    let _: fn(&Ledger) -> BTreeMap<u32, Result<Proved, Reason>> = Ledger::verdicts;
}

fn piece<R: Read>() {
    let _: fn(R) -> Result<Piece, certificate::Error> = Piece::check;
    let _: fn(&Piece) -> u32 = Piece::n;
    let _: fn(&Piece) -> u64 = Piece::score;
    let _: fn(&Piece) -> Option<usize> = Piece::cases;
}

fn comparison() {
    let _: fn(&Comparison) -> &Position = Comparison::largest_first;
    let _: fn(&Comparison) -> &Position = Comparison::hungry;
    let _: fn(&Comparison) -> &Position = Comparison::one_tax;
    let _: fn(&Comparison) -> &Outcome = Comparison::best;
    let _: fn(&Comparison) -> &bound::Bound = Comparison::parity;
    let _: fn(&Comparison) -> &bound::Bound = Comparison::matching;
    let _: fn(&Comparison) -> &bound::Bound = Comparison::counting;
}

fn cap() {
    let _: fn(&Cap) -> &[u32] = Cap::cards;
    let _: fn(&Cap) -> usize = Cap::most;
    let _: fn(&Cap) -> &[u32] = Cap::pool;
    let _: fn(&Cap) -> &Shortage = Cap::shortage;
}

fn explanation() {
    let _: fn(&Explanation) -> Option<&[Group]> = Explanation::groups;
}

fn group() {
    let _: fn(&Group) -> &[u32] = Group::cards;
    let _: fn(&Group, u32) -> u32 = Group::worth;
    let _: fn(&Group) -> &[Cap] = Group::caps;
    let _: fn(&Group) -> &[u32] = Group::best;
    let _: fn(&Group) -> u64 = Group::total;
}

fn constants() {
    const _: () = assert!(taxman::HANDOUT_MAX_CARDS >= 10_000_u32);
    const _: () = assert!(Job::MAX_PARTS >= 10_000_u32);
    const _: () = assert!(taxman::OPTIMAL_MAX_CARDS >= 2_150_u32);
}

fn functions() {
    let _: fn(&Position) -> Result<String, Error> = taxman::handout;
    let _: fn(&Position, &[u32]) -> Result<Playability, Error> = taxman::playability;
    let _: fn(u32) -> Result<Position, Error> = taxman::largest_first;
    let _: fn(u32) -> Result<Position, Error> = taxman::one_tax;
}

fn review() {
    let _: fn(&Review) -> &Solution = Review::perfect;
    let _: fn(&Review) -> &[Turn] = Review::turns;
    let _: fn(&Review) -> &Position = Review::best_finish;
    let _: fn(&Review) -> Option<Stop> = Review::stop;
}

fn turn() {
    let _: fn(Turn) -> u32 = Turn::pick;
    let _: fn(Turn) -> u64 = Turn::score;
    let _: fn(Turn) -> u64 = Turn::still_possible;
    let _: fn(Turn) -> u64 = Turn::cost;
    let _: fn(Turn) -> Option<u32> = Turn::better;
}

fn outcome() {
    let _: fn(&Outcome) -> Option<Stop> = Outcome::stop;
}

fn job<W: Write, P: AsRef<Path>>() {
    let _: fn(&Job) -> Result<Solution, Error> = Job::merge;
    let _: fn(&Job, W) -> Result<Solution, Error> = Job::merge_certified;
    let _: fn(P, &Solver, &Position, u32, Proofs) -> Result<Job, Error> = Job::split;
    let _: fn(P, u32, u32) -> Result<(), Error> = Job::check_split;
    let _: fn(&Job, &Solver, u32) -> Result<(), Error> = Job::work;
    let _ = |it: &Job| lazy::<u32>(it.parts_left());
    let _: fn(P) -> Result<Job, Error> = Job::open;
    let _: fn(&Job) -> u32 = Job::n;
    let _: fn(&Job) -> &Position = Job::game;
    let _: fn(&Job) -> u32 = Job::parts;
}

fn progress() {
    let _: fn(&Progress) -> Option<u64> = Progress::nodes_left;
}

fn solutions<W: Write>() {
    let _: fn(&mut Solutions, W) -> Option<Result<Solution, Error>> = Solutions::next_certified;
}

fn solver<N: Into<PathBuf>>() {
    let _: fn(&Solver, u32) -> Result<Comparison, Error> = Solver::compare;
    let _: fn(&Solver, &Position) -> Result<Review, Error> = Solver::review;
    let _: fn(Solver, Limits) -> Solver = Solver::limits;
    let _: fn(Solver, N) -> Solver = Solver::checkpoints;
    let _: fn(&Solver, &Position) -> Result<Vec<Solution>, Error> = Solver::all_optimal;
    let _: fn(&Solver, u32, u64) -> Result<Outcome, Error> = Solver::solve_above;
    let _: fn(&Solver, u32) -> Result<Outcome, Error> = Solver::good_game;
}
