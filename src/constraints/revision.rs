//! A model made ready for search, and the values that one constraint supports.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU16, Ordering};

use super::model::{Constraint, Model, Operator, Term};
use super::{Base, Domain, Strategy};
use crate::readable::grouped;

/// One step of `arc` may look at each of these.
const MOST_ARC_VALUES: usize = 100_000;
const TESTS_PER_SLICE: usize = 100_000;

pub struct Constraints {
    pub model: Model,
    /// The variables of each constraint, and the constraints of each variable.
    pub(super) scopes: Vec<Vec<usize>>,
    pub(super) of: Vec<Vec<usize>>,
    /// The values that one pass over all arcs tests.
    arc_values: usize,
    pub(super) sums: Vec<Option<Linear>>,
    /// For each side of a constraint on two variables, and each value: the place of the last support
    /// that was found, counted from 1. While that is left, the value needs no test.
    supports: Vec<[OnceLock<Box<[AtomicU16]>>; 2]>,
}

/// A constraint that a weighted sum is 0, or at most 0.
pub(super) struct Linear {
    /// One for each variable of the scope.
    pub weights: Vec<i128>,
    pub constant: i128,
    pub is_equation: bool,
}

impl Linear {
    fn of(test: &Term) -> Option<Self> {
        let Term::Binary(relation @ (Operator::Equal | Operator::Less | Operator::AtMost), sides) =
            test
        else {
            return None;
        };
        let (mut weights, mut constant) =
            (BTreeMap::<_, i64>::new(), i64::from(*relation == Operator::Less));
        let mut rest = vec![(1_i64, &sides[0]), (-1, &sides[1])];
        while let Some((factor, term)) = rest.pop() {
            match term {
                Term::Number(number) => {
                    constant = constant.checked_add(factor.checked_mul(*number)?)?;
                }
                Term::Variable(variable) => {
                    let weight = weights.entry(*variable).or_default();
                    *weight = weight.checked_add(factor)?;
                }
                Term::Sum(terms) => rest.extend(terms.iter().map(|term| (factor, term))),
                Term::Binary(Operator::Minus, sides) => {
                    rest.extend([(factor, &sides[0]), (factor.checked_neg()?, &sides[1])]);
                }
                Term::Binary(Operator::Times, sides) => match &**sides {
                    [Term::Number(number), term] | [term, Term::Number(number)] => {
                        rest.push((factor.checked_mul(*number)?, term));
                    }
                    _ => return None,
                },
                _ => return None,
            }
        }
        Some(Self {
            weights: weights.into_values().map(i128::from).collect(),
            constant: constant.into(),
            is_equation: *relation == Operator::Equal,
        })
    }
}

impl Constraints {
    pub fn new(model: Model) -> Self {
        let scopes: Vec<_> =
            model.constraints.iter().map(|constraint| constraint.test.scope()).collect();
        let mut of = vec![Vec::new(); model.variables.len()];
        for (constraint, scope) in scopes.iter().enumerate() {
            for &variable in scope {
                of[variable].push(constraint);
            }
        }
        let sums =
            model.constraints.iter().map(|constraint| Linear::of(&constraint.test)).collect();
        let values = |(constraint, scope): (&Constraint, &Vec<usize>)| match constraint
            .test
            .is_plain_difference()
        {
            true => 2,
            false => scope.iter().map(|&variable| model.variables[variable].values.len()).sum(),
        };
        Self {
            arc_values: model.constraints.iter().zip(&scopes).map(values).sum(),
            supports: scopes.iter().map(|_| Default::default()).collect(),
            model,
            scopes,
            of,
            sums,
        }
    }

    pub(super) fn whole_domains(&self) -> Vec<Domain> {
        self.model.variables.iter().map(|variable| Domain::below(variable.values.len())).collect()
    }

