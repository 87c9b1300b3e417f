//! The sentence of a step, in one shape for every problem.

use super::{Cause, Explain, Objection, Retreat, Role, Sentence, Spot, Step};
use crate::readable::{counted, grouped, shortened};
use crate::search::{Event, Finished, candidates};

/// Two lines of an 80-column screen hold this much, wherever the break falls.
pub const LONGEST_SENTENCE: usize = 146;

impl<P: Explain> Step<'_, P> {
    /// What happened and why. `remark` is what the problem adds: a clause to follow the colon of
    /// a placement or a solution, and a sentence for any other step.
    pub fn narrate(&self, remark: Option<Sentence>) -> Sentence {
        let (problem, counters) = (self.problem, self.counters());
        let opening = |role, text: String| Sentence::new(role, text).then(": ");
        let name = |choice| problem.name(self.level(), choice);
        let sentence = match (self.event, self.cause()) {
            (Event::Place(choice), _) => {
                let opening = opening(Role::Placed, P::WORDING.place.replace("{}", &name(choice)));
                return opening.join(remark.unwrap_or_else(|| self.passing()));
            }
            (Event::Solution, _) => {
                let line =
                    || format!("{}.", shortened(&problem.portrait(self.path).line, 100)).into();
                return Sentence::solution(counters).then(": ").join(remark.unwrap_or_else(line));
            }
            (Event::Backtrack(choice), Cause::Retreat(retreat)) => {
                return self.narrate_retreat(choice, retreat, remark);
            }
            (Event::Reject(choice), Cause::Objection(objection)) => {
                opening(Role::Rejected, format!("Reject {}", name(choice)))
                    .join(objection.reason.clone())
                    .then(".")
            }
            (Event::Done, _) => {
                let found = match counters.solutions {
                    0 => Sentence::new(Role::Rejected, "no solution"),
                    solutions => Sentence::new(Role::Solution, counted(solutions, "solution")),
                };
                let slot =
                    if problem.is_solution(&[]) { "here".to_owned() } else { problem.slot(&[]) };
                opening(Role::Chosen, "Done".into())
                    .then(format!("nothing is left to try {slot}. The search found "))
                    .join(found)
                    .then(format!(" in {}.", counted(counters.tests, "test")))
            }
            _ => opening(Role::Chosen, "Start".into()).then(problem.aim()).then("."),
        };
        sentence.followed_by(remark)
    }

    /// Who rules out a choice on `spot`, or else what has become of it.
    pub(super) fn why_not(&self, spot: Spot) -> Objection {
        let (problem, path) = (self.problem, self.path);
        if let Some(depth) = (0..path.len()).find(|&depth| problem.spot(depth, path[depth]) == spot)
        {
            return Objection::new(
                [],
                format!("it is on the path, at depth {}", grouped(depth + 1)),
            );
        }
        let here: Vec<_> = candidates(problem, path)
            .filter(|&next| problem.spot(path.len(), next) == spot)
            .collect();
        let explored = self
            .search
            .finished()
            .iter()
            .rfind(|child| problem.spot(child.level, child.choice) == spot);
        match (&here[..], explored) {
            (&[choice], _) if !problem.accepts(path, choice) && explored.is_none() => {
                problem.objection(path, choice)
            }
            ([] | [_], Some(&Finished { nodes, solutions, .. })) => {
                let (placements, found) =
                    (counted(nodes - 1, "placement"), counted(solutions, "solution"));
                let tried =
                    Sentence::plain("it ").with(Role::Explored, "was placed and taken back");
                Objection::new([], tried.then(format!(", after {placements} and {found} below it")))
            }
            _ => problem
                .ruled_out(path, spot)
                .unwrap_or_else(|| Objection::new([], "nothing rules it out so far")),
        }
    }

    /// Why a placement was accepted, for a problem that does not say.
    fn passing(&self) -> Sentence {
        match self.problem.is_solution(self.path) {
            true => "nothing rules it out, and it completes a solution.".into(),
            false => format!(
                "nothing rules it out. The search goes on {}.",
                self.problem.slot(self.path)
            )
            .into(),
        }
    }

    /// Tells three cases apart: nothing fit, all that fit failed, and solutions were found.
    fn narrate_retreat(
        &self,
        choice: P::Choice,
        retreat: &Retreat,
        remark: Option<Sentence>,
    ) -> Sentence {
        let (problem, wording) = (self.problem, P::WORDING);
        let (slot, candidate) = (&retreat.slot, wording.candidate);

        let fitted = || format!("{} fit {slot}", counted(retreat.fitted, candidate));
        let why = match (retreat.fitted, retreat.solutions) {
            (0, 0) if slot.is_empty() => "that was no solution".to_owned(),
            (0, 0) => format!("no {candidate} fits {slot}"),
            (0, _) => "the solution is reported".to_owned(),
            (_, 0) => format!(
                "{}, but {} found no solution",
                fitted(),
                counted(retreat.placements, "placement")
            ),
            (_, found) => format!("{} and led to {}", fitted(), counted(found, "solution")),
        };
        let leaves = wording.leave.replace("{}", &problem.name(self.level(), choice));
        let run = match retreat.levels {
            ..=1 => ".".to_owned(),
            levels => format!(": {} levels back so far.", grouped(levels)),
        };
        let core = Sentence::new(Role::Leaving, "Backtrack")
            .then(format!(": {why}, so "))
            .with(Role::Leaving, leaves)
            .then(run);
        let next = match self.resumed() {
            Some(next) => Sentence::plain("Next is ")
                .with(Role::Resume, problem.name(self.level(), next))
                .then("."),
            None => format!("Nothing is left {}.", problem.slot(self.path)).into(),
        };
        // The remark gives way first, and then the outlook.
        let clauses = [vec![remark.clone(), Some(next.clone())], vec![Some(next)], vec![remark]];
        let whole =
            clauses.map(|clauses| clauses.into_iter().fold(core.clone(), Sentence::followed_by));
        whole
            .into_iter()
            .find(|sentence| sentence.to_string().chars().count() <= LONGEST_SENTENCE)
            .unwrap_or(core)
    }
}

/// Why a heuristic picked `slot`: "row 2, the first of 3 with the fewest: 2 free squares".
/// `ties` counts those that share the `best` score, and `tie_break` says which of them wins.
pub fn picked(slot: &str, best: &str, ties: usize, tie_break: &str, score: &str) -> String {
    match ties {
        ..=1 => format!("Next is {slot}, with the {best}: {score}."),
        _ => format!("Next is {slot}: {ties} tie for the {best}, {score}, and it {tie_break}."),
    }
}
