//! Maze files: blocks of `#` or `%`, grids of 0 and 1, and micromouse posts and walls.

mod blocks;
mod captions;
mod ends;
mod posts;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use super::ReadError;
use super::text::{self, Excerpt, Line, counted};

/// The most rows, and the most columns, that a maze may have.
pub const MAX_SIDE: usize = 1001;

/// Which digit is the wall in a grid of 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wall {
    /// 0 is a wall and 1 is open.
    Zero,
    /// 1 is a wall and 0 is open.
    One,
}

impl FromStr for Wall {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "0" => Ok(Self::Zero),
            "1" => Ok(Self::One),
            _ => Err("the wall is 0 or 1"),
        }
    }
}

/// How a maze's walls are built, and so how to draw them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A wall is a solid square.
    Blocks,
    /// Walls stand between squares, as in micromouse, and no square is solid.
    ThinWalls,
}

/// A place in a maze. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From 0, at the top.
    pub row: usize,
    /// From 0, at the left.
    pub column: usize,
}

/// A move to a neighboring square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Toward row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Toward column 0.
    Left,
}

impl Direction {
    /// Clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];
}

/// What stops a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A solid square or a thin wall, the outer ones included.
    Wall,
    /// No wall is in the way, but the move would leave the maze.
    Edge,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Tile {
    solid: bool,
    /// Indexed by `Direction`.
    thin_walls: [bool; 4],
}

/// A maze's walls, before its start and goals are known.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Layout {
    kind: Kind,
    rows: usize,
    columns: usize,
    tiles: Vec<Tile>,
}

impl Layout {
    fn tile(&self, square: Square) -> Option<Tile> {
        (square.row < self.rows && square.column < self.columns)
            .then(|| self.tiles[square.row * self.columns + square.column])
    }

    fn is_solid(&self, square: Square) -> bool {
        self.tile(square).is_none_or(|tile| tile.solid)
    }

    fn step(&self, from: Square, direction: Direction) -> Result<Square, Obstacle> {
        if self.tile(from).ok_or(Obstacle::Edge)?.thin_walls[direction as usize] {
            return Err(Obstacle::Wall);
        }
        let Square { row, column } = from;
        let (row, column) = match direction {
            Direction::Up => (row.wrapping_sub(1), column),
            Direction::Right => (row, column + 1),
            Direction::Down => (row + 1, column),
            Direction::Left => (row, column.wrapping_sub(1)),
        };
        let to = Square { row, column };
        match self.tile(to) {
            None => Err(Obstacle::Edge),
            Some(Tile { solid: true, .. }) => Err(Obstacle::Wall),
            Some(_) => Ok(to),
        }
    }
}

/// A maze with a start and at least one goal, all of them open and distinct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    layout: Layout,
    start: Square,
    goals: Vec<Square>,
}

impl Maze {
    /// How its walls are built.
    pub fn kind(&self) -> Kind {
        self.layout.kind
    }

    /// Its height in squares.
    pub fn rows(&self) -> usize {
        self.layout.rows
    }

    /// Its width in squares.
    pub fn columns(&self) -> usize {
        self.layout.columns
    }

    /// Where the search begins.
    pub fn start(&self) -> Square {
        self.start
    }

    /// The goals, in reading order.
    pub fn goals(&self) -> &[Square] {
        &self.goals
    }

    /// Whether a path may end here.
    pub fn is_goal(&self, square: Square) -> bool {
        self.goals.binary_search(&square).is_ok()
    }

    /// Whether a square is a wall. So is everything outside the maze.
    pub fn is_solid(&self, square: Square) -> bool {
        self.layout.is_solid(square)
    }

    /// The square that a move reaches, or what stops it.
    pub fn step(&self, from: Square, direction: Direction) -> Result<Square, Obstacle> {
        self.layout.step(from, direction)
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(
        "there is no maze here; draw its walls with `#` or `%`, with 0 and 1, or with posts as in `o---o`"
    )]
    NoMaze,
    #[error(
        "the maze is larger than the limit of {MAX_SIDE} by {MAX_SIDE} squares; use a smaller one"
    )]
    TooLarge,
    #[error(
        "this is a grid of 0 and 1, and either could be the wall; say which with --wall 0 or --wall 1"
    )]
    WhichWall,
    #[error(
        "{found} in column {column} is not part of a maze; use {expected}, S for the start and G for a goal, and start a comment with `//`"
    )]
    Stray { found: Excerpt, column: usize, expected: &'static str },
    #[error("this row has {} where the others have {expected}; make the rows equally long", counted(*.found, "square"))]
    UnevenRow { found: usize, expected: usize },
    #[error(
        "{found} in column {column} is out of line; put {expected} there, in step with the top line"
    )]
    Misaligned { found: Excerpt, column: usize, expected: &'static str },
    #[error("the maze ends without its bottom line of posts; add that line")]
    NoBottom,
    #[error(
        "{0} is a second start, after the one on line {1}; keep one start, and one maze in a file"
    )]
    SecondStart(Excerpt, usize),
    #[error("both {0} and {1} could mark the goal; use one of them for every goal")]
    MixedGoals(Excerpt, Excerpt),
    #[error("the maze has no start; mark it with S")]
    NoStart,
    #[error("the maze has no goal; mark one with G")]
    NoGoal,
    #[error(
        "the maze has no marks, and neither its corners nor its border show a way in and out; mark the start with S and the goal with G"
    )]
    NoEnds,
    #[error(
        "with this --wall, neither the corners nor the border show a way in and out; try the other digit, or mark the start with S and the goal with G"
    )]
    NoEndsAmongDigits,
}

/// Reads a maze. `wall` is needed for a grid of 0 and 1, and ignored for the other forms.
pub fn read(text: &str, wall: Option<Wall>) -> Result<Maze, ReadError> {
    let mut lines = text::lines(text)?;
    lines.retain(|line| !line.text.trim_start().starts_with("//"));
    let drawing = captions::without_captions(&lines);
    match drawing.first() {
        None => Err(ReadError::whole_file(Fault::NoMaze)),
        Some(top) if posts::is_top_line(top.text) => posts::read(drawing),
        Some(_) => blocks::read(drawing, wall),
    }
}

/// How far the whole drawing is set in from the left, in characters.
fn indent(lines: &[Line]) -> usize {
    let of_line = |line: &Line| line.text.chars().take_while(|c| c.is_whitespace()).count();
    lines.iter().map(of_line).min().unwrap_or(0)
}

fn check_size(rows: usize, columns: usize) -> Result<(), ReadError> {
    if rows.max(columns) > MAX_SIDE {
        return Err(ReadError::whole_file(Fault::TooLarge));
    }
    Ok(())
}
