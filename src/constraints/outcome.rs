//! What one choice does to the other domains. In a large model that takes milliseconds to find, so
//! the test, the placement, its undoing and all that is said about them share one propagation.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use super::propagation::{Check, Revision};
use super::{Assignment, Domain};

#[derive(Default)]
pub struct Outcome {
    /// Each variable that loses values, with those values, in the order of the revisions.
    pub losses: Vec<(usize, Domain)>,
    pub revisions: usize,
    /// The arc that emptied a domain, if that ended the propagation. Its loss is the last.
    pub failure: Option<Check>,
    /// That of the node which the choice leads to, while some copy of the search stands there.
    below: Mutex<Weak<Mutex<Option<Tested>>>>,
}

impl Outcome {
    pub fn of(
        propagate: impl FnOnce(&mut dyn FnMut(Revision) -> ControlFlow<()>) -> Result<(), Check>,
    ) -> Self {
        let (mut losses, mut revisions) = (Vec::new(), 0);
        let failure = propagate(&mut |Revision { arc, before, domains, .. }| {
            let lost = before - domains[arc.variable];
            losses.extend((!lost.is_empty()).then_some((arc.variable, lost)));
            revisions += 1;
            ControlFlow::Continue(())
        })
        .err();
        Self { losses, revisions, failure, below: Mutex::default() }
    }

    pub fn last_tested_below(&self) -> LastTested {
        let mut below = lock(&self.below);
        let shared = below.upgrade().unwrap_or_default();
        *below = Arc::downgrade(&shared);
        LastTested(shared)
    }

    pub fn removed(&self) -> impl Iterator<Item = Assignment> {
        self.losses.iter().flat_map(|&(variable, lost)| {
            lost.places().map(move |place| Assignment { variable, place })
        })
    }

    pub fn count_removed(&self) -> usize {
        self.losses.iter().map(|(_, lost)| lost.len()).sum()
    }
}

/// The outcome of the value that was last tested at one node. Copies of a search share it, so one
/// that looks a step ahead does the work for all.
#[derive(Clone, Default)]
pub struct LastTested(Arc<Mutex<Option<Tested>>>);

/// The place of a value, and its outcome.
pub type Tested = (usize, Arc<Outcome>);

impl LastTested {
    pub fn outcome(&self, place: usize, find: impl FnOnce() -> Outcome) -> Arc<Outcome> {
        let known = lock(&self.0).clone().filter(|&(tested, _)| tested == place);
        let (_, outcome) = known.unwrap_or_else(|| {
            let found = (place, Arc::new(find()));
            lock(&self.0).insert(found).clone()
        });
        outcome
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics under these locks")
}
