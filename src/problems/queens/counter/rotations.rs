//! Counts solutions up to symmetry, by Burnside's lemma.

use super::board::bits;

/// The classes into which rotations and reflections sort all the `solutions` of a board.
pub fn count_classes(size: usize, solutions: u128) -> u128 {
    if size == 1 {
        return solutions;
    }
    // The classes are the mean, over the eight symmetries, of the solutions that each leaves
    // unchanged. A reflection leaves none: a queen off its axis would attack her own image.
    let last = size - 1;
    let half_turn = |(row, column)| (last - row, last - column);
    let quarter_turn = |(row, column)| (column, last - row);
    let by_half_turn = count_unchanged(size, &half_turn, Lines::default());
    let by_quarter_turn = count_unchanged(size, &quarter_turn, Lines::default());
    (solutions + by_half_turn + 2 * by_quarter_turn) / 8
}

type Square = (usize, usize);

/// The lines that hold a queen.
#[derive(Clone, Copy, Default)]
struct Lines {
    rows: u64,
    columns: u64,
    rising: u64,
    falling: u64,
}

impl Lines {
    /// Adds queens on `first` and on all its images under `turn`, unless one would be attacked.
    fn with_orbit(
        mut self,
        size: usize,
        first: Square,
        turn: &impl Fn(Square) -> Square,
    ) -> Option<Self> {
        let mut square = first;
        loop {
            let (row, column) = square;
            let lines = [
                (&mut self.rows, row),
                (&mut self.columns, column),
                (&mut self.rising, row + column),
                (&mut self.falling, size - 1 - row + column),
            ];
            for (taken, line) in lines {
                if *taken >> line & 1 == 1 {
                    return None;
                }
                *taken |= 1 << line;
            }
            square = turn(square);
            if square == first {
                return Some(self);
            }
        }
    }
}

/// The ways to complete `lines` to a solution that `turn` maps to itself.
fn count_unchanged(size: usize, turn: &impl Fn(Square) -> Square, lines: Lines) -> u128 {
    let row = lines.rows.trailing_ones() as usize;
    if row == size {
        return 1;
    }
    let attacked = lines.columns | lines.rising >> row | lines.falling >> (size - 1 - row);
    bits((!attacked & ((1 << size) - 1)) as u32)
        .filter_map(|square| lines.with_orbit(size, (row, square.trailing_zeros() as usize), turn))
        .map(|lines| count_unchanged(size, turn, lines))
        .sum()
}
