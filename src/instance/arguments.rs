//! The kinds of argument that several problems take.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};

use clap::{Arg, ArgMatches, ValueEnum};

use super::{Origin, Source};
use crate::formats::{self, ReadError};

/// The argument that `<` and `>` change, and that `stats` takes as a range.
pub const SIZE: &str = "N";
/// A size, or things in its place; and the same followed by one more number.
pub const ITEMS: &str = "ITEMS";
pub const ITEMS_AND_NUMBER: &str = "ITEMS_AND_NUMBER";
pub const COUNT_FROM: &str = "count-from";
pub const FILE: &str = "FILE";
pub const FORM: &str = "form";

/// Why some words name no search.
#[derive(Debug, thiserror::Error)]
pub enum ArgumentError {
    /// The arguments are wrong.
    #[error("{0}")]
    Usage(String),
    /// A file that they name is missing or malformed.
    #[error("{0}")]
    Input(String),
}

/// The parsed words of a search.
pub struct Arguments<'a> {
    pub matches: &'a ArgMatches,
    pub origin: &'a Origin,
    /// The label of the first row and column, by `--count-from` or the first algorithm named.
    pub first_label: usize,
}

impl Arguments<'_> {
    /// The value of [`size`]; of a range, its start.
    pub fn size(&self) -> usize {
        sizes(self.matches).map_or(0, |sizes| *sizes.start())
    }

    pub fn get<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Option<T> {
        self.matches.get_one(id).cloned()
    }

    pub fn all<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Vec<T> {
        self.matches.get_many(id).into_iter().flatten().cloned().collect()
    }

    /// The word given as [`file`], if it names no file and `is_puzzle` takes it for a puzzle.
    pub fn text_in_place_of_file(&self, is_puzzle: impl Fn(&str) -> bool) -> Option<&str> {
        let word = self.matches.get_one::<PathBuf>(FILE)?;
        word.to_str().filter(|text| is_puzzle(text) && !self.origin.locate(word).exists())
    }

    /// The path and the text of a file, or of the sample of that name if there is no such file.
    pub fn file_or_sample(
        &self,
        word: &Path,
        samples: &[(&str, &str)],
    ) -> Result<(PathBuf, String), ArgumentError> {
        let is_stdin = word == Path::new("-") && self.origin.stdin;
        // Elsewhere, `-` is a file like any other.
        let path =
            if is_stdin { word.to_owned() } else { Path::new(".").join(self.origin.locate(word)) };
        let text =
            match samples.iter().find(|(name, _)| word.as_os_str() == *name && !path.is_file()) {
                Some(&(_, text)) => text.to_owned(),
                None => formats::load(&path).map_err(|error| {
                    ArgumentError::Input(format!("{}: {error}", self.origin.locate(word).display()))
                })?,
            };
        Ok((path, formats::with_line_feeds(&text)))
    }

    /// Parses the [`file`] named, or else `sample`. `options` are those that `parse` heeds.
    pub fn read_file<T: Send + Sync + 'static>(
        &self,
        sample: &str,
        options: &[&str],
        parse: impl Fn(&str) -> Result<T, ReadError>,
    ) -> Result<Source<T>, ArgumentError> {
        let word = self.get::<PathBuf>(FILE);
        let is_stdin = word.as_deref() == Some(Path::new("-"));
        if is_stdin && !self.origin.stdin {
            let cause = "on the screen, standard input is the keyboard; name a file in place of -";
            return Err(ArgumentError::Usage(cause.to_owned()));
        }
        let path = word.filter(|_| !is_stdin).map(|word| self.origin.locate(&word));
        let read = || match &path {
            Some(path) => formats::load(path)
                .and_then(|text| parse(&text))
                .map_err(|e| (path.display().to_string(), e)),
            None if is_stdin => formats::load("-".as_ref())
                .and_then(|text| parse(&text))
                .map_err(|e| ("standard input".into(), e)),
            None => parse(sample).map_err(|e| ("the sample".into(), e)),
        };
        let mut key =
            vec![format!("{:?}", path.as_ref().map(|path| path.canonicalize())), sample.to_owned()];
        key.extend(
            options.iter().map(|id| {
                format!("{:?}", self.matches.get_raw(id).map(Iterator::collect::<Vec<_>>))
            }),
        );
        let mut known = self.origin.read.lock().unwrap_or_else(PoisonError::into_inner);
        let puzzle = match known.get(&key).and_then(|puzzle| puzzle.clone().downcast().ok()) {
            Some(puzzle) => puzzle,
            None => Arc::new(
                read().map_err(|(name, error)| ArgumentError::Input(format!("{name}: {error}")))?,
            ),
        };
        known.insert(key, puzzle.clone());
        let name = path.and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        Ok(Source { name, puzzle })
    }
}

