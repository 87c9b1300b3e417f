//! Asking questions on the board, and keeping the score.

use super::Transition;
use crate::app::{Action, Direction, Session, Speed};
use crate::quiz::{Answers, Question, Reply, Score, Series};
use crate::scene::{Figure, Mark, Role, Sentence, Spot};
use crate::search::Goal;
use crate::timeline::{Pacing, Stretch};

/// Longer runs of rejections before an answer are not played one by one.
const MOST_PLAYED: u128 = 12;

pub struct Quiz {
    pub question: Question,
    pub phase: QuizPhase,
    pub score: Score,
    /// A spot on the board, or the index of a listed answer.
    pub cursor: usize,
    marked: Vec<Spot>,
    /// The source of further questions; a lesson asks only one.
    pub series: Option<Series>,
}

pub enum QuizPhase {
    Asking,
    Answered(Sentence),
    Over,
}

impl Quiz {
    /// The board of the question, with the cursor and the squares marked so far.
    pub fn board(&self) -> Figure {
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
            let is_valid = match &self.question.answers {
                Answers::Listed { options, .. } => index < options.len(),
                _ => self.question.scene.board.picture.holds(index),
            };
            self.cursor = is_valid.then_some(index)?;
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

    /// Up to `length` questions about what follows the current step, if there are any.
    pub fn series(seed: u64, length: usize, session: &mut Session) -> Option<Box<Self>> {
        if session.playback.is_comparison() {
            session.say("Questions are about one search. Open one algorithm first.");
            return None;
        }
        let mut series = Series::new(session.playback.lockstep.here().fork(), seed, length);
        let Some(question) = series.next() else {
            session.say(match session.playback.lane().is_done() {
                true => "There is nothing left to predict. Home goes back to the start.",
                false => "No question suits the next steps. Try again from another step.",
            });
            return None;
        };
        Some(Box::new(Self { series: Some(series), ..*Self::single(question, session) }))
    }

    pub fn single(question: Question, session: &mut Session) -> Box<Self> {
        session.playback.go(crate::timeline::Position::Step(question.step));
        session.panels.is_zoomed = false;
        let (cursor, phase, score) = (question.first_cursor(), QuizPhase::Asking, Score::default());
        Box::new(Self { question, phase, score, cursor, marked: Vec::new(), series: None })
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Transition {
        let goes_on = matches!(
            action,
            Action::Confirm | Action::Mark | Action::Page(Direction::Forward) | Action::Move(0, 1)
        );
        if action == Action::Escape {
            session.playback.halt();
        }
        match (&self.phase, &mut self.series) {
            (_, None) if action == Action::Page(Direction::Backward) => {
                return Transition::Then(Action::ReturnToStop);
            }
            // A remote's start button sends Esc every other time, which must not lose the score.
            (QuizPhase::Asking | QuizPhase::Answered(_), Some(_))
                if action == Action::Escape && self.score.asked() > 0 =>
            {
                self.phase = QuizPhase::Over;
            }
            _ if action == Action::Escape => return Transition::Close,
            (QuizPhase::Asking, _) => match self.choose(action) {
                Some(reply) => self.answer(&reply, session),
                None if action == Action::Confirm => {
                    session.say("Mark your answers with Space first.");
                }
                None => {}
            },
            _ if !goes_on => {}
            (QuizPhase::Answered(_), None) => {
                return Transition::Then(Action::Page(Direction::Forward));
            }
            (QuizPhase::Answered(_), Some(series)) => match series.next() {
                Some(next) => {
                    *self = Self {
                        score: self.score,
                        series: self.series.take(),
                        ..*Self::single(next, session)
                    }
                }
                None => self.phase = QuizPhase::Over,
            },
            (QuizPhase::Over, _) => return Transition::Close,
        }
        Transition::Stay
    }

    /// Judges a reply, and plays the real steps up to the one that answers the question.
    fn answer(&mut self, reply: &Reply, session: &mut Session) {
        let (is_right, verdict) = self.question.judge(reply);
        self.score.record(self.question.kind, is_right);
        self.phase = QuizPhase::Answered(verdict);
        let (playback, last) = (&mut session.playback, self.question.answer_step);
        match last - self.question.step {
            1 => playback.lockstep.advance(Direction::Forward, 1, Pacing::default()),
            ..=MOST_PLAYED => {
                playback.player.play_to(Stretch::to_tick(last), Speed::default(), session.now);
            }
            _ => playback.lockstep.seek_each(|_| Goal::step(last)),
        }
    }
}
