//! Forward checking and arc consistency (AC-3), as one loop over a queue of arcs.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::strategy::Base;
use super::{Constraints, Domain};

/// An arc is revised exactly if the other variables have at most this many combinations.
const MOST_COMBINATIONS: usize = 1024;

/// A variable, to be checked against one of its constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Check {
    pub constraint: usize,
    pub variable: usize,
}

/// What one arc did.
pub struct Revision<'a> {
    pub arc: Check,
    pub before: Domain,
    /// All domains after it.
    pub domains: &'a [Domain],
    /// The arcs that wait, and how many of them at its end have just joined.
    pub queue: &'a VecDeque<Check>,
    pub joined: usize,
}

impl Constraints {
    /// Prunes the domains after `set` has got its value, or at the start. It ends at the first arc
    /// that empties a domain, unless the base does not look ahead, or where `watch` has seen enough.
    pub(super) fn propagate(
        &self,
        base: Base,
        domains: &mut [Domain],
        is_open: impl Fn(usize) -> bool,
        set: Option<usize>,
        mut watch: impl FnMut(Revision) -> ControlFlow<()>,
    ) -> Result<(), Check> {
        let arcs = |constraint: usize| {
            let open = self.scopes[constraint].iter().filter(|&&variable| is_open(variable));
            let is_due = base == Base::Arc || open.clone().count() == 1;
            open.filter(move |_| is_due).map(move |&variable| Check { constraint, variable })
        };
        let mut queue: VecDeque<_> = match set {
            Some(variable) => self.of[variable].iter().copied().flat_map(arcs).collect(),
            None => (0..self.scopes.len()).flat_map(arcs).collect(),
        };
        let mut waiting: hashbrown::HashSet<_> =
            queue.iter().copied().filter(|_| base == Base::Arc).collect();
        let mut values = vec![0; domains.len()];
        while let Some(arc @ Check { constraint, variable }) = queue.pop_front() {
            let (before, length) = (domains[variable], queue.len());
            let after =
                self.supported(constraint, variable, domains, MOST_COMBINATIONS, &mut values);
            domains[variable] = after;
            if base == Base::Arc && waiting.remove(&arc) && after != before && !after.is_empty() {
                // What a constraint on two variables removes from one supported nothing in the other.
                let others = self.of[variable]
                    .iter()
                    .copied()
                    .filter(|&other| other != constraint || self.scopes[other].len() > 2);
                queue.extend(
                    others
                        .flat_map(arcs)
                        .filter(|next| next.variable != variable && waiting.insert(*next)),
                );
            }
            if watch(Revision { arc, before, domains, queue: &queue, joined: queue.len() - length })
                .is_break()
            {
                break;
            }
            if after.is_empty() && matches!(base, Base::Forward | Base::Arc) {
                return Err(arc);
            }
        }
        Ok(())
    }
}
