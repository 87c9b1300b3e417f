//! A repeatable set of questions, spread along a search.

use super::{Question, QuestionKind};
use crate::search::{Count, EventKind, Goal};
use crate::timeline::Cursor;

/// The most steps that are passed over between two questions.
const WIDEST_GAP: Count = 80;

pub struct Series {
    walker: Box<dyn Cursor>,
    random: fastrand::Rng,
    /// The kinds still to come in this round; each round asks each kind once.
    round: Vec<QuestionKind>,
    asked: usize,
    length: usize,
}

impl Series {
    /// Up to `length` questions about the steps from `walker` on.
    pub fn new(walker: Box<dyn Cursor>, seed: u64, length: usize) -> Self {
        Self { walker, random: fastrand::Rng::with_seed(seed), round: Vec::new(), asked: 0, length }
    }

    /// The number of the last question, and the most that will be asked.
    pub fn progress(&self) -> (usize, usize) {
        (self.asked, self.length)
    }

    /// Moves on by a random stretch, short enough to leave room for the other questions.
    fn wander(&mut self) {
        let (step, wanted) = (self.walker.counters().step, (self.length - self.asked) as Count);
        let reach = (2 * WIDEST_GAP * wanted).min(self.walker.steps_per_slice() as Count);
        let room = (self.last_step_worth_asking(step + reach) - step) / (2 * wanted);
        let gap = self.random.u32(0..=room as u32);
        self.walker.run_to(Goal::step(step + Count::from(gap)));
    }

    /// `limit`, unless the search ends before it.
    fn last_step_worth_asking(&self, limit: Count) -> Count {
        let step = self.walker.counters().step;
        // Each choice has yet to be undone.
        if step + self.walker.depth() as Count >= limit {
            return limit;
        }
        let (mut scout, mut last_solution) = (self.walker.fork(), None);
        while scout.counters().step < limit && scout.step() {
            if scout.event() == EventKind::Solution {
                last_solution = Some(scout.counters().step);
            }
        }
        // After its last solution a search only unwinds, which teaches less.
        last_solution.filter(|_| scout.event() == EventKind::Done).unwrap_or(scout.counters().step)
    }
}

impl Iterator for Series {
    type Item = Question;

    fn next(&mut self) -> Option<Question> {
        if self.asked == self.length {
            return None;
        }
        self.wander();
        let in_round = (!self.round.is_empty())
            .then(|| Question::next_of(&mut *self.walker.fork(), &self.round));
        let question = in_round.flatten().or_else(|| {
            self.round = QuestionKind::ALL.to_vec();
            self.random.shuffle(&mut self.round[..QuestionKind::GENERAL]);
            Question::next_of(&mut *self.walker, &self.round)
        })?;
        self.round.retain(|&kind| kind != question.kind);
        self.walker.run_to(Goal::step(question.answer_step));
        self.asked += 1;
        Some(question)
    }
}
