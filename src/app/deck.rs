//! The searches on screen, under one set of controls.
//!
//! One search moves by steps. Several race test for test, since their steps differ in kind.

use std::ops::Range;
use std::time::Instant;

use super::{Direction, Lane, Options};
use crate::problems::Search;
use crate::search::{Count, EventKind, Goal};
use crate::timeline::{Length, PastTheEnd, Position, share_of};

pub struct Deck {
    lanes: Vec<Lane>,
    /// The direction in which to go on while the step arrived at is a rejection.
    skipping: Option<Direction>,
    /// Going backward, the solution that must not be passed.
    backstop: Option<Count>,
    /// A share of the race to go to, once the lanes have found its length.
    waiting: Option<Position>,
}

impl Deck {
    pub(super) fn new(searches: Vec<Search>) -> Self {
        Self {
            lanes: searches.into_iter().map(Lane::new).collect(),
            skipping: None,
            backstop: None,
            waiting: None,
        }
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    pub(super) fn lanes_mut(&mut self) -> &mut [Lane] {
        &mut self.lanes
    }

    pub(super) fn searches(&self) -> Vec<&Search> {
        self.lanes.iter().map(|lane| &lane.search).collect()
    }

    pub fn is_race(&self) -> bool {
        self.lanes.len() > 1
    }

    /// The current step; in a race, the tests of the lane that has made the most.
    pub fn step(&self) -> Count {
        match &self.lanes[..] {
            [only] => only.counters().step,
            lanes => lanes.iter().map(|lane| lane.counters().tests).max().unwrap_or(0),
        }
    }

    /// The last value of [`step`](Self::step).
    pub fn length(&self) -> Length {
        if !self.is_race() {
            return self.lanes[0].timeline.length();
        }
        let tests = self.lanes.iter().map(|lane| Some(lane.timeline.end()?.tests));
        let longest = tests.reduce(|a, b| Some(a?.max(b?)));
        longest.flatten().map_or(Length::Unknown, Length::Exact)
    }

    /// Starts a move by `count` steps, or in a race by `count` tests.
    pub fn advance(&mut self, direction: Direction, count: Count, options: Options) {
        let shifted = |from: Count| match direction {
            Direction::Forward => from.saturating_add(count),
            Direction::Backward => from.saturating_sub(count),
        };
        let (is_race, leader) = (self.is_race(), self.step());
        let running = self.lanes.iter().filter(|lane| !lane.is_done());
        let meeting = running.map(|lane| lane.counters().solutions + 1).min();
        let meeting =
            meeting.filter(|_| options.pause_on_solutions && direction == Direction::Forward);
        self.waiting = None;
        self.skipping = (options.skip_rejections && !is_race).then_some(direction);
        self.backstop =
            (options.pause_on_solutions && direction == Direction::Backward && !is_race)
                .then(|| self.lanes[0].solution_toward(direction))
                .flatten();
        for lane in &mut self.lanes {
            let counters = lane.counters();
            let goal = match (is_race, lane.is_done()) {
                (false, _) => Goal::step(shifted(lane.timeline.destination())),
                // A lane that has finished waits for the race to come back to it.
                (true, true) => Goal::test(shifted(leader)),
                (true, false) => Goal::test(shifted(counters.tests)),
            };
            match meeting {
                Some(number) if counters.solutions >= number => continue,
                Some(number) => lane.timeline.seek(goal.or_solution(number)),
                None => lane.timeline.seek(goal),
            }
            lane.stepped = (count == 1).then_some(direction);
        }
    }

    /// Starts a jump of each lane to a goal of its own.
    pub(super) fn seek_each(&mut self, goal: impl Fn(&Lane) -> Goal) {
        self.cancel();
        for lane in &mut self.lanes {
            lane.timeline.seek(goal(lane));
        }
    }

    /// Starts a jump. In a race, a number counts tests.
    pub fn go(&mut self, position: Position) {
        self.cancel();
        match (position, self.length()) {
            (Position::Step(tests), _) if self.is_race() => self.seek_each(|_| Goal::test(tests)),
            (Position::Percent(share @ ..Position::WHOLE), Length::Exact(tests))
                if self.is_race() =>
            {
                let tests = share_of(tests, share.into(), Position::WHOLE.into());
                self.seek_each(|_| Goal::test(tests));
            }
            (Position::Percent(1..Position::WHOLE), _) if self.is_race() => {
                self.seek_each(|_| Goal::END);
                self.waiting = Some(position);
            }
            _ => self.lanes.iter_mut().for_each(|lane| lane.timeline.seek_position(position)),
        }
    }

    /// Works on the moves under way until `deadline`.
    pub(super) fn work(&mut self, deadline: Instant) -> Result<(), PastTheEnd> {
        let mut outcome = Ok(());
        for lane in &mut self.lanes {
            outcome = outcome.and(lane.timeline.work(deadline).unwrap_or(Ok(())));
        }
        if let Some(position) = self.waiting.filter(|_| !self.is_seeking()) {
            self.go(position);
        }
        let lane = &mut self.lanes[0];
        while !lane.timeline.is_seeking() {
            let (counters, event) = (lane.counters(), lane.timeline.here().event());
            let goal = match (self.backstop.take(), self.skipping) {
                (Some(number), _) if counters.solutions < number => Goal::solution(number),
                (backstop, Some(direction)) if event == EventKind::Reject => {
                    self.backstop = backstop;
                    Goal::step(counters.step.saturating_add_signed(direction.sign() as i128))
                }
                _ => break,
            };
            lane.timeline.seek(goal);
            lane.timeline.work(deadline);
        }
        outcome
    }

    pub(super) fn cancel(&mut self) {
        (self.skipping, self.backstop, self.waiting) = (None, None, None);
        for lane in &mut self.lanes {
            lane.timeline.cancel();
            lane.stepped = None;
        }
    }

    pub(super) fn stop_short(&mut self) {
        self.lanes.iter_mut().for_each(|lane| lane.timeline.stop_short());
    }

    pub fn is_seeking(&self) -> bool {
        self.lanes.iter().any(|lane| lane.timeline.is_seeking())
    }

    /// The step that the slowest move has reached, and its share of the way.
    pub fn seek_progress(&self) -> Option<(Count, f64)> {
        let moves = self.lanes.iter().filter_map(|lane| lane.timeline.seek_progress());
        moves.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn is_at_solution(&self) -> bool {
        let running = || self.lanes.iter().filter(|lane| !lane.is_done());
        running().all(|lane| lane.timeline.here().event() == EventKind::Solution)
            && running().map(|lane| lane.counters().solutions).min()
                == running().map(|lane| lane.counters().solutions).max()
    }

    pub fn is_at_limit(&self, direction: Direction) -> bool {
        self.lanes.iter().all(|lane| match direction {
            Direction::Forward => lane.is_done(),
            Direction::Backward => lane.counters().step == 0,
        })
    }

    pub(super) fn can_look_ahead(&self) -> bool {
        self.lanes.iter().any(|lane| lane.timeline.can_look_ahead())
    }

    pub(super) fn look_ahead(&mut self, deadline: Instant) {
        if let Some(lane) = self.lanes.iter_mut().find(|lane| lane.timeline.can_look_ahead()) {
            lane.timeline.look_ahead(deadline);
        }
    }

    pub(super) fn want_solutions(&mut self, numbers: Range<Count>) {
        self.lanes[0].timeline.gallery_mut().want(numbers);
    }
}
