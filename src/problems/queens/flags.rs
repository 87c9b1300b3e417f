//! Column by column, with one flag for each row and each diagonal.

use std::sync::Arc;

use super::geometry::{LARGEST, Square, squares};
use super::narration;
use super::picture::Moment;
use super::setup::{Setup, depict_squares};
use crate::scene::{CodeLine, Depict, Grid, Mark, Panel, Role, Scene, Sentence, Stack, Strip};
use crate::search::EventKind::{Backtrack, Done, Place, Reject, Solution, Start};
use crate::search::{Event, Problem, Progress, Stepper, Subtree};

const CODE: &[CodeLine] = &[
    ("m = 1; repeat until m == 0:", &[Start, Done]),
    ("  good = a[r] && b[m+r] && c[n+m-r]", &[Reject, Place]),
    ("  if not good: try the next row r", &[Reject]),
    ("  col[m] = r; if m < n: clear, go on", &[Place]),
    ("  if m == n: report col[]", &[Solution]),
    ("  go back: set what she cleared", &[Backtrack]),
];

/// Each array's name, its index in the program, and its first index.
const ARRAYS: [(char, &str, usize); 3] = [('a', "r", 1), ('b', "m+r", 2), ('c', "n+m-r", 1)];

#[derive(Clone)]
pub struct Flags {
    setup: Arc<Setup>,
    /// The arrays a, b and c; true is free.
    free: [[bool; 2 * LARGEST + 1]; 3],
}

impl Flags {
    pub fn new(setup: Arc<Setup>) -> Self {
        let given = setup.given.clone();
        let mut flags = Self { setup, free: [[true; 2 * LARGEST + 1]; 3] };
        for queen in given {
            flags.set(queen, false);
        }
        flags
    }

    /// Where a square's row, `/` diagonal and `\` diagonal are in a, b and c.
    #[inline]
    fn indexes(&self, square: Square) -> [usize; 3] {
        let (row, m) = (square.row() + 1, square.column() + 1);
        [row, m + row, self.setup.size + m - row]
    }

    #[inline]
    fn set(&mut self, queen: Square, free: bool) {
        for (array, index) in self.indexes(queen).into_iter().enumerate() {
            self.free[array][index] = free;
        }
    }

    /// What this step does with one of the three entries of its square.
    fn entry_role(&self, event: Event<Square>, array: usize, index: usize) -> Role {
        match event {
            Event::Reject(_) if !self.free[array][index] => Role::Culprit,
            Event::Reject(_) => Role::Picked,
            Event::Place(_) => Role::Placed,
            _ => Role::Leaving,
        }
    }

    fn strips(&self, event: Event<Square>) -> Vec<Strip> {
        let tested = event.choice().map(|square| self.indexes(square));
        let strip = |(array, &(name, formula, first)): (usize, &(char, &str, usize))| {
            let tested = tested.map(|indexes| indexes[array]);
            let length = if array == 0 { self.setup.size } else { 2 * self.setup.size - 1 };
            let entry = |index: usize| {
                let free = self.free[array][index];
                let role = match tested {
                    Some(tested) if tested == index => self.entry_role(event, array, index),
                    _ if free => Role::Plain,
                    _ => Role::Attacked,
                };
                (u8::from(free).to_string(), role)
            };
            let mut caption =
                Sentence::plain(format!("{} {name}[{formula}]", ['─', '╱', '╲'][array]));
            if let Some(index) = tested {
                let (value, role) = entry(index);
                caption = caption.then(" = ").with(role, format!("{name}[{index}] = {value}"));
            }
            let entries = (first..first + length).map(entry).collect();
            Strip { caption, first_index: Some(first), entries }
        };
        ARRAYS.iter().enumerate().map(strip).collect()
    }

    /// Writes each array's name along the line that its entry stands for.
    fn tie_to_board(&self, event: Event<Square>, board: &mut Grid) {
        let Some(tested) = event.choice().map(|square| self.indexes(square)) else {
            return;
        };
        for square in squares(self.setup.size) {
            let cell = &mut board.cells[self.setup.spot(square)];
            let on_line = (0..3).find(|&array| self.indexes(square)[array] == tested[array]);
            if let (Some(array), false) =
                (on_line, matches!(cell.mark, Mark::Queen | Mark::Letter(_)))
            {
                cell.mark = Mark::Letter(ARRAYS[array].0);
                if event.kind() == Reject {
                    let taken = !self.free[array][tested[array]];
                    cell.role = if taken { Role::Sightline } else { Role::Chosen };
                }
            }
        }
    }

