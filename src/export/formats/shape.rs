//! The geometry that every character is made of, in pixels from the top left of its cell.

use ab_glyph::{OutlineCurve, Point};

/// The size of a cell in pixels. It is twice as high as wide, so that two cells make a square.
#[derive(Clone, Copy)]
pub struct CellSize {
    pub width: u32,
    pub height: u32,
    /// The thickness of a light line.
    pub stroke: u32,
    /// How much taller letters are drawn than the font has them.
    pub stretch: f32,
}

impl CellSize {
    /// At this size the font's small letters are 9 whole pixels high and its capitals 12, so
    /// they are sharp without hinting.
    pub const SCREEN: Self = Self { width: 10, height: 20, stroke: 1, stretch: 1.0 };
    pub const SLIDE: Self = Self { width: 20, height: 40, stroke: 2, stretch: 1.0 };
    /// The stretch brings them to 7 and 9.
    pub const SMALL: Self = Self { width: 7, height: 14, stroke: 1, stretch: 1.08 };

    pub const fn baseline(self) -> u32 {
        (self.height * 3).div_ceil(4)
    }
}

/// A rectangle of whole pixels, which meets its neighbors with no blur between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bar {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Bar {
    pub const fn new([left, right]: [u32; 2], [top, bottom]: [u32; 2]) -> Self {
        Self { left, top, right, bottom }
    }

    pub const fn moved(self, x: u32, y: u32) -> Self {
        Self::new([self.left + x, self.right + x], [self.top + y, self.bottom + y])
    }
}

/// Closed contours to fill, as curves that each start where the last one ended.
pub type Outline = Vec<OutlineCurve>;

pub fn polygon(corners: &[Point]) -> Outline {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.map(|(&from, &to)| OutlineCurve::Line(from, to)).collect()
}

pub fn transformed(outline: &[OutlineCurve], map: impl Fn(Point) -> Point) -> Outline {
    use OutlineCurve::{Cubic, Line, Quad};
    let curves = outline.iter().map(|curve| match *curve {
        Line(from, to) => Line(map(from), map(to)),
        Quad(from, control, to) => Quad(map(from), map(control), map(to)),
        Cubic(from, first, second, to) => Cubic(map(from), map(first), map(second), map(to)),
    });
    curves.collect()
}
