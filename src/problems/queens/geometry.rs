//! Squares, the lines between them, and masks of them.

use serde::Serialize;

/// A row of a mask is one `u32`.
pub const LARGEST: usize = 32;

/// A row and a column, from 0, row 0 on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Square(u8, u8);

/// A line along which queens attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Line {
    Row,
    Column,
    Diagonal,
}

impl Line {
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Diagonal => "diagonal",
        }
    }
}

impl Square {
    pub fn new(row: usize, column: usize) -> Self {
        Self(row as u8, column as u8)
    }

    pub fn row(self) -> usize {
        self.0.into()
    }

    pub fn column(self) -> usize {
        self.1.into()
    }

    /// The line shared with a different square.
    pub fn line_to(self, other: Self) -> Option<Line> {
        match (self.0.abs_diff(other.0), self.1.abs_diff(other.1)) {
            (0, 0) => None,
            (0, _) => Some(Line::Row),
            (_, 0) => Some(Line::Column),
            (down, across) => (down == across).then_some(Line::Diagonal),
        }
    }

    /// Whether a queen here attacks `other`, or stands on it.
    #[inline]
    pub fn attacks(self, other: Self) -> bool {
        let (down, across) = (self.0.abs_diff(other.0), self.1.abs_diff(other.1));
        down == 0 || across == 0 || down == across
    }

    /// The columns that a queen here attacks in a row other than her own.
    #[inline]
    pub fn attacks_in(self, row: usize) -> u32 {
        let (bit, distance) = (1_u32 << self.1, row.abs_diff(self.row()));
        bit | bit << distance | bit >> distance
    }
}

/// Every square of a board, in reading order.
pub fn squares(size: usize) -> impl Iterator<Item = Square> {
    (0..size * size).map(move |index| Square::new(index / size, index % size))
}

/// The first two of these queens that attack each other.
pub fn first_clash(queens: &[Square]) -> Option<(Square, Square)> {
    queens.iter().enumerate().find_map(|(index, &later)| {
        let earlier = queens[..index].iter().find(|earlier| earlier.attacks(later))?;
        Some((*earlier, later))
    })
}

/// The lowest of `columns` that comes after the column of `after`.
#[inline]
pub fn next_column(columns: u32, after: Option<Square>) -> Option<usize> {
    let later = columns & after.map_or(u32::MAX, |last| !1 << last.column());
    (later != 0).then(|| later.trailing_zeros() as usize)
}

/// A set of squares. Bit c of a row is column c; bits beyond the board mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask(pub [u32; LARGEST]);

impl Mask {
    /// The squares that these queens attack or stand on.
    pub fn of<'a>(size: usize, queens: impl IntoIterator<Item = &'a Square>) -> Self {
        let mut mask = Self::default();
        for &queen in queens {
            mask.mark(size, queen);
        }
        mask
    }

    #[inline]
    pub fn has(&self, square: Square) -> bool {
        self.0[square.row() % LARGEST] >> square.column() & 1 == 1
    }

    /// Adds a queen's row, column and diagonals.
    #[inline]
    pub fn mark(&mut self, size: usize, queen: Square) {
        for (row, columns) in self.0[..size].iter_mut().enumerate() {
            *columns |= queen.attacks_in(row);
        }
        self.0[queen.row()] = u32::MAX;
    }

    /// Takes away a queen's row, column and diagonals, whoever else attacks them.
    #[inline]
    pub fn unmark(&mut self, size: usize, queen: Square) {
        for (row, columns) in self.0[..size].iter_mut().enumerate() {
            *columns &= !queen.attacks_in(row);
        }
        self.0[queen.row()] = 0;
    }

    /// The squares of this mask that `other` lacks.
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    pub fn squares(self, size: usize) -> impl Iterator<Item = Square> {
        squares(size).filter(move |&square| self.has(square))
    }
}
