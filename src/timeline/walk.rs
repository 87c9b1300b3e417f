//! The stepper with its problem's type erased. Loops over steps stay on the generic side.

use std::time::Instant;

use super::tree::{self, Level};
use crate::scene::{CodeLine, Depict, Portrait, Scene, Spot, Wording};
use crate::search::{self, Count, Counters, Event, EventKind, Goal, Progress, Stepper, Totals};

/// How a choice is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// In the labels of the program.
    Text,
    /// As JSON.
    Json,
}

/// A choice, as people see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Its full name.
    pub label: String,
    /// Its name among its siblings.
    pub brief: String,
    /// Its place on the board.
    pub spot: Spot,
}

/// A [`Stepper`] for any problem that can be shown.
pub trait Walk: Send + Sync {
    /// An independent copy.
    fn fork(&self) -> Box<dyn Walk>;
    /// Takes one step, or returns false if the search is done.
    fn step(&mut self) -> bool;
    /// Goes toward `goal`, but pauses and returns false once past `pause_step` or `deadline`.
    fn advance(&mut self, goal: Goal, pause_step: Count, deadline: Option<Instant>) -> bool;
    /// What the last step did.
    fn event(&self) -> EventKind;
    /// The work done so far.
    fn counters(&self) -> Counters;
    /// The placements so far at each depth reached, the root's 1 first.
    fn profile(&self) -> &[Count];
    /// The number of choices on the path.
    fn depth(&self) -> usize;
    /// For a backtrack, the placements and the solutions that were found below the choice.
    fn explored(&self) -> (Count, Count);
    /// The memory that a copy takes.
    fn bytes(&self) -> usize;

    /// The picture of this step.
    fn scene(&self) -> Scene;
    /// The picture of the first `depth` choices alone, with no step highlighted.
    fn settled_scene(&self, depth: usize) -> Scene;
    /// The program.
    fn code(&self) -> &'static [CodeLine];
    /// How questions are put.
    fn wording(&self) -> Wording;
    /// Whether the solutions so far matter more than the tree.
    fn lists_solutions(&self) -> bool;

    /// The path as a solution.
    fn portrait(&self) -> Portrait;
    /// A warning about the path.
    fn caveat(&self) -> Option<&'static str>;
    /// The last `most` levels of the tree around the path.
    fn levels(&self, most: usize) -> Vec<Level>;
    /// The choice that this step tested or popped.
    fn choice(&self) -> Option<Candidate>;
    /// The candidates that the scan has yet to come to at this level.
    fn candidates(&self) -> Vec<Candidate>;
    /// The candidates that the scan has passed at this level.
    fn tried(&self) -> Vec<Candidate>;
    /// Where the choices on the path lie.
    fn path_spots(&self) -> Vec<Spot>;
    /// Where the placements of the next `steps` steps lie.
    fn coming_spots(&self, steps: usize) -> Vec<Spot>;
    /// Writes the choice of this step, and says whether there is one.
    fn write_choice(&self, notation: Notation, out: &mut Vec<u8>) -> bool;
    /// Writes one choice of the path.
    fn write_path_choice(&self, depth: usize, notation: Notation, out: &mut Vec<u8>);
    /// The choices fixed before the search began, as JSON, if there are any.
    fn given_json(&self) -> Option<String>;

    /// From the start: one random estimate of the number of steps, if such estimates hold.
    fn probe(&self, random: &mut fastrand::Rng) -> Option<f64>;
    /// From the start: the counters at the end, on all cores.
    fn totals(&self, progress: Progress) -> Totals;
}

impl<P: Depict> Walk for Stepper<P> {
    fn fork(&self) -> Box<dyn Walk> {
        Box::new(self.clone())
    }

    fn step(&mut self) -> bool {
        Stepper::step(self)
    }

    fn advance(&mut self, goal: Goal, pause_step: Count, deadline: Option<Instant>) -> bool {
        Stepper::advance(self, goal, pause_step, deadline)
    }

    fn event(&self) -> EventKind {
        Stepper::event(self).kind()
    }

