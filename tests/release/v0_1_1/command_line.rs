//! The commands, flags, exit codes and JSON keys that the release added.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::stored::{copy_folder, stored};

const DEADLINE: Duration = Duration::from_secs(300);

const SOLVED: &str = "n picks score tax upper_bound optimal";
const REVIEWED: &str = "n picks score tax over optimum optimal_picks whole best_finish \
    turns/0/pick turns/0/score turns/0/still_possible turns/0/cost turns/0/better";
const BOXES: &str = "boxes boxes_strings winning";

/// A copy of the stored files, to run commands in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        copy_folder(&stored(""), folder.path());
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The standard output of a command that must exit with `code`.
    #[track_caller]
    fn typing(&self, code: i32, line: &str, input: &str) -> String {
        let path = |name| self.0.path().join(name);
        fs::write(path("in"), input).unwrap();
        let mut child = Command::new(env!("CARGO_BIN_EXE_perfect-play"))
            .args(line.split(' '))
            .current_dir(&self.0)
            .stdin(File::open(path("in")).unwrap())
            .stdout(File::create(path("out")).unwrap())
            .stderr(File::create(path("err")).unwrap())
            .spawn()
            .unwrap();
        let began = Instant::now();
        while child.try_wait().unwrap().is_none() && began.elapsed() < DEADLINE {
            std::thread::sleep(Duration::from_millis(1));
        }
        let _ = child.kill();
        assert_eq!(
            child.wait().unwrap().code(),
            Some(code),
            "{line}: {}",
            self.read("err")
        );
        self.read("out")
    }

    #[track_caller]
    fn exits(&self, code: i32, line: &str) -> String {
        self.typing(code, line, "")
    }

    /// The first line of a command's JSON, which must have `keys`.
    #[track_caller]
    fn json(&self, line: &str, keys: &str) -> Value {
        let text = self.exits(0, &format!("{line} --json"));
        with_keys(text.lines().next().unwrap(), keys)
    }
}

/// `a/0/b` is the key `b` of the first item of `a`.
#[track_caller]
fn with_keys(line: &str, keys: &str) -> Value {
    let value: Value = serde_json::from_str(line).unwrap();
    for key in keys.split(' ') {
        assert!(
            value.pointer(&format!("/{key}")).is_some(),
            "no {key} in {line}"
        );
    }
    value
}

#[test]
fn solve_lists_ties_draws_and_streams() {
    let folder = Folder::new();
    assert_eq!(folder.json("taxman solve 12 --all", SOLVED)["score"], 50);
    folder.exits(0, "taxman solve 12 --svg game.svg");
    assert!(folder.read("game.svg").contains("<svg"));
    assert!(folder.exits(0, "taxman solve 12 --svg -").contains("<svg"));
    let certificate = folder.exits(0, "taxman solve 12 --certificate -");
    folder.typing(0, "taxman check -", &certificate);
}

#[test]
fn a_stored_table_is_carried_on_with_its_certificates() {
    let folder = Folder::new();
    let line = "taxman table 215..218 --out table.txt --certificates chain --time 1h --threads 1";
    assert_eq!(folder.json(line, SOLVED)["n"], 218);
    assert_eq!(
        folder.read("table.txt"),
        "215 14675\n216 14834\n217 14906\n218 15124\n"
    );
    folder.exits(0, "taxman check chain --table table.txt");
    assert_eq!(folder.exits(0, "taxman table 12 --out -"), "12 50\n");
    folder.exits(3, "taxman table 5060 --time 1ms");
}

#[test]
fn check_reports_each_kind_of_finding() {
    let folder = Folder::new();
    let finding = |code, paths: &str, kind: &str, keys| {
        let text = folder.exits(code, &format!("taxman check {paths} --threads 2 --json"));
        let is_of_kind = |line: &&str| with_keys(line, "kind")["kind"] == kind;
        with_keys(text.lines().find(is_of_kind).unwrap(), keys)
    };
    let board = finding(0, "chain/216.cert chain/215.cert", "board", "n score");
    assert_eq!(
        (&board["n"], &board["score"]),
        (&json!(215), &json!(14_675))
    );
    finding(0, "job/1.result", "part", "path n cases score");
    finding(1, "chain/216.cert", "rejected", "reason");
    let table = finding(
        3,
        "chain/215.cert --table table.txt",
        "table",
        "lines proved unproved",
    );
    assert_eq!(table["unproved"], json!([216, 217]));
}

