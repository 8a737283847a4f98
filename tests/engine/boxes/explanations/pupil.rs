//! Checking every number of a printed explanation against plain search.

use super::reader::Reader;
use crate::boxes::plain::{Plain, options, triples};

const END: [u32; 3] = [1, 1, 1];

fn wide(boxes: &[u32]) -> Vec<u64> {
    boxes.iter().map(|&held| held.into()).collect()
}

fn unit(held: u32) -> u32 {
    match held % 2 {
        0 => 2 * unit(held / 2),
        _ => 1,
    }
}

fn units(boxes: &[u32]) -> Vec<u32> {
    boxes.iter().copied().map(unit).collect()
}

fn sorted(mut boxes: Vec<u32>) -> Vec<u32> {
    boxes.sort_unstable();
    boxes
}

pub fn check_position(plain: &mut Plain, boxes: [u64; 3], text: &str) {
    let (mut text, start) = (Reader::new(text), boxes.map(|held| held as u32));
    let fate = if plain.wins(&boxes) { "wins" } else { "loses" };
    text.expect(&format!("From (#), the player to move {fate}."), [&start]);
    text.expect("to win by playing correctly", []);
    odd_and_even(&mut text);
    if !units(&start).contains(&1) {
        assert_eq!(bundles(&mut text), start);
    }
    assert_eq!(worked(plain, &mut text), start);
    if start != END {
        let moves = options(&boxes);
        let wins = moves.iter().filter(|(_, after)| !plain.wins(after)).count();
        if wins > 0 {
            text.expect("The start has # winning move", [&[wins as u32]]);
        }
        let length = plain.values(&boxes).length;
        let is_read = |(transfer, after): &(_, Vec<u64>)| {
            let words = format!("is to {transfer}, leaving (#)");
            let left = text.maybe(&words).map(|[left]| wide(&left));
            left.inspect(|left| assert_eq!(left, after))
        };
        let after = moves.iter().find_map(is_read).unwrap();
        assert_eq!(plain.values(&after).length + 1, length);
        assert_ne!(plain.wins(&after), plain.wins(&boxes));
        text.expect("lasts # move", [&[length]]);
    }
    text.finish();
}

pub fn check_total(plain: &mut Plain, total: u64, text: &str) {
    let starts: Vec<[u64; 3]> = (triples(total).map(<[u64; 3]>::from))
        .filter(|start| start.iter().sum::<u64>() == total)
        .collect();
    let lost: Vec<[u64; 3]> = (starts.iter().copied())
        .filter(|start| !plain.wins(start))
        .collect();
    let (mut text, total) = (Reader::new(text), total as u32);
    let (all, losses) = (starts.len() as u32, lost.len() as u32);
    text.expect("With # chocolates", [&[total]]);
    match losses {
        0 => text.expect("wins all # starts", [&[all]]),
        _ if losses == all => text.expect("loses the only start", []),
        _ => text.expect(
            "wins # of the # starts and loses #.",
            [&[all - losses], &[all], &[losses]],
        ),
    }
    text.expect("to win by playing correctly", []);
    odd_and_even(&mut text);
    assert_eq!(worked(plain, &mut text).iter().sum::<u32>(), total);
    let has_all_even = (starts.iter()).any(|start| start.iter().all(|held| held % 2 == 0));
    if has_all_even {
        let example = bundles(&mut text);
        assert!(example.iter().sum::<u32>() == total && !units(&example).contains(&1));
        assert_eq!(worked(plain, &mut text), example);
    }

    text.expect("The starts with # chocolates", [&[total]]);
    let most = starts.iter().filter(|start| start[0] == 1).count() as u32;
    text.expect(
        "holds 1, the second can hold any number from 1 to #,",
        [&[most]],
    );
    countdown(&mut text, most, all);

    let (unit, odd) = (unit(total), total / unit(total));
    if has_all_even {
        text.expect("at least 3. So the total", []);
        text.expect("at least 3.", []);
    }
    match (has_all_even, odd) {
        (false, 1) => text.expect("Three even boxes hold more than #,", [&[total]]),
        (false, _) => {
            text.expect("cannot add up to #, which is odd", [&[total]]);
            text.expect("three odd numbers that add up to #.", [&[odd]]);
        }
        (true, 1) => {
            text.expect("But # is a power of two", [&[unit]]);
            text.expect("odd number is # x 1.", [&[total]]);
        }
        (true, _) => {
            text.expect(
                "write # as a power of two times an odd number is # x #.",
                [&[total], &[unit], &[odd]],
            );
            text.expect(
                "three odd numbers that add up to # and multiply each by #.",
                [&[odd], &[unit]],
            );
            let [example] = text.read("One such start is (#)");
            assert!(lost.iter().any(|start| start[..] == wide(&example)));
        }
    }
    if losses > 0 {
        let seconds: Vec<u32> = (lost.iter().filter(|start| start[0] == u64::from(unit)))
            .map(|start| start[1] as u32 / unit)
            .collect();
        let choices = seconds.len() as u32;
        text.expect(
            "number is 1, the second can be any odd number from 1 to #, which is # choice",
            [&[seconds.into_iter().max().unwrap()], &[choices]],
        );
        countdown(&mut text, choices, losses);
        text.expect("the other # - # = #.", [&[all], &[losses], &[all - losses]]);
    }
    text.finish();
}

