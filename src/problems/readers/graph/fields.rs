//! Splitting one line of an edge list, with respect for quotes.

use std::borrow::Cow;
use std::ops::Range;

use super::{Fault, Line, MAX_VERTICES, is_comment, is_invisible};

/// Longer ones first, since they contain the shorter.
const CONNECTORS: [&str; 11] =
    ["<->", "-->", "->", "---", "--", "↔", "→", "—", " - ", "\t-\t", " – "];
/// Enough for the longest list of neighbors. The rest of a longer line is one overlong name.
const MAX_FIELDS: usize = 2 * MAX_VERTICES;
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// Spaces, or nothing at all.
    Spaces,
    /// Tabs, semicolons, commas or bars, as in a table.
    Delimiter,
    /// `A -- B -- C`: each name is joined to the next.
    Connector,
    /// `A: B C`: the first name is joined to each of the others.
    Colon,
}

#[derive(Clone, Debug)]
pub(super) struct Field<'a> {
    pub text: Cow<'a, str>,
    pub quoted: bool,
}

#[derive(Debug)]
pub(super) struct Record<'a> {
    pub line: Line<'a>,
    pub separator: Separator,
    /// At least one, and the last is not empty.
    pub fields: Vec<Field<'a>>,
}

impl<'a> Record<'a> {
    pub fn lone(line: Line<'a>, name: Field<'a>) -> Self {
        Self { line, separator: Separator::Spaces, fields: vec![name] }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.text.as_ref())
    }

    pub fn not_an_edge(&self) -> Fault {
        Fault::NotAnEdge(self.line.text.trim().into())
    }
}

/// Whether a field is a number, in any of the ways that weights are written.
pub(super) fn is_weight(text: &str) -> bool {
    let unsigned = text.trim_start_matches(['+', '-', '−']);
    text.contains(|c: char| c.is_ascii_digit())
        && (text.parse::<f64>().is_ok()
            || unsigned.chars().all(|c| c.is_ascii_digit() || ".,%$€£ ".contains(c)))
}

/// The fields of a line, unless it has none.
pub(super) fn record(line: Line<'_>) -> Result<Option<Record<'_>>, Fault> {
    if is_comment(line.text) {
        return Ok(None);
    }
    let mask = mask(line.text)?;
    let span = content(&mask);
    let (text, mask) = (&line.text[span.clone()], &mask[span]);
    let (separator, ranges) = split(mask);
    let mut fields: Vec<Field> =
        ranges.iter().map(|range| field(&text[range.clone()], &mask[range.clone()])).collect();
    while separator != Separator::Connector
        && fields.last().is_some_and(|last| last.text.is_empty())
    {
        fields.pop();
    }
    Ok((!fields.is_empty()).then_some(Record { line, separator, fields }))
}

/// The line with each quotation, marks included, overwritten by `"` byte for byte. A search of
/// the mask finds only what is outside quotes, at offsets that hold for the line too.
fn mask(text: &str) -> Result<Cow<'_, str>, Fault> {
    if !text.contains(['"', '\'', '“', '‘']) {
        return Ok(text.into());
    }
    let mut mask = String::with_capacity(text.len());
    let mut apostrophes_close = true;
    while let Some(c) = text[mask.len()..].chars().next() {
        let rest = &text[mask.len() + c.len_utf8()..];
        if starts_comment(&mask, &text[mask.len()..]) {
            break;
        }
        let starts_field = mask.chars().next_back().is_none_or(is_boundary);
        let length = match c {
            '"' if starts_field => Some(quotation(rest, '"').ok_or(Fault::OpenQuote)?),
            '“' if starts_field => Some(quotation(rest, '”').ok_or(Fault::OpenQuote)?),
            // An apostrophe that nothing closes belongs to a name.
            '\'' | '‘' if starts_field && apostrophes_close => {
                let length = quotation(rest, if c == '‘' { '’' } else { c });
                apostrophes_close = length.is_some();
                length
            }
            _ => None,
        };
        match length {
            Some(length) => mask.extend(std::iter::repeat_n('"', c.len_utf8() + length)),
            None => mask.push(c),
        }
    }
    Ok(mask.into())
}

fn is_boundary(c: char) -> bool {
    c.is_whitespace() || ",;:|()[]{}->".contains(c)
}

/// The length of a quotation's remainder, through its closing mark. A doubled mark is a letter.
fn quotation(rest: &str, closer: char) -> Option<usize> {
    let mut chars = rest.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        if c == closer
            && chars.next_if(|&(_, next)| next == closer).is_none()
            && chars.peek().is_none_or(|&(_, next)| is_boundary(next))
        {
            return Some(at + c.len_utf8());
        }
    }
    None
}

