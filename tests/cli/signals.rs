//! The signals that schedulers send.

use crate::run::{Finished, Scratch};
use crate::solve::replayed;

#[test]
fn termination_acts_as_ctrl_c_even_when_sent_twice() {
    // Elsewhere a hang-up is left as it was inherited.
    let names = if cfg!(target_os = "linux") {
        &["TERM", "HUP"][..]
    } else {
        &["TERM"]
    };
    for name in names {
        let scratch = Scratch::new();
        let child = scratch.start("taxman solve 5060 --certificate c --json");
        child.wait_until(|| scratch.file_count() > 0).signal(name);
        child.signal(name);
        let finished = Finished::of(child);
        replayed(&finished.json());
        assert_eq!((finished.code, scratch.file_count()), (Some(130), 0));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_inherited_ignore_is_respected() {
    let scratch = Scratch::new();
    let child =
        scratch.shell("trap '' HUP INT; exec $0 taxman solve 5060 --certificate c --time 1s");
    child.wait_until(|| scratch.file_count() > 0).signal("HUP");
    child.signal("INT");
    assert_eq!(Finished::of(child).code, Some(3));
}

#[test]
fn a_killed_run_has_saved_its_place_and_carries_on_from_it() {
    let scratch = Scratch::new();
    let (line, place) = ("taxman table 2346 --out t", "t.work/board-2346.work/search");
    let child = scratch.start(line);
    child
        .wait_until(|| scratch.0.join(place).exists())
        .signal("KILL");
    assert_eq!(Finished::of(child).code, None);
    let number = |keyword: &str| -> u64 {
        let text = scratch.read(place);
        let line = text.lines().find_map(|line| line.strip_prefix(keyword));
        line.unwrap().split(' ').next().unwrap().parse().unwrap()
    };
    let (score, bound) = (number("score "), number("ladder "));
    scratch
        .run(&format!("{line} --time 0.2s"))
        .fails(3, "board 2346");
    assert!(number("score ") >= score && number("ladder ") <= bound);
}
