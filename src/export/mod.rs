//! The screen's own rendering, into files.

mod dot;
mod film;
pub mod formats;
mod range;
pub mod worksheet;

use std::path::{Path, PathBuf};

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

pub use crate::whole_file::Existing;

use crate::app::{App, Colors, Look, Options, PanelId, Speed};
use crate::problems::Search;
use crate::search::{Count, Progress};
use crate::timeline::Position;
use crate::ui::{self, Theme};
use crate::whole_file;
use formats::Paper;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Cast,
    Png,
    Svg,
    Dot,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gif" => Some(Self::Gif),
            "cast" => Some(Self::Cast),
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "dot" | "gv" => Some(Self::Dot),
            _ => None,
        }
    }
}

/// What to write, and where.
pub struct Job {
    pub searches: Vec<Search>,
    pub format: Format,
    pub output: PathBuf,
    pub existing: Existing,
    pub from: Position,
    /// By default the next solution, or for a tree the end.
    pub to: Option<Position>,
    /// A film shows every so many steps.
    pub every: Count,
    pub speed: Speed,
    pub size: Size,
    pub panel: Option<PanelId>,
    pub look: Look,
    pub options: Options,
}

impl Job {
    /// Writes the file, and returns the steps that it covers. `carry_on` is asked between frames,
    /// and its error calls the job off.
    pub fn run(&self, progress: Progress, carry_on: &dyn Fn() -> Result<()>) -> Result<Count> {
        whole_file::check(&self.output, self.existing)?;
        let mut app = App::new(self.searches.clone(), self.look, self.options);
        app.notice = None;
        app.player.speed = self.speed;
        app.finish_going(self.from, progress)?;
        let last = range::last_step(self, &app)?;
        let steps = last - app.deck.step();
        let mut camera = Camera { app, size: self.size, panel: self.panel };
        let first = camera.settled_frame();
        let paper = paper(self.look);
        carry_on()?;
        whole_file::write(&self.output, self.existing, |file| match self.format {
            Format::Png => Ok(formats::write_png(file, &first, paper)?),
            Format::Svg => Ok(formats::write_svg(file, &first, paper)?),
            Format::Dot => dot::write(file, camera.app.lane(), last),
            Format::Gif => film::shoot(
                self,
                camera,
                last,
                formats::gif(file, self.size, paper)?,
                progress,
                carry_on,
            ),
            Format::Cast => film::shoot(
                self,
                camera,
                last,
                formats::asciicast(file, self.size, paper)?,
                progress,
                carry_on,
            ),
        })?;
        Ok(steps)
    }
}

struct Camera {
    app: App,
    size: Size,
    panel: Option<PanelId>,
}

impl Camera {
    fn frame(&mut self) -> Buffer {
        frame(&mut self.app, self.size, self.panel)
    }

    /// A frame with everything on it that the screen would fill in after a moment.
    fn settled_frame(&mut self) -> Buffer {
        loop {
            let frame = self.frame();
            if !self.app.has_work() {
                return frame;
            }
            self.app.settle();
        }
    }
}

fn frame(app: &mut App, size: Size, panel: Option<PanelId>) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, size.width, size.height));
    ui::frame(app, panel, &mut buffer);
    buffer
}

fn paper(look: Look) -> Paper {
    let palette = Theme::palette_of(look.theme());
    Paper { foreground: palette.text, background: palette.paper }
}

/// Saves what is on screen as a PNG in the current folder, under a name that is free.
pub fn capture(app: &mut App, size: Size) -> Result<PathBuf> {
    let stem = format!("{}-step-{}", app.lane().search.kind().name, app.deck.step());
    let mut path = PathBuf::from(format!("{stem}.png"));
    for copy in (2..1000).map(|copy| PathBuf::from(format!("{stem}-{copy}.png"))) {
        if !path.exists() {
            break;
        }
        path = copy;
    }
    let look = app.look;
    app.look.colors = Colors::True;
    let picture = frame(app, size, None);
    app.look = look;
    whole_file::write(&path, Existing::Keep, |file| {
        Ok(formats::write_png(file, &picture, paper(look))?)
    })?;
    Ok(path)
}
