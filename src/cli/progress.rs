//! A progress bar on standard error, for jobs that turn out to be long.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::search::Progress;

/// A job that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);
const RESOLUTION: u64 = 1000;
const CENTURY: f64 = 3.156e9;

/// Runs `job`, and shows what it reports.
pub fn shown<T>(label: &str, job: impl FnOnce(Progress) -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return job(&|_| ());
    }
    let (share, (running, ended)) = (&AtomicU64::new(0), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (began, mut wait, mut bar) = (Instant::now(), DELAY, None);
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let share = f64::from_bits(share.load(Ordering::Relaxed));
                let bar = bar.get_or_insert_with(|| new_bar(label));
                bar.set_position((share * RESOLUTION as f64) as u64);
                bar.set_message(time_left(began.elapsed(), share));
                wait = REFRESH;
            }
            bar.inspect(ProgressBar::finish_and_clear);
        });
        let _running = running;
        job(&|done| share.store(done.to_bits(), Ordering::Relaxed))
    })
}

fn new_bar(label: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:24}] {percent}% {msg}")
        .expect("the template is valid");
    ProgressBar::new(RESOLUTION)
        .with_style(style.progress_chars("=> "))
        .with_prefix(label.to_owned())
}

fn time_left(elapsed: Duration, share: f64) -> String {
    match elapsed.as_secs_f64() * (1.0 - share) / share {
        _ if share == 0.0 => String::new(),
        CENTURY.. => "more than a century left".to_owned(),
        seconds => {
            format!("about {} left", HumanDuration(Duration::from_secs_f64(seconds.max(1.0))))
        }
    }
}
