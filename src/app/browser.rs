//! Paging through the gallery of solutions.

use super::{Action, App, Mode};
use crate::search::Count;
use crate::timeline::{Gallery, Position};

pub struct Browser {
    /// The number of the solution under the cursor.
    pub selected: Count,
    /// Whether each row is one class of rotations and reflections.
    pub grouped: bool,
}

impl Browser {
    /// The rows of the grouped view, once all solutions have been fetched.
    pub fn classes(&self, app: &App) -> Option<Vec<Vec<Count>>> {
        let timeline = &app.lane().timeline;
        let total = timeline.end().filter(|_| self.grouped)?.solutions;
        timeline.gallery().classes(total)
    }
}

impl App {
    pub(super) fn begin_browsing(&mut self) {
        self.halt();
        let selected = self.lane().counters().solutions.max(1);
        self.mode = Mode::Browser(Browser { selected, grouped: false });
    }

    pub(super) fn browse(&mut self, mut browser: Browser, action: Action) {
        match action {
            Action::Escape => return,
            Action::Confirm | Action::Mark => return self.go(Position::Solution(browser.selected)),
            Action::Visit(number) => return self.go(Position::Solution(number)),
            Action::Move(down, right) => self.move_selection(&mut browser, down, right),
            Action::Page(direction) => {
                let rows = self.fit.gallery_rows as isize;
                self.move_selection(&mut browser, direction.sign() * rows, 0);
            }
            Action::Group => match self.grouping_refusal(&browser) {
                Some(refusal) => self.say(refusal),
                None => browser.grouped ^= true,
            },
            _ => {}
        }
        self.mode = Mode::Browser(browser);
    }

    fn grouping_refusal(&self, browser: &Browser) -> Option<&'static str> {
        let timeline = &self.lane().timeline;
        let exhibit = timeline.gallery().get(browser.selected);
        if !exhibit.is_some_and(|exhibit| exhibit.portrait.symmetric) {
            Some("There are no solutions here that can be turned or mirrored into each other.")
        } else if timeline.end().is_none_or(|end| end.solutions > Gallery::MOST_GROUPED) {
            Some("Too many solutions to group. The bottom row shows the selected one's class.")
        } else {
            None
        }
    }

    fn move_selection(&self, browser: &mut Browser, down: isize, right: isize) {
        let shifted =
            |index: usize, by: isize, count: usize| index.saturating_add_signed(by).min(count - 1);
        if let Some(classes) = browser.classes(self) {
            let place = |(row, class): (usize, &Vec<Count>)| {
                Some((row, class.iter().position(|&number| number == browser.selected)?))
            };
            if let Some((row, column)) = classes.iter().enumerate().find_map(place) {
                let class = &classes[shifted(row, down, classes.len())];
                browser.selected = class[shifted(column, right, class.len())];
            }
            return;
        }
        let by = down * self.fit.gallery_columns as isize + right;
        let last = self.lane().timeline.end().map_or(Count::MAX, |end| end.solutions.max(1));
        browser.selected = browser.selected.saturating_add_signed(by as i128).clamp(1, last);
    }
}
