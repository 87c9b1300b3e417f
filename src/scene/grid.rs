//! A picture made of squares.

use super::{Role, Spot};

/// Rows of squares, with lines drawn across them.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The squares in reading order; a [`Spot`] is an index into them.
    pub cells: Vec<Cell>,
    /// One label for each row, or none.
    pub row_labels: Vec<String>,
    /// One label for each column, or none.
    pub column_labels: Vec<String>,
    /// A remark of up to two characters to the right of each row, or none.
    pub row_notes: Vec<(String, Role)>,
    /// What lies under the marks.
    pub ground: Ground,
    /// Lines from square to square.
    pub rays: Vec<Ray>,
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
    /// A square that is ruled out.
    Cross,
    /// A quieter cross.
    Dot,
    /// A square that is open.
    Ring,
    /// An arrowhead that points right.
    Right,
    /// An arrowhead that points down.
    Down,
    /// A number.
    Number(u16),
    /// Any character one column wide.
    Letter(char),
}

/// What lies under the marks of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Light and dark squares, which grow with the terminal.
    Checkered,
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

impl Grid {
    /// An empty grid with no labels.
    pub fn new(rows: usize, columns: usize, ground: Ground) -> Self {
        Self {
            rows,
            columns,
            cells: vec![Cell::default(); rows * columns],
            row_labels: Vec::new(),
            column_labels: Vec::new(),
            row_notes: Vec::new(),
            ground,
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
        self.cells[spot] = Cell { mark, role };
    }

    /// The row and the column of a square.
    pub fn locate(&self, spot: Spot) -> (usize, usize) {
        (spot / self.columns, spot % self.columns)
    }

    pub(super) fn calm(&mut self) {
        self.rays.clear();
        for (_, role) in &mut self.row_notes {
            *role = role.at_rest();
        }
        for cell in &mut self.cells {
            let passing = matches!(cell.role, Role::Rejected | Role::Leaving);
            if matches!(cell.mark, Mark::Ring | Mark::Right | Mark::Down)
                || cell.mark == Mark::Queen && passing
            {
                cell.mark = Mark::Empty;
            }
            cell.role = cell.role.at_rest();
        }
    }
}
