//! One square of a grid: its ground and its mark, and how both change while a step is in motion.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, width};
use super::palette::{Palette, Rgb, mix};
use super::sprites;
use super::theme::Theme;
use crate::scene::{Cell, Grid, Ground, Mark, Role, Spot};

/// The share of a step's motion in which the piece travels; its effects spread in the rest.
const TRAVEL: f32 = 0.35;

/// How far the two parts of a step's motion have come, each from 0 to 1.
#[derive(Clone, Copy)]
pub struct Stage {
    pub travel: f32,
    pub spread: f32,
}

impl Stage {
    pub fn at(phase: f32) -> Self {
        let travel = (phase / TRAVEL).min(1.0);
        Self {
            travel: travel * (2.0 - travel),
            spread: ((phase - TRAVEL) / (1.0 - TRAVEL)).clamp(0.0, 1.0),
        }
    }

    /// What a square shows: its old self until the step's effect reaches it.
    pub fn cell(self, grid: &Grid, spot: Spot) -> Cell {
        let cell = grid.cells[spot];
        if self.spread >= 1.0 {
            return cell;
        }
        let ((row, column), (from_row, from_column)) =
            (grid.locate(spot), grid.locate(grid.focus.unwrap_or(spot)));
        let distance = row.abs_diff(from_row).max(column.abs_diff(from_column)) as f32;
        let reach = from_row
            .max(grid.rows - from_row)
            .max(from_column)
            .max(grid.columns - from_column) as f32;
        let is_reached = distance < self.spread * reach;
        let (open, shut) = match grid.ground {
            Ground::Flat => (Mark::Dot, Mark::Cross),
            Ground::Checkered => (Mark::Empty, Mark::Dot),
        };
        let (mark, role) = match cell.role {
            Role::Placed | Role::Rejected if self.travel < 1.0 => (Mark::Empty, Role::Plain),
            Role::Culprit if self.travel < 1.0 => (cell.mark, Role::Chosen),
            Role::Solution
                if row as f32 >= (self.travel + self.spread) / 2.0 * grid.rows as f32 =>
            {
                (cell.mark, Role::Chosen)
            }
            Role::NewlyAttacked if !is_reached => (open, Role::Plain),
            Role::Freed | Role::Resume | Role::Sightline if !is_reached => (shut, Role::Attacked),
            _ => return cell,
        };
        Cell { mark, role }
    }
}

/// Where a square lies, and what that makes of it.
#[derive(Clone, Copy)]
pub struct Place {
    pub ground: Ground,
    pub is_dark: bool,
    pub heat: f32,
}

impl Place {
    /// The color of the square at rest.
    pub fn base(self, palette: &Palette, role: Role) -> Rgb {
        let base = match self.ground {
            Ground::Checkered if self.is_dark => palette.dark_square,
            Ground::Checkered => palette.light_square,
            Ground::Flat
                if matches!(role, Role::Plain | Role::Muted | Role::Freed | Role::Wrong) =>
            {
                palette.open
            }
            Ground::Flat => palette.shut,
        };
        mix(
            base,
            palette.fills[super::palette::Hue::Place as usize],
            self.heat * 0.85,
        )
    }

    pub fn style(self, theme: Theme, role: Role) -> Style {
        theme.square(role, |palette| self.base(palette, role))
    }

    /// The one color of a square that is half a cell.
    pub fn dot(self, palette: &Palette, cell: Cell) -> Rgb {
        let (mark, ground) = Theme::paint(palette, cell.role, self.base(palette, cell.role));
        match cell.role {
            role if Theme::is_filled(role) => ground,
            Role::Chosen | Role::Given | Role::Culprit | Role::Resume | Role::Departed => mark,
            Role::Attacked if self.ground == Ground::Checkered => mix(ground, palette.shut, 0.7),
            Role::Plain | Role::Muted | Role::Attacked => ground,
            _ => mix(ground, mark, 0.3),
        }
    }

    pub fn draw_ground(self, cell: Cell, area: Rect, canvas: &mut Canvas) {
        let theme = canvas.theme;
        // Without colors, texture tells the squares apart, where it would not hide a piece.
        let is_bare = theme.palette().is_none()
            && !theme.is_print()
            && cell.mark != Mark::Queen
            && !Theme::is_filled(cell.role);
        let texture = match (self.heat * 3.99) as usize {
            _ if !is_bare => ' ',
            0 if self.ground == Ground::Checkered && self.is_dark && self.heat == 0.0 => '░',
            warmth => [' ', '░', '▒', '▓'][warmth.min(3)],
        };
        let style = if texture == ' ' {
            self.style(theme, cell.role)
        } else {
            Style::new()
        };
        canvas.fill(area, texture, style);
    }
}

/// Draws a mark on the square whose top left quadrant is (x, y).
pub fn draw_mark(cell: Cell, (x, y): (i32, i32), scale: u16, style: Style, canvas: &mut Canvas) {
    let theme = canvas.theme;
    let is_quiet = matches!(cell.role, Role::Muted | Role::Attacked | Role::Plain);
    let is_art = sprites::exists(cell.mark, scale)
        && (!theme.is_ascii() || scale >= 4 && cell.mark == Mark::Queen)
        && (theme.palette().is_some() || !is_quiet)
        && !(is_quiet && matches!(cell.mark, Mark::Number(_)));
    if is_art {
        for (down, across) in
            (0..2 * scale).flat_map(|down| (0..4 * scale).map(move |across| (down, across)))
        {
            if sprites::covers(cell.mark, scale, across, down) {
                canvas.pixel(x + i32::from(across), y + i32::from(down), style);
            }
        }
    } else if let (Ok(x), Ok(y)) = (u16::try_from(x / 2), u16::try_from(y / 2)) {
        let text = match cell.mark {
            Mark::Empty if theme.is_print() => ".".to_owned(),
            Mark::Dot if theme.is_print() && cell.role == Role::Attacked => "x".to_owned(),
            mark => sprites::text(mark),
        };
        let x = x + (2 * scale).saturating_sub(width(&text)) / 2;
        canvas.text(x, y + (scale - 1) / 2, &text, Style { bg: None, ..style });
    }
}
