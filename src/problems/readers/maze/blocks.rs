//! Mazes with one character or one spreadsheet cell for each square.

use super::captions::{is_empty_row, is_filler};
use super::ends::{Marks, is_mark};
use super::{
    Fault, Kind, Layout, Line, MAX_SIDE, Maze, ReadError, Square, Tile, Wall, check_size, indent,
};

const WALLS: [char; 3] = ['#', '%', '█'];

struct Row {
    line: usize,
    squares: Vec<char>,
}

pub(super) fn read(lines: &[Line], wall: Option<Wall>) -> Result<Maze, ReadError> {
    let lines = without_size_line(lines);
    check_size(lines.len(), 0)?;
    let count = |symbols: &[char]| -> usize {
        lines.iter().map(|line| line.text.matches(symbols).count()).sum()
    };
    if count(&['0', '1']) > count(&WALLS) { read_digits(lines, wall) } else { read_drawing(lines) }
}

/// Drops a first line that gives the size, as exercises with a fixed input format have.
fn without_size_line<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let [first, rest @ ..] = lines else {
        return lines;
    };
    let numbers: Result<Vec<usize>, _> = first
        .text
        .split([' ', '\t', ',', ';', 'x'])
        .filter(|word| !word.is_empty())
        .map(str::parse)
        .collect();
    let could_be_a_row = first.text.chars().all(|c| matches!(c, '0' | '1') || is_filler(c))
        && rest
            .first()
            .is_none_or(|next| digit_squares(next.text).len() == digit_squares(first.text).len());
    match numbers {
        Ok(size) if size.len() <= 2 && size.contains(&rest.len()) && !could_be_a_row => rest,
        _ => lines,
    }
}

fn digit_squares(text: &str) -> Vec<char> {
    let before = |text, remark| str::split_once(text, remark).map_or(text, |(code, _)| code);
    let code = before(before(text, "//"), "# ");
    let array = code.split_once('=').map_or(code, |(_, array)| array);
    let array = array.find(['[', '{']).map_or(array, |at| &array[at..]);
    array.split(is_filler).flat_map(|piece| whole_digit(piece).chars()).take(MAX_SIDE + 1).collect()
}

/// Numeric libraries save 1 as `1.0`, `1.` or `1.000e+00`.
fn whole_digit(piece: &str) -> &str {
    match piece.split_once('.') {
        Some((digit @ ("0" | "1"), zeros)) if zeros.chars().all(|c| "0eE+".contains(c)) => digit,
        _ => piece,
    }
}

fn read_digits(lines: &[Line], wall: Option<Wall>) -> Result<Maze, ReadError> {
    let rows: Vec<Row> = lines
        .iter()
        .map(|line| Row { line: line.number, squares: digit_squares(line.text) })
        .filter(|row| !row.squares.is_empty())
        .collect();
    let solid = if wall == Some(Wall::Zero) { '0' } else { '1' };
    let (layout, marks) =
        survey(&rows, "0 and 1", |c| matches!(c, '0' | '1').then_some(c == solid))?;
    check_even(&rows)?;
    if wall.is_none() {
        return Err(ReadError::whole_file(Fault::WhichWall));
    }
    marks.complete(layout, Fault::NoEndsAmongDigits)
}

fn read_drawing(lines: &[Line]) -> Result<Maze, ReadError> {
    let cells = spreadsheet_rows(lines);
    let is_spreadsheet = cells.is_some();
    let rows = cells.unwrap_or_else(|| typed_rows(lines));
    let (layout, mut marks) =
        survey(&rows, "`#` or `%` for a wall, a space or `.` for a passage", |c| match c {
            ' ' | '.' => Some(false),
            _ => WALLS.contains(&c).then_some(true),
        })?;
    // Editors trim trailing spaces, so a short row ends in open squares, but only where spaces
    // are what open squares are written with.
    let uses = |symbol: char| rows.iter().any(|row| row.squares.contains(&symbol));
    if is_spreadsheet || uses('.') && !uses(' ') && !marks.is_pacman() {
        check_even(&rows)?;
    }
    if marks.is_pacman() && (uses(' ') || !marks.has_goal()) {
        for (square, line, _) in symbols(&rows).filter(|&(.., symbol)| symbol == '.') {
            marks.add(square, '.', line)?;
        }
    }
    marks.complete(layout, Fault::NoEnds)
}

