//! Following and checking programs. Each shape and each bug is a small change to one of a few.

use std::fs;

use serde_json::Value;

use crate::{Outcome, command, output, run_in};

const GRID: &str = "\
N = 6
board = [[0] * N for _ in range(N)]
found = []
def safe(row, col):
    for r in range(row):
        for c in range(N):
            if board[r][c] and (c == col or abs(c - col) == row - r):
                return False
    return True
def solve(row):
    if row == N:
        found.append([line[:] for line in board])
        return
    for col in range(N):
        if safe(row, col):
            board[row][col] = 1
            solve(row + 1)
            board[row][col] = 0
solve(0)
";
const SLOTS: &str = "\
def queens(cols, row, n):
    if row == n:
        print(cols)
        return
    for col in range(n):
        if all(cols[r] != col and abs(cols[r] - col) != row - r for r in range(row)):
            cols[row] = col
            queens(cols, row + 1, n)
queens([-1] * 6, 0, 6)
";
const APPENDS: &str = "\
def queens(cols, n):
    if len(cols) == n:
        print(cols)
    for col in range(n if len(cols) < n else 0):
        if all(c != col and abs(c - col) != len(cols) - r for r, c in enumerate(cols)):
            queens(cols + [col], n)
queens([], 6)
";
const MASKS: &str = "\
def count(n, taken, left, right):
    if taken == (1 << n) - 1:
        return 1
    total, free = 0, ~(taken | left | right) & (1 << n) - 1
    while free:
        bit = free & -free
        free ^= bit
        total += count(n, taken | bit, (left | bit) << 1, (right | bit) >> 1)
    return total
print(count(6, 0, 0, 0))
";
const PICKS: &str = "\
def choose(n, k):
    results, path = [], []
    def go(start):
        if len(path) == k:
            results.append(path[:])
            return
        for item in range(start, n + 1):
            path.append(item)
            go(item + 1)
            path.pop()
    go(1)
    return results
print(choose(4, 2))
";
const ORDERS: &str = "\
def permute(items, path, used):
    if len(path) == len(items):
        print(''.join(path))
        return
    for item in items:
        if item not in used:
            used.add(item)
            permute(items, path + [item], used)
            used.remove(item)
permute('ABC', [], set())
";
const WITH_OR_WITHOUT: &str = "\
def subsets(items, index, chosen):
    if index == len(items):
        print(chosen)
        return
    subsets(items, index + 1, chosen + [items[index]])
    subsets(items, index + 1, chosen)
