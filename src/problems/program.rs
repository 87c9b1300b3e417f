//! A user's own program.

use std::path::PathBuf;

use clap::Arg;

use crate::prelude::*;
use crate::program::{Follower, Launch, Python, Run};

pub const SAMPLES: [(&str, &str); 3] = [
    ("word-search", include_str!("../../assets/samples/word_search.py")),
    ("segments", include_str!("../../assets/samples/segments.py")),
    ("palindromes", include_str!("../../assets/samples/palindromes.py")),
];
/// The option of `check` that names the problem.
pub const SOLVES: &str = "solves";
const ARGUMENTS: &str = "ARGS";

pub const ENTRY: CatalogEntry = CatalogEntry {
    name: "program",
    about: "Watch your own program",
    algorithms: &[Algorithm {
        name: "own",
        about: "Whatever the program does",
        deliberate_bug: false,
        first_label: 0,
        start: |instance, _| {
            Box::new(
                Followed::of(instance).expect("an entry reads its own instances").start.clone(),
            )
        },
    }],
    examples: &["palindromes", "segments --call 'split(\"nowhere\", [])'"],
    arguments: || {
        let option = |id: &'static str, value, help| {
            Arg::new(id).long(id).value_name(value).help(help).allow_hyphen_values(true)
        };
        let file = Arg::new(arguments::FILE)
            .value_parser(clap::value_parser!(PathBuf))
            .value_hint(clap::ValueHint::FilePath);
        vec![
            file.help("A Python file, or a sample: word-search, segments or palindromes"),
            option("call", "EXPRESSION", "What to run after the file has defined its functions, as in 'solve(6)'"),
            option("function", "NAME", "The function whose calls are the steps [default: the one that calls itself]"),
            option("variable", "NAME", "The variable that holds the choices [default: the one that changes by one]"),
            option("input", "TEXT", "What the program reads as its input"),
            Arg::new(ARGUMENTS).num_args(1..).last(true).help("The program's arguments; without a file, a command that prints `@ DEPTH CHOICE` after each placement"),
        ]
    },
    read,
};

pub struct Followed {
    title: String,
    run: Arc<Run>,
    pub start: Follower,
}

impl Followed {
    /// A line of its source, counted from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        self.run.source.get(number as usize - 1).map(String::as_str)
    }

    pub fn of(instance: &dyn Instance) -> Option<&Self> {
        (instance as &dyn std::any::Any).downcast_ref()
    }
}

fn read(arguments: &Arguments) -> Result<Arc<dyn Instance>, ArgumentError> {
    let (words, origin): (Vec<String>, _) = (arguments.all(ARGUMENTS), arguments.origin);
    let file =
        arguments.get::<PathBuf>(arguments::FILE).or(words.is_empty().then(|| SAMPLES[0].0.into()));
    let load = |word: PathBuf| {
        let (path, source) = arguments.file_or_sample(&word, &SAMPLES)?;
        let other =
            "only Python is followed by itself; compile it, and run `backtrack program -- COMMAND`";
        if path.extension().is_some_and(|own| {
            ["c", "cc", "cpp", "java", "js", "rs"].iter().any(|other| own == *other)
        }) {
            return Err(ArgumentError::Usage(other.to_owned()));
        }
        Ok(Python {
            path: std::path::absolute(&path).unwrap_or(path),
            source,
            call: arguments.get("call"),
        })
    };
    let python = file.map(load).transpose()?;
    let name =
        python.as_ref().map_or_else(|| words[0].clone().into(), |python| python.path.clone());
    let mut command: Vec<_> = python
        .iter()
        .flat_map(|python| ["python".to_owned(), python.path.display().to_string()])
        .chain(words.clone())
        .collect();
    command.extend(
        ["call", "input"]
            .into_iter()
            .filter_map(|id| Some(format!("--{id}={}", arguments.get::<String>(id)?))),
    );
    let command = command.iter().map(|word| format!("{word:?}")).collect::<Vec<_>>().join(" ");
    if origin.consent.as_ref().is_some_and(|agrees| !agrees(&command)) {
        return Err(ArgumentError::Input(format!(
            "the lesson would run {command}; open it in a terminal, and agree to that"
        )));
    }
    let input = arguments
        .get::<String>("input")
        .map_or(String::new(), |text| text.replace("\\n", "\n") + "\n");
    let solves = arguments.matches.try_get_one::<String>(SOLVES).ok().flatten();
    let clues = [python.as_ref().map(|python| &python.source), solves]
        .into_iter()
        .flatten()
        .map(String::as_str);
    let file_name = name.file_name().unwrap_or_default().to_string_lossy();
    let is_about_queens =
        clues.chain([&*file_name]).any(|clue| clue.to_lowercase().contains("queen"));
    let launch = Launch {
        is_about_queens,
        python,
        arguments: words,
        folder: origin.folder.clone(),
        input,
        function: arguments.get("function"),
        variable: arguments.get("variable"),
    };
    let run = Run::start(launch).map_err(ArgumentError::Input)?;
    let start = Follower::new(run.clone()).map_err(ArgumentError::Input)?;
    let title = readable::as_title(&file_name, 30);
    Ok(Arc::new(Followed { title, run, start }))
}

impl Instance for Followed {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn failure(&self) -> Option<String> {
        self.run.complaint()
    }
}
