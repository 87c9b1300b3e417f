//! The nodes of a figure: the search up to a step, down to a depth.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::export::CarryOn;
use crate::search::{Count, EventKind, Goal};
use crate::timeline::Cursor;
use crate::tree::Tree;

/// No figure with more nodes can be read.
const MOST_NODES: usize = 1500;
/// How long the subtrees that are folded may take to count.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, Default)]
pub struct TreeOptions {
    pub depth: Option<usize>,
    pub skips_rejections: bool,
    pub shows_numbers: bool,
}

/// The tree up to step `last`, and the depth down to which it is complete.
pub fn grow(
    start: &dyn Cursor,
    last: Count,
    options: TreeOptions,
    carry_on: CarryOn,
) -> Result<(Tree, usize)> {
    let (mut walker, mut tree, began) = (start.fork(), Tree::at(start, 0), Instant::now());
    let (mut deepest, mut nodes_at, mut nodes) = (options.depth.unwrap_or(usize::MAX), vec![0], 0);
    while walker.counters().step < last && walker.event() != EventKind::Done {
        let (step, depth) = (walker.counters().step, walker.depth());
        let is_cut = depth >= deepest && depth > 0;
        let goal = if is_cut {
            Goal::backtrack(step, depth - 1).or_step(last)
        } else {
            Goal::step(step + 1)
        };
        while !walker.advance(goal, Count::MAX, Some(Instant::now() + Duration::from_millis(50))) {
            carry_on()?;
            ensure!(
                began.elapsed() < PATIENCE,
                "this tree takes too long to count; name a step with --from, to draw it that far"
            );
        }
        if is_cut && (walker.event() != EventKind::Backtrack || walker.depth() >= depth) {
            break;
        }
        tree.record(&*walker);
        let is_drawn = walker.event() == EventKind::Place
            || walker.event() == EventKind::Reject && !options.skips_rejections;
        if is_drawn {
            nodes_at.resize(nodes_at.len().max(depth + 2), 0);
            nodes_at[depth + 1] += 1;
            nodes += 1;
        }
        while nodes > MOST_NODES && nodes_at.len() > 2 {
            nodes -= nodes_at.pop().unwrap_or(0);
            deepest = nodes_at.len() - 1;
        }
    }
    Ok((tree, deepest.min(nodes_at.len() - 1)))
}
