//! Judging a program by a problem's rules.
//!
//! ```text
//! history → claims (readings, printed) → outcome → blame
//! ```
//!
//! A false accusation is the worst result. So only a wrong outcome accuses, only if the program's
//! variables show that it works on this very task, and every doubt ends in `Unclear`.

mod blame;
mod claims;
mod guess;
mod history;
mod outcome;
mod printed;
mod readings;
mod rules;

use std::time::{Duration, Instant};

use serde::Serialize;

use super::Follower;
use super::recording::{Failure, Recording};
use super::shape::Shape;
use crate::instance::Task;
use crate::readable::{counted, shortened};
use crate::timeline::Cursor;
use history::{Episode, History, Moment};
use outcome::{Outcome, Symptom};
use rules::Rules;

const LONGEST_RUN: Duration = Duration::from_secs(60);
/// A program that runs its search more often is judged by the first runs.
const MOST_EPISODES: usize = 24;
/// Exceptions that nobody raises on purpose to end a search.
const MISTAKES: [&str; 9] = [
    "IndexError",
    "KeyError",
    "TypeError",
    "NameError",
    "UnboundLocalError",
    "AttributeError",
    "ValueError",
    "RecursionError",
    "ZeroDivisionError",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Right,
    Wrong,
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    IllegalPlacement,
    NeverTried,
    NotRestored,
    NotASolution,
    Missed,
    Repeated,
    Miscounted,
    OneList,
    Exception,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub verdict: Verdict,
    pub fault: Option<Fault>,
    pub line: Option<u32>,
    pub step: Option<u32>,
    pub message: String,
}

impl Finding {
    fn plain(verdict: Verdict, mut message: String) -> Self {
        message[..1].make_ascii_uppercase();
        Self { verdict, fault: None, line: None, step: None, message: message + "." }
    }

    fn wrong(fault: Fault, at: Moment, message: String) -> Self {
        Self {
            verdict: Verdict::Wrong,
            fault: Some(fault),
            line: Some(at.line).filter(|&line| line > 0),
            step: Some(at.step),
            message,
        }
    }
}

struct Case<'a> {
    rules: &'a Rules,
    history: &'a History,
    recording: &'a Recording,
    shape: &'a Shape,
    source: &'a [String],
}

/// Runs a program to its end. `search` stands at the start of the task's own search.
pub fn check(start: &Follower, task: Task, search: Box<dyn Cursor>) -> Finding {
    let rules = Rules::new(task, search);
    let history = History::of(
        start.clone(),
        matches!(rules.task, Task::Maze { .. }),
        Instant::now() + LONGEST_RUN,
    );
    Case {
        rules: &rules,
        history: &history,
        recording: &start.run.recording(),
        shape: &start.shape,
        source: &start.run.source,
    }
    .finding()
}

