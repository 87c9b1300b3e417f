//! From the rows between two titles to whole grids.

use std::ops::Range;

use super::line::{Cell, without_margins};
use super::{Fault, Grid, Puzzle, ReadError};

pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<Cell>,
}

impl Row {
    /// An empty spreadsheet row is either a row of blanks or a gap between grids.
    fn is_empty(&self) -> bool {
        self.cells.iter().all(Option::is_none)
    }
}

/// Whether `next` starts a grid of the other size after whole grids.
pub(super) fn changes_size(above: &[Row], next: &Row) -> bool {
    above.last().is_some_and(|last| {
        matches!((last.cells.len(), next.cells.len()), (4, 9) | (9, 4))
            && above.len().is_multiple_of(last.cells.len())
    })
}

/// Whether these are sound rows, but too few for one grid.
pub(super) fn is_unfinished(rows: &[Row]) -> bool {
    let is_sound = |row: &Row| matches!(row.cells.len(), 4 | 9) && rows.len() < row.cells.len();
    rows.iter().all(is_sound)
}

pub(super) fn assemble(rows: &[Row]) -> Result<Vec<Puzzle>, ReadError> {
    let filled: Vec<&Row> = rows.iter().filter(|row| !row.is_empty()).collect();
    if filled.is_empty() {
        return Ok(Vec::new());
    }
    let columns = columns(&filled)?;
    let side = columns.side();
    // A stray tab or two on a blank line is too narrow to be a row of blanks.
    let rows: Vec<&Row> = rows.iter().filter(|row| row.cells.len() >= side).collect();
    let rows = without_gaps(&rows, side)?;
    check_row_count(&rows, side)?;
    let puzzle = |rows: &[&Row]| Puzzle {
        grid: Grid { side, cells: rows.iter().flat_map(|row| columns.digits(row)).collect() },
        lines: rows.iter().map(|row| row.line).collect(),
    };
    Ok(rows.chunks(side).map(puzzle).collect())
}

/// Where in each row the grid's cells are.
enum Columns {
    /// Every blank is written, so empty cells are only margins.
    Written { side: usize },
    /// Empty cells are blanks within this range.
    Aligned(Range<usize>),
}

impl Columns {
    fn side(&self) -> usize {
        match self {
            Self::Written { side } => *side,
            Self::Aligned(range) => range.len(),
        }
    }

    fn digits(&self, row: &Row) -> impl Iterator<Item = u8> {
        let first = match self {
            Self::Written { .. } => row.cells.iter().position(Option::is_some).unwrap_or(0),
            Self::Aligned(range) => range.start,
        };
        (first..first + self.side()).map(|at| row.cells.get(at).copied().flatten().unwrap_or(0))
    }
}

fn columns(rows: &[&Row]) -> Result<Columns, ReadError> {
    let width = usual_width(rows);
    let side = if width >= 9 { 9 } else { 4 };
    let is_written = |row: &&Row| {
        let cells = without_margins(&row.cells);
        cells.len() == side && !cells.contains(&None)
    };
    if rows.iter().all(is_written) {
        return Ok(Columns::Written { side });
    }
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let fault = Fault::UnevenRow { found: row.cells.len(), expected: width };
        return Err(ReadError::at(row.line, fault));
    }
    let is_unused = |column: &usize| rows.iter().all(|row| row.cells[*column].is_none());
    let left = (0..width).take_while(is_unused).count();
    let right = (0..width).rev().take_while(is_unused).count();
    if width < side || width - left - right > side {
        return Err(ReadError::at(rows[0].line, Fault::Length(width)));
    }
    let (earliest, latest) = ((width - right).saturating_sub(side), left.min(width - side));
    if earliest != latest {
        return Err(ReadError::at(rows[0].line, Fault::UnclearMargin));
    }
    Ok(Columns::Aligned(earliest..earliest + side))
}

/// The median, so that a message blames the odd row even when it comes first.
fn usual_width(rows: &[&Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    *widths.select_nth_unstable(rows.len() / 2).1
}

/// Keeps an empty row only where a grid needs it.
fn without_gaps<'a>(rows: &[&'a Row], side: usize) -> Result<Vec<&'a Row>, ReadError> {
    let filled = || rows.iter().copied().filter(|row| !row.is_empty()).collect();
    if rows.split(|row| row.is_empty()).all(|block| block.len().is_multiple_of(side)) {
        return Ok(filled());
    }
    // `readings[at]` counts the ways to cut `rows[at..]` into grids and gaps.
    let mut readings = vec![0_u8; rows.len() + 1];
    readings[rows.len()] = 1;
    for at in (0..rows.len()).rev() {
        let as_gap = if rows[at].is_empty() { readings[at + 1] } else { 0 };
        let as_grid = match rows.get(at..at + side) {
            Some(grid) if !grid.iter().all(|row| row.is_empty()) => readings[at + side],
            _ => 0,
        };
        readings[at] = as_gap.saturating_add(as_grid);
    }
    match readings[0] {
        0 => return Ok(filled()),
        1 => {}
        _ => return Err(ReadError::at(rows[0].line, Fault::UnclearMargin)),
    }
    let (mut kept, mut at) = (Vec::new(), 0);
    while at < rows.len() {
        if rows[at].is_empty() && readings[at + 1] == 1 {
            at += 1;
        } else {
            kept.extend(&rows[at..at + side]);
            at += side;
        }
    }
    Ok(kept)
}

fn check_row_count(rows: &[&Row], side: usize) -> Result<(), ReadError> {
    let blocks = || rows.chunk_by(|above, below| above.line + 1 == below.line);
    // Blank lines mean nothing, unless they plainly set grids apart. Then a grid that is a row
    // short must not borrow from the next, even if the total comes out right.
    let grids_stand_apart = blocks().all(|block| block.len().abs_diff(side) <= 1);
    let left_over = rows.len() % side;
    let odd_block = blocks().find(|block| !block.len().is_multiple_of(side));
    let faulty = match odd_block {
        Some(block) if grids_stand_apart => block,
        _ if left_over == 0 => return Ok(()),
        Some(block) if blocks().any(|block| block.len() == side) => block,
        _ if rows.len() < side + side / 2 => rows,
        _ => &rows[rows.len() - left_over..],
    };
    let fault = Fault::RowCount { found: faulty.len(), side };
    Err(ReadError::at(faulty[0].line, fault))
}
