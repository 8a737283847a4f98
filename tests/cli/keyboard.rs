//! Playing at a real terminal.

use crate::run::{Finished, Scratch};
use crate::running::{Running, read_past, shell_succeeds};

/// Runs `script` on a terminal of this kind. In it, `sh play` is the command, which leaves its process
/// number in `pid`.
fn on_terminal(scratch: &Scratch, kind: &str, script: &str) -> Running {
    scratch.write("play", "echo $$ > pid; exec \"$PROGRAM\" \"$@\"");
    scratch.write("script", script);
    scratch.shell(&format!(
        "export PROGRAM=\"$0\" TERM={kind} SHELL=/bin/sh; exec script -qec '. ./script' /dev/null"
    ))
}

#[test]
#[ignore = "needs script, from util-linux"]
fn arrow_keys_edit_the_line() {
    let scratch = Scratch::new();
    let mut child = on_terminal(&scratch, "xterm", "sh play taxman play 12");
    // The left arrow puts the 1 before the 0, and the up arrow brings the line back.
    for (typed, answer) in [
        ("0\x1b[D1\r", "You pick 10"),
        ("\x1b[A\r", "card 10 has already left"),
    ] {
        read_past(&mut child.stdout, "pick> ");
        child.type_in(typed);
        read_past(&mut child.stdout, answer);
    }
    read_past(&mut child.stdout, "pick> ");
    child.type_in("\x03");
    read_past(&mut child.stdout, "interrupted");
    assert_eq!(Finished::of(child).code, Some(130));
}

#[test]
#[ignore = "needs script and setsid, from util-linux"]
fn json_is_alone_in_standard_output_on_any_terminal() {
    for (kind, prefix) in [
        ("xterm", ""),
        ("dumb", ""),
        ("EMACS", ""),
        ("cons25", ""),
        ("xterm", "setsid --wait"),
    ] {
        let scratch = Scratch::new();
        let script = format!("{prefix} sh play taxman play 3 --json > out");
        let mut child = on_terminal(&scratch, kind, &script);
        read_past(&mut child.stdout, "pick> ");
        child.type_in("3\n");
        read_past(&mut child.stdout, "It is a tie");
        assert_eq!(Finished::of(child).code, Some(0));
        let record: serde_json::Value = serde_json::from_str(&scratch.read("out")).unwrap();
        assert_eq!(record["score"], 3);
    }
}

/// Plays, does `stop` at the first prompt, and requires a clean end. Returns what was shown since.
fn stopped_by(stop: impl FnOnce(&Scratch, &mut Running)) -> String {
    let scratch = Scratch::new();
    let script = "trap : INT; stty -g > before; sh play taxman play 2150; echo exit $?; \
        stty -g > after; echo over";
    let mut child = on_terminal(&scratch, "xterm", script);
    read_past(&mut child.stdout, "pick> ");
    stop(&scratch, &mut child);
    let shown = read_past(&mut child.stdout, "exit 130");
    read_past(&mut child.stdout, "over");
    assert_eq!(scratch.read("after"), scratch.read("before"));
    shown
}

#[test]
#[ignore = "needs script, from util-linux"]
fn a_signal_at_the_prompt_ends_the_game_and_restores_the_terminal() {
    for name in ["TERM", "HUP", "INT"] {
        let shown = stopped_by(|scratch, _| {
            assert!(shell_succeeds(&format!(
                "kill -{name} {}",
                scratch.read("pid")
            )));
        });
        assert!(shown.contains("\x1b[?2004l"), "pastes are still bracketed");
    }
}

#[test]
#[ignore = "needs script, from util-linux"]
fn ctrl_c_during_a_hint_ends_the_game() {
    stopped_by(|_, child| {
        child.type_in("hint\r");
        // The editor ends the line once it has given the terminal back.
        read_past(&mut child.stdout, "\n");
        child.type_in("\x03");
    });
}

#[test]
#[ignore = "needs script, from util-linux"]
fn an_inherited_ignore_holds_at_the_prompt() {
    let scratch = Scratch::new();
    let mut child = on_terminal(&scratch, "xterm", "trap '' INT; sh play taxman play 3");
    read_past(&mut child.stdout, "pick> ");
    child.type_in("\x03");
    read_past(&mut child.stdout, "\n");
    read_past(&mut child.stdout, "pick> ");
    assert!(shell_succeeds(&format!(
        "kill -INT {}",
        scratch.read("pid")
    )));
    // The signal may cost the line that is being typed.
    child.type_in("3\r3\r");
    read_past(&mut child.stdout, "It is a tie");
    assert_eq!(Finished::of(child).code, Some(0));
}
