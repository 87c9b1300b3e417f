//! The screen's own rendering, into files.

mod album;
mod camera;
mod film;
pub mod formats;
mod job;
mod page;
mod range;
mod tree;
pub mod worksheet;

use anyhow::Result;

pub use crate::whole_file::Existing;
pub use album::Album;
pub use formats::Resolution;
pub use job::{Format, Job};
pub use tree::growth::TreeOptions;

use crate::app::{App, Medium};
use crate::search::{Count, Progress};
use crate::timeline::{Lockstep, Position};
use crate::whole_file;
use camera::Camera;

/// A GIF of more steps, over two minutes at the usual speed, is for a web page and not for a slide.
const LONG_GIF: Count = 500;

/// Asked between frames; its error calls the job off.
pub type CarryOn<'a> = &'a (dyn Fn() -> Result<()> + Sync);

impl Job {
    /// Writes the file, and returns the steps that it covers and any remarks.
    pub fn run(&self, progress: Progress, carry_on: CarryOn) -> Result<(Count, Vec<String>)> {
        whole_file::check(&self.output, self.existing)?;
        if let Some(options) = self.tree {
            let (search, mut scout) =
                (&self.searches[0], Lockstep::new([self.searches[0].start()]));
            let last = match self.to.or(self.from) {
                None | Some(Position::End) => Count::MAX,
                Some(position) => scout.go_and_wait(position, progress).map(|()| scout.now())?,
            };
            let figure =
                tree::TreeFigure::new(search.heading(), &*search.start(), last, options, carry_on)?;
            whole_file::write(&self.output, self.existing, |file| {
                tree::write(file, &figure, self.format)
            })?;
            return Ok((0, Vec::from_iter(figure.remark)));
        }
        if self.format == Format::Page {
            return page::write(self, progress, carry_on);
        }
        let mut app = App::new(self.searches.clone(), self.look, self.options);
        (app.session.medium, app.session.notice) = (Medium::Picture, None);
        app.session.playback.player.speed = self.speed;
        app.session
            .playback
            .lockstep
            .go_and_wait(self.from.unwrap_or(Position::Step(0)), progress)?;
        let stretch = range::of(self, &app.session.playback.lockstep)?;
        let steps = stretch.last_tick - app.session.playback.lockstep.now();
        let is_reduced = self.format == Format::Gif
            && self.resolution.is_none()
            && steps / self.every > LONG_GIF;
        let resolution = self.resolution.unwrap_or(if is_reduced {
            Resolution::Low
        } else {
            Resolution::Medium
        });
        let mut camera = Camera::new(&mut app, self.size, self.panel);
        let (first, paper) = (camera.settled_frame(), camera.paper());
        carry_on()?;
        whole_file::write(&self.output, self.existing, |file| {
            let film = match self.format {
                Format::Png => return Ok(formats::write_png(file, &first, paper)?),
                Format::Svg => return Ok(formats::write_svg(file, &first, paper)?),
                Format::Dot | Format::Tikz => unreachable!("these are figures of the tree"),
                Format::Page => unreachable!("a page has cameras of its own"),
                Format::Gif => formats::gif(file, self.size, paper, resolution)?,
                Format::Cast => formats::asciicast(file, self.size, paper)?,
            };
            film::shoot(self, &mut camera, stretch, film, progress, carry_on)
        })?;
        let uses_font = matches!(self.format, Format::Gif | Format::Png | Format::Svg);
        let reduction = is_reduced.then(|| format!("A GIF of over {LONG_GIF} steps is drawn smaller, to keep the file small. For a slide, add --resolution medium."));
        Ok((
            steps,
            [camera.missing.remark().filter(|_| uses_font), reduction]
                .into_iter()
                .flatten()
                .collect(),
        ))
    }
}
