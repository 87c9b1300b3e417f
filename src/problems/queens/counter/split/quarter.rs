//! Lists the placements of queens in one quarter, taken as a small board of its own.

use super::super::board::bits;

/// The most rows or columns in a quarter.
pub const SIDE: usize = 11;

/// A square of a quarter: its row times [`SIDE`], plus its column.
pub type Square = u8;

/// Every way to put a queen in each of some rows, grouped by the columns that they take.
pub struct Placements {
    /// The queens in each placement.
    pub queens: usize,
    /// The squares of one placement after another.
    squares: Vec<Square>,
    /// The placements before each group, and then all of them.
    starts: Vec<usize>,
}

impl Placements {
    /// Fills `rows` of a quarter that is `width` wide. Group i takes the i-th of `column_sets`,
    /// which must list every set of as many columns as there are rows.
    pub fn new(rows: u32, width: usize, column_sets: impl Iterator<Item = u32>) -> Self {
        let queens = rows.count_ones() as usize;
        let found = enumerate(rows, width);

        let mut next_slot = vec![0; 1 << width];
        for partial in &found {
            next_slot[partial.columns as usize] += 1;
        }
        let mut starts = vec![0];
        let mut end = 0;
        for columns in column_sets {
            end += std::mem::replace(&mut next_slot[columns as usize], end);
            starts.push(end);
        }

        let row_starts: Vec<u8> =
            bits(rows).map(|row| (row.trailing_zeros() as usize * SIDE) as u8).collect();
        let mut squares = vec![0; found.len() * queens];
        for partial in &found {
            let slot = &mut next_slot[partial.columns as usize];
            let placement = &mut squares[*slot * queens..][..queens];
            for (queen, (square, row_start)) in placement.iter_mut().zip(&row_starts).enumerate() {
                *square = row_start + (partial.path >> (4 * queen) & 15) as u8;
            }
            *slot += 1;
        }
        Self { queens, squares, starts }
    }

    pub fn groups(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of placements in `group`.
    #[inline(always)]
    pub fn len(&self, group: usize) -> usize {
        self.starts[group + 1] - self.starts[group]
    }

    /// The squares of the placements in `group`, one placement after another.
    #[inline(always)]
    pub fn squares(&self, group: usize) -> &[Square] {
        &self.squares[self.starts[group] * self.queens..self.starts[group + 1] * self.queens]
    }

    pub fn bytes(&self) -> usize {
        self.squares.len()
    }
}

/// Queens in the first of the rows to fill.
#[derive(Clone, Copy, Default)]
struct Partial {
    columns: u32,
    rising: u32,
    falling: u32,
    /// The column of each queen, in four bits.
    path: u64,
}

/// Goes breadth first, which mispredicts fewer branches than recursion.
fn enumerate(rows: u32, width: usize) -> Vec<Partial> {
    let mut partials = vec![Partial::default()];
    for (queen, row) in bits(rows).map(u32::trailing_zeros).enumerate() {
        let rows_below = SIDE as u32 - row;
        let mut longer = Vec::with_capacity(partials.len() * 2);
        for partial in &partials {
            let attacked = partial.columns | partial.rising >> row | partial.falling >> rows_below;
            longer.extend(bits(!attacked & ((1 << width) - 1)).map(|square| Partial {
                columns: partial.columns | square,
                rising: partial.rising | square << row,
                falling: partial.falling | square << rows_below,
                path: partial.path | u64::from(square.trailing_zeros()) << (4 * queen),
            }));
        }
        partials = longer;
    }
    partials
}

/// Roughly the ways to place `queens` on a board of this `height` and `width`.
pub fn likely_placements(height: usize, width: usize, queens: usize) -> f64 {
    // The chance that two rooks share no diagonal.
    let apart = 1.0 - 4.0 / (3.0 * height.max(2) as f64);
    (0..queens)
        .map(|placed| {
            let squares = (height - placed) * (width - placed);
            squares as f64 * apart.powi(placed as i32) / (placed + 1) as f64
        })
        .product()
}
