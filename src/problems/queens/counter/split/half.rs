//! Prepares the even rows, or the odd rows, to be joined with the others.

use super::quarter::{Placements, SIDE};

/// The column sets that a vector holds, one in each lane.
pub const LANES: usize = 16;
/// The placements that a lane holds, one in each bit.
const LANE_BITS: usize = u32::BITS as usize;
/// The squares of a quarter, rounded up so that a mask keeps an index in bounds.
pub const SQUARES: usize = (SIDE * SIDE).next_power_of_two();

#[derive(Clone, Copy, PartialEq)]
pub enum Parity {
    Even,
    Odd,
}

/// The rows of one parity, each assigned to an even or to an odd column.
///
/// Both halves number the choices of columns alike: what the even rows take, the odd rows leave.
pub struct Half {
    /// The placements on even columns, which are taken one at a time.
    pub probes: Placements,
    /// The placements on odd columns, as bitsets: for each [`LANES`] groups, as many sheets as the
    /// largest needs.
    pub blocks: Vec<Vec<Sheet>>,
}

/// Up to 32 placements from each of [`LANES`] groups.
#[repr(align(64))]
pub struct Sheet {
    /// For each square of the other quarter of this color, the placements that do not attack it.
    pub sparing: [[u32; LANES]; SQUARES],
    /// The bits that stand for a placement.
    pub present: [u32; LANES],
}

impl Half {
    /// `probe_rows` are the rows of this parity whose queens stand on even columns. The sets are
    /// the choices of even and of odd columns for the even rows.
    pub fn new(
        size: usize,
        parity: Parity,
        probe_rows: u32,
        even_sets: &[u32],
        odd_sets: &[u32],
    ) -> Self {
        let (evens, odds) = (size.div_ceil(2), size / 2);
        let placements = |rows, width: usize, sets: &[u32]| {
            let complement = match parity {
                Parity::Even => 0,
                Parity::Odd => (1 << width) - 1,
            };
            Placements::new(rows, width, sets.iter().map(|set| set ^ complement))
        };
        let height = if parity == Parity::Even { evens } else { odds };
        let tabled = placements(probe_rows ^ ((1 << height) - 1), odds, odd_sets);
        let block = |first: usize| {
            let groups = first..tabled.groups().min(first + LANES);
            let largest = groups.clone().map(|group| tabled.len(group)).max();
            (0..largest.unwrap_or(0))
                .step_by(LANE_BITS)
                .map(|skipped| Sheet::new(&tabled, groups.clone(), skipped, parity, evens))
                .collect()
        };
        Self {
            probes: placements(probe_rows, evens, even_sets),
            blocks: (0..tabled.groups()).step_by(LANES).map(block).collect(),
        }
    }

    pub fn bytes(&self) -> usize {
        let sheets: usize = self.blocks.iter().map(Vec::len).sum();
        size_of::<Self>() + self.probes.bytes() + sheets * size_of::<Sheet>()
    }
}

impl Sheet {
    fn new(
        placements: &Placements,
        groups: std::ops::Range<usize>,
        skipped: usize,
        parity: Parity,
        side: usize,
    ) -> Self {
        let mut present = [0; LANES];
        let mut standing = [[0; LANES]; SQUARES];
        for (lane, group) in groups.enumerate() {
            let squares = placements.squares(group);
            for (bit, index) in (skipped..placements.len(group)).take(LANE_BITS).enumerate() {
                present[lane] |= 1 << bit;
                for &square in &squares[index * placements.queens..][..placements.queens] {
                    standing[usize::from(square)][lane] |= 1 << bit;
                }
            }
        }

        // The two diagonals of a square of the whole board, numbered within its color.
        let diagonals = |row: usize, column: usize| {
            (
                usize::midpoint(row, column),
                usize::midpoint(row, 2 * SIDE - column),
            )
        };
        let own_row = usize::from(parity == Parity::Odd);
        let mut rising = [[0; LANES]; 2 * SIDE];
        let mut falling = [[0; LANES]; 2 * SIDE];
        for row in 0..side {
            for column in 0..side {
                let (up, down) = diagonals(2 * row + own_row, 2 * column + 1);
                for (lane, queens) in standing[row * SIDE + column].into_iter().enumerate() {
                    rising[up][lane] |= queens;
                    falling[down][lane] |= queens;
                }
            }
        }
        let mut sparing = standing;
        for row in 0..side {
            for column in 0..side {
                let (up, down) = diagonals(2 * row + 1 - own_row, 2 * column);
                sparing[row * SIDE + column] = std::array::from_fn(|lane| {
                    present[lane] & !(rising[up][lane] | falling[down][lane])
                });
            }
        }
        Self { sparing, present }
    }
}
