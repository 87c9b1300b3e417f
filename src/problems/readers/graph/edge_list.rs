//! Edge lists as people write them.

use std::collections::{HashMap, HashSet};

use super::fields::{self, Field, Record, Separator, is_weight};
use super::{Fault, Graph, Line, MAX_EDGES, MAX_NAME_CHARS, MAX_VERTICES, ReadError, heading};

pub(super) fn read(lines: &[Line]) -> Result<Graph, ReadError> {
    let mut records = Vec::new();
    let mut edges = 0;
    for &line in lines {
        let at_line = |fault| ReadError::at(line.number, fault);
        let Some(record) = fields::record(line).map_err(at_line)? else {
            continue;
        };
        if record.texts().any(|text| text.starts_with('{') || text.ends_with('{')) {
            return Err(at_line(Fault::OtherFormat));
        }
        // Checked again exactly, once the heading is known; this stops a huge file early.
        edges += match record.separator {
            Separator::Spaces | Separator::Delimiter => usize::from(record.fields.len() > 1),
            Separator::Connector | Separator::Colon => record.fields.len() - 1,
        };
        if edges > MAX_EDGES + heading::HEADER_REACH {
            return Err(at_line(Fault::TooManyEdges));
        }
        match section_names(&record) {
            Some(names) => {
                records.extend(names.iter().map(|name| Record::lone(line, name.clone())));
            }
            None => records.push(record),
        }
    }
    drop_empty_margin(&mut records);
    split_hyphens(&mut records);
    heading::remove(&mut records)?;
    drop_connector_weights(&mut records);
    settle_spaced_lines(&mut records)?;
    check_weights(&records)?;
    let mut builder = Builder::default();
    for record in &records {
        builder.add(record).map_err(|fault| ReadError::at(record.line.number, fault))?;
    }
    builder.finish()
}

/// The vertices declared by a line such as `Vertices: A, B, C`. A bare `Edges:` declares none.
fn section_names<'r, 'a>(record: &'r Record<'a>) -> Option<&'r [Field<'a>]> {
    let (label, names) =
        record.fields.split_first().filter(|_| record.separator == Separator::Colon)?;
    match label.text.to_lowercase().as_str() {
        "vertices" | "nodes"
            if names.len() > 1 || names.iter().all(|name| !is_weight(&name.text)) =>
        {
            Some(names)
        }
        // What is left is a count.
        "vertices" | "nodes" | "edges"
            if names.iter().all(|name| is_weight(&name.text)) && names.len() <= 1 =>
        {
            Some(&[])
        }
        _ => None,
    }
}

/// A table need not start in the first column.
fn drop_empty_margin(records: &mut [Record]) {
    let margin = |record: &Record| record.texts().take_while(|text| text.is_empty()).count();
    let is_table_row = |record: &&mut Record| record.separator == Separator::Delimiter;
    let common = records.iter_mut().filter(is_table_row).map(|record| margin(record)).min();
    for record in records.iter_mut().filter(is_table_row) {
        record.fields.drain(..common.unwrap_or(0));
    }
}

/// `A-B` is an edge in a file written that way throughout, and otherwise a hyphenated name.
fn split_hyphens(records: &mut [Record]) {
    fn halves(record: &Record) -> Option<[String; 2]> {
        let (first, rest) = record.fields.split_first()?;
        let (from, to) = first.text.split_once(['-', '–'])?;
        let is_name = |half: &str| !half.is_empty() && !half.contains(['-', '–']);
        let rest_is_weight = rest.len() <= 1 && rest.iter().all(|field| is_weight(&field.text));
        (!first.quoted
            && record.separator != Separator::Connector
            && is_name(from)
            && is_name(to)
            && rest_is_weight)
            .then(|| [from.to_owned(), to.to_owned()])
    }
    let hyphenated = records.iter().filter(|record| halves(record).is_some()).count();
    if hyphenated == 0 {
        return;
    }
    let plain_edges =
        || records.iter().filter(|record| record.fields.len() > 1 && halves(record).is_none());
    let is_the_style = hyphenated > plain_edges().count();
    let known: HashSet<String> = plain_edges().flat_map(Record::texts).map(str::to_owned).collect();
    for record in records {
        if let Some(names) = halves(record)
            && !known.contains(record.fields[0].text.as_ref())
            && (is_the_style || names.iter().any(|name| known.contains(name)))
        {
            record.separator = Separator::Connector;
            record.fields = names
                .map(|name| Field { text: name.trim().to_owned().into(), quoted: false })
                .into();
        }
    }
}

