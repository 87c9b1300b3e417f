//! The kinds of picture that a scene can hold.

use std::sync::Arc;

use super::embedding::embed;
use super::{Cell, Grid, Ground, Mark, Ray, Role, Sentence, Spot};

/// A picture with a title.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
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
    /// Lines of text.
    Text(Vec<Sentence>),
    /// Vertices and edges.
    Network(Network),
    /// Amounts laid end to end, against a limit.
    Bars(Bars),
}

/// An array with a caption.
#[derive(Clone, Debug, PartialEq)]
pub struct Strip {
    /// The name of the array, and then what this step reads in it.
    pub caption: Sentence,
    /// The index of the first entry, if indexes are to be shown.
    pub first_index: Option<usize>,
    /// The entries.
    pub entries: Vec<(String, Role)>,
}

/// A graph whose vertices take colors.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The name of each vertex.
    pub names: Arc<[String]>,
    /// The neighbors of each vertex.
    pub neighbors: Arc<[Vec<usize>]>,
    /// Each vertex's color as a [`Mark::Number`] from 1, and its role.
    pub cells: Vec<Cell>,
    /// Where each vertex lies in the unit square. Without that, the vertices are listed.
    pub places: Option<Arc<[[f32; 2]]>>,
    /// The path along the edges, where the numbers count visits and are no colors.
    pub route: Option<Vec<Spot>>,
    /// For each vertex, the names of its values, where the numbers only count those.
    pub labels: Option<Arc<[Arc<[String]>]>>,
    /// The columns of the longest value that a vertex can take.
    pub longest_value: u16,
    /// At a backtrack, the vertex that no color was left for.
    pub dead_end: Option<Spot>,
    /// The vertex that the step is about.
    pub focus: Option<Spot>,
}

/// One bar a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Bars {
    /// The name of each bar.
    pub names: Vec<String>,
    /// Where each bar starts and ends.
    pub spans: Vec<(u64, u64)>,
    /// The role of each bar, and a mark to put before it.
    pub cells: Vec<Cell>,
    /// Where the line is drawn that bars must not cross.
    pub limit: u64,
    /// The bar that the step is about.
    pub focus: Option<Spot>,
}

impl Figure {
    /// A figure that shows any picture.
    pub fn new(title: &str, picture: Picture) -> Self {
        Self { title: title.to_owned(), picture }
    }

    /// A figure that shows squares.
    pub fn grid(title: &str, grid: Grid) -> Self {
        Self::new(title, Picture::Grid(grid))
    }

    /// A figure that shows arrays.
    pub fn strips(title: &str, strips: Vec<Strip>) -> Self {
        Self::new(title, Picture::Strips(strips))
    }
}

impl Network {
    /// A graph with no colors, laid out if it is small enough.
    pub fn new(names: Vec<String>, neighbors: Vec<Vec<usize>>) -> Self {
        let (cells, places) =
            (vec![Cell::default(); names.len()], embed(&neighbors).map(Arc::from));
        Self {
            names: names.into(),
            neighbors: neighbors.into(),
            cells,
            places,
            route: None,
            labels: None,
            longest_value: 1,
            dead_end: None,
            focus: None,
        }
    }

    /// How the value that a vertex holds is written.
    pub(crate) fn value(&self, vertex: Spot) -> Option<String> {
        let Mark::Number(number @ 1..) = self.cells[vertex].mark else { return None };
        Some(
            self.labels.as_ref().map_or(number.to_string(), |labels| {
                labels[vertex][usize::from(number) - 1].clone()
            }),
        )
    }
}

impl Strip {
    /// An array under a plain caption.
    pub fn new(
        caption: &str,
        first_index: Option<usize>,
        entries: impl IntoIterator<Item = (String, Role)>,
    ) -> Self {
        Self {
            caption: Sentence::plain(caption),
            first_index,
            entries: entries.into_iter().collect(),
        }
    }

    /// An entry that holds nothing yet.
    pub fn blank() -> (String, Role) {
        ("·".to_owned(), Role::Muted)
    }
}

impl Picture {
    /// What stands on each spot.
    pub(crate) fn cells(&self) -> &[Cell] {
        match self {
            Self::Grid(Grid { cells, .. })
            | Self::Network(Network { cells, .. })
            | Self::Bars(Bars { cells, .. }) => cells,
            Self::Strips(_) | Self::Text(_) => &[],
        }
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [Cell] {
        match self {
            Self::Grid(Grid { cells, .. })
            | Self::Network(Network { cells, .. })
            | Self::Bars(Bars { cells, .. }) => cells,
            Self::Strips(_) | Self::Text(_) => &mut [],
        }
    }

    /// Where a spot is among the cells, if it is held.
    fn index(&self, spot: Spot) -> Option<usize> {
        match self {
            Self::Grid(grid) => grid.index(spot),
            _ => (spot < self.cells().len()).then_some(spot),
        }
    }

    pub(crate) fn holds(&self, spot: Spot) -> bool {
        self.index(spot).is_some()
    }

    pub(crate) fn cell_mut(&mut self, spot: Spot) -> Option<&mut Cell> {
        self.index(spot).map(|index| &mut self.cells_mut()[index])
    }

    /// Where the step happens.
    pub(crate) fn focus(&self) -> Option<Spot> {
        match *self {
            Self::Grid(Grid { focus, .. })
            | Self::Network(Network { focus, .. })
            | Self::Bars(Bars { focus, .. }) => focus,
            Self::Strips(_) | Self::Text(_) => None,
        }
    }

    /// What a question calls a spot.
    pub(crate) fn spot_noun(&self) -> &'static str {
        match self {
            Self::Grid(_) | Self::Strips(_) | Self::Text(_) => "square",
            Self::Network(_) => "vertex",
            Self::Bars(_) => "item",
        }
    }

