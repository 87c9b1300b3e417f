//! The app on each screen of a page, a wide one and a phone's, drawn frame by frame.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use rayon::prelude::*;
use serde_json::Value;

use super::sentences::Sentences;
use crate::app::{App, Medium, ThemeName};
use crate::export::CarryOn;
use crate::export::Job;
use crate::export::formats::{self, Paper, Reel, TileSet};
use crate::search::Count;
use crate::timeline::Lockstep;
use crate::ui::{self, Drawn};

/// The time between the frames of a step in motion.
const MOTION_FRAME: Duration = Duration::from_millis(50);
/// A long job is asked this often whether to carry on.
const SLICE: Duration = Duration::from_millis(50);
const PHONE: Size = Size::new(42, 32);
/// A lesson's text needs some of a phone's height.
const PHONE_IN_LESSON: Size = Size::new(42, 22);
/// A screen up to this wide can be read on a phone as it is.
const WIDEST_FOR_PHONE: u16 = 56;

pub struct Recorder<'a> {
    job: &'a Job,
    carry_on: CarryOn<'a>,
    /// Each size has an app of its own, since an app keeps the part of the tree that fitted.
    screens: Vec<(App, Reel)>,
    themes: Vec<ThemeName>,
    tiles: TileSet,
    pub sentences: Sentences,
    /// The steps that have been recorded.
    pub steps: Count,
}

impl<'a> Recorder<'a> {
    pub fn new(job: &'a Job, carry_on: CarryOn<'a>) -> Self {
        let phone = if job.lesson.is_some() { PHONE_IN_LESSON } else { PHONE };
        let sizes =
            [job.size].into_iter().chain((job.size.width > WIDEST_FOR_PHONE).then_some(phone));
        let screen = |size| {
            let mut app = App::new(job.searches.clone(), job.look, job.options);
            app.session.medium = Medium::WebPage;
            (app, Reel::new(size))
        };
        let themes =
            job.look.chosen.map_or(vec![ThemeName::Dark, ThemeName::Light], |one| vec![one]);
        Self {
            job,
            carry_on,
            screens: sizes.map(screen).collect(),
            tiles: TileSet::new(themes.iter().map(|&theme| Paper::of(theme)).collect()),
            themes,
            sentences: Sentences::default(),
            steps: 0,
        }
    }

    /// One of the apps, which all stand at the same step.
    pub fn app(&self) -> &App {
        &self.screens[0].0
    }

    pub fn lockstep(&self) -> &Lockstep {
        &self.app().session.playback.lockstep
    }

    /// The number that the next frame will have.
    pub fn frames(&self) -> usize {
        self.screens[0].1.frames()
    }

    /// Does the same to every app, and waits for any move that this starts.
    pub fn direct(&mut self, change: impl Fn(&mut App)) -> Result<()> {
        for (app, _) in &mut self.screens {
            change(app);
            while app.session.playback.lockstep.is_seeking() {
                (self.carry_on)()?;
                app.session.playback.work(SLICE, app.session.options)?;
            }
        }
        Ok(())
    }

    /// Records the step in motion, if that is wanted, and then at rest.
    pub fn step(&mut self, with_motion: bool) -> Result<()> {
        let is_still = self.job.options.no_animation || !with_motion;
        self.direct(|app| app.session.options.no_animation = is_still)?;
        self.frame()?;
        while self.app().session.playback.is_moving() {
            self.direct(|app| app.session.now += MOTION_FRAME)?;
            self.frame()?;
        }
        Ok(())
    }

    /// Records a frame with all that the screen would fill in after a moment, and returns what was
    /// drawn where on each screen.
    pub fn frame(&mut self) -> Result<Vec<Drawn>> {
        (self.carry_on)()?;
        let (themes, panel, carry_on) = (&self.themes, self.job.panel, self.carry_on);
        let shoot = |(app, reel): &mut (App, Reel)| {
            let draw = |app: &mut App, theme| {
                let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, reel.size)));
                app.session.look.chosen = Some(theme);
                (ui::frame(app, panel, &mut buffer), buffer)
            };
            let (mut drawn, mut first) = draw(app, themes[0]);
            while app.has_work() {
                while app.has_work() {
                    carry_on()?;
                    app.tick(app.session.now);
                }
                (drawn, first) = draw(app, themes[0]);
            }
            let others = themes[1..].iter().map(|&theme| draw(app, theme).1);
            Ok((drawn, [first].into_iter().chain(others).collect()))
        };
        let shots: Vec<_> = self.screens.par_iter_mut().map(shoot).collect::<Result<_>>()?;
        let add = |((_, reel), (drawn, themed)): (&mut (App, Reel), _)| {
            reel.add(themed, &mut self.tiles);
            drawn
        };
        Ok(self.screens.iter_mut().zip(shots).map(add).collect())
    }

    pub fn write(&self, out: impl Write, title: &str, mut content: Value) -> Result<()> {
        content["motionFrame"] = (MOTION_FRAME.as_millis() as u64).into();
        (content["sentences"], content["themes"]) = self.sentences.describe(&self.themes);
        let reels: Vec<_> = self.screens.iter().map(|(_, reel)| reel).collect();
        Ok(formats::write_html(out, title, content, &self.tiles, &reels)?)
    }
}
