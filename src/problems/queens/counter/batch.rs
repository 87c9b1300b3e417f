//! The vector kernel that counts the nodes of the row-by-row tree.
//!
//! Scalar backtracking is bound by mispredicted branches, so this takes none for a board. Each row
//! has a stack of boards. A pass over the top of a stack places every board's lowest untried
//! square, packs the children that have a free square onto the next row's stack, and packs the
//! unfinished parents back. The deepest full stack goes next, which bounds the memory.

use fearless_simd::{Level, dispatch, prelude::*};

use super::board::{Attacks, Board, MAX_SIZE, Row};
use super::stack::{
    BATCH, COLUMNS, LEFTWARD, Lane, RIGHTWARD, Stack, UNTRIED, can_shuffle, with_stacks,
};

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

/// The placements below `root`, or `None` as soon as they prove to be more than `limit`.
pub fn count(level: Level, board: &Board, root: Root, limit: u64) -> Option<Counts> {
    let level = best_level(level, board);
    let rows = board.rows();
    if has_narrow_lanes(board) {
        with_stacks::<u16, _>(
            rows.len(),
            |stacks| dispatch!(level, simd => search(simd, rows, stacks, root, limit)),
        )
    } else {
        with_stacks::<u32, _>(
            rows.len(),
            |stacks| dispatch!(level, simd => search(simd, rows, stacks, root, limit)),
        )
    }
}

/// The speed of [`count`] on one thread of a processor half as fast as a recent one.
pub fn nodes_per_millisecond(level: Level, board: &Board) -> u64 {
    fn vector_bytes<S: Simd>(_: S) -> u64 {
        S::u8s::LEN as u64
    }
    let level = best_level(level, board);
    if !can_shuffle(level) {
        return 250_000;
    }
    let lane_bytes = if has_narrow_lanes(board) { 2 } else { 4 };
    dispatch!(level, simd => vector_bytes(simd)) / lane_bytes * 110_000
}

/// 16-bit lanes hold twice the boards.
fn has_narrow_lanes(board: &Board) -> bool {
    board.size() <= 16
}

/// AVX2 cannot move 16-bit lanes between the halves of a vector, so SSE4.2 packs them faster.
#[allow(unused_variables, reason = "only x86 looks at the board")]
fn best_level(level: Level, board: &Board) -> Level {
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) if has_narrow_lanes(board) => level.as_sse4_2().map_or(level, Level::Sse4_2),
        _ => level,
    }
}

#[inline(always)]
fn search<S: Simd, L: Lane>(
    simd: S,
    rows: &[Row],
    stacks: &mut [Stack<L>],
    root: Root,
    limit: u64,
) -> Option<Counts> {
    let last = rows.len() - 1;
    let mut counts = Counts::default();
    let mut total = 0;
    stacks[root.depth].push(root.attacks, root.untried);
    // The stacks above `top` are empty for good, so the one at `top` need not wait to be full.
    let (mut top, mut depth) = (root.depth, root.depth);
    while top < last {
        if stacks[depth].len >= BATCH || (depth == top && stacks[depth].len > 0) {
            let (above, below) = stacks.split_at_mut(depth + 1);
            let (gap, open) = (rows[depth].gap, rows[depth + 1].open);
            let placed = pass(simd, &mut above[depth], &mut below[0], gap, open);
            counts[depth] += placed;
            total += placed;
            if total > limit {
                return None;
            }
            // One column is left for the last row, so a board that gets there is one solution.
            counts[last] += std::mem::take(&mut stacks[last].len) as u64;
            depth += 1;
        } else if depth > top {
            depth -= 1;
        } else {
            top += 1;
            depth = top;
        }
    }
    counts[last] += stacks[last].len as u64;
    Some(counts)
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
        parents_end = parents.pack(simd, parents_end, parent);

        let columns = columns | square;
        let rightward = (rightward | square) << gap;
        let leftward = (leftward | square) >> gap;
        let free = open & !(columns | rightward | leftward);
        children_end = children.pack(simd, children_end, [columns, rightward, leftward, free]);
        at += lanes;
    }
    parents.len = parents_end;
    children.len = children_end;
    (end - start) as u64
}
