//! What a killed run leaves behind.

use std::fs;

use crate::run::{Finished, Scratch};

fn drafts(scratch: &Scratch, folder: &str) -> usize {
    let entries = fs::read_dir(scratch.0.join(folder))
        .into_iter()
        .flatten()
        .flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().ends_with(".partial"))
        .count()
}

#[test]
fn the_next_run_on_a_file_removes_the_drafts_of_dead_runs_only() {
    let scratch = Scratch::new();
    let long = scratch.start("taxman solve 5060 --certificate c");
    // A draft, and a folder for its tree.
    long.wait_until(|| drafts(&scratch, ".") == 2);
    scratch.run("taxman solve 12 --certificate c").success();
    assert_eq!(drafts(&scratch, "."), 2);

    long.signal("KILL");
    assert_eq!(Finished::of(long).code, None);
    scratch.run("taxman solve 12 --certificate other").success();
    assert_eq!(drafts(&scratch, "."), 2);
    scratch.run("taxman solve 12 --certificate c").success();
    assert_eq!(scratch.file_count(), 2);
}

#[test]
fn a_resumed_table_removes_the_drafts_of_its_boards() {
    let scratch = Scratch::new();
    let line = "taxman table 5060 --out t --certificates d";
    let long = scratch.start(line);
    long.wait_until(|| drafts(&scratch, "d") == 1)
        .signal("KILL");
    assert_eq!(Finished::of(long).code, None);
    scratch.run("taxman table 12 --certificates d").success();
    assert_eq!(drafts(&scratch, "d"), 1);
    scratch
        .run(&format!("{line} --time 0s"))
        .fails(3, "board 5060");
    assert_eq!((drafts(&scratch, "d"), scratch.file_count()), (0, 2));
}

#[test]
fn a_table_with_nothing_left_to_do_still_removes_them() {
    let scratch = Scratch::new();
    let line = "taxman table 11..12 --out t --certificates d";
    scratch.run(line).success();
    scratch.write("d/12.cert.perfect-play-a1B2c3.partial", "");
    scratch.write("d/12.cert.partial", "somebody else's");
    scratch.run(line).fails(0, "already holds");
    assert_eq!(drafts(&scratch, "d"), 1);
    assert_eq!(scratch.read("d/12.cert.partial"), "somebody else's");
}

#[test]
fn a_split_removes_those_of_a_killed_one() {
    let scratch = Scratch::new();
    scratch.write("0123456789abcdef.partial", "");
    scratch.write("notes.partial", "somebody else's");
    scratch.run("taxman split 12 --parts 2 --dir .").success();
    assert_eq!(drafts(&scratch, "."), 1);
    assert_eq!(scratch.read("notes.partial"), "somebody else's");
}

#[test]
fn a_file_with_the_longest_name_has_a_draft() {
    let name = "é".repeat(127);
    Scratch::new()
        .run(&format!("taxman solve 12 --certificate {name}"))
        .success();
}
