//! A small two-color picture: a saved mask, or a solution in the gallery.

/// A grid of squares that are on or off.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bitmap {
    rows: usize,
    columns: usize,
    squares: Vec<bool>,
}

impl Bitmap {
    /// A picture with the squares on for which `is_on(row, column)` holds.
    pub fn new(rows: usize, columns: usize, is_on: impl Fn(usize, usize) -> bool) -> Self {
        let mut squares = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            squares.extend((0..columns).map(|column| is_on(row, column)));
        }
        Self { rows, columns, squares }
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) fn is_on(&self, row: usize, column: usize) -> bool {
        self.squares[row * self.columns + column]
    }

    /// A square of one of the eight rotations and reflections of a square picture.
    fn is_on_in_image(&self, image: u8, row: usize, column: usize) -> bool {
        let flip = |index: usize, bit| {
            if image & bit == 0 { index } else { self.rows - 1 - index }
        };
        let (row, column) = (flip(row, 1), flip(column, 2));
        if image & 4 == 0 { self.is_on(row, column) } else { self.is_on(column, row) }
    }

    /// The different rotations and reflections of a square picture, itself included. Those
    /// whose first square comes earlier in reading order come first.
    pub(crate) fn images(&self) -> Vec<Self> {
        let image = |image| {
            Self::new(self.rows, self.columns, |row, column| {
                self.is_on_in_image(image, row, column)
            })
        };
        let mut images: Vec<_> = (0..8).map(image).collect();
        images.sort_by(|a, b| b.cmp(a));
        images.dedup();
        images
    }

    /// Whether this picture is the first of its [`images`](Self::images).
    pub(crate) fn leads_its_class(&self) -> bool {
        (1..8).all(|image| {
            let row =
                |row| (0..self.columns).map(move |column| self.is_on_in_image(image, row, column));
            self.squares.iter().copied().ge((0..self.rows).flat_map(row))
        })
    }
}
