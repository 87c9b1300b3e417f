//! Signals and job control, which only Unix has.

/// The number of SIGHUP, which also stands for a terminal that is gone without one.
pub const HANGUP: i32 = 1;
pub const INTERRUPT: i32 = 2;
/// A program that a signal ends exits with this plus the signal's number.
pub const EXIT_BASE: i32 = 128;

#[cfg(not(unix))]
pub use elsewhere::{feign_resize, send_to, stop_job};
#[cfg(unix)]
pub use unix::{feign_resize, send_to, stop_job};

#[cfg(unix)]
mod unix {
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
    use std::sync::mpsc::Sender;
    use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
    use std::time::Duration;
    use std::{io, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{Signal, kill_current_process_group};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
    use signal_hook::iterator::Signals;
    use signal_hook::{flag, low_level};

    use crate::terminal::input::{self, Input};

    const ENDING: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    /// The time for a signal to take effect when another thread is the one to receive it.
    const DELIVERY: Duration = Duration::from_millis(50);

    /// The latest session. Handlers cannot be removed, so all sessions share one set.
    static SESSION: Mutex<Option<Sender<Input>>> = Mutex::new(None);
    /// The last of the ending signals, or 0.
    static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
    /// Whether the stop is the session's own, after which it takes the terminal unprompted.
    static IS_SUSPENDED: AtomicBool = AtomicBool::new(false);

    fn session() -> MutexGuard<'static, Option<Sender<Input>>> {
        SESSION.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn send_to(sender: Sender<Input>) -> io::Result<()> {
        CAUGHT.store(0, Ordering::SeqCst);
        if session().replace(sender).is_none() {
            for signal in ENDING {
                flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
            }
            let mut signals = Signals::new(ENDING.into_iter().chain([SIGCONT]))?;
            thread::spawn(move || signals.forever().for_each(pass_on));
            thread::spawn(watch_for_hangup);
        }
        Ok(())
    }

    fn pass_on(signal: i32) {
        let Some(sender) = &*session() else { return };
        if signal == SIGCONT {
            if !IS_SUSPENDED.load(Ordering::SeqCst) {
                let _ = sender.send(Input::Continued);
            }
        } else if input::end(sender, signal).is_err() {
            // The screen is closed, and the program that opened it has gone on to other things.
            let _ = low_level::emulate_default_handler(signal);
        }
    }

    /// Not every process gets SIGHUP when its terminal closes, and crossterm then spins for ever.
    fn watch_for_hangup() {
        let stdin = io::stdin();
        let mut terminal = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut terminal, None) == Err(rustix::io::Errno::INTR) {}
        if terminal[0].revents().contains(PollFlags::HUP)
            && let Some(sender) = &*session()
        {
            let _ = input::end(sender, SIGHUP);
        }
    }

    /// Stops until the job is continued, and returns any ending signal that came meanwhile.
    pub fn stop_job() -> Option<i32> {
        IS_SUSPENDED.store(true, Ordering::SeqCst);
        // The whole group stops, or else a wrapper script would leave the shell waiting. Unlike
        // SIGSTOP, this signal is discarded where no shell could continue us, as in `xterm -e`.
        // That holds only while it has no handler.
        let _ = kill_current_process_group(Signal::TSTP);
        thread::sleep(DELIVERY);
        IS_SUSPENDED.store(false, Ordering::SeqCst);
        Some(CAUGHT.load(Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
    }

    pub fn feign_resize() {
        let _ = low_level::raise(SIGWINCH);
    }
}

#[cfg(not(unix))]
mod elsewhere {
    use std::io;
    use std::sync::mpsc::Sender;

    use crate::terminal::input::Input;

    #[allow(clippy::unnecessary_wraps, reason = "the Unix version can fail")]
    pub fn send_to(_: Sender<Input>) -> io::Result<()> {
        Ok(())
    }

    pub fn stop_job() -> Option<i32> {
        None
    }

    pub fn feign_resize() {}
}
