//! The searches on screen, under one set of controls.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::{Action, Animation, Options, Player};
use crate::catalog::NamedSearch;
use crate::search::{Counters, EventKind};
use crate::timeline::{Breakpoint, Clock, Lockstep, PastTheEnd, Position, Timeline};
use crate::tree::Explorer;

pub struct Playback {
    /// One search, or several to compare.
    pub searches: Vec<NamedSearch>,
    pub lockstep: Lockstep,
    pub player: Player,
    pub(super) explorers: Vec<Explorer>,
    /// The detail of the current step that is shown in its place.
    pub detail: Option<usize>,
    /// The line of a program that `check` has found wrong, counted from 1.
    pub faulty_line: Option<u32>,
    /// Moves that wait for a jump to end.
    pub(super) queued: VecDeque<Action>,
    /// Where the jump under way is bound for, if it has a name.
    bound_for: Option<Position>,
    animations: Vec<Animation>,
}

/// One of the searches on screen.
#[derive(Clone, Copy)]
pub struct Lane<'a> {
    pub search: &'a NamedSearch,
    pub timeline: &'a Timeline,
    pub animation: &'a Animation,
    pub explorer: &'a Explorer,
    pub breakpoints: &'a [Breakpoint],
}

impl Lane<'_> {
    pub fn counters(self) -> Counters {
        self.timeline.here().counters()
    }

    pub fn is_done(self) -> bool {
        self.timeline.here().event() == EventKind::Done
    }
}

impl Playback {
    pub(super) fn new(searches: Vec<NamedSearch>) -> Self {
        let lockstep = Lockstep::new(searches.iter().map(NamedSearch::start));
        let animations =
            lockstep.timelines.iter().map(|timeline| Animation::new(timeline.here())).collect();
        Self {
            explorers: searches.iter().map(|_| Explorer::default()).collect(),
            searches,
            lockstep,
            player: Player::default(),
            detail: None,
            faulty_line: None,
            queued: VecDeque::new(),
            bound_for: None,
            animations,
        }
    }

    pub fn lanes(&self) -> impl ExactSizeIterator<Item = Lane<'_>> + Clone {
        (0..self.searches.len()).map(|index| self.lane_at(index))
    }

    /// The search on screen; in a comparison, the first.
    pub fn lane(&self) -> Lane<'_> {
        self.lane_at(0)
    }

    fn lane_at(&self, index: usize) -> Lane<'_> {
        Lane {
            search: &self.searches[index],
            timeline: &self.lockstep.timelines[index],
            animation: &self.animations[index],
            explorer: &self.explorers[index],
            breakpoints: &self.lockstep.breakpoints,
        }
    }

    pub fn is_comparison(&self) -> bool {
        self.lockstep.clock == Clock::Tests
    }

    /// Whether a step is in motion on screen.
    pub fn is_moving(&self) -> bool {
        self.animations.iter().any(|animation| animation.motion.is_some())
    }

    /// Stops playing, and gives up any seek.
    pub fn halt(&mut self) {
        self.player.pause();
        self.lockstep.cancel();
        self.queued.clear();
        self.bound_for = None;
    }

    pub fn go(&mut self, position: Position) {
        self.halt();
        (self.detail, self.bound_for) = (None, Some(position));
        self.lockstep.go(position);
    }

    /// Where the searches stand, or will once the jump under way has ended.
    pub(super) fn position(&self) -> Position {
        self.bound_for.unwrap_or_else(|| self.lockstep.position())
    }

    /// Works on the seek under way for up to `time`.
    pub fn work(&mut self, time: Duration, options: Options) -> Result<(), PastTheEnd> {
        self.lockstep.work(Instant::now() + time).inspect_err(|_| self.halt())?;
        self.player.review(&mut self.lockstep, options);
        self.bound_for.take_if(|_| !self.lockstep.is_seeking());
        Ok(())
    }

    pub(super) fn has_tree_work(&self) -> bool {
        self.lanes().any(|lane| lane.explorer.has_work(lane.timeline))
    }

    /// Works on each tree for its share of `time`.
    pub(super) fn grow_trees(&mut self, time: Duration) {
        for (explorer, timeline) in self.explorers.iter_mut().zip(&mut self.lockstep.timelines) {
            explorer.work(timeline, Instant::now() + time / self.searches.len() as u32);
        }
    }

    /// Brings the scenes up to date.
    pub(super) fn compose(&mut self, now: Duration, options: Options) {
        let (pace, stepped) = (self.player.pace(options), self.lockstep.stepped);
        for (animation, timeline) in self.animations.iter_mut().zip(&self.lockstep.timelines) {
            animation.follow(timeline.here(), self.detail, stepped, pace, now);
            animation.translate(timeline.here(), options.language);
            animation.show_heat(timeline.here(), options.heat);
        }
    }
}
