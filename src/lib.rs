//! Backtracking, one step at a time, at any step of the search.
//!
//! - To run a search without a terminal, see [`search::Stepper`].
//! - To show a problem of your own, implement [`search::Problem`], [`scene::Explain`] and
//!   [`scene::Depict`], and pass it to [`show`]. `examples/no_neighbors.rs` does that.

pub mod prelude;
pub mod scene;
pub mod search;

// These are public for the binary, the tests and the benchmarks, and may change at any time.
#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod catalog;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod constraints;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod instance;
#[doc(hidden)]
pub mod lesson;
#[doc(hidden)]
pub mod problems;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod quiz;
#[doc(hidden)]
pub mod timeline;
#[doc(hidden)]
pub mod tree;
#[doc(hidden)]
pub mod ui;

mod formats;
mod leb128;
mod panel_id;
mod readable;
mod speed;
mod terminal;
mod whole_file;

/// Opens a problem on the screen, with all the keys of `backtrack`, until the user quits.
///
/// Fails if there is no terminal, or if a signal ends the session.
pub fn show(title: &str, problem: impl scene::Depict) -> anyhow::Result<()> {
    terminal::check()?;
    let search = catalog::NamedSearch::outside(title, timeline::cursor(problem));
    let app = app::App::new(vec![search], terminal::look(), app::Options::default());
    terminal::run(app, terminal::Mouse::Captured)?
        .map_or(Ok(()), |signal| Err(anyhow::anyhow!("ended by signal {signal}")))
}
