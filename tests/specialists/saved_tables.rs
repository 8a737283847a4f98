//! Saving and loading a `Tablebase`.

use perfect_play::{IndexFault, Limits, Step, StreamError, Tablebase, Verdict};

use crate::graphs::Graph;

/// Both are for taking one to three of fewer than ten counters.
const OUTCOMES: &[u8] = include_bytes!("outcomes-version-1.bin");
const VALUES: &[u8] = include_bytes!("values-version-1.bin");

#[test]
fn the_first_format_is_still_read() {
    let outcomes =
        Tablebase::load_outcomes(Graph::take(3, 10), OUTCOMES, "take", &Limits::new()).unwrap();
    let values =
        Tablebase::load_values(Graph::take(3, 10), VALUES, "take", &Limits::new()).unwrap();
    assert_eq!(
        (outcomes.verdict(&8), values.value(&9)),
        (Some(Verdict::Loss(4)), Some(1))
    );
    assert_eq!(outcomes.verify(&Limits::new()), Ok(None));
    assert_eq!(values.verify(&Limits::new()), Ok(None));
}

#[test]
fn a_table_of_any_width_comes_back() {
    for (count, reach) in [
        (0, 1),
        (70_000, 3),
        (500, 1000),
        (500, 1 << 20),
        (500, 1 << 40),
    ] {
        let game = Graph::random(1, count, reach, false);
        let table = Tablebase::values(game.clone(), &Limits::new()).unwrap();
        let mut file = Vec::new();
        table.save(&mut file, "random").unwrap();
        assert!(file.len() < table.bytes() + 100);
        let loaded = Tablebase::load_values(game, &file[..], "random", &Limits::new()).unwrap();
        assert!((0..count).all(|state| loaded.value(&state) == table.value(&state)));
    }
}

#[test]
fn a_table_of_another_kind_label_or_count_is_refused() {
    let load = |count, file, label| {
        Tablebase::load_outcomes(Graph::take(3, count), file, label, &Limits::new())
    };
    assert!(load(10, VALUES, "take").is_err());
    assert!(load(10, OUTCOMES, "give").is_err());
    let message = load(11, OUTCOMES, "take").unwrap_err().to_string();
    assert!(message.contains("it has 10 indexes, and the game has 11"));
    for length in 0..OUTCOMES.len() {
        assert!(matches!(
            load(10, &OUTCOMES[..length], "take"),
            Err(StreamError::Truncated)
        ));
    }
}

#[test]
fn a_table_of_other_rules_is_refused() {
    let outcomes =
        Tablebase::load_outcomes(Graph::take(2, 10), OUTCOMES, "take", &Limits::new()).unwrap_err();
    let values =
        Tablebase::load_values(Graph::take(2, 10), VALUES, "take", &Limits::new()).unwrap_err();
    for error in [outcomes, values] {
        assert!(
            error.to_string().contains("index 3 does not follow"),
            "{error}"
        );
    }
}

#[test]
fn verifying_names_the_one_entry_that_a_sample_has_missed() {
    let game = |odd| {
        Graph::new(1 << 20, move |at| {
            Vec::from_iter((at == odd).then(|| Step::opponent(0)))
        })
    };
    let mut file = Vec::new();
    let table = Tablebase::outcomes(game(u64::MAX), &Limits::new()).unwrap();
    table.save(&mut file, "ends").unwrap();
    let table = Tablebase::load_outcomes(game(77), &file[..], "ends", &Limits::new()).unwrap();
    let fault = IndexFault::WrongEntry { index: 77 };
    assert_eq!(table.verify(&Limits::new()), Ok(Some(fault)));
}
