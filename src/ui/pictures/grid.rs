//! A grid of squares at the largest scale that fits, or scrolled to its focus.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Effects;
use super::scale::{NOTE_WIDTH, Scale, margins, rules_before};
use super::square::Square;
use crate::readable::shortened;
use crate::scene::{Cell, Grid, Ground, Heading, Mark, Ray, Role, Spot};
use crate::ui::canvas::{Canvas, middle, scroll, width};
use crate::ui::style::theme::{Theme, color};

/// The squares in view, and where they are on screen.
struct View<'a> {
    grid: &'a Grid,
    effects: Effects<'a>,
    scale: Scale,
    area: Rect,
    rows: Range<usize>,
    columns: Range<usize>,
}

pub fn draw(grid: &Grid, effects: Effects, area: Rect, canvas: &mut Canvas) {
    let (scale, margins @ [left, right, top]) =
        (Scale::within(grid, area.as_size(), canvas.theme), margins(grid));
    let size = scale.size(grid, margins);
    let outer = middle(area, size.width, size.height);
    let (width, height) =
        (outer.width.saturating_sub(left + right), outer.height.saturating_sub(top));
    let (focus_row, focus_column) = grid.locate(grid.focus.unwrap_or(0));
    let window = |axis, focus, cells: u16, count: usize| {
        let cells = usize::from(cells).saturating_sub(rules_before(grid, axis, count - 1));
        let visible = [2 * cells / usize::from(scale.side), cells / usize::from(scale.width)][axis];
        let first = scroll(focus, visible, count);
        let held = &grid.held()[axis];
        first.max(held.start)..held.end.min(first + visible)
    };
    let view = View {
        grid,
        effects,
        scale,
        area: Rect::new(outer.x + left, outer.y + top, width, height),
        rows: window(0, focus_row, height, grid.rows),
        columns: window(1, focus_column, width, grid.columns),
    };
    canvas.within(area, |canvas| view.labels(canvas));
    canvas.within(view.area, |canvas| match scale.side % 2 {
        1 => view.half_blocks(canvas),
        _ => view.squares(canvas),
    });
    for spot in view.spots().filter(|_| effects.is_board) {
        canvas.spot(view.rect(spot), spot, view.cell(spot).stands());
    }
}

