//! Rival runs and odd paths.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::run::{Finished, Scratch, interrupt, run_typing};
use crate::running::read_past;

fn assert_proves_twelve(text: &str) {
    assert!(
        run_typing("taxman check -", text)
            .success()
            .contains("scores 50")
    );
}

#[test]
fn a_second_run_on_one_table_is_refused_but_a_reader_is_not() {
    let scratch = Scratch::new();
    scratch.write("t", "5059 8000000\n");
    let mut first = scratch.start("taxman table 5059..5061 --out t");
    read_past(&mut first.stderr, "carrying on");
    symlink("t", scratch.0.join("link")).unwrap();
    fs::hard_link(scratch.0.join("t"), scratch.0.join("hard")).unwrap();
    let assert_refused = |name: &str| {
        scratch
            .run(&format!("taxman table 5059 --out {name}"))
            .fails(2, "another run is writing to it");
    };
    ["t", "link", "hard"].into_iter().for_each(assert_refused);
    // A run that ends removes this file, and another user may be unable to open it.
    let beside = scratch.0.join("t.perfect-play-lock");
    fs::remove_file(&beside).unwrap();
    assert_refused("t");
    symlink("missing/lock", &beside).unwrap();
    assert_refused("t");

    assert_eq!(scratch.read("t"), "5059 8000000\n");
    assert_eq!(interrupt(first, || true).code, Some(130));
    assert_eq!(scratch.read("t"), "5059 8000000\n");
}

#[test]
fn a_draft_left_by_a_process_of_the_same_number_is_no_obstacle() {
    let scratch = Scratch::new();
    Finished::of(scratch.shell("touch c.$$.partial && exec $0 taxman solve 12 --certificate c"))
        .success();
    assert_proves_twelve(&scratch.read("c"));
}

#[test]
fn a_file_that_is_open_already_is_added_to() {
    let scratch = Scratch::new();
    for redirection in [
        "/dev/stdout >> log",
        "/dev/stderr 2>> log",
        "/dev/fd/3 3>> log",
        "log >> log",
    ] {
        scratch.write("log", "older\n");
        Finished::of(scratch.shell(&format!(
            "exec $0 taxman solve 12 --certificate {redirection}"
        )))
        .success();
        let log = scratch.read("log");
        let end = log.find("\nend\n").unwrap() + "\nend\n".len();
        assert_proves_twelve(log[..end].strip_prefix("older\n").unwrap());
    }
}

#[test]
fn a_dash_is_standard_output_with_nothing_mixed_in() {
    let scratch = Scratch::new();
    let finished = scratch.run("taxman solve 12 --certificate -");
    assert!(finished.code == Some(0) && finished.err.contains("optimal"));
    assert_proves_twelve(&finished.out);
    assert_eq!(
        scratch.run("taxman table 11..12 --out -").success(),
        "11 44\n12 50\n"
    );
    assert_eq!(scratch.file_count(), 0);
}

#[test]
fn a_dangling_link_is_followed() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.0.join("d")).unwrap();
    for name in ["c", "t"] {
        symlink(format!("{name}-end"), scratch.0.join("d").join(name)).unwrap();
    }
    scratch.run("taxman solve 12 --certificate d/c").success();
    scratch.run("taxman table 12 --out d/t").success();
    assert!(scratch.0.join("d/c").is_symlink());
    assert_proves_twelve(&scratch.read("d/c-end"));
    assert_eq!(scratch.read("d/t-end"), "12 50\n");

    symlink("loop", scratch.0.join("loop")).unwrap();
    scratch
        .run("taxman solve 12 --certificate loop")
        .fails(2, "circle");
}

#[test]
fn a_read_only_file_is_refused() {
    let scratch = Scratch::new();
    scratch.write("f", "11 44\n");
    fs::set_permissions(scratch.0.join("f"), fs::Permissions::from_mode(0o444)).unwrap();
    scratch
        .run("taxman solve 12 --certificate f")
        .fails(2, "read-only");
    assert_eq!(scratch.run("taxman table 11..12 --out f").code, Some(2));
    assert_eq!(scratch.run("taxman table 11 --out f").code, Some(0));
    assert_eq!(
        (scratch.read("f").as_str(), scratch.file_count()),
        ("11 44\n", 1)
    );
}

/// Shows the order of the calls that put things on disk.
#[test]
#[ignore = "needs strace"]
fn what_is_reported_done_is_on_disk() {
    let scratch = Scratch::new();
    let calls = "fsync,fdatasync,write,rename,renameat,renameat2";
    let script = format!(
        "exec strace -y -o calls -e trace={calls} $0 taxman table 11..12 --out t --certificates d --json"
    );
    Finished::of(scratch.shell(&script)).success();
    let step = |call: &str| match call.split_once('(')? {
        ("fsync", file) if file.contains(".partial>") => Some("certificate"),
        (name, _) if name.starts_with("rename") => Some("name"),
        ("fsync", file) if file.contains("/d>") => Some("folder"),
        ("fdatasync", _) => Some("line"),
        ("write", file) if file.starts_with("1<") => Some("report"),
        _ => None,
    };
    let steps: Vec<&str> = scratch.read("calls").lines().filter_map(step).collect();
    assert_eq!(
        steps,
        ["certificate", "name", "folder", "line", "report"].repeat(2)
    );
}

#[test]
#[ignore = "needs strace"]
fn a_disk_that_cannot_sync_keeps_the_work_and_one_that_fails_does_not() {
    let scratch = Scratch::new();
    let failing = |error: &str, line: &str| {
        let fault = format!("inject=fsync,fdatasync,fchmod:error={error}");
        Finished::of(scratch.shell(&format!("exec strace -f -o /dev/null -e {fault} $0 {line}")))
    };
    for error in ["EOPNOTSUPP", "ENOSYS", "EINVAL"] {
        scratch.write("c", "older");
        for line in [
            "taxman solve 12 --certificate c --svg picture".into(),
            format!("taxman table 11..12 --out {error}.txt --certificates {error}"),
            format!("taxman split 12 --parts 2 --dir {error}.job"),
            format!("taxman work {error}.job"),
            format!("taxman check c {error} {error}.job --table {error}.txt"),
        ] {
            failing(error, &line).success();
        }
    }
    failing("EIO", "taxman solve 12 --certificate lost").fails(2, "lost: ");
    assert!(!scratch.0.join("lost").exists());
}
