//! A graph: drawn with its edges where there is room, and otherwise as a list of its vertices.

use ratatui::layout::{Margin, Offset, Rect, Size};
use ratatui::style::Style;

use super::Effects;
use crate::readable::shortened;
use crate::scene::{Mark, Network, Role};
use crate::ui::canvas::{Canvas, middle, scroll, width};
use crate::ui::layout::Offer;
use crate::ui::style::palette::{SWATCHES, mix, named_color};
use crate::ui::style::theme::color;

/// From this height on, vertices are three rows high.
const HEIGHT_FOR_LARGE: u16 = 26;
/// Names are cut to these lengths in turn, until the drawing fits.
const NAME_LENGTHS: [u16; 6] = [14, 10, 7, 5, 3, 1];

/// The columns of a vertex: its name and color, between two marks of its role.
fn vertex_width(network: &Network, longest: u16) -> u16 {
    let widest = network.names.iter().map(|name| width(name)).max().unwrap_or(0);
    widest.min(longest) + network.longest_value + 3
}

/// A drawing is as wide as it is high, on the page.
pub fn offers(room: Size) -> Vec<Offer> {
    let offer = |height: u16| {
        Offer::new(
            (height * 2 + 4).min(room.width),
            height,
            (300.0 + 900.0 * f32::from(height.min(22)).ln() + f32::from(height) * 4.0) as u32,
        )
    };
    [9, 13, 17, 22, 28, 36, 48].map(offer).into()
}

pub fn draw(network: &Network, effects: Effects, area: Rect, canvas: &mut Canvas) {
    let heights =
        [3, 1].into_iter().filter(|&height| height == 1 || area.height >= HEIGHT_FOR_LARGE);
    // A variable is known by its name alone, so a list is better than a drawing without names.
    let is_legible = |&longest: &u16| network.labels.is_none() || longest >= 7;
    let mut sizes = NAME_LENGTHS.into_iter().filter(is_legible).flat_map(|longest| {
        heights
            .clone()
            .map(move |height| Size::new(vertex_width(network, longest) + height - 1, height))
    });
    let drawn = sizes.find_map(|size| drawn_places(network, size, area));
    let is_listed = drawn.is_none();
    let places = drawn.inspect(|places| edges(network, places, canvas));
    let places = places.unwrap_or_else(|| listed_places(network, area));
    for (vertex, place) in places.into_iter().enumerate().filter(|(_, place)| !place.is_empty()) {
        // A list has no edges, so it marks the neighbors of the focus.
        let is_neighbor = is_listed
            && network
                .focus
                .is_some_and(|focus| network.neighbors[focus].binary_search(&vertex).is_ok());
        draw_vertex(network, vertex, is_neighbor, effects, place, canvas);
        if effects.is_board {
            canvas.spot(place, vertex, network.cells[vertex].stands());
        }
    }
}

/// The cells of each vertex, moved a little where that avoids an overlap, unless some would still overlap.
fn drawn_places(network: &Network, size: Size, area: Rect) -> Option<Vec<Rect>> {
    let area = middle(area, area.height * 3, area.height.min(area.width));
    let (across, down) =
        (area.width.checked_sub(size.width)?, area.height.checked_sub(size.height)?);
    let scaled = |share: f32, room: u16| (share * f32::from(room)).round() as u16;
    let place = |&[x, y]: &[f32; 2]| {
        Rect::new(area.x + scaled(x, across), area.y + scaled(y, down), size.width, size.height)
    };
    let mut places: Vec<Rect> = Vec::new();
    for wanted in network.places.as_ref()?.iter().map(place) {
        let reach = if size.height == 1 { [size.width / 2 + 1, 2].map(i32::from) } else { [0; 2] };
        let moves = (-reach[1]..=reach[1])
            .flat_map(|y| (-reach[0]..=reach[0]).map(move |x| Offset { x, y }));
        let is_clear = |moved: &Rect| {
            area.union(*moved) == area && !places.iter().any(|other| other.intersects(*moved))
        };
        // Vertices that touch would hide the edge between them.
        let touches = |moved: &Rect| {
            places.iter().any(|other| other.intersects(moved.outer(Margin::new(1, 1))))
        };
        let nearest = moves.map(|by| wanted.offset(by)).filter(is_clear).min_by_key(|moved| {
            (touches(moved), moved.x.abs_diff(wanted.x) + 3 * moved.y.abs_diff(wanted.y))
        });
        places.push(nearest?);
    }
    Some(places)
}

/// The vertices in rows, scrolled to the focus. Those out of view get no cells.
fn listed_places(network: &Network, area: Rect) -> Vec<Rect> {
    let (count, pitch) = (network.cells.len(), vertex_width(network, NAME_LENGTHS[0]));
    let columns = usize::from(area.width / pitch).max(1);
    let rows = count.div_ceil(columns);
    let row_pitch = (usize::from(area.height) / rows.max(1)).clamp(1, 3) as u16;
    let block = middle(
        area,
        columns as u16 * pitch,
        (rows.min(999) as u16 * row_pitch).saturating_sub(row_pitch - 1),
    );
    let first = scroll(network.focus.unwrap_or(0) / columns, area.height.into(), rows);
    let place = |vertex: usize| {
        let row = (vertex / columns).checked_sub(first).filter(|&row| row < area.height.into())?;
        Some(Rect::new(
            block.x + (vertex % columns) as u16 * pitch,
            block.y + row as u16 * row_pitch,
            pitch,
            1,
        ))
    };
    (0..count).map(|vertex| place(vertex).unwrap_or_default()).collect()
}

