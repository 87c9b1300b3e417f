//! A picture made of squares.

use std::ops::Range;
use std::sync::Arc;

use super::Role;

/// A place in a picture that one can point at: a square in reading order, a vertex or a bar.
pub type Spot = usize;

/// Rows of squares, with lines drawn across them.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The squares in reading order; a [`Spot`] is an index into them.
    pub cells: Vec<Cell>,
    /// The rows and the columns of those squares, if they are not all: a large maze holds only
    /// the part around its focus.
    pub part: Option<[Range<usize>; 2]>,
    /// One label for each row, or none.
    pub row_labels: Vec<String>,
    /// One label for each column, or none.
    pub column_labels: Vec<String>,
    /// A remark of up to two characters to the right of each row, or none.
    pub row_notes: Vec<(String, Role)>,
    /// What lies under the marks.
    pub ground: Ground,
    /// Whether it says nothing without its marks, so that it must scroll and not shrink.
    pub needs_text: bool,
    /// Whether the step cannot be followed without it, so that it gets room before other panels.
    pub is_central: bool,
    /// The columns of its smallest squares; more than two keep numbers apart.
    pub least_width: u16,
    /// For each square, the words that its numbers stand for, counted from 1.
    pub words: Option<Arc<[Arc<[String]>]>>,
    /// Lines from square to square.
    pub rays: Vec<Ray>,
    /// At a backtrack, the candidates that all failed. They show only while it is in motion.
    pub dead_end: Vec<Spot>,
    /// Where the step happens. Effects spread from it, and a large grid scrolls to it.
    pub focus: Option<Spot>,
}

/// One square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// What stands on it.
    pub mark: Mark,
    /// What it means in this step.
    pub role: Role,
}

/// What stands on a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    /// Nothing.
    #[default]
    Empty,
    /// A chess queen.
    Queen,
    /// A chess knight.
    Knight,
    /// A round piece.
    Disc,
    /// A solid square.
    Wall,
    /// The digits that a cell could take: bit d stands for d.
    Pencil(u32),
    /// A candidate that is refused.
    Cross,
    /// A square that is ruled out.
    Dot,
    /// A square that is open.
    Ring,
    /// An arrowhead.
    Arrow(Heading),
    /// A die that shows this face.
    Die(u8),
    /// A number.
    Number(u16),
    /// Any character one column wide.
    Letter(char),
}

/// Where an arrowhead points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Heading {
    Up,
    Right,
    Down,
    Left,
}

/// What lies under the marks of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Light and dark squares, which grow with the terminal.
    Checkered,
    /// Boxes of this many rows and columns, light and dark.
    Boxes([usize; 2]),
    /// An even floor between walls.
    Floor,
    /// A table of data, shaded by role.
    Flat,
}

/// A straight line between two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    /// Where it starts, and grows from when animated.
    pub from: Spot,
    /// Where it ends.
    pub to: Spot,
    /// What it means.
    pub role: Role,
}

impl Mark {
    /// An item as itself, if it is short enough.
    pub fn of(item: &str) -> Self {
        let letter = item
            .parse()
            .ok()
            .filter(|&letter| unicode_width::UnicodeWidthChar::width(letter) == Some(1));
        item.parse()
            .ok()
            .filter(|&number| number < 100)
            .map_or(letter.map_or(Self::Disc, Self::Letter), Self::Number)
    }
}

impl Cell {
    /// Whether a piece stands here. Any other mark of a piece is drawn as what became of it.
    pub fn stands(self) -> bool {
        use Mark::{Arrow, Die, Disc, Knight, Letter, Number, Queen};
        use Role::{Blocking, Chosen, Culprit, Given, Placed, Solution, Trail, Wrong};
        matches!(self.mark, Queen | Knight | Disc | Die(_) | Number(_) | Arrow(_) | Letter(_))
            && (self.mark, self.role) != (Letter('!'), Wrong)
            && matches!(
                self.role,
                Chosen | Trail | Given | Placed | Blocking | Culprit | Solution | Wrong
            )
    }

    /// Marks a candidate that the scan is done with, unless something stands there.
    pub(crate) fn pass_over(&mut self, role: Role) {
        let is_open = matches!(
            self.role,
            Role::Plain | Role::Muted | Role::Attacked | Role::Freed | Role::NewlyAttacked
        );
        if is_open && self.mark != Mark::Wall {
            self.role = role;
        }
    }
}

impl Grid {
    /// An empty grid with no labels.
    pub fn new(rows: usize, columns: usize, ground: Ground) -> Self {
        Self {
            rows,
            columns,
            cells: vec![Cell::default(); rows * columns],
            part: None,
            row_labels: Vec::new(),
            column_labels: Vec::new(),
            row_notes: Vec::new(),
            ground,
            needs_text: false,
            is_central: false,
            least_width: 2,
            words: None,
            dead_end: Vec::new(),
            rays: Vec::new(),
            focus: None,
        }
    }

    /// Labels rows and columns with numbers, starting at `first`.
    #[must_use]
    pub fn numbered(mut self, first: usize) -> Self {
        let labels = |count| (first..first + count).map(|n| n.to_string()).collect();
        self.row_labels = labels(self.rows);
        self.column_labels = labels(self.columns);
        self
    }

    /// Puts a mark on a square.
    pub fn set(&mut self, spot: Spot, mark: Mark, role: Role) {
        if let Some(cell) = self.cell_mut(spot) {
            *cell = Cell { mark, role };
        }
    }

    /// A square, if it is held.
    pub fn cell_mut(&mut self, spot: Spot) -> Option<&mut Cell> {
        self.index(spot).map(|index| &mut self.cells[index])
    }

    /// The rows and the columns that it holds.
    #[inline]
    pub fn held(&self) -> [Range<usize>; 2] {
        self.part.clone().unwrap_or([0..self.rows, 0..self.columns])
    }

    /// Where a square is among the cells, if it is held.
    pub fn index(&self, spot: Spot) -> Option<usize> {
        match self.part {
            Some(_) => self.index_at(self.locate(spot).into()),
            None => (spot < self.cells.len()).then_some(spot),
        }
    }

    #[inline]
    fn index_at(&self, [row, column]: [usize; 2]) -> Option<usize> {
        let [rows, columns] = self.held();
        (rows.contains(&row) && columns.contains(&column))
            .then(|| (row - rows.start) * columns.len() + column - columns.start)
    }

    /// The square in a row and a column, if it is held.
    #[inline]
    pub fn cell_at(&mut self, place: [usize; 2]) -> Option<&mut Cell> {
        self.index_at(place).map(|index| &mut self.cells[index])
    }

    /// The row and the column of a square.
    pub fn locate(&self, spot: Spot) -> (usize, usize) {
        (spot / self.columns, spot % self.columns)
    }

    /// The square in the row and the column with these labels.
    pub(super) fn find(&self, row: &str, column: &str) -> Option<Spot> {
        let index =
            |labels: &[String], wanted: &str| labels.iter().position(|label| label == wanted);
        Some(index(&self.row_labels, row)? * self.columns + index(&self.column_labels, column)?)
    }

    /// A square in the labels of its row and column. One with a blank label is a thin wall.
    pub(super) fn name(&self, spot: Spot) -> String {
        let (row, column) = self.locate(spot);
        let label = |labels: &[String], index: usize| {
            labels.get(index).cloned().unwrap_or_else(|| index.to_string())
        };
        match (label(&self.row_labels, row), label(&self.column_labels, column)) {
            (row, column) if row.is_empty() || column.is_empty() => {
                "the line between squares".to_owned()
            }
            (row, column) => format!("({row},{column})"),
        }
    }
}
