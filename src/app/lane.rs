//! One search on screen: its timeline, its scene, and the motion from the last scene to this one.

use std::borrow::{Borrow, BorrowMut};
use std::collections::VecDeque;
use std::time::Duration;

use super::Direction;
use super::player::Pace;
use crate::problems::Search;
use crate::scene::{Mark, Role, Scene, Spot, StackFrame};
use crate::search::{Count, Counters, EventKind, Goal};
use crate::timeline::Timeline;

const LONGEST_TRAIL: usize = 32;
/// In fast play, a choice is shown once it has stood this long.
const SETTLING: Duration = Duration::from_millis(450);
/// In fast play, the picture changes no more often than this.
const BLUR_FRAME: Duration = Duration::from_millis(100);
pub(super) const HEAT_STEPS: usize = 20_000;
/// The weight of the newest sample in the heat map of fast play.
const HEAT_RESPONSE: f32 = 0.3;

pub struct Lane {
    pub search: Search,
    pub timeline: Timeline,
    pub scene: Scene,
    pub motion: Option<Motion>,
    /// For each spot of the board, from 0 to 1, how often the search places there.
    pub heat: Option<Vec<f32>>,
    /// The direction of the last move, if it was a single step.
    pub(super) stepped: Option<Direction>,
    /// The step of `scene`, unless that is a picture of fast play.
    shown: Option<(Count, EventKind)>,
    /// The choices undone since the last placement, the earliest first.
    trail: Vec<Departed>,
    /// The paths of the last moments of fast play.
    recent: VecDeque<(Duration, Vec<Spot>)>,
}

/// A step in motion.
pub struct Motion {
    /// From 0, before the step, to 1, after it.
    pub phase: f32,
    /// Where the candidate slides from.
    pub from: Option<Spot>,
    /// Going backward, the scene of the step that is being taken back.
    pub undone: Option<Scene>,
    began: Duration,
    lasts: Duration,
}

struct Departed {
    step: Count,
    place: Option<(Spot, Mark)>,
    fields: Vec<String>,
}

impl Lane {
    pub(super) fn new(search: Search) -> Self {
        let timeline = Timeline::new(search.start());
        Self {
            scene: timeline.here().scene(),
            search,
            timeline,
            motion: None,
            heat: None,
            stepped: None,
            shown: Some((0, EventKind::Start)),
            trail: Vec::new(),
            recent: VecDeque::new(),
        }
    }

    pub fn counters(&self) -> Counters {
        self.timeline.here().counters()
    }

    pub fn is_done(&self) -> bool {
        self.timeline.here().event() == EventKind::Done
    }

    /// The event that the scene shows; none in fast play.
    pub fn event(&self) -> Option<EventKind> {
        self.shown.map(|(_, event)| event)
    }

    /// The scene whose pictures are drawn: while a step is being taken back, that step's.
    pub fn pictured(&self) -> &Scene {
        let undone = self.motion.as_ref().and_then(|motion| motion.undone.as_ref());
        undone.unwrap_or(&self.scene)
    }

    /// The number of the next or the previous solution.
    pub(super) fn solution_toward(&self, direction: Direction) -> Option<Count> {
        let found = self.counters().solutions;
        let number = match (direction, self.timeline.here().event()) {
            (Direction::Forward, _) => found + 1,
            (Direction::Backward, EventKind::Solution) => found - 1,
            (Direction::Backward, _) => found,
        };
        (number > 0).then_some(number)
    }

    /// The backtrack that closes the subtree at hand, or one that many `levels` further out.
    pub(super) fn subtree_end(&self, levels: usize) -> Goal {
        let here = self.timeline.here();
        let just_entered = matches!(here.event(), EventKind::Place | EventKind::Solution);
        let depth = here.depth().checked_sub(levels + usize::from(just_entered));
        depth.map_or(Goal::END, |depth| Goal::backtrack(here.counters().step, depth))
    }

