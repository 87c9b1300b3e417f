//! Telling the top of an edge list (a title, a header row, a line of counts) from its edges.

use super::fields::{Field, Record, Separator, is_weight};
use super::{Fault, MAX_VERTICES, ReadError};

/// How far down a header row is looked for, past titles.
pub(super) const HEADER_REACH: usize = 6;

const COLUMN_PAIRS: [(&str, &str); 10] = [
    ("source", "target"),
    ("source", "destination"),
    ("source", "dest"),
    ("src", "dst"),
    ("src", "dest"),
    ("from", "to"),
    ("origin", "destination"),
    ("tail", "head"),
    ("node", "neighbor"),
    ("vertex", "neighbor"),
];

/// Removes the heading. Under a header row, it leaves only the two columns of names.
pub(super) fn remove(records: &mut Vec<Record>) -> Result<(), ReadError> {
    if let Some((index, columns)) = header(records) {
        let header: Vec<String> = records[index].texts().map(str::to_owned).collect();
        records.drain(..=index);
        records.retain(|record| !record.texts().eq(&header));
        return records
            .iter_mut()
            .try_for_each(|record| keep_columns(record, columns, header.len()));
    }
    records.drain(..title_count(records));
    if is_doubtful_heading(records) {
        return Err(maybe_heading(&records[0]));
    }
    replace_counts(records)
}

/// The header row's index, and the columns of the two names.
fn header(records: &[Record]) -> Option<(usize, [usize; 2])> {
    records.iter().take(HEADER_REACH).enumerate().find_map(|(index, record)| {
        let (above, below) = (&records[..index], &records[index + 1..]);
        let columns = named_columns(record, below).or_else(|| weighted_columns(record, below))?;
        // A flow network may really have vertices named `source` and `target`.
        let others = || below.iter().filter(|other| !other.texts().eq(record.texts()));
        let is_vertex = |name: &str| others().any(|other| other.texts().any(|text| text == name));
        let is_edge = |record: &Record| {
            record.fields.len() > 1
                && record.texts().take(2).any(is_vertex)
                && below.first().is_some_and(|next| next.separator == record.separator)
        };
        let names_recur = columns.iter().any(|&column| is_vertex(&record.fields[column].text));
        (!names_recur && !above.iter().any(is_edge)).then_some((index, columns))
    })
}

fn named_columns(record: &Record, below: &[Record]) -> Option<[usize; 2]> {
    let titles: Vec<String> = record.texts().map(str::to_lowercase).collect();
    let column = |word: &str| {
        titles.iter().position(|title| title.split([' ', '_']).any(|part| part == word))
    };
    let listed = COLUMN_PAIRS
        .iter()
        .find_map(|(from, to)| Some([column(from)?, column(to)?]).filter(|[from, to]| from != to));
    // `node1,node2` is a header, but not above `node3,node4`.
    let numbered = || {
        let stem = titles[0].strip_suffix(['1', 'a'])?;
        let is_shared = |name: &str| name.to_lowercase().starts_with(stem);
        (stem.len() >= 3
            && titles.get(1)?.strip_suffix(['2', 'b'])? == stem
            && !below.is_empty()
            && !below.iter().flat_map(Record::texts).any(is_shared))
        .then_some([0, 1])
    };
    listed.or_else(numbered)
}

/// A word above a column of weights marks a header, whatever its language.
fn weighted_columns(record: &Record, below: &[Record]) -> Option<[usize; 2]> {
    let is_weighted = |record: &Record| record.texts().nth(2).is_some_and(is_weight);
    let next = below.first()?;
    (record.fields.len() == next.fields.len()
        && record.separator == next.separator
        && matches!(record.separator, Separator::Spaces | Separator::Delimiter)
        && !is_weighted(record)
        && is_weighted(next))
    .then_some([0, 1])
}

fn keep_columns(record: &mut Record, columns: [usize; 2], width: usize) -> Result<(), ReadError> {
    let is_table_row = matches!(record.separator, Separator::Spaces | Separator::Delimiter);
    if !is_table_row || width == 2 {
        return Ok(());
    }
    if record.fields.len() > width {
        return Err(ReadError::at(record.line.number, record.not_an_edge()));
    }
    if record.fields.len() > 1 {
        let names = columns.iter().filter_map(|&column| record.fields.get(column));
        let names: Vec<Field> = names.filter(|field| !field.text.is_empty()).cloned().collect();
        // A weight without an edge is a mistake, or a total.
        let has_data = columns.iter().all(|&column| column + 1 < record.fields.len());
        if names.is_empty() || names.len() == 1 && has_data {
            return Err(ReadError::at(record.line.number, record.not_an_edge()));
        }
        record.fields = names;
    }
    Ok(())
}

