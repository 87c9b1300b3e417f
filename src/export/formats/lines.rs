//! The box-drawing characters, U+2500 to U+257F.

use ab_glyph::OutlineCurve::{Line, Quad};
use ab_glyph::point;

use super::shape::{self, Bar, CellSize, Outline};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    Light,
    Heavy,
    Double,
}

/// The characters that have a line from their center to one edge, by the weight of that line.
struct Arm {
    light: &'static str,
    heavy: &'static str,
    double: &'static str,
}

const LEFT: Arm = Arm {
    light: "─┐┒┘┚┤┦┧┨┬┮┰┲┴┶┸┺┼┾╀╁╂╄╆╊╖╜╢╥╨╫╴╼",
    heavy: "━┑┓┙┛┥┩┪┫┭┯┱┳┵┷┹┻┽┿╃╅╇╈╉╋╸╾",
    double: "═╕╗╛╝╡╣╤╦╧╩╪╬",
};
const RIGHT: Arm = Arm {
    light: "─┌┎└┖├┞┟┠┬┭┰┱┴┵┸┹┼┽╀╁╂╃╅╉╓╙╟╥╨╫╶╾",
    heavy: "━┍┏┕┗┝┡┢┣┮┯┲┳┶┷┺┻┾┿╄╆╇╈╊╋╺╼",
    double: "═╒╔╘╚╞╠╤╦╧╩╪╬",
};
const UP: Arm = Arm {
    light: "│└┕┘┙├┝┟┢┤┥┧┪┴┵┶┷┼┽┾┿╁╅╆╈╘╛╞╡╧╪╵╽",
    heavy: "┃┖┗┚┛┞┠┡┣┦┨┩┫┸┹┺┻╀╂╃╄╇╉╊╋╹╿",
    double: "║╙╚╜╝╟╠╢╣╨╩╫╬",
};
const DOWN: Arm = Arm {
    light: "│┌┍┐┑├┝┞┡┤┥┦┩┬┭┮┯┼┽┾┿╀╃╄╇╒╕╞╡╤╪╷╿",
    heavy: "┃┎┏┒┓┟┠┢┣┧┨┪┫┰┱┲┳╁╂╅╆╈╉╊╋╻╽",
    double: "║╓╔╖╗╟╠╢╣╥╦╫╬",
};

impl Arm {
    fn weight(&self, character: char) -> Option<Weight> {
        [(self.light, Weight::Light), (self.heavy, Weight::Heavy), (self.double, Weight::Double)]
            .into_iter()
            .find_map(|(characters, weight)| characters.contains(character).then_some(weight))
    }
}

/// The width or the height of a cell.
#[derive(Clone, Copy)]
struct Axis {
    length: u32,
    stroke: u32,
}

impl Axis {
    fn both(cell: CellSize) -> [Self; 2] {
        let stroke = cell.stroke;
        [cell.width, cell.height].map(|length| Self { length, stroke })
    }

    /// The pixels of the lanes `first..=last`. A lane is a stroke wide, and lane 0 is the middle.
    fn lanes(self, first: i32, last: i32) -> [u32; 2] {
        let middle = (self.length - self.stroke).div_ceil(2);
        [first, last + 1].map(|lane| middle.saturating_add_signed(lane * self.stroke as i32))
    }

    fn line(self, heavy: bool) -> [u32; 2] {
        self.lanes(-i32::from(heavy), i32::from(heavy))
    }

    fn center(self) -> f32 {
        let [start, end] = self.line(false);
        (start + end) as f32 / 2.0
    }
}

/// The characters made of straight lines, whole or dashed.
pub fn bars(character: char, cell: CellSize) -> Option<Vec<Bar>> {
    if !matches!(character, '─'..='╬' | '╴'..='╿') {
        return None;
    }
    let [x, y] = Axis::both(cell);
    let dash_count = match character {
        '╌'..='╏' => 2,
        '┄'..='┇' => 3,
        '┈'..='┋' => 4,
        _ => return Some(junction(character, x, y)),
    };
    let heavy = "╍╏┅┇┉┋".contains(character);
    let vertical = "╎╏┆┇┊┋".contains(character);
    let dashes = (0..dash_count).map(|index| {
        if vertical {
            Bar::new(x.line(heavy), dash(y, index, dash_count))
        } else {
            Bar::new(dash(x, index, dash_count), y.line(heavy))
        }
    });
    Some(dashes.collect())
}

