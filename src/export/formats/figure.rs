//! The one definition of how a character looks, for pixels and for SVG alike.

use super::shape::{Bar, CellSize, Outline};
use super::tile::{Glyph, Mark};
use super::{blocks, font, lines};

/// Blocks and lines are geometry, because a font's do not quite reach the edges of the cell.
pub enum Figure {
    Block { bars: Vec<Bar>, coverage: u8 },
    Straight(Vec<Bar>),
    Curved(Outline),
    Letter(Outline),
}

impl Figure {
    pub fn of(glyph: Glyph, cell: CellSize) -> Self {
        Self::geometric(glyph.base, cell)
            .unwrap_or_else(|| Self::Letter(font::outline(glyph, cell)))
    }

    fn geometric(character: char, cell: CellSize) -> Option<Self> {
        let coverage = blocks::coverage(character);
        blocks::bars(character, cell)
            .map(|bars| Self::Block { bars, coverage })
            .or_else(|| lines::bars(character, cell).map(Self::Straight))
            .or_else(|| lines::outline(character, cell).map(Self::Curved))
    }
}

/// Whether pictures show this character as itself, and not as a replacement box.
pub fn can_draw(glyph: char) -> bool {
    is_geometric(glyph) || font::has(glyph)
}

pub fn is_geometric(character: char) -> bool {
    Figure::geometric(character, CellSize::SCREEN).is_some()
}

/// The lines under and through a cell.
pub fn decorations(mark: Mark, cell: CellSize) -> impl Iterator<Item = Bar> {
    let under = mark.underlined.then(|| cell.baseline() + 2 * cell.stroke);
    let through = mark.crossed_out.then_some(cell.height / 2);
    let tops = under.into_iter().chain(through);
    tops.map(move |top| Bar::new([0, cell.width], [top, top + cell.stroke]))
}
