//! Graph files: DIMACS, and edge lists with names.

mod dimacs;
mod edge_list;
mod fields;
mod heading;
#[cfg(test)]
mod tests;

use super::ReadError;
use super::text::{self, Excerpt, Line, counted, is_invisible};

/// The most vertices that a graph may have.
pub const MAX_VERTICES: usize = 10_000;
/// The most edges that a file may list, repeats included.
pub const MAX_EDGES: usize = 1_000_000;
/// The most characters in a vertex's name.
pub const MAX_NAME_CHARS: usize = 100;

/// An undirected graph without loops, with at least one vertex. Vertices count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// Each vertex's name: distinct, and safe to print.
    pub names: Vec<String>,
    /// Each vertex's neighbors, ascending and without repeats.
    pub neighbors: Vec<Vec<usize>>,
}

impl Graph {
    fn new(names: Vec<String>, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut neighbors = vec![Vec::new(); names.len()];
        for (from, to) in edges {
            neighbors[from].push(to);
            neighbors[to].push(from);
        }
        for list in &mut neighbors {
            list.sort_unstable();
            list.dedup();
        }
        Self { names, neighbors }
    }

    /// The number of distinct edges.
    pub fn edge_count(&self) -> usize {
        self.neighbors.iter().map(Vec::len).sum::<usize>() / 2
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("there is no graph here; write one edge on each line, as in `A B`")]
    NoGraph,
    #[error("the graph has more vertices than the limit of {MAX_VERTICES}; use a smaller one")]
    TooManyVertices,
    #[error("the file lists more edges than the limit of {MAX_EDGES}; use a smaller graph")]
    TooManyEdges,
    #[error("{0} is joined to itself, so no coloring could exist; remove this edge")]
    SelfLoop(Excerpt),
    #[error("this DIMACS edge has no `p edge VERTICES EDGES` line above it; add one")]
    NoProblemLine,
    #[error("this is a second `p` line; keep one graph in a file")]
    SecondProblemLine,
    #[error(
        "{0} is not a DIMACS line; write `p edge VERTICES EDGES`, `e FROM TO`, or `c` and a comment"
    )]
    NotDimacs(Excerpt),
    #[error("{0} is not a vertex: the `p` line allows 1 to {1}; correct this line or that one")]
    NoSuchVertex(Excerpt, usize),
    #[error("this line promises {}, but the file lists {listed}; restore the rest, or correct the count", counted(*.promised, "edge"))]
    MissingEdges { promised: usize, listed: usize },
    #[error(
        "{0} is not one edge; write two names and at most a weight, put a name with spaces or punctuation in quotes, and start a title with `#`"
    )]
    NotAnEdge(Excerpt),
    #[error(
        "Graphviz and JSON are not read; keep only the edges, one on each line, as in `A -- B`"
    )]
    OtherFormat,
    #[error("a quote is not closed; close it on the same line")]
    OpenQuote,
    #[error(
        "{0} lacks the separator of the other lines; add it for an edge, put one name in quotes, or start a title with `#`"
    )]
    NoSeparator(Excerpt),
    #[error(
        "{0} could be a weight or a third vertex; give every edge a weight, or write one edge on each line"
    )]
    WeightOrVertex(Excerpt),
    #[error(
        "{0} could be a heading or part of the graph; start the line with `#` if it is a heading, or else move it down"
    )]
    MaybeHeading(Excerpt),
    #[error("the name {0} is longer than the limit of {MAX_NAME_CHARS} characters; shorten it")]
    LongName(Excerpt),
    #[error("the name {0} holds a control character; remove it")]
    ControlInName(Excerpt),
    #[error("the name {0} is not in UTF-8; save the file as UTF-8")]
    NotUtf8(Excerpt),
    #[error("{0} and {1} look like one vertex spelled two ways; spell it one way, or rename one")]
    TwoSpellings(Excerpt, Excerpt),
}

/// Reads a graph in either form.
pub fn read(text: &str) -> Result<Graph, ReadError> {
    let lines = text::lines(text)?;
    let graph =
        if dimacs::is_dimacs(&lines) { dimacs::read(&lines)? } else { edge_list::read(&lines)? };
    if graph.names.is_empty() {
        return Err(ReadError::whole_file(Fault::NoGraph));
    }
    Ok(graph)
}

fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty() || text.starts_with(['#', '%']) || text.starts_with("//")
}
