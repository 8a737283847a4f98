//! The terminal that the line editor takes over, and giving it back at a signal.

/// On these the editor edits nothing, and writes its prompt to standard output.
const PLAIN_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

/// A terminal on which lines can be edited, and its modes before any were.
pub struct Terminal {
    #[cfg(unix)]
    device: std::fs::File,
    #[cfg(unix)]
    modes: rustix::termios::Termios,
}

fn is_plain() -> bool {
    let kind: String = std::env::var("TERM").unwrap_or_default();
    PLAIN_TERMINALS.contains(&kind.to_ascii_lowercase().as_str())
}

#[cfg(unix)]
impl Terminal {
    /// With no device of its own to open, the editor would also fall back on standard output.
    pub fn open() -> Option<Self> {
        let mut options = std::fs::File::options();
        let device = options.read(true).write(true).open("/dev/tty").ok()?;
        let modes = rustix::termios::tcgetattr(&device).ok()?;
        (!is_plain()).then_some(Self { device, modes })
    }

    pub fn restore(mut self) {
        use rustix::termios::{OptionalActions, tcgetpgrp, tcsetattr};
        use std::io::Write;

        const BRACKETED_PASTE_OFF: &str = "\x1b[?2004l";

        // A job in the background has given the terminal back, and would be stopped for touching it.
        if tcgetpgrp(&self.device) == Ok(rustix::process::getpgrp()) {
            let _ = tcsetattr(&self.device, OptionalActions::Now, &self.modes);
            let _ = writeln!(self.device, "{BRACKETED_PASTE_OFF}");
        }
    }
}

/// Here no signal comes while a line is being edited.
#[cfg(not(unix))]
impl Terminal {
    pub fn open() -> Option<Self> {
        (!is_plain()).then_some(Self {})
    }

    pub fn restore(self) {}
}
