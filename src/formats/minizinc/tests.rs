use std::collections::BTreeSet;
use std::fmt::Write;
use std::process::Command;

use super::{Read, Text, read, tokens};
use crate::constraints::model::{Model, Operator, Term};

const SAMPLES: [(&str, usize); 4] = [
    (include_str!("../../../assets/samples/australia.mzn"), 18),
    (include_str!("../../../assets/samples/money.mzn"), 1),
    (include_str!("../../../assets/samples/zebra.mzn"), 1),
    (include_str!("../../../assets/samples/timetable.mzn"), 3),
];

/// What the lines of [`CASES`] follow.
const HEAD: &str = "include \"globals.mzn\"; var -3..3: x; var -2..2: y; var bool: p;";

/// Each line is a model of its own, after its number of solutions by `minizinc -a`.
const CASES: &str = include_str!("cases.txt");

fn cases() -> impl Iterator<Item = (String, usize)> {
    let cases = CASES.lines().map(|line| line.trim_start().split_once(' ').unwrap());
    let cases = cases.map(|(count, text)| (format!("{HEAD}\n{text}"), count.parse().unwrap()));
    SAMPLES.map(|(text, count)| (text.to_owned(), count)).into_iter().chain(cases)
}

fn attempt(text: &str) -> Result<Read, String> {
    read(Text { name: "m", text }, &[])
}

fn model(text: &str) -> Model {
    attempt(text).unwrap_or_else(|error| panic!("{error}\n{text}")).model
}

fn texts(text: &str) -> Vec<String> {
    model(text).constraints.iter().map(|constraint| constraint.text.to_string()).collect()
}

/// Each solution as the labels of its values.
fn solutions(model: &Model) -> BTreeSet<String> {
    let mut due = vec![Vec::new(); model.variables.len() + 1];
    for constraint in &model.constraints {
        due[constraint.test.scope().last().map_or(0, |last| last + 1)].push(&constraint.test);
    }
    let (mut found, mut rest) = (BTreeSet::new(), vec![(Vec::new(), String::new())]);
    while let Some((values, labels)) = rest.pop() {
        if !due[values.len()].iter().all(|test| test.holds(&values)) {
            continue;
        }
        let Some(next) = model.variables.get(values.len()) else {
            found.insert(labels);
            continue;
        };
        for (value, label) in next.values.iter().zip(&*next.labels) {
            rest.push(([&values[..], &[*value]].concat(), format!("{labels}{label} ")));
        }
    }
    found
}

#[test]
fn the_samples_and_cases_have_their_numbers_of_solutions() {
    for (text, count) in cases() {
        assert_eq!(solutions(&model(&text)).len(), count, "{text}");
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn minizinc_finds_the_same_solutions() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut differing) = (folder.path().join("model.mzn"), String::new());
    for (text, _) in cases() {
        let model = model(&text);
        let names = model.variables.iter().map(|it| ["\\(", &it.name, ") "].concat());
        let output = format!("{text}\noutput [\"{}\\n\"];", names.collect::<String>());
        std::fs::write(&path, output).unwrap();
        // Debian's Gecode library fails on `globals.mzn`, so the standard one stands in.
        let options = ["--solver", "gecode", "-G", "std", "-a"];
        let run = Command::new("minizinc").args(options).arg(&path).output().unwrap();
        let lines = str::from_utf8(&run.stdout).unwrap().lines();
        let theirs = lines.filter(|line| line.ends_with(' ')).map(str::to_owned).collect();
        if !run.status.success() || solutions(&model) != theirs {
            writeln!(differing, "{text}\n{}", String::from_utf8_lossy(&run.stderr)).unwrap();
        }
    }
    assert!(differing.is_empty(), "{differing}");
}

#[test]
fn variables_are_in_order_of_declaration_with_names_and_labels() {
    let model = model(
        "var int: s = b + a[u,1]; enum E = {u, v}; array[E, 1..2] of var E: a; var bool: b;
         constraint b != a[u,2];",
    );
    let names: Vec<_> = model.variables.iter().map(|variable| &*variable.name).collect();
    assert_eq!(names, ["a[u,1]", "a[u,2]", "a[v,1]", "a[v,2]", "b"]);
    assert_eq!(*model.variables[3].labels, ["u", "v"]);
    assert_eq!(*model.variables[4].labels, ["false", "true"]);
    assert!(std::sync::Arc::ptr_eq(&model.variables[0].labels, &model.variables[3].labels));
    assert_eq!(
        model.constraints[0].test,
        Operator::Differ.of(Term::Variable(4), Term::Variable(1))
    );
}

