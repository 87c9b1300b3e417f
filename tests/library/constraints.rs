//! Constraint search, against published counts, enumeration, and the searches that it generalizes.

use std::fmt::Write;

use backtrack::constraints::Strategy;
use backtrack::quiz::{Question, QuestionKind, Reply};
use backtrack::search::EventKind;
use proptest::prelude::*;

use crate::support::{Stage, search, seeded};

const QUEENS: &str = "int: n; array[1..n] of var 1..n: q;
    constraint forall(i, j in 1..n where i < j)(q[i] != q[j] /\\ q[i] + i != q[j] + j /\\ q[i] - i != q[j] - j);
    solve satisfy;";

/// The words of a model, and the file that they name.
fn model(text: &str) -> (String, tempfile::NamedTempFile) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    (format!("model '{}'", file.path().display()), file)
}

fn solutions(words: &str) -> Vec<String> {
    let (mut walker, mut found) = (search(words).start(), Vec::new());
    while walker.step() {
        found.extend((walker.event() == EventKind::Solution).then(|| walker.portrait().line));
    }
    found.sort();
    found
}

#[test]
fn eight_queens_have_the_published_counts() {
    let (words, _file) = model(QUEENS);
    let counts = [
        ("plain", 15_720, 2056),
        ("backjump", 13_762, 1947),
        ("forward", 1724, 1164),
        ("forward+mrv", 1360, 1068),
        ("arc", 768, 582),
    ];
    for problem in ["queens 8".to_owned(), format!("{words} -D n=8")] {
        for (algorithm, tests, placements) in counts {
            let end = search(&format!("{problem} -a {algorithm}")).start().totals(&|_| ()).counters;
            assert_eq!(
                (end.tests, end.placements, end.solutions),
                (tests, placements, 92),
                "{problem} {algorithm}"
            );
        }
        let (mut walker, mut checks) = (search(&format!("{problem} -a backjump")).start(), 0);
        while walker.step() {
            checks += walker.details();
        }
        assert_eq!(checks, 41_128);
    }
    for (sample, count) in [("australia", 18), ("money", 1), ("zebra", 1)] {
        assert_eq!(search(&format!("model {sample}")).count(&|_| ()), count);
        assert_eq!(solutions(&format!("model {sample} -a arc+mrv")).len() as u128, count);
    }
}

#[test]
fn the_engine_takes_the_steps_of_the_searches_that_it_generalizes() {
    for (problem, own, general) in [
        ("queens 7 --queen 2,3", "recursive", "plain"),
        ("queens 7 --queen 2,3", "mrv", "forward+mrv"),
        ("sudoku", "in-order", "plain"),
        ("sudoku", "mrv", "plain+mrv"),
        ("coloring", "in-order", "plain"),
    ] {
        let [mut own, mut general] =
            [own, general].map(|algorithm| search(&format!("{problem} -a {algorithm}")).start());
        while own.step() {
            assert!(general.step());
            assert_eq!(
                (own.event(), own.choice()),
                (general.event(), general.choice()),
                "{problem}"
            );
        }
    }
}

#[test]
fn where_many_values_go_a_question_is_about_one_variable() {
    let (words, _file) = model(QUEENS);
    let mut walker = search(&format!("{words} -D n=20 -a forward")).start();
    let question = Question::next(&mut *walker, QuestionKind::Pruned).unwrap();
    assert!(question.prompt.to_string().contains("Which values does q[2] lose?"));
    // The table has a row of 20 for each variable. A queen on 1 takes 1 and 2 from the next.
    let is_right = |spots: &[usize]| question.judge(&Reply::Spots(spots.to_vec())).0;
    assert!(is_right(&[20, 21]) && is_right(&[20, 21, 40]));
    assert!(!is_right(&[20]) && !is_right(&[20, 21, 41]));
}

/// A constraint on some variables and a number, as text and as a test.
fn constraint(
    kind: usize,
    [a, b, c, d]: [usize; 4],
    number: i64,
) -> (String, impl Fn(&[i64]) -> bool) {
    let text = [
        format!("x{a} != x{b}"),
        format!("x{a} < x{b} + {number}"),
        format!("abs(x{a} - x{b}) != {number}"),
        format!("x{a} + 2 * x{b} - x{c} + x{d} = {number}"),
        format!("x{a} * x{b} <= x{c} + {number}"),
        format!("x{a} = {number} -> x{b} > x{c}"),
        format!("x{a} != {number}"),
        format!("2 * x{a} + {number} = 3 * x{b}"),
        format!("alldifferent([x{a}, x{b} + 1, x{c} - 1])"),
    ];
    let holds = move |values: &[i64]| match kind {
        0 => values[a] != values[b],
        1 => values[a] < values[b] + number,
        2 => (values[a] - values[b]).abs() != number,
        3 => values[a] + 2 * values[b] - values[c] + values[d] == number,
        4 => values[a] * values[b] <= values[c] + number,
        5 => values[a] != number || values[b] > values[c],
        6 => values[a] != number,
        7 => 2 * values[a] + number == 3 * values[b],
        _ => {
            values[a] != values[b] + 1
                && values[a] != values[c] - 1
                && values[b] + 1 != values[c] - 1
        }
    };
    (text[kind].clone(), holds)
}

