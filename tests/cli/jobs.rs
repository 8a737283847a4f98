use std::fs;
use std::path::Path;

use crate::run::Scratch;
use crate::solve::replayed;

const STORED_TEXT: &str = "2.work/15499082602617150360.text";

#[test]
fn a_job_is_split_worked_merged_and_checked() {
    let scratch = Scratch::new();
    let news = scratch
        .run("taxman split 1000 --parts 3 --dir j --time 1m")
        .success();
    assert!(news.ends_with("parts 1 to 3 are in j\n"));
    for _ in 0..2 {
        assert_eq!(
            scratch.run("taxman work j --part 2 --threads 2").success(),
            "part 2 of 3 is done\n"
        );
    }

    let early = scratch.run("taxman merge j --json --certificate c");
    assert!(
        early.code == Some(3) && early.err.contains("parts 1,3"),
        "{early:?}"
    );
    assert_eq!(
        (&early.json()["optimal"], scratch.file_count()),
        (&false.into(), 1)
    );
    replayed(&early.json());
    scratch
        .run("taxman check j")
        .fails(1, "leaves a case to part");
    assert!(
        scratch
            .run("taxman check j/2.result")
            .success()
            .starts_with("checked j/2.result: with n = 1000")
    );

    assert_eq!(
        scratch.run("taxman work j").success(),
        "part 1 of 3 is done\npart 3 of 3 is done\nno part is left\n"
    );
    let result = scratch.run("taxman merge j --json --certificate c").json();
    // OEIS A019312.
    assert_eq!(
        (replayed(&result).score(), &result["optimal"]),
        (315_426, &true.into())
    );
    assert!(
        scratch
            .run("taxman merge j")
            .success()
            .ends_with("\noptimal: no game scores more than 315426\n")
    );
    let proved = scratch.run("taxman check c").success();
    assert!(proved.contains("315426") && proved == scratch.run("taxman check j").success());
    fs::remove_file(scratch.0.join("j/job")).unwrap();
    assert_eq!(scratch.run("taxman check j").code, Some(1));
}

#[test]
fn parts_past_the_end_of_an_array_are_named_with_an_offset() {
    let scratch = Scratch::new();
    scratch
        .run("taxman split 12 --parts 1200 --dir j")
        .success();
    scratch.run("taxman work j --part 3").success();
    let finished = scratch.run("taxman merge j");
    let commands = "OFFSET=0 sbatch --array=1-2,4-1000 part.sbatch\n\
                    OFFSET=1000 sbatch --array=1-200 part.sbatch\n";
    assert!(
        finished.code == Some(3) && finished.err.starts_with(commands),
        "{finished:?}"
    );
    let page = include_str!("../../docs/cluster.md");
    assert!(page.lines().any(|line| line == "# part.sbatch"));
}

/// A job of an earlier release, in `j`. Part 1 is done, and part 2 is stopped halfway.
fn stored_job() -> Scratch {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/taxman/samples/job-1");
    let scratch = Scratch::new();
    let copy = scratch.0.join("j");
    fs::create_dir_all(copy.join("2.work")).unwrap();
    for name in ["job", "1.result", "2.part", "2.work/search", STORED_TEXT] {
        fs::copy(sample.join(name), copy.join(name)).unwrap();
    }
    scratch
}

#[test]
fn a_part_carries_on_from_text_that_was_saved_again() {
    let result_after = |save: fn(&str) -> String| {
        let (scratch, name) = (stored_job(), format!("j/{STORED_TEXT}"));
        scratch.write(&name, &save(&scratch.read(&name)));
        scratch.run("taxman work j --part 2 --threads 1").success();
        scratch.read("j/2.result")
    };
    // A result counts the nodes of its last run, so it shows whether the part started again.
    let resumed = result_after(str::to_owned);
    assert!(result_after(|text| text.replace('\n', "\r\n")) == resumed);
    assert!(result_after(|text| format!("\u{feff}{text}")) == resumed);
    assert!(result_after(|text| text.replace('\n', " \n\n\t")) == resumed);
    assert!(result_after(|text| text.trim_end().into()) == resumed);

    let restarted = result_after(|_| String::new());
    assert!(restarted != resumed);
    assert!(result_after(|text| text.replacen("weights 2 2", "weights 2 1", 1)) == restarted);
    assert!(result_after(|text| format!("{text}end\n")) == restarted);
}

#[test]
fn files_in_utf_16_are_named() {
    for (name, command, code) in [
        ("j/job", "taxman work j", 2),
        ("j/job", "taxman merge j", 2),
        ("j/2.part", "taxman work j --part 2", 2),
        ("j/1.result", "taxman merge j", 3),
    ] {
        for encode in [u16::to_le_bytes, u16::to_be_bytes] {
            let scratch = stored_job();
            let text = format!("\u{feff}{}", scratch.read(name));
            let bytes: Vec<u8> = text.encode_utf16().flat_map(encode).collect();
            fs::write(scratch.0.join(name), bytes).unwrap();
            let finished = scratch.run(command);
            let cause = format!("{}: the file is in UTF-16", &name["j/".len()..]);
            assert!(
                finished.code == Some(code) && finished.err.contains(&cause),
                "{finished:?}"
            );
        }
    }
}

#[test]
fn work_stops_at_its_time() {
    let scratch = Scratch::new();
    scratch
        .run("taxman split 1500 --parts 2 --dir j --time 0s --no-proofs")
        .success();
    scratch
        .run("taxman work j --time 50ms --threads 1")
        .fails(3, "before part 1 was done");
    scratch
        .run("taxman merge j --certificate c")
        .fails(2, "keeps no proofs");
    scratch.run("taxman check j").fails(1, "holds no proof");
}

#[test]
fn mistakes_are_named() {
    let scratch = Scratch::new();
    scratch.run("taxman split 12 --parts 2 --dir j").success();
    for (line, cause) in [
        ("split 12 --parts 2 --dir j", "holds a job already"),
        ("split 12 --parts 0 --dir k", "from 1 to 10000 parts"),
        ("split 10001 --parts 2 --dir k", "past the limit of 10000"),
        ("work j --part 3", "no part 3"),
        ("work k", "job"),
        ("merge k", "job"),
        ("check .", "holds no .cert file"),
    ] {
        scratch.run(&format!("taxman {line}")).fails(2, cause);
    }
    assert_eq!(scratch.file_count(), 1);
}
