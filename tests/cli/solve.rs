use perfect_play::taxman::Position;
use serde_json::Value;

use crate::run::run;

/// Replays the game in a result, and checks the other fields against it.
pub fn replayed(result: &Value) -> Position {
    let card = |value: &Value| value.as_u64().unwrap() as u32;
    let picks: Vec<u32> = result["picks"]
        .as_array()
        .unwrap()
        .iter()
        .map(card)
        .collect();
    let game = Position::after(card(&result["n"]), &picks).unwrap();
    assert!(game.is_over());
    assert_eq!(result["score"], game.score());
    assert_eq!(result["tax"], game.tax());
    assert!(result["upper_bound"].as_u64().unwrap() >= game.score());
    assert_eq!(result["optimal"], result["upper_bound"] == game.score());
    game
}

#[test]
fn the_text_tells_the_game_and_its_standing() {
    assert_eq!(
        run("taxman solve 4").success(),
        "pick 3, pay 1\npick 4, pay 2\nscore 7, tax 3\noptimal: no game scores more than 7\n"
    );
    let text = run("taxman solve 12 --after 11,9,6").success();
    assert!(text.ends_with("best finish: no game that starts 11, 9, 6 scores more than 48\nanother start scores 50: `taxman review` shows the mistakes\n"));
    let lost = run("taxman solve 12 --after 10,8,12").success();
    assert!(lost.contains("the game is lost") && !lost.contains("optimal"));
    assert!(
        run("taxman solve 12 --after 10")
            .success()
            .contains("at best be tied")
    );
    assert!(
        run("taxman solve 12 --after 11")
            .success()
            .ends_with("scores more than 50\n")
    );
}

#[test]
fn json_holds_the_whole_optimal_game() {
    // The scores from the start are OEIS A019312.
    for (args, start, score) in [
        ("0", &[][..], 0),
        ("1", &[], 0),
        ("12", &[], 50),
        ("100 --threads 1", &[], 3164),
        ("100 --threads 3 --time 2m", &[], 3164),
        ("12 --after 10", &[10], 39),
        ("12 --after (11,~9,~6)", &[11, 9, 6], 48),
        ("12 --after 10~8~12", &[10, 8, 12], 30),
        ("24 --after 24", &[24], 120),
    ] {
        let result = run(&format!("taxman solve {args} --json")).json();
        assert!(replayed(&result).picks().starts_with(start));
        assert_eq!(
            (&result["score"], &result["optimal"]),
            (&score.into(), &true.into())
        );
    }
}

#[test]
fn a_time_limit_gives_the_best_game_so_far() {
    let result = run("taxman solve 5060 --time 50ms --json").json();
    replayed(&result);
    // Brian Chess's score for this board, from github.com/bvchess/taxman.
    assert!(result["upper_bound"].as_u64().unwrap() >= 8_053_621);
    assert_eq!(result["optimal"], false);
    let text = run("taxman solve 5060 --time 0s").success();
    assert!(
        text.contains("\nbest found so far: no game scores more than") && !text.contains("optimal")
    );
}

#[test]
#[cfg(unix)]
fn a_large_board_warns_and_runs_until_ctrl_c() {
    let scratch = crate::run::Scratch::new();
    let mut child = scratch.start("taxman solve 9000 --json");
    crate::running::read_past(&mut child.stderr, "press Ctrl-C, or set --time\n");
    let finished = crate::run::interrupt(child, || true);
    assert_eq!(
        (finished.code, &*finished.err),
        (Some(130), "interrupted\n")
    );
    assert!(replayed(&finished.json()).score() > 0);
}

#[test]
fn explain_prints_the_librarys_explanation() {
    let expected = perfect_play::taxman::explain(24).unwrap();
    assert_eq!(run("taxman explain 24").success(), format!("{expected}\n"));
}

#[test]
fn picks_with_spaces_between_get_a_hint() {
    run("taxman solve 12 --after 11 9").fails(2, "write --after 11,9");
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_fit_a_cap_on_address_space() {
    let scratch = crate::run::Scratch::new();
    let script = "ulimit -v 1000000 && exec $0 taxman solve 2000 --time 0.7s --threads 64 --json";
    let finished = crate::run::Finished::of(scratch.shell(script));
    assert_eq!(finished.code, Some(0), "{finished:?}");
    replayed(&finished.json());
}
