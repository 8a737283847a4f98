//! Stopping a search cleanly: on Ctrl-C, on a scheduler's signal, or when the time is up.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};
use std::{fs, io, process, thread};

use perfect_play::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::INTERRUPTED;

const POLL: Duration = Duration::from_millis(10);

/// `timeout` and schedulers send one signal twice, so only a later one ends the program at once.
const GRACE: Duration = Duration::from_secs(1);

/// A program that is blocked, as on a pipe, never sees the first signal, and is ended after this.
const PATIENCE: Duration = Duration::from_secs(15);

pub struct Stopper {
    pub cancel: Cancel,
    interrupted: Arc<AtomicBool>,
}

impl Stopper {
    /// Starts to listen for signals, and to count down `time`.
    pub fn start(time: Option<Duration>) -> io::Result<Self> {
        let signalled = listen(&stopping_signals())?;
        let interrupted = Arc::new(AtomicBool::new(false));
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let stopper = Self {
            cancel: Cancel::new(),
            interrupted: Arc::clone(&interrupted),
        };
        let cancel = stopper.cancel.clone();
        thread::Builder::new().spawn(move || {
            let mut first_signal: Option<Instant> = None;
            loop {
                if signalled.swap(false, SeqCst) {
                    if first_signal.get_or_insert_with(Instant::now).elapsed() > GRACE {
                        process::exit(INTERRUPTED.into());
                    }
                    interrupted.store(true, SeqCst);
                }
                if first_signal.is_some_and(|time| time.elapsed() > PATIENCE) {
                    process::exit(INTERRUPTED.into());
                }
                if first_signal.is_some() || deadline.is_some_and(|end| Instant::now() >= end) {
                    cancel.cancel();
                }
                thread::sleep(POLL);
            }
        })?;
        Ok(stopper)
    }

    /// Whether a signal has come, as against the time's running out.
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(SeqCst)
    }
}

/// Ends the program at the first of `signals`, whatever it is doing, after a call to `tidy`.
pub fn exit_on(signals: &[c_int], tidy: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let signalled = listen(signals)?;
    thread::Builder::new().spawn(move || {
        while !signalled.load(SeqCst) {
            thread::sleep(POLL);
        }
        tidy();
        process::exit(INTERRUPTED.into())
    })?;
    Ok(())
}

/// A flag that each of `signals` sets.
fn listen(signals: &[c_int]) -> io::Result<Arc<AtomicBool>> {
    let signalled = Arc::new(AtomicBool::new(false));
    for &signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    Ok(signalled)
}

/// Those that the parent has not set to be ignored, as `nohup` does.
pub fn stopping_signals() -> Vec<c_int> {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        #[cfg(unix)]
        Some(ignored) => [SIGINT, SIGTERM, signal_hook::consts::SIGHUP]
            .into_iter()
            .filter(|signal| ignored >> (signal - 1) & 1 == 0)
            .collect(),
        // Where the system does not say, a hang-up is left as it was inherited.
        _ => vec![SIGINT, SIGTERM],
    }
}
