//! Mazes of posts and thin walls, in which lines of posts alternate with lines of squares.

use super::ends::{Marks, is_mark};
use super::{
    Direction, Fault, Kind, Layout, Line, Maze, ReadError, Square, Tile, check_size, indent,
};

const POSTS: [char; 3] = ['o', '+', '.'];

pub(super) fn is_top_line(text: &str) -> bool {
    text.trim_start().starts_with(POSTS) && text.contains('-')
}

/// One line of the drawing, which reads as spaces past its end.
struct Strip {
    line: usize,
    indent: usize,
    symbols: Vec<char>,
}

impl Strip {
    fn at(&self, offset: usize) -> char {
        match self.symbols.get(offset) {
            Some(&c) if c == '\t' || !c.is_whitespace() => c,
            _ => ' ',
        }
    }

    fn misaligned(&self, offset: usize, expected: &'static str) -> ReadError {
        let (found, column) = (self.at(offset).into(), self.indent + offset + 1);
        ReadError::at(self.line, Fault::Misaligned { found, column, expected })
    }

    /// For each column, whether a wall joins its two posts.
    fn walls_across(&self, columns: usize, pitch: usize) -> Result<Vec<bool>, ReadError> {
        if !POSTS.contains(&self.at(0)) {
            return Err(self.misaligned(0, "a post"));
        }
        let wall = |left: usize| {
            let is_wall = self.at(left + 1) == '-';
            let (filling, name) = if is_wall { ('-', "`-`") } else { (' ', "a space") };
            if let Some(offset) = (left + 1..left + pitch).find(|&at| self.at(at) != filling) {
                return Err(self.misaligned(offset, name));
            }
            // Some drawings leave out a post that holds no corner.
            match self.at(left + pitch) {
                post if POSTS.contains(&post) || " -|".contains(post) => Ok(is_wall),
                _ => Err(self.misaligned(left + pitch, "a post")),
            }
        };
        (0..columns).map(|column| wall(column * pitch)).collect()
    }

    /// For each post, whether a wall hangs from it.
    fn walls_down(&self, columns: usize, pitch: usize) -> Result<Vec<bool>, ReadError> {
        let wall = |offset: usize| match self.at(offset) {
            '|' => Ok(true),
            ' ' => Ok(false),
            _ => Err(self.misaligned(offset, "`|` or a space")),
        };
        (0..=columns).map(|post| wall(post * pitch)).collect()
    }

    fn collect_marks(&self, row: usize, pitch: usize, marks: &mut Marks) -> Result<(), ReadError> {
        for offset in (0..self.symbols.len()).filter(|offset| offset % pitch != 0) {
            match self.at(offset) {
                ' ' => {}
                mark if is_mark(mark) => {
                    marks.add(Square { row, column: offset / pitch }, mark, self.line)?;
                }
                _ => return Err(self.misaligned(offset, "a space, S or G")),
            }
        }
        Ok(())
    }
}

pub(super) fn read(lines: &[Line]) -> Result<Maze, ReadError> {
    let lines: Vec<Line> =
        lines.iter().copied().filter(|line| !line.text.trim().is_empty()).collect();
    let rows = lines.len() / 2;
    check_size(rows, 0)?;
    let indent = indent(&lines);
    let strip = |line: &Line| Strip {
        line: line.number,
        indent,
        symbols: line.text.trim_end().chars().skip(indent).collect(),
    };
    let strips: Vec<Strip> = lines.iter().map(strip).collect();
    let Some(pitch) = pitch(&strips).filter(|&pitch| pitch > 1 && rows > 0) else {
        return Err(ReadError::whole_file(Fault::NoMaze));
    };
    let columns = (strips[0].symbols.len() - 1).div_ceil(pitch);
    check_size(rows, columns)?;
    if columns == 0 {
        return Err(ReadError::whole_file(Fault::NoMaze));
    }
    let width = columns * pitch + 1;
    if let Some(long) = strips.iter().find(|strip| strip.symbols.len() > width) {
        return Err(long.misaligned(long.symbols.len() - 1, "nothing"));
    }

    let mut tiles = Vec::with_capacity(rows * columns);
    let mut marks = Marks::default();
    let mut above = strips[0].walls_across(columns, pitch)?;
    for (row, pair) in strips[1..].chunks(2).enumerate() {
        let sides = pair[0].walls_down(columns, pitch)?;
        pair[0].collect_marks(row, pitch, &mut marks)?;
        let Some(posts) = pair.get(1) else {
            return Err(ReadError::at(pair[0].line, Fault::NoBottom));
        };
        let below = posts.walls_across(columns, pitch)?;
        tiles.extend((0..columns).map(|column| Tile {
            solid: false,
            thin_walls: Direction::ALL.map(|direction| match direction {
                Direction::Up => above[column],
                Direction::Right => sides[column + 1],
                Direction::Down => below[column],
                Direction::Left => sides[column],
            }),
        }));
        above = below;
    }
    marks.complete(Layout { kind: Kind::ThinWalls, rows, columns, tiles }, Fault::NoEnds)
}

/// The usual distance between posts: the median, which a missing or slipped post does not move.
fn pitch(strips: &[Strip]) -> Option<usize> {
    let mut distances: Vec<usize> = strips
        .iter()
        .step_by(2)
        .flat_map(|strip| strip.symbols.split_inclusive(|c| POSTS.contains(c)).skip(1))
        .map(<[char]>::len)
        .collect();
    distances.sort_unstable();
    distances.get(distances.len().checked_sub(1)? / 2).copied()
}
