//! `check`: whether a user's program solves a problem, and if not, where it goes wrong.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::show::Screen;
use super::verb::{self, Exit, Named, Verb, usage};
use crate::catalog::{self, NamedSearch};
use crate::instance::Task;
use crate::problems::program::{ENTRY, Followed, SOLVES};
use crate::program::check::{Verdict, check};
use crate::scene::{Role, Sentence};
use crate::terminal;
use crate::timeline::Position;

const LONGEST_SEEK: Duration = Duration::from_secs(10);
const WRONG: u8 = 1;
const UNCLEAR: u8 = 3;
const EXAMPLES: &[&str] = &[
    "program solver.py --solves 'queens 8'",
    "program solver.py --call 'solve(6)' --solves 'queens 6' --json",
];

pub const VERB: Verb = Verb {
    name: "check",
    about: "Judge your program, and find where it goes wrong",
    examples: EXAMPLES,
    ending: None,
    options: |command: Command| {
        let program = verb::keeping_about(
            catalog::command(&ENTRY).about("Check your own program"),
            Check::augment_args,
        );
        let examples = verb::examples(EXAMPLES.iter().map(|example| format!("check {example}")));
        command
            .subcommand(program.after_help(examples))
            .subcommand_required(true)
            .arg_required_else_help(true)
            .disable_help_subcommand(true)
    },
    run,
};

#[derive(Args)]
struct Check {
    /// What it should solve: queens, sudoku, maze, subsets, permutations, combinations or subset-sum, with its arguments; given the name alone, it suggests them
    #[arg(id = SOLVES, long = SOLVES, value_name = "SEARCH")]
    solves: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    screen: Screen,
}

fn run(matches: &ArgMatches) -> Result<()> {
    let options = Check::from_arg_matches(matches.subcommand().map_or(matches, |(_, own)| own))?;
    let named: NamedSearch =
        options.solves.parse().map_err(|error| usage(format!("--solves: {error}")))?;
    let known = "--solves takes queens (with no --queen), sudoku, maze, subsets, permutations, combinations or subset-sum";
    let task = named.instance.task(named.algorithm).ok_or_else(|| usage(known))?;
    // Algorithms write their choices differently, but only a maze's differ in what they find.
    let reference = if matches!(task, Task::Maze { .. }) {
        named
    } else {
        named.by(&named.entry.algorithms[0]).map_err(usage)?
    };
    // A program that cannot be run has not been found wrong.
    let program = Named::new(matches).search().map_err(|error| usage(error.to_string()))?;
    let followed = Followed::of(&*program.instance).ok_or_else(|| usage("name a program"))?;
    let finding = check(&followed.start, task, reference.start());
    let line = finding.line.map_or(String::new(), |line| format!(" in line {line}"));
    let (heading, code) = match finding.verdict {
        Verdict::Right => ("Right".to_owned(), 0),
        Verdict::Wrong => (format!("Wrong{line}"), WRONG),
        Verdict::Unclear => ("Unclear".to_owned(), UNCLEAR),
    };
    if let Some(step) = finding.step.filter(|_| !options.json && terminal::check().is_ok()) {
        let mut app = options.screen.app(vec![program.clone()]);
        app.session.playback.faulty_line = finding.line;
        app.session.playback.go(Position::Step(step.into()));
        app.session.playback.work(LONGEST_SEEK, app.session.options)?;
        app.session.notice = Some(
            Sentence::new(Role::Rejected, heading.clone()).then(format!(". {}", finding.message)),
        );
        options.screen.run(app)?;
    }
    let mut out = io::stdout().lock();
    if options.json {
        writeln!(out, "{}", serde_json::to_string(&finding)?)?;
    } else {
        writeln!(out, "{heading}. {}", finding.message.replace(char::is_control, "?"))?;
        if let Some((line, text)) = finding.line.and_then(|line| Some((line, followed.line(line)?)))
        {
            writeln!(out, "{line:>5} | {text}")?;
        }
    }
    if code == 0 { Ok(()) } else { Err(Exit(code).into()) }
}