#[test]
fn only_one_whole_table_is_a_grid() {
    let [rows, columns] = model(SAMPLES[3].0).grid.unwrap();
    assert_eq!([rows.concat(), columns.concat()], ["XYZ", "1234"]);
    for text in [
        "array[1..2,1..2] of var 1..2: a; var bool: b;",
        "var bool: b; array[1..2,1..2] of var 1..2: a;",
        "array[1..2,1..2] of var 1..2: a = [| 1, _ | _, _ |];",
    ] {
        assert!(model(text).grid.is_none(), "{text}");
    }
}

#[test]
fn constraints_are_split_and_worded() {
    let check = |constraint: &str, expected: &[&str]| {
        let head = "include \"globals.mzn\"; array[1..3] of var 1..3: q; constraint";
        assert_eq!(texts(&format!("{head} {constraint}")), expected);
    };
    check(
        "forall(i, j in 1..2 where i < j)(q[i] != q[j] /\\ % why\n\t q[i]+i != q[j]+j)",
        &["q[1] != q[2] /\\ q[1]+1 != q[2]+2"],
    );
    check(
        "(q[1] = 1 \\/ q[1] = 3) /\\ q[2] > 1 /\\ 1 < 2 /\\ q[1] > 1",
        &["(q[1] = 1 \\/ q[1] = 3) /\\ q[1] > 1", "q[2] > 1"],
    );
    check("alldifferent(q)", &["alldifferent(q)"; 3]);
    check("forall(i in 1..1)(sum(i in 1..3)(q[i]) > 3)", &["sum(i in 1..3)(q[i]) > 3"]);
    check("forall(d in {-1})(q[1]-d > d)", &["q[1]-(-1) > -1"]);
    check("forall(i in 1..1 where q[i] > 1)(q[2] = i)", &["(q[1] > 1) -> (q[2] = 1)"]);
    check("true; var 2..5: s = q[1] + q[2]", &["var 2..5: s = q[1] + q[2]"]);
    assert_eq!(model("var 1..2: x; constraint 2 < 1;").constraints[0].test, Term::Number(0));
}

#[test]
fn data_fill_parameters_and_errors_name_their_text() {
    let text = "enum E;\nint: n;\narray[1..n] of var E: x;\n";
    let with = |last| {
        let data = [Text { name: "a.dzn", text: "E = {u, v};\n" }, Text { name: "-D", text: last }];
        read(Text { name: "m", text }, &data).map(|read| read.model.variables.len())
    };
    assert_eq!(with("n=3"), Ok(3));
    assert_eq!(with("\nk=3").unwrap_err(), "-D: line 2: `k` is not declared; check its spelling");
    assert!(with("").unwrap_err().starts_with("m: line 2: `n` has no value; give it in a .dzn"));
}

#[test]
fn output_and_annotations_are_passed_over() {
    let text = r#"var 1..2: x :: add_to_output; constraint :: "c" x > 1 :: domain;
        solve :: int_search([x], first_fail, indomain_min) satisfy;
        output ["; \(if fix(x) > 1.5 then ")\"" else "\(x)" endif) %"]; output ["é"]"#;
    let remarks =
        ["Annotations are ignored.", "Its `output` item is ignored, and all variables are shown."];
    assert_eq!(attempt(text).unwrap().remarks, remarks);
}

#[test]
fn a_byte_order_mark_and_carriage_returns_change_nothing() {
    for (text, _) in SAMPLES {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(format!("{:?}", model(&marked)), format!("{:?}", model(text)));
    }
}

fn assert_refused(text: &str, cause: &str) {
    let error = attempt(&format!("{HEAD}\n{text}")).err().unwrap_or_default();
    assert!(error.starts_with("m: line 2: ") && error.contains(cause), "{text:.200}: {error}");
}

