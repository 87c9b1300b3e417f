//! The textbook recursion, whose stack is the call stack.

use super::geometry::{Mask, Square};
use super::picture;
use super::search::{self, QueensSearch};
use super::setup::Setup;
use crate::prelude::*;
use crate::scene::{Picture, Ray, StackFrame};

#[derive(Clone)]
pub struct Recursive(pub Arc<Setup>, pub Loop);

/// What a call does when the one that it made has returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loop {
    Whole,
    /// The bug: it returns too.
    FirstOnly,
}

impl Recursive {
    /// The call that fills the line at `depth`.
    fn call(&self, depth: usize) -> String {
        format!("solve({})", self.0.number(*self.0.lines.get(depth).unwrap_or(&self.0.size)))
    }

    /// The square that `safe` was asked about, and the earlier queens.
    fn tested(step: &Step<Self>) -> (Option<Square>, Vec<Square>) {
        let square = step.event.choice().filter(|_| step.role() != Role::Leaving);
        (square, step.problem.0.queens(&step.path[..step.level()]))
    }

    /// The arrays that `safe` reads, after it has compared this many queens.
    fn comparisons(step: &Step<Self>, compared: usize) -> Figure {
        let (tested, queens) = Self::tested(step);
        let attacks = |index: usize| {
            tested.filter(|_| index < compared).map(|square| queens[index].attacks(square))
        };
        let strip = |caption: &str, text: &dyn Fn(usize) -> String| {
            let entry = |index: usize| match (index < queens.len()).then(|| attacks(index)) {
                Some(Some(true)) => (text(index), Role::Culprit),
                Some(_) => (text(index), Role::Plain),
                None => Strip::blank(),
            };
            Strip::new(caption, None, (0..step.problem.0.size).map(entry))
        };
        let target =
            tested.map_or(String::new(), |square| format!(" {}", step.problem.label(square)));
        let strips = vec![
            strip("earlier row", &|index| step.problem.0.number(queens[index].row())),
            strip("queen[row]", &|index| step.problem.0.number(queens[index].column())),
            strip(&format!("attacks{target}?"), &|index| {
                attacks(index).map_or("·", |yes| if yes { "Y" } else { "n" }).to_owned()
            }),
        ];
        Figure::strips("safe()", strips)
    }
}

impl Problem for Recursive {
    type Choice = Square;

    #[inline]
    fn candidate(&self, path: &[Square], after: Option<Square>) -> Option<Square> {
        let has_returned =
            self.1 == Loop::FirstOnly && after.is_some_and(|last| self.accepts(path, last));
        self.0.scan(path, after).filter(|_| !has_returned)
    }

    #[inline]
    fn accepts(&self, path: &[Square], square: Square) -> bool {
        !self.0.is_attacked(path, square)
    }

    #[inline]
    fn is_solution(&self, path: &[Square]) -> bool {
        self.0.is_full(path)
    }

    fn subtree(&self, path: &[Square]) -> Option<Subtree> {
        (self.1 == Loop::Whole).then(|| self.0.scans_below(path))?
    }

    fn whole_tree(&self, progress: Progress) -> Option<Subtree> {
        (self.1 == Loop::Whole).then(|| self.0.whole_scans(progress))
    }
}

impl QueensSearch for Recursive {
    fn setup(&self) -> &Setup {
        &self.0
    }

    fn marked_by(&self, _: &[Square], _: Square) -> Mask {
        Mask::default()
    }
}