    fn entry_names(&self, square: Square, only_taken: bool) -> Vec<String> {
        (self.indexes(square).into_iter().enumerate())
            .filter(|&(array, index)| !(only_taken && self.free[array][index]))
            .map(|(array, index)| format!("{}[{index}]", ARRAYS[array].0))
            .collect()
    }

    fn narrate(&self, moment: &Moment) -> Sentence {
        let (setup, path) = (moment.setup, moment.path);
        match moment.event {
            Event::Start => moment.start(narration::scanning(setup.order)),
            Event::Reject(square) => {
                let taken = self.entry_names(square, true);
                let verb = if taken.len() == 1 { " is 0: " } else { " are 0: " };
                let attacks = narration::attacks_on(setup, path, square, Role::Culprit);
                moment.rejecting(square).list(Role::Culprit, &taken).then(verb).join(attacks)
            }
            Event::Place(queen) => {
                let next = if setup.is_full(path) {
                    "She is the last queen, so they are left as they are."
                } else {
                    "She clears them to 0, and the search moves right."
                };
                let entries = self.entry_names(queen, false);
                moment
                    .placing(queen)
                    .list(Role::Placed, &entries)
                    .then(format!(" were all 1. {next}"))
            }
            Event::Solution => moment.solution(),
            Event::Backtrack(queen) => {
                let leaving = moment.leaving_in_order(queen);
                let undone = if self.setup.is_last(path) {
                    leaving.then("She was never marked")
                } else {
                    leaving.list(Role::Freed, &self.entry_names(queen, false)).then(" are 1 again")
                };
                undone.then("; ").join(moment.resumption(queen))
            }
            Event::Done => moment.done_in_order("is used up, and m is back at col[0]"),
        }
    }
}

impl Problem for Flags {
    type Choice = Square;

    #[inline]
    fn candidate(&self, path: &[Square], after: Option<Square>) -> Option<Square> {
        self.setup.scan(path, after)
    }

    #[inline]
    fn accepts(&self, _: &[Square], square: Square) -> bool {
        let ([a, b, c], [row, rising, falling]) = (&self.free, self.indexes(square));
        a[row] & b[rising] & c[falling]
    }

    #[inline]
    fn is_solution(&self, path: &[Square]) -> bool {
        self.setup.is_full(path)
    }

    /// The last queen is reported without being marked.
    #[inline]
    fn apply(&mut self, path: &[Square], queen: Square) {
        if !self.setup.is_last(path) {
            self.set(queen, false);
        }
    }

    #[inline]
    fn undo(&mut self, path: &[Square], queen: Square) {
        if !self.setup.is_last(path) {
            self.set(queen, true);
        }
    }

    fn subtree(&self, path: &[Square]) -> Option<Subtree> {
        self.setup.scans_below(path)
    }

    fn whole_tree(&self, progress: Progress) -> Option<Subtree> {
        Some(self.setup.whole_scans(progress))
    }
}

impl Depict for Flags {
    depict_squares!();

    fn code(&self) -> &'static [CodeLine] {
        CODE
    }

    fn scene(search: &Stepper<Self>) -> Scene {
        let this = search.problem();
        let moment = Moment::new(&this.setup, search);
        let mut board = moment.board();
        this.tie_to_board(moment.event, &mut board);
        let entry = |_, queen: Square| {
            vec![(queen.column() + 1).to_string(), (queen.row() + 1).to_string()]
        };
        let base = if moment.event == Event::Done { Role::Leaving } else { Role::Muted };
        let stack = Stack::of_path(search, &[" m", "row"], this.setup.lines.len(), entry);
        Scene {
            board: Panel::grid("Board", board),
            state: Panel::strips("Flags (1 is free)", this.strips(moment.event)),
            stack: stack.titled("col[m]").on_base(vec!["0".to_owned(); 2], base),
            sentence: this.narrate(&moment),
            tally: None,
        }
    }
}