fn is_word(text: &str) -> bool {
    text.chars().filter(|c| c.is_alphabetic()).nth(2).is_some()
}

fn is_terse(name: &str) -> bool {
    is_weight(name) || name.chars().count() == 1
}

fn names<'a>(records: &'a [Record]) -> impl Iterator<Item = &'a str> {
    records.iter().flat_map(|record| record.texts().take(2))
}

/// How many lines at the top are plainly of another kind than the graph: words above numbers or
/// single letters, or `u v` above numbers.
fn title_count(records: &[Record]) -> usize {
    let is_wordy =
        |record: &&Record| record.separator != Separator::Connector && record.texts().any(is_word);
    let wordy = records.iter().take(HEADER_REACH).take_while(is_wordy).count();
    let (titles, body) = records.split_at(wordy.max(1).min(records.len()));
    let is_foreign = if wordy == 0 {
        names(titles).count() == 2 && !names(titles).any(is_weight) && names(body).all(is_weight)
    } else {
        names(body).all(is_terse)
    };
    // `hub 1` is an edge, but `A short path` is too long to be one.
    let pairs = || {
        titles.iter().filter(|title| {
            title.separator == Separator::Colon || title.texts().skip(2).all(is_weight)
        })
    };
    let is_apart =
        || !pairs().flat_map(|pair| pair.texts().take(2)).any(|name| is_vertex_of(name, body));
    if body.len() >= 2 && is_foreign && is_apart() { titles.len() } else { 0 }
}

fn is_vertex_of(name: &str, records: &[Record]) -> bool {
    records.iter().flat_map(Record::texts).any(|text| text == name)
}

/// Above other words, a first line that has nothing in common with the rest may be a heading.
fn is_doubtful_heading(records: &[Record]) -> bool {
    let [first, second, rest @ ..] = records else {
        return false;
    };
    let below = &records[1..];
    match &first.fields[..] {
        [only] => {
            !only.quoted && only.text.contains(' ') && !names(below).any(|name| name.contains(' '))
        }
        // `Graph 1` above a graph that has a vertex 1.
        [word, _] if is_word(&word.text) && !rest.is_empty() && names(below).all(is_terse) => {
            matches!(first.separator, Separator::Spaces | Separator::Delimiter)
        }
        [from, to] => {
            first.separator != Separator::Connector
                && [from, to]
                    .iter()
                    .all(|field| is_word(&field.text) && !is_vertex_of(&field.text, below))
                && second.texts().take(2).any(|name| is_vertex_of(name, rest))
        }
        _ => false,
    }
}

/// Contest inputs begin with the numbers of vertices and of edges, which look like an edge.
fn replace_counts(records: &mut Vec<Record>) -> Result<(), ReadError> {
    let numbers = |record: &Record| -> Option<Vec<usize>> {
        record.texts().take(2).map(|text| text.parse().ok()).collect()
    };
    let Some(first) = records
        .first()
        .filter(|first| first.fields.len() <= 2 && first.separator == Separator::Spaces)
    else {
        return Ok(());
    };
    let Some(mut counts) = numbers(first) else {
        return Ok(());
    };
    let mut height = 1;
    if let ([_], Some(&[edges])) = (&counts[..], records.get(1).and_then(numbers).as_deref()) {
        counts.push(edges);
        height = 2;
    }
    let body = &records[height..];
    let (mut lowest, mut highest) = (usize::MAX, 0);
    for record in body {
        let Some(&[from, to]) = numbers(record).as_deref() else {
            return Ok(());
        };
        (lowest, highest) = (lowest.min(from).min(to), highest.max(from).max(to));
    }
    let base = lowest.min(1);
    let fits = |vertices: usize| !body.is_empty() && highest - base < vertices;
    match counts[..] {
        [vertices, edges] if edges == body.len() && fits(vertices) => {
            if height == 1 && edges <= highest && vertices != edges {
                return Err(maybe_heading(first));
            }
            let line = first.line;
            if vertices > MAX_VERTICES {
                return Err(ReadError::at(line.number, Fault::TooManyVertices));
            }
            let name = |vertex: usize| Field { text: vertex.to_string().into(), quoted: false };
            let declared = (base..base + vertices).map(|vertex| Record::lone(line, name(vertex)));
            records.splice(..height, declared);
            Ok(())
        }
        [vertices] if base == 0 && vertices.checked_sub(1) == Some(highest) => {
            Err(maybe_heading(first))
        }
        _ => Ok(()),
    }
}

fn maybe_heading(record: &Record) -> ReadError {
    ReadError::at(record.line.number, Fault::MaybeHeading(record.line.text.trim().into()))
}
