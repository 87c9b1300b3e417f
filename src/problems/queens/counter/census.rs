//! Counts one subtree at a time, quickly or not at all, so that a seek can skip it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fearless_simd::Level;

use super::board::{Attacks, Board, Row, bits};
use super::memo::{Entry, Key, Memo};
use super::{batch, estimate, tree};

/// A subtree is counted if it is expected to take no longer than this.
const EXPECTED_MILLISECONDS: f64 = 3.0;
/// A thread gives up after the nodes that should take this long, in case the estimate was low.
const LIMIT_MILLISECONDS: u64 = 6;
/// Up to this many nodes, plain recursion is done before the vector kernel has got going.
const TINY_NODES: u32 = 400;

/// The sizes of the subtrees of one board. Clones share a bounded memo.
#[derive(Clone)]
pub struct Census(Arc<Shared>);

struct Shared {
    level: Level,
    board: Board,
    memo: Mutex<Memo>,
}

impl Census {
    /// A census that knows nothing yet.
    pub fn new(board: Board) -> Self {
        Self::at(Level::new(), board)
    }

    /// [`Census::new`] with the instructions of one of the [`levels`](super::levels).
    pub fn at(level: Level, board: Board) -> Self {
        let memo = Mutex::default();
        Self(Arc::new(Shared { level, board, memo }))
    }

    /// The placements at each level below the node that has queens on `columns` of the first rows
    /// to fill: one entry for each remaining row. The queens must not attack each other.
    ///
    /// `None` if that would take more than a few milliseconds. Such a node can be answered once
    /// each of its children has been.
    pub fn below(&self, columns: &[u8]) -> Option<Vec<u128>> {
        let counts = match self.recall(columns) {
            Some(Entry::Counted(counts)) => return Some(counts),
            Some(Entry::TooLarge) => self.add_up_children(columns)?,
            None => self.count(columns)?,
        };
        // Ancestors are added up now, while the memo still holds all their children.
        for depth in (0..columns.len()).rev() {
            let ancestor = &columns[..depth];
            let waiting = matches!(self.look_up(ancestor), Some(Entry::TooLarge));
            if !waiting || self.add_up_children(ancestor).is_none() {
                break;
            }
        }
        Some(counts)
    }

    /// What can be told of a subtree at almost no cost.
    fn recall(&self, columns: &[u8]) -> Option<Entry> {
        self.look_up(columns).or_else(|| {
            let (rows, attacks) = self.node(columns);
            let mut counts = vec![0; rows.len()];
            count_tiny(rows, attacks, &mut counts, TINY_NODES)?;
            Some(Entry::Counted(counts))
        })
    }

    fn count(&self, columns: &[u8]) -> Option<Vec<u128>> {
        let Shared { level, board, .. } = &*self.0;
        let (rows, attacks) = self.node(columns);
        let sizes = estimate::level_sizes(rows, attacks);
        let speed = batch::nodes_per_millisecond(*level, board);
        // Further threads count for half, as they may share a core or be slow to wake.
        let threads = f64::midpoint(1.0, rayon::current_num_threads() as f64);
        let milliseconds = sizes.iter().sum::<f64>() / (speed as f64 * threads);
        let limit = speed * LIMIT_MILLISECONDS;
        let counts = (milliseconds <= EXPECTED_MILLISECONDS)
            .then(|| tree::profile_below(*level, board, attacks, &sizes, limit))
            .flatten();
        self.record(columns, counts.clone().map_or(Entry::TooLarge, Entry::Counted));
        counts
    }

    fn add_up_children(&self, columns: &[u8]) -> Option<Vec<u128>> {
        let (rows, attacks) = self.node(columns);
        let mut counts = vec![0; rows.len()];
        let mut child = [columns, &[0]].concat();
        for square in bits(attacks.free(rows[0])) {
            child[columns.len()] = square.trailing_zeros() as u8;
            let below = match self.recall(&child)? {
                Entry::Counted(below) => below,
                Entry::TooLarge => self.add_up_children(&child)?,
            };
            counts[0] += 1;
            for (total, count) in counts[1..].iter_mut().zip(below) {
                *total += count;
            }
        }
        self.record(columns, Entry::Counted(counts.clone()));
        Some(counts)
    }

    /// The rows that remain after `columns`, and the attacks on the first of them.
    fn node(&self, columns: &[u8]) -> (&[Row], Attacks) {
        let (filled, remaining) = self.0.board.rows().split_at(columns.len());
        let queens = filled.iter().zip(columns);
        let attacks = queens
            .fold(Attacks::default(), |attacks, (&row, &column)| attacks.place(row, 1 << column));
        (remaining, attacks)
    }

    fn look_up(&self, columns: &[u8]) -> Option<Entry> {
        self.memo().get(Key::new(&self.0.board, columns))
    }

    fn record(&self, columns: &[u8], entry: Entry) {
        self.memo().insert(Key::new(&self.0.board, columns), entry);
    }

    fn memo(&self) -> MutexGuard<'_, Memo> {
        self.0.memo.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Adds a subtree to `counts`. Returns what is left of the node `budget`, or `None` if it ran out.
fn count_tiny(rows: &[Row], attacks: Attacks, counts: &mut [u128], mut budget: u32) -> Option<u32> {
    if let Some((&row, rows_below)) = rows.split_first() {
        for square in bits(attacks.free(row)) {
            counts[0] += 1;
            let child = attacks.place(row, square);
            budget = count_tiny(rows_below, child, &mut counts[1..], budget.checked_sub(1)?)?;
        }
    }
    Some(budget)
}
