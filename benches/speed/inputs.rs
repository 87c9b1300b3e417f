//! Large puzzles, made at random from fixed seeds.

use std::path::Path;

pub const QUEENS: &str = r"int: n; array[1..n] of var 1..n: q;
constraint forall(i, j in 1..n where i < j)(q[i] != q[j] /\ q[i] + i != q[j] + j /\ q[i] - i != q[j] - j);
solve satisfy;";

/// A maze of `side` by `side` characters with one way between any two squares, but for a few
/// walls knocked out.
fn maze(side: usize) -> String {
    let mut random = fastrand::Rng::with_seed(501);
    let mut rows = vec![vec!['#'; side]; side];
    let mut growing = vec![(1_usize, 1_usize)];
    rows[1][1] = 'S';
    while let Some(&(row, column)) = growing.last() {
        let around = [
            (row.wrapping_sub(2), column),
            (row + 2, column),
            (row, column.wrapping_sub(2)),
            (row, column + 2),
        ];
        let closed: Vec<_> = around
            .into_iter()
            .filter(|&(row, column)| row < side && column < side && rows[row][column] == '#')
            .collect();
        if let Some((next_row, next_column)) = random.choice(closed) {
            (
                rows[next_row][next_column],
                rows[row.midpoint(next_row)][column.midpoint(next_column)],
            ) = (' ', ' ');
            growing.push((next_row, next_column));
        } else {
            growing.pop();
        }
    }
    for _ in 0..6 {
        rows[2 * random.usize(1..side / 2)][2 * random.usize(..side / 2) + 1] = ' ';
    }
    rows[side - 2][side - 2] = 'G';
    rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect()
}

fn graph(vertices: usize, edges: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1000);
    let edge = |_| {
        let from = random.usize(..vertices);
        format!("e {} {}\n", from + 1, (from + random.usize(1..vertices)) % vertices + 1)
    };
    format!("p edge {vertices} {edges}\n") + &(0..edges).map(edge).collect::<String>()
}

/// A solved grid with all but `givens` cells emptied.
fn sudoku(givens: usize) -> String {
    let mut cells: Vec<usize> = (0..81).collect();
    fastrand::Rng::with_seed(81).shuffle(&mut cells);
    let digit = |cell: usize| (cell / 9 * 3 + cell / 27 + cell) % 9 + 1;
    (0..81)
        .map(
            |cell| {
                if cells[..givens].contains(&cell) {
                    digit(cell).to_string()
                } else {
                    ".".to_owned()
                }
            },
        )
        .collect()
}

fn file(folder: &Path, name: &str, text: &str) -> String {
    std::fs::write(folder.join(name), text).expect("the folder is writable");
    format!("'{}'", folder.join(name).display())
}

/// Searches at the limits: a name, the words, and a step at which the stack is deep.
pub fn limits(folder: &Path) -> Vec<(&'static str, String, u64)> {
    let floor = format!(
        "S{}G\n",
        vec![".".repeat(1001); 1001].join("\n").get(1..1002 * 1001 - 2).unwrap_or_default()
    );
    let [floor, maze, large, middling, model, chain, sum] = [
        ("floor", floor),
        ("maze", maze(1001)),
        ("large", graph(10_000, 100_000)),
        ("middling", graph(1000, 20_000)),
        ("queens.mzn", QUEENS.to_owned()),
("chain.mzn", "array[1..190] of var 1..256: x; constraint forall(i in 1..189)(x[i] < x[i + 1]); solve satisfy;".to_owned()),
("sum.mzn", "array[1..390] of var 0..255: x; constraint sum(i in 1..390)((i mod 7 + 1) * x[i]) = 39000; solve satisfy;".to_owned()),
    ]
    .map(|(name, text)| file(folder, name, &text));
    vec![
        ("32 queens", "queens 32".to_owned(), 1_000_000),
        ("32 queens, arc", "queens 32 -a arc+mrv+degree+lcv".to_owned(), 40),
        ("open maze, 1001×1001, near its start", format!("maze {floor}"), 1000),
        ("open maze, 1001×1001, 900,000 deep", format!("maze {floor}"), 2_250_000),
        (
            "open maze, 1001×1001, all paths, a million deep",
            format!("maze {floor} -a all-paths"),
            2_160_000,
        ),
        ("walled maze, 1001×1001", format!("maze {maze}"), 1_000_000),
        ("knight, 100×100", "knight 100".to_owned(), 9000),
        ("sudoku, 16×16, arc", format!("sudoku {} -a arc+mrv", ".".repeat(256)), 150),
        ("10,000 vertices, dsatur", format!("coloring {large} --colors 12 -a dsatur"), 30_000),
        ("1,000 vertices, arc", format!("coloring {middling} --colors 20 -a arc+mrv+degree"), 500),
        ("model of 256 queens, forward", format!("model {model} -D n=256 -a forward+mrv"), 100),
        ("model of 46 queens, arc", format!("model {model} -D n=46 -a arc"), 10),
        ("model of 190 ascending values, arc", format!("model {chain} -a arc"), 0),
        ("model of a sum of 390, arc", format!("model {sum} -a arc"), 20),
        ("subsets of 100", "subsets 100".to_owned(), 1_000_000),
    ]
}

/// The arguments of a usual and of a large puzzle for each problem, with files in `folder`.
pub fn puzzles(problem: &str, folder: &Path) -> [String; 2] {
    let file = |name: &str, text: String| file(folder, name, &text);
    match problem {
        "queens" => ["8".into(), "13".into()],
        "combinations" => ["6 3".into(), "60 30".into()],
        "permutations" => ["5".into(), "30".into()],
        "subset-sum" => [
            String::new(),
            (0..60)
                .fold("700".to_owned(), |words, item| format!("{words} {}", 41 + item * 37 % 101)),
        ],
        "maze" => [file("maze 51x51", maze(51)), file("maze 501x501", maze(501))],
        "sudoku" => [String::new(), file("sudoku of 24 givens", sudoku(24))],
        "subsets" => ["4".into(), "60".into()],
        "dice" => ["3 7".into(), "30 100".into()],
        "parentheses" => ["4".into(), "40".into()],
        "hamilton" => [String::new(), file("200 vertices", graph(200, 700))],
        "knight" => ["5".into(), "50".into()],
        "coloring" => [String::new(), file("1,000 vertices", graph(1000, 4000)) + " --colors 7"],
        "model" => ["zebra".into(), file("30 queens.mzn", QUEENS.into()) + " -D n=30"],
        other => panic!("give {other} its puzzles"),
    }
}
