//! Telling a maze from the text around it.

use super::{Line, ends};

/// Drops the titles, comments and empty spreadsheet rows above and below the drawing.
pub(super) fn without_captions<'a>(mut lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let mut wordless = lines.iter().filter(|line| !has_word(line.text) && !is_empty_row(line.text));
    let middle = wordless.clone().count() / 2;
    let typical = wordless.nth(middle).map(|line| line.text);
    // A row with a word in it must be read or refused: as a caption it would vanish.
    let is_caption = |line: &Line| {
        is_empty_row(line.text)
            || has_word(line.text) && !typical.is_some_and(|row| resembles_row(line.text, row))
    };
    while let [first, rest @ ..] = lines
        && is_caption(first)
    {
        lines = rest;
    }
    while let [rest @ .., last] = lines
        && is_caption(last)
    {
        lines = rest;
    }
    lines
}

fn resembles_row(text: &str, row: &str) -> bool {
    let pieces = |text| str::split(text, is_filler).filter(|piece| !piece.is_empty());
    let is_bits = |piece: &&str| piece.chars().all(|c| "01.".contains(c));
    let bits = |text| pieces(text).filter(is_bits).map(str::len).sum::<usize>();
    if bits(row) > 0 && !row.contains(['#', '%']) {
        let code = text.split(" #").next().unwrap_or(text);
        let words = pieces(code).filter(|piece| has_word(piece)).count();
        return bits(code) > words
            && 3 * bits(code) >= 2 * bits(row)
            && !text.trim_start().starts_with("# ");
    }
    let drawn = text
        .trim_start()
        .split(|c: char| c.is_alphabetic() && c != 'o' && !ends::is_mark(c))
        .next();
    drawn.is_some_and(|drawn| {
        drawn.trim_end().chars().count() >= row.trim().chars().count()
            && drawn.contains(['#', '%', '█', '-'])
    })
}

/// What may stand between digits, in a spreadsheet or in a program's array.
pub(super) fn is_filler(c: char) -> bool {
    c.is_whitespace() || ",;|\"'[]{}()".contains(c)
}

pub(super) fn is_empty_row(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || ",;\"".contains(c))
}

/// Two or more letters in a row, not all marks and not all alike, and set off from any wall.
fn has_word(text: &str) -> bool {
    let is_word = |letters: &str| {
        letters.len() >= 2
            && !letters.chars().all(ends::is_mark)
            && letters.chars().any(|c| !letters.starts_with(c))
    };
    text.split_whitespace()
        .filter(|piece| !piece.trim_start_matches(['#', '%']).contains(['#', '%']))
        .flat_map(|piece| piece.split(|c: char| !c.is_alphabetic()))
        .any(is_word)
}
