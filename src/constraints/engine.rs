//! The state of a constraint search: its domains, its orderings, and its way back.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::outcome::{LastTested, Outcome, Tested};
use super::propagation::{Check, Revision};
use super::strategy::Base;
use super::{Constraints, Domain, Strategy};

/// A variable, and the place of a value among its declared ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub variable: usize,
    pub place: usize,
}

/// The depths of the variables that are to blame.
pub type Conflicts = BTreeSet<usize>;

#[derive(Clone)]
pub struct Engine {
    pub constraints: Arc<Constraints>,
    pub strategy: Strategy,
    /// A variable that has its value has only that left.
    pub domains: Vec<Domain>,
    pub depth_of: Vec<Option<usize>>,
    values: Vec<i64>,
    /// The arcs that were revised before any choice.
    pub first_revisions: usize,
    /// One for each variable on the path, and one for the next.
    pub levels: Vec<Level>,
    /// The constraint by which the model fails before any choice.
    pub failure: Option<usize>,
    /// The latest dead end of a backjumping search, until the next placement.
    pub jump: Option<Jump>,
}

#[derive(Clone)]
pub struct Level {
    pub variable: usize,
    /// The places of the values to try, in order.
    pub candidates: Vec<u8>,
    /// Its variable's domain, before that gets a value.
    domain: Domain,
    /// The latest value that was placed here.
    placed: Option<Tested>,
    last_tested: LastTested,
    /// What dead ends further down have passed on.
    inherited: Conflicts,
}

#[derive(Clone)]
pub struct Jump {
    /// The variable that had no value left, unless a solution was found; and its depth.
    pub dead_end: Option<usize>,
    pub from: usize,
    pub conflicts: Conflicts,
}

impl Level {
    fn losses(&self) -> &[(usize, Domain)] {
        self.placed.as_ref().map_or(&[], |(_, outcome)| &outcome.losses)
    }
}