impl View<'_> {
    fn spots(&self) -> impl Iterator<Item = Spot> {
        let row = move |row: usize| {
            self.columns.clone().map(move |column| row * self.grid.columns + column)
        };
        self.rows.clone().flat_map(row)
    }

    /// The top left quadrant of a square, which may lie off screen.
    fn corner(&self, spot: Spot) -> (i32, i32) {
        let (row, column) = self.grid.locate(spot);
        let offset = |axis, index: usize, first: usize, pitch: u16| {
            let at = |index| index * usize::from(pitch) + 2 * rules_before(self.grid, axis, index);
            at(index) as i32 - at(first) as i32
        };
        (
            2 * i32::from(self.area.x)
                + offset(1, column, self.columns.start, 2 * self.scale.width),
            2 * i32::from(self.area.y) + offset(0, row, self.rows.start, self.scale.side),
        )
    }

    /// The cells that a square in view has to itself, or else the one that it shares.
    fn rect(&self, spot: Spot) -> Rect {
        let (x, y) = self.corner(spot);
        let y = y + i32::from(self.scale.side == 3);
        Rect::new((x / 2) as u16, (y / 2) as u16, self.scale.width, self.scale.rows().max(1))
    }

    /// What a square shows: its old self, until the step's effect reaches it.
    fn cell(&self, spot: Spot) -> Cell {
        let (grid, phase, cell) = (
            self.grid,
            self.effects.phase,
            self.grid.index(spot).map_or(Cell::default(), |index| self.grid.cells[index]),
        );
        let ((row, column), (focus_row, focus_column)) =
            (grid.locate(spot), grid.locate(grid.focus.unwrap_or(spot)));
        let distance = || {
            let reach = focus_row
                .max(grid.rows - focus_row)
                .max(focus_column)
                .max(grid.columns - focus_column);
            row.abs_diff(focus_row).max(column.abs_diff(focus_column)) as f32 / reach as f32
        };
        let before = |usual| {
            if matches!(cell.mark, Mark::Pencil(_) | Mark::Number(_)) { cell.mark } else { usual }
        };
        let (mark, role) = match cell.role {
            _ if phase.shows_dead_end() && !cell.stands() && grid.dead_end.contains(&spot) => {
                (Mark::Cross, Role::Sightline)
            }
            Role::Solution if row as f32 >= phase.spread() * grid.rows as f32 => {
                (cell.mark, Role::Chosen)
            }
            Role::NewlyAttacked if distance() >= phase.spread() => {
                (before(Mark::Empty), Role::Plain)
            }
            Role::Resume if phase.restored() < 1.0 => (Mark::Dot, Role::Attacked),
            Role::Freed if distance() >= phase.restored() => (before(Mark::Dot), Role::Attacked),
            Role::Attacked if self.effects.heat.is_some() && cell.mark == Mark::Dot => {
                (Mark::Empty, cell.role)
            }
            _ => return cell,
        };
        Cell { mark, role }
    }

    fn square(&self, spot: Spot) -> Square {
        let ((row, column), focus) =
            (self.grid.locate(spot), self.grid.focus.map(|spot| self.grid.locate(spot)));
        let cell = self.cell(spot);
        let word = match (cell.mark, &self.grid.words) {
            (Mark::Number(number), Some(words)) => shortened(
                &words[spot][usize::from(number) - 1],
                usize::from(self.scale.width - 1).clamp(1, 10),
            )
            .parse()
            .ok(),
            _ => None,
        };
        Square {
            cell,
            word,
            ground: self.grid.ground,
            is_dark: (row + column) % 2 == 1,
            heat: self.effects.heat_at(spot),
            left: self.effects.phase.left(),
            scan: match focus {
                Some((focus_row, _)) if focus_row == row => Some(Heading::Right),
                Some((_, focus_column)) if focus_column == column => Some(Heading::Down),
                _ => None,
            },
            scale: self.scale,
        }
    }

    fn labels(&self, canvas: &mut Canvas) {
        let (grid, theme) = (self.grid, canvas.theme);
        let focus =
            grid.focus.filter(|_| self.effects.heat.is_none()).map(|spot| grid.locate(spot));
        let style = |is_focus| theme.ink(if is_focus { Role::Chosen } else { Role::Muted });
        let first_labelled =
            |labels: &[String]| usize::from(labels.first().is_some_and(String::is_empty));
        let widest =
            grid.column_labels.iter().map(|label| width(label.trim_matches(['(', ')']))).max();
        let stride =
            usize::from((widest.unwrap_or(0) + 1).div_ceil(self.scale.width)).next_power_of_two();
        let is_labelled =
            |column: &usize| column % stride == first_labelled(&grid.column_labels) % stride;
        for column in self.columns.clone().filter(is_labelled) {
            let square = self.rect(self.rows.start * grid.columns + column);
            let fits = |label: &&String| square.x + width(label) <= self.area.right();
            if let Some(label) = grid.column_labels.get(column).filter(fits) {
                let style = style(focus.is_some_and(|focus| focus.1 == column));
                canvas.centered(Rect { y: self.area.y - 1, ..square }, label, style);
            }
        }
        let is_labelled =
            |row: &usize| self.scale.side > 1 || row % 2 == first_labelled(&grid.row_labels);
        for row in self.rows.clone().filter(is_labelled) {
            let square = self.rect(row * grid.columns + self.columns.start);
            let y = square.y + (square.height - 1) / 2;
            if let Some(label) = grid.row_labels.get(row) {
                canvas.text_before(
                    self.area.x - 1,
                    y,
                    label,
                    style(focus.is_some_and(|focus| focus.0 == row)),
                );
            }
            if let Some((note, role)) = grid.row_notes.get(row).filter(|_| self.scale.side > 1) {
                let style =
                    if Theme::is_filled(*role) { theme.chip(*role) } else { theme.ink(*role) };
                canvas.text_before(self.area.right() + NOTE_WIDTH, y, note, style);
            }
        }
    }

    fn half_blocks(&self, canvas: &mut Canvas) {
        let (palette, side) = (canvas.theme.palette(), usize::from(self.scale.side));
        let sightlines = self.grid.rays.iter().filter(|ray| self.is_straight(ray));
        let crossed: Vec<_> =
            sightlines.flat_map(|ray| self.crossed(ray)).map(|(spot, _)| spot).collect();
        let square = |x: u16, half: usize| {
            let (row, column) =
                (self.rows.start + half / side, self.columns.start + usize::from(x) / side);
            let spot = row * self.grid.columns + column;
            let mut square = (self.rows.contains(&row) && self.columns.contains(&column))
                .then(|| self.square(spot))?;
            if crossed.contains(&spot) && !square.cell.stands() {
                square.cell.role = Role::Sightline;
            }
            Some(square)
        };
        for (x, y) in (0..self.area.height).flat_map(|y| (0..self.area.width).map(move |x| (x, y)))
        {
            let [Some(upper), lower] = [0, 1].map(|half| square(x, 2 * usize::from(y) + half))
            else {
                continue;
            };
            let (x, y) = (self.area.x + x, self.area.y + y);
            if let Some(palette) = palette {
                let shade = |square: Square| color(square.dot(palette));
                canvas.halves(x, y, shade(upper), lower.map(shade));
            } else {
                canvas.inked_halves(
                    x,
                    y,
                    [upper.is_inked(), lower.is_some_and(Square::is_inked)],
                    Style::new(),
                );
            }
        }
        self.spots().filter(|_| side > 1).for_each(|spot| self.mark(spot, canvas));
    }

    fn squares(&self, canvas: &mut Canvas) {
        self.rules(canvas);
        self.spots().for_each(|spot| self.square(spot).draw_ground(self.rect(spot), canvas));
        self.grid.rays.iter().for_each(|ray| self.ray(ray, canvas));
        self.spots().for_each(|spot| self.mark(spot, canvas));
    }

    fn mark(&self, spot: Spot, canvas: &mut Canvas) {
        let area = self.rect(spot);
        self.square(spot).draw_mark(area, canvas);
        if self.effects.stops_at(spot) {
            canvas.glyph(area.right() - 1, area.bottom() - 1, '◆', canvas.theme.chip(Role::Asked));
        }
    }

    /// The lines between boxes. The squares are then drawn over the rest.
    fn rules(&self, canvas: &mut Canvas) {
        let Ground::Boxes([rows, columns]) = self.grid.ground else { return };
        let (style, area) = (canvas.theme.ink(Role::Plain), self.area);
        let inner = |all: &Range<usize>, side: usize| {
            (all.start + 1..all.end).filter(move |index| index % side == 0)
        };
        let across: Vec<_> = inner(&self.rows, rows)
            .map(|row| self.rect(row * self.grid.columns + self.columns.start).y - 1)
            .collect();
        for &y in &across {
            canvas.fill(Rect { y, height: 1, ..area }, '─', style);
        }
        for column in inner(&self.columns, columns) {
            let x = self.rect(self.rows.start * self.grid.columns + column).x - 1;
            canvas.fill(Rect { x, width: 1, ..area }, '│', style);
            for &y in &across {
                canvas.glyph(x, y, '┼', style);
            }
        }
    }

    fn is_straight(&self, ray: &Ray) -> bool {
        let (from, to) = (self.grid.locate(ray.from), self.grid.locate(ray.to));
        let (down, across) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        down == 0 || across == 0 || down == across
    }

    /// The squares strictly between the ends of a straight ray that it has reached, with its glyph.
    fn crossed(&self, ray: &Ray) -> impl Iterator<Item = (Spot, char)> {
        let (from, to) = (self.grid.locate(ray.from), self.grid.locate(ray.to));
        let (down, across) = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
        let glyph =
            ['╱', if down == 0 { '─' } else { '│' }, '╲'][((down * across).signum() + 1) as usize];
        let (stride, from) =
            (down.signum() * self.grid.columns as isize + across.signum(), ray.from);
        let reached = (down.abs().max(across.abs()) as f32 * self.effects.phase.spread()).ceil();
        (1..reached as isize).map(move |index| (from.wrapping_add_signed(index * stride), glyph))
    }

    fn ray(&self, ray: &Ray, canvas: &mut Canvas) {
        let (style, scale) = (canvas.theme.ink(ray.role), i32::from(self.scale.rows()));
        let (from, to, is_plain) =
            (self.corner(ray.from), self.corner(ray.to), scale == 1 || canvas.theme.is_ascii());
        if !self.is_straight(ray) {
            let style = if ray.role == Role::Muted {
                Style {
                    bg: None,
                    ..canvas.theme.square(Role::Attacked, |palette| palette.closed[0])
                }
            } else {
                style
            };
            let center = |(x, y): (i32, i32)| (x + i32::from(self.scale.width), 2 * (y + scale));
            if !is_plain && (ray.role != Role::Leaving || self.effects.phase.left() < 1.0) {
                canvas.thin_line(center(from), center(to), style);
            }
            return;
        }
        if is_plain {
            for (spot, glyph) in
                self.crossed(ray).filter(|(spot, _)| self.spots().any(|seen| seen == *spot))
            {
                let area = self.rect(spot);
                canvas.glyph(
                    area.x + (area.width - 1) / 2,
                    area.y + (area.height - 1) / 2,
                    glyph,
                    style,
                );
            }
            return;
        }
        // In square pixels, from center to center, but only drawn between the two end squares.
        let (across, down) = ((to.0 - from.0) / 2, to.1 - from.1);
        let (length, thickness) = (across.abs().max(down.abs()).max(1), 1 + scale / 6);
        for index in scale..((length - scale) as f32 * self.effects.phase.spread()) as i32 {
            let along = |distance: i32| (distance * (2 * index + 1)).div_euclid(2 * length);
            let x = from.0 + 2 * (scale + along(across)) - thickness + i32::from(across != 0);
            let y = from.1 + scale + along(down) - i32::from(down == 0);
            (0..2 * thickness).for_each(|offset| canvas.pixel(x + offset, y, style));
        }
    }
}
