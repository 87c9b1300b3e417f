//! What a step can be, and the tally of steps so far.

/// A number of steps, tests or solutions. Each problem limits its size so that this cannot wrap.
pub type Count = u128;

/// The work done up to and including a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// The number of the step; the start is 0.
    pub step: Count,
    /// Candidates tested, whether accepted or not.
    pub tests: Count,
    /// Candidates accepted and pushed.
    pub placements: Count,
    /// Choices popped and undone.
    pub backtracks: Count,
    /// Complete paths reported.
    pub solutions: Count,
}

/// The one thing that happens in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<Choice> {
    /// Nothing has been tried yet.
    Start,
    /// A candidate was tested and refused.
    Reject(Choice),
    /// A candidate was tested, accepted and pushed.
    Place(Choice),
    /// The path is complete.
    Solution,
    /// The top choice was popped and undone.
    Backtrack(Choice),
    /// The search is exhausted.
    Done,
}

/// An [`Event`] without its choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are those of `Event`")]
pub enum EventKind {
    Start,
    Reject,
    Place,
    Solution,
    Backtrack,
    Done,
}

impl<Choice: Copy> Event<Choice> {
    /// The candidate tested or popped.
    pub fn choice(&self) -> Option<Choice> {
        match *self {
            Self::Reject(choice) | Self::Place(choice) | Self::Backtrack(choice) => Some(choice),
            Self::Start | Self::Solution | Self::Done => None,
        }
    }

    /// Which kind of event this is.
    pub fn kind(&self) -> EventKind {
        match self {
            Self::Start => EventKind::Start,
            Self::Reject(_) => EventKind::Reject,
            Self::Place(_) => EventKind::Place,
            Self::Solution => EventKind::Solution,
            Self::Backtrack(_) => EventKind::Backtrack,
            Self::Done => EventKind::Done,
        }
    }
}

impl EventKind {
    /// The name that traces print.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Reject => "reject",
            Self::Place => "place",
            Self::Solution => "solution",
            Self::Backtrack => "backtrack",
            Self::Done => "done",
        }
    }
}
