//! Every order of the numbers 1..N.

use std::sync::Arc;

use super::arguments;
use super::puzzle::{Algorithm, Kind, Puzzle};
use crate::scene::{
    CodeLine, Depict, Grid, Ground, Mark, Panel, Ray, Role, Scene, Sentence, Spot, Stack, Strip,
    Wording,
};
use crate::search::EventKind::{Backtrack, Done, Place, Reject, Solution, Start};
use crate::search::{Count, Event, Problem, Stepper, Subtree};
use crate::timeline::Walk;

/// The steps of a larger search would not fit a counter.
const LARGEST: usize = 32;

pub(super) const KIND: Kind = Kind {
    name: "permutations",
    about: "Put 1 to N in every order",
    algorithms: &[Algorithm::new(
        "in-order",
        "Tries 1 to N at each position, and rejects a used number",
    )],
    examples: &["4"],
    arguments: || vec![arguments::size("How many numbers", 0..=LARGEST, 4)],
    read: |arguments| Ok(Arc::new(Permutations { n: arguments.size(), used: 0 })),
};

const CODE: &[CodeLine] = &[
    ("fill(i):", &[Start, Done]),
    ("  if i == n: report p[]", &[Solution]),
    ("  for x in 1 .. n:", &[Reject]),
    ("    if used[x]: continue", &[Reject]),
    ("    p[i] = x; used[x] = 1; fill(i+1)", &[Place]),
    ("    used[x] = 0", &[Backtrack]),
];

#[derive(Clone, Copy)]
struct Permutations {
    n: usize,
    /// Bit x is set while x is on the path.
    used: u64,
}

impl Permutations {
    /// A row for each position, with the numbers that it could still take.
    fn board(search: &Stepper<Self>) -> Grid {
        let (this, path, event) = (search.problem(), search.path(), search.event());
        let mut grid = Grid::new(this.n.max(1), this.n.max(1), Ground::Checkered);
        grid.row_labels = (0..this.n).map(|index| format!("p[{index}]")).collect();
        grid.column_labels = (1..=this.n).map(|number| number.to_string()).collect();
        for (index, number) in
            (path.len()..this.n).flat_map(|index| (1..=this.n as u8).map(move |x| (index, x)))
        {
            let (mark, role) = match event {
                Event::Place(placed) if placed == number => (Mark::Dot, Role::NewlyAttacked),
                Event::Backtrack(left) if left == number => {
                    (Mark::Number(number.into()), Role::Freed)
                }
                _ if this.accepts(path, number) => (Mark::Number(number.into()), Role::Muted),
                _ => (Mark::Dot, Role::Attacked),
            };
            grid.set(this.spot(index, number), mark, role);
        }
        grid.show_choices(search, |number| Mark::Number(number.into()));
        if let Event::Reject(number) = event
            && let Some(index) = path.iter().position(|&earlier| earlier == number)
        {
            let (from, to) = (this.spot(index, number), this.spot(path.len(), number));
            grid.cells[from].role = Role::Culprit;
            grid.rays.push(Ray { from, to, role: Role::Culprit });
        }
        grid
    }

    fn arrays(search: &Stepper<Self>) -> Vec<Strip> {
        let (this, event) = (search.problem(), search.event());
        let flag = |number: u8| {
            let is_used = this.used >> number & 1 == 1;
            let role = match event {
                Event::Reject(tested) if tested == number => Role::Culprit,
                _ if event.choice() == Some(number) => Role::of(event.kind()),
                _ if is_used => Role::Attacked,
                _ => Role::Plain,
            };
            (u8::from(is_used).to_string(), role)
        };
        vec![
            Strip::of_path("p[i]", search, this.n),
            Strip::new("used[x]", Some(1), (1..=this.n as u8).map(flag)),
        ]
    }

