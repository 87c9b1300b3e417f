//! A tree as shapes, in points from the top left.

use anyhow::{Result, ensure};
use unicode_width::UnicodeWidthStr;

use super::growth::{TreeOptions, grow};
use crate::export::CarryOn;
use crate::readable::{compact, counted, shortened};
use crate::search::Count;
use crate::timeline::Cursor;
use crate::tree::{Item, Layout, Node, Part, Selection, Tree};
use crate::ui::Rgb;

/// A wider figure could not be read on a slide.
const WIDEST: i32 = 1700;
/// For a depth that was asked for, a poster will do.
const WIDEST_ASKED: i32 = 4200;
const TALLEST: f32 = 3600.0;
pub const FONT_SIZE: f32 = 12.0;
/// The width of a letter, as a share of its size.
pub const ADVANCE: f32 = 0.602;
const EDGE_HEIGHT: f32 = 34.0;
const MARGIN: f32 = 12.0;

const INK: Rgb = [0x1b, 0x1f, 0x27];
const GRAY: Rgb = [0x70, 0x76, 0x82];
const WASH: Rgb = [0xe2, 0xe2, 0xe2];
pub const PAPER: Rgb = [0xff; 3];
const BLUE: Rgb = [0x0b, 0x5f, 0xc9];
const RED: Rgb = [0xcc, 0x1f, 0x10];
const GREEN: Rgb = [0x00, 0x77, 0x5c];
const MINT: Rgb = [0xc4, 0xf2, 0xe2];

pub type Point = [f32; 2];

pub enum Shape {
    Line {
        points: Vec<Point>,
        color: Rgb,
        width: f32,
    },
    Polygon {
        points: Vec<Point>,
        fill: Rgb,
    },
    /// Centered on `at`.
    Text {
        at: Point,
        text: String,
        color: Rgb,
        size: f32,
    },
}

/// What became of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Refused,
    DeadEnd,
    Solution,
    Finished,
    OnPath,
    Fold,
}

/// A node by itself, for a format that draws its own.
pub struct Vertex {
    pub parent: usize,
    pub kind: Kind,
    pub text: String,
    pub at: Point,
}

pub struct TreeFigure {
    pub title: String,
    pub size: Point,
    pub shapes: Vec<Shape>,
    pub vertices: Vec<Vertex>,
    /// What was folded to make it fit.
    pub remark: Option<String>,
}

/// How the nodes are drawn.
#[derive(Clone, Copy)]
struct Setting {
    options: TreeOptions,
    /// The side of a square of the pictures, if they are shown.
    square: Option<f32>,
    is_of_queens: bool,
}

fn text_width(text: &str, size: f32) -> f32 {
    text.width() as f32 * size * ADVANCE
}

fn text(node: &Node, part: Part) -> String {
    match node.own.ending {
        Some(ending) if part == Part::Fold => compact(ending.placements as f64),
        _ if node.depth == 0 => "start".to_owned(),
        _ => shortened(&node.own.text, 32),
    }
}

impl Setting {
    fn size(self, node: &Node, part: Part) -> Point {
        match (self.square, &node.own.picture) {
            _ if part == Part::Fold => {
                [text_width(&text(node, part), FONT_SIZE - 2.0) + 20.0, 26.0]
            }
            _ if node.own.is_refused => [text_width(&node.own.text, FONT_SIZE - 3.0).max(8.0), 8.0],
            (Some(side), Some(picture)) => {
                [picture.columns(), picture.rows()].map(|count| count as f32 * side)
            }
            _ => [text_width(&text(node, part), FONT_SIZE).max(8.0) + 12.0, 20.0],
        }
    }

    fn lay_out(self, tree: &Tree, depth: usize) -> Layout {
        let selection = Selection {
            top: 0,
            is_open: &|index| tree.nodes[index].depth < depth || tree.nodes[index].depth == 0,
            is_shown: &|node| !(node.own.is_refused && self.options.skips_rejections),
            kept: (usize::MAX, 0),
        };
        let number = if self.options.shows_numbers { 16 } else { 0 };
        Layout::new(
            tree,
            &selection,
            |node, part| self.size(node, part)[0] as i32,
            [5, 10 + number],
        )
    }
}

