//! A way through a maze.

use clap::{Arg, ArgAction};

use crate::formats::maze::{self, Direction, End, Hints, Maze, Square};
use crate::instance::Source;
use crate::prelude::*;
use crate::scene::{Bitmap, Cell, Heading};

/// The table of visited squares shows this many on a side, around the step.
const WINDOW: usize = 8;
/// The picture of a step holds this many rows and columns around it: more than a terminal shows.
const MOST_DRAWN: [usize; 2] = [240, 360];
const WHOLE: [usize; 2] = [usize::MAX; 2];
const STRETCH: usize = 64;
/// No gallery has room for a larger picture.
const LARGEST_THUMBNAIL: usize = 80;
/// For each direction, its name and its arrow.
const WAYS: [(&str, Heading); 4] = [
    ("up", Heading::Up),
    ("right", Heading::Right),
    ("down", Heading::Down),
    ("left", Heading::Left),
];

pub const ENTRY: CatalogEntry = CatalogEntry {
    name: "maze",
    about: "Find the way through a maze",
    algorithms: &[
        algorithm!("mark", "Visited squares stay marked, so each is entered once", |file| {
            Explorer::new(file, false)
        }),
        algorithm!("all-paths", "Unmarks a square on leaving it, and so finds every way", |file| {
            Explorer::new(file, true)
        }),
    ],
    examples: &["", "--algorithm all-paths"],
    arguments: || {
        let option = |id: &'static str, value, help| {
            Arg::new(id).long(id).value_name(value).help(help).allow_hyphen_values(true)
        };
        let end =
            |id, help| option(id, "SYMBOL or ROW,COLUMN", help).value_parser(str::parse::<End>);
        vec![
            arguments::file("A maze as text"),
            option(
                "wall",
                "SYMBOLS",
                "The symbols that are walls, where the picture leaves a doubt",
            ),
            end("start", "The start, if it is not marked S"),
            end("goal", "A goal, if it is not marked G; repeatable").action(ArgAction::Append),
            arguments::form::<maze::Form>(),
        ]
    },
    read: |arguments| {
        let (form, wall) = (arguments.get(arguments::FORM), arguments.get("wall"));
        let hints =
            Hints { form, wall, start: arguments.get("start"), goals: arguments.all("goal") };
        let (sample, options) = (
            include_str!("../../assets/samples/maze.txt"),
            ["wall", "start", "goal", arguments::FORM],
        );
        Ok(Arc::new(arguments.read_file(sample, &options, |text| maze::read(text, &hints))?))
    },
};

#[derive(Clone)]
struct Explorer {
    maze: Arc<Maze>,
    unmarks: bool,
    /// A bit for each square.
    visited: Vec<u64>,
}

/// The move between two neighbors.
#[inline]
fn direction(from: Square, to: Square) -> Direction {
    let moved = [0, 1].map(|axis| to[axis] as i16 - from[axis] as i16);
    Direction::ALL.into_iter().find(|way| way.offset() == moved).unwrap_or(Direction::Up)
}

fn way(from: Square, to: Square) -> (&'static str, Heading) {
    WAYS[direction(from, to) as usize]
}

/// A picture as text, with `*` on a solution.
fn drawing(grid: &Grid) -> String {
    let glyph = |cell: &Cell| match (cell.mark, cell.role) {
        (Mark::Letter(letter), _) => letter,
        (_, Role::Solution) => '*',
        (Mark::Wall, _) => '#',
        _ => ' ',
    };
    grid.cells.chunks(grid.columns).flat_map(|row| row.iter().map(glyph).chain(['\n'])).collect()
}

impl Explorer {
    fn new(file: &Source<Maze>, unmarks: bool) -> Self {
        let maze = file.puzzle.clone();
        Self { visited: vec![0; (maze.rows * maze.columns).div_ceil(64)], maze, unmarks }
    }