    /// A rough guess, from the values that one step tests.
    pub(super) fn steps_per_slice(&self, strategy: Strategy) -> usize {
        let (variables, widest) = (
            self.of.len().max(1),
            self.model.variables.first().map_or(1, |first| first.values.len()),
        );
        let passes = usize::from(strategy.prunes()) + if strategy.lcv { widest } else { 0 };
        let arcs = if strategy.base == Base::Arc { self.arc_values / 2 } else { 0 };
        let scans = (variables + if strategy.degree { self.scopes.len() } else { 0 }) / 8;
        TESTS_PER_SLICE / (16 + self.arc_values * passes / variables + arcs + scans)
    }

    /// Why one step of a strategy would take too long here, if it would.
    pub fn refusal(&self, strategy: Strategy) -> Option<String> {
        let all = self.arc_values;
        ((strategy.base == Base::Arc || strategy.lcv) && all > MOST_ARC_VALUES).then(|| {
            format!(
                "arc and +lcv take {} values on all arcs, and this model has {}; use forward+mrv",
                grouped(MOST_ARC_VALUES),
                grouped(all)
            )
        })
    }

    /// A constraint with no variable that is false.
    pub(super) fn falsehood(&self) -> Option<usize> {
        (0..self.scopes.len()).find(|&constraint| {
            self.scopes[constraint].is_empty()
                && !self.model.constraints[constraint].test.holds(&[])
        })
    }

    /// The variables that share a constraint with each.
    pub fn neighbors(&self) -> Vec<Vec<usize>> {
        let around = |(variable, constraints): (usize, &Vec<usize>)| {
            let mut is_near = vec![false; self.of.len()];
            constraints
                .iter()
                .flat_map(|&constraint| &self.scopes[constraint])
                .for_each(|&other| is_near[other] = other != variable);
            (0..is_near.len()).filter(|&other| is_near[other]).collect()
        };
        self.of.iter().enumerate().map(around).collect()
    }

    /// The values of `variable` with which the constraint can still hold. Where the other variables
    /// have more than `most` combinations, a sum is judged by its bounds, and all else is let be.
    /// `values` is room to work in.
    #[inline]
    pub(super) fn supported(
        &self,
        constraint: usize,
        variable: usize,
        domains: &[Domain],
        most: usize,
        values: &mut [i64],
    ) -> Domain {
        let (scope, test, own) =
            (&self.scopes[constraint], &self.model.constraints[constraint].test, domains[variable]);
        let others = || scope.iter().filter(|&&other| other != variable);
        if test.is_plain_difference()
            && let Some(&other) = others().next()
            && let Some(first) = domains[other].first()
        {
            let taken = self.model.variables[variable]
                .values
                .binary_search(&self.model.variables[other].values[first]);
            return taken
                .ok()
                .filter(|_| domains[other].last() == Some(first))
                .map_or(own, |place| own - Domain::only(place));
        }
        let has_few = || {
            others()
                .try_fold(1, |product, &other| {
                    Some(product * domains[other].len()).filter(|&product| product <= most)
                })
                .is_some()
        };
        let sum = self.sums[constraint].as_ref();
        if let Some(Linear { weights, constant, is_equation: true }) = sum
            && let [first, second] = scope[..]
            && !weights.contains(&0)
        {
            // Each value has at most one partner.
            let (other, side) = if variable == first { (second, 0) } else { (first, 1) };
            let [declared, partners] =
                [variable, other].map(|each| &self.model.variables[each].values);
            let has_partner = |&place: &usize| {
                let rest = -constant - weights[side] * i128::from(declared[place]);
                let order = |&partner: &i64| {
                    (weights[1 - side] * i128::from(partner) - rest) * weights[1 - side].signum()
                };
                partners
                    .binary_search_by_key(&0, order)
                    .is_ok_and(|partner| domains[other].has(partner))
            };
            return own.places().filter(has_partner).collect();
        }
        // For an inequality, the bounds say all.
        if sum.is_some_and(|sum| !sum.is_equation) || !has_few() {
            return self.within_bounds(constraint, variable, domains);
        }
        if scope.len() == 2 && others().all(|&other| domains[other].len() > 1) {
            return self.supported_in_pair(
                constraint,
                usize::from(variable == scope[1]),
                domains,
                values,
            );
        }
        let has_support = |&place: &usize| {
            values[variable] = self.model.variables[variable].values[place];
            self.can_hold(test, scope, variable, domains, values)
        };
        own.places().filter(has_support).collect()
    }