fn countdown(text: &mut Reader, from: u32, sum: u32) {
    let terms: Vec<u32> = (1..=from).rev().collect();
    assert_eq!(terms.iter().sum::<u32>(), sum);
    match from {
        1 => text.expect("starts is 1.", []),
        2..=4 => text.expect("starts is # = #.", [&terms, &[sum]]),
        _ => {
            text.expect("starts is # + ... + 1.", [&terms[..2]]);
            let [columns, each] = text.read("Each of the # columns adds up to #,");
            let mut pairs = terms.iter().zip(terms.iter().rev());
            assert!(columns == [from] && pairs.all(|(above, below)| each == [above + below]));
            text.expect("the sum is # x # / 2 = #.", [&columns, &each, &[sum]]);
        }
    }
}

fn odd_and_even(text: &mut Reader) {
    text.expect("only (#) has no move", [&END]);
    text.expect("never faces (#)", [&END]);
}

/// Returns the position on which units are shown.
fn bundles(text: &mut Reader) -> Vec<u32> {
    text.expect("are 1, 2, 4, 8 and so on", []);
    text.expect("Note that 1 is one of them", []);
    let [example] = text.read("An odd number has unit 1. In (#):");
    for &held in &example {
        let unit = [unit(held)];
        text.expect(
            "# = # x # has unit #",
            [&[held], &unit, &[held / unit[0]], &unit],
        );
    }
    text.expect("stays even until that power is 1,", []);
    text.expect("never faces (#)", [&END]);
    example
}

/// Reads a position after `lead`, and what is said of it.
fn described(plain: &mut Plain, text: &mut Reader, lead: &str) -> Vec<u32> {
    let [boxes] = text.read(&format!("{lead} (#)"));
    let is_won = plain.wins(&wide(&boxes));
    let kind = if is_won { "unbalanced" } else { "balanced" };
    if let Some([said]) = text.maybe(&format!("has units #: {kind}")) {
        assert_eq!(said, units(&boxes));
        return boxes;
    }
    let odd = boxes.iter().filter(|&held| held % 2 == 1).count();
    assert!(odd > 0 && is_won == (odd < 3));
    text.expect(if is_won { "is mixed" } else { "is all odd" }, []);
    boxes
}

/// Follows a sample game, and returns its start.
fn worked(plain: &mut Plain, text: &mut Reader) -> Vec<u32> {
    let start = described(plain, text, "The start");
    if start == END {
        return start;
    }
    let winner = if plain.wins(&wide(&start)) { 'A' } else { 'B' };
    text.expect(&format!("Then {winner} wins"), []);
    let mut boxes = start.clone();
    for player in ['A', 'B'].into_iter().cycle() {
        let words = format!("{player} keeps #, throws away # and splits # = #.");
        let Some([kept, thrown, split, parts]) = text.maybe(&words) else {
            break;
        };
        assert_eq!(
            sorted([&kept[..], &thrown, &split].concat()),
            sorted(boxes.clone())
        );
        assert_eq!([parts.iter().sum::<u32>()], split[..]);
        let after = described(plain, text, "Now");
        assert_eq!(sorted([&kept[..], &parts].concat()), sorted(after.clone()));
        let moves = options(&wide(&boxes));
        assert!(moves.iter().any(|(_, left)| *left == wide(&after)));
        if player == winner {
            let least = units(&boxes).into_iter().min();
            assert!(Some(parts[0]) == least && !plain.wins(&wide(&after)));
        }
        boxes = after;
    }
    match boxes == END {
        true => text.expect(&format!("has no move, so {winner} wins."), []),
        false => text.expect(&format!("until {winner} leaves (#)."), [&END]),
    }
    start
}
