//! `export`: the screen's pictures as files.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use indicatif::{DecimalBytes, HumanDuration};
use ratatui::layout::Size;

use super::show::Appearance;
use super::verb::{Ending, Named, Verb};
use super::verb::{Exit, examples, usage};
use super::{lesson, progress};
use crate::app::{Look, PanelId};
use crate::export::{Existing, Format, Job, Resolution, TreeOptions};
use crate::lesson::Lesson;
use crate::timeline::Position;
use crate::ui::SMALLEST;

const LARGEST: Size = Size::new(300, 100);
const FASTEST_FILM: f64 = 50.0;
const LESSON_EXAMPLE: &str = "lesson first-steps --output first-steps.html";

pub const VERB: Verb = Verb {
    name: "export",
    about: "Write a film or a web page of a range, a picture of a step, or a figure of the tree",
    examples: &[
        "queens 6 --output six.gif",
        "queens 8 --from 18 --panel board --theme projector --output board.svg",
        "queens 8 --to end --every 100 --output all.cast",
        "queens 4 --panel tree --output tree.svg",
        "queens 4 --to end --output four.html",
        LESSON_EXAMPLE,
    ],
    ending: Some(Ending::With("--from 9 --output frame.png --force")),
    options: |command| Export::augment_args(command).subcommand(lesson_command()),
    run,
};

#[derive(Args)]
struct Export {
    /// The file to write (required): .html, .gif, .cast, .png, .svg, .tex or .dot
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The first step, or the only one: a step (982), solution:3, place:3,4, 50% or end [default: 0; for the tree, end]
    #[arg(long, visible_alias = "at", value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<Position>,
    /// The last step [default: the next solution]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    to: Option<Position>,
    /// Show only every Kth step
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// The size in terminal cells [default: 80x24; for a page, 100x26; for the board alone, 56x27]
    #[arg(long, value_name = "COLSxROWS", value_parser = size)]
    size: Option<Size>,
    /// The pixels of a GIF: a cell is 7, 10 or 20 wide [default: medium; over 500 steps, low]
    #[arg(long)]
    resolution: Option<Resolution>,
    /// Draw one panel, and not the whole screen
    #[arg(long)]
    panel: Option<PanelId>,
    /// Fold the tree below this depth [default: the deepest that can be read]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(1..))]
    depth: Option<u16>,
    /// Number the nodes of the tree in visiting order
    #[arg(long)]
    numbers: bool,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    appearance: Appearance,
}

fn lesson_command() -> Command {
    let lesson = Arg::new("lesson")
        .value_name("NAME or FILE")
        .help("A built-in lesson, or a TOML file")
        .value_parser(clap::value_parser!(PathBuf))
        .required(true);
    Command::new("lesson")
        .about("A whole lesson as a web page, with its text and its questions")
        .arg(lesson)
        .after_help(examples([format!("export {LESSON_EXAMPLE}")].into_iter()))
}

/// The lesson that is named in place of a problem, if one is.
fn named_lesson(matches: &ArgMatches, options: &Export, format: Format) -> Result<Option<Lesson>> {
    let named = matches.subcommand_matches("lesson");
    let Some(path) = named.and_then(|named| named.get_one::<PathBuf>("lesson")) else {
        return Ok(None);
    };
    if format != Format::Page {
        return Err(usage("a lesson becomes a web page: the name of the file must end in .html"));
    }
    if options.from.or(options.to).is_some() || options.every > 1 || options.panel.is_some() {
        return Err(usage(
            "a lesson names its own steps and panels: leave out --from, --to, --every and --panel",
        ));
    }
    lesson::open(path).map(Some)
}

fn size(text: &str) -> Result<Size, String> {
    let parse =
        |(width, height): (&str, &str)| Some(Size::new(width.parse().ok()?, height.parse().ok()?));
    let is_allowed = |size: &Size| {
        (SMALLEST.width..=LARGEST.width).contains(&size.width)
            && (SMALLEST.height..=LARGEST.height).contains(&size.height)
    };
    let size = text.split_once(['x', 'X']).and_then(parse).filter(is_allowed);
    size.ok_or_else(|| format!("give columns and rows, from {SMALLEST} to {LARGEST}"))
}

