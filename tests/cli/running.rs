//! A child process that cannot hang its test, or outlive it.

use std::io::{Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

/// Far longer than any test takes, on a busy machine too.
pub const DEADLINE: Duration = Duration::from_secs(300);

const POLL: Duration = Duration::from_millis(1);

/// It is killed when dropped, or at the [`DEADLINE`], which ends any wait for it or its pipes.
pub struct Running {
    child: Arc<Mutex<Child>>,
    /// Dropping this dismisses the thread that keeps the deadline.
    _watch: mpsc::Sender<()>,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        #[cfg(unix)]
        stop_passing_on_ignored_signals();
        let piped = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let child = Arc::new(Mutex::new(child));
        let (watched, (watch, dismissed)) = (Arc::clone(&child), mpsc::channel());
        thread::spawn(move || {
            let _ = dismissed.recv_timeout(DEADLINE);
            let _ = watched.lock().unwrap().kill();
        });
        Self {
            child,
            _watch: watch,
            stdin,
            stdout,
            stderr,
        }
    }

    pub fn type_in(&mut self, keys: impl AsRef<[u8]>) {
        self.stdin
            .as_mut()
            .unwrap()
            .write_all(keys.as_ref())
            .unwrap();
    }

    /// Ends its input, and gives its exit code and the rest of its output and of its errors.
    pub fn wait(mut self) -> (Option<i32>, String, String) {
        fn text(pipe: Option<impl Read>) -> String {
            pipe.map_or(String::new(), |pipe| std::io::read_to_string(pipe).unwrap())
        }
        self.stdin = None;
        let stderr = self.stderr.take();
        let errors = thread::spawn(|| text(stderr));
        let out = text(self.stdout.take());
        loop {
            if let Some(status) = self.child.lock().unwrap().try_wait().unwrap() {
                return (status.code(), out, errors.join().unwrap());
            }
            thread::sleep(POLL);
        }
    }

    /// Fails if it ends before `is_ready` holds.
    #[cfg(unix)]
    #[track_caller]
    pub fn wait_until(&self, is_ready: impl Fn() -> bool) -> &Self {
        while !is_ready() {
            let status = self.child.lock().unwrap().try_wait().unwrap();
            assert_eq!(status, None);
            thread::sleep(POLL);
        }
        self
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let id = self.child.lock().unwrap().id();
        assert!(shell_succeeds(&format!("kill -{name} {id}")));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let mut child = self.child.lock().unwrap();
        let _ = child.kill().and_then(|()| child.wait());
    }
}

/// Reads up to the end of `words`, and returns what was read.
#[cfg(unix)]
#[track_caller]
pub fn read_past(pipe: &mut Option<impl Read>, words: &str) -> String {
    let (mut read, mut byte) = (Vec::new(), [0]);
    while !read.ends_with(words.as_bytes()) {
        let is_open = pipe.as_mut().unwrap().read_exact(&mut byte).is_ok();
        assert!(is_open, "no {words:?} in {}", read.escape_ascii());
        read.extend(byte);
    }
    String::from_utf8(read).unwrap()
}

#[cfg(unix)]
pub fn shell_succeeds(script: &str) -> bool {
    Command::new("sh")
        .args(["-c", script])
        .status()
        .unwrap()
        .success()
}

/// Under `nohup` or `&`, the tests start with signals ignored, and so would the command. A signal
/// that is caught and dropped is as harmless here, but a child starts with its default.
#[cfg(unix)]
fn stop_passing_on_ignored_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    static DONE: std::sync::Once = std::sync::Once::new();
    DONE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            if shell_succeeds(&format!("kill -{signal} $$")) {
                signal_hook::flag::register(signal, Arc::default()).unwrap();
            }
        }
    });
}