impl Engine {
    pub fn new(constraints: Arc<Constraints>, strategy: Strategy) -> Self {
        let (mut domains, count) = (constraints.whole_domains(), constraints.of.len());
        let first = if strategy.prunes() {
            Outcome::of(|watch| {
                constraints.propagate(strategy.base, &mut domains, |_| true, None, watch)
            })
        } else {
            Outcome::default()
        };
        let failure = constraints.falsehood().or(first.failure.map(|arc| arc.constraint));
        let mut engine = Self {
            constraints,
            strategy,
            domains,
            depth_of: vec![None; count],
            values: vec![0; count],
            first_revisions: first.revisions,
            levels: Vec::new(),
            failure,
            jump: None,
        };
        engine.open_level();
        engine
    }

    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    pub fn open_variables(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.domains.len()).filter(|&variable| self.depth_of[variable].is_none())
    }

    /// What the heuristics compare; the least comes first.
    pub fn rank(&self, variable: usize) -> (usize, Reverse<usize>) {
        let binds = |&&constraint: &&usize| {
            self.constraints.scopes[constraint]
                .iter()
                .any(|&other| other != variable && self.depth_of[other].is_none())
        };
        let degree = if self.strategy.degree {
            self.constraints.of[variable].iter().filter(binds).count()
        } else {
            0
        };
        (if self.strategy.mrv { self.domains[variable].len() } else { 0 }, Reverse(degree))
    }

    /// How many values a choice takes from its neighbors.
    pub fn removals(&self, choice: Assignment) -> usize {
        Outcome::of(|watch| self.look_ahead(Base::Plain, choice, watch)).count_removed()
    }

    fn open_level(&mut self) {
        let fewest = self
            .open_variables()
            .filter(|_| self.strategy.mrv)
            .map(|variable| self.domains[variable].len())
            .min();
        let tied = self
            .open_variables()
            .filter(|&variable| fewest.is_none_or(|fewest| self.domains[variable].len() == fewest));
        let next = tied
            .take(if self.strategy.degree { usize::MAX } else { 1 })
            .min_by_key(|&variable| self.rank(variable));
        let above = self.levels.last().and_then(|above| above.placed.as_ref());
        let last_tested = above.map(|(_, outcome)| outcome.last_tested_below()).unwrap_or_default();
        let mut level = Level {
            variable: next.unwrap_or(0),
            candidates: Vec::new(),
            domain: Domain::default(),
            placed: None,
            last_tested,
            inherited: Conflicts::new(),
        };
        if let Some(variable) = next.filter(|_| self.failure.is_none()) {
            level.domain = self.domains[variable];
            let whole = 0..self.constraints.model.variables[variable].values.len();
            level.candidates = whole
                .filter(|&place| !self.strategy.looks_ahead() || self.domains[variable].has(place))
                .map(|place| place as u8)
                .collect();
            if self.strategy.lcv {
                level.candidates.sort_by_cached_key(|&place| {
                    self.removals(Assignment { variable, place: place.into() })
                });
            }
        }
        self.levels.push(level);
    }

    /// Whether the level at hand is being jumped over.
    pub fn is_jumping(&self) -> bool {
        self.jump
            .as_ref()
            .is_some_and(|jump| jump.conflicts.last().is_none_or(|&target| target < self.depth()))
    }

    pub fn candidate(&self, after: Option<usize>) -> Option<Assignment> {
        let Level { variable, candidates, .. } =
            self.levels.last().filter(|_| !self.is_jumping())?;
        let next = after.map_or(Some(0), |last| {
            Some(candidates.iter().position(|&place| usize::from(place) == last)? + 1)
        })?;
        Some(Assignment { variable: *variable, place: (*candidates.get(next)?).into() })
    }

    /// Propagates a choice on a copy of the domains.
    pub fn look_ahead(
        &self,
        base: Base,
        Assignment { variable, place }: Assignment,
        watch: impl FnMut(Revision) -> ControlFlow<()>,
    ) -> Result<(), Check> {
        let mut domains = self.domains.clone();
        domains[variable] = Domain::only(place);
        self.constraints.propagate(
            base,
            &mut domains,
            |other| other != variable && self.depth_of[other].is_none(),
            Some(variable),
            watch,
        )
    }

    /// What a choice after `depth` others takes from other domains, if the search keeps them.
    pub fn outcome(&self, depth: usize, choice: Assignment) -> Arc<Outcome> {
        let level = &self.levels[depth];
        let find = || {
            if self.strategy.prunes() {
                Outcome::of(|watch| self.at(depth).look_ahead(self.strategy.base, choice, watch))
            } else {
                Outcome::default()
            }
        };
        match &level.placed {
            _ if choice.variable != level.variable => find().into(),
            Some((place, outcome)) if *place == choice.place => outcome.clone(),
            _ => level.last_tested.outcome(choice.place, find),
        }
    }

    /// The constraints that a choice at `depth` completes, and whether each holds. Those with the
    /// earliest variables come first.
    fn checks(
        &self,
        depth: usize,
        Assignment { variable, place }: Assignment,
    ) -> impl Iterator<Item = (usize, bool)> {
        let latest = |&constraint: &usize| {
            let mut others =
                self.constraints.scopes[constraint].iter().filter(|&&other| other != variable);
            Some((
                others.try_fold(0, |latest, &other| {
                    Some(latest.max(self.depth_of[other].filter(|&own| own < depth)? + 1))
                })?,
                constraint,
            ))
        };
        let mut complete: Vec<_> =
            self.constraints.of[variable].iter().filter_map(latest).collect();
        complete.sort_unstable();
        let mut values = self.values.clone();
        values[variable] = self.constraints.model.variables[variable].values[place];
        complete.into_iter().map(move |(_, constraint)| {
            (constraint, self.constraints.model.constraints[constraint].test.holds(&values))
        })
    }

    /// The checks up to the first that fails.
    pub fn look_back(&self, depth: usize, choice: Assignment) -> Vec<(usize, bool)> {
        let mut has_held = true;
        self.checks(depth, choice)
            .take_while(|&(_, holds)| std::mem::replace(&mut has_held, holds))
            .collect()
    }

    pub fn all_broken(&self, depth: usize, choice: Assignment) -> impl Iterator<Item = usize> {
        self.checks(depth, choice).filter(|(_, holds)| !holds).map(|(constraint, _)| constraint)
    }

    pub fn broken_by(&self, depth: usize, choice: Assignment) -> Option<usize> {
        self.all_broken(depth, choice).next()
    }

    pub fn accepts(&self, choice: Assignment) -> bool {
        match self.strategy.looks_ahead() {
            true => self.outcome(self.depth(), choice).failure.is_none(),
            false => self.broken_by(self.depth(), choice).is_none(),
        }
    }

    pub fn assign(&mut self, choice @ Assignment { variable, place }: Assignment) {
        let depth = self.depth();
        if self.strategy.prunes() {
            let outcome = self.outcome(depth, choice);
            for &(other, lost) in &outcome.losses {
                self.domains[other] = self.domains[other] - lost;
            }
            self.levels[depth].placed = Some((place, outcome));
        }
        (self.domains[variable], self.depth_of[variable], self.jump) =
            (Domain::only(place), Some(depth), None);
        self.values[variable] = self.constraints.model.variables[variable].values[place];
        self.open_level();
    }

    /// The conflict set of the variable at `depth`, once its first `tried` values are done with.
    pub fn conflicts(&self, depth: usize, tried: usize) -> Conflicts {
        let Level { variable, candidates, inherited, .. } = &self.levels[depth];
        let broken = candidates.iter().take(tried).filter_map(|&place| {
            self.broken_by(depth, Assignment { variable: *variable, place: place.into() })
        });
        let blamed = broken
            .flat_map(|constraint| &self.constraints.scopes[constraint])
            .filter(|&other| other != variable);
        blamed.filter_map(|&other| self.depth_of[other]).chain(inherited.iter().copied()).collect()
    }

    /// Takes the latest choice back. When backjumping, the latest variable at fault inherits the blame.
    pub fn backtrack(&mut self) {
        let from = self.depth();
        if self.strategy.base == Base::Backjump && !self.is_jumping() {
            let dead_end = (from < self.domains.len()).then_some(self.levels[from].variable);
            let conflicts = if dead_end.is_some() {
                self.conflicts(from, usize::MAX)
            } else {
                (0..from).collect()
            };
            self.jump = Some(Jump { dead_end, from, conflicts });
        }
        self.retract();
        if let Some(jump) = self.jump.as_ref().filter(|_| !self.is_jumping()) {
            self.levels[from - 1].inherited.extend(jump.conflicts.range(..from - 1));
        }
    }

    fn retract(&mut self) {
        self.levels.pop();
        let level = &self.levels[self.levels.len() - 1];
        (self.domains[level.variable], self.depth_of[level.variable]) = (level.domain, None);
        for &(other, lost) in level.losses() {
            self.domains[other] = self.domains[other] | lost;
        }
    }

    /// As it was with only `depth` choices.
    pub fn at(&self, depth: usize) -> Cow<'_, Self> {
        let mut earlier = Cow::Borrowed(self);
        while earlier.depth() > depth {
            earlier.to_mut().retract();
        }
        earlier
    }

    pub fn heap_bytes(&self) -> usize {
        let levels = self.levels.iter().map(|level| {
            size_of::<Level>()
                + level.candidates.len()
                + size_of_val(level.losses())
                + 16 * level.inherited.len()
        });
        (size_of::<Domain>() + 24) * self.domains.len() + levels.sum::<usize>()
    }
}
