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
    for (offset, line) in (0..block.height).zip(&code[first..]) {
        let (theme, area) = (canvas.theme, row(block, offset));
        let style = match event.filter(|_| is_current(line)) {
            Some(event) => {
                let style = theme.chip(Role::of(event));
                canvas.fill(area, ' ', style);
                canvas.glyph(area.x, area.y, '►', style);
                style
            }
            None => theme.ink(Role::Plain),
        };
        canvas.text(area.x + MARKER_WIDTH, area.y, line.0, style);
    }
}
