//! The vector kernel that counts the nodes of the row-by-row tree.
//!
//! Scalar backtracking is bound by mispredicted branches, so this takes none for a board. Each row
//! has a stack of boards. A pass over the top of a stack places every board's lowest untried
//! square, packs the children that have a free square onto the next row's stack, and packs the
//! unfinished parents back. The deepest full stack goes next, which bounds the memory.

use std::cell::Cell;
use std::thread::LocalKey;

use fearless_simd::{Level, dispatch, prelude::*};

use super::board::{Attacks, Board, MAX_SIZE, Row};

/// The boards in a full pass.
const BATCH: usize = 512;
const MAX_LANES: usize = 32;
/// A stack short of a batch may receive a whole pass, which starts up to a vector early so as to
/// be aligned and ends by storing a whole vector.
const CAPACITY: usize = 2 * BATCH + 2 * MAX_LANES;

/// Placements, indexed by the depth of their row.
pub type Counts = [u64; MAX_SIZE];

/// A node whose subtrees are to be counted.
#[derive(Clone, Copy)]
pub struct Root {
    /// The depth of the row to fill next.
    pub depth: usize,
    pub attacks: Attacks,
    /// The free squares of that row to try.
    pub untried: u32,
}

/// Hands out roots, and hears how the work goes.
pub trait Source {
    fn next_root(&mut self) -> Option<Root>;

    /// Takes the placements counted since the last report. Returning false abandons the count.
    fn report(&mut self, counts: &Counts) -> bool;
}

/// Counts the placements below the roots of `source`, and reports them to it.
pub fn count(level: Level, board: &Board, source: &mut dyn Source) {
    let rows = board.rows();
    if has_narrow_lanes(level, board) {
        with_stacks(&NARROW_STACKS, rows.len(), |stacks| {
            dispatch!(level, simd => search(simd, rows, stacks, source));
        });
    } else {
        with_stacks(&WIDE_STACKS, rows.len(), |stacks| {
            dispatch!(level, simd => search(simd, rows, stacks, source));
        });
    }
}

/// A cautious guess at the speed of [`count`] on one thread.
pub fn nodes_per_millisecond(level: Level, board: &Board) -> u64 {
    match vector_bits(level) {
        512 if has_narrow_lanes(level, board) => 3_500_000,
        512 => 2_000_000,
        256 => 1_000_000,
        _ => 150_000,
    }
}

fn vector_bits(level: Level) -> usize {
    fn of<S: Simd>(_: S) -> usize {
        8 * S::u8s::LEN
    }
    dispatch!(level, simd => of(simd))
}

/// 16-bit lanes hold twice the boards, but AVX2 has no quick way to pack them.
fn has_narrow_lanes(level: Level, board: &Board) -> bool {
    board.size() <= 16 && vector_bits(level) != 256
}

/// An integer that holds one row of one board.
trait Lane: SimdIntElement + Default {
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    fn truncate(mask: u32) -> Self;
}

impl Lane for u16 {
    type Vector<S: Simd> = S::u16s;

    fn truncate(mask: u32) -> Self {
        mask as u16
    }
}

impl Lane for u32 {
    type Vector<S: Simd> = S::u32s;

    fn truncate(mask: u32) -> Self {
        mask
    }
}

/// The boards that wait at one row. Each has at least one untried square.
#[derive(Clone)]
#[repr(C, align(64))]
struct Stack<L> {
    /// Columns, rightward diagonals, leftward diagonals and untried squares.
    fields: [[L; CAPACITY]; 4],
    len: usize,
}

impl<L: Lane> Stack<L> {
    fn push(&mut self, root: Root) {
        let Attacks {
            columns,
            rightward,
            leftward,
        } = root.attacks;
        let masks = [columns, rightward, leftward, root.untried];
        for (field, mask) in self.fields.iter_mut().zip(masks) {
            field[self.len] = L::truncate(mask);
        }
        self.len += usize::from(root.untried != 0);
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, field: usize, at: usize) -> L::Vector<S> {
        L::Vector::<S>::from_slice(simd, &self.fields[field][at..at + L::Vector::<S>::LEN])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, field: usize, at: usize, vector: L::Vector<S>) {
        vector.store_slice(&mut self.fields[field][at..at + L::Vector::<S>::LEN]);
    }

