use crate::run::{Scratch, run_typing};
use crate::solve::replayed;

const PROVED: &str = "proved: with n = 100, a legal game scores 3164 and no game scores more\n";

#[test]
fn a_certificate_replaces_its_file_and_checks() {
    let scratch = Scratch::new();
    scratch.write("c", "older");
    let result = scratch
        .run("taxman solve 100 --certificate c --json")
        .json();
    assert_eq!(replayed(&result).score(), 3164);
    assert_eq!(scratch.file_count(), 1);
    assert_eq!(scratch.run("taxman check c").success(), PROVED);
    assert_eq!(
        run_typing("taxman check -", scratch.read("c")).success(),
        PROVED
    );

    scratch.write("c", &scratch.read("c").replace("score 3164", "score 3165"));
    scratch
        .run("taxman check c")
        .fails(1, "rejected: line 3: the score is given as 3165");
}

#[test]
fn an_unfinished_proof_leaves_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("c", "older");
    let finished = scratch.run("taxman solve 5060 --certificate c --time 20ms --json");
    replayed(&finished.json());
    assert!(finished.code == Some(3) && finished.err.contains("no certificate was saved"));
    assert_eq!(
        (scratch.read("c").as_str(), scratch.file_count()),
        ("older", 1)
    );
}

#[test]
#[cfg(unix)]
fn an_interrupted_proof_leaves_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("c", "older");
    let child = scratch.start("taxman solve 5060 --certificate c --json");
    let finished = crate::run::interrupt(child, || scratch.file_count() >= 2);
    replayed(&finished.json());
    assert!(finished.code == Some(130) && finished.err.contains("no certificate was saved"));
    assert_eq!(
        (scratch.read("c").as_str(), scratch.file_count()),
        ("older", 1)
    );
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_and_kept() {
    let scratch = Scratch::new();
    scratch.write("c", "older");
    std::os::unix::fs::symlink("c", scratch.0.join("link")).unwrap();
    scratch.run("taxman solve 100 --certificate link").success();
    assert!(scratch.0.join("link").is_symlink());
    assert_eq!(scratch.run("taxman check c").success(), PROVED);
}

#[test]
fn a_compressed_certificate_gets_a_hint() {
    run_typing("taxman check -", b"\x1f\x8b\x08\0\0").fails(1, "gunzip");
}

#[test]
fn a_certified_run_audits_its_table_line_by_line() {
    let scratch = Scratch::new();
    scratch
        .run("taxman table 190..210 --certificates d --out t")
        .success();
    scratch.run("taxman table 190..230 --certificates d --out t");
    let text = scratch.run("taxman check d --table t").success();
    assert!(text.ends_with("table: 41 of 41 lines are proved\n") && text.lines().count() == 42);

    let verdict = |table: &str| {
        scratch.write("u", table);
        let finished = scratch.run("taxman check d --table u");
        (finished.code.unwrap(), finished.err)
    };
    let (code, message) = verdict(&scratch.read("t").replacen("\n200 ", "\n200 1", 1));
    assert!(code == 1 && message.contains("line 11 of the table"));
    let (code, message) = verdict(&format!("{}231 1\n232 1\n", scratch.read("t")));
    assert!(code == 3 && message.contains("nothing here proves boards 231-232"));
    assert_eq!(verdict("# nothing\n").0, 2);

    let leans = |n: &u32| scratch.read(&format!("d/{n}.cert")).contains("\nprevious ");
    let n = (191..230).find(leans).unwrap();
    scratch
        .run(&format!("taxman check d/{n}.cert"))
        .fails(1, "leans on an optimum");
    std::fs::remove_file(scratch.0.join(format!("d/{}.cert", n - 1))).unwrap();
    let finished = scratch.run("taxman check d");
    assert!(finished.code == Some(1) && finished.err.contains(&format!("n = {n}: ")));
}

#[test]
fn a_run_goes_back_for_the_certificates_that_it_lacks() {
    let scratch = Scratch::new();
    scratch.run("taxman table 1..30 --out t").success();
    scratch
        .run("taxman table 1..35 --out t --certificates d")
        .success();
    assert!(
        scratch
            .run("taxman check d --table t")
            .success()
            .ends_with("35 of 35 lines are proved\n")
    );
}

#[test]
fn a_run_with_files_to_write_outlives_its_reader() {
    let scratch = Scratch::new();
    let mut child = scratch.start("taxman table 1..200 --out t --json");
    drop(child.stdout.take());
    assert_eq!(child.wait().0, Some(0));
    assert_eq!(scratch.read("t").lines().count(), 200);
}