impl Case<'_> {
    fn finding(&self) -> Finding {
        let complaint = self.recording.complaint();
        if let Some(Failure::Exception { kind, .. }) = &self.recording.failure
            && let Some(complaint) = &complaint
            && MISTAKES.contains(&kind.as_str())
            && let Some(at) = self.crash()
        {
            let raiser = self
                .recording
                .unwinding()
                .filter(|_| kind != "RecursionError")
                .map(|events| format!(", in {}", self.call_at(events.start)));
            let message =
                Finding::plain(Verdict::Wrong, complaint.clone() + &raiser.unwrap_or_default())
                    .message;
            return Finding::wrong(Fault::Exception, at, message);
        }
        match (&self.recording.failure, &complaint) {
            (Some(Failure::Exception { kind, .. }), _) if kind == "AssertionError" => {}
            (_, Some(complaint)) => return Finding::plain(Verdict::Unclear, complaint.clone()),
            _ => {}
        }
        let (ours, others): (Vec<_>, Vec<_>) = self
            .history
            .episodes
            .iter()
            .take(MOST_EPISODES)
            .partition(|episode| self.is_on_task(episode));
        let outcome = match ours.split_first() {
            Some((widest, inner)) => match self.outcome(widest) {
                // A program may run its search twice.
                Outcome::Wrong(Symptom::Repeated(_)) | Outcome::Unclear(_)
                    if widest.roots.len() > 1
                        && self.rules.total() > 1
                        && inner
                            .iter()
                            .any(|inner| matches!(self.outcome(inner), Outcome::All)) =>
                {
                    Outcome::All
                }
                Outcome::Wrong(symptom) => return self.blame(&symptom, widest),
                outcome => outcome,
            },
            None => self.without_the_task(&others),
        };
        match (outcome, complaint) {
            (Outcome::Unclear(doubt), None) => Finding::plain(
                Verdict::Unclear,
                doubt.to_owned()
                    + &self.first_variables().filter(|_| ours.is_empty()).unwrap_or_default(),
            ),
            (_, Some(complaint)) => Finding::plain(Verdict::Unclear, complaint),
            (Outcome::First, _) => {
                Finding::plain(Verdict::Right, "it finds a solution, and stops there".to_owned())
            }
            _ => Finding::plain(
                Verdict::Right,
                match self.rules.solutions.len() {
                    0 => "it finds no solution, and there is none".to_owned(),
                    1 => "it finds the one solution".to_owned(),
                    total => format!("it finds all {}", counted(total, "solution")),
                },
            ),
        }
    }

    /// A program whose variables do not show the task can only be confirmed.
    fn without_the_task(&self, others: &[&Episode]) -> Outcome {
        let confirms =
            |outcome: &Outcome| matches!(outcome, Outcome::All) && self.rules.total() > 1;
        let doubt = Outcome::Unclear(match self.shape.function {
            Some(_) => "--solves must name the program's own size or data",
            None => {
                "no function calls itself, and what the program prints or keeps is not plainly right"
            }
        });
        others
            .iter()
            .map(|episode| self.outcome(episode))
            .find(confirms)
            .or_else(|| self.has_a_whole_solution(others[0]))
            .unwrap_or(doubt)
    }

    /// What the search starts with, from which a user can tell its problem.
    fn first_variables(&self) -> Option<String> {
        let variables = history::in_scope(
            self.recording,
            &history::variables_at(self.recording, self.history.roots.first()?.start),
        );
        if let Some(words) = guess::search(&self.rules.task, &variables) {
            return Some(format!(". Its variables suggest --solves '{words}'"));
        }
        let telling = variables.iter().filter(|(_, value)| {
            !value.is_blank() && value.items().is_none_or(|items| !items.is_empty())
        });
        let shown: Vec<_> = telling
            .take(4)
            .map(|(name, value)| format!("{name} = {}", shortened(&value.to_string(), 30)))
            .collect();
        (!shown.is_empty()).then(|| format!(". Its search starts with {}", shown.join(", ")))
    }

    /// A full board speaks for itself, even where no variable shows the task.
    fn has_a_whole_solution(&self, episode: &Episode) -> Option<Outcome> {
        let is_board = matches!(self.rules.task, Task::Queens(_) | Task::Sudoku(..));
        Some(self.outcome(episode)).filter(|outcome| {
            is_board && self.rules.total() > 0 && matches!(outcome, Outcome::All | Outcome::First)
        })
    }

    fn is_on_task(&self, episode: &Episode) -> bool {
        if self.source.is_empty() {
            // Printed marks show no variables, only how deep the search goes.
            let deepest = self
                .history
                .visits
                .iter()
                .filter_map(|visit| self.recording.store.length(visit.state))
                .max();
            return deepest.is_some_and(|deepest| {
                Some(deepest + self.rules.givens().len()) == self.rules.length()
            });
        }
        let is_about = |event: usize| {
            readings::is_about(
                self.rules,
                &history::in_scope(self.recording, &history::variables_at(self.recording, event)),
            )
        };
        // A program for one size may have no variable for it.
        if let (&Task::Queens(side), 1) = (&self.rules.task, self.history.roots.len())
            && [&[format!("== {side})"), format!("== {side}:")][..], &[format!("range({side})")]]
                .iter()
                .all(|some| some.iter().any(|words| self.mentions(&[words])))
        {
            return true;
        }
        // The task may have been handed to a function around the search.
        let is_ours = |root: usize| {
            let around = self.history.episodes.iter().filter(|outer| {
                outer.events.len() < self.recording.events.len()
                    && outer.roots.contains(&root)
                    && outer.roots.start >= episode.roots.start
                    && outer.roots.end <= episode.roots.end
            });
            is_about(self.history.roots[root].start)
                || around.take(3).any(|outer| is_about(outer.events.start))
        };
        !episode.roots.is_empty() && episode.roots.clone().take(MOST_EPISODES).all(is_ours)
    }

    /// The call that an event belongs to, as it would be typed.
    fn call_at(&self, event: usize) -> String {
        self.recording.call(
            self.recording.events[event].function,
            &history::variables_at(self.recording, event),
        )
    }

    /// The last call, if the program's exception came from within the search.
    fn crash(&self) -> Option<Moment> {
        let end = self.recording.events.last()?;
        let last = self.history.visits.last()?.began;
        let is_endless = matches!(&self.recording.failure, Some(Failure::Exception { kind, .. }) if kind == "RecursionError");
        (is_endless || self.recording.unwinding().is_some())
            .then_some(Moment { line: end.line, ..last })
    }
}
