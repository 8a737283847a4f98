//! The `perfect-play` command, run as a user would run it.

mod answers;
mod bad_input;
mod boxes;
mod certificates;
mod explain;
#[cfg(unix)]
mod files;
mod jobs;
mod play;
mod run;
#[cfg(unix)]
mod signals;
mod solve;
mod table;
mod terminal;
