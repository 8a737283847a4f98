//! Grundy values and misère outcomes.

use perfect_play::boxes::{self, Table};

use super::plain::{Plain, triples};
use crate::support::reference_rows;

#[test]
fn the_table_agrees_with_the_definition() {
    let table = Table::new(60).unwrap();
    let mut plain = Plain::default();
    for start in triples(20) {
        let boxes: [u64; 3] = start.into();
        let expected = plain.values(&boxes);
        assert_eq!(table.nimber(start), Ok(expected.nimber.into()));
        assert_eq!(table.is_winning_misere(start), Ok(expected.wins_misere));
    }
}

/// The table packs nimbers below 192, so this also shows that they all fit.
#[test]
#[ignore = "slow"]
fn the_largest_table_agrees_with_the_closed_form_and_fits_its_bit_sets() {
    let table = Table::new(Table::MAX_TOTAL).unwrap();
    let mut largest = 0;
    let mut records = Vec::new();
    for total in 3..=Table::MAX_TOTAL {
        for a in 1..=total / 3 {
            for b in a..=(total - a) / 2 {
                let start = (a, b, total - a - b);
                let nimber = u32::from(table.nimber(start).unwrap());
                assert_eq!(boxes::is_winning(start), Ok(nimber != 0), "{start:?}");
                largest = largest.max(nimber);
            }
        }
        if [32, 256, 1024].contains(&total) {
            records.push(largest);
        }
    }
    assert_eq!(records, [14, 65, 191]);
}

#[test]
#[ignore = "needs PERFECT_PLAY_DATA"]
fn three_boxes_match_the_reference_file() {
    let table = Table::new(120).unwrap();
    let rows = reference_rows("boxes3.txt");
    assert_eq!(rows.len(), 11_480);
    for row in rows {
        let number = |column: usize| row[column].parse::<u32>().unwrap();
        let start = (number(0).into(), number(1).into(), number(2).into());
        assert_eq!(boxes::is_winning(start), Ok(number(3) != 0));
        assert_eq!(table.nimber(start), Ok(number(3).into()));
        assert_eq!(boxes::length(start), Ok(number(4)));
        assert_eq!(table.is_winning_misere(start), Ok(row[5] == "N"));
    }
}
