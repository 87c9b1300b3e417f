//! Keys, read on a thread of their own, so that the main loop only waits on a channel and always
//! learns when the terminal is gone.

use std::sync::mpsc::{Receiver, SendError, Sender, channel};
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{self, Event, MouseEventKind};

use super::sieve::{Sieve, Sifted};
use super::{guard, signals};
use crate::app::ThemeName;
use crate::app::keys::Key;

/// How long the main loop has to end by itself. It may be stuck in somebody's own problem, or in
/// a write to a terminal that has stalled.
const GRACE: Duration = Duration::from_secs(2);

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub enum Input {
    Event(Event),
    /// The terminal has said whether it is light or dark.
    Background(ThemeName),
    /// A signal that ends the program.
    Signal(i32),
    /// The process was stopped, and others may have used the terminal since.
    Continued,
}

/// All that comes from outside. Dropping it leaves the keyboard to the rest of the program.
pub struct Inputs {
    pub queue: Receiver<Input>,
    sender: Sender<Input>,
    _wake_reader: WakeReader,
}

/// Once the queue is closed, any event makes the reading thread end.
struct WakeReader;

impl Drop for WakeReader {
    fn drop(&mut self) {
        signals::feign_resize();
    }
}

impl Inputs {
    /// Catches signals, which must be done before there is anything to restore.
    pub fn new() -> io::Result<Self> {
        let (sender, queue) = channel();
        signals::send_to(sender.clone())?;
        Ok(Self { queue, sender, _wake_reader: WakeReader })
    }

    pub fn watch_keys(&self) {
        let sender = self.sender.clone();
        thread::spawn(move || read_keys(&sender));
    }
}

fn read_keys(sender: &Sender<Input>) -> Result<(), SendError<Input>> {
    let mut sieve = Sieve::default();
    while let Ok(event) = event::read() {
        match event {
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => continue,
            Event::Key(key) if Key::of(key) == Some(Key::Control('c')) => {
                insist(sender.clone(), signals::INTERRUPT);
            }
            _ => {}
        }
        match sieve.sift(&event) {
            Sifted::Genuine => sender.send(Input::Event(event))?,
            Sifted::Answer(theme) => sender.send(Input::Background(theme))?,
            Sifted::Piece => {}
        }
    }
    end(sender, signals::HANGUP)
}

/// Ends the session as `signal` demands. Fails if it has ended already.
pub fn end(sender: &Sender<Input>, signal: i32) -> Result<(), SendError<Input>> {
    sender.send(Input::Signal(signal))?;
    insist(sender.clone(), signal);
    Ok(())
}

/// Ends the program if the session is still there after the time of grace.
fn insist(sender: Sender<Input>, signal: i32) {
    thread::spawn(move || {
        thread::sleep(GRACE);
        if sender.send(Input::Signal(signal)).is_ok() {
            guard::abandon(signals::EXIT_BASE + signal);
        }
    });
}
