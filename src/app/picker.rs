//! Choosing another problem from the catalog.

use super::{Action, App, Mode};
use crate::problems::{CATALOG, Kind};
use crate::scene::Scene;
use crate::search::{Count, Goal};

/// Far enough into a sample for its preview to show the search at work.
const PREVIEW_TESTS: Count = 17;

pub struct Picker {
    pub index: usize,
    pub preview: Box<Scene>,
}

impl Picker {
    pub(super) fn new(current: &Kind) -> Self {
        Self::at(CATALOG.iter().position(|kind| kind.name == current.name).unwrap_or(0))
    }

    fn at(index: usize) -> Self {
        let mut sample = CATALOG[index].sample().start();
        sample.advance(Goal::test(PREVIEW_TESTS), Count::MAX, None);
        Self { index, preview: Box::new(sample.scene()) }
    }
}

impl App {
    pub(super) fn pick(&mut self, picker: Picker, action: Action) {
        let picker = match action {
            Action::Escape => return,
            Action::Point(index) if index >= CATALOG.len() => picker,
            Action::Point(index) if index != picker.index => Picker::at(index),
            Action::Confirm | Action::Mark | Action::Point(_) => {
                return self.open(vec![CATALOG[picker.index].sample()]);
            }
            Action::Move(down, right) => {
                let index = picker.index as isize + down + right;
                Picker::at(index.rem_euclid(CATALOG.len() as isize) as usize)
            }
            _ => picker,
        };
        self.mode = Mode::Picker(picker);
    }
}
