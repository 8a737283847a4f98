//! Saving and loading a `Tablebase`.

use perfect_play::{
    Analysis, Cancel, IndexFault, Limits, Solver, Step, Stop, StreamError, Tablebase, Verdict,
};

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

/// A whole stream, whose records after the label are these bytes.
fn stream(kind: &str, records: &[u8]) -> Vec<u8> {
    let crc = |bytes: &[u8]| {
        let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
        !bytes
            .iter()
            .fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
    };
    let mut file = format!("perfect-play {kind} 1\n").into_bytes();
    let mut summed = file.clone();
    for block in [b"\x04take", records, b""] {
        let framed = [&(block.len() as u32).to_le_bytes(), block].concat();
        summed.extend(&framed);
        file.extend(framed.into_iter().chain(crc(&summed).to_le_bytes()));
    }
    file
}

#[test]
fn a_heading_that_claims_billions_takes_no_memory() {
    // These are 1,879,048,192 and 4,026,531,840, seven bits at a time.
    let (many, more) = (
        [0x80, 0x80, 0x80, 0x80, 0x07],
        [0x80, 0x80, 0x80, 0x80, 0x0f, 1],
    );
    let small = Limits::new().table_bytes(1 << 20);
    let analysis = Analysis::load(
        Graph::take(3, 10),
        &stream("analysis", &many)[..],
        "take",
        &small,
    );
    assert!(matches!(analysis, Err(StreamError::Truncated)));
    let load = |limits: &Limits| {
        Tablebase::load_outcomes(
            Graph::take(3, 15 << 28),
            &stream("outcomes", &more)[..],
            "take",
            limits,
        )
    };
    assert!(matches!(
        load(&Limits::new()),
        Err(StreamError::TooLarge { .. })
    ));
    assert!(matches!(
        load(&Limits::new().table_bytes(usize::MAX)),
        Err(StreamError::Truncated)
    ));
}

#[test]
fn every_load_can_be_cancelled() {
    let (cancel, game) = (Cancel::new(), Graph::take(3, 10));
    cancel.cancel();
    let limits = Limits::new().cancel_with(cancel);
    let (mut solver, mut saved) = (Solver::new(game.clone()).limits(limits.clone()), Vec::new());
    solver.save(&mut saved, "take").unwrap();
    let analysis = &include_bytes!("analysis-version-1.bin")[..];
    for error in [
        Tablebase::load_outcomes(game.clone(), OUTCOMES, "take", &limits).err(),
        Tablebase::load_values(game.clone(), VALUES, "take", &limits).err(),
        Analysis::load(game, analysis, "take", &limits).err(),
        solver.load(&saved[..], "take").err(),
    ] {
        assert!(matches!(
            error,
            Some(StreamError::Stopped {
                reason: Stop::Cancelled
            })
        ));
    }
}
