//! A buffer that is safe to draw on at any size, with a theme and a record of what can be clicked.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::style::theme::{Theme, color};
use crate::app::{Action, Fitted};
use crate::readable::shortened;
use crate::scene::{Role, Spot};

/// Indexed by the quadrants that are set: 1 and 2 on top, 4 and 8 below, left before right.
const QUADRANTS: [&str; 16] =
    [" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛", "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"];

const EIGHTHS: [char; 8] = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: Theme,
    /// Nothing is drawn outside this.
    clip: Rect,
    drawn: Drawn,
}

/// What a frame offers to the mouse, and what fitted on it.
#[derive(Default)]
pub struct Drawn {
    pub fitted: Fitted,
    /// The spots of the board on which a piece was drawn as standing.
    pub standing: Vec<Spot>,
    targets: Vec<(Rect, Action)>,
}

impl Drawn {
    /// What a click on this cell means.
    pub fn action_at(&self, position: Position) -> Option<Action> {
        let hit = self.targets.iter().rfind(|(area, _)| area.contains(position));
        hit.map(|&(_, action)| action)
    }

    /// Whether this cell lies in the target of an action, however much else lies on top.
    pub fn is_over(&self, position: Position, action: Action) -> bool {
        self.targets.iter().any(|&(area, own)| own == action && area.contains(position))
    }

    /// Where each spot of the board was drawn.
    pub fn spots(&self) -> impl Iterator<Item = (Spot, Rect)> {
        self.targets.iter().filter_map(|&(area, action)| match action {
            Action::Point(spot) if !area.is_empty() => Some((spot, area)),
            _ => None,
        })
    }

    /// Where a drag along the timeline has come to, however far it strays from the bar.
    pub fn scrub_at(&self, column: u16) -> Option<crate::timeline::Position> {
        let share = |(area, action): &(Rect, Action)| match action {
            Action::Go(share @ crate::timeline::Position::Percent(_)) => Some((area.x, *share)),
            _ => None,
        };
        Some(self.targets.iter().filter_map(share).min_by_key(|(x, _)| x.abs_diff(column))?.1)
    }
}

