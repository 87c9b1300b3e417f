//! Forward checking: each row keeps its free squares, and no queen may take a row's last one.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::counter::{DomainCensus, LANES, Start};
use super::geometry::{Mask, Square, next_column};
use super::picture;
use super::search::{self, QueensSearch};
use super::setup::Setup;
use crate::prelude::*;
use crate::scene::picked;

/// The whole tree is shared among the threads at this depth.
const DIVIDING_DEPTH: usize = 3;

#[derive(Clone)]
pub struct Domains {
    setup: Arc<Setup>,
    fewest_first: bool,
    census: DomainCensus,
    /// One for each depth, the current one last.
    levels: Vec<RowDomains>,
}

#[derive(Clone, Copy)]
struct RowDomains {
    /// The free squares; only those of unfilled rows mean anything.
    free: Mask,
    /// A bit for each row that has no queen.
    unfilled: u32,
    /// The row to fill next.
    row: usize,
}

/// The positions of the ones, lowest first.
#[inline]
fn ones(bits: u32) -> impl Iterator<Item = usize> {
    let first = (bits != 0).then_some(bits);
    std::iter::successors(first, |bits| Some(bits & (bits - 1)).filter(|&rest| rest != 0))
        .map(|bits| bits.trailing_zeros() as usize)
}

impl RowDomains {
    #[inline]
    fn size_of(&self, row: usize) -> u32 {
        self.free.0[row].count_ones()
    }

    #[inline]
    fn choose_row(&mut self, fewest_first: bool) {
        let row = if fewest_first {
            ones(self.unfilled).min_by_key(|&row| self.size_of(row))
        } else {
            ones(self.unfilled).next()
        };
        self.row = row.unwrap_or(0);
    }

    fn start(&self) -> Start {
        let rows = ones(self.unfilled).map(|row| (row, self.free.0[row])).collect();
        Start { rows, next: (self.unfilled & ((1 << self.row) - 1)).count_ones() as usize }
    }

    /// The first row that `queen` would leave with no free square.
    #[inline]
    fn wiped_out_by(&self, queen: Square) -> Option<usize> {
        ones(self.unfilled & !(1 << queen.row()))
            .find(|&row| self.free.0[row] & !queen.attacks_in(row) == 0)
    }

    #[inline]
    fn after(mut self, queen: Square, fewest_first: bool) -> Self {
        self.unfilled &= !(1 << queen.row());
        for row in ones(self.unfilled) {
            self.free.0[row] &= !queen.attacks_in(row);
        }
        self.choose_row(fewest_first);
        self
    }
}

impl Domains {
    pub fn new(setup: Arc<Setup>, fewest_first: bool) -> Self {
        let mut first = RowDomains {
            free: Mask(setup.closed.0.map(|closed| setup.columns() & !closed)),
            unfilled: setup.lines.iter().fold(0, |rows, row| rows | 1 << row),
            row: 0,
        };
        first.choose_row(fewest_first);
        Self {
            census: DomainCensus::new(setup.size, fewest_first),
            setup,
            fewest_first,
            levels: vec![first],
        }
    }

    /// Which row is next, and why.
    fn next_row(&self, depth: usize) -> String {
        let rows = &self.levels[depth];
        let (name, size) = (format!("row {}", self.setup.number(rows.row)), rows.size_of(rows.row));
        let ties = ones(rows.unfilled).filter(|&other| rows.size_of(other) == size).count();
        match (ties, self.fewest_first) {
            (0, _) => "The board is full.".to_owned(),
            (_, true) => {
                picked(&name, "fewest", ties, "is the topmost", &counted(size, "free square"))
            }
            (_, false) => format!("Next is {name}, with {}.", counted(size, "free square")),
        }
    }
}

impl Problem for Domains {
    type Choice = Square;

    #[inline]
    fn candidate(&self, path: &[Square], after: Option<Square>) -> Option<Square> {
        let level = &self.levels[path.len()];
        Some(Square::new(level.row, next_column(level.free.0[level.row], after)?))
    }

    #[inline]
    fn accepts(&self, path: &[Square], square: Square) -> bool {
        self.levels[path.len()].wiped_out_by(square).is_none()
    }

    #[inline]
    fn is_solution(&self, path: &[Square]) -> bool {
        self.setup.is_full(path)
    }

    #[inline]
    fn apply(&mut self, path: &[Square], queen: Square) {
        self.levels.push(self.levels[path.len()].after(queen, self.fewest_first));
    }

    #[inline]
    fn undo(&mut self, _: &[Square], _: Square) {
        self.levels.pop();
    }

    fn subtree(&self, path: &[Square]) -> Option<Subtree> {
        let columns: Vec<_> = path.iter().map(|queen| queen.column() as u8).collect();
        self.census.quick(&self.setup.board, &columns, &self.levels[path.len()].start())
    }

