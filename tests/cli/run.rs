//! Running the command in a scratch folder.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, process};

use crate::running::{DEADLINE, Running};

const PROGRAM: &str = env!("CARGO_BIN_EXE_perfect-play");

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Finished {
    pub fn of(child: Running) -> Self {
        let (code, out, err) = child.wait();
        Self { code, out, err }
    }

    /// The output of a run that succeeded and had nothing to remark.
    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.code == Some(0) && self.err.is_empty(), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }

    #[track_caller]
    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        let parse = |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{self:?}"));
        self.out.lines().map(parse).collect()
    }

    /// Asserts that the run printed only one line, which names `cause`, and exited with `code`.
    #[track_caller]
    pub fn fails(&self, code: i32, cause: &str) {
        let is_one_line = self.out.is_empty() && self.err.lines().count() == 1;
        assert!(
            self.code == Some(code) && is_one_line && self.err.contains(cause),
            "{cause}: {self:?}"
        );
    }
}

/// A folder that is removed when dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name = format!(
            "cli-{}-{}",
            process::id(),
            MADE.fetch_add(1, Ordering::Relaxed)
        );
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    /// `line` is split at spaces, and then `~` stands for a space within an argument.
    pub fn start(&self, line: &str) -> Running {
        let words = line.split_whitespace().map(|word| word.replace('~', " "));
        let mut command = match cfg!(unix) {
            true => shell(r#"exec "$0" "$@""#),
            false => Command::new(PROGRAM),
        };
        Running::start(command.args(words).current_dir(&self.0))
    }

    /// Starts a shell script, in which `$0` is the command. It must `exec` that, since only the
    /// shell's own process is killed.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Running {
        Running::start(shell(script).current_dir(&self.0))
    }

    pub fn run(&self, line: &str) -> Finished {
        Finished::of(self.start(line))
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub fn run(line: &str) -> Finished {
    Scratch::new().run(line)
}

pub fn run_typing(line: &str, input: impl AsRef<[u8]>) -> Finished {
    let scratch = Scratch::new();
    let mut child = scratch.start(line);
    child.type_in(input);
    Finished::of(child)
}

/// The cap on processor time ends a search even if the tests themselves are killed.
fn shell(script: &str) -> Command {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let seconds = DEADLINE.as_secs() * cores as u64;
    let script = format!("ulimit -t {seconds} 2>&-; {script}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, PROGRAM]);
    command
}

/// Presses Ctrl-C once `is_ready` holds.
#[cfg(unix)]
pub fn interrupt(child: Running, is_ready: impl Fn() -> bool) -> Finished {
    child.wait_until(is_ready).signal("INT");
    Finished::of(child)
}
