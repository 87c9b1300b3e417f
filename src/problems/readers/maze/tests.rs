use proptest::prelude::*;

use super::super::testing::{assert_refused, damaged, is_printable, seeded, untidy};
use super::{Direction, Kind, MAX_SIDE, Maze, Obstacle, Square, Wall, read};

const SAMPLE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/samples/maze.txt"));
const SMALL: &str = "#####\n#S  #\n### #\n#G  #\n#####";
const POSTS: &str = "o---o---o\n| S     |\no---o   o\n| G   G |\no---o---o";

fn maze(text: &str) -> Maze {
    read(text, Some(Wall::One)).unwrap()
}

fn square(row: usize, column: usize) -> Square {
    Square { row, column }
}

/// The start, then the goals.
fn ends(text: &str) -> Vec<(usize, usize)> {
    let maze = maze(text);
    let ends = [&[maze.start()], maze.goals()].concat();
    ends.iter().map(|end| (end.row, end.column)).collect()
}

#[test]
fn the_sample_reads() {
    assert_eq!(ends(SAMPLE), [(1, 1), (7, 13)]);
}

#[test]
fn blocks_stop_moves() {
    let maze = maze("S#\n G");
    assert_eq!((maze.kind(), maze.rows(), maze.columns()), (Kind::Blocks, 2, 2));
    assert_eq!(
        Direction::ALL.map(|direction| maze.step(maze.start(), direction)),
        [Err(Obstacle::Edge), Err(Obstacle::Wall), Ok(square(1, 0)), Err(Obstacle::Edge)]
    );
    assert!(maze.is_solid(square(0, 1)) && maze.is_solid(square(9, 9)));
    assert!(maze.is_goal(square(1, 1)));
}

#[test]
fn block_forms_agree() {
    for text in [
        "#####\n#S..#\n###.#\n#E..#\n#####",
        "█████\n█a  █\n███ █\n█b  █\n█████",
        "%%%%%\n%P  %\n%%% %\n%.  %\n%%%%%",
        "# # # # #\n# S     #\n# # #   #\n# G     #\n# # # # #",
        "# My maze\n5 5\n  #####\n  #S  #\n  ### #\n  #G  #\n  #####\nS is the start",
        ",#,#,#,#,#\n,#,S,,,#\n,#,#,#,,#\n,#,G,,,#\n,#,#,#,#,#\n,,,,,",
        "maze = [[1,1,1,1,1], # top\n[1,S,0,0,1],\n[1,1,1,0,1],\n[1,G,0,0,1],\n[1.0,1.,1,1,1.00e+00]]",
        "# 1 is a wall\nmaze = [\n[1,1,1,1,1],\n[1,S,0,0,1],\n[1,1,1,0,1],\n[1,G,0,0,1],\n[1,1,1,1,1]\n]",
    ] {
        assert_eq!(maze(text), maze(SMALL), "{text}");
    }
}

#[test]
fn digits_need_to_be_told_the_wall() {
    assert_refused(read("01\n00", None), "--wall 0 or --wall 1");
    assert_eq!(read("1 0\n1 1", "0".parse().ok()).unwrap(), maze("01\n00"));
    assert_refused(read("01\n00", Some(Wall::Zero)), "try the other digit");
    assert!("2".parse::<Wall>().is_err());
}

#[test]
fn posts_make_thin_walls() {
    let maze = maze(POSTS);
    assert_eq!((maze.kind(), maze.rows(), maze.columns()), (Kind::ThinWalls, 2, 2));
    assert_eq!(maze.step(maze.start(), Direction::Down), Err(Obstacle::Wall));
    assert_eq!(maze.step(maze.start(), Direction::Right), Ok(square(0, 1)));
    assert_eq!(ends(POSTS), [(0, 0), (1, 0), (1, 1)]);
    assert_eq!(maze, read("+--+--+\n|S    |\n+--+  +\n|G  G |\n+--+--+", None).unwrap());
}

#[test]
fn unmarked_ends_come_from_the_shape() {
    assert_eq!(ends("010\n000\n010"), [(0, 0), (2, 2)]);
    assert_eq!(ends("1101\n0001\n1111"), [(0, 2), (1, 0)]);
    assert_eq!(ends("1111\n1001\n1111"), [(1, 1), (1, 2)]);
    assert_eq!(ends("####\n#S\n####"), [(1, 1), (1, 3)]);
    assert_eq!(ends("# ##\n# G#\n####"), [(0, 1), (1, 2)]);
    assert_eq!(ends("+-+ +\n|   |\n+ + +\n|   |\n+ +-+"), [(0, 1), (1, 0)]);
    let (posts, squares) = ("o---".repeat(16) + "o\n", "|   ".repeat(16) + "|\n");
    let micromouse = format!("{posts}{squares}").repeat(16) + &posts;
    assert_eq!(ends(&micromouse), [(15, 0), (7, 7), (7, 8), (8, 7), (8, 8)]);
}

