//! Learning the order of moves. The property tests of every query also run with it.

use perfect_play::{ParallelSolver, Solver, Statistics, Verdict};

use crate::domineering::Domineering;
use crate::games::Object;
use crate::morris::Morris;
use crate::plain::{Breakthrough, Chomp, Clobber, Dominoes, Drops, Hex, InARow, Plain, Rules};

/// Checks that learning changes no answer, and returns the states expanded without and with it.
fn expanded(rules: impl Rules + Sync) -> [u64; 2] {
    let game: Object<_, _> = &Plain(rules);
    let (start, mut plain) = (rules.start(), Solver::new(game));
    let learner = || Solver::new(game).learn_order();
    let (mut first, mut second) = (learner(), learner());
    let wins = plain.at_least(&start, 1);
    assert_eq!(
        [first.at_least(&start, 1), second.at_least(&start, 1)],
        [wins.clone(), wins.clone()]
    );
    assert_eq!(first.statistics(), second.statistics());
    let counts = [plain.statistics(), first.statistics()].map(|it: Statistics| it.expanded());
    assert_eq!(first.best_line(&start), plain.best_line(&start));
    let mut team = ParallelSolver::new(game).threads(2).learn_order();
    assert_eq!(team.at_least(&start, 1), wins);
    counts
}

#[test]
fn learning_spares_work_repeatably_and_changes_no_answer() {
    for [without, with] in [
        expanded(Hex(3)),
        expanded(InARow(3, 4, 3)),
        expanded(Drops(4, 4)),
        expanded(Breakthrough(5, 3)),
        expanded(Clobber(4, 4)),
        expanded(Dominoes(5, 5)),
        expanded(Chomp(6, 7)),
    ] {
        assert!(with < without, "{with} against {without}");
    }
}

#[test]
fn a_verdict_learns_too() {
    let [without, with] =
        [Solver::new(Morris), Solver::new(Morris).learn_order()].map(|mut solver| {
            assert_eq!(solver.verdict(&[0, 0]), Ok(Verdict::Win(9)));
            solver.statistics().expanded()
        });
    assert!(with < without, "{with} against {without}");
}

#[test]
fn the_games_own_ranks_come_first() {
    let game = Domineering { side: 6 };
    let [without, with] = [Solver::new(game), Solver::new(game).learn_order()].map(|mut solver| {
        assert_eq!(solver.at_least(&game.start(), 1), Ok(true));
        solver.statistics().expanded()
    });
    assert!(with < without * 5 / 4, "{with} against {without}");
}