/// The signal that has asked the program to end, caught from the first look at it on. Until
/// then there is no half-written file to clear away.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| {
    let caught = Arc::default();
    #[cfg(unix)]
    let hangup = [signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let hangup = [];
    for &signal in signal_hook::consts::TERM_SIGNALS.iter().chain(&hangup) {
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
    }
    caught
});

fn run(matches: &ArgMatches) -> Result<()> {
    let options = Export::from_arg_matches(matches)?;
    let output = options
        .output
        .clone()
        .ok_or_else(|| usage("name the file to write, as in --output search.gif"))?;
    let format = Format::of(&output).ok_or_else(|| {
        usage("the name of the file must end in .html, .gif, .cast, .png, .svg, .tex or .dot")
    })?;
    let lesson = named_lesson(matches, &options, format)?;
    let searches = match &lesson {
        Some(lesson) => lesson.stops[0].searches.clone(),
        None => Named::new(matches).searches()?,
    };
    let speed = options.appearance.speed.unwrap_or_default();
    let is_still = matches!(format, Format::Png | Format::Svg);
    let is_figure = matches!(format, Format::Dot | Format::Tikz)
        || is_still && options.panel == Some(PanelId::Tree);
    let tree = is_figure.then(|| TreeOptions {
        depth: options.depth.map(Into::into),
        skips_rejections: options.appearance.options().skip_rejections,
        shows_numbers: options.numbers,
    });
    if !is_figure && (options.depth.is_some() || options.numbers) {
        return Err(usage(
            "--depth and --numbers are for a figure: --panel tree, as .svg, .png, .tex or .dot",
        ));
    }
    if format != Format::Gif && options.resolution.is_some() {
        return Err(usage(
            "--resolution is for a .gif; to change the size of this file, use --size",
        ));
    }
    if is_still && !is_figure && options.to.is_some() {
        return Err(usage("a PNG or SVG shows one step: name it with --from, and not --to"));
    }
    if searches.len() > 1 && (is_figure || options.panel.is_some()) {
        return Err(usage("a tree or a single panel shows one algorithm; name only one"));
    }
    if format != Format::Page && speed.interval().as_secs_f64() * FASTEST_FILM < 0.999 {
        return Err(usage(format!(
            "a film shows at most {FASTEST_FILM} steps a second; to go faster, use --every K"
        )));
    }
    let usual_size = match (options.panel, format) {
        (Some(PanelId::Board), _) => Size::new(56, 27),
        (None, Format::Page) => Size::new(100, 26),
        _ => Size::new(80, 24),
    };
    let job = Job {
        searches,
        lesson,
        format,
        output,
        existing: if options.force { Existing::Replace } else { Existing::Keep },
        from: options.from,
        to: options.to,
        every: options.every.into(),
        speed,
        size: options.size.unwrap_or(usual_size),
        resolution: options.resolution,
        panel: options.panel,
        tree,
        look: options.appearance.look(Look::default()),
        options: options.appearance.options(),
    };
    let carry_on = || match SIGNAL.load(Ordering::Relaxed) {
        0 => Ok(()),
        signal => Err(Exit::by_signal(signal as i32).into()),
    };
    let (steps, remarks) = progress::shown("Exporting", |progress| job.run(progress, &carry_on))?;
    for remark in remarks {
        writeln!(std::io::stderr(), "{remark}")?;
    }
    if std::io::stderr().is_terminal() {
        let bytes = DecimalBytes(job.output.metadata()?.len());
        let played = speed.interval().mul_f64(steps.div_ceil(job.every) as f64);
        let length = if matches!(format, Format::Gif | Format::Cast) {
            format!(", {}", HumanDuration(played))
        } else {
            String::new()
        };
        writeln!(std::io::stderr(), "Wrote {}: {bytes}{length}.", job.output.display())?;
    }
    Ok(())
}