#[test]
fn every_algorithm_finds_what_enumeration_does() {
    let rules =
        prop::collection::vec((0..9_usize, prop::array::uniform4(0..60_usize), 0..4_i64), 0..7);
    // Few wide domains reach the bounds of sums; many narrow ones make for long jumps.
    let domains = prop_oneof![5 => prop::collection::vec((-2..2_i64, 1..5_i64), 1..7), 1 => prop::collection::vec((-9..0_i64, 11..13_i64), 4)];
    proptest!(seeded(60), |(domains in domains, rules in rules)| {
        let rules: Vec<_> = rules.into_iter().map(|(kind, scope, k)| constraint(kind, scope.map(|variable| variable % domains.len()), k)).collect();
        let (mut text, mut all) = ("include \"alldifferent.mzn\";\n".to_owned(), vec![Vec::new()]);
        for (index, &(first, count)) in domains.iter().enumerate() {
            writeln!(text, "var {first}..{}: x{index};", first + count - 1).unwrap();
            all = all.iter().flat_map(|some| (first..first + count).map(move |value| [&some[..], &[value]].concat())).collect();
        }
        for (rule, holds) in &rules {
            writeln!(text, "constraint {rule};").unwrap();
            all.retain(|values| holds(values));
        }
        let line = |values: &Vec<i64>| values.iter().enumerate().map(|(index, value)| format!("x{index}={value}")).collect::<Vec<_>>().join(" ");
        let mut expected: Vec<_> = all.iter().map(line).collect();
        expected.sort();
        let (words, _file) = model(&(text + "solve satisfy;"));
        prop_assert_eq!(search(&words).count(&|_| ()), expected.len() as u128);
        for strategy in Strategy::all().step_by(if all.len() > 500 { 7 } else { 1 }) {
            prop_assert_eq!(&solutions(&format!("{words} -a {strategy}")), &expected, "{}", strategy);
        }
    });
}

#[test]
fn sentences_name_constraints_domains_and_ties() {
    Stage::new("model australia")
        .at("1")
        .shows("Set WA = red: NT and SA lose red. Next is NSW, with 3 values.");
    Stage::new("model australia -a plain")
        .at("4")
        .shows("Reject NT = red: it breaks WA != NT, with WA = red.");
    Stage::new("model australia -a forward+degree+mrv").shows("Next is SA: 7 tie for the fewest");
    Stage::new("model australia -a forward+lcv").at("1").shows("3 tie for removing the fewest, 2.");
    Stage::new("model australia -a arc").type_in("i").shows("Revise WA by WA != NT").shows("Queue");
    Stage::new("queens 4 -a arc").at("1").shows("leaves row 3 no value");
}

#[test]
fn a_backjump_names_its_conflict_set_and_passes_over_the_innocent() {
    let (words, _file) = model(
        "var 1..2: a; var 1..2: b; var 1..2: c; var 1..1: d; constraint a != d; solve satisfy;",
    );
    let mut stage = Stage::new(&format!("{words} -a backjump")).at("5");
    stage.shows("Backjump: the conflict set of d is {a}. c = 1 is not in it");
    assert_eq!(stage.app.session.playback.lockstep.here().leap(), Some([1, 3]));
    stage.type_in("ll").shows("a = 1 is its latest").type_in("l").shows("Set a = 2");
}

#[test]
fn the_quiz_asks_which_values_go_and_which_variable_is_next() {
    let answer = |kind| {
        Question::next(&mut *search("model australia -a forward+mrv+degree").start(), kind)
            .unwrap()
            .answer()
            .to_string()
    };
    assert_eq!(answer(QuestionKind::Pruned), "(WA,red), (NT,red), (Q,red), (NSW,red) and (V,red)");
    assert_eq!(answer(QuestionKind::Variable), "NSW");
}

#[test]
fn a_misspelled_keyword_is_named_whatever_the_line_ends() {
    let (words, _file) = model("% one\rvar 1..2: a;\rconstriant a != 1;\rsolve satisfy;");
    let error = words.parse::<backtrack::catalog::NamedSearch>().err().unwrap().to_string();
    assert!(
        error.ends_with("line 3: `constriant` is not known; did you mean `constraint`?"),
        "{error}"
    );
}
