//! What a constraint search says about its tests, its heuristics and its jumps.

use super::engine::{Conflicts, Engine, Jump};
use super::propagation::Revision;
use super::strategy::Base;
use super::{Assignment, Domain, Setting, Solver};
use crate::readable::{counted, shortened};
use crate::scene::{LONGEST_SENTENCE, Objection, Role, Sentence, Spot, Step, picked};
use crate::search::Event;

const LONGEST_CONSTRAINT: usize = 46;
/// A list of names takes about this many columns, and counts the rest.
const LONGEST_LIST: usize = 24;

/// The first of some names, and the number of the others.
fn few(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let (mut names, mut width): (Vec<_>, _) = (names.into_iter().collect(), 0);
    let kept = names.iter().take_while(|name| {
        width += name.chars().count() + 2;
        width <= LONGEST_LIST + 2
    });
    let (kept, all) = (kept.count().max(1), names.len());
    names.truncate(kept);
    names.extend((kept < all).then(|| format!("{} more", all - kept)));
    names
}

/// The first of some sentences that the screen has room for, or else the last.
fn fitting(room: usize, choices: impl IntoIterator<Item = Sentence>) -> Sentence {
    let mut last = Sentence::plain("");
    for choice in choices {
        last = choice;
        if last.to_string().chars().count() <= room {
            break;
        }
    }
    last
}

impl<S: Setting> Solver<S> {
    pub(super) fn written(&self, constraint: usize) -> String {
        shortened(&self.setting.model().constraints[constraint].text, LONGEST_CONSTRAINT)
    }

    fn values(&self, variable: usize, domain: Domain) -> Vec<String> {
        few(domain.places().map(|place| self.setting.value(Assignment { variable, place })))
    }

    /// The choices of the path that a constraint is about.
    pub(super) fn partners(&self, path: &[Assignment], constraint: usize) -> Vec<Assignment> {
        path.iter()
            .copied()
            .filter(|own| self.engine.constraints.scopes[constraint].contains(&own.variable))
            .collect()
    }

    fn breach(&self, path: &[Assignment], constraint: usize) -> Objection {
        let partners = self.partners(path, constraint);
        let names = few(partners.iter().map(|&own| self.setting.name(own)));
        let reason = Sentence::plain("it breaks ").with(Role::Given, self.written(constraint));
        Objection::new(
            self.spots(partners),
            reason.then(if names.is_empty() { "" } else { ", with " }).list(Role::Culprit, &names),
        )
    }

    pub(super) fn refusal(&self, path: &[Assignment], choice: Assignment) -> Objection {
        let engine = &self.engine;
        if !engine.strategy.looks_ahead() {
            // The sentence names the earliest that is broken, but any is a reason.
            let culprits = self.spots(
                engine
                    .all_broken(path.len(), choice)
                    .flat_map(|constraint| self.partners(path, constraint)),
            );
            return Objection {
                culprits,
                ..self.breach(path, engine.broken_by(path.len(), choice).unwrap_or_default())
            };
        }
        let outcome = engine.outcome(path.len(), choice);
        let (Some(arc), Some(&(_, last))) = (outcome.failure, outcome.losses.last()) else {
            return Objection::new([], "nothing rules it out");
        };
        let is_direct = engine.constraints.scopes[arc.constraint].contains(&choice.variable);
        let opening = if is_direct { "" } else { "as the losses spread, " };
        let emptied = Sentence::plain(opening)
            .with(Role::Given, self.written(arc.constraint))
            .then(" leaves ")
            .with(Role::Culprit, self.setting.variable(arc.variable))
            .then(" no value");
        let whole = emptied
            .clone()
            .then(": it loses ")
            .list(Role::Culprit, &self.values(arc.variable, last));
        let room =
            LONGEST_SENTENCE - "Reject : .".len() - self.setting.name(choice).chars().count();
        Objection::new(
            self.spots(last.places().map(|place| Assignment { variable: arc.variable, place })),
            fitting(room, [whole, emptied]),
        )
    }