    pub(super) fn compose(&mut self, now: Duration, pace: Pace, heat: bool) {
        if pace == Pace::Blur {
            return self.blur(now);
        }
        let here = self.timeline.here();
        let current = Some((here.counters().step, here.event()));
        if current != self.shown {
            self.heat = None;
            self.recent.clear();
            let before = std::mem::replace(&mut self.scene, here.scene());
            self.motion = match (self.stepped.zip(self.shown), pace) {
                (Some((direction, (_, event))), Pace::Animated(lasts)) => {
                    Some(self.motion_from(before, event, direction, now, lasts))
                }
                _ => None,
            };
            self.shown = current;
            self.follow_retreat();
        }
        self.motion.take_if(|motion| now >= motion.began + motion.lasts);
        if let Some(motion) = &mut self.motion {
            let elapsed = now.saturating_sub(motion.began).div_duration_f32(motion.lasts);
            motion.phase = if motion.undone.is_some() { 1.0 - elapsed } else { elapsed };
        }
        self.heat = heat.then(|| self.heat.take().unwrap_or_else(|| self.sample_heat()));
    }

    fn motion_from(
        &self,
        before: Scene,
        event_before: EventKind,
        direction: Direction,
        began: Duration,
        lasts: Duration,
    ) -> Motion {
        let (earlier, earlier_event) = match direction {
            Direction::Forward => (&before, event_before),
            Direction::Backward => (&self.scene, self.timeline.here().event()),
        };
        let same_level = matches!(earlier_event, EventKind::Reject | EventKind::Backtrack);
        let from = earlier.board.picture.focus().filter(|_| same_level);
        let undone = (direction == Direction::Backward).then_some(before);
        Motion { phase: 0.0, from, undone, began, lasts }
    }

    /// Keeps the choices undone since the last placement in the picture, faintly.
    fn follow_retreat(&mut self) {
        let (step, event) = (self.counters().step, self.timeline.here().event());
        let is_retreating = matches!(event, EventKind::Reject | EventKind::Backtrack);
        self.trail.retain(|left| self.stepped.is_some() && is_retreating && left.step < step);
        let Scene { board, stack, .. } = &mut self.scene;
        let leaving = (event == EventKind::Backtrack).then(|| Departed {
            step,
            place: (board.picture.focus()).map(|spot| (spot, board.picture.cells()[spot].mark)),
            fields: stack.frames.first().map(|frame| frame.fields.clone()).unwrap_or_default(),
        });
        for left in self.trail.iter().rev() {
            stack.frames.insert(0, StackFrame::new(left.fields.clone(), Role::Departed));
            if let Some((spot, mark)) = left.place
                && let Some(cell) = board.picture.cells_mut().get_mut(spot)
                && matches!(cell.role, Role::Plain | Role::Muted | Role::Attacked)
            {
                (cell.mark, cell.role) = (mark, Role::Departed);
            }
        }
        self.trail.extend(leaving);
        self.trail.drain(..self.trail.len().saturating_sub(LONGEST_TRAIL));
    }

    /// The steady picture of fast play: the choices that have settled, and heat for the rest.
    fn blur(&mut self, now: Duration) {
        if self.recent.back().is_some_and(|&(then, _)| now < then + BLUR_FRAME) {
            return;
        }
        let path = self.timeline.here().path_spots();
        self.recent.retain(|&(then, _)| now <= then + SETTLING);
        let shared =
            |(_, old): &(_, Vec<Spot>)| old.iter().zip(&path).take_while(|(a, b)| a == b).count();
        let settled = self.recent.iter().map(shared).min().unwrap_or(path.len());
        self.scene = self.timeline.here().settled_scene(settled);
        self.recent.push_back((now, path));
        let mut heat = self.sample_heat();
        for (new, old) in heat.iter_mut().zip(self.heat.iter().flatten()) {
            *new = old + (*new - old) * HEAT_RESPONSE;
        }
        (self.heat, self.shown, self.motion) = (Some(heat), None, None);
        self.trail.clear();
    }

    /// Where the placements of the coming steps lie.
    fn sample_heat(&self) -> Vec<f32> {
        let mut heat = vec![0.0_f32; self.scene.board.picture.cells().len()];
        for spot in self.timeline.here().coming_spots(HEAT_STEPS) {
            if let Some(count) = heat.get_mut(spot) {
                *count += 1.0;
            }
        }
        let hottest = heat.iter().copied().fold(1.0, f32::max);
        heat.into_iter().map(|count| (count / hottest).sqrt()).collect()
    }
}

impl Borrow<Timeline> for Lane {
    fn borrow(&self) -> &Timeline {
        &self.timeline
    }
}

impl BorrowMut<Timeline> for Lane {
    fn borrow_mut(&mut self) -> &mut Timeline {
        &mut self.timeline
    }
}