    /// Stores from `at` the boards that have an untried square, and returns where they end.
    #[inline(always)]
    fn pack<S: Simd>(&mut self, at: usize, boards: [L::Vector<S>; 4]) -> usize {
        let live = boards[UNTRIED].simd_ne(L::default());
        for (field, vector) in boards.into_iter().enumerate() {
            self.store::<S>(field, at, vector.compress(live));
        }
        at + live.to_bitmask().count_ones() as usize
    }
}

const COLUMNS: usize = 0;
const RIGHTWARD: usize = 1;
const LEFTWARD: usize = 2;
const UNTRIED: usize = 3;

type StackCache<L> = Cell<Vec<Stack<L>>>;

// Kept between calls, because clearing the stacks takes longer than counting a small subtree.
thread_local! {
    static NARROW_STACKS: StackCache<u16> = const { Cell::new(Vec::new()) };
    static WIDE_STACKS: StackCache<u32> = const { Cell::new(Vec::new()) };
}

fn with_stacks<L: Lane>(
    cache: &'static LocalKey<StackCache<L>>,
    count: usize,
    work: impl FnOnce(&mut [Stack<L>]),
) {
    let mut stacks = cache.take();
    stacks.resize_with(count, || Stack {
        fields: [[L::default(); CAPACITY]; 4],
        len: 0,
    });
    for stack in &mut stacks {
        stack.len = 0;
    }
    work(&mut stacks);
    cache.set(stacks);
}

#[inline(always)]
fn search<S: Simd, L: Lane>(
    simd: S,
    rows: &[Row],
    stacks: &mut [Stack<L>],
    source: &mut dyn Source,
) {
    const PASSES_PER_REPORT: u32 = 256;
    let last = rows.len() - 1;
    let mut counts = Counts::default();
    let mut passes = 0;
    let mut more_roots = true;
    loop {
        let waiting = &stacks[..last];
        let depth = if let Some(full) = waiting.iter().rposition(|stack| stack.len >= BATCH) {
            full
        } else if more_roots {
            match source.next_root() {
                Some(root) if root.depth < last => stacks[root.depth].push(root),
                Some(root) => counts[last] += u64::from(root.untried != 0),
                None => more_roots = false,
            }
            continue;
        } else if let Some(topmost) = waiting.iter().position(|stack| stack.len > 0) {
            // Emptying the stacks from the top fills the lower ones as far as they can be.
            topmost
        } else {
            break;
        };
        let (above, below) = stacks.split_at_mut(depth + 1);
        let (gap, open) = (rows[depth].gap, rows[depth + 1].open);
        counts[depth] += pass(simd, &mut above[depth], &mut below[0], gap, open);
        // One column is left for the last row, so a board that gets there is one solution.
        counts[last] += std::mem::take(&mut stacks[last].len) as u64;
        passes += 1;
        if passes == PASSES_PER_REPORT {
            passes = 0;
            if !source.report(&std::mem::take(&mut counts)) {
                return;
            }
        }
    }
    source.report(&counts);
}

/// Places one queen on each of the top boards of `parents`, and returns how many.
#[inline(always)]
fn pass<S: Simd, L: Lane>(
    simd: S,
    parents: &mut Stack<L>,
    children: &mut Stack<L>,
    gap: u32,
    open: u32,
) -> u64 {
    let lanes = L::Vector::<S>::LEN;
    let none = L::Vector::<S>::splat(simd, L::default());
    let open = L::Vector::<S>::splat(simd, L::truncate(open));
    let end = parents.len;
    let start = end.saturating_sub(BATCH) / lanes * lanes;
    // The last vector is filled up with boards that can neither go on nor have children.
    parents.store::<S>(COLUMNS, end, !none);
    parents.store::<S>(UNTRIED, end, none);

    let (mut parents_end, mut children_end) = (start, children.len);
    let mut at = start;
    while at < end {
        let columns = parents.load(simd, COLUMNS, at);
        let rightward = parents.load(simd, RIGHTWARD, at);
        let leftward = parents.load(simd, LEFTWARD, at);
        let untried = parents.load(simd, UNTRIED, at);
        let square = untried & (none - untried);
        let parent = [columns, rightward, leftward, untried ^ square];
        parents_end = parents.pack::<S>(parents_end, parent);

        let columns = columns | square;
        let rightward = (rightward | square) << gap;
        let leftward = (leftward | square) >> gap;
        let free = open & !(columns | rightward | leftward);
        children_end = children.pack::<S>(children_end, [columns, rightward, leftward, free]);
        at += lanes;
    }
    parents.len = parents_end;
    children.len = children_end;
    (end - start) as u64
}
