//! The kinds of picture that a panel can hold.

use super::{Cell, Grid, Mark, Role, Sentence};

/// A place in a picture that one can point at, counted in reading order.
pub type Spot = usize;

/// A picture with a title.
#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    /// The name of the data shown.
    pub title: String,
    /// The data.
    pub picture: Picture,
}

/// A picture of a problem's data.
#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    /// Squares.
    Grid(Grid),
    /// Arrays, one below the other.
    Strips(Vec<Strip>),
}

/// An array with a caption.
#[derive(Clone, Debug, PartialEq)]
pub struct Strip {
    /// The name of the array, and what this step reads in it.
    pub caption: Sentence,
    /// The index of the first entry, if indexes are to be shown.
    pub first_index: Option<usize>,
    /// The entries.
    pub entries: Vec<(String, Role)>,
}

impl Panel {
    /// A panel that shows squares.
    pub fn grid(title: &str, grid: Grid) -> Self {
        Self {
            title: title.to_owned(),
            picture: Picture::Grid(grid),
        }
    }

    /// A panel that shows arrays.
    pub fn strips(title: &str, strips: Vec<Strip>) -> Self {
        Self {
            title: title.to_owned(),
            picture: Picture::Strips(strips),
        }
    }
}

impl Picture {
    /// The rows and columns of spots that a cursor moves over.
    pub(crate) fn extent(&self) -> (usize, usize) {
        match self {
            Self::Grid(grid) => (grid.rows, grid.columns),
            Self::Strips(_) => (0, 0),
        }
    }

    /// The spot that a cursor comes to by this move, stopping at the edges.
    pub(crate) fn moved(&self, spot: Spot, down: isize, right: isize) -> Spot {
        let (rows, columns) = self.extent();
        let (rows, columns) = (rows.max(1), columns.max(1));
        let row = (spot / columns).saturating_add_signed(down).min(rows - 1);
        row * columns
            + (spot % columns)
                .saturating_add_signed(right)
                .min(columns - 1)
    }

    /// Where the step happens.
    pub(crate) fn focus(&self) -> Option<Spot> {
        match self {
            Self::Grid(grid) => grid.focus,
            Self::Strips(_) => None,
        }
    }

    pub(crate) fn spots_with(&self, role: Role) -> Vec<Spot> {
        match self {
            Self::Grid(grid) => (0..grid.cells.len())
                .filter(|&spot| grid.cells[spot].role == role)
                .collect(),
            Self::Strips(_) => Vec::new(),
        }
    }

    /// What stands on a spot, to be changed.
    pub(crate) fn cell_mut(&mut self, spot: Spot) -> Option<&mut Cell> {
        match self {
            Self::Grid(grid) => grid.cells.get_mut(spot),
            Self::Strips(_) => None,
        }
    }

    /// Picks out a spot, with `mark` on it unless it holds a piece. A large picture scrolls to it.
    pub(crate) fn point_at(&mut self, spot: Spot, mark: Mark, role: Role) {
        if let Some(cell) = self.cell_mut(spot) {
            if !matches!(cell.role, Role::Chosen | Role::Given) {
                cell.mark = mark;
            }
            cell.role = role;
        }
        if let Self::Grid(grid) = self {
            grid.focus = Some(spot);
        }
    }

    /// A spot in the labels that the picture shows.
    pub(crate) fn name(&self, spot: Spot) -> String {
        match self {
            Self::Grid(grid) => {
                let (row, column) = grid.locate(spot);
                let label = |labels: &[String], index: usize| {
                    (labels.get(index).cloned()).unwrap_or_else(|| index.to_string())
                };
                let (row, column) = (
                    label(&grid.row_labels, row),
                    label(&grid.column_labels, column),
                );
                format!("({row},{column})")
            }
            Self::Strips(_) => spot.to_string(),
        }
    }

    pub(crate) fn calm(&mut self) {
        match self {
            Self::Grid(grid) => grid.calm(),
            Self::Strips(strips) => {
                for strip in strips {
                    strip.caption = Sentence::plain(strip.caption.spans()[0].0.clone());
                    for (_, role) in &mut strip.entries {
                        *role = role.at_rest();
                    }
                }
            }
        }
    }
}
