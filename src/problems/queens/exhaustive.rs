//! Generate and test: `brute` and `rooks` look for attacks only when the board is full.

use std::sync::Arc;

use super::geometry::{Square, first_clash, next_column};
use super::picture::Moment;
use super::setup::{FirstClash, Setup, depict_squares};
use crate::scene::{CodeLine, Depict, Panel, Role, Scene, Sentence, Stack, Strip};
use crate::search::EventKind::{Backtrack, Done, Place, Reject, Solution, Start};
use crate::search::{Count, Event, Problem, Progress, Stepper, Subtree};

const BRUTE_CODE: &[CodeLine] = &[
    ("fill(row):", &[Start, Done]),
    ("  for col in 0 .. n-1:", &[Backtrack]),
    ("    queen[row] = col", &[Place, Reject]),
    ("    if row < n-1: fill(row + 1)", &[Place]),
    ("    else if any two attack: continue", &[Reject]),
    ("    else report the board", &[Solution]),
];

const ROOKS_CODE: &[CodeLine] = &[
    BRUTE_CODE[0],
    ("  for each col not used yet:", &[Backtrack]),
    BRUTE_CODE[2],
    BRUTE_CODE[3],
    BRUTE_CODE[4],
    BRUTE_CODE[5],
];

#[derive(Clone)]
pub struct Exhaustive {
    setup: Arc<Setup>,
    /// The columns that hold a queen, if the search avoids them.
    used: Option<u32>,
    first_clash: FirstClash,
}

impl Exhaustive {
    pub fn brute(setup: Arc<Setup>) -> Self {
        Self { setup, used: None, first_clash: FirstClash::default() }
    }

    pub fn rooks(setup: Arc<Setup>) -> Self {
        let used = setup.given.iter().fold(0, |used, queen| used | 1 << queen.column());
        Self { used: Some(used), ..Self::brute(setup) }
    }

    /// The tree below `depth` is full, except that only solutions are placed in the last row.
    fn below(&self, depth: usize, solutions: Count) -> Subtree {
        let rows = (self.setup.lines.len() - depth) as Count;
        let mut nodes = 1;
        let mut profile: Vec<Count> = (0..rows)
            .map(|filled| {
                nodes *= if self.used.is_some() { rows - filled } else { self.setup.size as Count };
                nodes
            })
            .collect();
        let tests = profile.iter().sum();
        if let Some(last) = profile.last_mut() {
            *last = solutions;
        }
        Subtree { tests, solutions, profile }
    }

    fn strips(&self, moment: &Moment, queens: &[Square]) -> Vec<Strip> {
        let (size, kind) = (self.setup.size, moment.event.kind());
        let column_of =
            |row: usize| match (moment.event.choice(), queens.iter().find(|q| q.row() == row)) {
                (Some(queen), _) if queen.row() == row => {
                    (queen.column().to_string(), Role::of(kind))
                }
                (_, Some(queen)) => (queen.column().to_string(), Role::of_path(kind)),
                (_, None) => Strip::blank(),
            };
        let attackers_of = |row: usize| {
            let Some(queen) = queens.iter().find(|queen| queen.row() == row) else {
                return Strip::blank();
            };
            let attackers = queens.iter().filter(|other| other.line_to(*queen).is_some()).count();
            let seen = kind == Reject && attackers > 0;
            (attackers.to_string(), if seen { Role::Sightline } else { Role::Muted })
        };
        let strip = |caption: &str, entry: &dyn Fn(usize) -> (String, Role)| {
            Strip::new(caption, Some(0), (0..size).map(entry))
        };
        let mut strips =
            vec![strip("queen[row]", &column_of), strip("her attackers", &attackers_of)];
        strips.extend(self.used.map(|used| {
            strip("used[col]", &|column| match used >> column & 1 {
                1 => ("1".to_owned(), Role::Attacked),
                _ => ("0".to_owned(), Role::Plain),
            })
        }));
        strips
    }

