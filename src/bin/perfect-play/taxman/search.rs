//! Setting up a Tax Man search for a person: all cores, signals and a progress bar.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use perfect_play::taxman::{Error, OPTIMAL_MAX_CARDS, Progress, Solver};

use crate::args::Threads;
use crate::failure::Failure;
use crate::progress::{self, Extent};
use crate::signals::Stopper;
use crate::text::note;

/// With no terminal, as under a scheduler, progress is a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(60);

/// Before this, the speed of the search is not known.
const WARM_UP: Duration = Duration::from_secs(2);

pub struct Search {
    pub solver: Solver,
    pub bar: ProgressBar,
    pub stopper: Stopper,
}

impl Search {
    /// A search that stops at a signal, or once the whole command has had its `time`.
    pub fn new(threads: &Threads, extent: Extent, time: Option<Duration>) -> Result<Self, Failure> {
        let stopper =
            Stopper::start(time).map_err(|error| format!("cannot listen for signals: {error}"))?;
        let bar = progress::bar(extent);
        let (shown, began) = (bar.clone(), Instant::now());
        let (mut pace, mut last_log) = (Pace { began, last: None }, began);
        let show = move |progress: Progress| {
            let (n, best, bound) = (progress.n(), progress.score(), progress.upper_bound());
            let mut message = format!("n = {n}: best {best}, bound {bound}");
            if let Some(seconds) = pace.time_left(progress) {
                message += &format!(", about {} left", roughly(seconds));
            }
            if !shown.is_hidden() {
                shown.set_message(message);
            } else if last_log.elapsed() >= LOG_INTERVAL && pace.began.elapsed() >= LOG_INTERVAL {
                last_log = Instant::now();
                note(message);
            }
        };
        let solver = Solver::new()
            .threads(threads.count())
            .cancel_with(stopper.cancel.clone())
            .on_progress(show);
        Ok(Self {
            solver,
            bar,
            stopper,
        })
    }

    /// A search of `n` cards whose limit is `time`. With none, it warns of a board that may take very long.
    pub fn of_board(n: u32, threads: &Threads, time: Option<Duration>) -> Result<Self, Failure> {
        let mut search = Self::new(threads, time.map_or(Extent::Unknown, Extent::Time), None)?;
        if let Some(time) = time {
            search.solver = search.solver.time_limit(time);
        } else if n > OPTIMAL_MAX_CARDS {
            let warning = format!(
                "past {OPTIMAL_MAX_CARDS} cards a proof can take very long: press Ctrl-C, or set --time"
            );
            search.bar.suspend(|| note(warning));
        }
        Ok(search)
    }

    /// The ending of a command whose best game so far is an answer, unless a signal cut it short.
    pub fn ending(&self, is_proved: bool) -> Result<(), Failure> {
        match !is_proved && self.stopper.is_interrupted() {
            true => Err(Failure::Interrupted(String::new())),
            false => Ok(()),
        }
    }

    /// The failure for a search that was stopped before `goal`. `rest` tells what is left of it.
    pub fn stopped(&self, goal: &str, rest: &str) -> Failure {
        if self.stopper.is_interrupted() {
            Failure::Interrupted(format!("; {rest}"))
        } else {
            Failure::Unfinished(format!("the time ran out before {goal}; {rest}"))
        }
    }
}

/// Refuses a board before anything is said or written about it.
pub fn check_size(n: u32, limit: u32) -> Result<(), Failure> {
    if n > limit {
        return Err(Error::BoardTooLarge { n, limit }.into());
    }
    Ok(())
}

/// How fast the search of the present board or part goes.
struct Pace {
    began: Instant,
    last: Option<Progress>,
}

impl Pace {
    fn time_left(&mut self, now: Progress) -> Option<f64> {
        let is_new_search = |last: Progress| last.n() != now.n() || last.nodes() > now.nodes();
        if self.last.replace(now).is_none_or(is_new_search) {
            self.began = Instant::now();
        }
        let elapsed =
            Some(self.began.elapsed()).filter(|&elapsed| elapsed >= WARM_UP && now.nodes() > 0)?;
        Some(elapsed.as_secs_f64() * now.nodes_left()? as f64 / now.nodes() as f64)
    }
}

fn roughly(seconds: f64) -> String {
    let units = [
        (365.0 * 86_400.0, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
    ];
    let (size, name) =
        (units.into_iter().find(|(size, _)| seconds >= 2.0 * size)).unwrap_or((1.0, "seconds"));
    format!("{:.0} {name}", (seconds / size).max(2.0))
}
