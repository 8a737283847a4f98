//! Limits, and games and files that are deep, wide or endless.

use std::io::{self, Read};
use std::time::Duration;

use perfect_play::proof::{self, Checker, Error, Reason, Trust, Writer};
use perfect_play::{Bounds, Cancel, Limits, Step, Stop};

use super::helpers::{Named, proved, rejection, solver_for, take, written};
use crate::games::{Graph, Node, TicTacToe, choice, end, node};

fn stopping_limits() -> [(Limits, Stop); 3] {
    let cancel = Cancel::new();
    cancel.cancel();
    [
        (Limits::new().node_limit(50), Stop::NodeLimit),
        (Limits::new().time_limit(Duration::ZERO), Stop::TimeLimit),
        (Limits::new().cancel_with(cancel), Stop::Cancelled),
    ]
}

#[test]
fn writing_stops_at_each_limit_even_when_the_value_is_known() {
    let mut solver = solver_for(&TicTacToe);
    assert_eq!(solver.value(&[0, 0]), Ok(0));
    for (limits, stop) in stopping_limits() {
        solver.set_limits(limits);
        let mut file = Vec::new();
        let result = proof::write(&mut solver, &[0, 0], &mut file);
        assert!(matches!(result, Err(Error::Stopped { reason }) if reason == stop));
        assert!(proof::check(&TicTacToe, &[0, 0], &file[..]).is_err());
    }
    solver.set_limits(Limits::new());
    assert_eq!(proof::write(&mut solver, &[0, 0], io::sink()).unwrap(), 0);
}

#[test]
fn checking_stops_at_each_limit() {
    let file = written(&TicTacToe, &[0, 0], Trust::Rules);
    for (limits, stop) in stopping_limits() {
        let result = (Checker::new().limits(limits)).check(&TicTacToe, &[0, 0], file.as_bytes());
        assert!(matches!(result, Err(Error::Stopped { reason }) if reason == stop));
    }
}

#[test]
fn what_is_written_within_a_size_limit_is_checked_within_it() {
    let file = written(&take(3), &30, Trust::Rules);
    let mut outcomes = Vec::new();
    for size in 0..150 {
        let limits = Limits::new().size_limit(size);
        let mut solver = solver_for(&take(3)).limits(limits.clone());
        let wrote = proof::write(&mut solver, &30, io::sink());
        let checked = (Checker::new().limits(limits)).check(&take(3), &30, file.as_bytes());
        let outcome = [wrote.err(), checked.err()].map(|error| match error {
            Some(Error::TooLarge { limit }) if limit == size => false,
            Some(error) => panic!("{error}"),
            None => true,
        });
        assert_ne!(outcome, [true, false]);
        outcomes.push(outcome);
    }
    assert_eq!((outcomes[5], outcomes[149]), ([false; 2], [true; 2]));
}

#[test]
fn a_very_long_game_needs_no_deep_stack() {
    assert_eq!(proved(&take(1), &300_001, Trust::Rules).value(), 1);
}

#[test]
fn a_very_wide_position_is_not_quadratic() {
    let game = Named((0..200_000).map(|index| index.to_string()).collect());
    let mut file = String::from("perfect-play proof 1\ntrust rules\nat-most 199999\n");
    file.extend(game.0.iter().map(|name| format!("if {name}\nover\n")));
    let checked = Checker::new().check_bounds(&game, &false, (file + "done\nend").as_bytes());
    assert_eq!(checked.unwrap().bounds().upper(), 199_999);
}

#[test]
fn endless_lists_of_moves_are_refused() {
    let (game, start) = (take(u64::MAX), 1 << 60);
    let wrote = proof::write(&mut solver_for(&game), &start, io::sink());
    assert!(matches!(wrote, Err(Error::TooLarge { .. })));
    let file = b"perfect-play proof 1\ntrust rules\nvalue 1\nplay 1\n";
    let checked = proof::check(&game, &start, &file[..]);
    assert!(matches!(checked, Err(Error::TooLarge { .. })));
}

/// Gives its text over and over.
struct Endless<I>(I);

impl<I: Iterator<Item = u8>> Read for Endless<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
fn endless_files_are_refused() {
    let game = Graph(vec![node([Step::again(0)])]);
    let checker = Checker::new().limits(Limits::new().size_limit(1000));
    let check = |filler: &str| {
        let header = "perfect-play proof 1\ntrust rules\nvalue 1\n".as_bytes();
        checker.check(&game, &0, header.chain(Endless(filler.bytes().cycle())))
    };
    for filler in ["\0", " ", "\n", "play 0"] {
        assert_eq!(rejection(check(filler)).1, Reason::LineTooLong);
    }
    assert!(matches!(check("play 0\n"), Err(Error::TooLarge { .. })));
}

#[test]
fn a_cycle_that_the_bounds_hide_from_the_search_stops_the_writer() {
    let claimed_drawn = |next| Node {
        bounds: Bounds::exact(0),
        ..choice([next])
    };
    let game = Graph(vec![claimed_drawn(1), claimed_drawn(0)]);
    let mut solver = solver_for(&game);
    let result = proof::write(&mut solver, &0, io::sink());
    assert!(matches!(
        result,
        Err(Error::Search(perfect_play::Error::Cycle))
    ));
}

#[test]
fn the_most_extreme_thresholds_are_proved() {
    let game = Graph(vec![choice([1]), end(5)]);
    for (threshold, is_reached) in [(i64::MIN, true), (i64::MAX, false)] {
        let (mut solver, mut file) = (solver_for(&game), Vec::new());
        let result = Writer::new().write_at_least(&mut solver, &0, threshold, &mut file);
        assert_eq!(result.unwrap(), is_reached);
        let checked = Checker::new().check_bounds(&game, &0, &file[..]);
        assert!(checked.unwrap().bounds().contains(-5));
    }
}

#[test]
fn a_full_disk_is_reported() {
    let result = proof::write(&mut solver_for(&take(3)), &9, &mut [0; 50][..]);
    assert!(matches!(result, Err(Error::Io(_))));
}
