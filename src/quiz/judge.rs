//! Whether a reply is right, and if not, why.

use super::{Answers, Question, QuestionKind};
use crate::scene::{Role, Sentence, Spot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The spots picked; none for "nowhere".
    Spots(Vec<Spot>),
    Listed(usize),
    /// The answer was revealed without a try.
    Passed,
}

impl Question {
    /// Whether `reply` is right, and what to tell the student.
    pub fn judge(&self, reply: &Reply) -> (bool, Sentence) {
        let answer = Sentence::plain("The answer is ").join(self.answer()).then(".");
        let mistake = match (reply, &self.answers) {
            (Reply::Listed(index), Answers::Listed { right, .. }) => (index != right)
                .then(|| self.misplaced((*index < self.scanned.len()).then_some(*index))),
            (Reply::Spots(picked), Answers::OneOf(right)) => {
                self.wrong_pick(picked.first().copied(), right)
            }
            (Reply::Spots(marked), Answers::AllOf(right)) => self.wrong_marks(marked, right),
            _ => return (false, answer),
        };
        match mistake {
            None => (true, Sentence::new(Role::Solution, "✓ Right. ").join(answer)),
            Some(why) => (
                false,
                Sentence::new(Role::Rejected, "✗ Not quite. ").join(why).then(" ").join(answer),
            ),
        }
    }

    /// The right answer in words.
    pub fn answer(&self) -> Sentence {
        let nowhere = || Sentence::new(Role::Leaving, "none").then(": the search backtracks");
        match &self.answers {
            Answers::OneOf(spots) if spots.is_empty() => nowhere(),
            Answers::Listed { options, right } if right + 1 == options.len() => nowhere(),
            Answers::Listed { options, right } => Sentence::new(Role::Chosen, &options[*right]),
            Answers::OneOf(spots) => Sentence::new(Role::Chosen, self.names(spots).join(" or ")),
            Answers::AllOf(spots) if self.kind == QuestionKind::Retreat => {
                Sentence::new(Role::Chosen, self.names(spots).join(", then "))
            }
            Answers::AllOf(spots) => Sentence::plain("").list(Role::Chosen, &self.names(spots)),
        }
    }

    fn names(&self, spots: &[Spot]) -> Vec<String> {
        spots.iter().map(|&spot| self.scene.board.picture.name(spot)).collect()
    }

    fn wrong_pick(&self, picked: Option<Spot>, right: &[Spot]) -> Option<Sentence> {
        if picked.map_or(right.is_empty(), |spot| right.contains(&spot)) {
            return None;
        }
        let name = picked.map(|spot| self.scene.board.picture.name(spot));
        let index = self.scanned.iter().position(|(candidate, _)| Some(candidate.spot) == picked);
        Some(match (self.kind, name) {
            (QuestionKind::Next, Some(name)) if index.is_none() => {
                let first = &self.scanned[0].0.label;
                Sentence::plain(format!(
                    "The scan does not come to {name} now: it goes on from {first}."
                ))
            }
            (QuestionKind::Next, _) => self.misplaced(index),
            (QuestionKind::Culprit, Some(name)) => {
                Sentence::plain(format!("{name} is not what rules it out."))
            }
            (QuestionKind::Culprit, None) => {
                Sentence::plain("Something on the board does rule it out.")
            }
            _ => {
                Sentence::plain("A backtrack always undoes the latest choice, on top of the stack.")
            }
        })
    }

    /// Why the candidate at `index`, or else "nowhere", is not what happens.
    fn misplaced(&self, index: Option<usize>) -> Sentence {
        match index.map(|index| &self.scanned[index]) {
            Some((_, Some(rejection))) => rejection.clone(),
            Some((later, None)) => Sentence::plain(format!(
                "The scan takes the first that fits, and stops before {}.",
                later.label
            )),
            None if self.kind == QuestionKind::Variable => {
                "Compare the open variables as the heuristic does; of equals, the first is taken."
                    .into()
            }
            None => Sentence::plain("This is no dead end yet."),
        }
    }

    fn wrong_marks(&self, marked: &[Spot], right: &[Spot]) -> Option<Sentence> {
        let extra = marked.iter().find(|&spot| !right.contains(spot) && !self.moot.contains(spot));
        let missed = right.iter().find(|&spot| !marked.contains(spot));
        let name = |&spot| self.scene.board.picture.name(spot);
        let why = match (self.kind, extra, missed) {
            (_, None, None) => return None,
            (QuestionKind::Retreat, ..) if !marked.contains(&right[0]) => {
                "A backtrack always undoes the latest choice, on top of the stack.".to_owned()
            }
            (QuestionKind::Retreat, ..) => {
                "The scan resumes at the very next candidate, whether or not that one fits."
                    .to_owned()
            }
            (QuestionKind::Pruned, Some(extra), _) => {
                format!("{} is not removed by this step.", name(extra))
            }
            (QuestionKind::Pruned, None, Some(missed)) => {
                format!("{} is missing: it has no support left.", name(missed))
            }
            (_, Some(extra), _) => format!(
                "{} does not change: only what this choice alone ruled out comes free.",
                name(extra)
            ),
            (_, None, Some(missed)) => {
                format!("{} is missing: nothing else rules it out.", name(missed))
            }
        };
        Some(Sentence::plain(why))
    }
}
