//! Sudoku files: one puzzle or many, each on one line or in a grid.

mod line;
mod rows;
#[cfg(test)]
mod tests;

use self::line::Content;
use self::rows::Row;
use super::ReadError;
use super::text::{self, Excerpt, counted};

/// The givens of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// 4 or 9.
    pub side: usize,
    /// The digits in reading order, with 0 for a blank.
    pub cells: Vec<u8>,
}

/// The puzzle chosen from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selected {
    /// Its givens, of which no two clash.
    pub grid: Grid,
    /// Its place in the file, from 1.
    pub number: usize,
    /// How many puzzles the file holds.
    pub count: usize,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(
        "there is no sudoku here; write 9 rows of 9 cells, 4 rows of 4, or all 81 or 16 on one line"
    )]
    NoPuzzle,
    #[error("there is no puzzle {wanted}: the file holds {}; give --puzzle a number from 1 to {count}", counted(*.count, "puzzle"))]
    NoSuchPuzzle { wanted: usize, count: usize },
    #[error(
        "{0} is not a cell; write a digit, or `.`, `0` or `_` for a blank, and start a comment with `#`"
    )]
    Stray(Excerpt),
    #[error("{0} is more than one digit; a cell holds one, from 1 to 9")]
    CrowdedCell(Excerpt),
    #[error("this line has {}, but a row has 9 or 4 and a whole puzzle 81 or 16; write each blank as `.` or `0`, and start a comment with `#`", counted(*.0, "cell"))]
    Length(usize),
    #[error("this row has {} where the others have {expected}; write each blank as `.` or `0`", counted(*.found, "cell"))]
    UnevenRow { found: usize, expected: usize },
    #[error("the grid that starts here has {}, not {side}; add or remove rows, and start a heading with `#`", counted(*.found, "row"))]
    RowCount { found: usize, side: usize },
    #[error(
        "{0} is not a row, but the grid above it is unfinished; complete the grid, or start this line with `#`"
    )]
    Interrupted(Excerpt),
    #[error(
        "empty rows or columns leave it unclear where this grid begins; write 0 in its blank cells"
    )]
    UnclearMargin,
    #[error("a 4x4 puzzle cannot hold a {0}; use the digits 1 to 4, or write a 9x9 puzzle in full")]
    DigitTooLarge(u8),
    #[error("the {digit} at row {}, column {} clashes with the {digit} at row {}, column {} in the same {unit}; change or remove one", .later.0, .later.1, .earlier.0, .earlier.1)]
    Clash { digit: u8, earlier: (usize, usize), later: (usize, usize), unit: &'static str },
}

/// A grid that remembers the line of each of its rows, for messages.
struct Puzzle {
    grid: Grid,
    lines: Vec<usize>,
}

/// Reads puzzle number `puzzle` (from 1, and the first by default) of a file or an argument.
///
/// Every puzzle must be well formed, since otherwise their numbers would be in doubt. Only the
/// chosen one must be free of clashes.
pub fn read(text: &str, puzzle: Option<usize>) -> Result<Selected, ReadError> {
    let puzzles = puzzles(text)?;
    let (number, count) = (puzzle.unwrap_or(1), puzzles.len());
    if count == 0 {
        return Err(ReadError::whole_file(Fault::NoPuzzle));
    }
    puzzles.iter().try_for_each(Puzzle::check_digits)?;
    let Some(chosen) = number.checked_sub(1).and_then(|index| puzzles.get(index)) else {
        return Err(ReadError::whole_file(Fault::NoSuchPuzzle { wanted: number, count }));
    };
    chosen.check_clashes()?;
    Ok(Selected { grid: chosen.grid.clone(), number, count })
}

fn puzzles(text: &str) -> Result<Vec<Puzzle>, ReadError> {
    let mut puzzles = Vec::new();
    let mut pending: Vec<Row> = Vec::new();
    let lines = text::lines(text)?;
    let contents = lines
        .iter()
        .map(|line| line::content(line.text).map_err(|fault| ReadError::at(line.number, fault)))
        .collect::<Result<Vec<_>, _>>()?;
    let mut contents = lines.iter().zip(contents).peekable();
    while let Some((line, content)) = contents.next() {
        match content {
            Content::Decoration => {}
            Content::Row(cells) => {
                let row = Row { line: line.number, cells };
                if rows::changes_size(&pending, &row) {
                    puzzles.extend(rows::assemble(&std::mem::take(&mut pending))?);
                }
                pending.push(row);
            }
            Content::Title => {
                let above = std::mem::take(&mut pending);
                let rows_follow = matches!(contents.peek(), Some((_, Content::Row(_))));
                match rows::assemble(&above) {
                    Ok(grids) => puzzles.extend(grids),
                    Err(_) if rows_follow && rows::is_unfinished(&above) => {
                        let fault = Fault::Interrupted(line.text.trim().into());
                        return Err(ReadError::at(line.number, fault));
                    }
                    Err(error) => return Err(error),
                }
            }
            Content::Puzzles(grids) => {
                puzzles.extend(rows::assemble(&std::mem::take(&mut pending))?);
                puzzles.extend(
                    grids
                        .into_iter()
                        .map(|grid| Puzzle { lines: vec![line.number; grid.side], grid }),
                );
            }
        }
    }
    puzzles.extend(rows::assemble(&pending)?);
    Ok(puzzles)
}

impl Puzzle {
    /// Each given as its row and column, from 0, and its digit.
    fn givens(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        let side = self.grid.side;
        let cells = self.grid.cells.iter().enumerate();
        cells
            .filter(|&(_, &digit)| digit != 0)
            .map(move |(index, &digit)| (index / side, index % side, digit))
    }

    fn check_digits(&self) -> Result<(), ReadError> {
        match self.givens().find(|&(.., digit)| usize::from(digit) > self.grid.side) {
            Some((row, _, digit)) => {
                Err(ReadError::at(self.lines[row], Fault::DigitTooLarge(digit)))
            }
            None => Ok(()),
        }
    }

    fn check_clashes(&self) -> Result<(), ReadError> {
        let box_side = self.grid.side.isqrt();
        let box_of = |row: usize, column: usize| (row / box_side, column / box_side);
        for (index, (row, column, digit)) in self.givens().enumerate() {
            let twins = self.givens().take(index).filter(|given| given.2 == digit);
            for (twin_row, twin_column, _) in twins {
                let unit = if row == twin_row {
                    "row"
                } else if column == twin_column {
                    "column"
                } else if box_of(row, column) == box_of(twin_row, twin_column) {
                    "box"
                } else {
                    continue;
                };
                let clash = Fault::Clash {
                    digit,
                    earlier: (twin_row + 1, twin_column + 1),
                    later: (row + 1, column + 1),
                    unit,
                };
                return Err(ReadError::at(self.lines[row], clash));
            }
        }
        Ok(())
    }
}
