//! Outlines from the embedded font, fitted to a cell.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, point};
use ttf_parser::name_id;

use super::shape::{self, CellSize, Outline};
use super::tile::Glyph;

type Face = LazyLock<Option<FontRef<'static>>>;

static REGULAR: Face = Face::new(|| FontRef::try_from_slice(dejavu::sans_mono::regular()).ok());
static BOLD: Face = Face::new(|| FontRef::try_from_slice(dejavu::sans_mono::bold()).ok());

/// Glyph 0 of every font is its box for a character that it lacks.
const REPLACEMENT_BOX: GlyphId = GlyphId(0);

pub fn has(character: char) -> bool {
    find(character, false).is_some()
}

/// The copyright and the license, which the font carries in its table of names.
pub fn notice() -> String {
    let face = ttf_parser::Face::parse(dejavu::sans_mono::regular(), 0);
    let names = face.iter().flat_map(ttf_parser::Face::names);
    let wanted = [name_id::COPYRIGHT_NOTICE, name_id::LICENSE];
    let texts = names.filter(|name| wanted.contains(&name.name_id));
    texts.filter_map(|name| name.to_string()).collect::<Vec<_>>().join("\n")
}

pub fn outline(glyph: Glyph, cell: CellSize) -> Outline {
    let base = find(glyph.base, glyph.bold).or_else(|| Some((REGULAR.as_ref()?, REPLACEMENT_BOX)));
    let accent = glyph.accent.and_then(|accent| find(accent, glyph.bold));
    let indent = if glyph.wide { cell.width / 2 } else { 0 };
    let mut curves = Outline::new();
    for (face, id) in base.into_iter().chain(accent) {
        let Some(outline) = face.outline(id) else {
            continue;
        };
        let scale = cell.width as f32 / face.h_advance_unscaled(face.glyph_id('0'));
        curves.extend(shape::transformed(&outline.curves, |at| {
            point(
                indent as f32 + at.x * scale,
                cell.baseline() as f32 - at.y * scale * cell.stretch,
            )
        }));
    }
    curves
}

/// A letter that is one unit wide, from the left end of its baseline.
pub fn letter_outline(letter: char) -> Outline {
    let outline = || {
        let (face, id) =
            find(letter, false).or_else(|| Some((REGULAR.as_ref()?, REPLACEMENT_BOX)))?;
        let scale = face.h_advance_unscaled(face.glyph_id('0'));
        Some(shape::transformed(&face.outline(id)?.curves, |at| point(at.x / scale, -at.y / scale)))
    };
    outline().unwrap_or_default()
}

/// The bold face has fewer symbols, so the regular one stands in for it.
fn find(character: char, bold: bool) -> Option<(&'static FontRef<'static>, GlyphId)> {
    let faces = bold.then_some(&BOLD).into_iter().chain([&REGULAR]);
    faces
        .filter_map(|face| face.as_ref())
        .map(|face| (face, face.glyph_id(character)))
        .find(|&(_, id)| id != REPLACEMENT_BOX)
}
