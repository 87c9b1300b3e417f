//! The help: every key from the key table, and what every mark means.

use ratatui::layout::{Margin, Rect};

use crate::app::keys::TABLE;
use crate::scene::{Heading, Mark, Role};
use crate::ui::canvas::{Canvas, middle};
use crate::ui::style::sprites;

const COLUMN_WIDTH: u16 = 38;
const KEYS_WIDTH: u16 = 14;

/// A mark in a role, and what it means.
type Meaning = (Mark, Role, &'static str);

const LEGEND: &[(&str, &[Meaning])] = &[
    (
        "On the board",
        &[
            (Mark::Queen, Role::Chosen, "a choice on the path"),
            (Mark::Queen, Role::Given, "given, and never moved"),
            (Mark::Queen, Role::Placed, "placed in this step"),
            (Mark::Dot, Role::NewlyAttacked, "attacked from this step on"),
            (Mark::Dot, Role::Attacked, "attacked from earlier"),
            (Mark::Cross, Role::Rejected, "refused in this step"),
            (Mark::Queen, Role::Culprit, "the reason, with its line"),
            (Mark::Cross, Role::Refused, "refused earlier"),
            (Mark::Letter('↩'), Role::Leaving, "taken back in this step"),
            (Mark::Letter('↩'), Role::Explored, "placed earlier, and taken back"),
            (Mark::Letter('+'), Role::Freed, "freed by this backtrack"),
            (Mark::Arrow(Heading::Right), Role::Resume, "where the scan resumes"),
            (Mark::Letter('◆'), Role::Asked, "a breakpoint"),
            (Mark::Queen, Role::Solution, "part of a solution"),
            (Mark::Letter('!'), Role::Wrong, "wrong, by a bug"),
            (Mark::Letter('?'), Role::Asked, "what a question is about"),
            (Mark::Letter('▓'), Role::NewlyAttacked, "heat: often placed here"),
        ],
    ),
    (
        "In other pictures",
        &[
            (Mark::Arrow(Heading::Down), Role::Trail, "the path so far"),
            (Mark::Ring, Role::Plain, "in the knight's reach"),
            (Mark::Disc, Role::Plain, "in a domain: a free square"),
            (Mark::Letter('b'), Role::Sightline, "the line that a flag stands for"),
            (Mark::Letter('-'), Role::NewlyAttacked, "a vertex loses this color"),
            (Mark::Letter('≠'), Role::Rejected, "a vertex cannot take this color"),
            (Mark::Letter('('), Role::Chosen, "a neighbor, in a listed graph"),
            (Mark::Letter('▒'), Role::Muted, "a weight that fits; ░ too large"),
        ],
    ),
    (
        "In the stack, tree and timeline",
        &[
            (Mark::Letter('►'), Role::Chosen, "the top frame; the current line"),
            (Mark::Letter('↩'), Role::Leaving, "a popped frame"),
            (Mark::Letter('▲'), Role::Muted, "17★2: 17 nodes below, 2 solutions"),
            (Mark::Letter('┴'), Role::Solution, "solutions lie here; ┼ many"),
            (Mark::Letter('▼'), Role::Given, "a bookmark"),
            (Mark::Letter('≈'), Role::Chosen, "an estimate, by random probing"),
        ],
    ),
];

enum Line {
    Title(&'static str),
    Keys(String, &'static str),
    Mark(Mark, Role, &'static str),
    Blank,
}

fn sections() -> Vec<Vec<Line>> {
    let keys = TABLE.iter().map(|section| {
        let lines = section
            .bindings
            .iter()
            .map(|binding| Line::Keys(binding.key_names().join(" "), binding.help));
        [Line::Title(section.title)].into_iter().chain(lines).collect()
    });
    let marks = LEGEND.iter().map(|&(title, marks)| {
        let lines = marks.iter().map(|&(mark, role, meaning)| Line::Mark(mark, role, meaning));
        [Line::Title(title)].into_iter().chain(lines).collect()
    });
    keys.chain(marks).collect()
}

/// The lines in columns of `height`, with a section split only if it is taller than that.
fn columns(height: usize) -> Vec<Vec<Line>> {
    let mut columns: Vec<Vec<Line>> = Vec::new();
    for mut section in sections() {
        if let Some(column) =
            columns.last_mut().filter(|column| column.len() + 1 + section.len() <= height)
        {
            column.push(Line::Blank);
            column.append(&mut section);
        }
        while !section.is_empty() {
            columns.push(section.drain(..section.len().min(height)).collect());
        }
    }
    columns
}

pub fn draw(page: usize, area: Rect, canvas: &mut Canvas) {
    let (theme, inner) = (canvas.theme, area.inner(Margin::new(1, 1)));
    let per_page = usize::from(inner.width / COLUMN_WIDTH).max(1);
    let tallest = usize::from(inner.height).max(1);
    // With room to spare, the columns are as short as one page allows.
    let height = (18..tallest).find(|&height| columns(height).len() <= per_page).unwrap_or(tallest);
    let columns = columns(height);
    let pages = columns.len().div_ceil(per_page);
    canvas.fitted().help_pages = pages;
    let page = page.min(pages - 1);
    let title = if pages > 1 {
        format!("Keys and marks · page {} of {pages}", page + 1)
    } else {
        "Keys and marks".to_owned()
    };
    canvas.fill(area, ' ', ratatui::style::Style::reset());
    canvas.frame(area, &title, theme.faint(), theme.ink(Role::Chosen), false);
    let block = middle(inner, per_page.min(columns.len()) as u16 * COLUMN_WIDTH, height as u16);
    canvas.within(inner, |canvas| {
        for (index, column) in columns.iter().skip(page * per_page).take(per_page).enumerate() {
            for (y, line) in (block.y..).zip(column) {
                line.draw(block.x + index as u16 * COLUMN_WIDTH, y, canvas);
            }
        }
    });
}

impl Line {
    fn draw(&self, x: u16, y: u16, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let (x, text, role) = match self {
            Self::Title(title) => (x, *title, Role::Placed),
            Self::Keys(keys, help) => {
                let end = canvas.text(x, y, keys, theme.ink(Role::Chosen));
                ((x + KEYS_WIDTH).max(end + 1), *help, Role::Plain)
            }
            Self::Mark(mark, role, meaning) => {
                let style = theme.square(*role, |palette| palette.closed[0]);
                (
                    canvas.text(x, y, &format!(" {} ", sprites::text(*mark)), style) + 1,
                    *meaning,
                    Role::Plain,
                )
            }
            Self::Blank => return,
        };
        canvas.text(x, y, text, theme.ink(role));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::canvas::width;

    #[test]
    fn no_line_runs_into_the_next_column() {
        for line in sections().into_iter().flatten() {
            let (indent, text) = match &line {
                Line::Keys(keys, help) => (KEYS_WIDTH.max(width(keys) + 1), *help),
                Line::Mark(_, _, meaning) => (4, *meaning),
                Line::Title(_) | Line::Blank => continue,
            };
            assert!(indent + width(text) < COLUMN_WIDTH, "{text}");
        }
    }
}
