//! Keys and signals, each read on a thread of its own, so that the main loop only waits on a
//! channel and always learns when the terminal is gone.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{self, Event, MouseEventKind};

use super::background::{Heard, Listener};
use crate::app::ThemeName;

/// The number of SIGHUP, which also stands for a terminal that is gone without one.
pub const HANGUP: i32 = 1;

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub enum Input {
    Event(Event),
    /// The terminal has said whether it is light or dark.
    Background(ThemeName),
    /// A signal that ends the program.
    Signal(i32),
    Suspend,
}

pub fn watch_keys(sender: Sender<Input>) {
    thread::spawn(move || {
        let mut listener = Listener::default();
        loop {
            let input = match event::read() {
                Ok(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Moved => continue,
                Ok(event) => match listener.hear(&event) {
                    Heard::Other => Input::Event(event),
                    Heard::Piece => continue,
                    Heard::Answer(theme) => Input::Background(theme),
                },
                Err(_) => return drop(sender.send(Input::Signal(HANGUP))),
            };
            if sender.send(input).is_err() {
                return;
            }
        }
    });
}

#[cfg(unix)]
pub fn watch_signals(sender: Sender<Input>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let hangup = sender.clone();
    thread::spawn(move || {
        let input = |signal| {
            if signal == SIGTSTP {
                Input::Suspend
            } else {
                Input::Signal(signal)
            }
        };
        signals
            .forever()
            .try_for_each(|signal| sender.send(input(signal)))
    });
    // Not every process gets SIGHUP when its terminal closes, and crossterm then spins for ever.
    thread::spawn(move || {
        let stdin = io::stdin();
        let mut terminal = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut terminal, None) == Err(rustix::io::Errno::INTR) {}
        terminal[0]
            .revents()
            .contains(PollFlags::HUP)
            .then(|| hangup.send(Input::Signal(HANGUP)))
    });
    Ok(())
}

#[cfg(not(unix))]
#[allow(clippy::unnecessary_wraps, reason = "the Unix version can fail")]
pub fn watch_signals(_: Sender<Input>) -> io::Result<()> {
    Ok(())
}
