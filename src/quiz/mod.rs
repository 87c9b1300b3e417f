//! Questions about what a search does next. They come from the stepper, for any problem.

mod examiner;
mod judge;
mod question;
mod score;

pub use examiner::Examiner;
pub use judge::Reply;
pub use question::{Answers, Question, QuestionKind};
pub use score::Score;

/// The number of questions in a set, unless the user names another.
pub const USUAL_LENGTH: usize = 8;
