//! Giving a lesson, and adding stops to one.

use std::path::Path;

use super::{App, Direction, Speed};
use crate::lesson::{self, Lesson, Stop};
use crate::problems::Search;
use crate::quiz::{Question, Score};

pub struct Presenting {
    pub lesson: Lesson,
    pub index: usize,
    /// What going on will do next.
    pub next: Beat,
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

    fn beat_after(&self, beat: Option<Beat>) -> Beat {
        match (beat, self.stop()) {
            (None, Stop { play_to: Some(_), .. }) => Beat::Stretch,
            (None | Some(Beat::Stretch), Stop { question: Some(_), .. }) => Beat::Question,
            _ => Beat::Leave,
        }
    }
}

impl App {
    pub fn present(&mut self, lesson: Lesson) {
        self.lesson = Some(Presenting { lesson, index: 0, next: Beat::Leave });
        self.return_to_stop();
    }

    /// Shows the current stop as the lesson has it, whatever was explored since.
    pub(super) fn return_to_stop(&mut self) {
        let Some(presenting) = &mut self.lesson else {
            return;
        };
        presenting.next = presenting.beat_after(None);
        let stop = presenting.stop().clone();
        let wanted: Vec<_> = stop.searches.iter().collect();
        // The same search keeps what it has counted.
        if Search::words(&wanted) != Search::words(&self.deck.searches()) {
            self.open(stop.searches);
        }
        (self.focus, self.zoomed) = (stop.panel, false);
        self.go(stop.at);
    }

    pub(super) fn turn_lesson(&mut self, direction: Direction) {
        if let Some(end) = self.player.stretch_end().filter(|_| direction == Direction::Forward) {
            return self.go(end);
        }
        let Some(presenting) = &mut self.lesson else {
            return;
        };
        let (beat, stop) = (presenting.next, presenting.stop().clone());
        presenting.next = presenting.beat_after(Some(beat));
        match (direction, beat) {
            (Direction::Backward, _) => presenting.index = presenting.index.saturating_sub(1),
            (Direction::Forward, Beat::Leave)
                if presenting.index + 1 == presenting.lesson.stops.len() =>
            {
                return self
                    .say("That was the last stop. Explore on from here, or press q to quit.");
            }
            (Direction::Forward, Beat::Leave) => presenting.index += 1,
            (Direction::Forward, Beat::Stretch) => return self.play_stretch(&stop),
            (Direction::Forward, Beat::Question) => return self.ask_stop(&stop),
        }
        self.return_to_stop();
    }

    fn play_stretch(&mut self, stop: &Stop) {
        let Some(stretch) = &stop.play_to else {
            return;
        };
        if self.deck.step() >= stretch.step {
            self.go(stop.at);
        }
        let speed = Speed::try_from(stretch.speed).unwrap_or_default();
        self.player.play_to(stretch.step, stretch.end, speed, self.now);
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
        let (searches, step) = (self.deck.searches(), self.deck.step());
        match lesson::append_stop(Path::new(file), &searches, step, self.focus) {
            Ok(stops) => {
                self.last_lesson_file = Some(file.to_owned());
                self.say(format!("Added stop {stops} to {file}. Write its text there."));
            }
            Err(error) => self.complain(&error.context("nothing was written")),
        }
    }
}
