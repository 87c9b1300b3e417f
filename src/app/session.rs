//! What outlasts a mode: the searches on screen, the settings, and the message of the moment.

use std::ops::Range;
use std::time::Duration;

use super::{History, Look, Options, Panels, Playback, TreeZoom};
use crate::catalog::NamedSearch;
use crate::scene::{Figure, Role, Sentence, Spot};
use crate::search::Count;
use crate::tree;

pub struct Session {
    pub playback: Playback,
    pub options: Options,
    pub look: Look,
    pub panels: Panels,
    pub history: History,
    pub pointer: Option<Pointer>,
    /// A message that stands until the next key.
    pub notice: Option<Sentence>,
    /// The file that a new lesson stop most likely belongs in.
    pub lesson_file: String,
    pub now: Duration,
    pub fitted: Fitted,
    pub request: Option<Request>,
    pub medium: Medium,
}

/// The spot that is pointed at, on a board that shows who rules it out.
pub struct Pointer {
    pub spot: Spot,
    pub board: Figure,
    pub sentence: Sentence,
}

/// What only the terminal can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Suspend,
    Repaint,
    Capture,
}

/// What fitted on the last frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fitted {
    /// The solutions that the gallery would show.
    pub solutions: Range<Count>,
    pub gallery_columns: usize,
    pub gallery_rows: usize,
    /// The zoom of the tree and its columns, if it is shown.
    pub tree: Option<(TreeZoom, usize)>,
    pub help_pages: usize,
    pub note_pages: usize,
}

/// What the frames are drawn for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    /// A picture or a film takes no keys, so it names none.
    Picture,
    /// A web page has its own sentence, note, cursor and controls, so its frames leave them out.
    WebPage,
}

impl Session {
    pub(super) fn new(searches: Vec<NamedSearch>, look: Look, options: Options) -> Self {
        Self {
            notice: searches[0].instance.remark().map(Sentence::plain),
            playback: Playback::new(searches),
            options,
            look,
            panels: Panels::default(),
            history: History::default(),
            pointer: None,
            lesson_file: "lesson.toml".to_owned(),
            now: Duration::ZERO,
            fitted: Fitted::default(),
            request: None,
            medium: Medium::Terminal,
        }
    }

    /// Tells the searches which parts of their trees were on the last frame, and says whether any
    /// is missing.
    pub(super) fn ask_for_trees(&mut self) -> bool {
        let (chosen, playback) = (self.panels.tree.chosen, &mut self.playback);
        let mut is_missing = false;
        for (explorer, timeline) in playback.explorers.iter_mut().zip(&playback.lockstep.timelines)
        {
            let around = chosen.unwrap_or(timeline.here().counters().step);
            let request = self.fitted.tree.map(|(zoom, columns)| match zoom {
                TreeZoom::Far(magnified) => tree::Request::Overview { columns, around, magnified },
                TreeZoom::Pictures | TreeZoom::Labels => tree::Request::CloseUp(around),
            });
            explorer.ask(request, chosen);
            is_missing |= explorer.is_stale(timeline);
        }
        is_missing
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Sentence::plain(text));
    }

    /// Shows an error message as a sentence.
    pub fn complain(&mut self, error: &dyn std::fmt::Display) {
        let mut text = format!("{error:#}.");
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.notice = Some(Sentence::new(Role::Rejected, text));
    }

    /// Puts other searches on screen, paused at their start, and returns those that were there.
    pub(super) fn open(&mut self, searches: Vec<NamedSearch>) -> Playback {
        self.notice = searches[0].instance.remark().map(Sentence::plain);
        self.playback.halt();
        let mut playback = Playback::new(searches);
        playback.player = self.playback.player.clone();
        std::mem::replace(&mut self.playback, playback)
    }
}
