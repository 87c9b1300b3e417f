//! The program, with the lines of this step picked out.

use ratatui::layout::{Rect, Size};

use super::canvas::{Canvas, middle, row, width};
use crate::scene::{CodeLine, Role};
use crate::search::EventKind;

const MARKER_WIDTH: u16 = 2;

pub fn size(code: &[CodeLine]) -> Size {
    let widest = code.iter().map(|(text, _)| width(text)).max().unwrap_or(0);
    Size::new(MARKER_WIDTH + widest, code.len() as u16)
}

pub fn draw(code: &[CodeLine], event: Option<EventKind>, area: Rect, canvas: &mut Canvas) {
    let is_current = |(_, events): &CodeLine| event.is_some_and(|event| events.contains(&event));
    let size = size(code);
    let block = middle(area, size.width + 1, size.height);
    let last_current = code.iter().rposition(is_current).unwrap_or(0);
    let first = (last_current + 1).saturating_sub(block.height.into());
    for (offset, (index, line)) in (0..block.height).zip(code.iter().enumerate().skip(first)) {
        let (theme, area) = (canvas.theme, row(block, offset));
        // The step ends on the last of its lines, and only passes through the others.
        let style = match event.filter(|_| is_current(line)).map(Role::of) {
            Some(role) if index == last_current => {
                canvas.fill(area, ' ', theme.chip(role));
                canvas.glyph(area.x, area.y, '►', theme.chip(role));
                theme.chip(role)
            }
            role => theme.ink(role.unwrap_or_default()),
        };
        canvas.text(area.x + MARKER_WIDTH, area.y, line.0, style);
    }
}