fn dash(along: Axis, index: u32, count: u32) -> [u32; 2] {
    let gap = (along.length / count / 3).max(1);
    let [start, end] = [index, index + 1].map(|index| index * along.length / count);
    [start + gap / 2, end - gap.div_ceil(2)]
}

fn junction(character: char, x: Axis, y: Axis) -> Vec<Bar> {
    let horizontal = [LEFT, RIGHT].map(|arm| arm.weight(character));
    let vertical = [UP, DOWN].map(|arm| arm.weight(character));
    let mut bars = Vec::new();
    for (along, across) in rails(horizontal, vertical, x, y) {
        bars.push(Bar::new(along, across));
    }
    for (along, across) in rails(vertical, horizontal, y, x) {
        bars.push(Bar::new(across, along));
    }
    bars
}

/// The extents, along and across, of the lines in two opposite arms.
fn rails(
    arms: [Option<Weight>; 2],
    crossing: [Option<Weight>; 2],
    along: Axis,
    across: Axis,
) -> Vec<([u32; 2], [u32; 2])> {
    let doubled = crossing.map(|arm| arm == Some(Weight::Double));
    let mut rails = Vec::new();
    for (side, arm) in arms.into_iter().enumerate() {
        // `reach` is how many lanes past the middle one a line goes before it ends.
        let mut add = |reach: i32, extent| {
            let [start, end] = along.lanes(-reach, reach);
            rails.push(([[0, end], [start, along.length]][side], extent));
        };
        match arm {
            None => {}
            Some(Weight::Double) => {
                for (rail, lane) in [-1, 1].into_iter().enumerate() {
                    let (inner_corner, outer_corner) = (doubled[rail], doubled[1 - rail]);
                    let reach = if inner_corner { -1 } else { outer_corner.into() };
                    add(reach, across.lanes(lane, lane));
                }
            }
            Some(weight) => {
                let ends_at_double = doubled == [true; 2] && arms[1 - side].is_none();
                let meets_broad = crossing.iter().flatten().any(|&arm| arm != Weight::Light);
                let reach = if ends_at_double { -1 } else { meets_broad.into() };
                add(reach, across.line(weight == Weight::Heavy));
            }
        }
    }
    rails
}

/// The rounded corners and the diagonals.
pub fn outline(character: char, cell: CellSize) -> Option<Outline> {
    let (width, height) = (cell.width as f32, cell.height as f32);
    // A soft edge looks thinner than a sharp one, so diagonals are a little more than a stroke.
    let half = cell.stroke as f32 * 0.65;
    let diagonal = |top: f32, bottom: f32| {
        shape::polygon(&[
            point(top - half, 0.0),
            point(top + half, 0.0),
            point(bottom + half, height),
            point(bottom - half, height),
        ])
    };
    Some(match character {
        '╭' => rounded_corner(cell, width, height),
        '╮' => rounded_corner(cell, 0.0, height),
        '╯' => rounded_corner(cell, 0.0, 0.0),
        '╰' => rounded_corner(cell, width, 0.0),
        '╱' => diagonal(width, 0.0),
        '╲' => diagonal(0.0, width),
        '╳' => [diagonal(width, 0.0), diagonal(0.0, width)].concat(),
        _ => return None,
    })
}

/// A light line that turns between the cell's edges at `edge_x` and `edge_y`.
fn rounded_corner(cell: CellSize, edge_x: f32, edge_y: f32) -> Outline {
    let [center_x, center_y] = Axis::both(cell).map(Axis::center);
    let (to_side, to_end) = (edge_x - center_x, edge_y - center_y);
    let half = cell.stroke as f32 / 2.0;
    let border = |inset: f32| {
        [
            point(to_side.abs(), inset),
            point(inset, inset),
            point(inset, cell.width as f32 * 0.6),
            point(inset, to_end.abs()),
        ]
    };
    let (outer, inner) = (border(-half), border(half));
    let contour = [
        Quad(outer[0], outer[1], outer[2]),
        Line(outer[2], outer[3]),
        Line(outer[3], inner[3]),
        Line(inner[3], inner[2]),
        Quad(inner[2], inner[1], inner[0]),
        Line(inner[0], outer[0]),
    ];
    shape::transformed(&contour, |at| {
        point(center_x + at.x * to_side.signum(), center_y + at.y * to_end.signum())
    })
}
