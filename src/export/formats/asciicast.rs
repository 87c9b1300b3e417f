//! Frames as an asciicast, version 2.
//!
//! The escapes come from anstyle. Crossterm's would follow `NO_COLOR`, and its override is global
//! to the process.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstyle::{Effects, RgbColor, Style};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Modifier;
use serde_json::json;

use super::Film;
use super::color::{self, Paper};
use super::grid::{self, Part};

const CLEAR_AND_HIDE_CURSOR: &str = "\x1b[2J\x1b[?25l";
const RESET_AND_SHOW_CURSOR: &str = "\x1b[0m\x1b[?25h";

const EFFECTS: [(Modifier, Effects); 6] = [
    (Modifier::BOLD, Effects::BOLD),
    (Modifier::DIM, Effects::DIMMED),
    (Modifier::ITALIC, Effects::ITALIC),
    (Modifier::UNDERLINED, Effects::UNDERLINE),
    (Modifier::REVERSED, Effects::INVERT),
    (Modifier::CROSSED_OUT, Effects::STRIKETHROUGH),
];

/// Starts a recording in which each frame prints only the cells that changed.
pub fn asciicast<'a>(
    out: impl Write + 'a,
    size: Size,
    paper: Paper,
) -> io::Result<Box<dyn Film + 'a>> {
    grid::check(size)?;
    let palette: Vec<_> = (0..16).map(color::indexed).map(color::hex).collect();
    let header = json!({
        "version": 2,
        "width": size.width,
        "height": size.height,
        "env": { "TERM": "xterm-256color" },
        "theme": {
            "fg": color::hex(paper.foreground),
            "bg": color::hex(paper.background),
            "palette": palette.join(":"),
        },
    });
    let mut cast = Cast {
        out: BufWriter::new(out),
        size,
        paper,
        screen: vec![None; usize::from(size.width) * usize::from(size.height)],
        style: Style::new(),
        clock: Duration::ZERO,
    };
    writeln!(cast.out, "{header}")?;
    cast.print(CLEAR_AND_HIDE_CURSOR)?;
    Ok(Box::new(cast))
}

struct Cast<W: Write> {
    out: BufWriter<W>,
    size: Size,
    paper: Paper,
    /// What the player shows so far.
    screen: Vec<Option<(Cell, Part)>>,
    /// The style that the player would print in.
    style: Style,
    clock: Duration,
}

impl<W: Write> Cast<W> {
    fn print(&mut self, text: &str) -> io::Result<()> {
        let (seconds, micros) = (self.clock.as_secs(), self.clock.subsec_micros());
        writeln!(self.out, r#"[{seconds}.{micros:06},"o",{}]"#, json!(text))
    }
}

impl<W: Write> Film for Cast<W> {
    fn frame(&mut self, frame: &Buffer, shown_for: Duration) -> io::Result<()> {
        let mut text = Vec::new();
        let mut cursor = None;
        let positions = Rect::from((Position::ORIGIN, self.size)).positions();
        let slots = grid::slots(frame, self.size).zip(positions);
        for ((slot, position), shown) in slots.zip(&mut self.screen) {
            if shown.as_ref().is_some_and(|(cell, part)| (cell, *part) == (slot.cell, slot.part)) {
                continue;
            }
            *shown = Some((slot.cell.clone(), slot.part));
            if slot.part == Part::RightHalf {
                continue;
            }
            // After a wide character this always holds, so a player that disagrees about its
            // width does not shift the rest of the row.
            if cursor != Some(position) {
                write!(text, "\x1b[{};{}H", position.y + 1, position.x + 1)?;
            }
            let style = style(slot.cell, self.paper);
            write_restyle(&mut text, self.style, style)?;
            text.extend(slot.text.bytes());
            self.style = style;
            cursor = Some(Position::new(position.x + 1, position.y));
        }
        if !text.is_empty() {
            self.print(&String::from_utf8_lossy(&text))?;
        }
        self.clock = self.clock.saturating_add(shown_for);
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        // This event holds the last frame for its time. It leaves the prompt below the picture
        // where there is room, and unlike a newline never scrolls.
        let below = self.size.height + 1;
        self.print(&format!("\x1b[{below};1H{RESET_AND_SHOW_CURSOR}"))?;
        self.out.flush()
    }
}

/// Colors are spelled out, since a terminal that plays the cast ignores the header's theme.
fn style(cell: &Cell, paper: Paper) -> Style {
    let rgb = |color, reset| {
        let [red, green, blue] = color::resolve(color, reset);
        Some(RgbColor(red, green, blue).into())
    };
    let effects = EFFECTS
        .into_iter()
        .filter(|&(modifier, _)| cell.modifier.contains(modifier))
        .fold(Effects::new(), |all, (_, effect)| all | effect);
    Style::new()
        .fg_color(rgb(cell.fg, paper.foreground))
        .bg_color(rgb(cell.bg, paper.background))
        .effects(effects)
}

fn write_restyle(out: &mut impl Write, from: Style, to: Style) -> io::Result<()> {
    if from.get_effects() != to.get_effects() {
        return write!(out, "{}{to}", anstyle::Reset);
    }
    let changed = |old, new: Option<_>| new.filter(|_| new != old);
    let change = Style::new()
        .fg_color(changed(from.get_fg_color(), to.get_fg_color()))
        .bg_color(changed(from.get_bg_color(), to.get_bg_color()));
    write!(out, "{change}")
}
