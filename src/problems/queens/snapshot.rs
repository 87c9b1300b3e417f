//! The cell stack, the attack mask and the stack of saved masks; and the same program with its
//! undo broken on purpose.

use super::geometry::{Mask, Square, first_clash};
use super::picture;
use super::search::{self, QueensSearch, named_or_counted};
use super::setup::{FirstClash, Setup};
use crate::prelude::*;
use crate::scene::{Bitmap, Picture, Ray};

#[derive(Clone)]
pub struct Snapshot {
    setup: Arc<Setup>,
    mask: Mask,
    undo: Undo,
}

#[derive(Clone)]
enum Undo {
    /// Each queen saves the mask as it was before her.
    Restore(Vec<Mask>),
    /// A bug: her marks stay.
    Never,
    /// A bug: a leaving queen clears her lines, though others may attack those squares too.
    Unmark {
        /// The mask before its last change, kept only to show the change.
        previous: Box<Mask>,
        first_clash: FirstClash,
        false_solutions: Count,
    },
}

impl Snapshot {
    pub fn new(setup: Arc<Setup>) -> Self {
        let undo = Undo::Restore(Vec::with_capacity(setup.size));
        Self { mask: setup.closed, setup, undo }
    }

    pub fn with_broken_undo(setup: Arc<Setup>) -> Self {
        let undo = Undo::Unmark {
            previous: Box::default(),
            first_clash: FirstClash::default(),
            false_solutions: 0,
        };
        Self { undo, ..Self::new(setup) }
    }

    pub fn without_undo(setup: Arc<Setup>) -> Self {
        Self { undo: Undo::Never, ..Self::new(setup) }
    }

    fn is_false_solution(&self, path: &[Square]) -> bool {
        self.setup.is_full(path) && !self.is_solution(path)
    }

    /// The squares that the mask calls free, although a queen attacks them.
    fn wrongly_free(&self, path: &[Square]) -> Vec<Spot> {
        self.setup.spots(self.setup.attacked(path).without(&self.mask))
    }

    fn with_wrong_squares(step: &Step<Self>, mut grid: Grid) -> Grid {
        let (this, attacked) = (step.problem, step.problem.setup.attacked(step.path));
        let mut wrongly_closed = this.setup.spots(this.mask.without(&attacked));
        wrongly_closed
            .retain(|&spot| matches!(grid.cells[spot].role, Role::Attacked | Role::Resume));
        for spot in [this.wrongly_free(step.path), wrongly_closed].concat() {
            if grid.cells[spot].mark != Mark::Queen {
                grid.set(spot, Mark::Letter('!'), Role::Wrong);
            }
        }
        grid
    }

    /// Two queens that attack each other, if the step fills the board with a false solution.
    fn false_pair(step: &Step<Self>) -> Option<(Square, Square)> {
        let is_false =
            matches!(step.event, Event::Place(_)) && step.problem.is_false_solution(step.path);
        is_false.then(|| first_clash(&step.problem.setup.queens(step.path)))?
    }

    fn remark_on_bug(step: &Step<Self>, false_solutions: Count) -> Option<Sentence> {
        let (this, setup) = (step.problem, &step.problem.setup);
        Some(match step.event {
            Event::Place(queen) => match setup.attackers(step.path, queen).first() {
                Some(&attacker) => Sentence::plain("the mask says free, but ")
                    .with(Role::Wrong, format!("the queen on {} attacks it", setup.label(attacker)))
                    .then(". The bug had cleared her mark."),
                None => "the mask says that it is free. Nothing is saved.".into(),
            },
            Event::Backtrack(_) => {
                let mut wrong = this.wrongly_free(step.path);
                wrong.retain(|spot| step.cause().changed().contains(spot));
                let frees = Sentence::plain("Unmarking frees ").join(search::changed(step));
                match wrong.len() {
                    0 => frees.then("."),
                    all if all == step.cause().changed().len() => {
                        frees.with(Role::Wrong, ", still attacked").then(".")
                    }
                    _ => frees
                        .then(", with ")
                        .join(named_or_counted(setup, &wrong, Role::Wrong))
                        .then(" still attacked."),
                }
            }
            Event::Done => Sentence::plain("The bug also filled ")
                .with(Role::Wrong, counted(false_solutions, "false board"))
                .then("."),
            _ => return search::solved(step),
        })
    }
}

