//! The resumable depth-first state machine.

use std::time::Instant;

use super::frames::{Frame, Frames};
use super::{Count, Counters, Event, Goal, Problem, Profile, Subtree, candidates};

/// Nearer to a goal than this, stepping is cheaper than sizing up subtrees.
const WORTH_SKIPPING: Count = 2048;
const STEPS_BETWEEN_CLOCK_READS: usize = 128;

/// A depth-first search that runs one event at a time and keeps only its current path.
///
/// ```
/// use backtrack::search::{Goal, Problem, Stepper};
///
/// /// Three digits below 3, with no two alike side by side.
/// #[derive(Clone)]
/// struct Digits;
///
/// impl Problem for Digits {
///     type Choice = u8;
///
///     fn candidate(&self, _: &[u8], after: Option<u8>) -> Option<u8> {
///         Some(after.map_or(0, |digit| digit + 1)).filter(|&digit| digit < 3)
///     }
///     fn accepts(&self, path: &[u8], digit: u8) -> bool {
///         path.last() != Some(&digit)
///     }
///     fn is_solution(&self, path: &[u8]) -> bool {
///         path.len() == 3
///     }
/// }
///
/// let mut search = Stepper::new(Digits);
/// search.run_to(Goal::solution(2));
/// assert_eq!(search.path(), [0, 1, 2]);
/// ```
pub struct Stepper<P: Problem> {
    problem: P,
    path: Vec<P::Choice>,
    /// One for each choice on the path.
    frames: Frames,
    /// The finished children of the root and of each choice on the path, in that order.
    finished: Vec<Finished<P::Choice>>,
    event: Event<P::Choice>,
    counters: Counters,
    profile: Profile,
    /// The depth of the last placement, or 0 if that lay in a subtree that was skipped.
    peak: usize,
}

/// A choice that was placed, explored and undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finished<Choice> {
    /// The choice at the root of the subtree.
    pub choice: Choice,
    /// The number of choices that came before it.
    pub level: usize,
    /// The step that placed it, and the one that undid it.
    pub steps: [Count; 2],
    /// The placements right below it.
    pub children: u32,
    /// The placements in the subtree, its root included.
    pub nodes: Count,
    /// The solutions in the subtree.
    pub solutions: Count,
}

impl<P: Problem> Clone for Stepper<P> {
    /// A maze's path can take megabytes. With room to spare it is not moved at the next placement, and
    /// copies of one size reuse each other's memory.
    fn clone(&self) -> Self {
        let mut path = Vec::with_capacity(self.path.len().next_power_of_two());
        path.extend_from_slice(&self.path);
        Self {
            problem: self.problem.clone(),
            path,
            frames: self.frames.clone(),
            finished: self.finished.clone(),
            profile: self.profile.clone(),
            ..*self
        }
    }
}

impl<P: Problem> Stepper<P> {
    /// A search at step 0.
    pub fn new(problem: P) -> Self {
        Self {
            problem,
            path: Vec::new(),
            frames: Frames::default(),
            finished: Vec::new(),
            event: Event::Start,
            counters: Counters::default(),
            profile: Profile::default(),
            peak: 0,
        }
    }

    /// Takes one step, or returns false if the search is done.
    ///
    /// It allocates only while its stacks grow.
    #[inline]
    pub fn step(&mut self) -> bool {
        // The last event holds the scan: the next candidate follows the one it names.
        match self.event {
            Event::Done => return false,
            Event::Start | Event::Place(_) if self.problem.is_solution(&self.path) => {
                self.counters.solutions += 1;
                self.event = Event::Solution;
            }
            _ => match self.next_candidate() {
                Some(choice) => self.test(choice),
                None => self.retreat(),
            },
        }
        self.counters.step += 1;
        true
    }

    /// The candidate that the scan comes to next at this level.
    #[inline]
    pub fn next_candidate(&self) -> Option<P::Choice> {
        match self.event {
            Event::Start | Event::Place(_) => self.problem.candidate(&self.path, None),
            Event::Reject(last) | Event::Backtrack(last) => {
                self.problem.candidate(&self.path, Some(last))
            }
            Event::Solution | Event::Done => None,
        }
    }

    #[inline]
    fn test(&mut self, choice: P::Choice) {
        self.counters.tests += 1;
        if !self.problem.accepts(&self.path, choice) {
            self.event = Event::Reject(choice);
            return;
        }
        self.problem.apply(&self.path, choice);
        self.path.push(choice);
        self.frames.push(Frame {
            step: self.counters.step + 1,
            placements: self.counters.placements,
            solutions: self.counters.solutions,
        });
        self.count_placements(self.path.len(), 1);
        self.peak = self.path.len();
        self.event = Event::Place(choice);
    }

    #[inline]
    fn count_placements(&mut self, depth: usize, placements: Count) {
        self.counters.placements += placements;
        self.profile.add(depth, placements);
    }

    #[inline]
    fn retreat(&mut self) {
        let (Some(choice), Some(frame)) = (self.path.pop(), self.frames.pop()) else {
            self.event = Event::Done;
            return;
        };
        self.problem.undo(&self.path, choice);
        let level = self.path.len();
        let children = self.finished.iter().rev().take_while(|below| below.level > level).count();
        self.finished.truncate(self.finished.len() - children);
        self.finished.push(Finished {
            choice,
            level,
            steps: [frame.step, self.counters.step + 1],
            children: children as u32,
            nodes: self.counters.placements - frame.placements,
            solutions: self.counters.solutions - frame.solutions,
        });
        self.counters.backtracks += 1;
        self.event = Event::Backtrack(choice);
    }

