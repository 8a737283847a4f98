//! Reading what the player types.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};
use signal_hook::consts::SIGINT;

use super::terminal::Terminal;
use crate::failure::Failure;
use crate::signals;

const LONGEST_LINE: u64 = 200;

/// At a terminal, a line editor with the earlier lines as its history.
pub struct Keyboard {
    editor: Option<DefaultEditor>,
    ignores_ctrl_c: bool,
}

impl Keyboard {
    /// From now on, a signal ends the program and leaves the terminal as it was.
    pub fn new(is_shown_on_terminal: bool) -> Result<Self, Failure> {
        let config = Config::builder()
            .auto_add_history(true)
            .behavior(Behavior::PreferTerm);
        let can_edit = is_shown_on_terminal && io::stdin().is_terminal();
        let terminal: Option<Terminal> = can_edit.then(Terminal::open).flatten();
        // The editor takes SIGINT for itself: see what is ignored before, and listen after.
        let stopping = signals::stopping_signals();
        let editor =
            (terminal.as_ref()).and_then(|_| DefaultEditor::with_config(config.build()).ok());
        signals::exit_on(&stopping, || terminal.map_or((), Terminal::restore))
            .map_err(|error| format!("cannot listen for signals: {error}"))?;
        Ok(Self {
            editor,
            ignores_ctrl_c: !stopping.contains(&SIGINT),
        })
    }

    /// `None` at the end of input.
    pub fn ask(&mut self, prompt: &str, out: &mut dyn Write) -> Result<Option<String>, Failure> {
        let failed = |error: &dyn std::error::Error| format!("cannot read the input: {error}");
        let Some(editor) = &mut self.editor else {
            write!(out, "{prompt}")?;
            out.flush()?;
            let line = read_line().map_err(|error| failed(&error))?;
            // Nothing echoes the end of a line that was not typed.
            if line.is_none() || !io::stdin().is_terminal() {
                writeln!(out)?;
            }
            return Ok(line);
        };
        out.flush()?;
        match editor.readline(prompt) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) if self.ignores_ctrl_c => Ok(Some(String::new())),
            Err(ReadlineError::Interrupted) => Err(Failure::Interrupted(String::new())),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(failed(&error).into()),
        }
    }
}

/// `None` at the end of input. An overlong line is cut, and marked so that it is no move.
fn read_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let mut limited = input.by_ref().take(LONGEST_LINE);
    limited.read_until(b'\n', &mut line)?;
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.extend(b"...");
    }
    let text = String::from_utf8_lossy(&line);
    Ok((!text.is_empty()).then(|| text.trim_start_matches('\u{feff}').into()))
}