#[test]
fn what_is_outside_the_subset_is_refused_with_its_line() {
    for (text, cause) in [
        ("var float: f;", "floats"),
        ("constraint x > 0.5;", "`0.5`"),
        ("constraint x / 2 = 1;", "`/`"),
        ("var set of 1..3: s;", "`var set`"),
        ("var opt 1..3: o;", "`opt`"),
        ("solve minimize x;", "`minimize`"),
        ("constraint circuit([x, y]);", "`circuit`"),
        ("include \"mine.mzn\";", "mine.mzn"),
        ("var int: z;", "`z` is an unbounded"),
        ("var 2..1: z;", "no values"),
        ("int: n = x;", "a fixed number"),
        ("1..3: n = 4;", "domain"),
        ("int: n = 1 div 0;", "divisors"),
        ("int: a = b; int: b = a;", "by itself"),
        ("var 1..2: x;", "twice"),
        ("array[1..2] of int: a = [1];", "index sets"),
        ("constraint let { var 1..2: z } in z = x;", "`z` without a definition"),
        ("constraint 1 < x < 3;", "chained"),
        ("constraint x + 1;", "true or false"),
        ("constraint assert(false, \"too few\");", "too few"),
        ("output [] constraint false;", "`;`"),
        ("constraint x in {1} union {2} intersect {2};", "parentheses"),
        ("int: n = ceil(1.5); constraint x = n;", "floats"),
        ("/* open", "no end"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn each_limit_is_named() {
    let doubling = "function var int: f(var int: v, int: n) = if n = 0 then v else";
    for (text, cause) in [
        ("array[1..1000000000, 1..1000000000] of var bool: a;", "1,000 variables"),
        ("var 0..1000000000000: z;", "256 values"),
        ("constraint forall(i in 0..50000)(x != i);", "50,000 constraints"),
        ("constraint forall(i in 1..1000000000)(x != i);", "steps"),
        ("constraint forall(i, j, k in 1..1000)(true);", "steps"),
        (&format!("{doubling} f(max(v, v), n - 1) endif; constraint f(x, 40) = 1;"), "steps"),
        ("predicate f(int: n) = f(n + 1); constraint f(0);", "200 levels"),
        ("constraint pow(x, 50) > 0;", "64 bits"),
        ("int: n = 9223372036854775807 + 1;", "64 bits"),
        (&format!("constraint {}", "(".repeat(100_000)), "200 levels"),
        (&format!("constraint x{} > 0", "[1]".repeat(10_000)), "200 levels"),
        (&format!("constraint p{}", " xor p".repeat(10_000)), "200 levels"),
    ] {
        assert_refused(text, cause);
    }
    model(&format!("{HEAD} constraint x{} > 0", " + y - x".repeat(10_000)));
}

/// `FUZZ_ROUNDS` makes it longer.
#[test]
fn no_text_causes_a_panic() {
    let sources: Vec<_> = cases().map(|case| case.0).collect();
    let words = sources.iter().map(|source| {
        let mut tokens = Vec::new();
        tokens::append(&mut tokens, source, 1).unwrap();
        tokens.iter().map(|token| token.text).collect::<Vec<_>>()
    });
    let words: Vec<_> = words.collect();
    let odd =
        ["0", "9223372036854775807", "-9223372036854775807", "_", "[]", "{}", "\"", "é", "\0"];
    let (all, mut random) = (words.concat(), fastrand::Rng::with_seed(1));
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let mut text = random.choice(&words).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let place = random.usize(..text.len());
            let pool = if random.bool() { &all[..] } else { &odd[..] };
            let word = *random.choice(pool).unwrap();
            match random.u8(..8) {
                0 => _ = text.remove(place),
                1 => text.insert(place, word),
                2 => text[place] = word,
                // An operand for an operand gets past the parser.
                _ => {
                    let operands = (place..text.len()).find(|&at| text[at].parse::<u8>().is_ok());
                    text[operands.unwrap_or(place)] = random.choice(&odd[..6]).unwrap();
                }
            }
        }
        if round % 8 == 0 {
            text = (0..random.usize(..20)).map(|_| *random.choice(&all).unwrap()).collect();
        }
        match attempt(&text.join(" ")) {
            Ok(Read { model, .. }) => {
                let values: Vec<_> = model.variables.iter().map(|it| it.values[0]).collect();
                for constraint in &model.constraints {
                    assert!(matches!(constraint.test.value(&values), Some(0 | 1)), "{text:?}");
                }
            }
            Err(error) => assert!(error.starts_with("m: line 1: "), "{error}"),
        }
    }
}
