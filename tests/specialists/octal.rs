//! Octal games, against the definition and published periods.

use std::time::Duration;

use perfect_play::{Error, Limits, Nimber, Octal, OctalError, Stop, SumMove};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::plain_octal;
use crate::support::seeded;

fn game(digits: &[u8]) -> Octal {
    let after_point: String = digits[1..].iter().map(u8::to_string).collect();
    Octal::new(&format!("{}.{after_point}", digits[0])).unwrap()
}

fn assert_agrees(digits: &[u8], largest: usize) -> Octal {
    let (mut octal, expected) = (game(digits), plain_octal::nimbers(digits, largest));
    for (heap, &nimber) in (0..).zip(&expected) {
        assert_eq!(
            octal.nimber(&[heap]),
            Ok(nimber.into()),
            "{digits:?}, {heap}"
        );
    }
    if let Some(period) = octal.period() {
        let (start, length) = (period.start() as usize, period.length() as usize);
        let repeats =
            |from: usize, by: usize| expected[from + by..] == expected[from..=largest - by];
        assert!(repeats(start, length), "{digits:?}");
        assert!(start == 0 || !repeats(start - 1, length), "{digits:?}");
        assert!(
            !(1..length).any(|shorter| repeats(start, shorter)),
            "{digits:?}"
        );
    }
    octal
}

#[test]
fn every_code_of_three_digits_agrees_with_the_definition() {
    let codes = (0..1024).map(|bits: u16| [bits >> 9 << 2, bits >> 6 & 7, bits >> 3 & 7, bits & 7]);
    let games = codes.map(|digits| assert_agrees(&digits.map(|digit| digit as u8), 600));
    let periodic = games.filter(|game| game.period().is_some()).count();
    assert!((600..1024).contains(&periodic), "{periodic}");
}

/// These have sparse spaces, and for a long time no period.
#[test]
fn long_sequences_agree_with_the_definition() {
    for digits in [
        &[0, 6][..],
        &[0, 1, 6],
        &[0, 5, 6],
        &[0, 1, 2, 7],
        &[0, 3, 7, 6],
    ] {
        assert_eq!(assert_agrees(digits, 6000).period(), None);
    }
}

/// OEIS A002186 and A002187. Dawson's Kayles is Dawson's Chess with one more counter.
#[test]
fn published_periods_are_proved() {
    for (code, start, length) in [("0.77", 71, 12), ("0.137", 52, 34), ("0.07", 53, 34)] {
        let period = Octal::new(code).unwrap().find_period().unwrap();
        assert_eq!((period.start(), period.length()), (start, length), "{code}");
    }
}

#[test]
fn no_period_is_claimed_before_the_theorem_allows() {
    // Kayles needs the heaps below 2 × 71 + 2 × 12 + 2.
    let with_room = |heaps| {
        let limits = Limits::new().size_limit(heaps);
        Octal::new("0.77").unwrap().limits(limits).find_period()
    };
    assert!(matches!(
        with_room(167),
        Err(Error::TooLarge { limit: 167, .. })
    ));
    assert!(with_room(168).is_ok());

    // A long run of zeros is no period while a move has yet to come into play.
    let mut late = Octal::new(&format!("0.{}3", "0".repeat(999))).unwrap();
    assert_eq!((late.nimber(&[999]), late.period()), (Ok(0.into()), None));
    assert_eq!(late.find_period().map(|period| period.length()), Ok(2000));
}

#[test]
fn a_game_with_no_known_period_stops_at_each_limit_and_goes_on() {
    let officers = || Octal::new("0.6").unwrap();
    for (mut game, expected) in [
        (officers().node_limit(500), Stop::NodeLimit),
        (
            officers().time_limit(Duration::from_millis(1)),
            Stop::TimeLimit,
        ),
    ] {
        let result = game.nimber(&[u64::MAX]);
        assert!(matches!(result, Err(Error::Stopped { reason, .. }) if reason == expected));
        assert_eq!(game.period(), None);
    }
    let mut game = officers().node_limit(100);
    let results: Vec<_> = (0..10).map(|_| game.nimber(&[1000]).ok()).collect();
    let expected = plain_octal::nimbers(&[0, 6], 1000)[1000];
    assert_eq!(results[8..], [None, Some(expected.into())]);
}