    #[inline]
    fn is_visited(&self, square: Square) -> bool {
        let index = self.maze.index(square);
        self.visited[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    fn flip(&mut self, square: Square) {
        let index = self.maze.index(square);
        self.visited[index / 64] ^= 1 << (index % 64);
    }

    /// Thin walls are drawn as squares of their own, between the maze's.
    fn pitch(&self) -> usize {
        1 + usize::from(self.maze.has_thin_walls)
    }

    /// The squares of the picture that this many of the maze take.
    fn drawn(&self, squares: usize) -> usize {
        (squares + 1) * self.pitch() - 1
    }

    /// The maze with its visited squares, and with `path` drawn in; of a large one, at `most` so many rows and columns.
    fn picture(&self, path: &[Square], role: Role, most: [usize; 2]) -> Grid {
        let (maze, pitch) = (&self.maze, self.pitch());
        let (rows, columns, focus) = (
            self.drawn(maze.rows),
            self.drawn(maze.columns),
            self.spot(0, path.last().copied().unwrap_or(maze.start)),
        );
        let around = |center: usize, count: usize, most: usize| {
            let first = center.saturating_sub(most / 2).min(count.saturating_sub(most));
            first..count.min(first + most)
        };
        let part =
            [around(focus / columns, rows, most[0]), around(focus % columns, columns, most[1])];
        // The squares of the maze that reach into that part.
        let [near_rows, near_columns] = [0, 1].map(|axis| {
            (part[axis].start / pitch).saturating_sub(1) as u16
                ..(part[axis].end / pitch + 1).min([maze.rows, maze.columns][axis]) as u16
        });
        let squares =
            near_rows.clone().flat_map(|row| near_columns.clone().map(move |column| [row, column]));
        let cells =
            vec![Cell { mark: Mark::Wall, role: Role::Plain }; part[0].len() * part[1].len()];
        let mut grid = Grid {
            rows,
            cells,
            part: Some(part),
            focus: Some(focus),
            ..Grid::new(0, columns, Ground::Floor)
        };
        let label = |index: usize| {
            if (index + 1).is_multiple_of(pitch) {
                (index / pitch).to_string()
            } else {
                String::new()
            }
        };
        (grid.row_labels, grid.column_labels) =
            ((0..grid.rows).map(label).collect(), (0..grid.columns).map(label).collect());
        // By row and column, since a spot would cost a division for each square.
        let place = |square: Square| square.map(|index| self.drawn(index.into()));
        for square in squares.filter(|&square| !maze.is_solid(square)) {
            let role = if self.is_visited(square) { Role::Explored } else { Role::Plain };
            if let Some(cell) = grid.cell_at(place(square)) {
                *cell = Cell { mark: Mark::Empty, role };
            }
            for side in Direction::ALL
                .into_iter()
                .filter(|&side| pitch == 2 && !maze.has_thin_wall(square, side))
            {
                let beside = [0, 1].map(|axis| {
                    place(square)[axis].wrapping_add_signed(side.offset()[axis].into())
                });
                if let Some(gap) = grid.cell_at(beside) {
                    gap.mark = Mark::Empty;
                }
            }
        }
        for (&square, letter) in
            maze.goals.iter().map(|goal| (goal, 'G')).chain([(&maze.start, 'S')])
        {
            grid.set(self.spot(0, square), Mark::Letter(letter), Role::Given);
        }
        let is_near = |[row, column]: Square| {
            (row.wrapping_sub(near_rows.start) < near_rows.len() as u16)
                & (column.wrapping_sub(near_columns.start) < near_columns.len() as u16)
        };
        // Without a branch, most of a long path is passed over in vectors.
        let stretches = (0..).step_by(STRETCH).zip(path.chunks(STRETCH)).filter(|(_, stretch)| {
            stretch.iter().fold(false, |any, &square| any | is_near(square))
        });
        for pair in stretches.flat_map(|(first, _)| path[first..].windows(2).take(STRETCH)) {
            let [from, to] = [pair[0], pair[1]].map(place);
            if pitch == 2
                && let Some(doorway) =
                    grid.cell_at([0, 1].map(|axis| from[axis].midpoint(to[axis])))
            {
                doorway.role = role;
            }
            if let Some(cell) = grid.cell_at(from) {
                *cell = Cell { mark: Mark::Arrow(way(pair[0], pair[1]).1), role };
            }
        }
        let last = path
            .last()
            .map(|&last| (last, if maze.is_goal(last) { Mark::Letter('G') } else { Mark::Disc }));
        for (end, mark) in
            last.into_iter().chain(path.first().map(|&first| (first, Mark::Letter('S'))))
        {
            grid.set(self.spot(0, end), mark, role);
        }
        grid
    }
}

impl Problem for Explorer {
    type Choice = Square;

    /// Walls are tested and rejected, but what lies outside the maze is no square at all.
    #[inline]
    fn candidate(&self, path: &[Square], after: Option<Square>) -> Option<Square> {
        let Some(&head) = path.last() else {
            return after.is_none().then_some(self.maze.start);
        };
        let tried = after.map_or(0, |last| direction(head, last) as usize + 1);
        Direction::ALL[tried..].iter().find_map(|&way| self.maze.beside(head, way))
    }

    #[inline]
    fn accepts(&self, path: &[Square], square: Square) -> bool {
        !self.is_visited(square)
            && path
                .last()
                .is_none_or(|&head| self.maze.step(head, direction(head, square)).is_some())
    }

    #[inline]
    fn is_solution(&self, path: &[Square]) -> bool {
        path.last().is_some_and(|&head| self.maze.is_goal(head))
    }

    #[inline]
    fn apply(&mut self, _: &[Square], square: Square) {
        self.flip(square);
    }

    #[inline]
    fn undo(&mut self, _: &[Square], square: Square) {
        if self.unmarks {
            self.flip(square);
        }
    }

    fn undoes_exactly(&self) -> bool {
        self.unmarks
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.visited[..])
    }
}

impl Explain for Explorer {
    const WORDING: Wording = Wording {
        piece: "step",
        candidate: "move",
        place: "Go to {}",
        leave: "the path leaves {}",
        next: "Which square is entered next?",
        legend: "Squares are named (row,column). `#` is a wall, and arrows lead along the path to its end `*`.",
        ..Wording::USUAL
    };

