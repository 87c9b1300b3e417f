//! Copies of the search from which earlier steps are replayed.
//!
//! The stepper only goes forward, so going back is restore and replay. A walker leaves a copy
//! about once a millisecond, and each time that it has covered half of the way to its goal, so
//! the steps just before the goal are cheap to reach. Over the cap, the copy goes whose loss
//! leaves the smallest gap for its distance from the current step: copies thin out with distance,
//! down to an even spread.

use std::time::{Duration, Instant};

use super::Cursor;
use crate::search::{Count, Goal};

const MOST_BYTES: usize = 6 << 20;
const MOST_CHECKPOINTS: usize = 384;
const WORK_BETWEEN_CHECKPOINTS: Duration = Duration::from_millis(1);
/// Fewer steps than this replay in less time than a copy is worth.
const SMALLEST_GAP: usize = 256;
const BYTES_COPIED_PER_STEP: usize = 32;
/// Where only one copy fits, it is left this far before a goal, to serve steps back and the tree.
const LOOK_BACK: Count = 4096;

pub struct Checkpoints {
    /// In order of step. The start is never dropped.
    saved: Vec<(Count, Box<dyn Cursor>)>,
    bytes: usize,
}

impl Checkpoints {
    pub fn new(start: Box<dyn Cursor>) -> Self {
        Self { saved: vec![(0, start)], bytes: 0 }
    }

    pub fn start(&self) -> &dyn Cursor {
        &*self.saved[0].1
    }

    /// The latest checkpoint from which `goal` lies ahead, unless `other` is as good.
    pub fn better_than(&self, other: Option<&dyn Cursor>, goal: Goal) -> Option<&dyn Cursor> {
        let usable = |walk: &dyn Cursor| goal.lies_ahead_of(&walk.counters());
        let count = self.saved.partition_point(|(_, walk)| usable(&**walk));
        let (step, checkpoint) = &self.saved[count.saturating_sub(1)];
        let is_as_good = other.is_some_and(|other| usable(other) && other.counters().step >= *step);
        (!is_as_good).then_some(&**checkpoint)
    }

    /// Replaces `walker` by a checkpoint, if that is nearer to `goal`.
    pub fn rewind(&self, walker: &mut Box<dyn Cursor>, goal: Goal) {
        if let Some(checkpoint) = self.better_than(Some(&**walker), goal) {
            *walker = checkpoint.fork();
        }
    }

    /// Moves a background walker toward `goal`, from a checkpoint if one is nearer. Returns it
    /// once it has arrived.
    pub fn send<'a>(
        &mut self,
        walker: &'a mut Option<Box<dyn Cursor>>,
        goal: Goal,
        focus: Count,
        deadline: Instant,
    ) -> Option<&'a dyn Cursor> {
        if let Some(checkpoint) = self.better_than(walker.as_deref(), goal) {
            *walker = Some(checkpoint.fork());
        }
        let walker = walker.as_deref_mut()?;
        self.travel(walker, goal, Some(focus), deadline).then_some(walker)
    }

    /// Moves `walker` toward `goal` until `deadline`, and says whether it arrived. Checkpoints
    /// are kept densest around step `focus`, or else around the walker.
    pub fn travel(
        &mut self,
        walker: &mut dyn Cursor,
        goal: Goal,
        focus: Option<Count>,
        deadline: Instant,
    ) -> bool {
        loop {
            let from = walker.counters();
            let halfway = from.step + goal.distance_from(&from) / 2;
            let pause = deadline.min(Instant::now() + WORK_BETWEEN_CHECKPOINTS);
            let arrived = walker.advance(goal, halfway, Some(pause));
            if 2 * walker.bytes() <= MOST_BYTES
                || goal.distance_from(&walker.counters()) > LOOK_BACK
            {
                self.offer(walker, focus.unwrap_or(walker.counters().step));
            }
            if arrived || Instant::now() >= deadline {
                return arrived;
            }
        }
    }

    /// Keeps a copy of `walker`, if that is worth its memory.
    pub fn offer(&mut self, walker: &dyn Cursor, focus: Count) {
        let (step, bytes) = (walker.counters().step, walker.bytes());
        let index = self.saved.partition_point(|&(saved, _)| saved <= step);
        let gap = step - self.saved[index - 1].0;
        if bytes > MOST_BYTES
            || gap
                < SMALLEST_GAP
                    .max(bytes / BYTES_COPIED_PER_STEP)
                    .min(walker.steps_per_slice() / 4)
                    .max(1) as Count
        {
            return;
        }
        self.saved.insert(index, (step, walker.fork()));
        self.bytes += bytes;
        while self.bytes > MOST_BYTES || self.saved.len() > MOST_CHECKPOINTS {
            let (_, dropped) = self.saved.remove(self.least_useful(focus));
            self.bytes -= dropped.bytes();
        }
    }

    fn least_useful(&self, focus: Count) -> usize {
        let step = |index: usize| self.saved[index].0;
        let last = self.saved.len() - 1;
        // Of copies so large that only one fits, the last before the focus stays.
        if last == 2 {
            return if step(2) <= focus { 1 } else { 2 };
        }
        let far = step(last) as f64 / 8.0;
        let worth = |&index: &usize| {
            let gap = (step(index + 1) - step(index - 1)) as f64;
            gap / (step(index).abs_diff(focus) as f64 + 1.0).min(far)
        };
        (1..last).min_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or(last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::NamedSearch;

    #[test]
    fn a_long_walk_stays_under_the_cap_and_keeps_its_last_steps_near() {
        let search: NamedSearch = "queens 12 --algorithm broken-undo".parse().unwrap();
        let mut walker = search.start();
        let mut checkpoints = Checkpoints::new(walker.fork());
        for step in (1..=3000).map(|leg| leg * 1000) {
            while !checkpoints.travel(&mut *walker, Goal::step(step), None, Instant::now()) {}
        }
        assert!(checkpoints.saved.len() <= MOST_CHECKPOINTS);
        assert!(checkpoints.bytes <= MOST_BYTES);
        for back in [1, 1000, 100_000, 2_000_000] {
            let step = 3_000_000 - back;
            let from = checkpoints.better_than(Some(&*walker), Goal::step(step)).unwrap();
            assert!(step - from.counters().step <= 1000 + back / 4, "{back} back");
        }
    }
}
