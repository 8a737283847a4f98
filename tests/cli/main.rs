//! The `perfect-play` command, run as a user would run it.

mod answers;
mod bad_input;
mod boxes;
mod certificates;
#[cfg(unix)]
mod drafts;
mod explain;
#[cfg(unix)]
mod files;
mod jobs;
#[cfg(target_os = "linux")]
mod keyboard;
mod play;
mod run;
mod running;
#[cfg(unix)]
mod signals;
mod solve;
mod table;
mod terminal;
mod times;