#[test]
fn a_file_that_is_not_its_boards_certificate_is_proved_again() {
    let scratch = Scratch::new();
    let line = "taxman table 149..151 --out t --certificates d";
    scratch.run(line).success();
    let (whole, table) = (scratch.read("d/150.cert"), scratch.read("t"));
    for text in [
        "",
        &whole[..whole.len() / 2],
        &"\0".repeat(whole.len()),
        &scratch.read("d/149.cert"),
    ] {
        scratch.write("d/150.cert", text);
        let finished = scratch.run(line);
        assert!(finished.code == Some(0) && finished.err.ends_with("from board 150\n"));
        scratch.run("taxman check d --table t").success();
    }
    scratch.write(
        "d/150.cert",
        &format!("\u{feff}{whole}\n").replace('\n', "\r\n"),
    );
    scratch.run(line).fails(0, "already holds these boards");
    assert_eq!(scratch.read("t"), table);
}

/// The boards that a successful run of `line` proves.
fn proved_by(scratch: &Scratch, line: &str) -> Vec<u64> {
    let finished = scratch.run(&format!("{line} --json"));
    assert_eq!(finished.code, Some(0), "{finished:?}");
    let boards = finished.json_lines();
    boards
        .iter()
        .map(|board| board["n"].as_u64().unwrap())
        .collect()
}

fn zero_the_middle(scratch: &Scratch, name: &str) {
    let mut text = scratch.read(name);
    let middle = text.len() / 2;
    text.replace_range(middle..middle + 8, &"\0".repeat(8));
    scratch.write(name, &text);
}

#[test]
fn only_the_boards_of_damaged_certificates_are_proved_again() {
    let scratch = Scratch::new();
    let line = "taxman table 118..218 --out t --certificates d";
    scratch.run(line).success();
    assert!(scratch.read("d/217.cert").contains("\nprevious 14834\n"));
    zero_the_middle(&scratch, "d/120.cert");
    zero_the_middle(&scratch, "d/216.cert");
    assert_eq!(proved_by(&scratch, line), [120, 216]);
    scratch.run("taxman check d --table t").success();
    scratch.run(line).fails(0, "already holds these boards");
}

#[test]
fn a_certificate_that_leans_on_nothing_checked_is_proved_again() {
    let scratch = Scratch::new();
    let line = "taxman table 215..217 --out t --certificates d";
    scratch.run(line).success();
    let leaning = scratch.read("d/217.cert");
    scratch.write(
        "d/217.cert",
        &leaning.replace("previous 14834", "previous 14833"),
    );
    assert_eq!(proved_by(&scratch, line), [217]);

    scratch.write("d/217.cert", &leaning);
    assert_eq!(proved_by(&scratch, &line.replace("215..", "")), [217]);
    scratch.run("taxman check d/217.cert").success();
}

#[test]
fn a_false_line_is_named_with_or_without_its_certificate() {
    let scratch = Scratch::new();
    let line = "taxman table 99..101 --out t --certificates d";
    scratch.run(line).success();
    let table = scratch.read("t");
    for (score, has_proof) in [(3163, true), (3163, false), (1, false)] {
        if !has_proof {
            std::fs::remove_file(scratch.0.join("d/100.cert")).unwrap();
        }
        let text = table.replace("100 3164", &format!("100 {score}"));
        scratch.write("t", &text);
        let finished = scratch.run(line);
        let cause = format!("line 2 of the table gives {score} for n = 100");
        assert!(
            finished.code == Some(1) && finished.err.contains(&cause),
            "{finished:?}"
        );
        assert_eq!(scratch.read("t"), text);
    }
}

#[test]
fn a_check_that_runs_out_of_time_rejects_nothing_for_it() {
    let scratch = Scratch::new();
    scratch
        .run("taxman table 215..217 --certificates d")
        .success();
    scratch.run("taxman check d --time 1h").success();
    scratch
        .run("taxman check d --time 0s")
        .fails(3, "the time ran out with 0 of 3 files checked");
}

/// Blank lines are allowed anywhere, so this certificate has no end.
#[test]
fn time_ends_the_check_of_an_endless_file() {
    let scratch = Scratch::new();
    scratch
        .run("taxman table 215..217 --certificates d")
        .success();
    // Standard input comes last, and might have been the board that the others lean on.
    let mut child = scratch.start("taxman check d/216.cert d/217.cert - --threads 1 --time 200ms");
    std::io::copy(&mut std::io::repeat(b'\n'), child.stdin.as_mut().unwrap()).unwrap_err();
    crate::run::Finished::of(child).fails(3, "of 3 files checked");
}
