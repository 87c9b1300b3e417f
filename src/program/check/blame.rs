//! Where a wrong outcome comes from.

use super::history::{Episode, Moment, Visit, variables_at};
use super::outcome::Symptom;
use super::readings::Reading;
use super::rules::Answer;
use super::{Case, Fault, Finding};
use crate::instance::Task;
use crate::program::recording::{Event, Happening, Name};
use crate::program::shape::Change;
use crate::program::store::Kind;
use crate::readable::{counted, grouped, shortened};

/// The calls that decide how the state is read.
const SAMPLE: usize = 300;

impl Case<'_> {
    pub(super) fn blame(&self, symptom: &Symptom, episode: &Episode) -> Finding {
        let (rules, visits) = (self.rules, self.history.visits_in(&episode.events));
        let (fault, effect) = match symptom {
            Symptom::OneList(name, count) => return self.one_list(*name, *count, episode),
            Symptom::Flawed(answer, flaw) => {
                (Fault::NotASolution, format!("It reports {}, but {flaw}.", rules.written(answer)))
            }
            Symptom::Missed(_, 0) => (
                Fault::Missed,
                format!(
                    "It finds no solution, but there {}.",
                    match rules.solutions.len() {
                        1 => "is one".to_owned(),
                        _ if !rules.is_complete => "are many".to_owned(),
                        all => format!("are {}", grouped(all)),
                    }
                ),
            ),
            Symptom::Missed(answer, found) => (
                Fault::Missed,
                format!(
                    "It finds {} of {}, and misses {}.",
                    grouped(*found),
                    counted(rules.solutions.len(), "solution"),
                    rules.written(answer)
                ),
            ),
            Symptom::Repeated(answer) => {
                (Fault::Repeated, format!("It reports {} more than once.", rules.written(answer)))
            }
            Symptom::Miscounted(_) if rules.total() == 0 => (
                Fault::NotASolution,
                "It says that there is a solution, but there is none.".to_owned(),
            ),
            Symptom::Miscounted(count) => (
                Fault::Miscounted,
                format!("It counts {}, but there are {}.", grouped(*count), grouped(rules.total())),
            ),
        };
        let reported = if let Symptom::Flawed(answer, _) | Symptom::Repeated(answer) = symptom {
            Some(answer)
        } else {
            None
        };
        let reading = self.state_reading(visits, reported);
        let partial =
            |visit: &Visit| reading?.read(&self.recording.store.value(visit.state), rules);
        let cause = self.leftover(episode).or_else(|| match symptom {
            Symptom::Missed(answer, _) => self.untried(answer, visits, &partial),
            Symptom::Repeated(answer) => {
                let is_new = |visit: &&Visit| {
                    partial(visit).as_ref() == Some(answer)
                        && visit.parent.is_none_or(|parent| {
                            partial(&self.history.visits[parent as usize]).as_ref() != Some(answer)
                        })
                };
                let again = visits.iter().filter(is_new).nth(1)?;
                Some((fault, again.began, "This call reaches it for the second time.".to_owned()))
            }
            Symptom::Flawed(answer, _) => {
                let reporter =
                    visits.iter().find(|visit| partial(visit).as_ref() == Some(answer))?;
                let path = std::iter::successors(Some(reporter), |visit| {
                    self.history.visits.get(visit.parent? as usize)
                });
                let early =
                    (fault, reporter.ended, "The base case takes this for a solution.".to_owned());
                self.illegal(path.collect::<Vec<_>>().into_iter().rev(), &partial).or(Some(early))
            }
            _ => self.illegal(visits.iter(), &partial),
        });
        let effect = match (symptom, &cause) {
            (Symptom::Flawed(answer, _), Some((Fault::IllegalPlacement, ..))) => {
                format!("So it reports {}.", rules.written(answer))
            }
            _ => effect,
        };
        let end = Moment {
            step: self.history.last_step,
            ..visits.first().map_or(Moment::default(), |root| root.ended)
        };
        let (fault, at, message) =
            cause.map_or((fault, end, effect.clone()), |(fault, at, cause)| {
                (
                    fault,
                    at,
                    if fault == Fault::Repeated || fault == Fault::NotASolution {
                        format!("{effect} {cause}")
                    } else {
                        format!("{cause} {effect}")
                    },
                )
            });
        Finding::wrong(fault, at, message)
    }

    /// The reading under which some state is what was `reported`; else that under which most of the
    /// first states are legal.
    fn state_reading(&self, visits: &[Visit], reported: Option<&Answer>) -> Option<Reading> {
        self.shape.state?;
        let values: Vec<_> = visits
            .iter()
            .take(SAMPLE)
            .map(|visit| self.recording.store.value(visit.state))
            .collect();
        let merit = |reading: &Reading| {
            let answers: std::collections::HashSet<_> =
                values.iter().filter_map(|value| reading.read(value, self.rules)).collect();
            let is_reported = |visit: &Visit| {
                reading.read(&self.recording.store.value(visit.state), self.rules).as_ref()
                    == reported
            };
            std::cmp::Reverse((
                reported.is_some() && visits.iter().take(SAMPLE * SAMPLE).any(is_reported),
                answers.iter().filter(|answer| self.rules.conflict(answer).is_none()).count(),
                answers.len(),
            ))
        };
        // What stands beyond the depth in such a list is left from earlier, and means nothing.
        let is_overwritten = matches!(self.shape.state, Some((_, Change::Slot(_))))
            && !matches!(self.rules.task, Task::Queens(_));
        Reading::all(&self.rules.task).into_iter().filter(|_| !is_overwritten).min_by_key(merit)
    }

    /// The choices of a call, without what is left in a list that is overwritten.
    fn chosen(&self, visit: &Visit, partial: &dyn Fn(&Visit) -> Option<Answer>) -> Option<Answer> {
        let mut answer = partial(visit)?;
        if matches!(self.shape.state, Some((_, Change::Slot(_)))) {
            let depth = std::iter::successors(visit.parent, |&parent| {
                self.history.visits[parent as usize].parent
            })
            .count();
            answer.retain(|&part| {
                part < super::rules::ROW
                    * depth.saturating_sub(self.shape.places_roots.into()) as i64
            });
        }
        Some(answer)
    }

    fn illegal<'v>(
        &self,
        mut visits: impl Iterator<Item = &'v Visit>,
        partial: &dyn Fn(&Visit) -> Option<Answer>,
    ) -> Option<(Fault, Moment, String)> {
        visits.find_map(|visit| {
            let conflict = self.rules.conflict(&self.chosen(visit, partial)?)?;
            let why = match self.test_before(visit) {
                Some(test) => format!(": {test}, and lets that through"),
                None if self.rules.items().is_empty() => {
                    ": the test before it lets that through".to_owned()
                }
                None => ". Look at where its loop starts, and at any test before it".to_owned(),
            };
            Some((
                Fault::IllegalPlacement,
                visit.began,
                format!("This call goes on although {conflict}{why}."),
            ))
        })
    }

    /// The answer of the function that said yes or no just before a call, if one did.
    fn test_before(&self, visit: &Visit) -> Option<String> {
        let (events, store) =
            (&self.recording.events[..visit.began.event as usize], &self.recording.store);
        let is_search = |event: &Event| {
            matches!(event.what, Happening::Call | Happening::Return)
                && self.shape.follows(event.function)
        };
        let since = events.iter().enumerate().rev().take_while(|(_, event)| !is_search(event));
        let (at, test) = since
            .filter(|(_, event)| event.what == Happening::Return)
            .find(|(_, event)| store.kind(event.value) == Kind::Bool)?;
        Some(format!(
            "{} returns {} in line {}",
            self.call_at(at),
            store.value(test.value),
            test.line
        ))
    }

    /// The deepest call on the way to a missed solution, and what it should have tried.
    fn untried(
        &self,
        missed: &Answer,
        visits: &[Visit],
        partial: &dyn Fn(&Visit) -> Option<Answer>,
    ) -> Option<(Fault, Moment, String)> {
        let is_ordered =
            !matches!(self.rules.task, Task::Queens(_) | Task::Sudoku(..) | Task::Maze { .. });
        let leads_there = |so_far: &Answer| {
            if is_ordered {
                missed.starts_with(so_far)
            } else {
                so_far.iter().all(|part| missed.binary_search(part).is_ok())
            }
        };
        let on_the_way = visits
            .iter()
            .filter_map(|visit| Some((visit, self.chosen(visit, partial).filter(leads_there)?)));
        let (visit, so_far) =
            on_the_way.min_by_key(|(_, so_far)| std::cmp::Reverse(so_far.len()))?;
        let beside = |part: &&i64| {
            !matches!(self.rules.task, Task::Maze { .. })
                || so_far
                    .iter()
                    .any(|other| [1, super::rules::ROW].contains(&(*part - other).abs()))
        };
        let next = if is_ordered {
            missed.get(so_far.len())
        } else {
            missed.iter().filter(beside).find(|part| !so_far.contains(part))
        };
        Some(match next {
            Some(&next) => {
                let after = if so_far.len() > self.rules.givens().len()
                    && !matches!(self.rules.task, Task::Sudoku(..) | Task::Maze { .. })
                {
                    format!(" after {}", self.rules.written(&so_far))
                } else {
                    String::new()
                };
                (
                    Fault::NeverTried,
                    visit.ended,
                    format!(
                        "This call returns without having gone on with {}{after}, which is legal and leads to a solution.",
                        self.rules.part(next)
                    ),
                )
            }
            None => (
                Fault::Missed,
                visit.ended,
                "This call has a solution, but the base case does not report it.".to_owned(),
            ),
        })
    }

    /// The first call that fails, and leaves a container other than it found it.
    fn leftover(&self, episode: &Episode) -> Option<(Fault, Moment, String)> {
        let (recording, store) = (self.recording, &self.recording.store);
        let root = self.history.roots.get(episode.roots.start)?;
        let (mut variables, mut open, mut call_line) =
            (variables_at(recording, root.start), Vec::new(), 0);
        let is_results = |name: Name, now| {
            self.shape.state.is_none_or(|(state, _)| state != name)
                && store.backward(now).next().is_some_and(|item| {
                    store.length(item).is_some() && self.rules.item(&store.value(item).bare()) < 0
                })
        };
        // A list that is overwritten needs no undoing, but one whose items are swapped does.
        let is_swapped = matches!(self.rules.task, Task::Permutations(_))
            && self
                .shape
                .state
                .and_then(|(state, _)| {
                    Reading::Names.read(&store.value(variables[state]), self.rules)
                })
                .is_some_and(|order| self.rules.flaw(&order).is_none());
        let is_exempt = |name: Name| match self.shape.state {
            Some((state, Change::Slot(_))) => state == name && !is_swapped,
            // For one path, squares that were visited may stay marked.
            _ => {
                matches!(self.rules.task, Task::Maze { wants_all: false, .. })
                    && !["sol", "path"].iter().any(|word| recording.names[name].contains(word))
            }
        };
        for (index, event) in
            recording.events.iter().enumerate().take(episode.events.end).skip(root.start)
        {
            recording.apply(index..index + 1, &mut variables);
            match event.what {
                Happening::Call if self.shape.follows(event.function) => {
                    open.push((variables.clone(), event.line));
                }
                Happening::Return if self.shape.follows(event.function) => {
                    let (before, line) = open.pop()?;
                    let is_left = |&name: &Name| {
                        let (was, now) = (before[name], variables[name]);
                        let is_counter =
                            store.length(now) == Some(1) && store.length(was) == Some(1);
                        was != now
                            && store.length(was).is_some()
                            && !is_counter
                            && !is_exempt(name)
                            && !(store.length(now) > store.length(was) && is_results(name, now))
                            && store.value(was) != store.value(now)
                    };
                    let has_succeeded =
                        store.kind(event.value) == Kind::Bool && store.is_true(event.value);
                    if let Some(name) = recording
                        .scope(&before)
                        .into_iter()
                        .filter(|_| !has_succeeded)
                        .find(is_left)
                    {
                        let [was, now] =
                            [before[name], variables[name]].map(|id| store.value(id).to_string());
                        let values = if was.len().max(now.len()) <= 30 {
                            format!(": it was {was}, and is {now}")
                        } else {
                            String::new()
                        };
                        let visit = self
                            .history
                            .visits
                            .iter()
                            .find(|visit| visit.ended.event as usize == index)?;
                        let at = Moment {
                            line: if call_line > 0 && !self.shape.marks_itself {
                                call_line
                            } else {
                                event.line
                            },
                            ..visit.ended
                        };
                        return Some((
                            Fault::NotRestored,
                            at,
                            format!(
                                "This call does not put {} back as it found it{values}. Undo each choice after the call that explores it.",
                                shortened(&recording.names[name], 30)
                            ),
                        ));
                    }
                    call_line = line;
                }
                _ => {}
            }
        }
        None
    }

    fn one_list(&self, results: Option<Name>, count: usize, episode: &Episode) -> Finding {
        let (recording, start) = (
            self.recording,
            self.history.roots.get(episode.roots.start).map_or(0, |root| root.start),
        );
        let (mut variables, mut line) = (variables_at(recording, start), 0);
        let stored = results.and_then(|name| {
            let before = recording.store.length(variables[name]);
            (start + 1..episode.events.end).find(|&index| {
                recording.apply(index..index + 1, &mut variables);
                let (event, has_grown) =
                    (recording.events[index], recording.store.length(variables[name]) > before);
                line = if event.what == Happening::Line && !has_grown { event.line } else { line };
                has_grown
            })
        });
        let visit = stored.and_then(|event| {
            self.history.visits.iter().rfind(|visit| (visit.began.event as usize) < event)
        });
        let at = Moment {
            step: visit.map_or(self.history.last_step, |visit| visit.began.step + 1),
            event: 0,
            line,
        };
        let place = results.map_or(String::new(), |name| format!(" in {}", recording.names[name]));
        Finding::wrong(
            Fault::OneList,
            at,
            format!(
                "All {} results{place} are one and the same list, which the search goes on changing. Store a copy, and of a grid a copy of each row.",
                grouped(count)
            ),
        )
    }
}
