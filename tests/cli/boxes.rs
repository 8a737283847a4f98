use serde_json::json;

use crate::run::run;

#[test]
fn boxes_can_be_typed_in_any_usual_way() {
    for boxes in [
        "7 8 17",
        "7,8,17",
        "(7,~8,~17)",
        "(7, 8, 17)",
        "[7,8,17]",
        "7, 8, 17,",
    ] {
        assert_eq!(
            run(&format!("boxes solve {boxes}")).success(),
            "(7, 8, 17) is winning:
  empty box 3 and move 1 into it from box 2, leaving (7, 7, 1)
the fastest win takes 7 moves:
  empty box 3 and move 3 into it from box 2, leaving (7, 5, 3)\n"
        );
    }
    assert_eq!(
        run("boxes solve 2 6 10").success(),
        "(2, 6, 10) is losing: no move wins\n"
    );
}

#[test]
fn json_gives_the_position_after_a_winning_move() {
    let most = u64::MAX;
    for (boxes, after) in [
        (vec![1, 6, 9], json!([1, 5, 1])),
        (vec![1, 1, 1], json!(null)),
        (vec![most, most - 1, most], json!([most, most - 2, 1])),
        (vec![3, 5], json!(null)),
        (vec![12, 14, 15, 40], json!(null)),
        (vec![2, 2, 2, 2, 2], json!([1, 1, 2, 2, 2])),
    ] {
        let printed = run(&format!("boxes solve {boxes:?} --json")).json();
        assert_eq!(
            ["boxes", "winning", "after"].map(|key| &printed[key]),
            [&json!(boxes), &json!(!after.is_null()), &after]
        );
    }
}

#[test]
fn the_fastest_win_stands_beside_the_first() {
    let result = run("boxes solve 2 29 1 --json").json();
    assert_eq!(
        ["after", "fastest", "length"].map(|key| &result[key]),
        [&json!([1, 29, 1]), &json!([1, 1, 1]), &json!(1)]
    );
    assert!(run("boxes solve 2 6 10 --json").json()["fastest"].is_null());
    assert!(
        run("boxes solve 1 2 1")
            .success()
            .ends_with("that is the fastest win, in 1 move\n")
    );
}

#[test]
fn a_long_search_gives_up_at_its_time_limit() {
    run("boxes solve 100 200 300 400 500 --time 10ms").fails(3, "the time ran out");
    assert!(
        run("boxes solve 7 8 17 --time 10ms")
            .success()
            .contains("winning")
    );
}

#[test]
fn commas_that_could_mark_thousands_are_refused() {
    for boxes in ["1,500 2,500 3,500", "1,500 2 3", "(1,500,~2,500,~3)"] {
        run(&format!("boxes solve {boxes}")).fails(2, "1,500 is ambiguous");
    }
    for boxes in ["1,500,2", "1, 500, 2"] {
        let result = run(&format!("boxes solve {boxes} --json")).json();
        assert_eq!(result["boxes"], serde_json::json!([1, 500, 2]));
    }
}

#[test]
fn json_also_gives_the_counts_as_strings() {
    let result = run("boxes solve 9007199254740993 9007199254740994 5 --json").json();
    assert_eq!(result["boxes_strings"][0], "9007199254740993");
    for place in 0..3 {
        assert_eq!(
            result["after_strings"][place],
            result["after"][place].to_string()
        );
    }
    assert!(run("boxes solve 2 6 10 --json").json()["after_strings"].is_null());
}

#[test]
fn a_certificate_is_saved_and_checked() {
    let scratch = crate::run::Scratch::new();
    for boxes in ["2 4 6 8 10", "2 6 10"] {
        let solved = scratch
            .run(&format!("boxes solve {boxes} --certificate c --json"))
            .json();
        assert_eq!(
            solved["winning"],
            run(&format!("boxes solve {boxes} --json")).json()["winning"]
        );
        let checked = scratch.run("boxes check c --json").json();
        for key in ["boxes", "winning", "after"] {
            assert_eq!(checked[key], solved[key]);
        }
    }
    assert_eq!(
        scratch.run("boxes check c").success(),
        "proved: (2, 6, 10) is losing: no move wins\n"
    );
    let proof = scratch.run("boxes solve 2 6 10 --certificate -").out;
    assert_eq!(proof, scratch.read("c"));
    crate::run::run_typing(
        "boxes check -",
        proof.replace("boxes 2 6 10", "boxes 2 6 12"),
    )
    .fails(1, "rejected: line");

    scratch
        .run("boxes solve 200 400 600 800 1000 1200 --certificate c --time 20ms")
        .fails(3, "no certificate was saved");
    assert_eq!((scratch.read("c"), scratch.file_count()), (proof, 1));
    scratch
        .run("boxes solve 0 1 --certificate c")
        .fails(2, "empty");
}

#[test]
fn a_label_gives_its_boxes_in_digits_after_an_optional_plus() {
    let proof = run("boxes solve 1 2 4 --certificate -").out;
    let check =
        |label| crate::run::run_typing("boxes check - --json", proof.replace("boxes 1 2 4", label));
    for label in ["boxes +1 2 4", "boxes\t01  +02%0A4", "%20boxes%0C1%0D%32 4"] {
        assert_eq!(check(label).json()["boxes"], json!([1, 2, 4]), "{label}");
    }
    for label in [
        "Boxes 1 2 4",
        "boxes 1,2,4",
        "boxes -1 2 4",
        "boxes ++1 2 4",
        "boxes + 1 2 4",
        "boxes 1%0B2 4",
        "boxes 1 2 4 more",
        "boxes 1 2 18446744073709551616",
    ] {
        check(label).fails(1, "not for boxes");
    }
}