    fn counters(&self) -> Counters {
        Stepper::counters(self)
    }

    fn profile(&self) -> &[Count] {
        Stepper::profile(self)
    }

    fn depth(&self) -> usize {
        self.path().len()
    }

    fn explored(&self) -> (Count, Count) {
        Stepper::explored(self)
    }

    fn bytes(&self) -> usize {
        Stepper::bytes(self)
    }

    fn scene(&self) -> Scene {
        P::scene(self)
    }

    fn settled_scene(&self, depth: usize) -> Scene {
        let mut settled = self.clone();
        settled.unwind(if self.problem().undoes_exactly() { depth } else { self.path().len() });
        P::scene(&settled)
    }

    fn tried(&self) -> Vec<Candidate> {
        let mut rewound = self.clone();
        rewound.unwind(self.path().len());
        let mut all = rewound.candidates();
        all.truncate(all.len() - self.candidates().len());
        all
    }

    fn code(&self) -> &'static [CodeLine] {
        self.problem().code()
    }

    fn wording(&self) -> Wording {
        self.problem().wording()
    }

    fn lists_solutions(&self) -> bool {
        P::LISTS_SOLUTIONS
    }

    fn portrait(&self) -> Portrait {
        self.problem().portrait(self.path())
    }

    fn caveat(&self) -> Option<&'static str> {
        self.problem().caveat(self.path())
    }

    fn levels(&self, most: usize) -> Vec<Level> {
        tree::levels(self, most)
    }

    fn choice(&self) -> Option<Candidate> {
        let choice = Stepper::event(self).choice()?;
        Some(describe(self.problem(), self.level(), choice))
    }

    fn candidates(&self) -> Vec<Candidate> {
        let (problem, path) = (self.problem(), self.path());
        let first = self.next_candidate().filter(|_| !problem.is_solution(path));
        std::iter::successors(first, |&last| problem.candidate(path, Some(last)))
            .map(|choice| describe(problem, path.len(), choice))
            .collect()
    }

    fn path_spots(&self) -> Vec<Spot> {
        let spot = |(depth, &choice)| self.problem().spot(depth, choice);
        self.path().iter().enumerate().map(spot).collect()
    }

    fn coming_spots(&self, steps: usize) -> Vec<Spot> {
        let mut search = self.clone();
        let mut spots = Vec::new();
        for _ in 0..steps {
            Stepper::step(&mut search);
            if let Event::Place(choice) = Stepper::event(&search) {
                spots.push(search.problem().spot(search.path().len() - 1, choice));
            }
        }
        spots
    }

    fn write_choice(&self, notation: Notation, out: &mut Vec<u8>) -> bool {
        let choice = Stepper::event(self).choice();
        choice.inspect(|&choice| write(self.problem(), choice, notation, out)).is_some()
    }

    fn write_path_choice(&self, depth: usize, notation: Notation, out: &mut Vec<u8>) {
        write(self.problem(), self.path()[depth], notation, out);
    }

    fn given_json(&self) -> Option<String> {
        let given = Some(self.problem().given()).filter(|given| !given.is_empty());
        serde_json::to_string(given?).ok()
    }

    fn probe(&self, random: &mut fastrand::Rng) -> Option<f64> {
        let problem = self.problem();
        problem.undoes_exactly().then(|| search::probe(problem, random))
    }

    fn totals(&self, progress: Progress) -> Totals {
        let mut totals = search::totals(self.problem(), progress);
        if let Some(length) = self.problem().solution_length() {
            totals.profile.resize(length + 1, 0);
        }
        totals
    }
}

fn describe<P: Depict>(problem: &P, depth: usize, choice: P::Choice) -> Candidate {
    Candidate {
        label: problem.label(choice),
        brief: problem.brief(choice),
        spot: problem.spot(depth, choice),
    }
}

fn write<P: Depict>(problem: &P, choice: P::Choice, notation: Notation, out: &mut Vec<u8>) {
    match notation {
        Notation::Text => out.extend(problem.label(choice).bytes()),
        Notation::Json => serde_json::to_writer(out, &choice).expect("a choice is plain data"),
    }
}
