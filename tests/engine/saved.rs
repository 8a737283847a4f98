//! Saving and loading a table, and the values that serialise.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::io;

use perfect_play::boxes::{self, Transfer, Triple};
use perfect_play::{Bounds, Error, Game, Moves, Score, Solver, Step, Stop, StreamError, Verdict};
use proptest::prelude::*;
use proptest::sample::select;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::games::{Take, TicTacToe};
use crate::random::{LARGE, SMALL, check_entries, check_every_query, game_with_hooks, setup};
use crate::support::seeded;
use crate::verdicts::{analysis, loopy_game};

fn saved<G: Game<Key: Serialize + DeserializeOwned>>(solver: &Solver<G>) -> Vec<u8> {
    let mut bytes = Vec::new();
    solver.save(&mut bytes, "label").unwrap();
    bytes
}

fn entries<G: Game>(solver: &Solver<G>) -> HashMap<G::Key, Bounds> {
    solver
        .entries()
        .map(|(key, bounds)| (key.clone(), bounds))
        .collect()
}

fn seeded_with(seeds: impl IntoIterator<Item = (i64, Bounds)>) -> Solver<Take> {
    let mut solver = Solver::new(Take(&[1]));
    for (key, bounds) in seeds {
        solver.seed(key, bounds).unwrap();
    }
    solver
}

fn sample() -> Solver<Take> {
    seeded_with([
        (0, Bounds::exact(-1)),
        (-7, Bounds::between(3, Score::MAX)),
        (1 << 40, Bounds::between(Score::MIN, -(1 << 50))),
    ])
}

#[test]
fn the_first_format_is_still_read() {
    let mut solver = seeded_with([]);
    solver
        .load(&include_bytes!("solver-1.saved")[..], "label")
        .unwrap();
    assert_eq!(entries(&solver), entries(&sample()));
}

#[test]
fn verdicts_are_saved_in_the_second_format() {
    let mut first = Solver::new(Take(&[1, 2]));
    let known = (first.verdict(&10), first.value(&5));
    assert_eq!(known, (Ok(Verdict::Win(7)), Ok(1)));
    for bytes in [&saved(&first)[..], include_bytes!("solver-2.saved")] {
        assert!(bytes.starts_with(b"perfect-play solver 2\n"));
        let mut second = Solver::new(Take(&[1, 2])).node_limit(0);
        second.load(bytes, "label").unwrap();
        assert_eq!((second.verdict(&10), second.value(&5)), known);
    }
}

/// A game with one state, whose key is this.
struct Keyed<K>(K);

impl<K: Clone + Eq + Hash> Game for Keyed<K> {
    type State = ();
    type Move = ();
    type Key = K;

