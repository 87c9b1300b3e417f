//! One step of any search, with the problem's type erased.

#![allow(missing_docs, reason = "hidden from the library's users")]

use std::borrow::Cow;
use std::ops::Range;

use super::{
    Bitmap, Cause, Code, Depict, Inference, Language, Objection, Portrait, Scene, Sentence, Spot,
    Step, Verdict, Wording,
};
use crate::search::{Count, Event, Finished, Stepper};

/// How a choice is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// In the labels of the program.
    Text,
    Json,
}

/// A choice, as people see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub label: String,
    /// Its name among its siblings.
    pub brief: String,
    pub spot: Spot,
}

/// A candidate in the search tree, or the root.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TreeNode {
    pub text: String,
    pub picture: Option<Bitmap>,
    /// The step that tested it.
    pub step: Count,
    pub is_refused: bool,
    /// Whether it has reported a solution and goes on below it, as only a program can.
    pub has_reported: bool,
    /// The placements up to and with it, and the solutions before it.
    pub number: Count,
    pub found_before: Count,
    pub ending: Option<Ending>,
}

/// How a node was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub step: Count,
    /// The placements below it, and the solutions at or below it.
    pub placements: Count,
    pub solutions: Count,
}

/// No node this deep has room for a picture.
const DEEPEST_PICTURE: usize = 16;

/// What can be seen of a step. A recorded search needs only the first four methods.
pub trait StepView {
    fn scene(&self) -> Scene;
    /// The choice that this step tested or popped.
    fn choice(&self) -> Option<Candidate>;
    /// The choices at these depths of the path.
    fn path(&self, depths: Range<usize>) -> Vec<Candidate>;
    /// Writes the choice at a depth of the path, or else that of this step if there is one.
    fn write_choice(&self, depth: Option<usize>, notation: Notation, out: &mut Vec<u8>);

    fn sentence(&self) -> Sentence {
        self.scene().sentence
    }
    fn cause(&self) -> Cause {
        Cause::None
    }
    /// What there is to say about a choice on a spot, to follow its name and a colon.
    fn why_not(&self, _spot: Spot) -> Objection {
        Objection::new([], "the search does not say why it goes where it does")
    }
    /// The languages that [`code`](Self::code) and [`source`](Self::source) can give.
    fn languages(&self) -> Vec<Language> {
        Vec::new()
    }
    /// The code panel in another language than the scene's.
    fn code(&self, _language: Language) -> Code {
        Code::default()
    }
    /// The whole program.
    fn source(&self, _language: Language) -> String {
        String::new()
    }
    /// How many details lead up to this step.
    fn details(&self) -> usize {
        0
    }
    fn detail(&self, _index: usize) -> Scene {
        self.scene()
    }
    fn inference(&self) -> Option<Inference> {
        None
    }
    /// See [`Depict::leap`].
    fn leap(&self) -> Option<[usize; 2]> {
        None
    }
    /// The picture of the first `depth` choices alone, with no step highlighted.
    fn settled_scene(&self, _depth: usize) -> Scene {
        self.scene()
    }
    /// Where the choice at a depth of the path lies.
    fn spot(&self, depth: usize) -> Spot {
        self.path(depth..depth + 1)[0].spot
    }
    /// The candidates that follow the path, if they are known, and what has become of each.
    fn scan(&self) -> Vec<(Candidate, Verdict)> {
        Vec::new()
    }
    /// The node at the end of the first `depth` choices of the path.
    fn node(&self, _depth: usize) -> TreeNode {
        TreeNode::default()
    }
    /// The children of that node that have been placed and undone.
    fn finished_nodes(&self, _depth: usize) -> Vec<TreeNode> {
        Vec::new()
    }
    fn level_name(&self, _depth: usize) -> Option<String> {
        None
    }
    fn wording(&self) -> Wording {
        Wording::USUAL
    }
    fn lists_solutions(&self) -> bool {
        false
    }
    /// The path as a solution.
    fn portrait(&self) -> Portrait {
        Portrait::default()
    }
    /// A warning about the path.
    fn caveat(&self) -> Option<&'static str> {
        None
    }
    /// The choices fixed before the search began, as JSON, if there are any.
    fn given_json(&self) -> Option<String> {
        None
    }
}

fn describe<P: Depict>(problem: &P, depth: usize, choice: P::Choice) -> Candidate {
    Candidate {
        label: problem.label(choice),
        brief: problem.brief(choice),
        spot: problem.spot(depth, choice),
    }
}

fn code<P: Depict>(step: &Step<P>, language: Language) -> Code {
    let event = step.event.kind().name();
    let is_running = step.event.choice().is_some() || step.event == Event::Solution;
    let variables = if is_running && language != Language::Pseudo {
        P::variables(step)
    } else {
        serde_json::Value::Null
    };
    step.problem.program().at(
        language,
        [&format!("{event}/{}", P::branch(step)), event],
        &variables,
    )
}