    fn aim(&self) -> String {
        "find a way from S to G. From each square the search tries up, right, down and left, in that order".to_owned()
    }

    fn label(&self, [row, column]: Square) -> String {
        readable::square(row, column)
    }

    fn spot(&self, _: usize, square: Square) -> Spot {
        let [row, column] = square.map(|index| self.drawn(usize::from(index)));
        row * self.drawn(self.maze.columns) + column
    }

    fn slot(&self, path: &[Square]) -> String {
        path.last().map_or("at the start".to_owned(), |&head| format!("from {}", self.label(head)))
    }

    fn objection(&self, path: &[Square], square: Square) -> Objection {
        let head = path[path.len() - 1];
        // Without a branch, a path of a million squares is searched in vectors.
        let is_on_path = || path.iter().filter(|&&earlier| earlier == square).count() > 0;
        let why = match path {
            _ if self.maze.step(head, direction(head, square)).is_none() => "a wall is in the way",
            [.., from, _] if *from == square => {
                "it is visited, and the path has just come from there"
            }
            _ if is_on_path() => "it is visited, and the path would run into itself",
            _ => "it is visited, and everything beyond it has been searched",
        };
        Objection::new([], format!("going {}, {why}", way(head, square).0))
    }

    fn ruled_out(&self, _: &[Square], spot: Spot) -> Option<Objection> {
        let (width, pitch) = (self.drawn(self.maze.columns), self.pitch());
        let labels = [spot / width, spot % width];
        let square = labels.map(|index| (index / pitch) as u16);
        let why = match labels.iter().all(|index| (index + 1).is_multiple_of(pitch)) {
            false => "the search goes from square to square",
            true if self.maze.is_solid(square) => "it is a wall",
            true if self.is_visited(square) => "it is visited, and all beyond it has been searched",
            true => return None,
        };
        Some(Objection::new([], why))
    }

    fn portrait(&self, path: &[Square]) -> Portrait {
        let grid = self.picture(path, Role::Solution, WHOLE);
        let is_on_path = |row: usize, column: usize| {
            grid.cells[row * grid.columns + column].role == Role::Solution
        };
        Portrait {
            line: counted(path.len() - 1, "move"),
            drawing: drawing(&grid),
            thumbnail: (grid.rows.max(grid.columns) <= LARGEST_THUMBNAIL)
                .then(|| Bitmap::new(grid.rows, grid.columns, is_on_path)),
            symmetric: false,
        }
    }
}

impl Depict for Explorer {
    fn program(&self) -> Program<'_> {
        let program = if self.unmarks {
            program!("maze-all-paths", "maze")
        } else {
            program!("maze-mark", "maze")
        };
        program.when("unmarks", self.unmarks).with(|| {
            let mut grid = self.picture(&[], Role::Plain, WHOLE);
            self.maze.goals.iter().for_each(|&goal| grid.set(self.spot(0, goal), Mark::Letter('G'), Role::Given));
            json!({ "picture": drawing(&grid).lines().collect::<Vec<_>>(), "start": self.maze.start, "pitch": self.pitch() })
        })
    }

    fn variables(step: &Step<Self>) -> Value {
        step.event.choice().map_or(Value::Null, |[r, c]| json!({ "r": r, "c": c }))
    }

    fn board(step: &Step<Self>) -> Figure {
        let (this, head) = (step.problem, step.path.last().copied());
        let mut grid = this.picture(
            step.path,
            if step.event == Event::Solution { Role::Solution } else { Role::Trail },
            MOST_DRAWN,
        );
        if let Some(head) = head.and_then(|head| grid.cell_mut(this.spot(0, head))) {
            head.role = step.path_role();
        }
        let spot = match (step.event, head) {
            (Event::Reject(square), Some(head))
                if this.maze.has_thin_wall(head, direction(head, square)) =>
            {
                Some(this.spot(0, head).midpoint(this.spot(0, square)))
            }
            _ => step.spot(),
        };
        grid.focus = spot.or(grid.focus);
        if let Some(cell) = spot.and_then(|spot| grid.cell_mut(spot)) {
            let is_blocked = step.role() == Role::Rejected && cell.stands();
            cell.role = if is_blocked { Role::Blocking } else { step.role() };
            if step.role() == Role::Leaving {
                cell.mark = Mark::Disc;
            }
        }
        grid.dead_end = step.cause().dead_end().to_vec();
        Figure::grid("Maze", grid)
    }