    /// A first queen and her mirror image lead to trees of the same size.
    fn whole_tree(&self, progress: Progress) -> Option<Subtree> {
        let (size, rows) = (self.setup.size, self.setup.lines.len());
        if !(2 * DIVIDING_DEPTH..=DIVIDING_DEPTH + LANES).contains(&rows) {
            return None;
        }
        let mut whole = Subtree { profile: vec![0; rows], ..Subtree::default() };
        let mut nodes: Vec<(RowDomains, Count)> = vec![(self.levels[0], 1)];
        for depth in 0..DIVIDING_DEPTH {
            for (node, times) in std::mem::take(&mut nodes) {
                let is_mirrored = depth == 0 && self.setup.given.is_empty();
                for column in
                    ones(node.free.0[node.row]).filter(|column| !is_mirrored || 2 * column < size)
                {
                    let (queen, times) = (
                        Square::new(node.row, column),
                        if is_mirrored && 2 * column + 1 < size { 2 } else { times },
                    );
                    whole.tests += times;
                    if node.wiped_out_by(queen).is_none() {
                        whole.profile[depth] += times;
                        nodes.push((node.after(queen, self.fewest_first), times));
                    }
                }
            }
        }
        let done = AtomicUsize::new(0);
        let count = |(node, times): &(RowDomains, Count)| {
            let below = self.census.count(&node.start(), u64::MAX).expect("no count gets that far");
            progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / nodes.len() as f64);
            (below, *times)
        };
        for (below, times) in nodes.par_iter().map(count).collect::<Vec<_>>() {
            (whole.tests, whole.solutions) =
                (whole.tests + times * below.tests, whole.solutions + times * below.solutions);
            whole.profile[DIVIDING_DEPTH..]
                .iter_mut()
                .zip(below.profile)
                .for_each(|(total, part)| *total += times * part);
        }
        Some(whole)
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.levels[..])
    }
}

impl QueensSearch for Domains {
    const CULPRIT_QUESTION: &str =
        "Which row, from the top, would she wipe out? Pick one of its free squares.";

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn fills_in_order(&self) -> bool {
        !self.fewest_first
    }

    fn line(&self, path: &[Square]) -> usize {
        self.levels[path.len()].row
    }

    /// Blames the last free squares of the row that `queen` would wipe out.
    fn refusal(&self, path: &[Square], queen: Square) -> Objection {
        let rows = &self.levels[path.len()];
        let row = rows.wiped_out_by(queen).unwrap_or_default();
        let last = || ones(rows.free.0[row]).map(|column| Square::new(row, column));
        let labels: Vec<_> = last().map(|square| self.setup.label(square)).collect();
        let wiped = Sentence::plain("the square is free, but ")
            .with(Role::Culprit, format!("row {}", self.setup.number(row)));
        let reason = match labels.len() {
            0 => wiped.then(" has no free square at all"),
            count => wiped
                .then(format!(
                    " would be wiped out: she attacks its last free square{}, ",
                    if count > 1 { "s" } else { "" }
                ))
                .list(Role::Culprit, &labels),
        };
        Objection::new(last().map(|square| self.setup.spot(square)), reason)
    }
}

impl Depict for Domains {
    fn program(&self) -> Program<'_> {
        let program = if self.fewest_first {
            program!("queens-mrv", "queens-domains")
        } else {
            program!("queens-forward", "queens-domains")
        };
        self.setup.fill_in(program.when("fewest_first", self.fewest_first))
    }

    fn variables(step: &Step<Self>) -> Value {
        search::variables(step)
    }

    fn board(step: &Step<Self>) -> Figure {
        let mut board = picture::board(step, step.problem.setup.attacked(step.path));
        step.cause().culprits().iter().for_each(|&spot| board.cells[spot].mark = Mark::Cross);
        Figure::grid("Board", board)
    }

    /// The free squares of the unfilled rows, with the size of each domain beside it.
    fn state(step: &Step<Self>) -> Figure {
        let (setup, rows) = (&step.problem.setup, &step.problem.levels[step.path.len()]);
        let mut grid = picture::grid(setup, Ground::Flat, setup.attacked(step.path), Mark::Empty);
        grid.row_notes = vec![(String::new(), Role::Muted); setup.size];
        for row in ones(rows.unfilled) {
            ones(rows.free.0[row]).for_each(|column| {
                grid.set(row * setup.size + column, Mark::Letter('●'), Role::Plain);
            });
            grid.row_notes[row] = (
                rows.size_of(row).to_string(),
                if row == rows.row { Role::Picked } else { Role::Muted },
            );
        }
        for &spot in step.cause().culprits() {
            grid.set(spot, Mark::Cross, Role::Culprit);
            grid.row_notes[spot / setup.size] = ("0".to_owned(), Role::Culprit);
        }
        Figure::grid("Domains", picture::table(step, grid))
    }

    fn stack(step: &Step<Self>) -> Stack {
        step.stack(&["row", "col", "untried"], |depth, queen| {
            let untried = step.problem.levels[depth].free.0[queen.row()] & !1 << queen.column();
            vec![
                step.problem.setup.number(queen.row()),
                step.problem.brief(queen),
                untried.count_ones().to_string(),
            ]
        })
    }

    fn remark(step: &Step<Self>) -> Option<Sentence> {
        let next = || step.problem.next_row(step.path.len());
        Some(match step.event {
            Event::Start => next().into(),
            Event::Place(_) => format!("no row runs empty. {}", next()).into(),
            Event::Backtrack(_) => {
                Sentence::plain("The domains regain ").join(search::changed(step)).then(".")
            }
            _ => return search::solved(step),
        })
    }
}
