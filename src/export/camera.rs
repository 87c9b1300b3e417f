//! The app drawn into a buffer, with no terminal.

use std::path::PathBuf;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::formats::{self, Paper};
use crate::app::{App, Colors, PanelId};
use crate::ui::{self, Theme};
use crate::whole_file::{self, Existing};

pub struct Camera<'a> {
    pub app: &'a mut App,
    pub size: Size,
    pub panel: Option<PanelId>,
}

impl Camera<'_> {
    pub fn frame(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.width, self.size.height));
        ui::frame(self.app, self.panel, &mut buffer);
        buffer
    }

    /// A frame with everything on it that the screen would fill in after a moment.
    pub fn settled_frame(&mut self) -> Buffer {
        loop {
            let frame = self.frame();
            if !self.app.has_work() {
                return frame;
            }
            self.app.settle();
        }
    }

    pub fn paper(&self) -> Paper {
        let palette = Theme::palette_of(self.app.look.theme());
        Paper { foreground: palette.text, background: palette.paper }
    }
}

/// Saves what is on screen as a PNG in the current folder, under a name that is free.
pub fn capture(app: &mut App, size: Size) -> Result<PathBuf> {
    let stem = format!("{}-step-{}", app.lane().search.kind().name, app.deck.step());
    let name = |copy| {
        PathBuf::from(if copy == 1 { format!("{stem}.png") } else { format!("{stem}-{copy}.png") })
    };
    let path = (1..1000).map(name).find(|path| !path.exists()).unwrap_or_else(|| name(1));
    let colors = std::mem::replace(&mut app.look.colors, Colors::True);
    let mut camera = Camera { app, size, panel: None };
    let (picture, paper) = (camera.frame(), camera.paper());
    app.look.colors = colors;
    whole_file::write(&path, Existing::Keep, |file| {
        Ok(formats::write_png(file, &picture, paper)?)
    })?;
    Ok(path)
}
