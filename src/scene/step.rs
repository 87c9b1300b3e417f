//! One step with its cause, and the pictures that any problem can make of it.

use std::cell::OnceCell;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::stack::MOST_FRAMES;
use super::{
    Cause, Explain, Figure, Grid, Ground, Mark, Network, Ray, Retreat, Role, Spot, Stack,
    StackFrame, Strip,
};
use crate::readable::shortened;
use crate::search::{Counters, Event, EventKind, Stepper, candidates};

/// The step that a search has just taken.
pub struct Step<'a, P: Explain> {
    /// The search.
    pub search: &'a Stepper<P>,
    /// The problem, in the state after the step.
    pub problem: &'a P,
    /// The stack of choices after the step.
    pub path: &'a [P::Choice],
    /// What happened.
    pub event: Event<P::Choice>,
    cause: OnceCell<Cause>,
}

/// What has become of a candidate at the level that is being scanned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It was tested and refused.
    Refused,
    /// It was placed, explored and undone.
    Explored,
    /// The scan has yet to come to it.
    Pending,
}

impl<'a, P: Explain> Step<'a, P> {
    pub(super) fn of(search: &'a Stepper<P>) -> Self {
        Self {
            search,
            problem: search.problem(),
            path: search.path(),
            event: search.event(),
            cause: OnceCell::new(),
        }
    }

    /// The path with no step in it, as at a start.
    pub(super) fn at_rest(search: &'a Stepper<P>) -> Self {
        Self { event: Event::Start, ..Self::of(search) }
    }

    /// Why it happened.
    pub fn cause(&self) -> &Cause {
        self.cause.get_or_init(|| self.find_cause())
    }

    fn find_cause(&self) -> Cause {
        let Self { search, problem, path, event, .. } = *self;
        let left = search.finished_children(path.len()).last();
        match (event, left) {
            (Event::Reject(choice), _) => Cause::Objection(problem.objection(path, choice)),
            (Event::Place(choice), _) => {
                Cause::Closes(problem.effect(&path[..path.len() - 1], choice))
            }
            (Event::Backtrack(choice), Some(left)) => {
                let (mut below, longer) = (problem.clone(), [path, &[choice]].concat());
                below.apply(path, choice);
                let failed = candidates(&below, &longer).filter(|_| left.solutions == 0);
                let is_full =
                    below.is_solution(&longer) || below.solution_length() == Some(longer.len());
                Cause::Retreat(Retreat {
                    slot: if is_full { String::new() } else { below.slot(&longer) },
                    dead_end: failed.map(|next| below.spot(longer.len(), next)).collect(),
                    fitted: left.children as usize,
                    placements: left.nodes - 1,
                    solutions: left.solutions,
                    levels: search.levels_retreated(),
                    freed: problem.effect(path, choice),
                })
            }
            _ => Cause::None,
        }
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        self.search.counters()
    }

    /// The number of choices that come before the one that was tested or popped.
    pub fn level(&self) -> usize {
        if self.event == Event::Start { self.path.len() } else { self.search.level() }
    }

    /// The role of the choice that was tested or popped.
    pub fn role(&self) -> Role {
        Role::of(self.event.kind())
    }

    /// The role of the choices on the path.
    pub fn path_role(&self) -> Role {
        Role::of_path(self.event.kind())
    }

    /// The role of the spots that the step closes or frees.
    pub fn change_role(&self) -> Role {
        if self.event.kind() == EventKind::Place { Role::NewlyAttacked } else { Role::Freed }
    }

    /// Where the choice that was tested or popped lies.
    pub fn spot(&self) -> Option<Spot> {
        Some(self.problem.spot(self.level(), self.event.choice()?))
    }

    /// After a backtrack, the candidate at which the scan resumes.
    pub fn resumed(&self) -> Option<P::Choice> {
        self.search.next_candidate().filter(|_| self.event.kind() == EventKind::Backtrack)
    }

