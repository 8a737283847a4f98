use crate::run::{Scratch, run};

/// OEIS A019312.
const TABLE: &str = "8 21\n9 30\n10 40\n11 44\n12 50\n";

#[test]
fn every_way_to_write_a_range_includes_both_ends() {
    for range in ["8..12", "8..=12", "8-12", "8~..~12"] {
        assert_eq!(
            run(&format!("taxman table {range} --threads 2")).success(),
            TABLE
        );
    }
    assert_eq!(run("taxman table 12").success(), "12 50\n");
    assert_eq!(run("taxman table 0..2").success(), "0 0\n1 0\n2 2\n");
}

#[test]
fn a_run_carries_on_from_a_file_cut_anywhere() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("taxman table 8..12 --out t").success(), "");
    assert_eq!(scratch.read("t"), TABLE);
    for length in 0..=TABLE.len() {
        scratch.write("t", &TABLE[..length]);
        assert_eq!(scratch.run("taxman table 8..12 --out t").code, Some(0));
        assert_eq!(scratch.read("t"), TABLE, "cut at {length}");
    }
}

#[test]
fn what_the_file_holds_is_kept() {
    let scratch = Scratch::new();
    for (before, range, added) in [
        // False, but plausible: no search relies on it.
        ("10 40\n11 50\n", "10..12", "12 50\n"),
        ("10 40\n11 44\n", "12..12", "12 50\n"),
        ("10 40\n11 44\n1", "10..11", ""),
        (
            "\u{feff}# A019312\r\n\r\n10\t40 \r\n",
            "10..11",
            "11 44\r\n",
        ),
        ("10 40\r\n11 4", "10..11", "4\r\n"),
        ("10 40\r\n11 44\r", "10..12", "\n12 50\r\n"),
        ("# A019312", "12..12", "\n12 50\n"),
    ] {
        scratch.write("t", before);
        assert_eq!(
            scratch.run(&format!("taxman table {range} --out t")).code,
            Some(0)
        );
        assert_eq!(scratch.read("t"), format!("{before}{added}"));
    }
}

#[test]
fn a_plainly_false_line_is_named() {
    let scratch = Scratch::new();
    for (text, cause) in [
        (
            "10 1\n",
            "line 1 of the table gives 1 for n = 10, but a game scores",
        ),
        (
            "10 40\n11 39\n12 50\n",
            "line 2 of the table gives 39 for n = 11",
        ),
        (
            "#\n10 40\n11 52\n",
            "52 for n = 11, but that cannot follow the 40 of line 2",
        ),
        (
            "10 40\n11 51\n",
            "51 for n = 11, but the 50 proved for n = 12 cannot",
        ),
        ("10 18446744073709551615\n", "line 1 of the table"),
    ] {
        scratch.write("t", text);
        let finished = scratch.run("taxman table 10..12 --out t");
        assert!(
            finished.code == Some(1) && finished.err.contains(cause),
            "{finished:?}"
        );
        assert_eq!(scratch.read("t"), text);
    }
}

#[test]
fn any_other_file_is_refused_and_left_untouched() {
    let scratch = Scratch::new();
    for (text, cause) in [
        ("shopping list", "line 1 is not"),
        ("2024", "line 1 is not"),
        ("8 21\n9 30 x\n", "line 2 is not"),
        ("8 21\n9\n", "line 2 is not"),
        ("8 21\nnote", "line 2 is not"),
        ("8,21\n", "line 1 is not"),
        ("# old line ends\r8 21\r", "carriage return"),
        (
            "8 21\n10 40\n",
            "line 2 is for board 10, where 9 should follow",
        ),
        ("8 21\n8 21", "line 2 is for board 8"),
        ("9 30\n", "starts at board 9"),
        ("5 9\n", "would leave a gap"),
    ] {
        scratch.write("t", text);
        scratch.run("taxman table 8..12 --out t").fails(2, cause);
        assert_eq!(scratch.read("t"), text);
    }
    scratch
        .run("taxman table 8..12 --out .")
        .fails(2, "not a regular file");
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_whole_lines() {
    let scratch = Scratch::new();
    scratch.write("t", "");
    let child = scratch.start("taxman table 8..100000 --out t");
    let finished = crate::run::interrupt(child, || scratch.read("t").starts_with(TABLE));
    finished.fails(130, "interrupted");
    assert!(scratch.read("t").ends_with('\n'));
}

#[test]
fn json_gives_each_board_with_its_picks() {
    let scratch = Scratch::new();
    let text = scratch.run("taxman table 8..12 --json --out t").success();
    let row = |line| {
        let game = crate::solve::replayed(&serde_json::from_str(line).unwrap());
        format!("{} {}\n", game.n(), game.score())
    };
    assert_eq!(text.lines().map(row).collect::<String>(), TABLE);
    assert_eq!(
        (scratch.read("t").as_str(), scratch.file_count()),
        (TABLE, 1)
    );
}

#[test]
fn a_time_limit_ends_the_whole_run() {
    let scratch = Scratch::new();
    scratch
        .run("taxman table 5060..5061 --time 50ms --out t")
        .fails(3, "before board 5060 was proved");
    assert_eq!(scratch.read("t"), "");
}
