//! Taking over the terminal, and giving it back however the program ends.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::execute;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};

/// The exit code of a Rust program that panics.
const PANICKED: i32 = 101;

static IS_ENTERED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    Captured,
    /// Left to the terminal, for selecting text.
    Free,
}

/// Restores the terminal when dropped.
pub struct Guard {
    mouse: Mouse,
}

impl Guard {
    pub fn enter(mouse: Mouse) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // After a panic on any thread, the main loop must not draw on the restored terminal.
            let _no_more_frames = io::stdout().lock();
            let was_entered = restore();
            report(panic);
            if was_entered {
                std::process::exit(PANICKED);
            }
        }));
        // Under NO_COLOR the theme sets no color. Crossterm would erase bold and reverse too.
        crossterm::style::force_color_output(true);
        let guard = Self { mouse };
        guard.take_over()?;
        Ok(guard)
    }

    fn take_over(&self) -> io::Result<()> {
        IS_ENTERED.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Hide)?;
        if self.mouse == Mouse::Captured {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        Ok(())
    }

    /// Gives the terminal to the shell until the job is continued.
    pub fn suspend(&self) -> io::Result<()> {
        restore();
        // The whole group stops, or else a wrapper script would leave the shell waiting.
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::STOP)?;
        self.take_over()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

/// Says whether there was anything to restore. Errors are dropped: the terminal may be gone.
fn restore() -> bool {
    let was_entered = IS_ENTERED.swap(false, Ordering::SeqCst);
    if was_entered {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
    was_entered
}