impl Depict for Recursive {
    fn program(&self) -> Program<'_> {
        self.0.fill_in(match self.1 {
            Loop::Whole => program!("queens-recursive", with Java and C),
            Loop::FirstOnly => program!("queens-first-only"),
        })
    }

    fn variables(step: &Step<Self>) -> Value {
        search::variables(step)
    }

    fn board(step: &Step<Self>) -> Figure {
        Figure::grid("Board", picture::board(step, Mask::default()))
    }

    fn state(step: &Step<Self>) -> Figure {
        Self::comparisons(step, Self::details(step))
    }

    /// One frame more than there are queens: the top call has placed none yet.
    fn stack(step: &Step<Self>) -> Stack {
        let (this, depth) = (step.problem, step.path.len());
        let frame = |depth, queen: Option<Square>, state: &str, role| {
            let column = queen.map_or(String::new(), |queen| this.0.brief(queen));
            StackFrame::new(vec![this.call(depth), column, state.to_owned()], role)
        };
        let mut frames = match step.event {
            Event::Start | Event::Place(_) => vec![frame(depth, None, "begins", step.role())],
            Event::Reject(square) => vec![frame(depth, Some(square), "loops", Role::Chosen)],
            Event::Solution => vec![frame(depth, None, "reports", Role::Solution)],
            Event::Backtrack(queen) => vec![
                frame(depth + 1, None, "returns", Role::Leaving),
                frame(depth, Some(queen), "resumes", Role::Resume),
            ],
            Event::Done => vec![frame(depth, None, "returns", Role::Leaving)],
        };
        frames.extend(
            (0..depth)
                .rev()
                .map(|depth| frame(depth, Some(step.path[depth]), "waits", Role::Plain)),
        );
        let call = format!("{:1$}", "call", this.call(this.0.size).len());
        let stack = step.stack(&[&call, "col", "    now"], |_, _| Vec::new());
        Stack { title: "Call stack", frames, capacity: stack.capacity + 1, ..stack }
    }

    fn remark(step: &Step<Self>) -> Option<Sentence> {
        let (call, next) = (step.problem.call(step.level()), step.problem.call(step.level() + 1));
        Some(Sentence::plain(match step.event {
            Event::Start => format!("The program calls {call}."),
            Event::Place(queen) => format!(
                "no earlier queen attacks it. {call} pauses its loop at col = {} and calls {next}.",
                step.problem.0.brief(queen)
            ),
            Event::Backtrack(_) => format!("{next} returns into the loop of {call}."),
            Event::Done => format!("{call} returns."),
            _ => return search::solved(step),
        }))
    }

    fn sentence(step: &Step<Self>) -> Sentence {
        let (Event::Backtrack(queen), Loop::FirstOnly) = (step.event, step.problem.1) else {
            return step.narrate(Self::remark(step));
        };
        let (call, label) = (step.problem.call(step.level()), step.problem.label(queen));
        Sentence::new(Role::Leaving, "Backtrack")
            .then(format!(": the queen on {label} leaves, and "))
            .with(Role::Wrong, format!("{call} returns at once"))
            .then(", without trying the squares after her.")
    }

    /// The comparisons of `safe`, which stops at the first queen that attacks.
    fn details(step: &Step<Self>) -> usize {
        let (tested, queens) = Self::tested(step);
        tested.map_or(0, |square| {
            queens
                .iter()
                .position(|queen| queen.attacks(square))
                .map_or(queens.len(), |hit| hit + 1)
        })
    }

    fn show_detail(step: &Step<Self>, index: usize, scene: &mut Scene) {
        let ((Some(square), queens), setup) = (Self::tested(step), &step.problem.0) else { return };
        let (queen, from, to) = (queens[index], setup.spot(queens[index]), setup.spot(square));
        let (role, verdict) = match queen.line_to(square) {
            Some(line) => {
                (Role::Culprit, format!(": they share a {}, so it returns false.", line.name()))
            }
            None => (Role::Picked, ": they share no column and no diagonal.".to_owned()),
        };
        let mut board = picture::grid(setup, Ground::Checkered, Mask::default(), Mark::Dot);
        step.path[..step.level()]
            .iter()
            .for_each(|&queen| board.set(setup.spot(queen), Mark::Queen, Role::Chosen));
        board.set(to, Mark::Letter('?'), Role::Asked);
        (board.cells[from].role, board.focus) = (role, Some(to));
        board.rays.extend((role == Role::Culprit).then_some(Ray { from, to, role }));
        (scene.board.picture, scene.state) =
            (Picture::Grid(board), Self::comparisons(step, index + 1));
        scene.stack.frames.retain(|frame| frame.role != Role::Placed);
        scene.code.current = scene.code.lines.iter().position(|line| line.contains("safe("));
        let compares = Sentence::plain("safe() compares ")
            .with(Role::Asked, setup.label(square))
            .then(" with the queen on ");
        scene.sentence = compares.with(role, setup.label(queen)).then(verdict);
    }
}
