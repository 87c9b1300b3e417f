//! Why a step happened. It is worked out on demand, so stepping never pays for it.

use super::{Figure, Sentence, Spot};
use crate::search::Count;

/// What lies behind one step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Cause {
    /// The start, a solution or the end.
    #[default]
    None,
    /// A rejection, and who rules the candidate out.
    Objection(Objection),
    /// A placement, and the spots that it alone closes.
    Closes(Vec<Spot>),
    /// A backtrack.
    Retreat(Retreat),
}

/// Why a candidate is ruled out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objection {
    /// The spots that are to blame, if any are.
    pub culprits: Vec<Spot>,
    /// A clause that can follow "Reject (2,1): ".
    pub reason: Sentence,
}

/// What a backtrack leaves behind, and what it frees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Retreat {
    /// Where the search went on below the choice: "in row 2".
    pub slot: String,
    /// The spots of the candidates there, unless a solution was found.
    pub dead_end: Vec<Spot>,
    /// The candidates that were accepted right below the choice.
    pub fitted: usize,
    /// All placements below it.
    pub placements: Count,
    /// The solutions at or below it.
    pub solutions: Count,
    /// The choices undone since the last placement, this one included.
    pub levels: usize,
    /// The spots that this choice alone had closed.
    pub freed: Vec<Spot>,
}

/// What a search that keeps domains concludes from a placement.
#[derive(Clone, Debug, PartialEq)]
pub struct Inference {
    /// The table of domains before the placement.
    pub before: Figure,
    /// The same after it.
    pub after: Figure,
    /// The value that is placed, in that table.
    pub tried: Spot,
    /// The values that go, as far as the table holds them.
    pub removed: Vec<Spot>,
    /// Whether it holds them all.
    pub is_whole: bool,
    /// The first variable whose losses it holds whole, and those losses.
    pub example: Option<(String, Vec<Spot>)>,
    /// The variables that a heuristic then chooses from.
    pub open: Vec<String>,
    /// Which of them it takes.
    pub next: usize,
}

impl Cause {
    /// The spots that a rejection blames.
    pub fn culprits(&self) -> &[Spot] {
        if let Self::Objection(objection) = self { &objection.culprits } else { &[] }
    }

    /// The spots of the candidates that all failed before a backtrack.
    pub fn dead_end(&self) -> &[Spot] {
        if let Self::Retreat(retreat) = self { &retreat.dead_end } else { &[] }
    }

    /// The spots that a placement closes or a backtrack frees.
    pub fn changed(&self) -> &[Spot] {
        match self {
            Self::Closes(spots) | Self::Retreat(Retreat { freed: spots, .. }) => spots,
            Self::None | Self::Objection(_) => &[],
        }
    }
}

impl Objection {
    /// An objection with its culprits.
    pub fn new(culprits: impl IntoIterator<Item = Spot>, reason: impl Into<Sentence>) -> Self {
        Self { culprits: culprits.into_iter().collect(), reason: reason.into() }
    }
}
