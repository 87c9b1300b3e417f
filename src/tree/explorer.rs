//! Fetches, in slices of time, the parts of one search's tree that the screen asks for.

use std::time::Instant;

use super::close_up::LONGEST_PAGE;
use super::{Overview, Tree};
use crate::readable::{counted, grouped};
use crate::scene::{Role, Sentence};
use crate::search::{Count, EventKind, Goal};
use crate::timeline::{Cursor, Length, Timeline};

/// The tree is rebuilt every so many steps, with a page to spare on either side.
const CHUNK: Count = 400;
/// The ancestors that are held above those that a chunk can come to.
const SPARE_LEVELS: usize = 64;
/// A walker waits at the start of one chunk for the next, unless it takes more memory than this.
const MOST_BYTES_KEPT: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// The nodes around a step.
    CloseUp(Count),
    /// The whole search in some columns, or the part around a step at some magnification.
    Overview { columns: usize, around: Count, magnified: Count },
}

type Chunk = (Count, Tree, Option<Box<dyn Cursor>>);

#[derive(Default)]
pub struct Explorer {
    request: Option<Request>,
    /// The number of a chunk, its nodes, and until it has them all, the walker that adds them.
    chunk: Option<Chunk>,
    walker: Option<Box<dyn Cursor>>,
    pub overview: Option<Overview>,
    /// While the exact overview is being made, the one before it.
    pub stand_in: Option<Overview>,
    chosen: Option<Chosen>,
}

/// A node whose subtree is walked, to tell what became of it.
struct Chosen {
    step: Count,
    walker: Option<Box<dyn Cursor>>,
    /// Its name, its depth and the placements and solutions up to it, once it has been reached.
    start: Option<(String, usize, [Count; 2])>,
    /// Its story, and the step of its next sibling.
    result: Option<(Sentence, Option<Count>)>,
}

impl Explorer {
    /// The nodes around a step, if they are at hand.
    pub fn tree(&self, step: Count) -> Option<&Tree> {
        self.chunk.as_ref().filter(|chunk| chunk.0 == step / CHUNK).map(|chunk| &chunk.1)
    }

    /// What became of the chosen node.
    pub fn story(&self) -> Option<&Sentence> {
        Some(&self.chosen.as_ref()?.result.as_ref()?.0)
    }

    /// The step that tests the candidate after the chosen node.
    pub fn next_sibling(&self) -> Option<Count> {
        self.chosen.as_ref()?.result.as_ref()?.1
    }

    pub fn ask(&mut self, request: Option<Request>, chosen: Option<Count>) {
        self.request = request;
        if self.chosen.as_ref().map(|chosen| chosen.step) != chosen {
            self.chosen =
                chosen.map(|step| Chosen { step, walker: None, start: None, result: None });
        }
    }

    /// The range that an overview is to cover; `None` for an estimate of the whole.
    fn range(timeline: &Timeline, around: Count, magnified: Count) -> Option<[Count; 2]> {
        let total = match timeline.length() {
            Length::Exact(total) => total,
            _ if timeline.can_be_estimated() => return None,
            _ => timeline.here().counters().step.next_power_of_two(),
        };
        // It moves in quarters of its length.
        let length = (total / magnified).max(1);
        let quarter = (length / 4).max(1);
        let first = (around / quarter * quarter).saturating_sub(length / 2).min(total - length);
        Some([first, first + length])
    }

    /// Whether what was asked for has not even been begun.
    pub fn is_stale(&self, timeline: &Timeline) -> bool {
        match self.request {
            None => false,
            Some(Request::CloseUp(step)) => self.tree(step).is_none(),
            Some(Request::Overview { columns, around, magnified }) => {
                let range = Self::range(timeline, around, magnified);
                self.overview.as_ref().is_none_or(|old| (old.range, old.wanted) != (range, columns))
            }
        }
    }

    pub fn has_work(&self, timeline: &Timeline) -> bool {
        self.is_stale(timeline)
            || self.chosen.as_ref().is_some_and(|chosen| chosen.result.is_none())
            || match self.request {
                Some(Request::CloseUp(_)) => {
                    self.chunk.as_ref().is_some_and(|chunk| chunk.2.is_some())
                }
                Some(_) => self.overview.as_ref().is_some_and(|overview| !overview.is_complete()),
                None => false,
            }
    }

