//! A program while it runs, and the thread that records it.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::child::Child;
use super::marks::Marks;
use super::recording::{Failure, PATIENCE, Recording};
use super::store::Id;
use super::value::printable;
use super::wire;

const TRACER: &str = include_str!("../../assets/tracer.py");
/// Lines are recorded until there are this many, and the calls of a function that never calls itself.
const MOST_LINES: usize = 100_000;
const MOST_PLAIN_CALLS: usize = 2000;
/// What a Python program may take for itself, on Linux.
const MOST_PROGRAM_BYTES: u64 = 2 << 30;
const GLANCE: Duration = Duration::from_millis(50);

pub struct Launch {
    /// Without it, the first argument is the command.
    pub python: Option<Python>,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    pub input: String,
    pub function: Option<String>,
    pub variable: Option<String>,
    /// Whether a list of numbers is to be drawn as queens on a board.
    pub is_about_queens: bool,
}

pub struct Python {
    pub path: PathBuf,
    pub source: String,
    pub call: Option<String>,
}

pub struct Run {
    pub launch: Launch,
    pub source: Arc<[String]>,
    recording: Mutex<Recording>,
    grown: Condvar,
}

/// Some bytes of the records, or else of other output; none at the end of the records.
type Chunk = (bool, Vec<u8>);

impl Run {
    pub fn start(launch: Launch) -> Result<Arc<Self>, String> {
        let (records, writer) = io::pipe().map_err(|error| error.to_string())?;
        let mut child = spawn(&launch, &writer)?;
        drop(writer);
        let input = launch.python.as_ref().map_or(launch.input.clone(), |Python { path, source, call }| {
            let Launch { arguments, input, function, .. } = &launch;
            json!({
                "path": path.display().to_string(), "source": source, "call": call, "function": function,
                "arguments": arguments, "input": input, "patience": PATIENCE,
                "lines": MOST_LINES, "calls": MOST_PLAIN_CALLS, "bytes": MOST_PROGRAM_BYTES,
            })
            .to_string()
        });
        let ((stdin, stderr), (sender, chunks)) = (child.take_pipes(), sync_channel(16));
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        if let Some(other) = stderr {
            forward(other, false, sender.clone());
        }
        forward(records, true, sender);
        let source =
            launch.python.iter().flat_map(|python| python.source.lines()).map(printable).collect();
        let marks = launch.python.is_none().then(Marks::default);
        let run =
            Arc::new(Self { launch, source, recording: Mutex::default(), grown: Condvar::new() });
        let weak = Arc::downgrade(&run);
        thread::spawn(move || record(&weak, child, &chunks, marks));
        Ok(run)
    }

    pub(super) fn recording(&self) -> MutexGuard<'_, Recording> {
        self.recording.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The recording once it has ended or `is_ready`, or else at the deadline.
    pub(super) fn wait(
        &self,
        deadline: Option<Instant>,
        is_ready: impl Fn(&Recording) -> bool,
    ) -> MutexGuard<'_, Recording> {
        let time = deadline
            .map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
        let waited = self.grown.wait_timeout_while(self.recording(), time, |recording| {
            !recording.has_ended() && !is_ready(recording)
        });
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    /// What went wrong, if the program has ended badly.
    pub fn complaint(&self) -> Option<String> {
        self.recording().complaint()
    }

    /// Ends the recording, and so the program.
    pub(super) fn stop(&self, why: &str) {
        self.recording().end(Some(Failure::Unfit(why.to_owned())), 0, Id::default());
    }
}

fn spawn(launch: &Launch, records: &io::PipeWriter) -> Result<Child, String> {
    let run = |program: &str, arguments: &[&str], other: Option<io::Result<io::PipeWriter>>| {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(launch.folder.join("."))
            .stdin(Stdio::piped())
            .stdout(records.try_clone()?);
        // The order of a set must not change from run to run.
        command.env("PYTHONHASHSEED", "0").env("PYTHONDONTWRITEBYTECODE", "1");
        command.stderr(other.transpose()?.map_or(Stdio::piped(), Stdio::from));
        Child::spawn(command)
    };
    if launch.python.is_none() {
        let words: Vec<_> = launch.arguments.iter().map(String::as_str).collect();
        return run(words[0], &words[1..], Some(records.try_clone()))
            .map_err(|error| format!("cannot run {}: {error}", words[0]));
    }
    // With -c the current folder would come first on the path, and a student's json.py before Python's.
    let script =
        format!("import sys; del sys.path[0]; exec(compile({}, 'tracer', 'exec'))", json!(TRACER));
    let chosen = std::env::var("BACKTRACK_PYTHON").ok();
    let usual: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };
    let names = chosen.as_deref().map_or(usual.to_vec(), |name| vec![name]);
    names.iter().find_map(|name| run(name, &["-c", &script], None).ok()).ok_or_else(|| {
        format!("this needs Python 3.9 or later, and there is no {}; install it, or name it in BACKTRACK_PYTHON", names.join(" or "))
    })
}

fn forward(mut pipe: impl Read + Send + 'static, is_records: bool, sender: SyncSender<Chunk>) {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 15];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send((is_records, buffer[..length].to_vec())).is_ok()
        {}
        is_records.then(|| sender.send((true, Vec::new())))
    });
}

/// Until the program ends, or nobody looks at it any more.
fn record(run: &Weak<Run>, mut child: Child, chunks: &Receiver<Chunk>, mut marks: Option<Marks>) {
    let (mut pending, mut calls, mut quiet) = (Vec::new(), 0, Duration::ZERO);
    // The tracer knows the line, so it gets the first word.
    let patience = Duration::from_secs(if marks.is_some() { PATIENCE } else { 2 * PATIENCE });
    let mut is_closed = false;
    loop {
        let began = Instant::now();
        let chunk = if is_closed {
            Err(RecvTimeoutError::Disconnected)
        } else {
            chunks.recv_timeout(GLANCE)
        };
        if is_closed {
            thread::sleep(GLANCE / 25);
        }
        let Some(run) = run.upgrade() else { return };
        let mut recording = run.recording();
        match chunk {
            Ok((true, bytes)) => {
                is_closed = bytes.is_empty();
                pending.extend(if is_closed && marks.is_some() && !pending.is_empty() {
                    vec![b'\n']
                } else {
                    bytes
                });
                let mut rest = &pending[..];
                while !recording.has_ended()
                    && let Some(length) = match &mut marks {
                        Some(marks) => marks.take(rest, &mut recording),
                        None => wire::take(rest, &mut recording),
                    }
                {
                    rest = &rest[length..];
                }
                pending.drain(..pending.len() - rest.len());
            }
            Ok((false, bytes)) => recording.print(&String::from_utf8_lossy(&bytes)),
            Err(_) => {}
        }
        if let Some(status) = child.process.try_wait().ok().flatten().filter(|_| is_closed) {
            let is_well = status.success() && marks.is_some();
            marks.iter_mut().filter(|_| is_well).for_each(|marks| marks.finish(&mut recording));
            recording.end((!is_well).then(|| Failure::Died(status.to_string())), 0, Id::default());
        }
        // A pause of our own, such as a suspension, does not count.
        quiet = if std::mem::replace(&mut calls, recording.calls) == calls {
            quiet + began.elapsed().min(2 * GLANCE)
        } else {
            Duration::ZERO
        };
        if quiet > patience {
            recording.end(Some(Failure::Stuck), 0, Id::default());
        }
        run.grown.notify_all();
        if recording.has_ended() {
            return;
        }
    }
}
