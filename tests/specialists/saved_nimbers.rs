//! Saving and loading a `Grundy`.

use perfect_play::{Grundy, Limits, StreamError};
use proptest::prelude::*;

use crate::cram::{self, Cram};
use crate::heaps::{heaps, kayles, take};
use crate::random_sums::{ask, eager, games, questions};
use crate::support::seeded;

/// Kayles, after `wins(&[12])`: some rows are solved and some half solved.
const SAMPLE: &[u8] = include_bytes!("nimbers-version-1.bin");

#[test]
fn the_first_format_is_still_read() {
    let mut grundy = Grundy::new(heaps(kayles));
    grundy.load(SAMPLE, "kayles").unwrap();
    assert_eq!(grundy.wins(&[12]), Ok(true));
    assert_eq!(grundy.nimber(&[2]), Ok(2.into()));
    assert_eq!(grundy.statistics().expanded(), 0);
    assert_eq!(grundy.nimber(&[11]), Ok(6.into()));
}

#[test]
fn a_search_saved_halfway_is_finished_elsewhere_with_little_repeated() {
    let board = [cram::start(4, 7)];
    let mut unbroken = Grundy::new(Cram);
    let nimber = unbroken.nimber(&board);
    let work = unbroken.statistics().nodes();
    let (mut first, mut second) = (Grundy::new(Cram).node_limit(work / 2), Grundy::new(Cram));
    assert!(first.nimber(&board).is_err());
    let mut file = Vec::new();
    first.save(&mut file, "cram").unwrap();
    second.load(&file[..], "cram").unwrap();
    assert_eq!(second.nimber(&board), nimber);
    assert!(second.statistics().nodes() < work * 7 / 10);
}

#[test]
fn a_refused_load_changes_nothing() {
    let mut grundy = Grundy::new(take(1));
    assert_eq!(grundy.nimber(&[2]), Ok(0.into()));
    let before = grundy.statistics();
    let cut = grundy.load(&SAMPLE[..SAMPLE.len() / 2], "kayles");
    assert!(matches!(cut, Err(StreamError::Truncated)));
    assert!(grundy.load(SAMPLE, "take").is_err());
    let other_rules = grundy.load(SAMPLE, "kayles").unwrap_err();
    assert!(other_rules.to_string().contains("contradicts"));
    assert_eq!(grundy.statistics(), before);

    let unsolved = Grundy::new(take(3)).load(SAMPLE, "kayles").unwrap_err();
    assert!(
        unsolved
            .to_string()
            .contains("does not follow from the rules")
    );

    let mut small = Grundy::new(heaps(kayles)).limits(Limits::new().size_limit(2));
    let too_large = small.load(SAMPLE, "kayles").unwrap_err();
    assert!(matches!(too_large, StreamError::TooLarge { limit: 2 }));
    assert!(too_large.to_string().contains("limit of 2"));
    assert_eq!(small.statistics().table_entries(), 0);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn two_stopped_searches_can_pool_what_they_know(
        game in games(),
        asked in [(questions(), 0..1000u64), (questions(), 0..1000u64)],
    ) {
        let [one, mut other] = asked.clone().map(|((question, sum), nodes)| {
            let mut grundy = eager(&game).node_limit(nodes);
            drop(ask(&mut grundy, question, &sum));
            grundy.limits(Limits::new())
        });
        let mut file = Vec::new();
        one.save(&mut file, "random")?;
        other.load(&file[..], "random")?;
        for ((question, sum), _) in asked.into_iter().rev() {
            prop_assert_eq!(ask(&mut other, question, &sum)?, game.expected(question, &sum));
        }
    }
}