#[test]
fn jobs_are_split_worked_and_merged() {
    let folder = Folder::new();
    let split = "taxman split 12 --parts 2 --dir new --time 1h --no-proofs --threads 1";
    folder.json(split, "n parts score upper_bound");
    folder.exits(0, "taxman work new");
    assert_eq!(folder.json("taxman merge new", SOLVED)["score"], 50);

    folder.exits(3, "taxman merge job");
    let work = "taxman work job --part 3 --time 1h --threads 1";
    assert_eq!(folder.json(work, "part parts")["part"], 3);
    folder.exits(0, "taxman work job");
    assert_eq!(
        folder.json("taxman merge job --certificate all", SOLVED)["score"],
        47_770
    );
    folder.exits(0, "taxman check job all");
}

#[test]
fn games_are_explained_reviewed_and_compared() {
    let folder = Folder::new();
    let explained = folder.json(
        "taxman explain 12",
        &format!("{SOLVED} argument groups text"),
    );
    assert_eq!(explained["argument"], "counting");
    let group = "cards worths best total \
        caps/0/cards caps/0/most caps/0/pool caps/0/shortage caps/0/among";
    with_keys(&explained["groups"][0].to_string(), group);

    let review = folder.json("taxman review 12 10,8 --time 1h --threads 1", REVIEWED);
    assert_eq!(review["turns"][0]["cost"], 11);
    with_keys(
        &folder.typing(0, "taxman play 12 --json", "10\n8\n12\n"),
        REVIEWED,
    );

    let keys = format!("{SOLVED} bounds/parity bounds/matching bounds/counting");
    let compared = folder.json("taxman compare 12 --time 1h --threads 1", &keys);
    for strategy in ["largest_first", "hungry", "one_tax"] {
        with_keys(&compared["strategies"][strategy].to_string(), "score picks");
    }
}

#[test]
fn boxes_are_solved_certified_and_explained() {
    let folder = Folder::new();
    let answer = format!("{BOXES} after after_strings");
    let pace = format!("{BOXES} fastest fastest_strings length");
    assert_eq!(
        folder.json("boxes solve 2 29 1", &pace)["fastest"],
        json!([1, 1, 1])
    );
    folder.json("boxes solve 2 6 10 --certificate lost", &answer);
    assert_eq!(
        folder.json("boxes check lost --time 1h", &answer)["winning"],
        false
    );
    let proof = folder.read("boxes.proof");
    folder.typing(0, "boxes check -", &proof);
    folder.typing(
        0,
        "boxes check -",
        &proof.replace("boxes 2 4", "boxes +2 04"),
    );
    folder.exits(1, "boxes check value.proof");

    let keys = format!(
        "{pace} text units units_strings winning_moves winning_moves_string \
        longest_defence longest_defence_strings"
    );
    assert_eq!(
        folder.json("boxes explain 7 8 17", &keys)["winning_moves"],
        8
    );
    let keys = "text total total_string starts starts_string won won_string lost lost_string";
    assert_eq!(
        folder.json("boxes explain --total 30 --svg map", keys)["lost"],
        28
    );
    assert!(folder.read("map").contains("<svg"));
}

#[test]
fn boxes_are_played_by_the_positions_left() {
    let folder = Folder::new();
    let keys = format!("{BOXES} positions positions_strings winner");
    assert_eq!(folder.json("boxes play 1 1 2 --second", &keys)["winner"], 1);
    for (start, typed, left) in [
        ("7 8 17", "(3,5,17)", [3, 5, 17]),
        ("7 8 17", "3 5 17", [3, 5, 17]),
        ("1 5 7", "(1,2,3)", [1, 2, 3]),
        ("1 5 7", "1 2 3", [3, 2, 7]),
        ("1 5 7", "[1,2,3]", [3, 2, 7]),
    ] {
        let record = folder.typing(
            0,
            &format!("boxes play {start} --two-players --json"),
            typed,
        );
        assert_eq!(with_keys(&record, &keys)["positions"], json!([left]));
    }
}
