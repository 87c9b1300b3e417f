//! A problem's arguments as words: their grammar, and the way from text and back.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use crate::constraints::Strategy;
use crate::instance::arguments::{FILE, ITEMS, SIZE};
use crate::instance::{ArgumentError, CatalogEntry, Origin};
use crate::problems::entries;

pub const ALGORITHM: &str = "algorithm";

/// Takes what [`CatalogEntry::algorithm`] does, and offers only those that the entry lists.
#[derive(Clone)]
struct AlgorithmName(&'static CatalogEntry);

impl TypedValueParser for AlgorithmName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        match value.to_str().and_then(|name| self.0.algorithm(name)) {
            Some(algorithm) => Ok(algorithm.name.to_owned()),
            None if self.0.has_strategies() && value.to_string_lossy().contains('+') => {
                (|name: &str| name.parse::<Strategy>().map(|strategy| strategy.to_string()))
                    .parse_ref(command, argument, value)
            }
            None => PossibleValuesParser::new(self.possible_values().into_iter().flatten())
                .parse_ref(command, argument, value),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            self.0.algorithms.iter().map(|known| PossibleValue::new(known.name).help(known.about)),
        ))
    }
}

/// A problem as a subcommand.
pub fn command(entry: &'static CatalogEntry) -> Command {
    let algorithm = Arg::new(ALGORITHM)
        .long(ALGORITHM)
        .short('a')
        .value_name("NAME")
        .help(if entry.has_strategies() {
            "How to search; plain, backjump, forward and arc also take +mrv, +degree and +lcv"
        } else {
            "How to search"
        })
        .hide(entry.algorithms.len() == 1)
        .value_delimiter(',')
        .value_parser(AlgorithmName(entry))
        .default_value(entry.algorithms[0].name);
    let command = Command::new(entry.name).about(entry.about).next_help_heading("Search");
    command.args((entry.arguments)()).arg(algorithm).next_help_heading(None)
}

/// The words of a text such as `maze 'my maze.txt'`.
pub fn split(text: &str) -> Result<Vec<String>, ArgumentError> {
    let unclosed = || ArgumentError::Usage("a quotation mark is not closed".to_owned());
    shlex::split(&keeping_backslashes(text)).ok_or_else(unclosed)
}

pub fn entry(name: &str) -> Result<&'static CatalogEntry, ArgumentError> {
    entries().find(|entry| entry.name == name).ok_or_else(|| {
        let names: Vec<_> = entries().map(|entry| entry.name).collect();
        ArgumentError::Usage(format!("a search starts with one of {}", names.join(", ")))
    })
}

/// The problem that the first word names, and its arguments.
pub fn parse(words: &[String]) -> Result<(&'static CatalogEntry, ArgMatches), ArgumentError> {
    let entry = entry(words.first().map_or("", String::as_str))?;
    let matches =
        command(entry).disable_help_flag(true).try_get_matches_from(words).map_err(|error| {
            let message = error.to_string();
            let cause = message.split("\n\n").next().unwrap_or_default();
            ArgumentError::Usage(cause.split_whitespace().skip(1).collect::<Vec<_>>().join(" "))
        })?;
    Ok((entry, matches))
}

/// The arguments as they were typed, with a file's whole path, and with one value replaced.
pub fn typed(
    entry: &CatalogEntry,
    matches: &ArgMatches,
    origin: &Origin,
    replaced: Option<(&str, usize)>,
) -> Vec<String> {
    let mut words = Vec::new();
    for argument in (entry.arguments)() {
        let (id, option) = (argument.get_id().as_str(), argument.get_long());
        if option.is_some()
            && matches.value_source(id) == Some(ValueSource::DefaultValue)
            && replaced.is_none_or(|own| own.0 != id)
        {
            continue;
        }
        let mut values: Vec<_> = matches
            .get_raw(id)
            .into_iter()
            .flatten()
            .map(|value| value.display().to_string())
            .collect();
        let is_changed = |&(changed, _): &(&str, usize)| {
            changed == id || changed == SIZE && id.starts_with(ITEMS)
        };
        if let Some((first, (_, value))) = values.first_mut().zip(replaced.filter(is_changed)) {
            *first = value.to_string();
        }
        words.extend((argument.is_last_set() && !values.is_empty()).then(|| "--".to_owned()));
        words.extend(values.into_iter().map(|value| {
            match option {
                Some(option) => format!("--{option}={value}"),
                None if id == FILE => origin
                    .locate(value.as_ref())
                    .canonicalize()
                    .map_or(value, |path| path.display().to_string()),
                None => value,
            }
        }));
    }
    words
}

/// Outside quotes, a backslash before a letter escapes nothing: it is a Windows folder's.
fn keeping_backslashes(text: &str) -> String {
    let (mut kept, mut quote, mut characters) = (String::new(), None, text.chars().peekable());
    while let Some(character) = characters.next() {
        kept.push(character);
        match (character, quote) {
            ('\\', None | Some('"')) => {
                let is_escape = |next: &char| !next.is_alphanumeric() && !"._".contains(*next);
                kept.push(characters.next_if(is_escape).unwrap_or('\\'));
            }
            ('"' | '\'', None) => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    kept
}
