//! The block elements, U+2580 to U+259F, and the braille dots that the font lacks.

use super::shape::{Bar, CellSize};

/// The characters that fill each quadrant, and that quadrant's left and top in eighths.
const QUADRANTS: [(&str, u32, u32); 4] =
    [("▘▙▚▛▜", 0, 0), ("▝▛▜▞▟", 4, 0), ("▖▙▛▞▟", 0, 4), ("▗▙▚▜▟", 4, 4)];

/// The left and top of each braille dot in eighths, in the order of their bits.
const BRAILLE: [(u32, u32); 8] = [(1, 0), (1, 2), (1, 4), (5, 0), (5, 2), (5, 4), (1, 6), (5, 6)];

pub fn bars(character: char, cell: CellSize) -> Option<Vec<Bar>> {
    let eighths = |across: [u32; 2], down: [u32; 2]| {
        Bar::new(
            across.map(|eighth| (eighth * cell.width + 4) / 8),
            down.map(|eighth| (eighth * cell.height + 4) / 8),
        )
    };
    let steps_from_full = u32::from(character).abs_diff('█'.into());
    Some(match character {
        '▀' => vec![eighths([0, 8], [0, 4])],
        '▁'..='█' => vec![eighths([0, 8], [steps_from_full, 8])],
        '▉'..='▏' => vec![eighths([0, 8 - steps_from_full], [0, 8])],
        '▐' => vec![eighths([4, 8], [0, 8])],
        '░'..='▓' => vec![eighths([0, 8], [0, 8])],
        '▔' => vec![eighths([0, 8], [0, 1])],
        '▕' => vec![eighths([7, 8], [0, 8])],
        '▖'..='▟' => QUADRANTS
            .iter()
            .filter(|(filled_by, ..)| filled_by.contains(character))
            .map(|&(_, left, top)| eighths([left, left + 4], [top, top + 4]))
            .collect(),
        '⠀'..='⣿' => (BRAILLE.iter().enumerate())
            .filter(|(bit, _)| u32::from(character) >> bit & 1 == 1)
            .map(|(_, &(left, top))| eighths([left, left + 2], [top, top + 1]))
            .collect(),
        _ => return None,
    })
}

/// Shades are flat tints, since a pattern of dots shimmers when a picture is scaled.
pub const fn coverage(character: char) -> u8 {
    match character {
        '░' => 64,
        '▒' => 128,
        '▓' => 191,
        _ => u8::MAX,
    }
}
