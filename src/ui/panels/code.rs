//! The program, with its current line and its variables.

use std::borrow::Cow;

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::panel::{Panel, View};
use crate::scene::{Code, Language, Role, Sentence};
use crate::ui::canvas::{Canvas, below, middle, row, scroll, width};
use crate::ui::layout::Offer;
use crate::ui::{Theme, text};

const MARKER_WIDTH: u16 = 2;
/// Longer lines are cut, and longer programs scroll.
const LARGEST: Size = Size::new(90, 26);
/// Columns beyond these serve few lines.
const USUAL_WIDTH: u16 = 64;
const KEYWORDS: [&str; 24] = [
    "and", "break", "class", "continue", "def", "del", "elif", "else", "for", "if", "in", "int",
    "is", "lambda", "new", "not", "or", "pass", "return", "static", "until", "void", "while",
    "yield",
];

pub const PANEL: Panel = Panel {
    title: |view| match code(view).language {
        Language::Pseudo => "Code".to_owned(),
        language => format!("Code: {}", language.name()),
    },
    offers,
    growth: [1, 1],
    draw,
    caption: |_| None,
};

/// A question shows the program too, without its line.
fn code<'a>(view: &View<'a>) -> &'a Code {
    &view.lane.animation.pictured().code
}

/// With `is_narrow`, real code is indented half as far, and its comment moves up.
fn line(code: &Code, index: usize, is_narrow: bool) -> Cow<'_, str> {
    let line = &code.lines[index];
    if !is_narrow || code.language == Language::Pseudo {
        return line.into();
    }
    let (indent, text) = line.split_at(line.len() - line.trim_start_matches(' ').len());
    (indent[indent.len() / 2..].to_owned() + &text.replacen("  # ", " # ", 1)).into()
}

/// The columns left of the code: the marker, and any line number.
fn margin(code: &Code) -> u16 {
    MARKER_WIDTH + if code.is_numbered { code.lines.len().max(1).ilog10() as u16 + 1 } else { 0 }
}

fn size(code: &Code, is_narrow: bool) -> Size {
    let widest =
        (0..code.lines.len()).map(|index| width(&line(code, index, is_narrow))).max().unwrap_or(0);
    let rows = code.lines.len().min(999) as u16 + u16::from(code.language != Language::Pseudo);
    Size::new((margin(code) + widest).min(LARGEST.width), rows)
}

/// Real code was asked for, so all of it is worth much; but a few lines will do.
fn offers(view: &View, _: Size) -> Vec<Offer> {
    let (code, size) = (code(view), size(code(view), true));
    if code.lines.is_empty() {
        return Vec::new();
    }
    if code.language == Language::Pseudo {
        return vec![Offer { size, worth: 1800 }];
    }
    let whole = size.height.min(LARGEST.height);
    let offer = |(width, height): (u16, u16)| {
        let (width, height) = (width.min(size.width), height.min(whole));
        Offer::new(
            width,
            height,
            300 + 120 * u32::from(height.min(14))
                + 400 * u32::from(height == whole)
                + 2500 * u32::from(width.min(USUAL_WIDTH)) / u32::from(size.width.min(USUAL_WIDTH))
                + 12 * u32::from(width.saturating_sub(USUAL_WIDTH)),
        )
    };
    [36, 40, 46, USUAL_WIDTH, size.width]
        .into_iter()
        .flat_map(|width| [6, 8, 10, 12, 14, whole].map(|height| (width, height)))
        .map(offer)
        .collect()
}

fn draw(view: &View, area: Rect, canvas: &mut Canvas) {
    let (code, theme) = (code(view), canvas.theme);
    let is_narrow = size(code, false).width > area.width;
    let pairs = code.variables.iter().filter(|_| view.event.is_some());
    let variables = pairs.fold(Sentence::plain(""), |sentence, (name, value)| {
        sentence
            .with(Role::Muted, format!("{name}="))
            .with(Role::Given, value.replace(", ", ","))
            .then(" ")
    });
    let size = size(code, is_narrow);
    let spare = area.height.saturating_sub(size.height).max(area.height / 8);
    let variable_rows = text::height(&variables, area.width.saturating_sub(1))
        .min(spare + 1)
        .max(u16::from(code.language != Language::Pseudo));
    let lines = Rect { height: area.height.saturating_sub(variable_rows), ..area };
    let block = middle(lines, size.width + 1, code.lines.len().min(999) as u16);
    text::paragraph(
        &variables,
        Rect {
            x: block.x + 1,
            width: area.right().saturating_sub(block.x + 1),
            ..below(area, lines.height)
        },
        canvas,
    );
    let hidden = code.lines.len() - usize::from(block.height);
    let first = scroll(code.current.unwrap_or(0), block.height.into(), code.lines.len());
    let first = first.saturating_add_signed(view.app.session.panels.code_scroll).min(hidden);
    for (offset, index) in (0..block.height).zip(first..) {
        let (area, line) = (row(block, offset), line(code, index, is_narrow));
        let is_detail = view.app.session.playback.detail.is_some();
        let lit = view
            .event
            .filter(|_| code.current == Some(index))
            .map(|event| theme.chip(if is_detail { Role::Asked } else { Role::of(event) }));
        if let Some(style) = lit {
            canvas.fill(area, ' ', style);
            canvas.glyph(area.x, area.y, '►', style);
        }
        if code.is_numbered {
            let number = format!("{:1$}", index + 1, usize::from(margin(code) - MARKER_WIDTH));
            canvas.text(area.x + 1, area.y, &number, lit.unwrap_or(theme.faint()));
            if view.app.session.playback.faulty_line == Some(index as u32 + 1) {
                canvas.text(area.x + 1, area.y, &(number + "!"), theme.chip(Role::Wrong));
            }
        }
        let (mut x, comment) =
            (area.x + margin(code), line.find(code.language.comment()).unwrap_or(line.len()));
        let is_word = |sign: char| sign.is_alphanumeric() || sign == '_';
        for (part, is_comment) in [(&line[..comment], false), (&line[comment..], true)] {
            for piece in part.split_inclusive(|sign| !is_word(sign)) {
                let (word, rest) =
                    piece.split_at(piece.trim_end_matches(|sign| !is_word(sign)).len());
                x = canvas.text(
                    x,
                    area.y,
                    word,
                    lit.unwrap_or_else(|| highlight(word, is_comment, theme)),
                );
                x = canvas.text(
                    x,
                    area.y,
                    rest,
                    lit.unwrap_or_else(|| highlight("", is_comment, theme)),
                );
            }
        }
        if x > area.right() {
            canvas.glyph(area.right() - 1, area.y, '…', lit.unwrap_or(theme.faint()));
        }
    }
}

/// The three parts of the pattern have the colors of their events.
fn highlight(word: &str, is_comment: bool, theme: Theme) -> Style {
    theme.ink(match word {
        "choose" => Role::Placed,
        "explore" => Role::Chosen,
        "unchoose" => Role::Leaving,
        "BUG" => Role::Wrong,
        _ if is_comment => Role::Muted,
        _ if KEYWORDS.contains(&word) => Role::Chosen,
        _ => Role::Plain,
    })
}