    /// The candidates that follow the path, and what has become of each.
    pub fn scan(&self) -> Vec<(P::Choice, Verdict)> {
        let explored = self.search.finished_children(self.path.len());
        let (next, mut is_passed) = (self.search.next_candidate(), self.event != Event::Start);
        let judged = |choice| {
            is_passed &= Some(choice) != next;
            match explored.iter().any(|child| child.choice == choice) {
                true => (choice, Verdict::Explored),
                false => (choice, if is_passed { Verdict::Refused } else { Verdict::Pending }),
            }
        };
        candidates(self.problem, self.path).map(judged).collect()
    }

    /// A board with a row for each level and a column for each candidate, in which each choice is
    /// the `mark` of its column, at the spot `level * columns + column`. Below the path,
    /// `is_open(level, column)` says which squares could still be chosen.
    pub fn table(
        &self,
        rows: Vec<String>,
        columns: Vec<String>,
        mark: impl Fn(usize) -> Mark,
        is_open: impl Fn(usize, usize) -> bool,
    ) -> Grid {
        let mut grid = Grid::new(rows.len().max(1), columns.len().max(1), Ground::Checkered);
        for spot in 0..rows.len() * columns.len() {
            let (level, column) = grid.locate(spot);
            if level < self.path.len() || !is_open(level, column) {
                grid.set(spot, Mark::Dot, Role::Attacked);
            }
        }
        let width = grid.columns;
        self.draw_on(&mut grid, |depth, choice| mark(self.problem.spot(depth, choice) % width));
        self.draw_explored(&mut grid, 0..self.path.len());
        self.draw_sightlines(&mut grid);
        Grid { row_labels: rows, column_labels: columns, ..grid }
    }

    /// A [`table`](Self::table) for a problem that fills an array, with a column for each item.
    pub fn item_table(&self, items: &[String], is_open: impl Fn(usize, usize) -> bool) -> Figure {
        let entries = 0..self.problem.solution_length().unwrap_or(0);
        let rows =
            entries.map(|depth| self.problem.level_name(depth).unwrap_or_default()).collect();
        let mark = |column: usize| Mark::of(&items[column]);
        let columns: Vec<_> = items.iter().map(|item| shortened(item, 8)).collect();
        let widest = columns
            .iter()
            .filter(|label| label.parse::<u8>().is_err())
            .map(|label| label.width())
            .max();
        let least_width = widest.map_or(2, |widest| widest as u16 + 1);
        Figure::grid("Choices", Grid { least_width, ..self.table(rows, columns, mark, is_open) })
    }

    /// Draws what the step closed or freed, the candidates that are done with, the path, the
    /// choice at hand and its culprits. `piece` is the mark of a choice at a depth.
    pub fn draw_on(&self, grid: &mut Grid, piece: impl Fn(usize, P::Choice) -> Mark) {
        let (depth, spot) = (self.path.len(), |depth, choice| self.problem.spot(depth, choice));
        for &changed in self.cause().changed() {
            grid.cells[changed].role = self.change_role();
        }
        grid.dead_end = self.cause().dead_end().to_vec();
        let scan = if self.event == Event::Done { Vec::new() } else { self.scan() };
        // Where the candidates share one spot, only the one at hand can be shown.
        if scan.windows(2).all(|pair| spot(depth, pair[0].0) != spot(depth, pair[1].0)) {
            for (choice, _) in scan.into_iter().filter(|&(_, verdict)| verdict == Verdict::Refused)
            {
                grid.cells[spot(depth, choice)].pass_over(Role::Refused);
            }
            self.draw_explored(grid, depth..depth + 1);
            if let Some(next) = self.resumed() {
                grid.cells[spot(depth, next)].role = Role::Resume;
            }
        }
        let standing = self.path.iter().enumerate().map(|(depth, &c)| (depth, c, self.path_role()));
        let at_hand = self.event.choice().map(|choice| (self.level(), choice, self.role()));
        for (depth, choice, role) in standing.chain(at_hand) {
            match &mut grid.cells[spot(depth, choice)] {
                cell if role == Role::Rejected && cell.stands() => cell.role = Role::Blocking,
                cell => (cell.mark, cell.role) = (piece(depth, choice), role),
            }
            grid.focus = Some(spot(depth, choice));
        }
        for &culprit in
            self.cause().culprits().iter().filter(|&&culprit| Some(culprit) != self.spot())
        {
            grid.cells[culprit].role = Role::Culprit;
        }
    }