    /// What keeps the values on a spot from being chosen.
    pub(super) fn standing_against(&self, path: &[Assignment], spot: Spot) -> Option<Objection> {
        let (engine, variables) = (self.engine.at(path.len()), &self.setting.model().variables);
        let all = (0..variables.len()).flat_map(|variable| {
            (0..variables[variable].values.len()).map(move |place| Assignment { variable, place })
        });
        let here: Vec<_> = all.filter(|&value| self.setting.spot(value) == spot).collect();
        let Some(&Assignment { variable, .. }) = here.first() else {
            return Some(Objection::new([], "the puzzle settles it"));
        };
        if let Some(&own) = path.iter().find(|own| own.variable == variable) {
            return Some(Objection::new(
                [self.setting.spot(own)],
                Sentence::plain("the path has ").with(Role::Culprit, self.setting.name(own)),
            ));
        }
        let broken = |&value: &Assignment| engine.broken_by(path.len(), value);
        let left: Domain = here
            .iter()
            .filter(|value| broken(value).is_none() && engine.domains[variable].has(value.place))
            .map(|value| value.place)
            .collect();
        match (&here[..], left.len()) {
            (_, count) if count == here.len() => None,
            ([only], _) => Some(broken(only).map_or_else(
                || Objection::new([], "arc consistency has removed it"),
                |constraint| self.breach(path, constraint),
            )),
            (_, count) => {
                let culprits = self.spots(
                    here.iter()
                        .filter_map(broken)
                        .flat_map(|constraint| self.partners(path, constraint)),
                );
                let leave = Sentence::new(Role::Culprit, "its constraints").then(if count == 0 {
                    " leave it no value"
                } else {
                    " leave it "
                });
                Some(Objection::new(
                    culprits,
                    leave.list(Role::Chosen, &self.values(variable, left)),
                ))
            }
        }
    }

    /// Which variable is next, and why: at length, and in short.
    fn next_variable(&self, engine: &Engine) -> [String; 2] {
        if engine.depth() == engine.domains.len() {
            return ["No variable is left.".to_owned(), String::new()];
        }
        let (variable, strategy) = (engine.levels[engine.depth()].variable, engine.strategy);
        let (name, best, size) = (
            self.setting.variable(variable),
            engine.rank(variable),
            counted(engine.domains[variable].len(), "value"),
        );
        let ranks: Vec<_> = engine.open_variables().map(|other| engine.rank(other)).collect();
        let (smallest, tied) = (
            ranks.iter().filter(|rank| rank.0 == best.0).count(),
            ranks.iter().filter(|&&rank| rank == best).count(),
        );
        let long = match (strategy.mrv, strategy.degree) {
            (true, true) if tied > 1 => picked(
                &name,
                "fewest",
                smallest,
                &format!("is the first of degree {}", best.1.0),
                &size,
            ),
            (true, true) => picked(
                &name,
                "fewest",
                smallest,
                &format!("has the highest degree, {}", best.1.0),
                &size,
            ),
            (true, false) => picked(&name, "fewest", smallest, "is the first", &size),
            (false, true) => {
                picked(&name, "highest degree", tied, "is the first", &best.1.0.to_string())
            }
            _ if strategy.prunes() => format!("Next is {name}, with {size}."),
            _ => format!("Next is {name}."),
        };
        [long, format!("Next is {name}.")]
    }

    /// "NT and SA lose red", or the same in numbers.
    fn losses(&self, removed: &[Assignment], role: Role, [one, many]: [&str; 2]) -> Sentence {
        let variables: std::collections::BTreeSet<_> =
            removed.iter().map(|value| value.variable).collect();
        let labels: indexmap::IndexSet<_> =
            removed.iter().map(|&value| self.setting.value(value)).collect();
        let verb = format!(" {} ", if variables.len() == 1 { one } else { many });
        match (variables.len(), labels.len()) {
            (0, _) => "no other domain changes".into(),
            (1, _) | (_, 1) => Sentence::plain("")
                .list(role, &few(variables.iter().map(|&variable| self.setting.variable(variable))))
                .then(verb)
                .list(role, &few(labels)),
            (count, _) => Sentence::plain(counted(count, "domain") + &verb)
                .with(role, counted(removed.len(), "value")),
        }
    }

    /// Why this value was tried now, under `lcv`.
    fn least_constraining(&self, depth: usize, choice: Assignment) -> String {
        let engine = self.engine.at(depth);
        let later = engine.levels[depth]
            .candidates
            .iter()
            .map(|&place| usize::from(place))
            .skip_while(|&place| place != choice.place);
        let removals: Vec<_> =
            later.map(|place| engine.removals(Assignment { place, ..choice })).collect();
        match (removals.len(), removals.iter().filter(|&&count| count == removals[0]).count()) {
            (1, _) => "it is the last value.".to_owned(),
            (_, 1) => format!("it removes the fewest values, {}.", removals[0]),
            (_, ties) => format!("{ties} tie for removing the fewest, {}.", removals[0]),
        }
    }