fn spreadsheet_rows(lines: &[Line]) -> Option<Vec<Row>> {
    let square = |field: &str| {
        let mut symbols = field.chars().filter(|&c| !c.is_whitespace() && c != '"');
        let symbol = symbols.next().unwrap_or(' ');
        symbols.next().is_none().then_some(symbol)
    };
    let split = |delimiter: char| -> Option<Vec<Row>> {
        let row = |line: &Line| {
            let squares = line.text.split(delimiter).take(MAX_SIDE + 1).map(square);
            Some(Row { line: line.number, squares: squares.collect::<Option<_>>()? })
        };
        lines.first()?.text.contains(delimiter).then(|| lines.iter().map(row).collect())?
    };
    let mut rows = [',', ';', '\t'].into_iter().find_map(split)?;
    // Empty columns beside the maze would be a corridor around it.
    let used =
        || rows.iter().flat_map(|row| (0..row.squares.len()).filter(|&at| row.squares[at] != ' '));
    let (first, last) = (used().min()?, used().max()?);
    for row in &mut rows {
        row.squares.truncate(last + 1);
        row.squares.drain(..first.min(row.squares.len()));
    }
    Some(rows)
}

fn typed_rows(lines: &[Line]) -> Vec<Row> {
    let lines: Vec<Line> = lines.iter().copied().filter(|line| !is_empty_row(line.text)).collect();
    let indent = indent(&lines);
    let symbols = |text| {
        let unindented = str::trim_end(text).chars().skip(indent);
        unindented.map(|c| if c.is_whitespace() && c != '\t' { ' ' } else { c })
    };
    // `# # #` is three walls, spaced out to look square.
    let is_spaced =
        lines.iter().all(|line| symbols(line.text).skip(1).step_by(2).all(|c| c == ' '));
    let pitch = if is_spaced { 2 } else { 1 };
    let row = |line: &Line<'_>, squares| Row { line: line.number, squares };
    lines
        .iter()
        .map(|line| row(line, symbols(line.text).step_by(pitch).take(MAX_SIDE + 1).collect()))
        .collect()
}

/// Each square with its line and its character.
fn symbols(rows: &[Row]) -> impl Iterator<Item = (Square, usize, char)> {
    rows.iter().enumerate().flat_map(|(row, Row { line, squares })| {
        let squares = squares.iter().enumerate();
        squares.map(move |(column, &symbol)| (Square { row, column }, *line, symbol))
    })
}

/// Sorts characters into walls, passages and marks. `is_solid` knows the first two.
fn survey(
    rows: &[Row],
    expected: &'static str,
    is_solid: impl Fn(char) -> Option<bool>,
) -> Result<(Layout, Marks), ReadError> {
    let Some(columns) = rows.iter().map(|row| row.squares.len()).max() else {
        return Err(ReadError::whole_file(Fault::NoMaze));
    };
    check_size(rows.len(), columns)?;
    let mut tiles = vec![Tile::default(); rows.len() * columns];
    let mut marks = Marks::default();
    for (square, line, symbol) in symbols(rows) {
        match is_solid(symbol) {
            Some(solid) => tiles[square.row * columns + square.column].solid = solid,
            None if is_mark(symbol) => marks.add(square, symbol, line)?,
            None => {
                let fault =
                    Fault::Stray { found: symbol.into(), column: square.column + 1, expected };
                return Err(ReadError::at(line, fault));
            }
        }
    }
    Ok((Layout { kind: Kind::Blocks, rows: rows.len(), columns, tiles }, marks))
}

fn check_even(rows: &[Row]) -> Result<(), ReadError> {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.squares.len()).collect();
    widths.sort_unstable();
    let expected = widths.get(widths.len() / 2).copied().unwrap_or(0);
    match rows.iter().find(|row| row.squares.len() != expected) {
        Some(row) => {
            Err(ReadError::at(row.line, Fault::UnevenRow { found: row.squares.len(), expected }))
        }
        None => Ok(()),
    }
}