    fn narrate(search: &Stepper<Self>) -> Sentence {
        let (n, path) = (search.problem().n, search.path());
        let level = path.len();
        match search.event() {
            Event::Start => Sentence::new(Role::Chosen, "Start").then(format!(
                ": put the numbers 1 to {n} in every order. Each position tries them all, from the smallest."
            )),
            Event::Place(number) => Sentence::new(Role::Placed, format!("Place p[{}] = {number}", level - 1))
                .then(format!(": {number} is not used yet. Now it is, so no later position can take it.")),
            Event::Reject(number) => {
                let holder = path.iter().position(|&earlier| earlier == number).unwrap_or(0);
                Sentence::new(Role::Rejected, format!("Reject p[{level}] = {number}"))
                    .then(": it is already used, in ")
                    .with(Role::Culprit, format!("p[{holder}]"))
                    .then(".")
            }
            Event::Solution => Sentence::solution(search.counters()).then(": every number has a position."),
            Event::Backtrack(number) => {
                let why = if level + 1 == n { "the order is reported".to_owned() } else { format!("p[{}] has tried every number", level + 1) };
                let sentence = Sentence::backtrack(&why, format!("p[{level}] = {number}")).then(format!(" is undone and {number} is free again. "));
                match search.next_candidate() {
                    Some(next) => sentence.then("This position resumes at ").with(Role::Resume, next.to_string()).then("."),
                    None => sentence.then("This position is used up too."),
                }
            }
            Event::Done => Sentence::done(search.counters(), "the first position has tried every number"),
        }
    }
}

impl Problem for Permutations {
    type Choice = u8;

    fn candidate(&self, _: &[u8], after: Option<u8>) -> Option<u8> {
        Some(after.unwrap_or(0) + 1).filter(|&number| usize::from(number) <= self.n)
    }

    fn accepts(&self, _: &[u8], number: u8) -> bool {
        self.used >> number & 1 == 0
    }

    fn is_solution(&self, path: &[u8]) -> bool {
        path.len() == self.n
    }

    fn apply(&mut self, _: &[u8], number: u8) {
        self.used |= 1 << number;
    }

    fn undo(&mut self, _: &[u8], number: u8) {
        self.used &= !(1 << number);
    }

    fn subtree(&self, path: &[u8]) -> Option<Subtree> {
        let mut nodes = 1;
        let profile = (1..=(self.n - path.len()) as Count).rev().map(|unused| {
            nodes *= unused;
            nodes
        });
        Some(Subtree::of_full_scans(profile.collect(), self.n))
    }
}

impl Depict for Permutations {
    const LISTS_SOLUTIONS: bool = true;

    fn wording(&self) -> Wording {
        Wording {
            piece: "number",
            next: "Which number is placed next, and where?",
            culprit: "Where is that number in use?",
            freed: "Where else can that number then go again?",
        }
    }

    fn code(&self) -> &'static [CodeLine] {
        CODE
    }

    fn label(&self, number: u8) -> String {
        number.to_string()
    }

    fn spot(&self, depth: usize, number: u8) -> Spot {
        depth * self.n + usize::from(number) - 1
    }

    fn scene(search: &Stepper<Self>) -> Scene {
        let fields = |index: usize, number: u8| vec![index.to_string(), number.to_string()];
        Scene {
            board: Panel::grid("Choices", Self::board(search)),
            state: Panel::strips("Arrays", Self::arrays(search)),
            stack: Stack::of_path(search, &[" i", "p[i]"], search.problem().n, fields),
            sentence: Self::narrate(search),
            tally: None,
        }
    }

    fn solution_length(&self) -> Option<usize> {
        Some(self.n)
    }
}

impl Puzzle for Permutations {
    fn title(&self) -> String {
        format!("permutations {}", self.n)
    }

    fn words(&self, _: &Algorithm) -> Vec<String> {
        vec![self.n.to_string()]
    }

    fn start(&self, _: &Algorithm) -> Box<dyn Walk> {
        Box::new(Stepper::new(*self))
    }

    fn resized(&self, by: isize) -> Option<Arc<dyn Puzzle>> {
        let n = self.n.checked_add_signed(by).filter(|&n| n <= LARGEST)?;
        Some(Arc::new(Self { n, used: 0 }))
    }
}