    /// The spot that a cursor comes to by this move, stopping at the edges.
    pub(crate) fn moved(&self, spot: Spot, down: isize, right: isize) -> Spot {
        let shifted = |index: usize, by, count: usize| {
            index.saturating_add_signed(by).min(count.saturating_sub(1))
        };
        match self {
            Self::Grid(grid) => {
                let ((row, column), [rows, columns]) = (grid.locate(spot), grid.held());
                shifted(row, down, rows.end).max(rows.start) * grid.columns
                    + shifted(column, right, columns.end).max(columns.start)
            }
            Self::Network(Network { places: Some(places), .. }) if (down, right) != (0, 0) => {
                let gap =
                    |other: &Spot| [0, 1].map(|axis| places[*other][axis] - places[spot][axis]);
                let ahead =
                    |other: &Spot| gap(other)[0] * right as f32 + gap(other)[1] * down as f32;
                let cost = |other: &Spot| {
                    ahead(other)
                        + 2.0 * (gap(other)[0] * down as f32 - gap(other)[1] * right as f32).abs()
                };
                (0..places.len())
                    .filter(|other| ahead(other) > 0.01)
                    .min_by(|a, b| cost(a).total_cmp(&cost(b)))
                    .unwrap_or(spot)
            }
            _ => shifted(spot, down + right, self.cells().len()),
        }
    }

    /// Picks out a spot, with `mark` on it unless it holds a piece. A large picture scrolls to it.
    pub(crate) fn point_at(&mut self, spot: Spot, mark: Mark, role: Role) {
        if let Some(cell) = self.cell_mut(spot) {
            if !matches!(cell.role, Role::Chosen | Role::Given | Role::Trail | Role::Asked) {
                cell.mark = mark;
            }
            cell.role = role;
        }
        self.focus_on(Some(spot));
    }

    pub(crate) fn focus_on(&mut self, spot: Option<Spot>) {
        if let Self::Grid(Grid { focus, .. })
        | Self::Network(Network { focus, .. })
        | Self::Bars(Bars { focus, .. }) = self
        {
            *focus = spot;
        }
    }

    /// Picks out a spot, and those that are to blame for it.
    pub(crate) fn blame(&mut self, spot: Spot, culprits: &[Spot]) {
        for &from in culprits {
            self.cells_mut()[from].role = Role::Culprit;
            if let Self::Grid(grid @ Grid { ground: Ground::Checkered, .. }) = self {
                grid.rays.push(Ray { from, to: spot, role: Role::Culprit });
            }
        }
        self.point_at(spot, Mark::Letter('?'), Role::Picked);
    }

    /// Takes away the marks of candidates that are done with.
    pub(crate) fn forget_scans(&mut self) {
        for cell in self
            .cells_mut()
            .iter_mut()
            .filter(|cell| matches!(cell.role, Role::Refused | Role::Explored))
        {
            cell.role = if cell.mark == Mark::Dot { Role::Attacked } else { Role::Plain };
        }
    }

    /// Takes away all that shows which candidates are open, so that a question can ask for that.
    pub(crate) fn remove_hints(&mut self) {
        if let Self::Bars(Bars { spans, cells, .. }) = self {
            let untaken = spans.iter_mut().zip(cells).filter(|(_, cell)| cell.role != Role::Chosen);
            untaken.for_each(|(span, _)| *span = (0, 0));
        }
        for cell in self.cells_mut() {
            if matches!(cell.mark, Mark::Dot | Mark::Pencil(_)) {
                cell.mark = Mark::Empty;
            }
            if cell.role == Role::Attacked {
                cell.role = Role::Plain;
            }
        }
    }

    /// The spot that some labels name, such as `3,4` or the name of a vertex.
    pub(crate) fn find(&self, name: &str) -> Option<Spot> {
        let is_named = |own: &String| own == name || own.split('=').next() == Some(name);
        match self {
            Self::Grid(grid) => {
                let (row, column) = name.trim_matches(['(', ')']).split_once(',')?;
                grid.find(row.trim(), column.trim())
            }
            Self::Network(network) => network.names.iter().position(is_named),
            Self::Bars(bars) => bars.names.iter().position(is_named),
            Self::Strips(_) | Self::Text(_) => None,
        }
    }

    /// A spot in the labels that the picture shows.
    pub(crate) fn name(&self, spot: Spot) -> String {
        match self {
            Self::Grid(grid) => grid.name(spot),
            Self::Network(network) => network.names[spot].clone(),
            Self::Bars(bars) => bars.names[spot].clone(),
            Self::Strips(_) | Self::Text(_) => spot.to_string(),
        }
    }
}
