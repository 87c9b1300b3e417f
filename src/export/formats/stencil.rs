//! Rasters each mark once, into the share of every pixel that its ink covers.

use std::collections::HashMap;
use std::rc::Rc;

use ab_glyph::{GlyphId, OutlineCurve, OutlinedGlyph, PxScaleFactor, Rect, point};

use super::figure::{self, Figure};
use super::grid::Part;
use super::shape::{self, Bar, CellSize};
use super::tile::Mark;

/// A cell's pixels in reading order, from 0 for bare ground to 255 for solid ink.
pub type Stencil = Rc<[u8]>;

pub struct Stencils {
    cell: CellSize,
    steps: u8,
    cut: HashMap<Mark, Stencil>,
}

impl Stencils {
    /// Soft edges go from ground to ink in `steps` equal steps.
    pub fn new(cell: CellSize, steps: u8) -> Self {
        let cut = HashMap::new();
        Self { cell, steps, cut }
    }

    pub fn get(&mut self, mark: Mark) -> Stencil {
        let cut = || raster(mark, self.cell, self.steps);
        Rc::clone(self.cut.entry(mark).or_insert_with(cut))
    }
}

fn raster(mark: Mark, cell: CellSize, steps: u8) -> Stencil {
    let mut pixels = vec![0; (cell.width * cell.height) as usize];
    match Figure::of(mark.glyph, cell) {
        Figure::Block { bars, coverage } => fill(&mut pixels, cell, bars, coverage),
        Figure::Straight(bars) => fill(&mut pixels, cell, bars, u8::MAX),
        Figure::Curved(outline) | Figure::Letter(outline) => {
            let steps = f32::from(steps);
            for (pixel, share) in pixels.iter_mut().zip(shares(&outline, mark.part, cell)) {
                *pixel = ((share.min(1.0) * steps).round() / steps * 255.0).round() as u8;
            }
        }
    }
    fill(&mut pixels, cell, figure::decorations(mark, cell), u8::MAX);
    pixels.into()
}

fn fill(pixels: &mut [u8], cell: CellSize, bars: impl IntoIterator<Item = Bar>, coverage: u8) {
    for bar in bars {
        for y in bar.top..bar.bottom {
            let row = y * cell.width;
            pixels[(row + bar.left) as usize..(row + bar.right) as usize].fill(coverage);
        }
    }
}

fn shares(outline: &[OutlineCurve], part: Part, cell: CellSize) -> Vec<f32> {
    // The rasterizer does not clip, so it gets a margin that no glyph overhangs.
    let margin = 2 * cell.height;
    let side = (2 * margin + cell.height) as f32;
    // It also expects a font's coordinates, where y points up.
    let canvas = ab_glyph::Outline {
        bounds: Rect { min: point(0.0, 0.0), max: point(side, -side) },
        curves: shape::transformed(outline, |at| {
            point(at.x + margin as f32, -(at.y + margin as f32))
        }),
    };
    let unscaled = PxScaleFactor { horizontal: 1.0, vertical: 1.0 };
    let left = margin + u32::from(part == Part::RightHalf) * cell.width;
    // Ink just beside the cell is pushed into it, or diagonals would pinch at every corner.
    let overhang = u32::from(part == Part::Whole) * cell.stroke;
    let columns = left - overhang..left + cell.width + overhang;
    let rows = margin..margin + cell.height;

    let mut shares = vec![0.0; (cell.width * cell.height) as usize];
    OutlinedGlyph::new(GlyphId(0).with_scale(1.0), canvas, unscaled).draw(|x, y, share| {
        if columns.contains(&x) && rows.contains(&y) {
            let column = x.saturating_sub(left).min(cell.width - 1);
            shares[((y - margin) * cell.width + column) as usize] += share;
        }
    });
    shares
}