impl Problem for Snapshot {
    type Choice = Square;

    #[inline]
    fn candidate(&self, path: &[Square], after: Option<Square>) -> Option<Square> {
        self.setup.scan(path, after)
    }

    #[inline]
    fn accepts(&self, _: &[Square], square: Square) -> bool {
        !self.mask.has(square)
    }

    #[inline]
    fn is_solution(&self, path: &[Square]) -> bool {
        self.setup.is_full(path)
            && !matches!(self.undo, Undo::Unmark { first_clash, .. } if first_clash.exists())
    }

    #[inline]
    fn apply(&mut self, path: &[Square], queen: Square) {
        match &mut self.undo {
            Undo::Restore(saved) => saved.push(self.mask),
            Undo::Never => {}
            Undo::Unmark { previous, first_clash, false_solutions } => {
                **previous = self.mask;
                first_clash.push(&self.setup, path, queen);
                *false_solutions += Count::from(self.setup.is_last(path) && first_clash.exists());
            }
        }
        self.mask.mark(self.setup.size, queen);
    }

    #[inline]
    fn undo(&mut self, path: &[Square], queen: Square) {
        match &mut self.undo {
            Undo::Restore(saved) => self.mask = saved.pop().unwrap_or_default(),
            Undo::Never => {}
            Undo::Unmark { previous, first_clash, .. } => {
                **previous = self.mask;
                first_clash.pop(path);
                self.mask.unmark(self.setup.size, queen);
            }
        }
    }

    fn undoes_exactly(&self) -> bool {
        matches!(self.undo, Undo::Restore(_))
    }

    fn subtree(&self, path: &[Square]) -> Option<Subtree> {
        self.undoes_exactly().then(|| self.setup.scans_below(path))?
    }

    fn whole_tree(&self, progress: Progress) -> Option<Subtree> {
        self.undoes_exactly().then(|| self.setup.whole_scans(progress))
    }

    fn heap_bytes(&self) -> usize {
        self.setup.size * size_of::<Mask>()
    }
}

impl QueensSearch for Snapshot {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn refusal(&self, path: &[Square], square: Square) -> Objection {
        if self.setup.is_attacked(path, square) {
            return search::attacks_on(&self.setup, path, square);
        }
        Objection::new(
            [],
            Sentence::plain("no queen attacks it, but the mask ")
                .with(Role::Wrong, "still has the mark of one who left"),
        )
    }

    fn marked_by(&self, path: &[Square], queen: Square) -> Mask {
        match &self.undo {
            Undo::Restore(_) => {
                Mask::of(self.setup.size, [&queen]).without(&self.setup.attacked(path))
            }
            Undo::Never => Mask::default(),
            Undo::Unmark { previous, .. } => {
                Mask(std::array::from_fn(|row| previous.0[row] ^ self.mask.0[row]))
            }
        }
    }
}

