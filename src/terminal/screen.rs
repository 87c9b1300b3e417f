//! Frames onto the terminal: only the cells that changed, in one write, and nothing if none did.

use std::io::{self, Write};

use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use crate::app::App;
use crate::ui::{self, Drawn};

/// A larger terminal is drawn on only this far.
const LARGEST: Size = Size::new(1000, 500);

pub struct Screen {
    /// What the terminal shows, unless that is not known.
    shown: Option<Buffer>,
}

impl Screen {
    pub fn new() -> Self {
        Self { shown: None }
    }

    /// Makes the next frame a whole one.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    pub fn size(&self) -> Size {
        self.shown
            .as_ref()
            .map_or_else(terminal_size, |shown| shown.area.as_size())
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<Drawn> {
        let size = self.size();
        let mut frame = Buffer::empty(Rect::new(0, 0, size.width, size.height));
        let drawn = ui::frame(app, None, &mut frame);
        let mut out = io::stdout().lock();
        out.write_all(&changes(self.shown.as_ref(), &frame)?)?;
        out.flush()?;
        self.shown = Some(frame);
        Ok(drawn)
    }
}

fn terminal_size() -> Size {
    let (width, height) = crossterm::terminal::size().unwrap_or_default();
    Size::new(width.min(LARGEST.width), height.min(LARGEST.height))
}

/// The bytes that turn the screen from `shown` into `frame`.
fn changes(shown: Option<&Buffer>, frame: &Buffer) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let cells = match shown {
        Some(shown) => shown.diff(frame),
        None => Buffer::empty(frame.area).diff(frame),
    };
    if shown.is_none() || !cells.is_empty() {
        queue!(bytes, BeginSynchronizedUpdate)?;
        if shown.is_none() {
            queue!(bytes, Clear(ClearType::All))?;
        }
        CrosstermBackend::new(&mut bytes).draw(cells.into_iter())?;
        queue!(bytes, EndSynchronizedUpdate)?;
    }
    Ok(bytes)
}
