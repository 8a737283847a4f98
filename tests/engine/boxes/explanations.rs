//! Explanations, maps, and moves named by what they leave.

mod pupil;
#[path = "../../taxman/explanations/reader.rs"]
mod reader;

use perfect_play::boxes::{Error, Move, Starts, explain, explain_total};

use super::plain::{Plain, options, triples};

fn on_one_line(text: impl ToString) -> String {
    text.to_string().replace('\n', " ")
}

#[test]
fn an_explanation_agrees_with_plain_search() {
    let mut plain = Plain::default();
    for (a, b, c) in triples(12) {
        let (explanation, values) = (explain((a, b, c)).unwrap(), plain.values(&[a, b, c]));
        let wins = options(&[a, b, c])
            .iter()
            .filter(|(_, after)| !plain.wins(after))
            .count();
        assert_eq!(
            (
                explanation.is_winning(),
                explanation.winning_moves(),
                explanation.length()
            ),
            (values.nimber != 0, wins as u128, values.length)
        );
        let left = explanation
            .best_move()
            .map(|best| plain.values(&<[u64; 3]>::from(best.after())).length);
        assert_eq!(left, values.length.checked_sub(1));
        pupil::check_position(&mut plain, [a, b, c], &explanation.to_string());
    }
}

#[test]
fn powers_of_two_come_in_only_when_odd_and_even_do_not_settle_it() {
    assert!(!on_one_line(explain((7, 8, 17)).unwrap()).contains("unit"));
    assert!(!on_one_line(explain_total(33).unwrap()).contains("unit"));
    assert!(on_one_line(explain((24, 12, 16)).unwrap()).contains("24 = 8 x 3 has unit 8"));
    assert!(on_one_line(explain_total(32).unwrap()).contains("The start (7, 8, 17) is mixed"));
}

#[test]
fn boxes_have_their_limits() {
    assert!(on_one_line(explain((1, 1, 1)).unwrap()).contains("there is no move"));
    for most in [
        (u64::MAX - 1, u64::MAX, 1 << 63),
        (u64::MAX - 1, 2, 1 << 63),
    ] {
        assert!(on_one_line(explain(most).unwrap()).contains("move wins"));
    }
    assert_eq!(explain((1, 0, 1)), Err(Error::EmptyBox { index: 1 }));
}

#[test]
fn the_starts_and_their_map_agree_with_plain_search() {
    let mut plain = Plain::default();
    for total in 3..=33 {
        let starts = explain_total(total).unwrap();
        let all: Vec<_> = triples(total)
            .filter(|(a, b, c)| a + b + c == total)
            .collect();
        let lengths: Vec<u32> = all
            .iter()
            .map(|&(a, b, c)| plain.values(&[a, b, c]).length)
            .collect();
        let lost = all
            .iter()
            .filter(|&&(a, b, c)| !plain.wins(&[a, b, c]))
            .count();
        assert_eq!(
            (starts.count(), starts.losing()),
            (all.len() as u128, lost as u128)
        );
        pupil::check_total(&mut plain, total, &starts.to_string());

        let map = starts.map().unwrap();
        let texts = map
            .lines()
            .filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
        let numbers: Vec<u32> = texts.filter_map(|(_, text)| text.parse().ok()).collect();
        assert!(numbers.ends_with(&lengths));
        assert_eq!(map.matches("zM").count() + usize::from(lost > 0), lost);
    }
    assert!(
        on_one_line(explain_total(32).unwrap()).contains("the first player wins all 465 starts")
    );
}

#[test]
fn totals_have_their_limits() {
    assert!(matches!(
        explain_total(2),
        Err(Error::TooFewChocolates { total: 2, .. })
    ));
    let most = explain_total(u64::MAX).unwrap();
    assert!(most.losing() > u64::MAX.into() && on_one_line(most).contains("loses"));
    assert!(on_one_line(explain_total(u64::MAX - 1).unwrap()).contains("loses"));
    assert!(explain_total(Starts::MAP_MAX_TOTAL).unwrap().map().is_ok());
    assert!(matches!(most.map(), Err(Error::TooManyChocolates { .. })));
}

#[test]
fn a_move_is_found_from_what_it_leaves() {
    let sorted = |mut boxes: Vec<u64>| {
        boxes.sort_unstable();
        boxes
    };
    for before in triples(6) {
        let legal = options(&<[u64; 3]>::from(before));
        for after in triples(6) {
            let wanted = <[u64; 3]>::from(after).to_vec();
            let in_any_order = legal
                .iter()
                .any(|(_, left)| sorted(left.clone()) == sorted(wanted.clone()));
            let Ok(found) = Move::between(before, after) else {
                assert!(!in_any_order);
                continue;
            };
            let left = <[u64; 3]>::from(found.after()).to_vec();
            assert!(legal.contains(&(found.transfer(), left.clone())));
            assert_eq!(
                left == wanted,
                legal.iter().any(|(_, left)| *left == wanted)
            );
            assert_eq!(sorted(left), sorted(wanted));
        }
    }
}
