//! Asking questions on the board, and keeping the score.

use super::{Action, App, Direction, Mode, Speed};
use crate::quiz::{Answers, Question, Reply, Score, Series};
use crate::scene::{Mark, Panel, Role, Sentence, Spot};
use crate::search::Goal;
use crate::timeline::Stretch;

/// Longer runs of rejections before an answer are not played one by one.
const MOST_PLAYED: u128 = 12;

pub struct Quizzing {
    pub question: Question,
    pub stage: Stage,
    pub score: Score,
    /// A spot on the board, or the index of a listed answer.
    pub cursor: usize,
    marked: Vec<Spot>,
    /// The source of further questions; a lesson asks only one.
    pub series: Option<Series>,
}

pub enum Stage {
    Asking,
    Answered(Sentence),
    Over,
}

impl Quizzing {
    /// The board of the question, with the cursor and the squares marked so far.
    pub fn board(&self) -> Panel {
        let mut board = self.question.scene.board.clone();
        if !matches!(self.question.answers, Answers::Listed { .. }) {
            for &spot in &self.marked {
                board.picture.point_at(spot, Mark::Letter('✓'), Role::Asked);
            }
            let mark =
                if self.marked.contains(&self.cursor) { Mark::Letter('✓') } else { Mark::Ring };
            board.picture.point_at(self.cursor, mark, Role::Picked);
        }
        board
    }

    fn move_cursor(&mut self, down: isize, right: isize) {
        self.cursor = match &self.question.answers {
            Answers::Listed { options, .. } => {
                self.cursor.saturating_add_signed(down + right).min(options.len() - 1)
            }
            _ => self.question.scene.board.picture.moved(self.cursor, down, right),
        };
    }

    /// The reply, if this action completes one.
    fn choose(&mut self, action: Action) -> Option<Reply> {
        if let Action::Point(index) = action {
            let count = match &self.question.answers {
                Answers::Listed { options, .. } => options.len(),
                _ => self.question.scene.board.picture.cells().len(),
            };
            self.cursor = (index < count).then_some(index)?;
        }
        match (action, &self.question.answers) {
            (Action::Move(down, right), _) => self.move_cursor(down, right),
            (Action::Page(Direction::Forward), _) => return Some(Reply::Passed),
            (Action::Clear, Answers::AllOf(_)) => self.marked.clear(),
            (Action::Clear, Answers::Listed { options, .. }) => {
                return Some(Reply::Listed(options.len() - 1));
            }
            (Action::Clear, Answers::OneOf(_)) => return Some(Reply::Spots(Vec::new())),
            (Action::Confirm, Answers::AllOf(_)) => {
                return (!self.marked.is_empty()).then(|| Reply::Spots(self.marked.clone()));
            }
            (Action::Type(digit), Answers::Listed { options, .. }) => {
                self.cursor = options
                    .iter()
                    .position(|option| *option == digit.to_string())
                    .unwrap_or(self.cursor);
            }
            (Action::Confirm | Action::Mark | Action::Point(_), answers) => match answers {
                Answers::Listed { .. } => return Some(Reply::Listed(self.cursor)),
                Answers::OneOf(_) => return Some(Reply::Spots(vec![self.cursor])),
                Answers::AllOf(_) if self.marked.contains(&self.cursor) => {
                    self.marked.retain(|&spot| spot != self.cursor);
                }
                Answers::AllOf(_) => self.marked.push(self.cursor),
            },
            _ => {}
        }
        None
    }
}

impl App {
    /// Asks up to `length` questions about what follows the current step.
    pub fn begin_quiz(&mut self, seed: u64, length: usize) {
        if self.deck.is_race() {
            return self.say("Questions are about one search. Open one algorithm first.");
        }
        let mut series = Series::new(self.lane().timeline.here().fork(), seed, length);
        match series.next() {
            Some(question) => self.pose(question, Score::default(), Some(series)),
            None => self.say("There is nothing left to predict. Home goes back to the start."),
        }
    }

    pub(super) fn pose(&mut self, question: Question, score: Score, series: Option<Series>) {
        self.player.pause();
        self.zoomed = false;
        self.deck.seek_each(|_| Goal::step(question.step));
        let cursor = question.first_cursor();
        let (stage, marked) = (Stage::Asking, Vec::new());
        self.mode =
            Mode::Quiz(Box::new(Quizzing { question, stage, score, cursor, marked, series }));
    }

    pub(super) fn answer(&mut self, mut quiz: Box<Quizzing>, action: Action) {
        let goes_on = matches!(
            action,
            Action::Confirm | Action::Mark | Action::Page(Direction::Forward) | Action::Move(0, 1)
        );
        match (&quiz.stage, &mut quiz.series) {
            (_, None) if action == Action::Page(Direction::Backward) => {
                return self.return_to_stop();
            }
            // A remote's start button sends Esc every other time, which must not lose the score.
            (Stage::Asking | Stage::Answered(_), Some(_))
                if action == Action::Escape && quiz.score.asked() > 0 =>
            {
                self.halt();
                quiz.stage = Stage::Over;
            }
            _ if action == Action::Escape => return self.halt(),
            (Stage::Asking, _) => {
                if let Some(reply) = quiz.choose(action) {
                    let (is_right, verdict) = quiz.question.judge(&reply);
                    quiz.score.record(quiz.question.kind, is_right);
                    quiz.stage = Stage::Answered(verdict);
                    self.reveal(&quiz.question);
                } else if action == Action::Confirm {
                    self.say("Mark your answers with Space first.");
                }
            }
            (Stage::Answered(_), None) if goes_on => return self.turn_lesson(Direction::Forward),
            (Stage::Answered(_), Some(series)) if goes_on => match series.next() {
                Some(question) => return self.pose(question, quiz.score, quiz.series),
                None => quiz.stage = Stage::Over,
            },
            (Stage::Over, _) if goes_on => return,
            _ => {}
        }
        self.mode = Mode::Quiz(quiz);
    }

    /// Plays the real steps, up to the one that answers the question.
    fn reveal(&mut self, question: &Question) {
        match question.answer_step - question.step {
            1 => self.deck.advance(Direction::Forward, 1, super::Options::default()),
            ..=MOST_PLAYED => {
                let stretch = Stretch::to_step(question.answer_step);
                self.player.play_to(stretch, Speed::default(), self.now);
            }
            _ => self.deck.seek_each(|_| Goal::step(question.answer_step)),
        }
    }
}
