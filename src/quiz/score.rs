//! Right answers by kind of question.

use super::QuestionKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    right: [usize; QuestionKind::ALL.len()],
    asked: [usize; QuestionKind::ALL.len()],
}

impl Score {
    pub fn record(&mut self, kind: QuestionKind, is_right: bool) {
        self.right[kind as usize] += usize::from(is_right);
        self.asked[kind as usize] += 1;
    }

    pub fn right(&self) -> usize {
        self.right.iter().sum()
    }

    pub fn asked(&self) -> usize {
        self.asked.iter().sum()
    }

    /// Each kind that was asked, with the number right and the number asked.
    pub fn by_kind(&self) -> impl Iterator<Item = (QuestionKind, usize, usize)> {
        (QuestionKind::ALL.into_iter())
            .map(|kind| (kind, self.right[kind as usize], self.asked[kind as usize]))
            .filter(|&(_, _, asked)| asked > 0)
    }
}