#[test]
fn malformed_mazes_are_explained() {
    for (text, message) in [
        ("Only a title", "no maze here"),
        ("####\n#S?#\n#G##", "line 2: `?` in column 3"),
        ("####\n#S\tG#\n####", "line 2: `<tab>`"),
        ("##oops##\n#S    G#\n########", "line 1: `o`"),
        ("#### top\n#SG#\n####", "line 1: `t`"),
        ("none,0,0\n0,1,0\n0,0,0", "line 1: `n`"),
        ("000\n020\n000", "line 2: `2`"),
        ("00\n010\n000", "line 1: this row has 2 squares where the others have 3"),
        ("####\n#S.\n#.G#", "line 2: this row has 3"),
        ("#S#\n#S#\n#G#", "line 2: `S` is a second start, after the one on line 1"),
        ("#SGE#", "both `G` and `E`"),
        ("###\n#G#\n###", "no start"),
        ("###\n#S#\n###", "no goal"),
        ("# ##\n#  #\n####", "no marks"),
        ("o---o---o\n| S  | G|\no---o---o", "line 2: `|` in column 6"),
        ("o---o---o\n| S   G |\no-- o---o", "line 3: ` ` in column 4"),
        ("o---o---o\n| S   G |\n|       |\no---o---o", "line 3: `|` in column 1"),
        ("o---o---o\n| S   G |", "line 2: the maze ends without"),
    ] {
        assert_refused(read(text, Some(Wall::One)), message);
    }
}

#[test]
fn sizes_up_to_the_limit_work() {
    let open = |rows: usize, columns: usize| ("0".repeat(columns) + "\n").repeat(rows);
    assert_eq!(ends(&open(501, 501)), [(0, 0), (500, 500)]);
    assert_eq!(maze(&open(2, MAX_SIDE)).columns(), MAX_SIDE);
    let posts = "+-".repeat(MAX_SIDE + 1) + "+";
    for text in [open(MAX_SIDE + 1, 2), open(2, MAX_SIDE + 1), format!("{posts}\n|\n{posts}")] {
        assert_refused(read(&text, Some(Wall::One)), "limit of 1001");
    }
}

/// A wall, a passage, a start, a goal, and what goes between squares.
const FORMS: [[&str; 5]; 9] = [
    ["#", " ", "S", "G", ""],
    ["#", ".", "S", "E", ""],
    ["#", " ", "A", "B", " "],
    ["%", " ", "P", ".", ""],
    ["#", "", "S", "G", ","],
    ["#", "", "S", "G", "\t"],
    ["1", "0", "S", "G", ""],
    ["1", "0", "S", "G", " "],
    ["1", "0", "S", "G", ";"],
];

fn bits() -> impl Strategy<Value = Vec<Vec<bool>>> {
    prop::collection::vec(prop::collection::vec(any::<bool>(), 16), 16)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_block_form_reads_back(
        (rows, columns) in (4..12_usize, 3..12_usize),
        bits in bits(),
        [wall, passage, start, goal, between] in prop::sample::select(&FORMS[..]),
        seed: u64,
    ) {
        let (first, last) = (square(1, 1), square(rows - 2, columns - 2));
        let is_solid = |at: Square| {
            let is_border = at.row == 0 || at.column == 0 || at.row == rows - 1;
            at != first && at != last && (is_border || bits[at.row][at.column])
        };
        let symbol = |at: Square| match at {
            _ if at == first => start,
            _ if at == last => goal,
            _ if is_solid(at) => wall,
            _ => passage,
        };
        let squares = |row| (0..columns).map(move |column| square(row, column));
        let line = |row| squares(row).map(symbol).collect::<Vec<_>>().join(between);
        let text = (0..rows).map(line).collect::<Vec<_>>().join("\n");
        let found = maze(&text);
        prop_assert_eq!((found.rows(), found.columns()), (rows, columns));
        prop_assert_eq!((found.start(), found.goals()), (first, &[last][..]));
        prop_assert!((0..rows).flat_map(squares).all(|at| found.is_solid(at) == is_solid(at)));
        prop_assert_eq!(maze(&untidy(&text, seed)), found);
    }

    #[test]
    fn thin_walls_read_back(
        (rows, columns, width) in (1..8_usize, 2..8_usize, 1..4_usize),
        (across, down) in (bits(), bits()),
        seed: u64,
    ) {
        let has_top = |row: usize, column: usize| row == 0 || across[row][column];
        let has_left = |row: usize, column: usize| column == 0 || down[row][column];
        let mut text = String::new();
        for row in 0..=rows {
            for column in 0..columns {
                text += "o";
                text += &if has_top(row, column) { "-" } else { " " }.repeat(width);
            }
            text += "o\n";
            for column in (0..=columns).filter(|_| row < rows) {
                text += if has_left(row, column) { "|" } else { " " };
                text += match (row, column) { (0, 0) => "S", (0, 1) => "G", _ => " " };
                text += &" ".repeat(width - 1);
            }
            text += "\n";
        }
        let found = maze(&text);
        prop_assert_eq!((found.rows(), found.columns()), (rows, columns));
        for (row, column) in (0..rows * columns).map(|index| (index / columns, index % columns)) {
            let walls = Direction::ALL.map(|way| found.step(square(row, column), way) == Err(Obstacle::Wall));
            let (up, below) = (has_top(row, column), has_top(row + 1, column));
            let (left, right) = (has_left(row, column), has_left(row, column + 1));
            prop_assert_eq!(walls, [up, right, below, left]);
        }
        prop_assert_eq!(maze(&untidy(&text, seed)), found);
    }

    #[test]
    fn any_text_gives_a_maze_or_a_printable_error(
        text in damaged(&["", SMALL, POSTS, "+-+ +\n|   |\n+ +-+", "2 2\n0 1\n0 0", "#,S\n,G", "%P.%"]),
    ) {
        match read(&text, Some(Wall::One)) {
            Ok(maze) => {
                prop_assert!(!maze.is_solid(maze.start()) && !maze.is_goal(maze.start()));
                prop_assert!(!maze.goals().is_empty() && maze.goals().is_sorted());
                prop_assert!(maze.goals().iter().all(|&goal| !maze.is_solid(goal)));
            }
            Err(error) => prop_assert!(is_printable(&error.to_string())),
        }
    }
}
