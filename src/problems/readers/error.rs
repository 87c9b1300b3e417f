//! The one error type of the readers.

use std::fmt;

use super::{file, graph, maze, sudoku, text};

/// Why a file was not read: the line, the cause and the way out. The caller adds the file's name.
#[derive(Debug)]
pub struct ReadError {
    line: Option<usize>,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    File(#[from] file::Fault),
    #[error(transparent)]
    Text(#[from] text::Fault),
    #[error(transparent)]
    Sudoku(#[from] sudoku::Fault),
    #[error(transparent)]
    Maze(#[from] maze::Fault),
    #[error(transparent)]
    Graph(#[from] graph::Fault),
}

impl ReadError {
    pub(super) fn at(line: usize, cause: impl Into<Cause>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub(super) fn whole_file(cause: impl Into<Cause>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for ReadError {}
