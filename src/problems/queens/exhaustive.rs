//! Generate and test: `brute` and `rooks` look for attacks only when the board is full.

use super::geometry::{Mask, Square, first_clash, next_column};
use super::picture;
use super::search::{self, QueensSearch};
use super::setup::{FirstClash, Setup};
use crate::prelude::*;
use crate::scene::Ray;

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
        let children = |rows_left| if self.used.is_some() { rows_left } else { self.setup.size };
        let mut profile =
            Subtree::of_branching((1..=self.setup.lines.len() - depth).rev().map(children), 0)
                .profile;
        let tests = profile.iter().sum();
        if let Some(last) = profile.last_mut() {
            *last = solutions;
        }
        Subtree { tests, solutions, profile }
    }

    /// The first two queens that attack each other, with `last` on the board too.
    fn clash(&self, path: &[Square], last: Option<Square>) -> Option<[Square; 2]> {
        first_clash(&[&self.setup.queens(path), last.as_slice()].concat()).map(Into::into)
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

impl QueensSearch for Exhaustive {
    const CULPRIT_QUESTION: &str =
        "Going down the board, which two queens are the first to clash? Pick one.";
    const CHECKS_AS_IT_GOES: bool = false;

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn refusal(&self, path: &[Square], square: Square) -> Objection {
        let pair = self.clash(path, Some(square)).unwrap_or([square; 2]);
        let queens = Sentence::plain("the board is full at last, and the queens on ")
            .list(Role::Culprit, &pair.map(|queen| self.setup.label(queen)));
        let standing = pair.into_iter().filter(|&queen| queen != square);
        Objection::new(
            standing.map(|queen| self.setup.spot(queen)),
            queens.then(" attack each other"),
        )
    }

    fn marked_by(&self, _: &[Square], _: Square) -> Mask {
        Mask::default()
    }
}

impl Depict for Exhaustive {
    fn program(&self) -> Program<'_> {
        self.setup.fill_in(if self.used.is_some() {
            program!("queens-rooks")
        } else {
            program!("queens-brute")
        })
    }

    fn variables(step: &Step<Self>) -> Value {
        search::variables(step)
    }

    fn board(step: &Step<Self>) -> Figure {
        let mut board = picture::board(step, Mask::default());
        // Two earlier queens clash with each other, and not with the candidate.
        if let &[from, to] = step.cause().culprits() {
            board.rays = vec![Ray { from, to, role: Role::Culprit }];
        }
        Figure::grid("Board", board)
    }

    fn state(step: &Step<Self>) -> Figure {
        let (this, is_rejection) = (step.problem, step.role() == Role::Rejected);
        let mut queens = this.setup.queens(step.path);
        queens.extend(step.event.choice().filter(|_| is_rejection));
        let strip = |caption: &str, entry: &dyn Fn(Square) -> (String, Role)| {
            let in_row = |row| {
                queens
                    .iter()
                    .find(|queen| queen.row() == row)
                    .map_or_else(Strip::blank, |&queen| entry(queen))
            };
            Strip::new(caption, Some(this.first_label()), (0..this.setup.size).map(in_row))
        };
        let column = |queen: Square| {
            (
                this.brief(queen),
                if step.event.choice() == Some(queen) { step.role() } else { step.path_role() },
            )
        };
        let attackers = |queen: Square| {
            let attackers = queens.iter().filter(|other| other.line_to(queen).is_some()).count();
            (
                attackers.to_string(),
                if is_rejection && attackers > 0 { Role::Sightline } else { Role::Muted },
            )
        };
        let mut strips = vec![strip("queen[row]", &column), strip("her attackers", &attackers)];
        let flag = |used: u32, column| {
            [("0".to_owned(), Role::Plain), ("1".to_owned(), Role::Attacked)]
                [(used >> column & 1) as usize]
                .clone()
        };
        strips.extend(this.used.map(|used| {
            Strip::new(
                "used[col]",
                Some(this.first_label()),
                (0..this.setup.size).map(|column| flag(used, column)),
            )
        }));
        Figure::strips("Arrays", strips)
    }

    fn stack(step: &Step<Self>) -> Stack {
        step.stack(&["row", "col"], |_, queen| {
            [queen.row(), queen.column()].map(|index| step.problem.setup.number(index)).into()
        })
    }

    fn remark(step: &Step<Self>) -> Option<Sentence> {
        let this = step.problem;
        Some(match (step.event, this.clash(step.path, None)) {
            (Event::Start, _) if this.used.is_some() => {
                "Columns are never reused, but only a full board is checked.".into()
            }
            (Event::Start, _) => "Attacks are looked for only when the board is full.".into(),
            (Event::Place(_), Some(pair)) => Sentence::plain(
                "above the last row every square passes, so the search does not see that ",
            )
            .list(Role::Plain, &pair.map(|queen| this.label(queen)))
            .then(" already clash."),
            (Event::Place(_), None) if this.setup.is_full(step.path) => {
                "the board is full, and no two queens attack each other.".into()
            }
            (Event::Place(_), None) => "above the last row every square passes.".into(),
            _ => return search::solved(step),
        })
    }
}