/// `A -- B, 3` and `A -- B: 3` end in a weight. So does `A -- B 3`, unless names end in numbers.
fn drop_connector_weights(records: &mut [Record]) {
    fn split_weight(field: &Field) -> Option<(String, bool)> {
        let text = field.text.trim_end_matches(')');
        let name = text.trim_end_matches(|c: char| c.is_ascii_digit() || ".,-".contains(c));
        let bare = name.trim_end_matches([' ', ',', ';', ':', '=', '(']);
        let gap = &text[bare.len()..];
        // `1 -> 2, 3` may as well list two neighbors.
        let is_list = gap.starts_with(',') && is_weight(bare);
        let is_set_off = gap.starts_with([' ', ',', ';', ':', '=']) && !is_list;
        (!field.quoted && !bare.is_empty() && is_set_off && is_weight(&text[name.len()..]))
            .then(|| (bare.trim_matches('"').to_owned(), gap.starts_with([',', ';', ':', '='])))
    }
    let is_connected = |record: &Record| record.separator == Separator::Connector;
    let connected = || records.iter().filter(|record| is_connected(record));
    let names_are_numbered = connected().any(|record| split_weight(&record.fields[0]).is_some());
    for record in records.iter_mut().filter(|record| is_connected(record)) {
        if let Some(last) = record.fields.last_mut()
            && let Some((name, is_punctuated)) = split_weight(last)
            && (is_punctuated || !names_are_numbered)
        {
            last.text = name.into();
        }
    }
}

/// Among lines with a separator, `New York` is one name or an edge, as the other lines show.
fn settle_spaced_lines(records: &mut [Record]) -> Result<(), ReadError> {
    let is_spaced =
        |record: &Record| record.separator == Separator::Spaces && record.fields.len() > 1;
    let separated = || records.iter().filter(|record| record.separator != Separator::Spaces);
    let spaced = records.iter().filter(|record| is_spaced(record)).count();
    if spaced == 0 || separated().next().is_none() {
        return Ok(());
    }
    let known: HashSet<String> = separated().flat_map(Record::texts).map(str::to_owned).collect();
    let names_have_spaces = known.iter().any(|name| name.contains(' '));
    let is_the_style = spaced >= separated().count() && !names_have_spaces;
    for record in records.iter_mut().filter(|record| is_spaced(record)) {
        let whole = record.texts().collect::<Vec<_>>().join(" ");
        let known_ends = record.texts().take(2).filter(|&name| known.contains(name)).count();
        if known.contains(&whole) {
            record.fields = vec![Field { text: whole.into(), quoted: false }];
        } else if !(is_the_style || known_ends == 2 || known_ends == 1 && !names_have_spaces) {
            return Err(ReadError::at(
                record.line.number,
                Fault::NoSeparator(whole.as_str().into()),
            ));
        }
    }
    Ok(())
}

/// `1 2 3` among lines of two numbers may be a vertex with two neighbors.
fn check_weights(records: &[Record]) -> Result<(), ReadError> {
    let rows = || {
        records
            .iter()
            .filter(|record| matches!(record.separator, Separator::Spaces | Separator::Delimiter))
    };
    let weighted = || rows().filter(|record| record.fields.len() == 3);
    if weighted().next().is_none() || rows().all(|record| record.fields.len() != 2) {
        return Ok(());
    }
    let names: HashSet<&str> = rows().flat_map(|record| record.texts().take(2)).collect();
    let mut third = weighted().map(|record| (record.line, record.fields[2].text.as_ref()));
    match third.find(|(_, text)| is_weight(text) && names.contains(text)) {
        Some((line, text)) => Err(ReadError::at(line.number, Fault::WeightOrVertex(text.into()))),
        None => Ok(()),
    }
}