    fn narrate(&self, moment: &Moment, clash: Option<(Square, Square)>) -> Sentence {
        let pair =
            clash.map(|(first, second)| [first, second].map(|queen| self.setup.label(queen)));
        match (moment.event, pair) {
            (Event::Start, _) if self.used.is_some() => {
                moment.start("Columns are never reused, but only a full board is checked.")
            }
            (Event::Start, _) => {
                moment.start("Attacks are looked for only when the board is full.")
            }
            (Event::Reject(square), pair) => moment
                .rejecting(square)
                .then("the board is full at last, and the queens on ")
                .list(Role::Culprit, &pair.unwrap_or_default())
                .then(" attack each other."),
            (Event::Place(queen), Some(pair)) => moment
                .placing(queen)
                .then("above the last row every square passes, so the search does not see that ")
                .list(Role::Plain, &pair)
                .then(" already clash."),
            (Event::Place(queen), None) if self.setup.is_full(moment.path) => moment
                .placing(queen)
                .then("the board is full, and no two queens attack each other."),
            (Event::Place(queen), None) => {
                moment.placing(queen).then("above the last row every square passes.")
            }
            (Event::Solution, _) => moment.solution(),
            (Event::Backtrack(queen), _) => {
                moment.leaving_in_order(queen).then("Now ").join(moment.resumption(queen))
            }
            (Event::Done, _) => moment.done_in_order("is used up"),
        }
    }
}

impl Problem for Exhaustive {
    type Choice = Square;

    #[inline]
    fn candidate(&self, path: &[Square], after: Option<Square>) -> Option<Square> {
        let column = next_column(self.setup.columns() & !self.used.unwrap_or(0), after)?;
        Some(Square::new(*self.setup.lines.get(path.len())?, column))
    }

    #[inline]
    fn accepts(&self, path: &[Square], square: Square) -> bool {
        !self.setup.is_last(path)
            || !(self.first_clash.exists() || self.setup.is_attacked(path, square))
    }

    #[inline]
    fn is_solution(&self, path: &[Square]) -> bool {
        self.setup.is_full(path)
    }

    #[inline]
    fn apply(&mut self, path: &[Square], queen: Square) {
        self.first_clash.push(&self.setup, path, queen);
        self.used = self.used.map(|used| used | 1 << queen.column());
    }

    #[inline]
    fn undo(&mut self, path: &[Square], queen: Square) {
        self.first_clash.pop(path);
        self.used = self.used.map(|used| used & !(1 << queen.column()));
    }

    fn subtree(&self, path: &[Square]) -> Option<Subtree> {
        let solutions = match self.first_clash.exists() {
            true => 0,
            false => *self.setup.profile_below(path)?.last()?,
        };
        Some(self.below(path.len(), solutions))
    }

    fn whole_tree(&self, progress: Progress) -> Option<Subtree> {
        Some(self.below(0, self.setup.count(progress)))
    }
}

impl Depict for Exhaustive {
    depict_squares!(
        culprit: "Going down the board, which two queens are the first to clash? Pick one."
    );

    fn code(&self) -> &'static [CodeLine] {
        if self.used.is_some() { ROOKS_CODE } else { BRUTE_CODE }
    }

    fn scene(search: &Stepper<Self>) -> Scene {
        let this = search.problem();
        let moment = Moment::new(&this.setup, search).unmarked();
        let mut queens = this.setup.queens(moment.path);
        queens.extend(moment.event.choice().filter(|_| moment.event.kind() == Reject));
        let clash = first_clash(&queens);
        let mut board = moment.bare_board();
        if let (Event::Reject(candidate), Some((first, second))) = (moment.event, clash) {
            moment.accuse(&mut board, first, second, Role::Culprit);
            if second != candidate {
                board.cells[this.setup.spot(second)].role = Role::Culprit;
            }
        }
        let fields = |_, queen: Square| vec![queen.row().to_string(), queen.column().to_string()];
        Scene {
            board: Panel::grid("Board", board),
            state: Panel::strips("Arrays", this.strips(&moment, &queens)),
            stack: Stack::of_path(search, &["row", "col"], this.setup.lines.len(), fields),
            sentence: this.narrate(&moment, clash),
            tally: None,
        }
    }
}
