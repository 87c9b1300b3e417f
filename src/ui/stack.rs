//! The stack, growing up from its base, with the saved masks beside the top frames.

use ratatui::layout::{Rect, Size};
use ratatui::style::Modifier;

use super::Theme;
use super::canvas::{Canvas, middle, width};
use super::square::Stage;
use super::thumbnail::{self, Subject};
use crate::scene::numbers::grouped;
use crate::scene::{Role, Stack, StackFrame};

const MARKER_WIDTH: u16 = 2;
/// A panel with room for fewer saved masks than this shows none.
const FEWEST_SAVED: u16 = 2;

fn columns(stack: &Stack) -> Vec<u16> {
    let widest = |(index, heading): (usize, &String)| {
        let fields = stack
            .frames
            .iter()
            .filter_map(|frame| frame.fields.get(index));
        fields
            .chain([heading])
            .map(|text| width(text))
            .max()
            .unwrap_or(0)
    };
    stack.headings.iter().enumerate().map(widest).collect()
}

/// The room for the table with the stack at its fullest.
pub fn size(stack: &Stack) -> Size {
    let width = MARKER_WIDTH + columns(stack).iter().map(|width| width + 1).sum::<u16>();
    Size::new(
        width.saturating_sub(1),
        stack.capacity.clamp(1, 999) as u16 + 1,
    )
}

/// The room for the table with every saved mask beside its frame.
pub fn size_with_saved(stack: &Stack, theme: Theme) -> Size {
    let table = size(stack);
    stack.saved_size.map_or(table, |side| {
        let saved = thumbnail::size(side, side, thumbnail::smallest_zoom(theme));
        Size::new(
            table.width + 2 + saved.width,
            table.height + (table.height - 2) * saved.height,
        )
    })
}

/// The largest zoom at which all saved masks fit, or else the smallest if a few do.
fn saved_zoom(stack: &Stack, area: Rect, theme: Theme) -> Option<(u16, Size)> {
    let (side, table) = (stack.saved_size?, size(stack));
    let fits = |zoom, count: u16| {
        let saved = thumbnail::size(side, side, zoom);
        let rows = table.height.min(area.height / 2 + 1).max(count + 2) + count * saved.height;
        (table.width + 2 + saved.width <= area.width && rows <= area.height)
            .then_some((zoom, saved))
    };
    let (smallest, all) = (thumbnail::smallest_zoom(theme), table.height - 2);
    (smallest..=4)
        .rev()
        .find_map(|zoom| fits(zoom, all))
        .or_else(|| fits(smallest, FEWEST_SAVED))
}

pub fn draw(stack: &Stack, phase: f32, area: Rect, canvas: &mut Canvas) {
    let (theme, table, columns) = (canvas.theme, size(stack), columns(stack));
    let saved = saved_zoom(stack, area, theme);
    let block = middle(
        area,
        table.width + saved.map_or(0, |(_, size)| 2 + size.width),
        area.height,
    );
    // One row short, it is the headings that give way.
    let real = stack
        .frames
        .iter()
        .filter(|frame| frame.role != Role::Departed)
        .count();
    let heading_rows = u16::from(real != usize::from(block.height) || stack.hidden > 0);
    let rows = usize::from(block.height.saturating_sub(heading_rows));
    let fields = |x: u16, y, fields: &[String], style, canvas: &mut Canvas| {
        let mut end = x + MARKER_WIDTH;
        for (field, width) in fields.iter().zip(&columns) {
            canvas.text_before(end + width, y, field, style);
            end += width + 1;
        }
    };
    if heading_rows > 0 {
        fields(
            block.x,
            block.y,
            &stack.headings,
            theme.ink(Role::Muted),
            canvas,
        );
    }

    // The traces of a retreat give way to real frames.
    let departed = stack
        .frames
        .iter()
        .take_while(|frame| frame.role == Role::Departed)
        .count();
    let frames = &stack.frames[stack
        .frames
        .len()
        .saturating_sub(rows)
        .max(departed.saturating_sub(rows))
        .min(departed)..];
    let is_cut = frames.len() > rows || stack.hidden > 0;
    let listed = &frames[..frames.len().min(rows.saturating_sub(usize::from(is_cut)))];
    let mut spare = (rows.saturating_sub(listed.len() + usize::from(is_cut))) as u16;
    let mut height = |frame: &StackFrame| match saved {
        Some((_, size)) if frame.saved.is_some() && size.height <= spare => {
            spare -= size.height;
            size.height + 1
        }
        _ => 1,
    };
    let heights: Vec<u16> = listed.iter().map(&mut height).collect();
    let top = listed
        .iter()
        .position(|frame| !matches!(frame.role, Role::Leaving | Role::Departed));
    let (mut y, stage) = (block.y + heading_rows + spare, Stage::at(phase));
    for (index, (frame, height)) in listed.iter().zip(heights).enumerate() {
        // A pushed frame unrolls from the side of the mask.
        let shown = match frame.role {
            Role::Placed => stage.spread * (2.0 - stage.spread),
            _ => 1.0,
        };
        let role = if frame.role == Role::Leaving && stage.travel < 1.0 {
            Role::Chosen
        } else {
            frame.role
        };
        let (marker, style) = match role {
            Role::Leaving => ('↑', theme.chip(role)),
            Role::Departed => ('↑', theme.ink(role).add_modifier(Modifier::CROSSED_OUT)),
            Role::Placed => ('►', theme.chip(role)),
            _ if top == Some(index) => (
                '►',
                theme.ink(if role == Role::Muted {
                    Role::Chosen
                } else {
                    role
                }),
            ),
            Role::Chosen => (' ', theme.ink(Role::Plain)),
            _ => (' ', theme.ink(role)),
        };
        let line = y + height.saturating_sub(2) / 2;
        canvas.within(
            Rect::new(
                block.x,
                y,
                (f32::from(block.width) * shown).round() as u16,
                height,
            ),
            |canvas| {
                if Theme::is_filled(role) && role != Role::Solution {
                    canvas.fill(Rect::new(block.x, line, table.width, 1), ' ', style);
                }
                canvas.glyph(
                    block.x,
                    line,
                    marker,
                    style.remove_modifier(Modifier::CROSSED_OUT),
                );
                fields(block.x, line, &frame.fields, style, canvas);
                if let (Some(bitmap), Some((zoom, _)), true) = (&frame.saved, saved, height > 1) {
                    thumbnail::draw(
                        bitmap,
                        Subject::Mask,
                        role,
                        zoom,
                        (block.x + table.width + 2, y),
                        canvas,
                    );
                }
            },
        );
        y += height;
    }
    if is_cut {
        let more = grouped((frames.len() - listed.len() + stack.hidden) as u128);
        canvas.text(
            block.x + MARKER_WIDTH,
            y,
            &format!("… {more} more"),
            theme.ink(Role::Muted),
        );
    }
}
