//! Readers for puzzle files as people save and type them. `docs/files.md` lists the forms.
//!
//! A reader never guesses in silence: text that has two readings is an error that says how to
//! settle it.

mod error;
mod file;
pub mod graph;
pub mod maze;
pub mod sudoku;
#[cfg(test)]
mod testing;
mod text;

pub use error::ReadError;
pub use file::load;