pub fn width(text: &str) -> u16 {
    text.width().min(u16::MAX.into()) as u16
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self { clip: buffer.area, buffer, theme, drawn: Drawn::default() }
    }

    pub fn finish(self) -> Drawn {
        self.theme.finish(self.buffer);
        self.drawn
    }

    /// Draws with nothing spilling out of `area`.
    pub fn within(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = outer.intersection(area);
        if !self.clip.is_empty() {
            draw(self);
        }
        self.clip = outer;
    }

    pub fn cell(&mut self, x: u16, y: u16) -> Option<&mut Cell> {
        self.clip.contains((x, y).into()).then(|| &mut self.buffer[(x, y)])
    }

    /// Writes text, and returns the column after it.
    pub fn text(&mut self, x: u16, y: u16, text: &str, style: Style) -> u16 {
        if self.clip.contains((x, y).into()) {
            self.buffer.set_stringn(x, y, text, (self.clip.right() - x).into(), style);
        }
        x.saturating_add(width(text))
    }

    /// Writes text that ends before column `end`, and returns the column where it starts.
    pub fn text_before(&mut self, end: u16, y: u16, text: &str, style: Style) -> u16 {
        let x = end.saturating_sub(width(text));
        self.text(x, y, text, style);
        x
    }

    /// Writes text in the middle of the top row of `area`.
    pub fn centered(&mut self, area: Rect, text: &str, style: Style) {
        self.text(area.x + area.width.saturating_sub(width(text)) / 2, area.y, text, style);
    }

    /// Says in the middle of `area` why it is empty.
    pub fn excuse(&mut self, area: Rect, text: &str) {
        self.centered(middle(area, area.width, 1), text, self.theme.ink(Role::Muted));
    }

    pub fn glyph(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if let Some(cell) = self.cell(x, y) {
            cell.set_char(glyph).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Rect, glyph: char, style: Style) {
        for position in self.clip.intersection(area).positions() {
            self.buffer[position].set_char(glyph).set_style(style);
        }
    }

    /// Sets a quarter of a cell. A cell has one foreground, so another color clears the rest.
    pub fn pixel(&mut self, x: i32, y: i32, style: Style) {
        let (Ok(column), Ok(row)) = (u16::try_from(x >> 1), u16::try_from(y >> 1)) else {
            return;
        };
        if let Some(cell) = self.cell(column, row) {
            let same_ink = style.fg.is_none_or(|ink| ink == cell.fg);
            let before = QUADRANTS.iter().position(|&glyph| same_ink && glyph == cell.symbol());
            let quadrants = before.unwrap_or(0) | 1 << ((x & 1) + 2 * (y & 1));
            cell.set_symbol(QUADRANTS[quadrants]).set_style(Style { bg: None, ..style }.not_bold());
        }
    }

    /// Colors the two halves of a cell; `None` leaves a half as the paper.
    pub fn halves(&mut self, x: u16, y: u16, top: Color, bottom: Option<Color>) {
        let (glyph, style) = match bottom {
            Some(bottom) if bottom == top => (' ', Style::new().bg(top)),
            // In many fonts the lower block meets the edge of its cell, and the upper one does not.
            Some(bottom) => ('▄', Style::new().fg(bottom).bg(top)),
            None => ('▀', Style::new().fg(top)),
        };
        self.glyph(x, y, glyph, style);
    }

    /// The same without colors: each half is inked or not, on a light texture.
    pub fn inked_halves(&mut self, x: u16, y: u16, [top, bottom]: [bool; 2], style: Style) {
        self.glyph(x, y, ['░', '▀', '▄', '█'][usize::from(top) + 2 * usize::from(bottom)], style);
    }

    /// Draws a line in braille dots, of which a cell has two across and four down.
    pub fn thin_line(&mut self, from: (i32, i32), to: (i32, i32), style: Style) {
        const BLANK: u32 = 0x2800;
        const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
        let length = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
        for index in 0..=length {
            let (x, y) = (
                from.0 + (to.0 - from.0) * index / length,
                from.1 + (to.1 - from.1) * index / length,
            );
            if let Some(cell) = self.cell((x / 2) as u16, (y / 4) as u16) {
                let before =
                    cell.symbol().chars().map(u32::from).find(|code| code >> 8 == BLANK >> 8);
                let dots = before.unwrap_or(BLANK) | DOTS[y as usize % 4][x as usize % 2];
                cell.set_char(char::from_u32(dots).unwrap_or(' ')).set_style(style.not_bold());
            }
        }
    }

    /// A bar over `share` of `area`, on a faint track over `track` of it.
    pub fn bar(&mut self, share: f64, track: f64, role: Role, area: Rect) {
        let (theme, columns) = (self.theme, f64::from(area.width));
        let track = Rect { width: (track * columns).ceil() as u16, ..area };
        match theme.palette() {
            Some(palette) => self.fill(track, ' ', Style::new().bg(color(palette.wash(true)))),
            None => self.fill(track, '░', theme.faint()),
        }
        let eighths = (share.min(1.0) * columns * 8.0).ceil() as u16;
        self.fill(Rect { width: eighths / 8, ..area }, '█', theme.ink(role));
        if !eighths.is_multiple_of(8) {
            let tip = Rect { x: area.x + eighths / 8, width: 1, ..area };
            self.fill(tip, EIGHTHS[usize::from(eighths % 8)], theme.ink(role));
        }
    }

    /// Draws a border with a title, and returns the area inside.
    pub fn frame(
        &mut self,
        area: Rect,
        title: &str,
        border: Style,
        title_style: Style,
        is_heavy: bool,
    ) -> Rect {
        let area = self.clip.intersection(area);
        let kind = if is_heavy { BorderType::Thick } else { BorderType::Rounded };
        Block::bordered().border_type(kind).border_style(border).render(area, self.buffer);
        if !title.is_empty() {
            let title_style = Style::reset().patch(title_style);
            self.within(area.inner(Margin::new(1, 0)), |canvas| {
                let title = shortened(title, usize::from(area.width.saturating_sub(4)).max(1));
                canvas.text(area.x + 1, area.y, &format!(" {title} "), title_style);
            });
        }
        area.inner(Margin::new(1, 1))
    }

    /// Writes text in the middle of the bottom border of `area`.
    pub fn caption(&mut self, area: Rect, text: &str, style: Style) {
        let edge = below(area, area.height.saturating_sub(1)).inner(Margin::new(1, 0));
        let style = Style::reset().patch(style);
        self.within(edge, |canvas| {
            canvas.centered(edge, text, style);
            if width(text.trim_end()) > edge.width {
                canvas.glyph(edge.right() - 1, edge.y, '…', style);
            }
        });
    }

    /// Makes an area answer to clicks. Later targets lie on top.
    pub fn target(&mut self, area: Rect, action: Action) {
        self.drawn.targets.push((self.clip.intersection(area), action));
    }

    /// Makes a spot of the board answer to the mouse, and notes what stands on it.
    pub fn spot(&mut self, area: Rect, spot: Spot, stands: bool) {
        self.target(area, Action::Point(spot));
        self.drawn.standing.extend(stands.then_some(spot));
    }

    pub fn fitted(&mut self) -> &mut Fitted {
        &mut self.drawn.fitted
    }
}

/// An area of at most this size in the middle of `area`.
pub fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// One row of `area`.
pub fn row(area: Rect, offset: u16) -> Rect {
    Rect::new(area.x, area.y.saturating_add(offset), area.width, 1).intersection(area)
}

/// What is left of `area` below its first rows.
pub fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect::new(area.x, area.y + rows, area.width, area.height - rows)
}

/// The first of `visible` items out of `count`, so that `focus` is among them. It moves in
/// jumps, which are easier to follow than a picture that slides at every step.
pub fn scroll(focus: usize, visible: usize, count: usize) -> usize {
    let jump = (visible / 3).max(1);
    let center = focus / jump * jump + jump / 2;
    center.saturating_sub(visible / 2).min(count.saturating_sub(visible))
}