    fn moves(&self, _: &(), _: &mut Moves<'_, ()>) {}
    fn play(&self, _: &(), _: &()) -> Step<()> {
        Step::again(())
    }
    fn final_score(&self, _: &()) -> Score {
        1
    }
    fn key(&self, _: &()) -> K {
        self.0.clone()
    }
}

fn round_trip<K: Clone + Eq + Hash + Serialize + DeserializeOwned>(
    key: K,
) -> Result<(), StreamError> {
    let (mut solver, mut bytes) = (Solver::new(Keyed(key.clone())), Vec::new());
    solver.seed(key, Bounds::exact(1)).unwrap();
    solver.save(&mut bytes, "label")?;
    solver.load(&bytes[..], "label")
}

#[test]
fn a_key_that_would_not_come_back_is_refused_when_saving() {
    #[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
    enum Key {
        Skipping(
            #[serde(skip_serializing_if = "Option::is_none")] Option<u8>,
            u8,
        ),
        Forgetting(#[serde(skip)] u8, u8),
        Unwritten(#[serde(skip_serializing)] u8, u8),
        Tagged(Tagged),
        WithContent(WithContent),
        Untagged(Untagged),
        Shifted(Shifted),
        Named(Named),
    }
    #[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Cell { number: u8 },
    }
    #[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(tag = "kind", content = "rest")]
    enum WithContent {
        Cell(u8),
    }
    #[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Cell(u8),
    }
    #[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
    enum Shifted {
        #[serde(skip)]
        #[allow(dead_code, reason = "it shifts the others")]
        Scratch,
        Small(u32),
        Large(u32),
    }
    /// Writes text that its clones share, as a field.
    #[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
    #[serde(from = "String")]
    struct Named(std::sync::Arc<str>);
    impl From<String> for Named {
        fn from(name: String) -> Self {
            Self(name.into())
        }
    }
    impl Serialize for Named {
        fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            use serde::ser::SerializeStruct;
            let mut fields = out.serialize_struct("Named", 1)?;
            fields.serialize_field("name", &*self.0)?;
            fields.end()
        }
    }
    for key in [
        Key::Skipping(None, 7),
        Key::Forgetting(1, 2),
        Key::Unwritten(1, 2),
        Key::Tagged(Tagged::Cell { number: 1 }),
        Key::WithContent(WithContent::Cell(1)),
        Key::Untagged(Untagged::Cell(1)),
        Key::Shifted(Shifted::Small(5)),
    ] {
        let error = round_trip(key).unwrap_err();
        assert!(matches!(error, StreamError::Unencodable { .. }), "{error}");
    }
    round_trip(Key::Named(Named("rook".into()))).unwrap();
}

#[test]
fn work_of_other_rules_gives_no_answer() {
    let mut first = Solver::new(Take(&[1, 2]));
    assert_eq!(
        (first.verdict(&30), first.value(&30)),
        (Ok(Verdict::Loss(20)), Ok(-1))
    );
    for heap in [3, 12, 30] {
        let mut other = Solver::new(Take(&[1, 2, 3]));
        other.load(&saved(&first)[..], "label").unwrap();
        assert_eq!(other.verdict(&heap), Err(Error::ForeignWork));
        assert_eq!(other.value(&heap), Err(Error::ForeignWork));
    }
}

#[test]
fn a_failed_load_changes_nothing() {
    let bytes = saved(&sample());
    let mut solver = seeded_with([(9, Bounds::exact(1))]);
    let before = entries(&solver);
    let wrong_label = solver.load(&bytes[..], "another");
    assert!(matches!(wrong_label, Err(StreamError::WrongLabel { found, .. }) if found == "label"));
    for length in 0..bytes.len() {
        assert!(matches!(
            solver.load(&bytes[..length], "label"),
            Err(StreamError::Truncated)
        ));
        for bit in 0..8 {
            let mut damaged = bytes.clone();
            damaged[length] ^= 1 << bit;
            assert!(solver.load(&damaged[..], "label").is_err());
        }
    }
    let contradicting = saved(&seeded_with([(8, Bounds::exact(1)), (9, Bounds::exact(2))]));
    assert!(matches!(
        solver.load(&contradicting[..], "label"),
        Err(StreamError::Mismatch { .. })
    ));
    assert_eq!(entries(&solver), before);

    let other_keys = Solver::new(TicTacToe).load(&bytes[..], "label");
    assert!(matches!(other_keys, Err(StreamError::Mismatch { .. })));
}

#[test]
fn each_kind_of_stranger_is_named() {
    let message = |bytes: &[u8]| sample().load(bytes, "other").unwrap_err().to_string();
    assert_eq!(
        message(&saved(&sample())),
        r#"the saved work is labelled "label", not "other""#
    );
    assert_eq!(
        message(b"perfect-play words 1\n"),
        r#"the saved work is of the kind "words", not "solver""#
    );
    assert_eq!(
        message(b"perfect-play solver 9\n"),
        "the saved work is in format version 9, which this release cannot read"
    );
    assert_eq!(message(&[0; 999]), "this is not saved work of perfect-play");
}

#[test]
fn a_full_disk_is_an_error() {
    let result = sample().save(&mut [0; 40][..], "label");
    assert!(
        matches!(result, Err(StreamError::Io(error)) if error.kind() == io::ErrorKind::WriteZero)
    );
}

