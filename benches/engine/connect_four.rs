//! Middle-game Connect Four, solved three ways with the same rules, key and move order.

use std::cell::LazyCell;
use std::ops::RangeInclusive;

use criterion::Criterion;
#[cfg(feature = "peers")]
use minimax::{IterativeOptions, IterativeSearch, Replacement, Strategy};
use perfect_play::{Score, Solver};

use crate::by_hand::ByHand;
#[cfg(feature = "peers")]
use crate::rival::ForMinimax;
use crate::rules::{Board, ConnectFour, one_by_one};
use crate::shared::measure;

/// The engine and the search by hand keep one table of this many entries for all the positions.
const TABLE_ENTRIES: usize = 1 << 20;

/// Positions with each of these numbers of stones in turn, from seeded play that never hands the
/// rival a win in one.
pub fn positions(stones: RangeInclusive<u8>) -> impl Iterator<Item = Board> {
    let mut seed = 1u64;
    let mut play_one = move |board: Board, _| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let safe: Vec<_> = one_by_one(board.safe()).collect();
        let next = board.play(safe[(seed >> 33) as usize % safe.len()]);
        (next.bounds().lower() < next.bounds().upper()).then_some(next)
    };
    (stones.cycle()).filter_map(move |stones| (0..stones).try_fold(Board::default(), &mut play_one))
}

fn values(solver: Solver<ConnectFour>, boards: &[Board]) -> Vec<Score> {
    let mut solver = solver.table_cap(TABLE_ENTRIES);
    let value = |board| solver.value(board).unwrap();
    boards.iter().map(value).collect()
}

fn by_engine(boards: &[Board]) -> Vec<Score> {
    values(Solver::new(ConnectFour), boards)
}

fn by_learner(boards: &[Board]) -> Vec<Score> {
    values(Solver::new(ConnectFour).learn_order(), boards)
}

fn by_hand(boards: &[Board]) -> Vec<Score> {
    let mut solver = ByHand::new(TABLE_ENTRIES);
    boards.iter().map(|board| solver.value(board)).collect()
}

fn signs_by_engine(boards: &[Board]) -> Vec<Score> {
    let mut solver = Solver::new(ConnectFour).table_cap(TABLE_ENTRIES);
    let mut reaches = |board, threshold| Score::from(solver.at_least(board, threshold).unwrap());
    boards
        .iter()
        .map(|board| reaches(board, 1) + reaches(board, 0) - 1)
        .collect()
}

/// Only who wins: `minimax` has no score for a finished game but win, draw and loss.
#[cfg(feature = "peers")]
fn signs_by_minimax(boards: &[Board]) -> Vec<Score> {
    // The fastest of its options here. Its default table of 1 MiB beats a larger one.
    let options = IterativeOptions::new()
        .with_mtdf()
        .with_double_step_increment()
        .with_replacement_strategy(Replacement::Always);
    let mut search = IterativeSearch::new(ForMinimax { estimates: false }, options);
    let sign = |board: &Board| {
        search.set_max_depth(42 - board.stones);
        search.choose_move(board);
        Score::from(search.root_value().signum())
    };
    boards.iter().map(sign).collect()
}

pub fn middle_game(criterion: &mut Criterion) {
    let boards: Vec<_> = positions(15..=22).take(100).collect();
    let values = LazyCell::new(|| by_engine(&boards));
    let signs = || values.iter().map(|value| value.signum());
    let group = "connect_four";
    measure(criterion, group, "engine", || {
        assert_eq!(by_engine(&boards), *values)
    });
    measure(criterion, group, "by_hand", || {
        assert_eq!(by_hand(&boards), *values)
    });
    measure(criterion, group, "learning", || {
        assert_eq!(by_learner(&boards), *values)
    });
    measure(criterion, group, "engine_sign", || {
        assert!(signs().eq(signs_by_engine(&boards)))
    });
    #[cfg(feature = "peers")]
    measure(criterion, group, "minimax", || {
        assert!(signs().eq(signs_by_minimax(&boards)))
    });
}
