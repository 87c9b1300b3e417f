//! What every reader needs from text: its lines, and a safe way to quote them.

use std::fmt::{self, Write};

use super::ReadError;

/// The most lines that a file may have.
pub const MAX_LINES: usize = 2_000_000;

const EXCERPT_CHARS: usize = 32;
const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\u{1a}';

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("this is not plain text; save it as text or CSV, in UTF-8")]
    Binary,
    #[error("the file has more lines than the limit of {MAX_LINES}; use a smaller one")]
    TooManyLines,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// From 1, as an editor counts.
    pub number: usize,
    pub text: &'a str,
}

/// The lines that are not blank, without trailing spaces. Tabs stay, for they can be empty cells.
pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>, ReadError> {
    if text.contains('\0') {
        return Err(ReadError::whole_file(Fault::Binary));
    }
    let all = text
        .trim_end_matches(DOS_END_OF_FILE)
        .lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let mut kept = Vec::new();
    for (number, line) in (1..).zip(all) {
        if number > MAX_LINES {
            return Err(ReadError::whole_file(Fault::TooManyLines));
        }
        // Files joined with `cat` have a mark at each seam.
        let text = line
            .trim_start_matches(BYTE_ORDER_MARK)
            .trim_end_matches(|c: char| c.is_whitespace() && c != '\t');
        if !text.is_empty() && !is_wrapping(text) {
            kept.push(Line { number, text });
        }
    }
    Ok(kept)
}

/// A Markdown fence, or the line that tells Excel the delimiter.
fn is_wrapping(line: &str) -> bool {
    line.starts_with("```") || line.trim_start_matches('"').starts_with("sep=")
}

/// Whether a character has no shape of its own: zero-width marks, bidi overrides and the like.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
        | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}'
        | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}')
}

/// A count with its noun, which takes an `s` in the plural.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text from a file, made short and safe to print. Messages quote a file only through this.
#[derive(Debug)]
pub(super) struct Excerpt(String);

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        Self(text.chars().take(EXCERPT_CHARS + 1).collect())
    }
}

impl From<char> for Excerpt {
    fn from(c: char) -> Self {
        Self(c.into())
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('`')?;
        for (index, c) in self.0.chars().enumerate() {
            match c {
                _ if index == EXCERPT_CHARS => f.write_char('…')?,
                '\t' => f.write_str("<tab>")?,
                _ if c.is_control() || is_invisible(c) => write!(f, "<U+{:04X}>", c as u32)?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('`')
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::assert_refused;
    use super::*;

    #[test]
    fn every_line_ending_counts_once() {
        let found = lines("\u{feff}a \r\n\r\nb\t\rc\r\r\nd\n\u{1a}").unwrap();
        let found: Vec<_> = found.iter().map(|line| (line.number, line.text)).collect();
        assert_eq!(found, [(1, "a"), (3, "b\t"), (4, "c"), (5, "d")]);
    }

    #[test]
    fn wrapping_is_dropped() {
        assert_eq!(lines("```csv\nsep=;\na;b\n```").unwrap().len(), 1);
    }

    #[test]
    fn binary_and_overlong_files_are_refused() {
        assert_refused(lines("PK\u{3}\u{4}\0"), "not plain text");
        assert_refused(lines(&"\n".repeat(MAX_LINES + 1)), "more lines");
    }

    #[test]
    fn excerpts_are_short_and_inert() {
        let shown = |text: &str| Excerpt::from(text).to_string();
        assert_eq!(shown("\u{1b}[2J\u{202e}"), "`<U+001B>[2J<U+202E>`");
        assert_eq!(shown(&"é".repeat(99)), format!("`{}…`", "é".repeat(32)));
    }
}
