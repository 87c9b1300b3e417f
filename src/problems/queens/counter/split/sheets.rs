//! Stores the placements of a quarter as bitsets, one bit for each placement.

use std::ops::Range;

use super::quarter::{Placements, SIDE, Square};

/// The column sets that a vector holds, one in each lane.
const LANES: usize = 16;
/// The placements that a lane holds.
const LANE_BITS: usize = u32::BITS as usize;

/// Up to 32 placements from each of 16 groups.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Bitset(pub [u32; LANES]);

/// For each square of the other quarter of this color, the placements that do not attack it.
///
/// A sheet runs on into the next ones, so that any [`Square`] is in bounds. That takes a third off
/// the time of a join with AVX2, compared with masking the index.
pub type Sheet = [Bitset; SHEET_REACH];
const SHEET_REACH: usize = Square::MAX as usize + 1;

/// A *block* is 16 groups of placements. It has as many sheets as its largest group needs.
pub struct Sheets {
    bitsets: Vec<Bitset>,
    /// The distance from one sheet to the next.
    stride: usize,
    /// The numbers of each block's sheets.
    pub blocks: Vec<Range<usize>>,
}

impl Sheets {
    /// `placements` stand on odd columns, and on rows of `row_parity`. No quarter is larger than
    /// `side`.
    pub fn new(placements: &Placements, row_parity: usize, side: usize) -> Self {
        let groups_of = |block: usize| block * LANES..placements.groups().min((block + 1) * LANES);
        let mut count = 0;
        let blocks: Vec<_> = (0..placements.groups().div_ceil(LANES))
            .map(|block| {
                let largest = groups_of(block).map(|group| placements.len(group)).max();
                let first = count;
                count += largest.unwrap_or(0).div_ceil(LANE_BITS);
                first..count
            })
            .collect();

        let stride = side * SIDE + 1;
        let mut bitsets = vec![Bitset::default(); count * stride + SHEET_REACH];
        for (block, sheets) in blocks.iter().enumerate() {
            for (layer, sheet) in sheets.clone().enumerate() {
                let sheet = &mut bitsets[sheet * stride..][..stride];
                let present = mark_queens(sheet, placements, groups_of(block), layer * LANE_BITS);
                mark_spared(sheet, &present, row_parity, side);
                sheet[stride - 1] = present;
            }
        }
        Self { bitsets, stride, blocks }
    }

    #[inline(always)]
    pub fn sheet(&self, number: usize) -> &Sheet {
        self.bitsets[number * self.stride..].first_chunk().expect("the last sheet is padded")
    }

    /// All the placements of a sheet.
    #[inline(always)]
    pub fn present(&self, number: usize) -> &Bitset {
        &self.bitsets[(number + 1) * self.stride - 1]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.bitsets.as_slice())
    }
}

/// Marks on each square the placements that have a queen there, leaving out the first `skipped` of
/// each group. Returns the bits that now stand for a placement.
fn mark_queens(
    sheet: &mut [Bitset],
    placements: &Placements,
    groups: Range<usize>,
    skipped: usize,
) -> Bitset {
    let mut present = Bitset::default();
    for (lane, group) in groups.enumerate() {
        let squares = placements.squares(group);
        for (bit, index) in (skipped..placements.len(group)).take(LANE_BITS).enumerate() {
            present.0[lane] |= 1 << bit;
            for &square in &squares[index * placements.queens..][..placements.queens] {
                sheet[usize::from(square)].0[lane] |= 1 << bit;
            }
        }
    }
    present
}

/// Replaces the marks of the queens by the placements that spare each square of the other quarter.
fn mark_spared(sheet: &mut [Bitset], present: &Bitset, row_parity: usize, side: usize) {
    // The two diagonals of a square of the whole board, numbered within its color.
    let diagonals = |row: usize, column| (row.midpoint(column), row.midpoint(2 * SIDE - column));
    let mut rising = [[0; LANES]; 2 * SIDE];
    let mut falling = [[0; LANES]; 2 * SIDE];
    for row in 0..side {
        for column in 0..side {
            let (up, down) = diagonals(2 * row + row_parity, 2 * column + 1);
            for (lane, queens) in sheet[row * SIDE + column].0.into_iter().enumerate() {
                rising[up][lane] |= queens;
                falling[down][lane] |= queens;
            }
        }
    }
    for row in 0..side {
        for column in 0..side {
            let (up, down) = diagonals(2 * row + 1 - row_parity, 2 * column);
            let spared = |lane: usize| present.0[lane] & !(rising[up][lane] | falling[down][lane]);
            sheet[row * SIDE + column] = Bitset(std::array::from_fn(spared));
        }
    }
}
