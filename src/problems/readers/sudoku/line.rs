//! What one line of a sudoku file is.

use super::{Fault, Grid};

/// A digit, with 0 for a written blank. `None` is an empty spreadsheet cell, which may be a blank
/// or may lie outside the grid.
pub(super) type Cell = Option<u8>;

pub(super) enum Content {
    /// A comment or a rule, which may stand anywhere.
    Decoration,
    /// Words, which may stand only between puzzles.
    Title,
    Row(Vec<Cell>),
    Puzzles(Vec<Grid>),
}

const DELIMITERS: [char; 3] = ['\t', ';', ','];

pub(super) fn content(line: &str) -> Result<Content, Fault> {
    let line = plain(without_comment(line));
    if is_rule(&line) {
        return Ok(Content::Decoration);
    }
    let grids = unbroken_puzzles(&line);
    if !grids.is_empty() {
        return Ok(Content::Puzzles(grids));
    }
    if is_title(&line) {
        return Ok(Content::Title);
    }
    let line = without_label(&line);
    let cells = match spreadsheet_cells(line) {
        Some(cells) => cells,
        None => typed_cells(line)?,
    };
    let whole = [&cells[..], without_margins(&cells)]
        .into_iter()
        .find(|cells| matches!(cells.len(), 16 | 81) && cells.iter().any(Option::is_some));
    Ok(match whole {
        Some(cells) => Content::Puzzles(vec![grid(cells.iter().map(|cell| cell.unwrap_or(0)))]),
        None if cells.is_empty() => Content::Decoration,
        None => Content::Row(cells),
    })
}

pub(super) fn without_margins(mut cells: &[Cell]) -> &[Cell] {
    while let [None, rest @ ..] | [rest @ .., None] = cells {
        cells = rest;
    }
    cells
}

fn grid(digits: impl Iterator<Item = u8>) -> Grid {
    let cells: Vec<u8> = digits.collect();
    Grid { side: cells.len().isqrt(), cells }
}

fn digit(c: char) -> Option<u8> {
    match c {
        '.' | '_' => Some(0),
        _ => c.to_digit(10).map(|digit| digit as u8),
    }
}

fn cell_count(text: &str) -> usize {
    text.chars().filter_map(digit).count()
}

/// A `#` after a label, as in `Puzzle #3: ...`, numbers the puzzle and starts no comment.
fn without_comment(line: &str) -> &str {
    if line.trim_start_matches([' ', '"']).starts_with(['#', '%']) {
        return "";
    }
    let hash = line.find('#').filter(|&at| !has_word(&line[..at]));
    let end = hash.into_iter().chain(line.find("//")).min();
    end.map_or(line, |end| &line[..end])
}

/// Drops the quotes and brackets of CSV and of program text, and undoes typography.
fn plain(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    for c in line.chars() {
        match c {
            '"' | '\'' | '`' | '[' | ']' | '{' | '}' | '(' | ')' => {}
            '…' => plain.push_str("..."),
            '·' => plain.push('.'),
            '│' | '┃' | '║' | '!' => plain.push('|'),
            '–' | '—' | '\u{2500}'..='\u{257f}' => plain.push('-'),
            _ => plain.push(c),
        }
    }
    plain
}

fn is_rule(line: &str) -> bool {
    line.trim_matches(' ').is_empty()
        || line.contains(['-', '=', '*', '~']) && !line.contains(char::is_alphanumeric)
}

/// Puzzles written without a break, whatever names, ratings or solutions stand beside them.
fn unbroken_puzzles(line: &str) -> Vec<Grid> {
    let is_break = |c: char| c.is_whitespace() || ",;:=|".contains(c);
    let mut grids: Vec<Grid> = Vec::new();
    let mut cells_beside = 0;
    for word in line.split(is_break) {
        let cells = cell_count(word);
        if matches!(cells, 16 | 81) && cells == word.len() {
            let found = grid(word.chars().filter_map(digit));
            let is_solution = !grids.is_empty() && !found.cells.contains(&0);
            if !is_solution {
                grids.push(found);
            }
        } else {
            cells_beside += cells;
        }
    }
    // Sixteen cells among many more are a piece of a longer puzzle.
    if cells_beside >= 16 && grids.iter().all(|grid| grid.side == 4) {
        grids.clear();
    }
    grids
}