    /// The array `visited`, around the step.
    fn state(step: &Step<Self>) -> Figure {
        let (this, maze) = (step.problem, &step.problem.maze);
        let center = step.path.last().copied().unwrap_or(maze.start).map(usize::from);
        // The window moves in jumps, and always holds the center's neighbors.
        let window = |center: usize, count: usize| {
            let first = (center / 4 * 4).saturating_sub(2).min(count.saturating_sub(WINDOW));
            first..count.min(first + WINDOW)
        };
        let (rows, columns) = (window(center[0], maze.rows), window(center[1], maze.columns));
        let mut grid = Grid::new(rows.len(), columns.len(), Ground::Floor);
        grid.needs_text = true;
        (grid.row_labels, grid.column_labels) =
            (numbered("{}", rows.clone()), numbered("{}", columns.clone()));
        for (spot, cell) in grid.cells.iter_mut().enumerate() {
            let square = [rows.start + spot / columns.len(), columns.start + spot % columns.len()]
                .map(|index| index as u16);
            (cell.mark, cell.role) = match (maze.is_solid(square), this.is_visited(square)) {
                (true, _) => (Mark::Wall, Role::Plain),
                (false, true) => (Mark::Dot, Role::Attacked),
                (false, false) => (Mark::Empty, Role::Plain),
            };
            if step.event.choice() == Some(square) {
                (cell.role, grid.focus) = (step.role(), Some(spot));
            }
        }
        Figure::grid("Visited", grid)
    }

    fn stack(step: &Step<Self>) -> Stack {
        let (this, path) = (step.problem, step.path);
        let fields = |depth: usize, square: Square| {
            let tested =
                step.event.choice().filter(|&tested| tested != square && depth < path.len());
            let tried = path.get(depth + 1).copied().or(tested);
            vec![this.label(square), tried.map_or("", |next| way(square, next).0).to_owned()]
        };
        let widest = readable::square(this.maze.rows, this.maze.columns).len();
        step.stack(&[&format!("{:>widest$}", "square"), "tries"], fields)
    }

    fn remark(step: &Step<Self>) -> Option<Sentence> {
        Some(Sentence::plain(match (step.event, step.path) {
            (Event::Place(square), &[.., from, _]) => {
                format!(
                    "the way {} is open and unvisited. It is marked, so that the search cannot walk in a circle.",
                    way(from, square).0
                )
            }
            (Event::Place(_), _) => "this is the start. It is marked as visited.".to_owned(),
            (Event::Solution, path) => format!(
                "the path reaches a goal in {}. The search goes on for more.",
                counted(path.len() - 1, "move")
            ),
            (Event::Backtrack(_), _) => {
                if step.problem.unmarks { "It is unmarked." } else { "It stays marked." }.to_owned()
            }
            _ => return None,
        }))
    }
}

impl Instance for Source<Maze> {
    fn task(&self, algorithm: &Algorithm) -> Option<Task> {
        Some(Task::Maze { maze: self.puzzle.clone(), wants_all: algorithm.name == "all-paths" })
    }

    fn title(&self) -> String {
        self.name_or("maze")
    }

    fn summary(&self) -> Option<String> {
        Some(self.puzzle.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Stepper;

    #[test]
    fn a_part_of_the_picture_is_as_in_the_whole() {
        let floor = format!("S{}G", vec![".".repeat(30); 30].join("\n").get(1..928).unwrap());
        let thin = format!(
            "{0}|S       |\n{1}|        |\n{1}|       G|\n{0}",
            "+--+--+--+\n", "+  +  +  +\n"
        );
        for text in [floor, thin] {
            let maze = Arc::new(maze::read(&text, &Hints::default()).unwrap());
            let visited = vec![0; (maze.rows * maze.columns).div_ceil(64)];
            let mut search = Stepper::new(Explorer { maze, unmarks: false, visited });
            while search.step() {
                let picture = |most| search.problem().picture(search.path(), Role::Trail, most);
                let (whole, part) = (picture(WHOLE), picture([3, 4]));
                let held = (0..whole.cells.len()).filter(|&spot| part.index(spot).is_some());
                assert!(part.index(part.focus.unwrap()).is_some());
                assert_eq!(held.map(|spot| whole.cells[spot]).collect::<Vec<_>>(), part.cells);
            }
        }
    }
}
