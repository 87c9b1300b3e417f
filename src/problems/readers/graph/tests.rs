use std::collections::BTreeSet;

use proptest::prelude::*;

use super::super::testing::{assert_refused, damaged, is_printable, seeded, untidy};
use super::{Graph, MAX_EDGES, MAX_VERTICES, read};

const SAMPLE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/samples/graph.txt"));

/// Each vertex as its name followed by its neighbors' numbers.
#[track_caller]
fn assert_reads(texts: &[&str], expected: &str) {
    for text in texts {
        let Graph { names, neighbors } =
            read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let vertices: Vec<String> =
            names.iter().zip(neighbors).map(|(name, list)| format!("{name}{list:?}")).collect();
        assert_eq!(vertices.join(" "), expected, "{text:?}");
    }
}

#[test]
fn the_sample_reads() {
    assert_eq!(read(SAMPLE).unwrap().names.concat(), "ABCDEFGHI");
}

#[test]
fn dimacs() {
    assert_reads(
        &[
            "c a comment\np edge 4 2\ne 1 2\ne 3 2",
            "p col 4 4\nn 1 7\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
            "A title\np edges 4 4\ne 1 2\ne 2 3 9",
        ],
        "1[1] 2[0, 2] 3[1] 4[]",
    );
}

#[test]
fn separators_weights_and_comments() {
    assert_reads(
        &[
            "B A\nA C\nA B\nD",
            "B\t\tA\nA\tC\nD\t",
            "B, A\nA, C\nD,",
            "sep=;\n;B;A\n;;\n;A;C\n;D;",
            "B -- A -- C;\nD;",
            "B - A\nA->C\nD",
            "B-A\nA-C\nD",
            "B-A 2\nA-C 3\nD",
            "B A\nA,C\nD",
            "B: A\nA: B, C\nD:",
            "('B', 'A'),\n('A', 'C'),\nD",
            "# note\nB A # it's \"so\n% note\nA C // note\nD",
            "Vertices: B, A, C, D\nEdges:\nB A\nA C",
            "B A 1,5\nA C -2e3\nD",
            "B -- A 4\nA -- C: 2.5\nD",
            "B A {'weight': 3}\nA C {}\nD",
        ],
        "B[1] A[0, 2] C[1] D[]",
    );
}

#[test]
fn names_with_spaces_and_punctuation() {
    assert_reads(
        &[
            "New York,St John's\nNew York\nC#,",
            "\"New York\" \"St John's\"\nC#",
            "“New York” -- St  John's\nC#",
            "New\u{a0}York\tSt John's\u{202e}\t3\nC#",
        ],
        "New York[1] St John's[0] C#[]",
    );
    assert_reads(&["\"a, \"\"b\"\"\",Room #2"], "a, \"b\"[1] Room #2[0]");
    assert_reads(&["Room 1 -- Room 2"], "Room 1[1] Room 2[0]");
    assert_reads(&["Baden-Baden Ulm\nWinston-Salem"], "Baden-Baden[1] Ulm[0] Winston-Salem[]");
    assert_reads(&["hub: A B\nA B\nB A"], "hub[1, 2] A[0, 2] B[0, 1]");
    assert_reads(&["c e\ne p"], "c[1] e[0, 2] p[1]");
}

#[test]
fn headings_are_not_edges() {
    assert_reads(
        &[
            "source,target\nAnn,Bob\nBob,Cy",
            "Our class,\n,\nFrom,To\nAnn,Bob\nFrom,To\nBob,Cy",
            "id,Source,Target,Type\n0,Ann,Bob,Undirected\n1,Bob,Cy,Undirected",
            "pupil1 pupil2\nAnn Bob\nBob Cy",
            "von;nach;km\nAnn;Bob;1,5\nBob;Cy;2",
        ],
        "Ann[1] Bob[0, 2] Cy[1]",
    );
    assert_reads(&["u v\n1 2\n2 3", "A short path\n1 2\n2 3"], "1[1] 2[0, 2] 3[1]");
    assert_reads(&["4 4\n1 2\n2 3\n2 1\n3 2", "4\n2\n1 2\n2 3"], "1[1] 2[0, 2] 3[1] 4[]");
    assert_reads(&["source target\nsource a"], "source[1, 2] target[0] a[0]");
}

#[test]
fn numbers_are_in_numeric_order() {
    assert_reads(&["10 9\n9 0"], "0[1] 9[0, 2] 10[1]");
    assert_reads(&["10 9\n9 x"], "10[1] 9[0, 2] x[1]");
}

