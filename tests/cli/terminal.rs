//! The width of what is printed, and the transcripts in the manual.

use crate::run::{run, run_typing};

#[test]
fn nothing_passes_80_columns() {
    let most = format!("{0} {0} {1}", u64::MAX, u64::MAX - 1);
    let picks = perfect_play::taxman::hungry(300)
        .unwrap()
        .picks()
        .iter()
        .map(u32::to_string)
        .collect::<Vec<_>>();
    let mut runs = vec![
        run_typing("taxman play 300", format!("hint\n{}", picks.join("\n"))),
        run_typing("taxman play 2000", "1680\n"),
        run_typing(&format!("boxes play {most}"), "hint\n1 2 2\n(1,1,1)\n1\n"),
    ];
    let commands = [
        "taxman solve 840 --after 840".into(),
        format!("taxman solve 300 --after {}", picks.join(",")),
        format!("taxman review 300 {}", picks[..9].join(",")),
        "taxman solve 425 --all".into(),
        "taxman compare 5000 --time 1ms".into(),
        format!("boxes solve {most}"),
        format!("boxes solve {most} 2"),
        "--help".into(),
    ];
    runs.extend(commands.iter().map(|command| run(command)));
    for (game, commands) in [
        (
            "taxman",
            "--help solve table explain review compare check split work merge play",
        ),
        ("boxes", "--help solve explain check play"),
    ] {
        runs.extend(
            commands
                .split(' ')
                .map(|command| run(&format!("{game} {command} --help"))),
        );
    }
    for text in runs.into_iter().map(|finished| finished.success()) {
        assert!(
            !text.is_empty() && text.lines().all(|line| line.len() <= 80),
            "{text}"
        );
    }
}

/// A transcript is a command after `$`, and its output. A line of `...` stands for any lines.
#[test]
fn the_transcripts_in_the_manual_are_true() {
    let mut count = 0;
    for page in [
        include_str!("../../README.md"),
        include_str!("../../docs/command-line.md"),
        include_str!("../../docs/taxman.md"),
        include_str!("../../docs/boxes.md"),
    ] {
        for transcript in page.replace('\r', "").split("\n$ perfect-play ").skip(1) {
            let (command, shown) = transcript
                .split("\n```")
                .next()
                .unwrap()
                .split_once('\n')
                .unwrap();
            if command.contains("check") {
                continue;
            }
            let printed = run(command).success();
            let mut rest = printed.as_str();
            for part in format!("{}\n", shown.trim_end()).split("...\n") {
                rest = rest
                    .split_once(part)
                    .unwrap_or_else(|| panic!("{command}:\n{printed}"))
                    .1;
            }
            count += 1;
        }
    }
    assert!(count > 8);
}
