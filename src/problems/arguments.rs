//! The kinds of argument that several problems take.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches};

use super::readers::{self, ReadError};
use super::{Algorithm, SearchError};
use crate::scene::readable::shortened;

const SIZE: &str = "N";
const FILE: &str = "FILE";

/// Where the words of a search came from, which decides what its file names mean.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The folder that relative file names start from.
    pub folder: PathBuf,
    /// Whether `-` may read standard input.
    pub stdin: bool,
}

/// The parsed words of a search.
pub struct Arguments<'a> {
    pub matches: &'a ArgMatches,
    pub origin: &'a Origin,
    /// The first algorithm named, in whose labels squares are given.
    pub algorithm: &'static Algorithm,
}

impl Arguments<'_> {
    /// The value of [`size`]; of a range, its start.
    pub fn size(&self) -> usize {
        sizes(self.matches).map_or(0, |sizes| *sizes.start())
    }

    /// The value of a [`number`].
    pub fn number(&self, id: &str) -> Option<usize> {
        self.matches.get_one(id).copied()
    }

    /// The word given as [`file`], if it names no file and `is_puzzle` takes it for a puzzle.
    pub fn text_in_place_of_file(&self, is_puzzle: impl Fn(&str) -> bool) -> Option<&str> {
        let word = self.matches.get_one::<PathBuf>(FILE)?;
        word.to_str().filter(|text| is_puzzle(text) && !self.origin.folder.join(word).exists())
    }

    /// Parses the [`file`] named, or else `sample`.
    pub fn read_file<T>(
        &self,
        sample: &str,
        parse: impl Fn(&str) -> Result<T, ReadError>,
    ) -> Result<(Source, T), SearchError> {
        let (source, name, parsed) = match self.matches.get_one::<PathBuf>(FILE) {
            None => (Source::Sample, "the sample".to_owned(), parse(sample)),
            Some(path) if path == Path::new("-") => {
                if !self.origin.stdin {
                    return Err(SearchError::Usage(
                        "on the screen, standard input is the keyboard; name a file in place of -"
                            .to_owned(),
                    ));
                }
                (
                    Source::Stdin,
                    "standard input".to_owned(),
                    readers::load(path).and_then(|text| parse(&text)),
                )
            }
            Some(path) => {
                let path = self.origin.folder.join(path);
                let parsed = readers::load(&path).and_then(|text| parse(&text));
                (
                    Source::File(path.canonicalize().unwrap_or(path.clone())),
                    path.display().to_string(),
                    parsed,
                )
            }
        };
        Ok((source, parsed.map_err(|error| SearchError::Input(format!("{name}: {error}")))?))
    }
}

/// Where a puzzle came from.
#[derive(Clone)]
pub enum Source {
    Sample,
    Stdin,
    File(PathBuf),
    Typed(String),
}

impl Source {
    /// The file's name, or else the problem's.
    pub fn title(&self, problem: &str) -> String {
        match self {
            Self::File(path) => {
                let name = path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .replace(char::is_control, "?");
                shortened(&name, 24)
            }
            Self::Sample | Self::Stdin | Self::Typed(_) => problem.to_owned(),
        }
    }

    /// The argument that gives the puzzle again.
    pub fn word(&self) -> Option<String> {
        match self {
            Self::Sample => None,
            Self::Stdin => Some("-".to_owned()),
            Self::File(path) => Some(path.display().to_string()),
            Self::Typed(text) => Some(text.clone()),
        }
    }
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
    matches.try_get_one(SIZE).ok().flatten().cloned()
}

/// The argument N, which `<` and `>` change and which `stats` takes as a range.
pub fn size(help: &str, allowed: RangeInclusive<usize>, default: usize) -> Arg {
    number(SIZE, help, allowed.clone()).default_value(default.to_string()).value_parser(
        move |text: &str| {
            let (first, last) =
                text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
            let first = number_in(first, &allowed)?;
            let last = number_in(last.trim_start_matches('='), &allowed)?;
            if first > last {
                return Err(format!("put the smaller size first, as in {last}..{first}"));
            }
            Ok(first..=last)
        },
    )
}

/// A whole number within limits, which both the help and the error name.
pub fn number(id: &'static str, help: &str, allowed: RangeInclusive<usize>) -> Arg {
    Arg::new(id)
        .help(format!("{help}, {} to {}", allowed.start(), allowed.end()))
        .allow_negative_numbers(true)
        .value_parser(move |text: &str| number_in(text, &allowed))
}

fn number_in(text: &str, allowed: &RangeInclusive<usize>) -> Result<usize, String> {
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
