//! `solve`: the solutions, as they are found.

use std::io::Write;

use anyhow::Result;
use clap::{ArgMatches, Args, FromArgMatches};

use super::lines::Lines;
use super::verb::{self, Named, Verb};
use crate::scene::numbers::{counted, grouped};
use crate::search::{Count, EventKind, Goal};
use crate::timeline::{Notation, Walk};

/// Where solutions lie closer than this many strides, plain steps beat sizing up subtrees.
const STRIDES: usize = 64;
/// Too short a way for the stepper to try skipping.
const STRIDE: Count = 2000;

pub const VERB: Verb = Verb {
    name: "solve",
    about: "Print the solutions, and how many there are",
    examples: &[
        "queens 6",
        "queens 8 --distinct",
        "queens 28 --limit 1",
        "combinations 5 3 --json",
    ],
    problem_suffix: Some("--limit 3"),
    options: Solve::augment_args,
    run,
};

#[derive(Args)]
struct Solve {
    /// Stop after this many solutions
    #[arg(long, value_name = "K")]
    limit: Option<Count>,
    /// For queens: one solution from each class of rotations and reflections
    #[arg(long)]
    distinct: bool,
    /// Print the solution lines of the JSON trace
    #[arg(long)]
    json: bool,
}

fn run(matches: &ArgMatches) -> Result<()> {
    let (options, search) = (Solve::from_arg_matches(matches)?, Named::new(matches).search()?);
    if options.distinct {
        drop(search.distinct_counter()?);
    }
    let (mut walker, mut out) = (search.start(), verb::stdout());
    let mut lines = Lines::new(Notation::Json, &*walker);
    let mut printed = 0;
    while Some(printed) != options.limit && next_solution(&mut *walker, &mut out)? {
        if options.distinct
            && !walker.portrait().thumbnail.is_some_and(|board| board.leads_its_class())
        {
            continue;
        }
        printed += 1;
        if options.json {
            out.write_all(lines.of(&*walker))?;
        } else {
            let (portrait, counters) = (walker.portrait(), walker.counters());
            writeln!(
                out,
                "Solution {} at step {}: {}",
                grouped(counters.solutions),
                grouped(counters.step),
                portrait.line
            )?;
            if !portrait.drawing.is_empty() {
                writeln!(out, "{}", portrait.drawing)?;
            }
        }
    }
    if !options.json {
        let total =
            counted(printed, if options.distinct { "distinct solution" } else { "solution" });
        let stopped = if walker.event() == EventKind::Done { "" } else { " (stopped at --limit)" };
        writeln!(out, "{total}{stopped}")?;
    }
    Ok(out.flush()?)
}

/// Walks on to the next solution, if there is one. Before a long walk, `out` is flushed.
fn next_solution(walker: &mut dyn Walk, out: &mut impl Write) -> Result<bool> {
    let number = walker.counters().solutions + 1;
    for stride in 0..=STRIDES {
        let mut goal = Goal::step(walker.counters().step + STRIDE);
        if stride == STRIDES {
            out.flush()?;
            goal = Goal::END;
        }
        walker.advance(goal.or_solution(number), Count::MAX, None);
        if walker.counters().solutions == number || walker.event() == EventKind::Done {
            break;
        }
    }
    Ok(walker.counters().solutions == number)
}
