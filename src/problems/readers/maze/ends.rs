//! A maze's start and goals: from its marks, or else from its shape.

use std::collections::BTreeSet;

use super::{Direction, Fault, Kind, Layout, Maze, Obstacle, ReadError, Square};

const STARTS: [char; 3] = ['S', 'A', 'P'];
const GOALS: [char; 3] = ['G', 'E', 'B'];
const MICROMOUSE_SIDE: usize = 16;

pub(super) fn is_mark(c: char) -> bool {
    let letter = c.to_ascii_uppercase();
    STARTS.contains(&letter) || GOALS.contains(&letter)
}

struct Start {
    square: Square,
    letter: char,
    line: usize,
}

#[derive(Default)]
pub(super) struct Marks {
    start: Option<Start>,
    goal_symbol: Option<char>,
    goals: Vec<Square>,
}

impl Marks {
    /// Takes any symbol that is not a start for a goal.
    pub fn add(&mut self, square: Square, symbol: char, line: usize) -> Result<(), ReadError> {
        let letter = symbol.to_ascii_uppercase();
        if STARTS.contains(&letter) {
            if let Some(first) = &self.start {
                return Err(ReadError::at(line, Fault::SecondStart(symbol.into(), first.line)));
            }
            self.start = Some(Start { square, letter, line });
            return Ok(());
        }
        let usual = *self.goal_symbol.get_or_insert(letter);
        if usual != letter {
            return Err(ReadError::at(line, Fault::MixedGoals(usual.into(), symbol.into())));
        }
        self.goals.push(square);
        Ok(())
    }

    /// Pac-Man layouts start at P, and their dots are goals.
    pub fn is_pacman(&self) -> bool {
        self.start.as_ref().is_some_and(|start| start.letter == 'P')
    }

    pub fn has_goal(&self) -> bool {
        !self.goals.is_empty()
    }

    /// Finds the ends that are not marked. `unmarked` is the fault if none is marked or found.
    pub fn complete(self, layout: Layout, unmarked: Fault) -> Result<Maze, ReadError> {
        let ends = match (self.start, self.goals) {
            (None, goals) if goals.is_empty() => unmarked_ends(&layout).ok_or(unmarked),
            (None, goals) => only_other_opening(&layout, &goals)
                .map(|opening| (opening[0], goals))
                .ok_or(Fault::NoStart),
            (Some(start), goals) if goals.is_empty() => {
                only_other_opening(&layout, &[start.square])
                    .map(|opening| (start.square, opening))
                    .ok_or(Fault::NoGoal)
            }
            (Some(start), goals) => Ok((start.square, goals)),
        };
        let (start, mut goals) = ends.map_err(ReadError::whole_file)?;
        goals.dedup();
        Ok(Maze { layout, start, goals })
    }
}

/// `marked` is in reading order.
fn only_other_opening(layout: &Layout, marked: &[Square]) -> Option<Vec<Square>> {
    let mut openings = openings(layout);
    openings.retain(|opening| opening.iter().all(|square| marked.binary_search(square).is_err()));
    let [only] = openings.try_into().ok()?;
    Some(only)
}

fn unmarked_ends(layout: &Layout) -> Option<(Square, Vec<Square>)> {
    let square = |row, column| Square { row, column };
    let (top_left, bottom_right) = (square(0, 0), square(layout.rows - 1, layout.columns - 1));
    let has_open_corners =
        layout.kind == Kind::Blocks && !layout.is_solid(top_left) && !layout.is_solid(bottom_right);
    let is_micromouse = layout.kind == Kind::ThinWalls
        && (layout.rows, layout.columns) == (MICROMOUSE_SIDE, MICROMOUSE_SIDE);
    match openings(layout).as_slice() {
        [entrance, exit] if !has_open_corners => Some((entrance[0], exit.clone())),
        [] if is_micromouse => {
            let middle = [MICROMOUSE_SIDE / 2 - 1, MICROMOUSE_SIDE / 2];
            let center = middle.map(|row| middle.map(|column| square(row, column)));
            Some((square(MICROMOUSE_SIDE - 1, 0), center.concat()))
        }
        openings if has_open_corners || openings.is_empty() => {
            let mut open = (0..layout.tiles.len())
                .map(|index| square(index / layout.columns, index % layout.columns))
                .filter(|&square| !layout.is_solid(square));
            Some((open.next()?, vec![open.next_back()?]))
        }
        _ => None,
    }
}

/// The gaps in the border, each as its squares. Both lists are in reading order.
fn openings(layout: &Layout) -> Vec<Vec<Square>> {
    let leads_out = |square: &Square| {
        !layout.is_solid(*square)
            && Direction::ALL.iter().any(|&way| layout.step(*square, way) == Err(Obstacle::Edge))
    };
    let mut unvisited: BTreeSet<Square> = (0..layout.rows)
        .flat_map(|row| [0, layout.columns - 1].map(|column| Square { row, column }))
        .chain(
            (0..layout.columns)
                .flat_map(|column| [0, layout.rows - 1].map(|row| Square { row, column })),
        )
        .filter(leads_out)
        .collect();
    let mut openings = Vec::new();
    while let Some(first) = unvisited.pop_first() {
        let (mut opening, mut frontier) = (Vec::new(), vec![first]);
        while let Some(square) = frontier.pop() {
            opening.push(square);
            let neighbors = Direction::ALL.iter().filter_map(|&way| layout.step(square, way).ok());
            frontier.extend(neighbors.filter(|neighbor| unvisited.remove(neighbor)));
        }
        opening.sort_unstable();
        openings.push(opening);
    }
    openings
}