    pub fn work(&mut self, timeline: &mut Timeline, deadline: Instant) {
        match self.request {
            Some(Request::CloseUp(step))
                if self
                    .chunk
                    .as_ref()
                    .is_none_or(|chunk| chunk.0 != step / CHUNK || chunk.2.is_some()) =>
            {
                self.fetch_chunk(step / CHUNK, timeline, deadline);
            }
            Some(Request::Overview { columns, around, magnified }) => {
                if self.is_stale(timeline) {
                    let depth =
                        timeline.whole_profile().unwrap_or(timeline.here().profile()).depths();
                    let new =
                        Overview::new(Self::range(timeline, around, magnified), columns, depth);
                    self.stand_in = self
                        .overview
                        .replace(new)
                        .filter(|old| old.wanted == columns && old.range.is_none());
                }
                if let Some(overview) =
                    self.overview.as_mut().filter(|overview| !overview.is_complete())
                {
                    overview.work(timeline, deadline);
                }
            }
            _ => {}
        }
        if let Some(chosen) = self.chosen.as_mut().filter(|chosen| chosen.result.is_none()) {
            chosen.work(timeline, deadline);
        }
    }

    fn fetch_chunk(&mut self, number: Count, timeline: &mut Timeline, deadline: Instant) {
        let (first, last) =
            ((number * CHUNK).saturating_sub(LONGEST_PAGE), (number + 1) * CHUNK + LONGEST_PAGE);
        if self.chunk.as_ref().is_none_or(|chunk| chunk.0 != number) {
            let Some(start) = timeline.send(&mut self.walker, Goal::step(first), deadline) else {
                return;
            };
            let top = start.depth().saturating_sub((last - first) as usize + SPARE_LEVELS);
            let (tree, is_heavy) = (Tree::at(start, top), start.bytes() > MOST_BYTES_KEPT);
            self.chunk = Some((
                number,
                tree,
                if is_heavy { self.walker.take() } else { Some(start.fork()) },
            ));
        }
        let Some((_, tree, recorder)) = &mut self.chunk else { return };
        while let Some(walker) = recorder {
            let is_slow = walker.steps_per_slice() < usize::MAX;
            if walker.counters().step >= last || walker.event() == EventKind::Done {
                *recorder = None;
            } else if !(is_slow && Instant::now() >= deadline)
                && walker.advance(
                    Goal::step(walker.counters().step + 1),
                    Count::MAX,
                    Some(deadline),
                )
            {
                tree.record(&**walker);
            } else {
                break;
            }
        }
    }
}

impl Chosen {
    fn work(&mut self, timeline: &mut Timeline, deadline: Instant) {
        if self.start.is_none() {
            let Some(there) = timeline.send(&mut self.walker, Goal::step(self.step), deadline)
            else {
                return;
            };
            if there.event() == EventKind::Reject {
                self.result = Some((there.sentence(), None));
                return;
            }
            let counters = there.counters();
            let name = there.choice().map_or("The root".to_owned(), |choice| {
                format!("{}, node {}", choice.label, grouped(counters.placements))
            });
            self.start = Some((name, there.depth(), [counters.placements, counters.solutions]));
        }
        let (Some((name, depth, before)), Some(walker)) = (&self.start, &mut self.walker) else {
            return;
        };
        let goal =
            depth.checked_sub(1).map_or(Goal::END, |depth| Goal::backtrack(self.step, depth));
        if walker.advance(goal, Count::MAX, Some(deadline)) {
            let end = walker.counters();
            let (below, found) = (end.placements - before[0], end.solutions - before[1]);
            let size = format!(
                ": {} and {} below it. ",
                counted(below, "node"),
                counted(found, "solution")
            );
            let why = match (below, found, walker.cause()) {
                (0, 1, _) => Sentence::new(Role::Chosen, name)
                    .then(": ")
                    .with(Role::Solution, format!("solution {}", grouped(end.solutions)))
                    .then(". "),
                (0, _, crate::scene::Cause::Retreat(left)) if !left.slot.is_empty() => {
                    Sentence::new(Role::Chosen, name)
                        .then(": ")
                        .with(Role::Rejected, "a dead end")
                        .then(format!(", as nothing fits {}. ", left.slot))
                }
                (_, 0, _) => {
                    Sentence::new(Role::Chosen, name).then(size).then("Every branch failed. ")
                }
                _ => Sentence::new(Role::Chosen, name).then(size),
            };
            let lasts =
                format!("It lasts from step {} to {}.", grouped(self.step), grouped(end.step));
            let is_followed = walker.advance(Goal::step(end.step + 1), Count::MAX, Some(deadline))
                && walker.counters().tests > end.tests;
            self.result = Some((why.then(lasts), is_followed.then_some(end.step + 1)));
        }
    }
}
