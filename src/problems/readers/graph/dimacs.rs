//! The DIMACS `.col` format.

use super::{Fault, Graph, Line, MAX_EDGES, MAX_VERTICES, ReadError, is_comment};

/// The `p` line.
#[derive(Clone, Copy)]
struct Problem {
    line: usize,
    vertices: usize,
    edges: usize,
}

/// No line needs more than four words. The delimiters are for files that have been through a
/// spreadsheet.
fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || ",;\"".contains(c))
        .filter(|word| !word.is_empty())
        .take_while(|word| !is_comment(word))
        .take(5)
        .collect()
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// An edge list may have vertices named `c`, `e` and `p`, so a first letter proves nothing.
pub(super) fn is_dimacs(lines: &[Line]) -> bool {
    let mut has_edges = false;
    let mut has_other_lines = false;
    for line in lines {
        match words(line.text)[..] {
            ["p" | "P", "edge" | "edges" | "col" | "EDGE", ..] => return true,
            ["p" | "P", _, vertices, edges] if is_number(vertices) && is_number(edges) => {
                return true;
            }
            ["e" | "E", from, to] if is_number(from) && is_number(to) => has_edges = true,
            [] | ["c" | "C", ..] => {}
            _ => has_other_lines = true,
        }
    }
    has_edges && !has_other_lines
}

pub(super) fn read(lines: &[Line]) -> Result<Graph, ReadError> {
    let mut problem: Option<Problem> = None;
    let mut edges = Vec::new();
    for line in lines {
        take_line(line, &mut problem, &mut edges)
            .map_err(|fault| ReadError::at(line.number, fault))?;
    }
    let problem = problem.ok_or_else(|| ReadError::whole_file(Fault::NoGraph))?;
    let listed = edges.len();
    let graph =
        Graph::new((1..=problem.vertices).map(|vertex| vertex.to_string()).collect(), edges);
    // Some files count both directions of an edge that they list once.
    if listed < problem.edges && 2 * graph.edge_count() != problem.edges {
        let fault = Fault::MissingEdges { promised: problem.edges, listed };
        return Err(ReadError::at(problem.line, fault));
    }
    Ok(graph)
}

fn take_line(
    line: &Line,
    problem: &mut Option<Problem>,
    edges: &mut Vec<(usize, usize)>,
) -> Result<(), Fault> {
    let malformed = || Fault::NotDimacs(line.text.trim().into());
    // Only a number too large for any graph fails to parse.
    let count = |word: &str| {
        is_number(word).then(|| word.parse().unwrap_or(usize::MAX)).ok_or_else(malformed)
    };
    match (&words(line.text)[..], *problem) {
        (["p" | "P", ..], Some(_)) => return Err(Fault::SecondProblemLine),
        (["p" | "P", _, vertices, edges], None) => {
            let (vertices, edges) = (count(vertices)?, count(edges)?);
            if vertices > MAX_VERTICES {
                return Err(Fault::TooManyVertices);
            }
            if edges > MAX_EDGES {
                return Err(Fault::TooManyEdges);
            }
            *problem = Some(Problem { line: line.number, vertices, edges });
        }
        (["p" | "P", ..], None) => return Err(malformed()),
        (["e" | "E", ..], None) => return Err(Fault::NoProblemLine),
        (["e" | "E", from, to] | ["e" | "E", from, to, _], Some(Problem { vertices, .. })) => {
            let vertex = |word: &str| match word.parse::<usize>() {
                Ok(number) if (1..=vertices).contains(&number) => Ok(number - 1),
                _ => Err(Fault::NoSuchVertex(word.into(), vertices)),
            };
            let edge = (vertex(from)?, vertex(to)?);
            if edge.0 == edge.1 {
                return Err(Fault::SelfLoop((*from).into()));
            }
            if edges.len() == MAX_EDGES {
                return Err(Fault::TooManyEdges);
            }
            edges.push(edge);
        }
        // Comments, vertex weights, and a title above the `p` line.
        ([] | ["c" | "C" | "n", ..], _) | (_, None) => {}
        _ => return Err(malformed()),
    }
    Ok(())
}
