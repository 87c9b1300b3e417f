//! The number of solutions, with no steps: forward checking on tables, the smallest domain first.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::{Constraints, Domain};
use crate::search::{Count, Progress};

/// The pairs of values that are tested ahead. Constraints beyond that are tested as they come.
const MOST_TABULATED: usize = 8_000_000;
/// Enough subtrees to balance the threads and to move a progress bar.
const WANTED_SUBTREES: usize = 256;
/// A constraint that is no sum waits until its other variables have so few combinations.
const MOST_COMBINATIONS: usize = 4;

struct Counter<'a> {
    constraints: &'a Constraints,
    /// For each variable: a neighbor, and what each value leaves to it.
    tables: Vec<Vec<(usize, Vec<Domain>)>>,
    /// For each variable, its constraints that are in no table.
    untabulated: Vec<Vec<usize>>,
}

/// The domains at a node, and the variables that have no value yet.
#[derive(Clone, Default)]
struct Node {
    domains: Vec<Domain>,
    open: Vec<usize>,
}

pub fn count(constraints: &Constraints, progress: Progress) -> Count {
    let mut root =
        Node { domains: constraints.whole_domains(), open: (0..constraints.of.len()).collect() };
    let unary = constraints.propagate(
        super::strategy::Base::Forward,
        &mut root.domains,
        |_| true,
        None,
        |_| ControlFlow::Continue(()),
    );
    if unary.is_err() || constraints.falsehood().is_some() {
        return 0;
    }
    let (counter, mut values) =
        (Counter::new(constraints, &root.domains), vec![0; root.open.len()]);
    let mut nodes = vec![root];
    while nodes.len() < WANTED_SUBTREES && nodes.first().is_some_and(|node| node.open.len() > 1) {
        let mut children = Vec::new();
        for mut node in nodes {
            let variable = node.take_tightest();
            for place in node.domains[variable].places() {
                let mut child = Node::default();
                children.extend(
                    counter
                        .extend(&node, variable, place, &mut child, &mut values)
                        .then_some(child),
                );
            }
        }
        nodes = children;
    }
    let (done, all) = (AtomicUsize::new(0), nodes.len());
    let below = |node: Node| {
        let mut stack = vec![Node::default(); node.open.len() + 1];
        stack[0] = node;
        let found = counter.below(&mut stack, &mut values.clone());
        progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / all as f64);
        found
    };
    nodes.into_par_iter().with_max_len(1).map(below).sum()
}

impl Node {
    #[inline]
    fn take_tightest(&mut self) -> usize {
        let tightest =
            (0..self.open.len()).min_by_key(|&index| self.domains[self.open[index]].len());
        self.open.remove(tightest.unwrap_or(0))
    }
}

impl<'a> Counter<'a> {
    fn new(constraints: &'a Constraints, domains: &[Domain]) -> Self {
        let (variables, mut budget) = (&constraints.model.variables, MOST_TABULATED);
        let (mut tables, mut untabulated) =
            (vec![BTreeMap::new(); variables.len()], vec![Vec::new(); variables.len()]);
        let (mut domains, mut values) = (domains.to_vec(), vec![0; variables.len()]);
        for (constraint, scope) in
            constraints.scopes.iter().enumerate().filter(|(_, scope)| scope.len() > 1)
        {
            let cost =
                2 * (variables[scope[0]].values.len() + 4) * (variables[scope[1]].values.len() + 4);
            let (&[a, b], Some(left)) = (&scope[..], budget.checked_sub(cost)) else {
                for &variable in scope {
                    untabulated[variable].push(constraint);
                }
                continue;
            };
            budget = left;
            for (own, other) in [(a, b), (b, a)] {
                let whole = domains[own];
                let table = tables[own]
                    .entry(other)
                    .or_insert_with(|| vec![domains[other]; variables[own].values.len()]);
                for place in whole.places() {
                    domains[own] = Domain::only(place);
                    table[place] = table[place]
                        & constraints.supported(constraint, other, &domains, 1, &mut values);
                }
                domains[own] = whole;
            }
        }
        Self {
            constraints,
            tables: tables.into_iter().map(|own| own.into_iter().collect()).collect(),
            untabulated,
        }
    }

    /// Makes `child` the node after a choice, and says whether every domain has a value left.
    #[inline]
    fn extend(
        &self,
        node: &Node,
        variable: usize,
        place: usize,
        child: &mut Node,
        values: &mut [i64],
    ) -> bool {
        let domains = &mut child.domains;
        domains.clone_from(&node.domains);
        domains[variable] = Domain::only(place);
        for (other, table) in &self.tables[variable] {
            domains[*other] = domains[*other] & table[place];
            if domains[*other].is_empty() {
                return false;
            }
        }
        for &constraint in &self.untabulated[variable] {
            for &other in self.constraints.scopes[constraint]
                .iter()
                .filter(|other| node.open.binary_search(other).is_ok())
            {
                domains[other] = match self.constraints.sums[constraint] {
                    Some(_) => self.constraints.within_bounds(constraint, other, domains),
                    None => self.constraints.supported(
                        constraint,
                        other,
                        domains,
                        MOST_COMBINATIONS,
                        values,
                    ),
                };
                if domains[other].is_empty() {
                    return false;
                }
            }
        }
        child.open.clone_from(&node.open);
        true
    }

    /// The solutions below the first node of `stack`. The others are room to work in.
    fn below(&self, stack: &mut [Node], values: &mut [i64]) -> Count {
        let [node, deeper @ ..] = stack else { return 0 };
        match node.open[..] {
            [] => return 1,
            [last] => return node.domains[last].len() as Count,
            _ => {}
        }
        let (variable, mut found) = (node.take_tightest(), 0);
        for place in node.domains[variable].places() {
            if self.extend(node, variable, place, &mut deeper[0], values) {
                found += self.below(deeper, values);
            }
        }
        found
    }
}