/// The edges at the focus take the role of their other end, and are drawn last.
fn edges(network: &Network, places: &[Rect], canvas: &mut Canvas) {
    let center = |vertex: usize| {
        let place = places[vertex];
        (
            2 * i32::from(place.x) + i32::from(place.width),
            4 * i32::from(place.y) + 2 * i32::from(place.height),
        )
    };
    let all = network
        .neighbors
        .iter()
        .enumerate()
        .flat_map(|(from, near)| near.iter().map(move |&to| (from, to)));
    let quiet = all.filter(|(from, to)| from < to).map(|(from, to)| (from, to, Role::Muted));
    let at_focus = network
        .focus
        .into_iter()
        .flat_map(|focus| network.neighbors[focus].iter().map(move |&near| (focus, near)));
    let lit = at_focus
        .map(|(from, to)| (from, to, network.cells[to].role))
        .filter(|&(.., role)| role.is_passing() && network.route.is_none());
    let route = network.route.as_deref().unwrap_or_default();
    let tried = route.last().zip(network.focus).map(|(&end, to)| (end, to, network.cells[to].role));
    let along = route.windows(2).map(|pair| {
        (
            pair[0],
            pair[1],
            if network.cells[pair[0]].role == Role::Solution {
                Role::Solution
            } else {
                Role::Trail
            },
        )
    });
    for (from, to, role) in quiet.chain(lit).chain(tried).chain(along) {
        canvas.thin_line(center(from), center(to), canvas.theme.ink(role));
    }
}

fn draw_vertex(
    network: &Network,
    vertex: usize,
    is_neighbor: bool,
    effects: Effects,
    area: Rect,
    canvas: &mut Canvas,
) {
    let (theme, cell) = (canvas.theme, network.cells[vertex]);
    let number = if let Mark::Number(number) = cell.mark { usize::from(number) } else { 0 };
    let has_color = cell.stands() || cell.role == Role::Leaving && effects.phase.left() < 0.5;
    let swatch = match network.labels {
        Some(_) => network.value(vertex).and_then(|name| named_color(&name)),
        None => Some(SWATCHES[(number + SWATCHES.len() - 1) % SWATCHES.len()]),
    };
    let body = match (theme.palette(), has_color) {
        (Some(_), true) if network.route.is_some() || swatch.is_none() && cell.stands() => theme
            .chip(match (cell.role, &network.route) {
                (Role::Solution, _) => Role::Solution,
                (_, Some(_)) => Role::Trail,
                _ => Role::Chosen,
            }),
        (Some(_), true) if cell.stands() => {
            let [ground, ink] = swatch.unwrap_or_default();
            Style::new().bold().fg(color(ink)).bg(color(ground))
        }
        (None, true) if cell.stands() => theme.chip(Role::Chosen),
        (_, true) => theme.chip(cell.role),
        (_, false) => theme.square(Role::Plain, |palette| {
            mix(palette.wash(true), palette.fills[0], effects.heat_at(vertex) * 0.6)
        }),
    };
    let inner = Rect { x: area.x + 1, width: area.width - 2, ..area };
    canvas.fill(inner, ' ', Style::reset().patch(body));
    let value = match (
        network.value(vertex).map(|value| shortened(&value, network.longest_value.into())),
        has_color,
        cell.role,
    ) {
        (Some(value), true, _) if network.route.is_some() => format!(" {value}"),
        _ if network.route.is_some() => String::new(),
        (Some(value), true, _) => format!("={value}"),
        (Some(value), _, Role::Rejected) => format!("≠{value}"),
        _ => String::new(),
    };
    let room = inner.width - network.longest_value - area.height;
    let text = shortened(&network.names[vertex], room.into()) + &value;
    canvas.centered(Rect { y: area.y + area.height / 2, ..inner }, &text, body);
    let (left, right, style) = match cell.role {
        Role::Placed | Role::Picked => ('►', '◄', theme.chip(cell.role)),
        Role::Rejected | Role::Blocking => ('×', '×', theme.chip(cell.role)),
        Role::Refused => ('×', ' ', theme.ink(Role::Rejected)),
        Role::Explored => ('↩', ' ', theme.ink(cell.role)),
        Role::Culprit => ('!', '!', theme.chip(cell.role)),
        Role::Leaving => ('↩', '↩', theme.chip(cell.role)),
        _ if network.dead_end == Some(vertex) => ('×', '×', theme.ink(Role::Rejected)),
        Role::Asked => ('?', '?', theme.chip(cell.role)),
        Role::Solution => ('★', '★', theme.ink(cell.role)),
        Role::NewlyAttacked => ('-', '-', theme.ink(cell.role)),
        Role::Freed => ('+', '+', theme.ink(cell.role)),
        _ if effects.stops_at(vertex) => ('◆', '◆', theme.ink(Role::Asked)),
        _ if is_neighbor => ('(', ')', theme.ink(Role::Chosen)),
        _ => return,
    };
    for (x, glyph) in [(area.x, left), (area.right() - 1, right)] {
        canvas.fill(Rect { x, width: 1, ..area }, ' ', Style::reset().patch(style));
        canvas.glyph(x, area.y + area.height / 2, glyph, style);
    }
}