#[derive(Default)]
struct Builder<'a> {
    /// Each name with the line of its first appearance, in that order.
    names: Vec<(&'a str, usize)>,
    vertices: HashMap<&'a str, usize>,
    edges: Vec<(usize, usize)>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, record: &'a Record) -> Result<(), Fault> {
        let mut fields: Vec<&Field> = record.fields.iter().collect();
        if matches!(record.separator, Separator::Spaces | Separator::Delimiter) {
            // Tabs are repeated to line names up, but in `A,,3` the target is missing.
            if record.line.text.contains('\t') || fields.len() == 2 {
                fields.retain(|field| !field.text.is_empty());
            }
            match fields[..] {
                [_] | [_, _] => {}
                [_, _, weight] if is_weight(&weight.text) => fields.truncate(2),
                _ => return Err(record.not_an_edge()),
            }
        }
        let mut from = None;
        for field in fields {
            if !is_name(field, record.separator) {
                return Err(record.not_an_edge());
            }
            let to = self.vertex(&field.text, record.line.number)?;
            if let Some(from) = from {
                self.join(from, to)?;
            }
            if from.is_none() || record.separator != Separator::Colon {
                from = Some(to);
            }
        }
        Ok(())
    }

    fn vertex(&mut self, name: &'a str, line: usize) -> Result<usize, Fault> {
        if let Some(&vertex) = self.vertices.get(name) {
            return Ok(vertex);
        }
        if name.contains(char::is_control) {
            return Err(Fault::ControlInName(name.into()));
        }
        // Names that differ only in the bytes that were lost would become one vertex.
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Fault::NotUtf8(name.into()));
        }
        if name.chars().count() > MAX_NAME_CHARS {
            return Err(Fault::LongName(name.into()));
        }
        let vertex = self.names.len();
        if vertex == MAX_VERTICES {
            return Err(Fault::TooManyVertices);
        }
        self.names.push((name, line));
        self.vertices.insert(name, vertex);
        Ok(vertex)
    }

    fn join(&mut self, from: usize, to: usize) -> Result<(), Fault> {
        if from == to {
            return Err(Fault::SelfLoop(self.names[from].0.into()));
        }
        if self.edges.len() == MAX_EDGES {
            return Err(Fault::TooManyEdges);
        }
        self.edges.push((from, to));
        Ok(())
    }

    fn finish(self) -> Result<Graph, ReadError> {
        self.check_spellings()?;
        let order = self.order();
        let mut place = vec![0; order.len()];
        for (index, &vertex) in order.iter().enumerate() {
            place[vertex] = index;
        }
        let names = order.iter().map(|&vertex| self.names[vertex].0.to_owned()).collect();
        Ok(Graph::new(names, self.edges.iter().map(|&(from, to)| (place[from], place[to]))))
    }

    fn check_spellings(&self) -> Result<(), ReadError> {
        let mut spellings = HashMap::new();
        for &(name, line) in &self.names {
            if let Some(earlier) = spellings.insert(plain_spelling(name), name) {
                return Err(ReadError::at(line, Fault::TwoSpellings(earlier.into(), name.into())));
            }
        }
        Ok(())
    }

    /// Numeric if every name is a number, and otherwise as they first appear.
    fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        let value =
            |&(name, _): &(&str, usize)| name.parse::<f64>().ok().filter(|value| value.is_finite());
        let Some(values) = self.names.iter().map(value).collect::<Option<Vec<_>>>() else {
            return order;
        };
        order.sort_by(|&left, &right| values[left].total_cmp(&values[right]));
        order
    }
}

/// What `Oslo` shares with `oslo.`, and `1` with `01` and `1.0`. Single letters keep their case, for
/// `a` and `A` are often meant to differ.
fn plain_spelling(name: &str) -> String {
    let name = name.trim_end_matches('.');
    match name.strip_suffix(".0").unwrap_or(name).parse::<i128>() {
        Ok(number) => number.to_string(),
        Err(_) if name.chars().filter(|c| c.is_alphabetic()).count() > 1 => name.to_lowercase(),
        Err(_) => name.to_owned(),
    }
}

/// Stray punctuation means that the line was split in the wrong places.
fn is_name(field: &Field, separator: Separator) -> bool {
    let text = field.text.as_ref();
    let is_balanced = |(opener, closer): (char, char)| {
        text.matches(opener).count() == text.matches(closer).count()
    };
    let is_clean = || {
        !text.chars().all(|c| c.is_ascii_punctuation())
            && [('(', ')'), ('[', ']')].into_iter().all(is_balanced)
            && !text.starts_with(['"', '['])
            && !text.contains(';')
            && !is_unsplit_edge(text)
            && (separator == Separator::Delimiter || !text.contains(','))
            && !["--", "->", " - "].iter().any(|connector| text.contains(connector))
    };
    !text.is_empty() && (field.quoted || is_clean())
}

/// `A-B`, `1-2-3` or `-C`, as opposed to `Winston-Salem`, `B-12` or `-1`.
fn is_unsplit_edge(text: &str) -> bool {
    let is_letter = |part: &str| part.chars().count() <= 1 && part.chars().all(char::is_alphabetic);
    text.contains('-') && (text.split('-').all(is_weight) || text.split('-').all(is_letter))
}