/// `C#` and `Room #2` are names.
fn starts_comment(before: &str, rest: &str) -> bool {
    let remark = rest.strip_prefix('#').or_else(|| rest.strip_prefix("//"));
    before.ends_with(char::is_whitespace)
        && remark.is_some_and(|remark| !remark.starts_with(|c: char| c.is_ascii_digit()))
}

/// The part of a line left without its comment, its `{attributes}` and any brackets around it.
fn content(mask: &str) -> Range<usize> {
    let comment =
        mask.match_indices(['#', '/']).find(|&(at, _)| starts_comment(&mask[..at], &mask[at..]));
    let code = comment.map_or(mask, |(at, _)| &mask[..at]);
    let bare = code.trim_end_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    let start = bare.len() - bare.trim_start().len();
    for (opener, closer) in BRACKETS {
        match bare.strip_suffix(closer).and_then(|inner| inner.rfind(opener)) {
            Some(at) if at == start => return at + 1..bare.len() - 1,
            Some(at) if opener != '(' && bare[..at].ends_with(' ') => return 0..at,
            _ => {}
        }
    }
    0..code.len()
}

fn split(mask: &str) -> (Separator, Vec<Range<usize>>) {
    let has_two = |ranges: &[Range<usize>]| {
        ranges.iter().filter(|&range| !mask[range.clone()].trim().is_empty()).nth(1).is_some()
    };
    let bare = mask.trim_end_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    if let Some(connector) = CONNECTORS.iter().find(|&connector| mask.contains(connector)) {
        return (Separator::Connector, pieces(bare, bare.match_indices(connector)));
    }
    if let Some((name, list)) = bare.split_once(':')
        && !name.trim().contains([',', ';', '\t'])
        && (list.is_empty() || list.starts_with(char::is_whitespace))
    {
        let is_listed = list.contains([',', ';']);
        let is_break = |c: char| ",;".contains(c) || !is_listed && c.is_whitespace();
        let offset = name.len() + 1;
        let others =
            words(list, is_break).into_iter().map(|range| range.start + offset..range.end + offset);
        return (Separator::Colon, std::iter::once(0..name.len()).chain(others).collect());
    }
    let spaced = || words(bare, char::is_whitespace);
    // The comma of `A B 1,5` is a decimal one.
    if bare.contains(',')
        && let [_, _, weight] = &spaced()[..]
        && is_weight(&bare[weight.clone()])
        && !bare[..weight.start].contains([',', ';', '\t'])
    {
        return (Separator::Spaces, spaced());
    }
    for delimiter in ['\t', ';', ',', '|'] {
        if mask.contains(delimiter) {
            let ranges = pieces(mask, mask.match_indices(delimiter));
            if has_two(&ranges) {
                return (Separator::Delimiter, ranges);
            }
        }
    }
    // A lone name in a table keeps its spaces.
    if mask[bare.len()..].contains(',') || mask.trim_start().starts_with([',', ';']) {
        return (Separator::Delimiter, pieces(mask, mask.match_indices([',', ';'])));
    }
    (Separator::Spaces, spaced())
}

fn pieces<'a>(text: &str, breaks: impl Iterator<Item = (usize, &'a str)>) -> Vec<Range<usize>> {
    let mut start = 0;
    let mut pieces = Vec::new();
    for (at, found) in breaks.take(MAX_FIELDS) {
        pieces.push(start..at);
        start = at + found.len();
    }
    pieces.push(start..text.len());
    pieces
}

fn words(text: &str, is_break: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let mut words = pieces(text, text.match_indices(is_break));
    words.retain(|range| !text[range.clone()].trim().is_empty());
    words
}

/// Unquotes a field, evens out its spaces, and drops what cannot be seen: two names that look
/// the same must be the same vertex.
fn field<'a>(text: &'a str, mask: &str) -> Field<'a> {
    let (mut text, mask) = (text.trim(), mask.trim());
    let quoted = mask.len() >= 2 && mask.bytes().all(|byte| byte == b'"');
    if quoted {
        let mut inner = text.chars();
        inner.next();
        inner.next_back();
        text = inner.as_str();
    }
    if text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"') {
        return Field { text: text.into(), quoted };
    }
    let visible = text.replace("\"\"", "\"").replace(is_invisible, "");
    let text = visible.split_whitespace().collect::<Vec<_>>().join(" ").into();
    Field { text, quoted }
}