fn node_after<P: Depict>(problem: &P, path: &[P::Choice], choice: P::Choice) -> TreeNode {
    let picture =
        (path.len() < DEEPEST_PICTURE).then(|| problem.node_picture(&[path, &[choice]].concat()));
    TreeNode {
        text: problem.node_text(path, choice),
        picture: picture.flatten(),
        ..TreeNode::default()
    }
}

fn scene<P: Depict>(step: &Step<P>) -> Scene {
    let mut scene = Scene {
        board: P::board(step),
        state: P::state(step),
        stack: P::stack(step),
        code: code(step, Language::Pseudo),
        sentence: P::sentence(step),
        tally: None,
        output: None,
    };
    P::amend(step, &mut scene);
    scene
}

impl<P: Depict> StepView for Stepper<P> {
    fn scene(&self) -> Scene {
        scene(&Step::of(self))
    }

    fn sentence(&self) -> Sentence {
        P::sentence(&Step::of(self))
    }

    fn choice(&self) -> Option<Candidate> {
        Some(describe(self.problem(), self.level(), self.event().choice()?))
    }

    fn path(&self, depths: Range<usize>) -> Vec<Candidate> {
        depths.map(|depth| describe(self.problem(), depth, self.path()[depth])).collect()
    }

    fn write_choice(&self, depth: Option<usize>, notation: Notation, out: &mut Vec<u8>) {
        match (depth.map(|depth| self.path()[depth]).or(self.event().choice()), notation) {
            (Some(choice), Notation::Text) => out.extend(self.problem().label(choice).bytes()),
            (None, Notation::Text) => {}
            (choice, Notation::Json) => serde_json::to_writer(out, &choice).expect("plain data"),
        }
    }

    fn cause(&self) -> Cause {
        Step::of(self).cause().clone()
    }

    fn why_not(&self, spot: Spot) -> Objection {
        Step::of(self).why_not(spot)
    }

    fn languages(&self) -> Vec<Language> {
        let all = <Language as clap::ValueEnum>::value_variants().iter().copied();
        all.filter(|&language| self.problem().program().has(language)).collect()
    }

    fn code(&self, language: Language) -> Code {
        code(&Step::of(self), language)
    }

    fn source(&self, language: Language) -> String {
        self.problem().program().source(language)
    }

    fn details(&self) -> usize {
        P::details(&Step::of(self))
    }

    fn detail(&self, index: usize) -> Scene {
        let mut scene = self.scene();
        P::show_detail(&Step::of(self), index, &mut scene);
        scene
    }

    fn inference(&self) -> Option<Inference> {
        P::inference(&Step::of(self))
    }

    fn leap(&self) -> Option<[usize; 2]> {
        self.problem().leap().filter(|_| matches!(self.event(), Event::Backtrack(_)))
    }

    fn settled_scene(&self, depth: usize) -> Scene {
        let mut settled = Cow::Borrowed(self);
        if self.problem().undoes_exactly() && depth < self.path().len() {
            settled.to_mut().unwind(depth);
        }
        let mut scene = scene(&Step::at_rest(&settled));
        scene.code.current = None;
        scene
    }

    fn spot(&self, depth: usize) -> Spot {
        self.problem().spot(depth, self.path()[depth])
    }

    fn scan(&self) -> Vec<(Candidate, Verdict)> {
        let described =
            |(choice, verdict)| (describe(self.problem(), self.path().len(), choice), verdict);
        Step::of(self).scan().into_iter().map(described).collect()
    }

    fn node(&self, depth: usize) -> TreeNode {
        let Some(index) = depth.checked_sub(1) else {
            return TreeNode { picture: self.problem().node_picture(&[]), ..TreeNode::default() };
        };
        let [step, before, found_before] = self.origin(index);
        let look = node_after(self.problem(), &self.path()[..index], self.path()[index]);
        TreeNode { step, number: before + 1, found_before, ..look }
    }

    fn finished_nodes(&self, depth: usize) -> Vec<TreeNode> {
        let (mut number, mut found) = match depth.checked_sub(1).map(|index| self.origin(index)) {
            Some([_, before, found]) => (before + 2, found),
            None => (1, 0),
        };
        let node = |&Finished { choice, steps: [step, end], nodes, solutions, .. }| {
            let ending = Some(Ending { step: end, placements: nodes - 1, solutions });
            let look = node_after(self.problem(), &self.path()[..depth], choice);
            (number, found) = (number + nodes, found + solutions);
            TreeNode {
                step,
                number: number - nodes,
                found_before: found - solutions,
                ending,
                ..look
            }
        };
        self.finished_children(depth).iter().map(node).collect()
    }

    fn level_name(&self, depth: usize) -> Option<String> {
        self.problem().level_name(depth)
    }

    fn wording(&self) -> Wording {
        P::WORDING
    }

    fn lists_solutions(&self) -> bool {
        P::LISTS_SOLUTIONS
    }

    fn portrait(&self) -> Portrait {
        self.problem().portrait(self.path())
    }

    fn caveat(&self) -> Option<&'static str> {
        self.problem().caveat(self.path())
    }

    fn given_json(&self) -> Option<String> {
        let given = Some(self.problem().given()).filter(|given| !given.is_empty());
        serde_json::to_string(given?).ok()
    }
}
