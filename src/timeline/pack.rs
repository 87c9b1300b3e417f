//! Timelines that move together.
//!
//! One alone goes by steps. Several race, and since their steps differ in kind, they go by tests:
//! a number then counts tests, and a share is one of the longest lane's tests.

use std::borrow::BorrowMut;
use std::time::{Duration, Instant};

use super::{Length, PastTheEnd, Position, Timeline, share_of};
use crate::search::{Count, Counters, EventKind, Goal, Progress};

/// One or more lanes, each of which is or holds a timeline.
pub(crate) struct Pack<Lane> {
    pub lanes: Vec<Lane>,
    /// In a race, the position that the moves under way are to find or to check.
    wanted: Option<Position>,
}

impl<Lane: BorrowMut<Timeline>> Pack<Lane> {
    pub fn new(lanes: Vec<Lane>) -> Self {
        Self { lanes, wanted: None }
    }

    fn timelines(&self) -> impl Iterator<Item = &Timeline> {
        self.lanes.iter().map(Lane::borrow)
    }

    fn timelines_mut(&mut self) -> impl Iterator<Item = &mut Timeline> {
        self.lanes.iter_mut().map(Lane::borrow_mut)
    }

    pub fn is_race(&self) -> bool {
        self.lanes.len() > 1
    }

    /// The current step; in a race, the tests of the lane that has made the most.
    pub fn step(&self) -> Count {
        let clock =
            |counters: Counters| if self.is_race() { counters.tests } else { counters.step };
        self.timelines().map(|timeline| clock(timeline.here().counters())).max().unwrap_or(0)
    }

    /// The last value of [`step`](Self::step).
    pub fn length(&self) -> Length {
        if !self.is_race() {
            return self.timelines().next().map_or(Length::Unknown, Timeline::length);
        }
        let tests = self.timelines().map(|timeline| Some(timeline.end()?.tests));
        tests.reduce(|a, b| Some(a?.max(b?))).flatten().map_or(Length::Unknown, Length::Exact)
    }

    /// A name for where the lanes stand, by which [`go`](Self::go) finds them there again.
    pub fn position(&self) -> Position {
        let all_at = |event| self.timelines().all(|timeline| timeline.here().event() == event);
        let solutions = || self.timelines().map(|timeline| timeline.here().counters().solutions);
        match (solutions().min(), solutions().max()) {
            _ if !self.is_race() => Position::Step(self.step()),
            _ if all_at(EventKind::Done) => Position::End,
            (Some(least), Some(most)) if least == most && all_at(EventKind::Solution) => {
                Position::Solution(most)
            }
            _ => Position::Step(self.step()),
        }
    }

    /// Starts a jump of each lane to a goal of its own.
    pub fn seek_each(&mut self, goal: impl Fn(&Lane) -> Option<Goal>) {
        self.wanted = None;
        for lane in &mut self.lanes {
            match goal(lane) {
                Some(goal) => lane.borrow_mut().seek(goal),
                None => lane.borrow_mut().cancel(),
            }
        }
    }

    /// Starts a jump to `position`.
    pub fn go(&mut self, position: Position) {
        let goal = match (position, self.length()) {
            (Position::Step(tests), _) if self.is_race() => Goal::test(tests),
            (Position::Percent(share @ 1..Position::WHOLE), length) if self.is_race() => {
                match length {
                    Length::Exact(tests) => {
                        return self.go(Position::Step(share_of(
                            tests,
                            share.into(),
                            Position::WHOLE.into(),
                        )));
                    }
                    _ => Goal::END,
                }
            }
            _ => {
                self.wanted = None;
                return self.timelines_mut().for_each(|timeline| timeline.seek_position(position));
            }
        };
        self.seek_each(|_| Some(goal));
        self.wanted = Some(position);
    }

    /// Works on the moves under way until `deadline`.
    pub fn work(&mut self, deadline: Instant) -> Result<(), PastTheEnd> {
        let arrivals =
            self.timelines_mut().map(|timeline| timeline.work(deadline).unwrap_or(Ok(())));
        let outcome = arrivals.fold(Ok(()), Result::and);
        let has_arrived = !self.is_seeking();
        match self.wanted.take_if(|_| has_arrived) {
            Some(Position::Step(tests)) if tests > self.step() => {
                Err(PastTheEnd::of_race(tests, self.step()))
            }
            Some(share @ Position::Percent(_)) => {
                self.go(share);
                outcome
            }
            _ => outcome,
        }
    }

    /// Moves to `position`, however long that takes.
    pub fn finish_going(
        &mut self,
        position: Position,
        progress: Progress,
    ) -> Result<(), PastTheEnd> {
        self.go(position);
        while self.is_seeking() {
            self.work(Instant::now() + Duration::from_millis(50))?;
            progress(self.seek_progress().map_or(0.0, |(_, share)| share));
        }
        Ok(())
    }

    pub fn is_seeking(&self) -> bool {
        self.timelines().any(Timeline::is_seeking)
    }

    /// The step that the slowest move has reached, and its share of the way.
    pub fn seek_progress(&self) -> Option<(Count, f64)> {
        self.timelines().filter_map(Timeline::seek_progress).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