    pub(super) fn remark_on(step: &Step<Self>) -> Option<Sentence> {
        let (this, engine) = (step.problem, &step.problem.engine);
        let choice = step.event.choice().map(|choice| this.setting.assignment(choice));
        let removed = || {
            choice.map_or(Vec::new(), |choice| {
                engine.outcome(step.level(), choice).removed().collect()
            })
        };
        let (facts, used): (Vec<Sentence>, _) = match (step.event, choice) {
            (Event::Start, _) if engine.failure.is_some() => return Some(Sentence::plain("Even before any choice, ").with(Role::Culprit, this.written(engine.failure?)).then(" cannot hold.")),
            (Event::Start, _) => {
                let gone: usize = engine.open_variables().map(|variable| this.setting.model().variables[variable].values.len() - engine.domains[variable].len()).sum();
                let how = if engine.strategy.base == Base::Arc { "Arc consistency removes" } else { "The constraints remove" };
                let fact = (gone > 0 && engine.depth() == 0).then(|| format!("{how} {} at once.", counted(gone, "value")).into());
                (fact.into_iter().collect(), "Start: . ".len() + this.setting.aim().chars().count())
            }
            (Event::Place(_), Some(choice)) => {
                let usual = if engine.strategy.prunes() { this.losses(&removed(), Role::NewlyAttacked, ["loses", "lose"]).then(".") } else { "no constraint is broken.".into() };
                let facts = if engine.strategy.lcv { vec![this.least_constraining(step.level(), choice).into()] } else { vec![usual, "it fits.".into()] };
                (facts, S::WORDING.place.len() + this.setting.name(choice).chars().count())
            }
            (Event::Backtrack(_), _) => {
                let removed = Some(removed()).filter(|removed| !removed.is_empty())?;
                let mut regained = this.losses(&removed, Role::Freed, ["regains", "regain"]).then(".");
                if regained.to_string().starts_with(char::is_lowercase) {
                    regained = Sentence::plain("Then ").join(regained);
                }
                return Some(regained);
            }
            (Event::Solution, _) => return Some("every variable has a value, and every constraint holds. The search goes on for more.".into()),
            _ => return None,
        };
        let facts: Vec<_> =
            if facts.is_empty() { vec![None] } else { facts.into_iter().map(Some).collect() };
        let with = |next: String| {
            facts.iter().map(move |fact| {
                fact.clone()
                    .map_or(next.clone().into(), |fact| fact.followed_by(Some(next.clone().into())))
            })
        };
        Some(fitting(
            LONGEST_SENTENCE.saturating_sub(used),
            this.next_variable(engine).into_iter().flat_map(with),
        ))
    }

    pub(super) fn conflict_set(&self, conflicts: &Conflicts) -> String {
        // The latest is the one that matters, so the earliest give way.
        let mut names = few(conflicts
            .iter()
            .rev()
            .map(|&depth| self.setting.variable(self.engine.levels[depth].variable)));
        names.reverse();
        format!("{{{}}}", names.join(", "))
    }

    /// The sentence of a backtrack after a dead end, when backjumping.
    pub(super) fn backjump(
        &self,
        Jump { dead_end, from, conflicts }: &Jump,
        left: Assignment,
    ) -> Option<Sentence> {
        let (depth, dead_end) = (self.engine.depth(), self.setting.variable((*dead_end)?));
        let target = conflicts
            .last()
            .map(|&depth| self.setting.variable(self.engine.levels[depth].variable));
        let is_leap = conflicts.last().is_none_or(|&target| target + 1 < *from);
        let opening = Sentence::new(Role::Leaving, if is_leap { "Backjump" } else { "Backtrack" })
            .then(format!(": the conflict set of {dead_end} is "))
            .with(Role::Culprit, self.conflict_set(conflicts))
            .then(". ");
        let left = Sentence::new(Role::Leaving, self.setting.name(left));
        let inherited: Conflicts = conflicts.range(..depth).copied().collect();
        let [long, short] = match target {
            Some(target) if !self.engine.is_jumping() => {
                let undone = left.then(" is its latest, and is undone");
                [
                    if inherited.is_empty() {
                        undone.clone()
                    } else {
                        undone
                            .clone()
                            .then(format!("; {target} inherits {}", self.conflict_set(&inherited)))
                    },
                    undone,
                ]
            }
            Some(target) => [
                left.clone()
                    .then(format!(" is not in it, so it is passed over on the way to {target}")),
                left.then(" is passed over"),
            ],
            None => [
                left.clone().then(" is passed over: no choice is to blame, so the search ends"),
                left.then(" is passed over"),
            ],
        };
        Some(fitting(
            LONGEST_SENTENCE,
            [long, short].map(|rest| opening.clone().join(rest).then(".")),
        ))
    }

    pub(super) fn revised(
        &self,
        Revision { arc, before, domains, joined, .. }: &Revision,
    ) -> Sentence {
        let (name, after) = (self.setting.variable(arc.variable), domains[arc.variable]);
        let opening = Sentence::new(Role::Asked, format!("Revise {name}"))
            .then(" by ")
            .with(Role::Given, self.written(arc.constraint))
            .then(": ");
        let lost = opening
            .clone()
            .then("it loses ")
            .list(Role::NewlyAttacked, &self.values(arc.variable, *before - after));
        match joined {
            _ if after == *before => opening.then("each of its values has support."),
            _ if after.is_empty() => {
                lost.then(", and ").with(Role::Culprit, "its domain is empty").then(".")
            }
            0 => lost.then("."),
            1 => lost.then(", so 1 arc joins the queue."),
            _ => lost.then(format!(", so {joined} arcs join the queue.")),
        }
    }
}
