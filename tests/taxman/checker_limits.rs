//! Limits, progress and threads in checking certificates.

use std::io::{self, Read};
use std::sync::mpsc;
use std::time::Duration;

use perfect_play::taxman::certificate::{Checker, Error, Piece};
use perfect_play::{Cancel, Stop};

const FOUR: &str = "perfect-play taxman certificate 1
cards 4
score 7
picks 3 4
weights 2 2 3 3 4 4
bound
end";

fn stop<T>(result: Result<T, Error>) -> Option<Stop> {
    match result {
        Ok(_) => None,
        Err(Error::Stopped { reason }) => Some(reason),
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn a_node_is_a_line_and_each_call_has_them_all() {
    let checker = Checker::new().node_limit(7);
    assert_eq!(stop(checker.check(FOUR.as_bytes())), None);
    let both = checker.check_pieces(&[FOUR; 2], |text| Ok(text.as_bytes()));
    assert_eq!(
        both.into_iter().map(stop).collect::<Vec<_>>(),
        [None, Some(Stop::NodeLimit)]
    );
    assert_eq!(
        stop(checker.node_limit(6).check(FOUR.as_bytes())),
        Some(Stop::NodeLimit)
    );
}

#[test]
fn a_long_file_is_reported_on_and_stopped() {
    let long = || FOUR.as_bytes().chain(io::repeat(b'\n').take(1 << 20));
    let hurried = Checker::new().time_limit(Duration::ZERO);
    assert_eq!(stop(hurried.check(long())), Some(Stop::TimeLimit));

    let (cancel, (sender, reports)) = (Cancel::new(), mpsc::channel());
    let checker = Checker::new()
        .cancel_with(cancel.clone())
        .on_progress(move |progress| {
            sender.send(progress.nodes()).unwrap();
            cancel.cancel();
        });
    let mut checked = checker.check_pieces(&[()], |()| Ok(long()));
    assert_eq!(stop(checked.remove(0)), Some(Stop::Cancelled));
    assert_eq!(reports.try_iter().collect::<Vec<_>>(), [65_536]);
}

#[test]
fn any_number_of_threads_gives_each_file_its_own_result() {
    let files = [Some(FOUR), Some(""), None].repeat(5);
    let open = |file: &Option<&'static str>| {
        file.map(str::as_bytes)
            .ok_or(io::ErrorKind::NotFound.into())
    };
    let alone = files
        .iter()
        .map(|file| Piece::check(open(file)?))
        .collect::<Vec<_>>();
    for threads in [0, 3, usize::MAX] {
        let together = Checker::new().threads(threads).check_pieces(&files, open);
        assert_eq!(format!("{together:?}"), format!("{alone:?}"));
    }
}