#[test]
fn malformed_graphs_are_explained() {
    for (text, message) in [
        ("# nothing", "no graph here"),
        ("p edge 0 0", "no graph here"),
        ("A B\nB B", "line 2: `B` is joined to itself"),
        ("p edge 2 1\ne 2 2", "line 2: `2` is joined to itself"),
        ("c lost\ne 1 2\ne 2 3", "line 2: this DIMACS edge has no `p edge"),
        ("p edge 2 0\np edge 2 0", "line 2: this is a second `p` line"),
        ("p edge 2 1\ne 1", "line 2: `e 1` is not a DIMACS line"),
        ("p edge two 1", "line 1: `p edge two 1` is not a DIMACS line"),
        ("p edge 2 1\ne 0 1", "line 2: `0` is not a vertex"),
        ("p edge 3 3\ne 1 2", "line 1: this line promises 3 edges, but the file lists 1"),
        ("A B\nA B C", "line 2: `A B C` is not one edge"),
        ("A,B,1\nA,,3", "line 2: `A,,3` is not one edge"),
        ("A -- B, B -- C", "is not one edge"),
        ("1-2, 2-3, 3-1", "is not one edge"),
        ("A-B,B-C", "is not one edge"),
        ("A - B\nB -C", "line 2: `B -C` is not one edge"),
        ("1 -> 2, 3", "is not one edge"),
        ("A B\nA --", "line 2: `A --` is not one edge"),
        ("graph G {\nA -- B\n}", "line 1: Graphviz"),
        ("A,\"B", "line 1: a quote is not closed"),
        ("A,B\nB,C\nNew York", "line 3: `New York` lacks the separator"),
        ("1 2 3\n2 3", "line 1: `3` could be a weight"),
        ("Pupil,Friend\nAnn,Bob\nBob,Cy", "line 1: `Pupil,Friend` could be a heading"),
        ("3 2\n1 2\n1 3", "line 1: `3 2` could be a heading"),
        ("Graph 1\n1 2\n2 3", "line 1: `Graph 1` could be a heading"),
        ("3\n0 1\n1 2", "line 1: `3` could be a heading"),
        ("A \u{1b}c", "`<U+001B>c` holds a control character"),
        ("A Z\u{fffd}rich", "save the file as UTF-8"),
        ("1 2\n1.0 3", "line 2: `1` and `1.0` look like one vertex"),
        ("Oslo Rome\nRome oslo", "line 2: `Oslo` and `oslo`"),
        ("from,to,km\nA,B,3\nTotal,,3", "line 3: `Total,,3` is not one edge"),
    ] {
        assert_refused(read(text), message);
    }
}

#[test]
fn sizes_up_to_the_limits_work() {
    let star = |vertices: usize| {
        (1..vertices).map(|leaf| format!("hub v{leaf}")).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(read(&star(MAX_VERTICES)).unwrap().edge_count(), MAX_VERTICES - 1);
    assert_refused(read(&star(MAX_VERTICES + 1)), "more vertices than the limit");
    assert_refused(read("p edge 99999999999999999999999 1"), "more vertices");
    assert_refused(read(&format!("p edge 2 {}", MAX_EDGES + 1)), "more edges");
    assert_refused(read(&"n".repeat(101)), "longer than the limit");
}

/// The top of the file, and what goes before, between and after the names of an edge.
const FORMS: [[&str; 4]; 9] = [
    ["", "", " ", ""],
    ["", "", "\t", "\t2.5"],
    ["source,target", "", ",", ""],
    ["From;To;Weight", "", ";", ";1,5"],
    ["", "", " -- ", ";"],
    ["", "", " - ", " # note"],
    ["", "\"", "\" \"", "\""],
    ["", "(", ", ", "),"],
    ["", "", ": ", ""],
];

fn edges() -> impl Strategy<Value = Vec<(usize, usize)>> {
    let edge = (0..12_usize, 1..12_usize).prop_map(|(from, hop)| (from, (from + hop) % 12));
    prop::collection::vec(edge, 1..30)
}

fn named_edges(graph: &Graph) -> BTreeSet<(String, String)> {
    let lists = graph.names.iter().zip(&graph.neighbors);
    lists
        .flat_map(|(from, list)| list.iter().map(|&to| (from.clone(), graph.names[to].clone())))
        .collect()
}

fn both_ways(edges: &[(usize, usize)], name: fn(usize) -> String) -> BTreeSet<(String, String)> {
    edges.iter().flat_map(|&(from, to)| [(name(from), name(to)), (name(to), name(from))]).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_edge_list_reads_back(
        edges in edges(),
        [top, before, between, after] in prop::sample::select(&FORMS[..]),
        seed: u64,
    ) {
        let name = |vertex: usize| format!("é{vertex}");
        let line = |&(from, to): &_| format!("{before}{}{between}{}{after}", name(from), name(to));
        let text = format!("{top}\n{}", edges.iter().map(line).collect::<Vec<_>>().join("\n"));
        let graph = read(&text).unwrap();
        prop_assert_eq!(named_edges(&graph), both_ways(&edges, name));
        prop_assert_eq!(read(&untidy(&text, seed)).unwrap(), graph);
    }

    #[test]
    fn dimacs_reads_back(edges in edges(), seed: u64) {
        let name = |vertex: usize| (vertex + 1).to_string();
        let lines: Vec<_> = edges.iter().map(|&(from, to)| format!("e {} {}", name(from), name(to))).collect();
        let text = format!("p edge 12 {}\n{}", edges.len(), lines.join("\n"));
        let graph = read(&text).unwrap();
        prop_assert_eq!(named_edges(&graph), both_ways(&edges, name));
        prop_assert_eq!(read(&untidy(&text, seed)).unwrap(), graph);
    }

    #[test]
    fn any_text_gives_a_graph_or_a_printable_error(
        text in damaged(&[
            "",
            SAMPLE,
            "p edge 3 2\ne 1 2\ne 2 3",
            "id,from,to\n1,“é b”,c\n2,c,'d'",
            "4 2\n1 2\n2 3",
            "A -- B (3)\nB: C, D\n(C, E)\nE-F",
        ]),
    ) {
        match read(&text) {
            Ok(graph) => {
                prop_assert!(graph.names.iter().all(|name| is_printable(name) && !name.is_empty()));
                for (vertex, list) in graph.neighbors.iter().enumerate() {
                    prop_assert!(list.is_sorted_by(|a, b| a < b) && !list.contains(&vertex));
                }
            }
            Err(error) => prop_assert!(is_printable(&error.to_string())),
        }
    }
}
