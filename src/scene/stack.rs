//! The stack as a table.

use super::{Bitmap, Role};

/// No terminal shows more frames, and a maze's stack can hold a hundred thousand.
pub const MOST_FRAMES: usize = 128;

/// The top of the stack, as rows of text under headings.
#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    /// The name of the stack in the program.
    pub title: &'static str,
    /// The fields of a frame. Pad a heading to the width of its widest value, so that the table
    /// holds still. A column is set flush left if its heading is padded on the right.
    pub headings: Vec<String>,
    /// The frames from the top down. After a backtrack the first is the one that was popped.
    pub frames: Vec<StackFrame>,
    /// The frames below the last one listed.
    pub hidden: usize,
    /// The most frames that the stack can hold.
    pub capacity: usize,
    /// The side of the square pictures that frames save, if they save any.
    pub saved_size: Option<usize>,
}

/// One row of a [`Stack`].
#[derive(Clone, Debug, PartialEq)]
pub struct StackFrame {
    /// One value for each heading.
    pub fields: Vec<String>,
    /// What the frame means in this step.
    pub role: Role,
    /// The state saved with the frame.
    pub saved: Option<Bitmap>,
}

impl Stack {
    /// Names the stack.
    #[must_use]
    pub fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    /// Adds a frame below all others, such as a sentinel.
    #[must_use]
    pub fn on_base(mut self, fields: Vec<String>, role: Role) -> Self {
        self.capacity += 1;
        self.frames.push(StackFrame::new(fields, role));
        self
    }
}

impl StackFrame {
    /// A frame that saves no picture.
    pub fn new(fields: Vec<String>, role: Role) -> Self {
        Self { fields, role, saved: None }
    }
}