    /// Goes forward to `goal`, skipping subtrees where the problem can size them.
    pub fn run_to(&mut self, goal: Goal) {
        self.advance(goal, Count::MAX, None);
    }

    /// As [`run_to`](Self::run_to), but pauses and returns false once past `pause_step` or
    /// `deadline`.
    pub(crate) fn advance(
        &mut self,
        goal: Goal,
        pause_step: Count,
        deadline: Option<Instant>,
    ) -> bool {
        self.advance_until(goal, pause_step, deadline, |_| false, |_| true)
    }

    /// As [`advance`](Self::advance), but also ends at any later step that `is_wanted`, and skips
    /// only below the paths that `may_skip`.
    #[inline]
    pub(crate) fn advance_until(
        &mut self,
        goal: Goal,
        pause_step: Count,
        deadline: Option<Instant>,
        is_wanted: impl Fn(&Self) -> bool,
        may_skip: impl Fn(&Self) -> bool,
    ) -> bool {
        let between = (self.problem.steps_per_slice() / 8).clamp(1, STEPS_BETWEEN_CLOCK_READS);
        let mut until_clock = between;
        while !goal.is_met(&self.counters, self.event.kind(), self.path.len()) {
            if until_clock == 0 {
                if self.counters.step >= pause_step || deadline.is_some_and(|d| Instant::now() >= d)
                {
                    return false;
                }
                until_clock = between;
            }
            until_clock -= 1;
            if let Some(subtree) = self.subtree_short_of(goal) {
                // Sizing may have taken milliseconds.
                until_clock = 0;
                if goal.counts_allow(&self.counters_after(&subtree)) && may_skip(self) {
                    self.skip(&subtree);
                    continue;
                }
            }
            if !self.step() || is_wanted(self) {
                break;
            }
        }
        true
    }

    #[inline]
    fn subtree_short_of(&self, goal: Goal) -> Option<Subtree> {
        let may_skip = matches!(self.event, Event::Place(_))
            && goal.distance_from(&self.counters) > WORTH_SKIPPING
            && !goal.may_retreat_below(self.path.len())
            && !self.problem.is_solution(&self.path);
        may_skip.then(|| self.problem.subtree(&self.path))?
    }

    /// The counters at the backtrack that closes `subtree`.
    fn counters_after(&self, subtree: &Subtree) -> Counters {
        let placements: Count = subtree.profile.iter().sum();
        let now = &self.counters;
        Counters {
            step: now.step + subtree.tests + placements + subtree.solutions + 1,
            tests: now.tests + subtree.tests,
            placements: now.placements + placements,
            backtracks: now.backtracks + placements + 1,
            solutions: now.solutions + subtree.solutions,
        }
    }

    /// Leaves the current node as if `subtree` had been walked below it.
    pub(super) fn skip(&mut self, subtree: &Subtree) {
        let after = self.counters_after(subtree);
        let reached = subtree.profile.iter().take_while(|&&level| level > 0);
        for (depth, &placements) in (self.path.len() + 1..).zip(reached) {
            self.count_placements(depth, placements);
        }
        self.counters.solutions = after.solutions;
        self.retreat();
        if let Some(skipped) = self.finished.last_mut() {
            skipped.steps[1] = after.step;
            skipped.children = subtree.profile.first().map_or(0, |&children| children as u32);
        }
        (self.counters, self.peak) = (after, 0);
    }

    /// Undoes choices down to `depth`, for a picture of the rest.
    pub(crate) fn unwind(&mut self, depth: usize) {
        while self.path.len() > depth {
            self.retreat();
        }
    }

    /// The problem, in the state that the search runs on.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The stack of choices, oldest first.
    pub fn path(&self) -> &[P::Choice] {
        &self.path
    }

    /// The number of choices that come before the one that the last step tested or popped.
    pub fn level(&self) -> usize {
        self.path.len() - usize::from(matches!(self.event, Event::Place(_)))
    }

    /// What the last step did.
    pub fn event(&self) -> Event<P::Choice> {
        self.event
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// The placements so far at each depth reached, the root's 1 first.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The finished children of the node at `depth` on the path; the root is at depth 0.
    pub fn finished_children(&self, depth: usize) -> &[Finished<P::Choice>] {
        let above = |level| self.finished.partition_point(|child| child.level < level);
        &self.finished[above(depth)..above(depth + 1)]
    }

    /// The finished children of all nodes on the path, from the root's down.
    pub(crate) fn finished(&self) -> &[Finished<P::Choice>] {
        &self.finished
    }

    /// The step that placed the choice at an index of the path, and the placements and the
    /// solutions that came before it.
    pub(crate) fn origin(&self, index: usize) -> [Count; 3] {
        let Frame { step, placements, solutions } =
            self.frames.get(index).expect("each choice has a frame");
        [step, placements, solutions]
    }

    /// At a backtrack, the choices that have been undone since the last placement.
    pub(crate) fn levels_retreated(&self) -> usize {
        if self.peak > 0 {
            return self.peak - self.path.len();
        }
        // The last placement of a subtree lies at the end of its last branch.
        let (mut problem, mut path) = (self.problem.clone(), self.path.clone());
        let mut last = self.finished.last().map(|child| child.choice);
        while let Some(choice) = last {
            problem.apply(&path, choice);
            path.push(choice);
            last = candidates(&problem, &path).filter(|&next| problem.accepts(&path, next)).last();
        }
        path.len() - self.path.len()
    }

    /// The memory that a clone takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.problem.heap_bytes()
            + size_of_val(&self.path[..])
            + self.frames.bytes()
            + size_of_val(&self.finished[..])
            + self.profile.bytes()
    }
}
