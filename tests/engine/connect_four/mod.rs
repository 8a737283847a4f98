//! Connect Four, against Pascal Pons's test positions.

pub mod rules;

use perfect_play::{Limits, Solver, audit, perft};

use crate::support::reference_rows;
use rules::{Board, ConnectFour};

#[test]
fn quoted_positions_have_their_published_values() {
    let mut solver = Solver::new(ConnectFour);
    for (columns, value) in [
        ("2252576253462244111563365343671351441", -1),
        ("23163416124767223154467471272416755633", 0),
        ("5554224333234511764415115", 4),
        ("271713432331713132", -11),
        ("32164625", 11),
        ("6146", 18),
        ("2531276566711153", 2),
        ("6614446666373154", -4),
        ("6242432155656447531617622", 0),
    ] {
        let start = Board::after(columns);
        assert_eq!(solver.value(&start), Ok(value), "{columns}");

        let line = solver.best_line(&start).unwrap();
        let end = line.iter().fold(start, |board, &cell| board.play(cell));
        let sign = if (end.stones - start.stones).is_multiple_of(2) {
            1
        } else {
            -1
        };
        assert_eq!(
            (end.playable(), sign * end.bounds().lower()),
            (0, value),
            "{columns}"
        );
    }
}

#[test]
fn the_hooks_keep_their_contract() {
    for columns in [
        "2275634273633217117526375347415",
        "52677675164321472411331752454",
    ] {
        assert_eq!(
            audit(&ConnectFour, &Board::after(columns), &Limits::new()),
            Ok(None)
        );
    }
}

#[test]
fn perft_notices_the_first_full_columns() {
    let count = |depth| perft(&ConnectFour, &Board::default(), depth, &Limits::new());
    assert_eq!(count(6), Ok(7u64.pow(6)));
    assert_eq!(count(7), Ok(7u64.pow(7) - 7));
}

/// As in Pons's figures, the table has 2²⁴ slots and is kept between positions.
#[test]
#[ignore = "needs PERFECT_PLAY_DATA"]
fn every_reference_position_is_right_in_about_as_few_nodes_as_pons_takes() {
    for (name, counted, pons_mean) in [
        ("L3_R1", 1000, 51),
        ("L2_R1", 1000, 449),
        ("L1_R1", 1000, 3266),
        ("L2_R2", 100, 50_540),
    ] {
        let rows = reference_rows(&format!("connect4/Test_{name}"));
        assert_eq!(rows.len(), 1000);
        let mut solver = Solver::new(ConnectFour).table_cap(1 << 24);
        for (row, done) in rows.iter().zip(1..) {
            assert_eq!(
                solver.value(&Board::after(&row[0])).unwrap().to_string(),
                row[1],
                "{}",
                row[0]
            );
            if done == counted {
                let mean = solver.statistics().nodes() as f64 / f64::from(counted);
                println!("{name}: {mean:.0} nodes a position, against {pons_mean}");
                assert!(mean <= 1.2 * f64::from(pons_mean));
            }
        }
    }
}
