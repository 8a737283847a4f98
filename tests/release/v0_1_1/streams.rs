//! The saved streams in `files/`, which the release itself wrote.

use perfect_play::{Grundy, Limits, Nimber, Solver, Tablebase, Verdict};

use super::stored::open;
use super::take::{Take, value};

#[test]
fn a_solvers_table_is_loaded() {
    let mut solver = Solver::new(Take);
    solver.load(open("take.solver"), "take").unwrap();
    assert_eq!(solver.entries().count(), 12);
    for (&left, bounds) in solver.entries() {
        assert_eq!((bounds.lower(), bounds.upper()), (value(left), value(left)));
    }
}

#[test]
fn nimbers_are_loaded() {
    let mut grundy = Grundy::new(Take);
    grundy.load(open("take.nimbers"), "take").unwrap();
    for left in 0..12 {
        assert_eq!(
            grundy.nimber(&[left]),
            Ok(Nimber::from(u32::from(left % 4)))
        );
    }
    assert_eq!(grundy.statistics().expanded(), 0);
}

#[test]
fn tablebases_are_loaded() {
    let outcomes =
        Tablebase::load_outcomes(Take, open("take.outcomes"), "take", &Limits::new()).unwrap();
    let values = Tablebase::load_values(Take, open("take.values"), "take", &Limits::new()).unwrap();
    for left in 0..12_u8 {
        let rounds = u32::from(left / 4);
        let verdict = match value(left) {
            1 => Verdict::Win(2 * rounds + 1),
            _ => Verdict::Loss(2 * rounds),
        };
        assert_eq!(outcomes.verdict(&left), Some(verdict));
        assert_eq!(values.value(&left), Some(value(left)));
    }
}