/// Two letters in a row, other than those that people type for 0, 1 or a blank.
fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .any(|letters| letters.len() >= 2 && letters.contains(|c| !"oOxXlI".contains(c)))
}

/// A line with enough cells to be a mistyped row or puzzle is never a title: skipping it would
/// renumber the puzzles after it.
fn is_title(line: &str) -> bool {
    let cells = cell_count(line);
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    if !has_word(line) {
        let is_numbering =
            (1..=2).contains(&cells) && line.trim().len() <= 3 && !line.contains(DELIMITERS);
        let names_columns = cells == 0 && line.contains(['B', 'b']);
        return is_numbering || names_columns;
    }
    let holds_a_row = line
        .split(|c: char| c.is_alphabetic() || "-:/".contains(c))
        .any(|stretch| cell_count(stretch) >= 9 && stretch.contains(|c: char| c.is_ascii_digit()));
    let is_mostly_cells = cells >= 12 && cells > 2 * letters;
    !holds_a_row && !is_mostly_cells && !is_mostly_single_cells(line)
}

/// Catches a sparse spreadsheet row with a word in one of its cells.
fn is_mostly_single_cells(line: &str) -> bool {
    let words = line.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty());
    let (singles, others): (Vec<_>, Vec<_>) =
        words.partition(|word| word.len() == 1 && cell_count(word) == 1);
    singles.len() > others.len() && (singles.len() >= 3 || line.contains(DELIMITERS))
}

fn without_label(line: &str) -> &str {
    match line.split_once([':', '=']) {
        Some((label, rest)) if has_word(label) && cell_count(label) < 9 && cell_count(rest) > 0 => {
            rest
        }
        _ => line,
    }
}

/// The cells of a line whose delimiter stands between every two, so that a blank can be empty.
fn spreadsheet_cells(line: &str) -> Option<Vec<Cell>> {
    let split = |line: &str, delimiter: char| -> Option<Vec<Cell>> {
        let cells: Vec<Cell> = line.split(delimiter).map(field).collect::<Option<_>>()?;
        (cells.len() >= 4).then_some(cells)
    };
    let table_row = || {
        let line = line.trim();
        let framed = line.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
        let fits = |cells: &Vec<Cell>| matches!(cells.len(), 4 | 9);
        let mut readings = framed.into_iter().chain([line]);
        // `|   |   |   |` spaces out three boxes and holds no cells.
        let is_spacer = cell_count(line) == 0 && line.matches('|').count() == 4;
        readings.find_map(|line| split(line, '|').filter(fits)).filter(|_| !is_spacer)
    };
    DELIMITERS.into_iter().find_map(|delimiter| split(line, delimiter)).or_else(table_row)
}

/// Reads one field. A column with gaps is often exported as decimals, such as `5.0`.
#[expect(clippy::option_option, reason = "the outer one says whether this is a cell at all")]
fn field(text: &str) -> Option<Option<u8>> {
    match text.trim().as_bytes() {
        [] => Some(None),
        [only] | [only @ b'0'..=b'9', b'.' | b',', b'0'] => digit(char::from(*only)).map(Some),
        _ => None,
    }
}

fn typed_cells(line: &str) -> Result<Vec<Cell>, Fault> {
    let is_separator = |c: char| c.is_whitespace() || ",;|+/".contains(c);
    let groups = || line.split(is_separator).filter(|group| !group.is_empty());
    let cells = groups()
        .flat_map(str::chars)
        .map(|c| digit(c).map(Some).ok_or_else(|| Fault::Stray(c.into())))
        .collect::<Result<_, _>>()?;
    let stand_singly = 2 * groups().filter(|group| group.len() == 1).count() > groups().count();
    match groups().find(|group| group.len() > 1 && group.parse::<u32>().is_ok()) {
        Some(number) if stand_singly => Err(Fault::CrowdedCell(number.into())),
        _ => Ok(cells),
    }
}