impl Depict for Snapshot {
    fn program(&self) -> Program<'_> {
        self.setup.fill_in(match self.undo {
            Undo::Restore(_) => program!("queens-snapshot", with Java and C),
            Undo::Unmark { .. } => program!("queens-broken-undo"),
            Undo::Never => program!("queens-no-undo"),
        })
    }

    fn variables(step: &Step<Self>) -> Value {
        let (setup, tested) =
            (&step.problem.setup, step.event.choice().filter(|_| step.role() != Role::Leaving));
        // At a backtrack, `row` is still the one that has run out.
        let row = setup.lines.get(step.level() + usize::from(step.role() == Role::Leaving));
        json!({ "row": row.unwrap_or(&setup.size), "col": tested.map(Square::column) })
    }

    fn board(step: &Step<Self>) -> Figure {
        Figure::grid(
            "Board",
            Self::with_wrong_squares(step, picture::board(step, step.problem.mask)),
        )
    }

    fn state(step: &Step<Self>) -> Figure {
        let mask = picture::grid(&step.problem.setup, Ground::Flat, step.problem.mask, Mark::Dot);
        Figure::grid("Attack mask", Self::with_wrong_squares(step, picture::table(step, mask)))
    }

    fn stack(step: &Step<Self>) -> Stack {
        let (this, path, size) = (step.problem, step.path, step.problem.setup.size);
        let none = (this.first_label() as isize - 1).to_string();
        // A cell's `next_column` is the column of its last placed child.
        let next_column = |depth: usize| {
            let finished = || step.search.finished_children(depth).last().map(|child| child.choice);
            let child = path.get(depth).copied().or_else(finished);
            child.map_or(none.clone(), |child| this.brief(child))
        };
        let cell = |depth: usize, queen: Square| {
            let next = if depth < path.len() { next_column(depth + 1) } else { String::new() };
            vec![this.setup.number(queen.row()), this.brief(queen), next, format!("#{}", depth + 1)]
        };
        let mut stack = step
            .stack(&["row", "col", "next", "mask"][..3 + usize::from(this.undoes_exactly())], cell);
        if let Undo::Restore(saved) = &this.undo {
            // The popped frame's mask is the one that has just come back.
            let restored = (step.role() == Role::Leaving).then_some(&this.mask);
            for (frame, mask) in
                stack.frames.iter_mut().zip(restored.into_iter().chain(saved.iter().rev()))
            {
                frame.saved =
                    Some(Bitmap::new(size, size, |row, column| mask.has(Square::new(row, column))));
            }
            stack.saved_size = Some(size);
        }
        let sentinel = vec![none.clone(), none.clone(), next_column(0), "none".to_owned()];
        stack.on_base(sentinel, if step.event == Event::Done { Role::Leaving } else { Role::Muted })
    }

    fn remark(step: &Step<Self>) -> Option<Sentence> {
        if let Undo::Unmark { false_solutions, .. } = step.problem.undo {
            return Self::remark_on_bug(step, false_solutions);
        }
        let is_forgetful = matches!(step.problem.undo, Undo::Never);
        Some(match step.event {
            Event::Start if is_forgetful => Sentence::new(Role::Wrong, "A deliberate bug: a leaving queen leaves her marks behind."),
            Event::Place(_) if is_forgetful => "the mask says that it is free, and she marks her lines.".into(),
            Event::Backtrack(_) if is_forgetful => Sentence::new(Role::Wrong, "Her marks stay."),
            Event::Start => "Row by row, each takes the first free square. The sentinel only marks the bottom of the stack.".into(),
            Event::Place(_) => Sentence::plain(
                "the mask says that it is free. The old mask is saved, and she marks ",
            )
            .join(search::changed(step))
            .then("."),
            Event::Backtrack(_) => {
                Sentence::plain("The saved mask frees ").join(search::changed(step)).then(".")
            }
            Event::Done => "The sentinel is popped.".into(),
            _ => return search::solved(step),
        })
    }

    fn sentence(step: &Step<Self>) -> Sentence {
        let (this, setup) = (step.problem, &step.problem.setup);
        match (step.event, Self::false_pair(step)) {
  (Event::Start, _) if matches!(this.undo, Undo::Unmark { .. }) => Sentence::new(Role::Wrong, "A deliberate bug").then(": this program saves no masks. A leaving queen unmarks her lines, even where another queen attacks them too."),
  (_, Some((first, second))) => Sentence::new(Role::Wrong, "False solution")
   .then(": the board is full, but the queens on ")
   .list(Role::Wrong, &[first, second].map(|queen| setup.label(queen)))
   .then(" attack each other. The bug let them in; this is not counted."),
  _ => step.narrate(Self::remark(step)),
 }
    }

    fn amend(step: &Step<Self>, scene: &mut Scene) {
        let (this, setup) = (step.problem, &step.problem.setup);
        let (&Undo::Unmark { false_solutions, .. }, Picture::Grid(board)) =
            (&this.undo, &mut scene.board.picture)
        else {
            return;
        };
        scene.tally = Some(("false", false_solutions));
        let clash = match (Self::false_pair(step), step.event) {
            (Some((first, second)), _) => {
                board.cells[setup.spot(second)].role = Role::Wrong;
                Some((first, second))
            }
            (None, Event::Place(queen)) => {
                setup.attackers(step.path, queen).first().map(|&attacker| (attacker, queen))
            }
            _ => None,
        };
        if let Some([from, to]) =
            clash.map(|pair| <[_; 2]>::from(pair).map(|queen| setup.spot(queen)))
        {
            board.cells[from].role = Role::Wrong;
            board.rays.push(Ray { from, to, role: Role::Wrong });
        }
    }

    fn caveat(&self, path: &[Square]) -> Option<&'static str> {
        self.is_false_solution(path).then_some("false solution")
    }
}