    /// As [`draw_on`](Self::draw_on), where each spot is a vertex.
    pub fn draw_on_network(&self, network: &mut Network, piece: impl Fn(usize, P::Choice) -> Mark) {
        let mut row = Grid::new(1, network.cells.len(), Ground::Flat);
        self.draw_on(&mut row, piece);
        (network.cells, network.dead_end, network.focus) =
            (row.cells, row.dead_end.pop(), row.focus);
    }

    /// Marks the choices that were explored and undone beside the path at these levels.
    pub fn draw_explored(&self, grid: &mut Grid, levels: Range<usize>) {
        for level in levels {
            for child in self.search.finished_children(level) {
                grid.cells[self.problem.spot(level, child.choice)].pass_over(Role::Explored);
            }
        }
    }

    /// Draws a line from each culprit to the rejected candidate.
    pub fn draw_sightlines(&self, grid: &mut Grid) {
        let ray = |&from: &Spot| Some(Ray { from, to: self.spot()?, role: Role::Culprit });
        grid.rays.extend(self.cause().culprits().iter().filter_map(ray));
    }

    /// The path as an array, with the choice at hand in its place.
    pub fn array(&self, caption: &str) -> Strip {
        let length = self.problem.solution_length().unwrap_or(self.path.len() + 1);
        let entry = |index| match (
            self.event.choice().filter(|_| index == self.level()),
            self.path.get(index),
        ) {
            (Some(choice), _) => (self.problem.brief(choice), self.role()),
            (None, Some(&choice)) => (self.problem.brief(choice), self.path_role()),
            (None, None) => Strip::blank(),
        };
        Strip::new(caption, Some(self.problem.first_label()), (0..length).map(entry))
    }

    /// An array with a count for each choice, which the test reads.
    pub fn counts(&self, caption: &str, choices: impl Iterator<Item = P::Choice>) -> Strip {
        let entry = |choice| {
            let count = self.path.iter().filter(|&&own| own == choice).count();
            let role = match self.event {
                Event::Reject(tested) if tested == choice => Role::Culprit,
                event if event.choice() == Some(choice) => self.role(),
                _ if count > 0 => Role::Attacked,
                _ => Role::Plain,
            };
            (count.to_string(), role)
        };
        Strip::new(caption, None, choices.map(entry))
    }

    /// The stack of a function that calls itself: `call` writes the call that follows some choices.
    pub fn calls(&self, call: impl Fn(&[P::Choice]) -> String) -> Stack {
        let frame = |depth: usize, choice| {
            vec![call(&[&self.path[..depth], &[choice]].concat()), self.problem.brief(choice)]
        };
        let heading = format!("{:1$}", "call", call(&[]).len() + 1);
        let role = if self.event == Event::Done { Role::Leaving } else { Role::Muted };
        self.stack(&[&heading, "after"], frame).titled("Call stack").on_base(vec![call(&[])], role)
    }

    /// The path without the choice that was tested or popped, and that choice.
    pub fn split(&self) -> (&[P::Choice], Option<P::Choice>) {
        (&self.path[..self.level()], self.event.choice())
    }

    /// A frame for each choice on the path, filled in by `fields(depth, choice)`.
    pub fn stack(
        &self,
        headings: &[&str],
        fields: impl Fn(usize, P::Choice) -> Vec<String>,
    ) -> Stack {
        let frame = |depth, choice, role| StackFrame::new(fields(depth, choice), role);
        let mut frames = Vec::new();
        if let Event::Backtrack(choice) = self.event {
            frames.push(frame(self.path.len(), choice, Role::Leaving));
        }
        let listed = self.path.iter().enumerate().rev().take(MOST_FRAMES);
        frames.extend(listed.map(|(depth, &choice)| frame(depth, choice, self.path_role())));
        if let Event::Place(_) = self.event {
            frames[0].role = Role::Placed;
        }
        Stack {
            title: "Stack",
            headings: headings.iter().map(ToString::to_string).collect(),
            frames,
            hidden: self.path.len().saturating_sub(MOST_FRAMES),
            capacity: self.problem.solution_length().unwrap_or(MOST_FRAMES),
            saved_size: None,
        }
    }
}