impl TreeFigure {
    /// The tree up to step `last`. Without a depth, it is folded at the deepest that can be read.
    pub fn new(
        title: String,
        start: &dyn Cursor,
        last: Count,
        options: TreeOptions,
        carry_on: CarryOn,
    ) -> Result<Self> {
        let (tree, complete) = grow(start, last, options, carry_on)?;
        let deepest = tree
            .nodes
            .iter()
            .map(|node| node.depth)
            .max()
            .unwrap_or(0)
            .min(options.depth.unwrap_or(usize::MAX));
        let square = tree.nodes[0]
            .own
            .picture
            .as_ref()
            .map(|picture| (52.0 / picture.columns() as f32).round());
        let settings = [square, None].map(|square| Setting {
            options,
            square,
            is_of_queens: start.wording().piece == "queen",
        });
        let fitting = |depth: usize| {
            let fits = |(setting, layout): &(Setting, Layout)| {
                let pitch = setting.size(&tree.nodes[0], Part::Node)[1] + EDGE_HEIGHT;
                let widest = if options.depth.is_some() && setting.square.is_none() {
                    WIDEST_ASKED
                } else {
                    WIDEST
                };
                layout.width <= widest && layout.levels as f32 * pitch <= TALLEST
                    || depth <= 1 && setting.square.is_none()
            };
            settings
                .into_iter()
                .map(|setting| (setting, setting.lay_out(&tree, depth)))
                .find(fits)
                .map(|fit| (depth, fit))
        };
        let (depth, (setting, layout)) = (0..=complete.min(deepest).min(80))
            .rev()
            .find_map(fitting)
            .expect("one level always fits");
        let is_folded = depth < deepest;
        let others = if options.skips_rejections { "" } else { ", --skip-rejections" };
        ensure!(
            !is_folded || options.depth.is_none(),
            "at that depth the tree is too large to read; use --depth {depth}{others} or --from"
        );
        let remark =
            is_folded.then(|| format!("The tree is folded below depth {depth}, to be readable."));
        let mut figure =
            Self { title, size: [0.0; 2], shapes: Vec::new(), vertices: Vec::new(), remark };
        figure.draw(&tree, &layout, setting, start);
        if let Some(ending) = tree.nodes[0].own.ending {
            let (placements, found) =
                (counted(ending.placements, "placement"), counted(ending.solutions, "solution"));
            figure.title = format!("{}: {placements}, {found}", figure.title);
        }
        Ok(figure)
    }

    fn draw(&mut self, tree: &Tree, layout: &Layout, setting: Setting, start: &dyn Cursor) {
        let height = setting.size(&tree.nodes[0], Part::Node)[1];
        let deepest =
            layout.items.iter().filter(|item| item.part == Part::Node).map(|item| item.level).max();
        let names: Vec<_> =
            (1..=deepest.unwrap_or(0)).map_while(|level| start.level_name(level - 1)).collect();
        let left = MARGIN
            + names.iter().map(|name| text_width(name, FONT_SIZE) + 18.0).fold(0.0, f32::max);
        let top = |level: usize| MARGIN + level as f32 * (height + EDGE_HEIGHT);
        let at = |item: &Item| [left + item.middle as f32, top(item.level)];
        for (level, text) in (1..).zip(names) {
            self.text(
                [MARGIN + text_width(&text, FONT_SIZE) / 2.0, top(level) + height / 2.0],
                text,
                GRAY,
                FONT_SIZE,
            );
        }
        for item in &layout.items {
            let node = &tree.nodes[item.node];
            let kind = match node.own.ending {
                _ if item.part == Part::Fold => Kind::Fold,
                _ if node.own.is_refused => Kind::Refused,
                _ if node.is_solution() => Kind::Solution,
                Some(ending) if ending.placements == 0 => Kind::DeadEnd,
                Some(_) => Kind::Finished,
                None => Kind::OnPath,
            };
            let (here, [above_x, above_y]) = (at(item), at(&layout.items[item.parent]));
            let from = [above_x, above_y + height];
            let (color, width) = match (kind, node.own.ending) {
                (Kind::OnPath, _) => (BLUE, 2.2),
                (Kind::Refused, _) => (GRAY, 0.6),
                (_, Some(ending)) if ending.solutions > 0 => (GREEN, 1.8),
                _ => (INK, 1.0),
            };
            // A rejection is a stub, cut short of its level.
            let here = match kind {
                Kind::Refused => [here[0], here[1] - 8.0],
                Kind::Fold => [here[0], from[1] + 4.0],
                _ => here,
            };
            if item.level > 0 {
                self.shapes.push(Shape::Line { points: vec![from, here], color, width });
            }
            self.node(node, kind, here, setting.size(node, item.part), setting);
            let number = (setting.options.shows_numbers
                && node.depth > 0
                && !matches!(kind, Kind::Refused | Kind::Fold))
            .then(|| node.own.number.to_string());
            if let Some(number) = &number {
                let x = here[0] - item.width as f32 / 2.0 - text_width(number, 9.0) / 2.0 - 3.0;
                self.text([x, here[1] + 4.0], number.clone(), BLUE, 9.0);
            }
            let text = number.map_or(String::new(), |number| format!("#{number}: "))
                + &text(node, item.part);
            self.vertices.push(Vertex { parent: item.parent, kind, text, at: here });
        }
        self.size =
            [left + layout.width as f32 + MARGIN, top(layout.levels) - EDGE_HEIGHT + 16.0 + MARGIN];
    }