/// The option `--form`.
pub fn form<Form: ValueEnum + Send + Sync + 'static>() -> Arg {
    Arg::new(FORM)
        .long(FORM)
        .value_name("NAME")
        .help("How to read the file, if more than one form fits it")
        .value_parser(clap::builder::EnumValueParser::<Form>::new())
}

/// The optional argument FILE.
pub fn file(help: &str) -> Arg {
    Arg::new(FILE)
        .help(format!("{help}; - is standard input [default: a sample]"))
        .value_parser(clap::value_parser!(PathBuf))
        .value_hint(clap::ValueHint::FilePath)
}

/// The sizes named, if the problem has a size.
pub fn sizes(matches: &ArgMatches) -> Option<RangeInclusive<usize>> {
    let listed = |(id, most): (&str, usize)| {
        let mut words =
            matches.try_get_many::<String>(id).ok()?.filter(|words| words.len() <= most)?;
        range_in(words.next()?, &(0..=999)).ok()
    };
    let own = matches.try_get_one(SIZE).ok().flatten().cloned();
    own.or_else(|| [(ITEMS, 1), (ITEMS_AND_NUMBER, 2)].into_iter().find_map(listed))
}

/// The argument [`SIZE`].
pub fn size(help: &str, allowed: RangeInclusive<usize>, default: usize) -> Arg {
    let size = number(SIZE, help, allowed.clone()).default_value(default.to_string());
    size.value_parser(move |text: &str| range_in(text, &allowed))
}

fn range_in(text: &str, allowed: &RangeInclusive<usize>) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let (first, last) =
        (number_in(first, allowed)?, number_in(last.trim_start_matches('='), allowed)?);
    if first > last {
        return Err(format!("put the smaller size first, as in {last}..{first}"));
    }
    Ok(first..=last)
}

/// The option `--count-from`.
pub fn count_from() -> Arg {
    number(COUNT_FROM, "The first label of rows, columns and arrays", 0..=1)
        .long(COUNT_FROM)
        .value_name("FIRST")
}

/// A whole number within limits, which both the help and the error name.
pub fn number(id: &'static str, help: &str, allowed: RangeInclusive<usize>) -> Arg {
    Arg::new(id)
        .help(format!("{help}, {} to {}", allowed.start(), allowed.end()))
        .allow_negative_numbers(true)
        .value_parser(move |text: &str| number_in(text, &allowed))
}

pub fn number_in(text: &str, allowed: &RangeInclusive<usize>) -> Result<usize, String> {
    let (least, most) = (allowed.start(), allowed.end());
    (text.trim().parse().ok())
        .filter(|number| allowed.contains(number))
        .ok_or_else(|| format!("give a whole number from {least} to {most}"))
}

/// An option that takes `ROW,COLUMN`.
pub fn square(id: &'static str, help: &'static str) -> Arg {
    let parse = |text: &str| {
        let (row, column) = text.trim().trim_matches(['(', ')']).split_once(',')?;
        Some((row.trim().parse::<i64>().ok()?, column.trim().parse::<i64>().ok()?))
    };
    Arg::new(id)
        .long(id)
        .value_name("ROW,COLUMN")
        .help(help)
        .allow_hyphen_values(true)
        .value_parser(move |text: &str| parse(text).ok_or("give a row and a column, as in 2,5"))
}

/// The value of a [`square`] as a row and a column from 0, where labels start at `first`.
pub fn on_board(
    what: &str,
    (row, column): (i64, i64),
    first: usize,
    size: usize,
) -> Result<[usize; 2], ArgumentError> {
    let (labels, last) = (first as i64..(first + size) as i64, first + size - 1);
    if labels.contains(&row) && labels.contains(&column) {
        return Ok([row, column].map(|label| label as usize - first));
    }
    let range = format!("rows and columns run from {first} to {last}");
    Err(ArgumentError::Usage(format!("{what} ({row},{column}) is off the board: {range}")))
}
