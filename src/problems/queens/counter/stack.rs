//! The boards that wait at one row of the vector kernel, stored as an array for each field.

use std::cell::Cell;
use std::thread::LocalKey;

use fearless_simd::{Level, prelude::*};

use super::board::Attacks;

/// The boards in a full pass.
pub const BATCH: usize = 512;
const MAX_LANES: usize = 32;
/// A stack short of a batch may receive a whole pass, which starts up to a vector early so as to
/// be aligned and ends by storing a whole vector.
const CAPACITY: usize = 2 * BATCH + 2 * MAX_LANES;

/// An integer that holds one row of one board.
pub trait Lane: SimdIntElement + Default + PartialEq + 'static {
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    fn truncate(mask: u32) -> Self;

    fn cache() -> &'static LocalKey<StackCache<Self>>;
}

impl Lane for u16 {
    type Vector<S: Simd> = S::u16s;

    fn truncate(mask: u32) -> Self {
        mask as u16
    }

    fn cache() -> &'static LocalKey<StackCache<Self>> {
        &NARROW_STACKS
    }
}

impl Lane for u32 {
    type Vector<S: Simd> = S::u32s;

    fn truncate(mask: u32) -> Self {
        mask
    }

    fn cache() -> &'static LocalKey<StackCache<Self>> {
        &WIDE_STACKS
    }
}

/// The boards that wait at one row. Each has at least one untried square.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Stack<L> {
    /// Columns, rightward diagonals, leftward diagonals and untried squares.
    fields: [[L; CAPACITY]; 4],
    pub len: usize,
}

impl<L: Lane> Stack<L> {
    pub fn push(&mut self, attacks: Attacks, untried: u32) {
        let Attacks { columns, rightward, leftward } = attacks;
        let masks = [columns, rightward, leftward, untried];
        for (field, mask) in self.fields.iter_mut().zip(masks) {
            field[self.len] = L::truncate(mask);
        }
        self.len += usize::from(untried != 0);
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, field: usize, at: usize) -> L::Vector<S> {
        L::Vector::<S>::from_slice(simd, &self.fields[field][at..at + L::Vector::<S>::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, field: usize, at: usize, vector: L::Vector<S>) {
        vector.store_slice(&mut self.fields[field][at..at + L::Vector::<S>::LEN]);
    }

    /// Stores from `at` the boards that have an untried square, and returns where they end.
    #[inline(always)]
    pub fn pack<S: Simd>(&mut self, simd: S, mut at: usize, boards: [L::Vector<S>; 4]) -> usize {
        if can_shuffle(simd.level()) {
            let live = boards[UNTRIED].simd_ne(L::default());
            for (field, vector) in boards.into_iter().enumerate() {
                self.store::<S>(field, at, vector.compress(live));
            }
            return at + live.to_bitmask().count_ones() as usize;
        }
        // Several times faster than an emulated shuffle.
        for lane in 0..L::Vector::<S>::LEN {
            for (field, vector) in self.fields.iter_mut().zip(&boards) {
                field[at] = vector[lane];
            }
            at += usize::from(boards[UNTRIED][lane] != L::default());
        }
        at
    }
}

pub const COLUMNS: usize = 0;
pub const RIGHTWARD: usize = 1;
pub const LEFTWARD: usize = 2;
pub const UNTRIED: usize = 3;

type StackCache<L> = Cell<Vec<Stack<L>>>;

// Kept between calls, because clearing the stacks takes longer than counting a small subtree.
thread_local! {
    static NARROW_STACKS: StackCache<u16> = const { Cell::new(Vec::new()) };
    static WIDE_STACKS: StackCache<u32> = const { Cell::new(Vec::new()) };
}

/// Lends `count` empty stacks to `work`.
pub fn with_stacks<L: Lane, T>(count: usize, work: impl FnOnce(&mut [Stack<L>]) -> T) -> T {
    let mut stacks = L::cache().take();
    stacks.resize_with(count, || Stack { fields: [[L::default(); CAPACITY]; 4], len: 0 });
    for stack in &mut stacks {
        stack.len = 0;
    }
    let result = work(&mut stacks);
    L::cache().set(stacks);
    result
}

/// Whether `level` can rearrange the lanes of a vector in an order chosen at run time.
#[inline(always)]
pub fn can_shuffle(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !level.is_fallback();
}
