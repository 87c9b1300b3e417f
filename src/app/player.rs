//! Playing: when steps fall due, and when to stop.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::{Deck, Direction, Options};
use crate::scene::numbers::compact;
use crate::search::Count;
use crate::timeline::Position;

const SPEEDS: [f64; 15] =
    [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 60.0, 250.0, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, f64::INFINITY];
/// Faster than this, the eye cannot follow single steps, and their highlights would strobe.
const FASTEST_FOLLOWED: f64 = 16.0;
const FASTEST_ANIMATED: f64 = 8.0;
const KEY_ANIMATION: Duration = Duration::from_millis(360);
const LONGEST_ANIMATION: Duration = Duration::from_millis(700);
/// After a stall, such as a suspended process, play goes on without catching up.
const MOST_CAUGHT_UP: f64 = 0.25;
/// Lanes must arrive together, so a race at top speed goes this many tests at a time.
const RACE_STRIDE: Count = 500_000;

/// Steps a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(f64);

/// How steps are to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Each step moves for this long.
    Animated(Duration),
    /// Each step appears at once.
    Still,
    /// Too fast to show single steps.
    Blur,
}

#[derive(Default)]
pub struct Player {
    pub speed: Speed,
    pub direction: Direction,
    /// While playing, the time up to which steps have been taken.
    played_to: Option<Duration>,
    stretch: Option<Stretch>,
    /// Whether the seek under way is one of the player's.
    driving: bool,
}

/// Play that ends by itself.
#[derive(Clone, Copy)]
struct Stretch {
    last_step: Count,
    /// The same place by name. A race counts tests, and so arrives a few steps short of it.
    end: Position,
    /// The speed to go back to.
    own_speed: Speed,
}

impl Player {
    pub fn is_playing(&self) -> bool {
        self.played_to.is_some()
    }

    pub fn play(&mut self, now: Duration) {
        // The first step comes soon, so that the key is seen to work.
        let head_start = self.speed.interval().saturating_sub(Duration::from_millis(100));
        self.played_to = Some(now.saturating_sub(head_start));
    }

    /// Plays forward at `speed`, and pauses at `last_step`, which is `end`.
    pub(super) fn play_to(&mut self, last_step: Count, end: Position, speed: Speed, now: Duration) {
        self.pause();
        self.stretch = Some(Stretch { last_step, end, own_speed: self.speed });
        (self.direction, self.speed) = (Direction::Forward, speed);
        self.play(now);
    }

    /// Looks as if playing, while the caller takes the steps.
    pub fn perform(&mut self) {
        self.played_to = Some(Duration::MAX / 2);
    }

    /// Where the stretch being played ends.
    pub fn stretch_end(&self) -> Option<Position> {
        self.stretch.map(|stretch| stretch.end)
    }

    pub fn pause(&mut self) {
        self.speed = self.stretch.take().map_or(self.speed, |stretch| stretch.own_speed);
        (self.played_to, self.driving) = (None, false);
    }

    pub(super) fn change_speed(&mut self, direction: Direction) {
        let Speed(now) = self.speed;
        let next = match direction {
            Direction::Forward => SPEEDS.into_iter().find(|&speed| speed > now),
            Direction::Backward => SPEEDS.into_iter().rfind(|&speed| speed < now),
        };
        self.speed = next.map_or(self.speed, Speed);
    }

    pub fn is_flat_out(&self) -> bool {
        self.is_playing() && self.speed.0.is_infinite()
    }

    pub(super) fn next_step(&self) -> Option<Duration> {
        Some(self.played_to? + self.speed.interval())
    }

    pub(super) fn pace(&self, options: Options) -> Pace {
        match self.speed.0 {
            speed if self.is_playing() && speed > FASTEST_FOLLOWED => Pace::Blur,
            _ if options.no_animation => Pace::Still,
            _ if !self.is_playing() => Pace::Animated(KEY_ANIMATION),
            speed if speed > FASTEST_ANIMATED => Pace::Still,
            _ => Pace::Animated(self.speed.interval().mul_f64(0.8).min(LONGEST_ANIMATION)),
        }
    }

    /// Sets the deck going by the steps that have fallen due.
    pub(super) fn drive(&mut self, deck: &mut Deck, options: Options, now: Duration) {
        let Some(played_to) = self.played_to else {
            return;
        };
        let here = deck.step();
        let due = match (self.speed.0, self.direction) {
            (f64::INFINITY, Direction::Forward) if deck.is_race() => RACE_STRIDE,
            (f64::INFINITY, Direction::Forward) => Count::MAX,
            // Backward there is no top speed, since any step is one seek away.
            (f64::INFINITY, Direction::Backward) => (here / 512).max(100_000),
            (speed, _) => {
                let owed = now.saturating_sub(played_to).as_secs_f64() * speed;
                let taken = (owed + 1e-6).floor();
                self.played_to = Some(played_to + Duration::from_secs_f64(taken / speed));
                taken.min((speed * MOST_CAUGHT_UP).ceil()) as Count
            }
        };
        let until = self.stretch.map(|stretch| stretch.last_step);
        let due = until.map_or(due, |until| due.min(until.saturating_sub(here)));
        if due > 0 || until.is_some_and(|until| here >= until) {
            let pause_on_solutions = options.pause_on_solutions && until.is_none();
            let skip_rejections = options.skip_rejections && until.is_none();
            deck.advance(
                self.direction,
                due,
                Options { pause_on_solutions, skip_rejections, ..options },
            );
            self.driving = true;
        }
    }

    /// After a slice of work: shows what the machine managed, and pauses where play should end.
    pub(super) fn review(&mut self, deck: &mut Deck, options: Options) {
        if !self.driving {
            return;
        }
        if self.direction == Direction::Forward && deck.lanes().len() == 1 {
            deck.stop_short();
        }
        if deck.is_seeking() {
            return;
        }
        self.driving = false;
        let has_arrived = match self.stretch {
            Some(stretch) => deck.step() >= stretch.last_step,
            None => options.pause_on_solutions && deck.is_at_solution(),
        };
        if has_arrived || deck.is_at_limit(self.direction) {
            if let Some(end) = self.stretch_end().filter(|_| deck.is_race()) {
                deck.go(end);
            }
            self.pause();
        }
    }
}

impl Speed {
    /// The time from step to step.
    pub fn interval(self) -> Duration {
        Duration::from_secs_f64(1.0 / self.0)
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(4.0)
    }
}

impl TryFrom<f64> for Speed {
    type Error = String;

    fn try_from(speed: f64) -> Result<Self, String> {
        match speed {
            0.5..=1e9 | f64::INFINITY => Ok(Self(speed)),
            _ => Err("give steps a second, from 0.5 to 1000000000, or max".to_owned()),
        }
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let speed = if text == "max" { Ok(f64::INFINITY) } else { text.parse() };
        Self::try_from(speed.unwrap_or(f64::NAN))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            f64::INFINITY => f.write_str("max"),
            speed if speed < 1e4 => write!(f, "{}/s", (speed * 10.0).round() / 10.0),
            speed => write!(f, "{}/s", compact(speed)),
        }
    }
}