    fn text(&mut self, at: Point, text: String, color: Rgb, size: f32) {
        self.shapes.push(Shape::Text { at, text, color, size });
    }

    fn outlined(&mut self, points: &[Point], fill: Option<Rgb>, color: Rgb, width: f32) {
        self.shapes.extend(fill.map(|fill| Shape::Polygon { points: points.to_vec(), fill }));
        self.shapes.push(Shape::Line { points: [points, &points[..2]].concat(), color, width });
    }

    /// `top` is the middle of its upper edge.
    fn node(
        &mut self,
        node: &Node,
        kind: Kind,
        [x, top]: Point,
        [width, height]: Point,
        setting: Setting,
    ) {
        let rectangle = |left: f32, top: f32, width: f32, height: f32| {
            vec![
                [left, top],
                [left + width, top],
                [left + width, top + height],
                [left, top + height],
            ]
        };
        let (left, found) = (x - width / 2.0, node.own.ending.map_or(0, |ending| ending.solutions));
        let (color, thickness, fill) = match kind {
            Kind::Refused => {
                for side in [-3.5, 3.5] {
                    self.shapes.push(Shape::Line {
                        points: vec![[x - side, top + 2.0], [x + side, top + 9.0]],
                        color: RED,
                        width: 1.4,
                    });
                }
                return self.text([x, top + 17.0], node.own.text.clone(), GRAY, FONT_SIZE - 3.0);
            }
            Kind::Fold => {
                let corners =
                    [[x, top], [left + width, top + height + 8.0], [left, top + height + 8.0]];
                self.outlined(&corners, Some(if found > 0 { MINT } else { WASH }), GRAY, 0.8);
                self.text([x, top + height + 1.0], text(node, Part::Fold), INK, FONT_SIZE - 2.0);
                if found > 0 {
                    self.text(
                        [x, top + height + 17.0],
                        format!("{} sol.", compact(found as f64)),
                        GREEN,
                        FONT_SIZE - 4.0,
                    );
                }
                return;
            }
            Kind::Solution => (GREEN, 2.2, MINT),
            Kind::OnPath => (BLUE, 2.0, PAPER),
            Kind::DeadEnd => (RED, 1.2, PAPER),
            Kind::Finished => (INK, 1.0, PAPER),
        };
        self.shapes.push(Shape::Polygon { points: rectangle(left, top, width, height), fill });
        match (setting.square, &node.own.picture) {
            (Some(side), Some(picture)) => {
                for (row, column) in (0..picture.rows())
                    .flat_map(|row| (0..picture.columns()).map(move |column| (row, column)))
                {
                    let (left, top) = (left + column as f32 * side, top + row as f32 * side);
                    if (row + column) % 2 == 1 {
                        let fill = if kind == Kind::Solution { [0x8f, 0xdd, 0xc3] } else { WASH };
                        self.shapes.push(Shape::Polygon {
                            points: rectangle(left, top, side, side),
                            fill,
                        });
                    }
                    if picture.is_on(row, column) {
                        let piece = if setting.is_of_queens { &CROWN[..] } else { &BLOCK };
                        let points = piece
                            .iter()
                            .map(|[across, down]| [left + across * side, top + down * side])
                            .collect();
                        self.shapes.push(Shape::Polygon { points, fill: INK });
                    }
                }
            }
            _ => self.text([x, top + height / 2.0], text(node, Part::Node), INK, FONT_SIZE),
        }
        self.outlined(&rectangle(left, top, width, height), None, color, thickness);
        if kind == Kind::Solution {
            let tip = |index: u8| {
                let (radius, angle) = (
                    if index.is_multiple_of(2) { 7.0 } else { 2.9 },
                    f32::from(index) * std::f32::consts::PI / 5.0,
                );
                [x + radius * angle.sin(), top + height + 11.0 - radius * angle.cos()]
            };
            self.shapes.push(Shape::Polygon { points: (0..10).map(tip).collect(), fill: GREEN });
        }
    }
}

/// Pieces, in a square of side 1.
#[rustfmt::skip]
const CROWN: [Point; 9] = [
    [0.2, 0.88], [0.24, 0.72], [0.06, 0.22], [0.36, 0.5], [0.5, 0.08], [0.64, 0.5], [0.94, 0.22], [0.76, 0.72], [0.8, 0.88],
];
const BLOCK: [Point; 4] = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