#[test]
fn the_largest_heap_has_a_winning_move_and_too_many_to_list() {
    let mut kayles = Octal::new("0.77").unwrap();
    let reply = kayles.winning_move(&[u64::MAX]).unwrap().unwrap();
    assert!(reply.parts().iter().sum::<u64>() >= u64::MAX - 2);
    assert_eq!(kayles.nimber(reply.parts()), Ok(Nimber::default()));
    let all = kayles.winning_moves(&[u64::MAX]);
    assert!(matches!(all, Err(Error::TooLarge { .. })));

    let all = Octal::new("0.333")
        .unwrap()
        .winning_moves(&[u64::MAX])
        .unwrap();
    assert_eq!(
        Vec::from_iter(all.iter().map(SumMove::parts)),
        [[u64::MAX - 3]]
    );
}

#[test]
fn a_bad_code_is_told_what_is_wrong() {
    let bad_digit = |place, found| OctalError::BadDigit { place, found };
    for (code, expected) in [
        ("", OctalError::NoDigits),
        ("77", OctalError::NoDigits),
        ("0.", OctalError::NoDigits),
        ("1.7", OctalError::BadStart),
        (" 0.7", OctalError::BadStart),
        ("0.78", bad_digit(2, '8')),
        ("0.7.7", bad_digit(2, '.')),
        ("0.٧", bad_digit(1, '٧')),
        (
            &format!("0.{}", "7".repeat(10_001)),
            OctalError::TooLong { limit: 10_000 },
        ),
    ] {
        assert_eq!(Octal::new(code).err(), Some(expected));
    }
    assert_eq!(
        bad_digit(2, '8').to_string(),
        "'8', at place 2 after the point, is not an octal digit (0 to 7)"
    );
    assert_eq!(Octal::new(".770").unwrap().nimber(&[11]), Ok(6.into()));
}

/// What each move leaves of `heap`, in the documented order.
fn options(digits: &[u8], heap: u64) -> Vec<Vec<u64>> {
    let mut options = Vec::new();
    for (rest, digit) in (0..=heap).rev().zip(digits) {
        options.extend((digit & 1 != 0 && rest == 0).then(Vec::new));
        options.extend((digit & 2 != 0 && rest > 0).then(|| vec![rest]));
        let splits = (1..=rest / 2).filter(|_| digit & 4 != 0);
        options.extend(splits.map(|smaller| vec![smaller, rest - smaller]));
    }
    options
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn winning_moves_are_those_of_the_definition(
        splits_freely: bool,
        mut digits in vec(0..8u8, 1..6),
        heaps in vec(prop_oneof![0..8u64, 0..400u64], 0..4),
    ) {
        digits.insert(0, 4 * u8::from(splits_freely));
        let nimbers = plain_octal::nimbers(&digits, 400);
        let add = |heaps: &[u64]| heaps.iter().fold(0, |sum, &heap| sum ^ nimbers[heap as usize]);
        let mut expected = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            let wins = |parts: &Vec<u64>| add(parts) == add(&heaps) ^ add(&[heap]);
            let winning = options(&digits, heap).into_iter().filter(wins);
            expected.extend(winning.map(|parts| (index, parts)));
        }
        let first = expected.iter().find(|(index, parts)| add(parts) < add(&[heaps[*index]]));

        let mut game = game(&digits);
        let plain = |mv: SumMove<u64>| (mv.index(), mv.parts().to_vec());
        prop_assert_eq!(game.winning_move(&heaps)?.map(plain), first.cloned());
        prop_assert_eq!(Vec::from_iter(game.winning_moves(&heaps)?.into_iter().map(plain)), expected);
    }
}

#[test]
fn a_sum_is_won_unless_its_nimbers_cancel_and_the_work_is_counted() {
    let mut kayles = Octal::new("0.77").unwrap();
    assert_eq!(kayles.wins(&[5, 9]), Ok(false));
    assert_eq!(kayles.wins(&[5, 10]), Ok(true));
    let statistics = kayles.statistics();
    assert_eq!((statistics.nodes(), statistics.table_entries()), (10, 11));
}
