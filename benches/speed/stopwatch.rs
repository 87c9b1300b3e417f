//! Timing closures and whole commands, and printing the results as Markdown.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_backtrack");

pub const FOR_EVER: Duration = Duration::MAX;

pub fn seconds<T>(job: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(job());
    began.elapsed().as_secs_f64()
}

/// The least of several times, since noise only ever adds.
pub fn best_of(runs: usize, time: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(time).take(runs).fold(f64::MAX, f64::min)
}

/// The wall time of a command line with its output dropped, unless it outlasts `patience`.
pub fn command(line: &str, threads: usize, patience: Duration) -> Option<f64> {
    let words = shlex::split(line).expect("a command line");
    let began = Instant::now();
    let mut child = Command::new(&words[0])
        .args(&words[1..])
        .env("RAYON_NUM_THREADS", threads.to_string())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .expect("the command starts");
    // Polling would take time from the cores that are being measured.
    if patience == FOR_EVER {
        return child
            .wait()
            .expect("the command runs")
            .success()
            .then(|| began.elapsed().as_secs_f64());
    }
    while began.elapsed() < patience {
        if let Some(status) = child.try_wait().expect("the command runs") {
            assert!(status.success(), "{line} failed");
            return Some(began.elapsed().as_secs_f64());
        }
        std::thread::sleep(Duration::from_micros(100).max(began.elapsed() / 500));
    }
    child.kill().and_then(|()| child.wait()).expect("the command stops");
    None
}

/// The same for `backtrack`.
pub fn verb(words: &str, threads: usize, patience: Duration) -> Option<f64> {
    command(&format!("'{PROGRAM}' {words}"), threads, patience)
}

pub fn heading(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

/// Two or three digits, in a fitting unit.
pub fn shown(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")];
    let (unit, name) = units.into_iter().find(|&(unit, _)| seconds >= unit).unwrap_or(units[3]);
    format!("{:.1$} {name}", seconds / unit, usize::from(seconds / unit < 10.0))
}
