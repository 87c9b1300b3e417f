//! The textbook recursion, whose stack is the call stack.

use std::sync::Arc;

use super::geometry::Square;
use super::picture::Moment;
use super::setup::{Setup, depict_squares};
use crate::scene::{CodeLine, Depict, Panel, Role, Scene, Sentence, Stack, StackFrame, Strip};
use crate::search::EventKind::{Backtrack, Done, Place, Reject, Solution, Start};
use crate::search::{Event, Problem, Progress, Stepper, Subtree};

const CODE: &[CodeLine] = &[
    ("solve(row):", &[Start]),
    ("  if row == n: report; return", &[Solution]),
    ("  for col in 0 .. n-1:", &[Backtrack]),
    ("    if not safe(row, col): continue", &[Reject]),
    ("    queen[row] = col; solve(row + 1)", &[Place]),
    ("  return  # into the caller's loop", &[Backtrack, Done]),
];

#[derive(Clone)]
pub struct Recursive {
    setup: Arc<Setup>,
}

impl Recursive {
    pub fn new(setup: Arc<Setup>) -> Self {
        Self { setup }
    }

    /// The call that fills the line at `depth`.
    fn call(&self, depth: usize) -> String {
        format!("solve({})", self.setup.lines.get(depth).unwrap_or(&self.setup.size))
    }

    /// One frame more than there are queens: the top call has placed none yet.
    fn calls(search: &Stepper<Self>) -> Stack {
        let (this, depth) = (search.problem(), search.path().len());
        let fields = |depth, queen: Option<Square>, state: &str| {
            let column = queen.map_or(String::new(), |queen| queen.column().to_string());
            vec![this.call(depth), column, state.to_owned()]
        };
        let frame = |depth, queen, state, role| StackFrame::new(fields(depth, queen, state), role);
        let top = match search.event() {
            Event::Start => vec![frame(depth, None, "begins", Role::Chosen)],
            Event::Place(_) => vec![frame(depth, None, "begins", Role::Placed)],
            Event::Reject(square) => vec![frame(depth, Some(square), "loops", Role::Chosen)],
            Event::Solution => vec![frame(depth, None, "reports", Role::Solution)],
            Event::Backtrack(queen) => vec![
                frame(depth + 1, None, "returns", Role::Leaving),
                frame(depth, Some(queen), "resumes", Role::Resume),
            ],
            Event::Done => vec![frame(depth, None, "returns", Role::Leaving)],
        };
        let callers = search.path().iter().enumerate().rev();
        let waiting =
            callers.map(|(depth, &queen)| frame(depth, Some(queen), "waits", Role::Plain));
        let call = format!("{:1$}", "call", this.call(this.setup.size).len());
        let capacity = this.setup.lines.len() + 1;
        Stack {
            frames: top.into_iter().chain(waiting).collect(),
            ..Stack::of_path(search, &[&call, "col", "    now"], capacity, |_, _| Vec::new())
        }
        .titled("Call stack")
    }

    /// The comparisons of `safe`, which stops at the first queen that attacks.
    fn comparisons(moment: &Moment) -> Vec<Strip> {
        let earlier = moment.path.len() - usize::from(moment.event.kind() == Place);
        let queens = moment.setup.queens(&moment.path[..earlier]);
        let tested = moment.event.choice().filter(|_| moment.event.kind() != Backtrack);
        let hit = tested.and_then(|square| queens.iter().position(|queen| queen.attacks(square)));
        let strip = |caption: Sentence, text: &dyn Fn(usize, Square) -> String| {
            let entry = |index: usize| match queens.get(index) {
                Some(&queen) if hit == Some(index) => (text(index, queen), Role::Culprit),
                Some(&queen) => (text(index, queen), Role::Plain),
                None => Strip::blank(),
            };
            Strip {
                caption,
                first_index: None,
                entries: (0..moment.setup.size).map(entry).collect(),
            }
        };
        let verdict = |index: usize, _| match (tested, hit) {
            (_, Some(hit)) if index == hit => "Y".to_owned(),
            (Some(_), hit) if hit.is_none_or(|hit| index < hit) => "n".to_owned(),
            _ => "·".to_owned(),
        };
        let target =
            tested.map_or(String::new(), |square| format!(" {}", moment.setup.label(square)));
        vec![
            strip(Sentence::plain("earlier row"), &|_, queen| queen.row().to_string()),
            strip(Sentence::plain("queen[row]"), &|_, queen| queen.column().to_string()),
            strip(Sentence::plain("attacks").then(target).then("?"), &verdict),
        ]
    }

    fn narrate(&self, moment: &Moment) -> Sentence {
        let depth = moment.path.len();
        match moment.event {
            Event::Start => moment.start(&format!("The program calls {}.", self.call(0))),
            Event::Reject(square) => moment.reject(square),
            Event::Place(queen) => moment.placing(queen).then(format!(
                "no earlier queen attacks it. {} pauses its loop at col = {} and calls {}.",
                self.call(depth - 1),
                queen.column(),
                self.call(depth)
            )),
            Event::Solution => moment.solution(),
            Event::Backtrack(queen) => {
                let why =
                    if self.setup.is_last(moment.path) { "has reported" } else { "ends its loop" };
                let sentence = Sentence::new(Role::Leaving, "Backtrack")
                    .then(format!(
                        ": {} {why} and returns into the loop of {}. ",
                        self.call(depth + 1),
                        self.call(depth)
                    ))
                    .with(Role::Leaving, format!("The queen on {}", self.setup.label(queen)));
                match moment.next {
                    Some(next) => sentence
                        .then(" leaves, and that loop goes on at ")
                        .with(Role::Resume, format!("col = {}", next.column()))
                        .then("."),
                    None => sentence.then(" leaves, and that loop is at its end too."),
                }
            }
            Event::Done => Sentence::done(
                moment.counters,
                &format!("{} ends its loop and returns", self.call(0)),
            ),
        }
    }
}

impl Problem for Recursive {
    type Choice = Square;

    #[inline]
    fn candidate(&self, path: &[Square], after: Option<Square>) -> Option<Square> {
        self.setup.scan(path, after)
    }

    #[inline]
    fn accepts(&self, path: &[Square], square: Square) -> bool {
        !self.setup.is_attacked(path, square)
    }

    #[inline]
    fn is_solution(&self, path: &[Square]) -> bool {
        self.setup.is_full(path)
    }

    fn subtree(&self, path: &[Square]) -> Option<Subtree> {
        self.setup.scans_below(path)
    }

    fn whole_tree(&self, progress: Progress) -> Option<Subtree> {
        Some(self.setup.whole_scans(progress))
    }
}

impl Depict for Recursive {
    depict_squares!();

    fn code(&self) -> &'static [CodeLine] {
        CODE
    }

    fn scene(search: &Stepper<Self>) -> Scene {
        let this = search.problem();
        let moment = Moment::new(&this.setup, search).unmarked();
        Scene {
            board: Panel::grid("Board", moment.board()),
            state: Panel::strips("safe()", Self::comparisons(&moment)),
            stack: Self::calls(search),
            sentence: this.narrate(&moment),
            tally: None,
        }
    }
}