    /// [`supported`](Self::supported), for one side of a constraint on two variables.
    fn supported_in_pair(
        &self,
        constraint: usize,
        side: usize,
        domains: &[Domain],
        values: &mut [i64],
    ) -> Domain {
        let [variable, other] = [side, 1 - side].map(|side| self.scopes[constraint][side]);
        let [declared, partners] = [variable, other].map(|each| &self.model.variables[each].values);
        let supports = self.supports[constraint][side]
            .get_or_init(|| declared.iter().map(|_| AtomicU16::new(0)).collect());
        let has_support = |&place: &usize| {
            let last = usize::from(supports[place].load(Ordering::Relaxed)).checked_sub(1);
            if last.is_some_and(|last| domains[other].has(last)) {
                return true;
            }
            values[variable] = declared[place];
            let found = domains[other].places().find(|&partner| {
                values[other] = partners[partner];
                self.model.constraints[constraint].test.holds(values)
            });
            found
                .inspect(|&partner| supports[place].store(partner as u16 + 1, Ordering::Relaxed))
                .is_some()
        };
        domains[variable].places().filter(has_support).collect()
    }

    /// Whether some values for the rest of a scope make the test hold.
    fn can_hold(
        &self,
        test: &Term,
        mut rest: &[usize],
        fixed: usize,
        domains: &[Domain],
        values: &mut [i64],
    ) -> bool {
        // Only a choice recurses, so the depth stays small however long the scope is.
        while let [next, later @ ..] = rest {
            let (domain, declared) = (domains[*next], &self.model.variables[*next].values);
            match domain.first().filter(|&first| domain.last() == Some(first)) {
                _ if *next == fixed => {}
                Some(only) => values[*next] = declared[only],
                None => {
                    return domain.places().any(|place| {
                        values[*next] = declared[place];
                        self.can_hold(test, later, fixed, domains, values)
                    });
                }
            }
            rest = later;
        }
        test.holds(values)
    }

    pub(super) fn within_bounds(
        &self,
        constraint: usize,
        variable: usize,
        domains: &[Domain],
    ) -> Domain {
        let Some(sum) = &self.sums[constraint] else { return domains[variable] };
        let (mut least, mut most, mut own) = (sum.constant, sum.constant, 0);
        for (&other, &weight) in self.scopes[constraint].iter().zip(&sum.weights) {
            let end = |place: Option<usize>| {
                place.map_or(0, |place| {
                    weight * i128::from(self.model.variables[other].values[place])
                })
            };
            let (low, high) = (end(domains[other].first()), end(domains[other].last()));
            if other == variable {
                own = weight;
            } else {
                (least, most) = (least + low.min(high), most + low.max(high));
            }
        }
        // The values ascend, so those that make the sum too small and too large lie at the ends.
        let values = &self.model.variables[variable].values;
        let too_large = |&value: &i64| least + own * i128::from(value) > 0;
        let too_small = |&value: &i64| sum.is_equation && most + own * i128::from(value) < 0;
        let fitting = match own >= 0 {
            true => {
                values.partition_point(too_small)..values.partition_point(|value| !too_large(value))
            }
            false => {
                values.partition_point(too_large)..values.partition_point(|value| !too_small(value))
            }
        };
        domains[variable] & (Domain::below(fitting.end) - Domain::below(fitting.start))
    }
}
