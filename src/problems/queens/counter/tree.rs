//! Shares a row-by-row tree among the threads. Its top is walked lazily, to hand out subtrees to
//! the vector kernel, so that even a count that would never end starts at once.

use std::sync::Mutex;

use fearless_simd::Level;

use super::batch::{self, Root};
use super::board::{Attacks, Board, Row, bits};
use super::{Progress, estimate};

/// Below this many nodes, waking another thread costs more than it saves.
const NODES_PER_THREAD: f64 = 100_000.0;
/// Subtrees are cut to about this many nodes at most, which paces the reports of progress.
const NODES_PER_SUBTREE: f64 = 4e6;
/// Enough that the threads finish about together. More cost more in half-filled vectors.
const SUBTREES_PER_THREAD: f64 = 4.0;

/// The placements at each level of the whole tree.
pub fn profile(level: Level, board: &Board, progress: Progress) -> Vec<u128> {
    let rows = board.rows();
    let size = board.size();
    let mirrored = board.is_blank() && size > 1;
    let sizes = estimate::level_sizes(rows, Attacks::default());
    let mut walk = Walk::new(rows, &sizes, progress);
    if mirrored {
        let left_half = (1 << (size / 2)) - 1;
        let center_share = (size % 2) as f64 / size as f64;
        if size % 2 == 1 {
            // A first queen in the center is her own mirror image, so the second one decides.
            let attacks = Attacks::default().place(rows[0], 1 << (size / 2));
            walk.enter(1, attacks, left_half, center_share);
        }
        walk.enter(0, Attacks::default(), left_half, 1.0 - center_share);
    } else if !rows.is_empty() {
        walk.enter(0, Attacks::default(), u32::MAX, 1.0);
    }
    let mut counts = walk.run(level, board, u64::MAX).expect("no count gets that far");
    if mirrored {
        for count in &mut counts {
            *count *= 2;
        }
        counts[0] = size as u128;
    }
    progress(1.0);
    counts
}

/// The placements at each level below a node, or `None` if a thread has to count more than
/// `limit` of them. `sizes` is the estimate of the answer.
pub fn profile_below(
    level: Level,
    board: &Board,
    attacks: Attacks,
    sizes: &[f64],
    limit: u64,
) -> Option<Vec<u128>> {
    let depth = board.rows().len() - sizes.len();
    let mut walk = Walk::new(board.rows(), sizes, &|_| {});
    walk.enter(depth, attacks, u32::MAX, 1.0);
    Some(walk.run(level, board, limit)?.split_off(depth))
}

/// A depth-first walk of the top of the tree, and the totals of all threads.
struct Walk<'a> {
    rows: &'a [Row],
    threads: usize,
    /// The nodes at this depth go to the kernel.
    cut: usize,
    /// The nodes still to visit, each with its share of the work, taking siblings to be equal.
    pending: Vec<(Root, f64)>,
    done: f64,
    progress: Progress<'a>,
    counts: Vec<u128>,
    abandoned: bool,
}

impl<'a> Walk<'a> {
    /// `sizes` estimates the levels to count, which are the last of `rows`.
    fn new(rows: &'a [Row], sizes: &[f64], progress: Progress<'a>) -> Self {
        let nodes: f64 = sizes.iter().sum();
        let threads = match (nodes / NODES_PER_THREAD) as usize {
            0 | 1 => 1,
            useful => useful.min(rayon::current_num_threads()),
        };
        let mut subtrees = nodes / NODES_PER_SUBTREE;
        if threads > 1 {
            subtrees =
                subtrees.max((SUBTREES_PER_THREAD * threads as f64).min(nodes / NODES_PER_THREAD));
        }
        let levels_above_cut = if subtrees > 1.0 {
            let wide_enough = sizes.iter().position(|&size| size >= subtrees);
            wide_enough.map_or(sizes.len() / 2, |level| level + 1)
        } else {
            0
        };
        Self {
            rows,
            threads,
            cut: (rows.len() - sizes.len() + levels_above_cut).min(rows.len().saturating_sub(1)),
            pending: Vec::new(),
            done: 0.0,
            progress,
            counts: vec![0; rows.len()],
            abandoned: false,
        }
    }

    /// Adds a node to visit, trying only the `allowed` squares of its row.
    fn enter(&mut self, depth: usize, attacks: Attacks, allowed: u32, share: f64) {
        let root = Root { depth, attacks, untried: attacks.free(self.rows[depth]) & allowed };
        self.pending.push((root, share));
    }

    fn next_root(&mut self) -> Option<Root> {
        loop {
            let (root, share) = self.pending.pop()?;
            if root.depth >= self.cut || root.untried == 0 {
                (self.progress)(self.done.min(1.0));
                self.done += share;
                return Some(root);
            }
            let children = root.untried.count_ones();
            self.counts[root.depth] += u128::from(children);
            for square in bits(root.untried) {
                let attacks = root.attacks.place(self.rows[root.depth], square);
                let share = share / f64::from(children);
                self.enter(root.depth + 1, attacks, u32::MAX, share);
            }
        }
    }

    fn run(self, level: Level, board: &Board, limit: u64) -> Option<Vec<u128>> {
        let threads = self.threads;
        let shared = Mutex::new(self);
        let work = || work(&shared, level, board, limit);
        if threads == 1 {
            work();
        } else {
            // The caller takes the place of one thread, and so starts without waiting for any.
            rayon::in_place_scope(|scope| {
                for _ in 1..threads {
                    scope.spawn(|_| work());
                }
                work();
            });
        }
        let walk = shared.into_inner().expect("no worker panicked");
        (!walk.abandoned).then_some(walk.counts)
    }
}

/// Counts subtrees until none is left, or until this thread has counted `limit` nodes.
fn work(shared: &Mutex<Walk>, level: Level, board: &Board, mut limit: u64) {
    let lock = || shared.lock().expect("no worker panicked");
    let mut walk = lock();
    while let Some(root) = walk.next_root() {
        drop(walk);
        let counts = batch::count(level, board, root, limit);
        walk = lock();
        let Some(counts) = counts else {
            walk.abandoned = true;
            walk.pending.clear();
            return;
        };
        for (total, count) in walk.counts.iter_mut().zip(counts) {
            *total += u128::from(count);
            limit = limit.saturating_sub(count);
        }
    }
}
