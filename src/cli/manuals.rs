//! `completions` and `man`: the command line, described to shells and to man.

use std::io::Write;

use anyhow::Result;
use clap::{ArgMatches, Args, FromArgMatches};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::verb::{self, Verb};
use crate::app::keys::TABLE;

pub const COMPLETIONS: Verb = Verb {
    name: "completions",
    about: "Print the tab completions for a shell",
    examples: &["bash", "zsh", "fish"],
    ending: None,
    options: Completions::augment_args,
    run: completions,
};

pub const MAN: Verb = Verb {
    name: "man",
    about: "Print the manual page",
    examples: &[""],
    ending: None,
    options: std::convert::identity,
    run: man,
};

#[derive(Args)]
struct Completions {
    /// The shell
    shell: Shell,
}

fn completions(matches: &ArgMatches) -> Result<()> {
    // The generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(
        Completions::from_arg_matches(matches)?.shell,
        &mut super::command(),
        "backtrack",
        &mut script,
    );
    Ok(std::io::stdout().write_all(&script)?)
}

/// One page for everything: a section for each problem and verb, and one for the keys.
fn man(_: &ArgMatches) -> Result<()> {
    let (mut out, mut command) = (verb::stdout(), super::command().disable_help_subcommand(true));
    command.build();
    let page = Man::new(command.clone());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    page.render_options_section(&mut out)?;
    let mut roff = Roff::new();
    roff.control("SH", ["PROBLEMS AND VERBS"]);
    for subcommand in command.get_subcommands() {
        roff.control("SS", [subcommand.get_name()]);
        roff.text([roman(subcommand.get_about().map(ToString::to_string).unwrap_or_default())]);
        let is_shared = |argument: &clap::Arg| {
            command.get_arguments().any(|shared| shared.get_help() == argument.get_help())
        };
        for argument in subcommand
            .get_arguments()
            .filter(|argument| !is_shared(argument) && argument.get_id() != "help")
        {
            let values: Vec<_> = argument
                .get_possible_values()
                .iter()
                .map(|value| value.get_name().to_owned())
                .collect();
            let values =
                if values.is_empty() { String::new() } else { format!(": {}", values.join(", ")) };
            let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
            roff.control("TP", []).text([bold(argument.to_string())]).text([roman(help + &values)]);
        }
        let examples = subcommand.get_after_help().map(ToString::to_string).unwrap_or_default();
        roff.control("PP", []).control("nf", []).text([roman(examples)]).control("fi", []);
    }
    roff.control("SH", ["KEYS"]);
    for section in TABLE {
        roff.control("SS", [section.title]);
        for binding in section.bindings {
            roff.control("TP", [])
                .text([bold(binding.key_names().join("  "))])
                .text([roman(binding.help)]);
        }
    }
    roff.to_writer(&mut out)?;
    Ok(out.flush()?)
}
