//! Reads a buffer as a terminal would show it.

use std::io;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use unicode_width::UnicodeWidthStr;

/// How much of its character a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Whole,
    LeftHalf,
    RightHalf,
}

/// A cell, with text that is safe to print and fills exactly the cells that it claims.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub text: &'a str,
    pub part: Part,
    pub cell: &'a Cell,
}

/// The most cells on a side. It keeps a picture's width in pixels within 16 bits.
const LONGEST_SIDE: u16 = 3000;

static BLANK: Cell = Cell::EMPTY;

pub fn check(size: Size) -> io::Result<()> {
    let allowed = 1..=LONGEST_SIDE;
    if allowed.contains(&size.width) && allowed.contains(&size.height) {
        return Ok(());
    }
    let message = format!("a picture needs 1 to {LONGEST_SIDE} cells on each side, not {size}");
    Err(io::Error::new(io::ErrorKind::InvalidInput, message))
}

/// The cells in reading order from the frame's own origin, cropped or padded to `size`.
pub fn slots(frame: &Buffer, size: Size) -> impl Iterator<Item = Slot<'_>> {
    let mut rows = frame.content.chunks(usize::from(frame.area.width).max(1));
    (0..size.height).flat_map(move |_| row(rows.next().unwrap_or_default(), size.width.into()))
}

pub fn row(cells: &[Cell], width: usize) -> impl Iterator<Item = Slot<'_>> {
    // The buffer resets the cell that a wide character covers, so its style is carried over.
    let mut right_half = None;
    (0..width).map(move |column| {
        if let Some(slot) = right_half.take() {
            return slot;
        }
        let cell = cells.get(column).unwrap_or(&BLANK);
        let symbol = cell.symbol();
        let is_plain = matches!(symbol.as_bytes(), [b' '..=b'~']);
        let (text, part) = match if is_plain { 1 } else { symbol.width() } {
            _ if !is_plain && symbol.contains(is_unprintable) => (" ", Part::Whole),
            1 => (symbol, Part::Whole),
            2 if column + 1 < width => (symbol, Part::LeftHalf),
            _ => (" ", Part::Whole),
        };
        if part == Part::LeftHalf {
            let part = Part::RightHalf;
            right_half = Some(Slot { text, part, cell });
        }
        Slot { text, part, cell }
    })
}

/// Controls would steer the terminal that plays a cast, and XML forbids the other two.
fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}')
}
