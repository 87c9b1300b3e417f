//! Constraint search, written once for models, queens, sudoku and coloring.
//!
//! ```text
//! model → revision → propagation → outcome → engine → solver (on a setting) → sentences, pictures
//!             └→ counter
//! ```

mod counter;
mod domain;
mod engine;
pub mod model;
mod outcome;
mod pictures;
mod propagation;
mod python;
mod revision;
mod sentences;
mod solver;
mod strategy;

pub use counter::count;
pub use domain::Domain;
pub use engine::Assignment;
pub use revision::Constraints;
pub use solver::{Setting, Solver};
pub use strategy::{Base, Strategy};