#[test]
fn loading_adds_to_what_is_known() {
    let at_most =
        |keys: std::ops::Range<i64>| keys.map(|key| (key, Bounds::between(Score::MIN, key)));
    let at_least = (20_000..90_000).map(|key| (key, Bounds::between(-key, Score::MAX)));
    let mut solver = seeded_with(at_most(0..50_000));
    solver
        .load(&saved(&seeded_with(at_least.clone()))[..], "label")
        .unwrap();
    assert!(entries(&solver) == entries(&seeded_with(at_most(0..50_000).chain(at_least))));
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn every_query_agrees_with_minimax_through_a_save_and_a_load(
        game in prop_oneof![9 => game_with_hooks(SMALL), 1 => game_with_hooks(LARGE)],
        setups in [setup(), setup()],
        threads in select(vec![1, 2, 3, 8]),
        nodes in prop_oneof![0..20u64, 0..20_000u64],
    ) {
        let solver = |which: usize| setups[which].team(game.clone(), threads);
        let (mut first, mut second) = (solver(0).node_limit(nodes), solver(1));
        _ = first.move_values(&0);
        second.load(&saved(&first)[..], "label").unwrap();
        check_entries(&second, &game)?;
        prop_assert!(second.statistics().table_entries() <= setups[1].cap);
        if setups[1].cap == usize::MAX {
            prop_assert_eq!(entries(&second), entries(&first));
        }
        check_every_query(&mut second, &game, 0, 0)?;
    }

    #[test]
    fn a_verdict_goes_on_from_saved_work(game in loopy_game(), setups in [setup(), setup()], nodes in 0..300u64) {
        let (mut first, mut second) = (setups[0].solver(game.clone()).node_limit(nodes), setups[1].solver(game.clone()));
        _ = first.verdict(&0);
        second.load(&saved(&first)[..], "label").unwrap();
        for (state, verdict) in analysis(&game).iter().take(8) {
            prop_assert_eq!(second.verdict(state)?, verdict);
        }
    }
}

fn goes_both_ways<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[test]
fn plain_values_go_both_ways() {
    goes_both_ways(Bounds::between(-1, 2), r#"{"lower":-1,"upper":2}"#);
    goes_both_ways(
        Step::again(5).scoring(2),
        r#"{"state":5,"gain":2,"again":true}"#,
    );
    goes_both_ways(Verdict::Win(3), r#"{"Win":3}"#);
    goes_both_ways(Stop::NodeLimit, r#""NodeLimit""#);
    goes_both_ways(Triple::new((7, 8, 17)).unwrap(), "[7,8,17]");
    goes_both_ways(
        Transfer::new(2, 1, 1),
        r#"{"emptied":2,"source":1,"amount":1}"#,
    );
    goes_both_ways(
        boxes::winning_move((7, 8, 17)).unwrap().unwrap(),
        r#"{"transfer":{"emptied":2,"source":1,"amount":1},"after":[7,7,1]}"#,
    );
    let suggestion = Solver::new(Take(&[1])).suggest(&1).unwrap();
    assert_eq!(
        serde_json::to_string(&suggestion).unwrap(),
        r#"{"mv":1,"bounds":{"lower":1,"upper":1},"is_proved":true}"#
    );
}

#[test]
fn a_value_that_could_not_be_built_is_not_read() {
    assert!(serde_json::from_str::<Triple>("[0,1,2]").is_err());
    for after in ["[7,7,2]", "[7,0,1]", "[7,18446744073709551615,1]"] {
        let json =
            format!(r#"{{"transfer":{{"emptied":2,"source":1,"amount":1}},"after":{after}}}"#);
        assert!(serde_json::from_str::<boxes::Move>(&json).is_err());
    }
    let open = format!(r#"{{"lower":{},"upper":{}}}"#, Score::MIN, Score::MAX);
    assert_eq!(serde_json::from_str::<Bounds>(&open).unwrap(), Bounds::ANY);
}
