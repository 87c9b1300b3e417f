//! What a problem tells the screen.

use serde::Serialize;

use super::{Bitmap, Scene, Spot};
use crate::search::{EventKind, Problem, Stepper};

/// A problem that can be shown. Its choices appear in JSON as they serialize.
pub trait Depict: Problem<Choice: Serialize> {
    /// Whether the solutions so far matter more than the tree, where only one of them fits.
    const LISTS_SOLUTIONS: bool = false;

    /// The program, best in six lines of at most 38 columns.
    fn code(&self) -> &'static [CodeLine];

    /// A choice as text, in the labels of the program.
    fn label(&self, choice: Self::Choice) -> String;

    /// A choice in a few characters, which tell it from its siblings in the tree.
    fn brief(&self, choice: Self::Choice) -> String {
        self.label(choice)
    }

    /// Where on the board a choice lies, when `depth` choices come before it.
    fn spot(&self, depth: usize, choice: Self::Choice) -> Spot;

    /// The picture of the step that `search` has just taken.
    fn scene(search: &Stepper<Self>) -> Scene;

    /// A solution, for `solve` and the gallery.
    fn portrait(&self, path: &[Self::Choice]) -> Portrait {
        Portrait::of_labels(self, path)
    }

    /// The choices that were fixed before the search began, which JSON lists beside the path.
    fn given(&self) -> &[Self::Choice] {
        &[]
    }

    /// The length of every solution, if they all have one. Profiles are filled up to it.
    fn solution_length(&self) -> Option<usize> {
        None
    }

    /// How questions about this problem are put.
    fn wording(&self) -> Wording {
        Wording::USUAL
    }

    /// A warning about `path`, which traces print beside it.
    fn caveat(&self, _path: &[Self::Choice]) -> Option<&'static str> {
        None
    }
}

/// A line of the program, and the events during which it is the current line.
pub type CodeLine = (&'static str, &'static [EventKind]);

/// The words of questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wording {
    /// What one places: "queen", "digit", "color".
    pub piece: &'static str,
    /// Asks for the next placement.
    pub next: &'static str,
    /// Asks for a spot that a rejection shows as [`Culprit`](super::Role::Culprit).
    pub culprit: &'static str,
    /// Asks for the spots that a backtrack shows as [`Freed`](super::Role::Freed).
    pub freed: &'static str,
}

impl Wording {
    /// Words that suit any problem.
    pub const USUAL: Self = Self {
        piece: "choice",
        next: "What does the search choose next?",
        culprit: "Which earlier choice rules it out?",
        freed: "Which other squares come free?",
    };
}

/// A solution on its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Portrait {
    /// The solution in one line.
    pub line: String,
    /// The solution drawn in lines of text, each with its line break; may be empty.
    pub drawing: String,
    /// A small picture for the gallery, which shows `line` where there is none.
    pub thumbnail: Option<Bitmap>,
    /// Whether the rotations and reflections of the thumbnail are solutions too.
    pub symmetric: bool,
}

impl Portrait {
    /// A solution as the labels of its choices, with no picture.
    pub fn of_labels<P: Depict>(problem: &P, path: &[P::Choice]) -> Self {
        let labels: Vec<_> = path.iter().map(|&choice| problem.label(choice)).collect();
        Self { line: labels.join(" "), ..Self::default() }
    }
}
