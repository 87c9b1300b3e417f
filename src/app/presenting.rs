//! Giving a lesson, and adding stops to one.

use std::path::Path;

use super::{App, Direction};
use crate::lesson::{self, Lesson, Stop};
use crate::problems::Search;
use crate::quiz::{Question, Score};

pub struct Presenting {
    pub lesson: Lesson,
    pub index: usize,
    /// The last part of this stop to have begun.
    begun: Option<Beat>,
}

/// The parts of a stop, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Stretch,
    Question,
    Leave,
}

impl Presenting {
    pub fn stop(&self) -> &Stop {
        &self.lesson.stops[self.index]
    }
}

impl App {
    pub fn present(&mut self, lesson: Lesson) {
        self.lesson = Some(Presenting { lesson, index: 0, begun: None });
        self.return_to_stop();
    }

    /// What going on will do. A stretch that was paused comes again until it has been played.
    pub fn next_beat(&self) -> Option<Beat> {
        let presenting = self.lesson.as_ref()?;
        let stop = presenting.stop();
        Some(match (presenting.begun, stop.play_to, stop.question) {
            (Some(Beat::Question), ..) => Beat::Leave,
            (None, Some(_), _) => Beat::Stretch,
            (_, Some((stretch, _)), _) if self.shows(stop) && !self.deck.has_played(stretch) => {
                Beat::Stretch
            }
            (.., Some(_)) => Beat::Question,
            _ => Beat::Leave,
        })
    }

    fn shows(&self, stop: &Stop) -> bool {
        Search::words(&stop.searches.iter().collect::<Vec<_>>())
            == Search::words(&self.deck.searches())
    }

    /// Shows the current stop as the lesson has it, whatever was explored since.
    pub(super) fn return_to_stop(&mut self) {
        let Some(presenting) = &mut self.lesson else {
            return;
        };
        presenting.begun = None;
        let stop = presenting.stop().clone();
        // The same search keeps what it has counted.
        if !self.shows(&stop) {
            self.open(stop.searches);
        }
        (self.focus, self.zoomed) = (stop.panel, false);
        self.go(stop.at);
    }

    /// Goes on with a stretch that was paused, and says whether there is one.
    pub(super) fn resume_stretch(&mut self) -> bool {
        let has_begun =
            self.lesson.as_ref().is_some_and(|presenting| presenting.begun == Some(Beat::Stretch));
        let resumes = has_begun && self.next_beat() == Some(Beat::Stretch);
        if resumes {
            self.turn_lesson(Direction::Forward);
        }
        resumes
    }

    pub(super) fn turn_lesson(&mut self, direction: Direction) {
        if let Some(stretch) = self.player.stretch().filter(|_| direction == Direction::Forward) {
            return self.go(stretch.end);
        }
        let Some(stop) = self.lesson.as_ref().map(|presenting| presenting.stop().clone()) else {
            return;
        };
        let (beat, is_shown) = (self.next_beat().unwrap_or(Beat::Leave), self.shows(&stop));
        let Some(presenting) = &mut self.lesson else {
            return;
        };
        match (direction, beat) {
            (Direction::Backward, _) => presenting.index = presenting.index.saturating_sub(1),
            (Direction::Forward, Beat::Leave)
                if presenting.index + 1 == presenting.lesson.stops.len() =>
            {
                return self
                    .say("That was the last stop. Explore on from here, or press q to quit.");
            }
            (Direction::Forward, Beat::Leave) => presenting.index += 1,
            // After a look at another search, going on first comes back.
            (Direction::Forward, _) if !is_shown => {}
            (Direction::Forward, beat) => {
                presenting.begun = Some(beat);
                return if beat == Beat::Stretch {
                    self.play_stretch(&stop);
                } else {
                    self.ask_stop(&stop);
                };
            }
        }
        self.return_to_stop();
    }

    fn play_stretch(&mut self, stop: &Stop) {
        let Some((stretch, speed)) = stop.play_to else {
            return;
        };
        if self.deck.has_played(stretch) {
            self.go(stop.at);
        }
        self.player.play_to(stretch, speed, self.now);
    }

    fn ask_stop(&mut self, stop: &Stop) {
        let mut walker = self.lane().timeline.here().fork();
        match stop.question.and_then(|kind| Question::next(&mut *walker, kind)) {
            Some(question) => self.pose(question, Score::default(), None),
            None => {
                self.say("The question does not arise from here. Backspace returns to the stop.");
            }
        }
    }

    /// The file that a new stop most likely belongs in.
    pub(super) fn lesson_file(&self) -> String {
        let shown = self.lesson.as_ref().and_then(|presenting| presenting.lesson.file.as_ref());
        (self.last_lesson_file.clone())
            .or_else(|| shown.map(|file| file.display().to_string()))
            .unwrap_or_else(|| "lesson.toml".to_owned())
    }

    pub(super) fn write_stop(&mut self, file: &str) {
        match lesson::append_stop(
            Path::new(file),
            &self.deck.searches(),
            self.deck.position(),
            self.focus,
        ) {
            Ok(stops) => {
                self.last_lesson_file = Some(file.to_owned());
                self.say(format!("Added stop {stops} to {file}. Write its text there."));
            }
            Err(error) => self.complain(&error.context("nothing was written")),
        }
    }
}
