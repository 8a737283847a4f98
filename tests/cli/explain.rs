//! `taxman explain --svg`, a slip in `boxes explain`, and the pictures of the manual.

use std::fs;
use std::path::Path;

use perfect_play::taxman::explain;

use crate::run::{Scratch, run};

#[test]
fn the_handout_is_saved_beside_the_words_or_the_json() {
    let (scratch, page) = (Scratch::new(), explain(24).unwrap().handout());
    for command in ["taxman explain 24", "taxman explain 24 --json"] {
        let words = run(command).success();
        assert_eq!(scratch.run(&format!("{command} --svg p")).success(), words);
        assert_eq!(scratch.read("p"), page);
        let piped = run(&format!("{command} --svg -"));
        assert_eq!((&piped.out, piped.err), (&page, words));
    }
    run("taxman explain 24 --svg missing/p").fails(2, "missing/p");
    scratch
        .run("taxman explain 2151 --svg p")
        .fails(2, "up to 2150");
    assert_eq!((scratch.read("p"), scratch.file_count()), (page, 1));
}

#[test]
fn one_number_for_the_boxes_is_pointed_to_the_total() {
    run("boxes explain 32").fails(2, "`boxes explain --total 32`");
}

#[test]
fn the_handout_in_the_manual_is_current() {
    let stored = include_str!("../../docs/explain-24.svg");
    assert!(
        run("taxman explain 24 --svg -")
            .out
            .lines()
            .eq(stored.lines())
    );
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = |chunk: &[u8]| {
        let bits = (0..3).fold(0, |bits, at| {
            bits << 8 | usize::from(*chunk.get(at).unwrap_or(&0))
        });
        [0, 1, 2, 3].map(|at| match at <= chunk.len() {
            true => char::from(DIGITS[bits >> (18 - 6 * at) & 63]),
            false => '=',
        })
    };
    bytes.chunks(3).flat_map(digits).collect()
}

#[test]
fn rustdoc_has_a_current_copy_of_every_picture_in_the_manual() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let read = |name: &str| {
        fs::read_to_string(docs.join(name))
            .unwrap()
            .replace('\r', "")
    };
    let (copies, mut count) = (read("rustdoc-pictures.txt"), 0);
    for entry in fs::read_dir(&docs).unwrap() {
        let page = entry.unwrap().file_name().into_string().unwrap();
        if !page.ends_with(".md") {
            continue;
        }
        for line in read(&page).lines().filter(|line| line.starts_with("![")) {
            let reference = line
                .strip_suffix(']')
                .and_then(|line| line.split_once("]["));
            let (_, name) = reference.unwrap_or_else(|| panic!("not a reference: {line}"));
            let data = base64(read(name).as_bytes());
            assert!(
                copies.contains(&format!("[{name}]: data:image/svg+xml;base64,{data}\n")),
                "the copy of {name} is stale: src/manual.rs has the command that makes it"
            );
            count += 1;
        }
    }
    assert_eq!(count, copies.lines().count());
}
