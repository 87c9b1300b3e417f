//! What a problem shows of a step. Only the program and the board have no default.

use super::{Code, Explain, Figure, Inference, Program, Sentence, Stack, Step};
use crate::search::Count;

/// One step of one search, ready to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The main picture. Questions are answered on it.
    pub board: Figure,
    /// The data that the test looks at: the attack mask or its counterpart.
    pub state: Figure,
    /// The stack that the search runs on.
    pub stack: Stack,
    /// The program.
    pub code: Code,
    /// What just happened, and why. It should fit two lines of 78 columns.
    pub sentence: Sentence,
    /// A counter of the problem's own, with its name.
    pub tally: Option<(&'static str, Count)>,
    /// The last lines that a program has printed.
    pub output: Option<Vec<Sentence>>,
}

/// A problem that can be shown.
pub trait Depict: Explain {
    /// Whether the solutions so far matter more than the tree, where only one of them fits.
    const LISTS_SOLUTIONS: bool = false;

    /// The program; see [`Program::pseudo`].
    fn program(&self) -> Program<'_>;

    /// For real code: an object with the variables just after the step's line has run.
    fn variables(_step: &Step<Self>) -> serde_json::Value {
        serde_json::Value::Null
    }

    /// For real code that has several lines for one event: which of them this step takes.
    fn branch(_step: &Step<Self>) -> &'static str {
        ""
    }

    /// The main picture; see [`Step::table`] and [`Step::draw_on`].
    fn board(step: &Step<Self>) -> Figure;

    /// The data that the test looks at.
    fn state(step: &Step<Self>) -> Figure {
        Figure::strips("Array", vec![step.array(Self::WORDING.array.unwrap_or("choices"))])
    }

    /// The stack.
    fn stack(step: &Step<Self>) -> Stack {
        let entry = Self::WORDING.array.map(|array| format!("{array}[i]"));
        let headings = entry.as_deref().map_or(["depth", "choice"], |entry| [" i", entry]);
        step.stack(&headings, |depth, choice| {
            vec![(depth + step.problem.first_label()).to_string(), step.problem.label(choice)]
        })
    }

    /// What the problem adds to the sentence; see [`Step::narrate`].
    fn remark(_step: &Step<Self>) -> Option<Sentence> {
        None
    }

    /// The whole sentence, for a step that the usual shape does not suit.
    fn sentence(step: &Step<Self>) -> Sentence {
        step.narrate(Self::remark(step))
    }

    /// Changes anything else in the scene.
    fn amend(_step: &Step<Self>, _scene: &mut Scene) {}

    /// How many details lead up to the step, such as the comparisons of one test. They add no steps.
    fn details(_step: &Step<Self>) -> usize {
        0
    }

    /// Turns the scene of the step into that of one of its details.
    fn show_detail(_step: &Step<Self>, _index: usize, _scene: &mut Scene) {}

    /// What a placement does to the domains, if the search keeps any.
    fn inference(_step: &Step<Self>) -> Option<Inference> {
        None
    }

    /// At a backtrack that is part of a backjump, the depths of the highest and the lowest node that it undoes.
    fn leap(&self) -> Option<[usize; 2]> {
        None
    }

    /// A warning about `path`, which traces print beside it.
    fn caveat(&self, _path: &[Self::Choice]) -> Option<&'static str> {
        None
    }
}