subsets([3, 5, 8], 0, [])
";
const SUDOKU: &str = "\
grid = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]
def fits(r, c, digit):
    box = [grid[r // 2 * 2 + i][c // 2 * 2 + j] for i in (0, 1) for j in (0, 1)]
    return digit not in grid[r] + [row[c] for row in grid] + box
def solve():
    for r in range(4):
        for c in range(4):
            if grid[r][c] == 0:
                for digit in range(1, 5):
                    if fits(r, c, digit):
                        grid[r][c] = digit
                        if solve():
                            return True
                        grid[r][c] = 0
                return False
    return True
solve()
";
const MAZE: &str = "\
maze = ['....', '.#..', '.#..']
path, seen = [], set()
def walk(r, c):
    if not (0 <= r < 3 and 0 <= c < 4) or maze[r][c] == '#' or (r, c) in seen:
        return False
    seen.add((r, c))
    path.append((r, c))
    if (r, c) == (2, 3) or walk(r + 1, c) or walk(r, c + 1) or walk(r - 1, c):
        return True
    path.pop()
    return False
print(path if walk(0, 0) else None)
";

fn with(source: &str, words: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("a.py", source),
        ("sudoku.txt", "1...\n..2.\n.3..\n...4\n"),
        ("maze.txt", "S...\n.#..\n.#.G\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    run_in(folder.path(), words, "")
}

#[track_caller]
fn changed(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.to_owned(), |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    })
}

#[track_caller]
fn finding(source: &str, solves: &str) -> Value {
    let outcome = with(source, &format!("check program a.py --solves '{solves}' --json"));
    let finding: Value =
        serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{}", outcome.stderr));
    let code =
        ["right", "wrong", "", "unclear"].iter().position(|verdict| finding["verdict"] == *verdict);
    assert_eq!(outcome.code, code.map(|code| code as i32));
    finding
}

/// The paths of a trace's placements.
fn placements(trace: &str) -> Vec<Value> {
    let steps = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    steps.filter(|step| step["event"] == "place").map(|step| step["path"].clone()).collect()
}

#[test]
#[ignore = "needs Python"]
fn a_program_makes_the_placements_of_the_built_in_search() {
    let ours = |source| placements(&with(source, "trace program a.py --json").success());
    let squares = placements(&output("trace queens 6 --json"));
    assert_eq!(ours(GRID), squares);
    let columns = |path: &Value| {
        path.as_array().unwrap().iter().map(|square| square[1].clone()).collect::<Value>()
    };
    assert_eq!(ours(SLOTS), squares.iter().map(columns).collect::<Vec<_>>());
    assert_eq!(ours(MASKS).len(), squares.len());
    assert_eq!(ours(ORDERS).len(), placements(&output("trace permutations 3 --json")).len());
    for (sample, solutions) in
        [("word-search", "10\n"), ("segments", "4\n"), ("palindromes", "5\n")]
    {
        assert_eq!(output(&format!("count program {sample}")), solutions);
    }
}

#[test]
#[ignore = "needs Python"]
fn right_programs_of_every_shape_are_confirmed() {
    let first = [
        ("        return\n", "        return True\n"),
        ("solve(row + 1)\n", "if solve(row + 1): return True\n"),
    ];
    let last_row = [
        ("    if row == n:\n        print(cols)\n        return\n", ""),
        ("queens(cols, row + 1, n)", "print(cols) if row == n - 1 else queens(cols, row + 1, n)"),
    ];
    let sums = [
        ("        print(chosen)", "        if sum(chosen) == target: print(chosen)"),
        ("def subsets", "target = 8\ndef subsets"),
    ];
    let cases: [(&str, &[_], &str); 17] = [
        (GRID, &[], "queens 6"),
        (GRID, &first, "queens 6"),
        (
            GRID,
            &[("board[row][col]", "board[col][row]"), ("board[r][c]", "board[c][r]")],
            "queens 6",
        ),
        (GRID, &[("col in range(N)", "col in reversed(range(N))")], "queens 6"),
        (GRID, &[("N = 6", "N = 3")], "queens 3"),
        (SLOTS, &[], "queens 6"),
        (SLOTS, &last_row, "queens 6"),
        (
            SLOTS,
            &[(
                "print(cols)",
                "print(' ', *range(n)); [print(r, *('-Q'[c == q] for c in range(n))) for r, q in enumerate(cols)]",
            )],
            "queens 6",
        ),
        (SLOTS, &[("queens([-1] * 6", "queens([-1] * 4, 0, 4)\nqueens([-1] * 6")], "queens 6"),
        (MASKS, &[], "queens 6"),
        (PICKS, &[], "combinations 4 2"),
        (ORDERS, &[], "permutations ABC"),
        (WITH_OR_WITHOUT, &[], "subsets 3 5 8"),
        (WITH_OR_WITHOUT, &sums, "subset-sum 8 3 5 8"),
        (SUDOKU, &[], "sudoku sudoku.txt"),
        (MAZE, &[], "maze maze.txt"),
        (
            MAZE,
            &[("walk(r + 1, c) or walk(r, c + 1)", "walk(r, c + 1) or walk(r + 1, c)")],
            "maze maze.txt",
        ),
    ];
    for (source, edits, solves) in cases {
        let finding = finding(&changed(source, edits), solves);
        assert_eq!(finding["verdict"], "right", "{solves} {edits:?}: {finding}");
    }
}

#[test]
#[ignore = "needs Python"]
fn each_bug_is_named_with_its_line() {
    let cases = [
        (GRID, ("abs(c - col)", "c - col"), "queens 6", "illegal-placement", 17),
        (GRID, ("            board[row][col] = 0\n", ""), "queens 6", "not-restored", 17),
        (GRID, ("[line[:] for line in board]", "board[:]"), "queens 6", "one-list", 12),
        (GRID, ("col in range(N)", "col in range(1, N)"), "queens 6", "never-tried", 14),
        (GRID, ("row == N", "row == N - 1"), "queens 6", "not-a-solution", 13),
        (GRID, ("col in range(N)", "col in range(N + 1)"), "queens 6", "exception", 16),
        (
            SLOTS,
            ("    queens(cols, row + 1", "    return queens(cols, row + 1"),
            "queens 6",
            "never-tried",
            8,
        ),
        (SLOTS, ("cols[r] != col and ", ""), "queens 6", "illegal-placement", 8),
        (APPENDS, ("abs(c - col)", "c - col"), "queens 6", "illegal-placement", 6),
        (APPENDS, ("cols + [col]", "cols"), "queens 6", "exception", 6),
        (MASKS, ("(left | bit) << 1", "left"), "queens 6", "miscounted", 9),
        (PICKS, ("path[:]", "path"), "combinations 4 2", "one-list", 5),
        (PICKS, ("go(item + 1)", "go(item)"), "combinations 4 2", "illegal-placement", 9),
        (
            PICKS,
            ("start, n + 1):", "1, n + 1):\n            if item in path: continue"),
            "combinations 4 2",
            "repeated",
            10,
        ),
        (ORDERS, ("            used.remove(item)\n", ""), "permutations ABC", "not-restored", 8),
        (
            WITH_OR_WITHOUT,
            ("index + 1, chosen)", "index, chosen)"),
            "subsets 3 5 8",
            "exception",
            6,
        ),
        (SUDOKU, ("range(1, 5)", "range(1, 4)"), "sudoku sudoku.txt", "never-tried", 15),
        (MAZE, ("    path.pop()\n", ""), "maze maze.txt", "not-restored", 10),
        (MAZE, (" or maze[r][c] == '#'", ""), "maze maze.txt", "illegal-placement", 8),
    ];
    let mut failures = Vec::new();
    for (source, edit, solves, fault, line) in cases {
        let finding = finding(&changed(source, &[edit]), solves);
        if finding["fault"] != fault || finding["line"] != line {
            failures.push(format!("{edit:?}: {finding}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs Python"]
fn a_finding_names_the_test_that_passed_and_the_call_that_failed() {
    let message = |edit| finding(&changed(GRID, &[edit]), "queens 6")["message"].to_string();
    let passed = message(("abs(c - col)", "c - col"));
    assert!(passed.contains(": safe(") && passed.contains("returns True in line 9"), "{passed}");
    assert!(
        message(("col in range(N)", "col in range(N + 1)")).contains("out of range, in solve(")
    );
}

#[test]
#[ignore = "needs Python"]
fn the_search_that_a_doubt_suggests_confirms_the_program() {
    for (source, named) in [
        (GRID, "queens"),
        (SUDOKU, "sudoku"),
        (PICKS, "combinations 9 3"),
        (ORDERS, "permutations 5"),
        (WITH_OR_WITHOUT, "subsets 2"),
    ] {
        let message = finding(source, named)["message"].to_string();
        let (_, suggested) = message.split_once("--solves '").expect(&message);
        let (suggested, _) = suggested.split_once('\'').unwrap();
        assert_eq!(finding(source, suggested)["verdict"], "right", "{suggested}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_program_for_something_else_is_not_accused() {
    let kept = [
        ("print(chosen)", "every.append(chosen)"),
        ("def subsets", "every, target = [], 8\ndef subsets"),
    ];
    let filtered =
        changed(WITH_OR_WITHOUT, &kept) + "print(any(s for s in every if sum(s) == target))";
    for (source, solves) in [
        (GRID, "queens 8"),
        (SLOTS, "queens 5"),
        (PICKS, "combinations 4 3"),
        (ORDERS, "permutations 4"),
        (SUDOKU, "sudoku"),
        (&filtered, "subset-sum 8 3 5 8"),
        ("print(1)", "queens 4"),
    ] {
        assert_eq!(finding(source, solves)["verdict"], "unclear", "{solves}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_misbehaves_ends_in_a_message_after_all_that_ran() {
    let cases = [
        ("1 / 0", "line 2 with ZeroDivisionError"),
        ("down(n)", "the recursion never ends"),
        ("while True: pass", "endless loop"),
        ("input()", "--input"),
        ("while True: print('\\x1b[2J' * 999)", "after printing"),
        ("import os; os.abort()", "the program ended with"),
    ];
    for (statement, message) in cases {
        let source = format!(
            "def down(n):\n    if n == 3: exec({statement:?}, globals(), locals())\n    down(n + 1)\ndown(0)\n"
        );
        let outcome = with(&source, "trace program a.py");
        assert!(
            outcome.code == Some(1) && outcome.stderr.contains(message),
            "{statement}: {}",
            outcome.stderr
        );
        assert!(
            !outcome.stdout.contains('\x1b')
                && (outcome.stdout.contains("place") || statement.contains("abort")),
            "{statement}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn options_drive_a_file_and_feed_it() {
    let asking = changed(GRID, &[("N = 6", "N = int(input())")]);
    assert_eq!(with(&asking, "count program a.py --input 5").success(), "10\n");
    assert_eq!(
        with(PICKS, "count program a.py --call 'choose(5, 2)' --function go --variable path")
            .success(),
        "10\n"
    );
    assert!(
        with(PICKS, "count program a.py --function og")
            .stderr
            .contains("those that are: choose, go")
    );
}

#[test]
#[cfg(unix)]
fn any_program_can_print_its_placements() {
    let marks = |lines: &str| format!("program -- printf '{lines}'");
    let trace = output(&format!("trace --json {}", marks(r"@ 0 a\n@ 1 b\nfound\n@ 1 c\n@ 0 d\n")));
    assert_eq!(Value::from(placements(&trace)).to_string(), r#"[["a"],["a","b"],["a","c"],["d"]]"#);
    assert!(
        crate::run(&format!("count {}", marks(r"@ 0 a\n@ 2 b\n"))).stderr.contains("has depth 2")
    );
    let attacked =
        marks(r"@ 0 0\n@ 1 1\n@ 2 2\n@ 3 3\n@ solution\n").replace("--", "--solves 'queens 4' --");
    assert!(
        crate::run(&format!("check {attacked}"))
            .stdout
            .contains("(0,0) and (1,1) share a diagonal")
    );
}

#[test]
fn a_missing_python_is_named() {
    let missing = command("count program palindromes")
        .env("BACKTRACK_PYTHON", "no-such-python")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&missing.stderr).contains("needs Python 3.9"));
}

#[test]
#[cfg(unix)]
fn a_lesson_runs_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("l.toml"),
        "format = 2\ntitle = 'T'\n[[stop]]\nsearch = 'program -- touch ran'\ntext = 'x'\n",
    )
    .unwrap();
    let outcome = run_in(folder.path(), "lesson l.toml --print", "y\n");
    assert!(outcome.stderr.contains("the lesson would run"), "{}", outcome.stderr);
    assert!(!folder.path().join("ran").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn the_child_does_not_outlive_a_killed_parent() {
    use std::io::{BufRead, BufReader};
    let mut parent =
        command("trace --json program -- sh -c 'while :; do echo @ 0 $$; done'").spawn().unwrap();
    let mut lines = BufReader::new(parent.stdout.take().unwrap()).lines();
    let child = placements(&lines.nth(1).unwrap().unwrap())[0][0].to_string();
    parent.kill().unwrap();
    parent.wait().unwrap();
    let is_gone = || {
        fs::read_to_string(format!("/proc/{child}/stat"))
            .map_or(true, |status| status.contains(") Z"))
    };
    assert!((0..1000).any(|_| is_gone() || {
        std::thread::sleep(std::time::Duration::from_millis(10));
        false
    }));
}
