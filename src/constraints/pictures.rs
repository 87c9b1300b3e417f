//! The board, the domains and the stack of a constraint search, and of each arc within a step.

use std::ops::ControlFlow;

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::model::Model;
use super::propagation::Revision;
use super::strategy::Base;
use super::{Assignment, Domain, Setting, Solver};
use crate::readable::shortened;
use crate::scene::{
    Depict, Figure, Grid, Ground, Inference, Mark, Picture, Program, Role, Scene, Sentence, Stack,
    StackFrame, Step, Verdict, program,
};
use crate::search::Event;

/// The table of domains holds this many variables and values, around the step.
const WINDOW: [usize; 2] = [64, 32];
const LONGEST_LABEL: usize = 8;
const LONGEST_NAME: usize = 12;
const MOST_QUEUED: usize = 64;

/// The columns of the table of domains.
pub struct Columns {
    /// Every value's label, each once.
    labels: IndexSet<String>,
    /// For each variable, the column of each of its values.
    of: Vec<Vec<u32>>,
}

impl Columns {
    pub fn of(model: &Model) -> Self {
        let mut labels: IndexSet<_> =
            model.variables.iter().flat_map(|variable| variable.labels.iter().cloned()).collect();
        labels.sort_by_key(|label| label.parse::<i64>().ok());
        let columns = |own: &[String]| {
            own.iter().filter_map(|label| Some(labels.get_index_of(label)? as u32)).collect()
        };
        Self {
            of: model.variables.iter().map(|variable| columns(&variable.labels)).collect(),
            labels,
        }
    }
}

/// A window on the table of domains.
struct Table<'a, S> {
    solver: &'a Solver<S>,
    grid: Grid,
    first: [usize; 2],
}

impl<'a, S: Setting> Table<'a, S> {
    fn new(
        solver: &'a Solver<S>,
        domains: &[Domain],
        path: &[Assignment],
        around: Assignment,
    ) -> Self {
        let (variables, labels) = (&solver.setting.model().variables, &solver.columns.labels);
        let column = solver.columns.of.get(around.variable).and_then(|own| own.get(around.place));
        let (at, all) = (
            [around.variable, column.map_or(0, |&column| column as usize)],
            [variables.len(), labels.len()],
        );
        let size = [0, 1].map(|axis| all[axis].min(WINDOW[axis]));
        let first =
            [0, 1].map(|axis| (at[axis] / WINDOW[axis] * WINDOW[axis]).min(all[axis] - size[axis]));
        let (mut grid, rows) =
            (Grid::new(size[0].max(1), size[1].max(1), Ground::Flat), first[0]..first[0] + size[0]);
        grid.row_labels = rows
            .clone()
            .map(|variable| shortened(&variables[variable].name, LONGEST_NAME))
            .collect();
        grid.column_labels = labels
            .iter()
            .skip(first[1])
            .take(size[1])
            .map(|label| shortened(label, LONGEST_LABEL))
            .collect();
        let widest = grid.column_labels.iter().map(|label| label.chars().count()).max();
        (grid.needs_text, grid.least_width) = (true, widest.unwrap_or(1) as u16 + 1);
        grid.is_central = solver.setting.needs_domains();
        grid.cells.iter_mut().for_each(|cell| cell.role = Role::Absent);
        grid.row_notes = rows
            .clone()
            .map(|variable| (shortened(&domains[variable].len().to_string(), 2), Role::Muted))
            .collect();
        let mut table = Self { solver, grid, first };
        for variable in rows {
            for place in 0..variables[variable].values.len() {
                let (mark, role) = if domains[variable].has(place) {
                    (Mark::Letter('●'), Role::Plain)
                } else {
                    (Mark::Empty, Role::Attacked)
                };
                table.set(Assignment { variable, place }, mark, role);
            }
        }
        for &own in path {
            table.set(own, Mark::Letter('✓'), Role::Chosen);
            table.note(own.variable, None, Role::Muted);
        }
        table.grid.focus = column.and_then(|_| table.spot(around));
        table
    }

    fn spot(&self, Assignment { variable, place }: Assignment) -> Option<usize> {
        let column = self.solver.columns.of[variable][place] as usize;
        let (row, column) =
            (variable.checked_sub(self.first[0])?, column.checked_sub(self.first[1])?);
        (row < self.grid.rows && column < self.grid.columns)
            .then_some(row * self.grid.columns + column)
    }

    fn set(&mut self, value: Assignment, mark: Mark, role: Role) {
        if let Some(spot) = self.spot(value) {
            self.grid.set(spot, mark, role);
        }
    }

    /// Writes beside a row how many values it has left.
    fn note(&mut self, variable: usize, left: Option<usize>, role: Role) {
        if let Some(note) =
            variable.checked_sub(self.first[0]).and_then(|row| self.grid.row_notes.get_mut(row))
        {
            *note = (left.map_or(String::new(), |left| shortened(&left.to_string(), 2)), role);
        }
    }

    /// Crosses out values, and picks out a domain that they leave empty.
    fn remove(&mut self, removed: &[Assignment], left: impl Fn(usize) -> usize) {
        for &value in removed {
            let role = if left(value.variable) == 0 { Role::Culprit } else { Role::NewlyAttacked };
            self.set(value, Mark::Cross, role);
            self.note(value.variable, Some(left(value.variable)), role);
        }
    }

    fn figure(mut self) -> Figure {
        // A search that prunes nothing does not know how many values are left.
        if !self.solver.engine.strategy.prunes() {
            self.grid.row_notes.clear();
        }
        Figure::grid("Domains", self.grid)
    }
}

impl<S: Setting> Solver<S> {
    fn blank_board(&self, path: &[Assignment], domains: &[Domain]) -> Figure {
        self.setting.board(path, self.engine.strategy.prunes().then_some(domains))
    }

    fn paint(&self, picture: &mut Picture, value: Assignment, role: Role) {
        let spot = self.setting.spot(value);
        (picture.cells_mut()[spot].mark, picture.cells_mut()[spot].role) =
            (self.setting.mark(value), role);
    }

    /// The revisions that lead up to a step: for the first step those of the start, and then those of its test.
    fn revisions(step: &Step<Self>) -> [usize; 2] {
        let (this, engine) = (step.problem, &step.problem.engine);
        let own = |choice| engine.outcome(step.level(), this.setting.assignment(choice)).revisions;
        let first = if step.counters().step == 1 { engine.first_revisions } else { 0 };
        match step.event {
            _ if !engine.strategy.looks_ahead() => [0, 0],
            Event::Place(choice) | Event::Reject(choice) => [first, own(choice)],
            _ => [first, 0],
        }
    }

    fn checks(step: &Step<Self>) -> Vec<(usize, bool)> {
        match step.event {
            Event::Place(choice) | Event::Reject(choice)
                if !step.problem.engine.strategy.looks_ahead() =>
            {
                step.problem.engine.look_back(step.level(), step.problem.setting.assignment(choice))
            }
            _ => Vec::new(),
        }
    }

    /// The board while `tried` is being tested after `path`, with some spots in a role.
    fn board_in_test(
        &self,
        path: &[Assignment],
        tried: Option<Assignment>,
        domains: &[Domain],
        (lit, role): (&[usize], Role),
    ) -> Figure {
        let mut board = self.blank_board(path, domains);
        for &own in path {
            self.paint(&mut board.picture, own, Role::Chosen);
        }
        if let Some(tried) = tried {
            self.paint(&mut board.picture, tried, Role::Placed);
        }
        for &spot in lit {
            board.picture.cells_mut()[spot].role = role;
        }
        board.picture.focus_on(
            tried
                .map(|tried| self.setting.spot(tried))
                .filter(|_| role != Role::NewlyAttacked)
                .or(lit.first().copied()),
        );
        board
    }

    fn show_revision(
        &self,
        revision: &Revision,
        path: &[Assignment],
        tried: Option<Assignment>,
        scene: &mut Scene,
    ) {
        let (variable, after) = (revision.arc.variable, revision.domains[revision.arc.variable]);
        let values = |domain: Domain| {
            domain.places().map(|place| Assignment { variable, place }).collect::<Vec<_>>()
        };
        let removed = values(revision.before - after);
        let mut table = Table::new(
            self,
            revision.domains,
            path,
            Assignment { variable, place: revision.before.first().unwrap_or(0) },
        );
        for value in values(after) {
            table.set(value, Mark::Letter('●'), Role::Picked);
        }
        table.remove(&removed, |_| after.len());
        if let Some(tried) = tried {
            table.set(tried, Mark::Letter('✓'), Role::Placed);
        }
        let (lit, role) = if removed.is_empty() {
            (values(after), Role::Picked)
        } else {
            (removed, if after.is_empty() { Role::Culprit } else { Role::NewlyAttacked })
        };
        scene.board = self.board_in_test(path, tried, revision.domains, (&self.spots(lit), role));
        let role = |index: usize| match index {
            0 => Role::Asked,
            _ if index + revision.joined > revision.queue.len() => Role::NewlyAttacked,
            _ => Role::Plain,
        };
        let frame = |(index, arc): (usize, &super::propagation::Check)| {
            let scope = &self.engine.constraints.scopes[arc.constraint];
            let against = match scope
                .iter()
                .filter(|&&other| other != arc.variable)
                .collect::<Vec<_>>()[..]
            {
                [&other] => self.setting.variable(other),
                _ => self.written(arc.constraint),
            };
            StackFrame::new(
                vec![
                    shortened(&self.setting.variable(arc.variable), LONGEST_NAME),
                    shortened(&against, LONGEST_NAME),
                ],
                role(index),
            )
        };
        let frames = [&revision.arc]
            .into_iter()
            .chain(revision.queue)
            .take(MOST_QUEUED)
            .enumerate()
            .map(frame)
            .collect();
        let (headings, hidden) = (
            vec!["  revise".to_owned(), " against".to_owned()],
            (revision.queue.len() + 1).saturating_sub(MOST_QUEUED),
        );
        scene.stack = Stack { title: "Queue", headings, frames, hidden, ..scene.stack.clone() };
        (scene.state, scene.sentence) = (table.figure(), self.revised(revision));
    }
}

impl<S: Setting> Depict for Solver<S> {
    fn program(&self) -> Program<'_> {
        let strategy = self.engine.strategy;
        let program = match strategy.base {
            Base::Plain => program!("constraints-plain", "constraints"),
            Base::Backjump => program!("constraints-backjump", "constraints"),
            Base::Forward => program!("constraints-forward", "constraints"),
            Base::Arc => program!("constraints-arc", "constraints"),
        };
        let flags = [
            ("jump", strategy.base == Base::Backjump),
            ("arc", strategy.base == Base::Arc),
            ("ahead", strategy.looks_ahead()),
            ("prune", strategy.prunes()),
            ("mrv", strategy.mrv),
            ("degree", strategy.degree),
            ("lcv", strategy.lcv),
        ];
        flags
            .into_iter()
            .fold(program, |program, (flag, is_set)| program.when(flag, is_set))
            .with(|| super::python::data(&*self.setting))
    }

    fn variables(step: &Step<Self>) -> Value {
        let (setting, choice) = (&step.problem.setting, step.event.choice());
        let values = |Assignment { variable, place }| json!({ "v": variable, "value": setting.model().variables[variable].values[place] });
        choice.map_or(Value::Null, |choice| values(setting.assignment(choice)))
    }

    fn board(step: &Step<Self>) -> Figure {
        let (this, setting) = (step.problem, &step.problem.setting);
        let mut board = this.blank_board(&this.assignments(step.path), &this.engine.domains);
        let piece = |_, choice| setting.mark(setting.assignment(choice));
        match &mut board.picture {
            Picture::Grid(grid) => {
                step.draw_on(grid, piece);
                if grid.cells.iter().any(|cell| cell.mark == Mark::Queen) {
                    step.draw_explored(grid, 0..step.path.len());
                    step.draw_sightlines(grid);
                }
            }
            Picture::Network(network) => step.draw_on_network(network, piece),
            _ => {}
        }
        if let Some(jump) = this
            .engine
            .jump
            .as_ref()
            .filter(|jump| jump.dead_end.is_some() && matches!(step.event, Event::Backtrack(_)))
        {
            for &depth in jump.conflicts.range(..step.path.len()) {
                board.picture.cells_mut()[setting.spot(setting.assignment(step.path[depth]))]
                    .role = Role::Culprit;
            }
        }
        board
    }

    fn state(step: &Step<Self>) -> Figure {
        let (this, engine, path) =
            (step.problem, &step.problem.engine, step.problem.assignments(step.path));
        let (next, choice) = (
            engine.levels[path.len()].variable,
            step.event.choice().map(|choice| this.setting.assignment(choice)),
        );
        let mut table = Table::new(
            this,
            &engine.domains,
            &path,
            choice.unwrap_or(Assignment { variable: next, place: 0 }),
        );
        for &own in &path {
            table.set(own, Mark::Letter('✓'), step.path_role());
        }
        if path.len() < engine.domains.len() {
            table.note(next, Some(engine.domains[next].len()), Role::Picked);
            for (passed, verdict) in step.scan().into_iter().filter(|_| step.event != Event::Done) {
                match verdict {
                    Verdict::Refused => {
                        table.set(this.setting.assignment(passed), Mark::Dot, Role::Refused);
                    }
                    Verdict::Explored => {
                        table.set(this.setting.assignment(passed), Mark::Dot, Role::Explored);
                    }
                    Verdict::Pending => {}
                }
            }
        }
        if let Some(choice) = choice {
            let removed: Vec<_> = engine.outcome(step.level(), choice).removed().collect();
            let mut left: Vec<_> = engine.domains.iter().map(|domain| domain.len()).collect();
            match step.event {
                Event::Backtrack(_) => {
                    for &value in &removed {
                        table.set(value, Mark::Empty, Role::Freed);
                    }
                }
                Event::Place(_) => {
                    table.remove(&removed, |variable| left[variable]);
                }
                _ if engine.strategy.looks_ahead() => {
                    for value in &removed {
                        left[value.variable] -= 1;
                    }
                    table.remove(&removed, |variable| left[variable]);
                }
                _ => path
                    .iter()
                    .filter(|&&own| step.cause().culprits().contains(&this.setting.spot(own)))
                    .for_each(|&own| table.set(own, Mark::Letter('✓'), Role::Culprit)),
            }
            table.set(choice, Mark::Letter('✓'), step.role());
        }
        table.figure()
    }

    fn stack(step: &Step<Self>) -> Stack {
        let (this, engine) = (step.problem, &step.problem.engine);
        let jumps = engine.strategy.base == Base::Backjump;
        let fields = |depth: usize, choice| {
            let own = this.setting.assignment(choice);
            let tried = engine.levels[depth]
                .candidates
                .iter()
                .take_while(|&&place| usize::from(place) != own.place)
                .count();
            let mut fields = vec![
                shortened(&this.setting.variable(own.variable), LONGEST_NAME),
                shortened(&this.setting.value(own), LONGEST_LABEL),
            ];
            fields.extend(jumps.then(|| {
                shortened(
                    &this.conflict_set(&engine.conflicts(depth, tried)).replace(", ", ","),
                    11,
                )
            }));
            fields
        };
        let widest = this
            .columns
            .labels
            .iter()
            .map(|label| label.chars().count().min(LONGEST_LABEL))
            .max()
            .unwrap_or(0);
        step.stack(
            &["variable", &format!("{:>widest$}", "value"), "  conflicts"]
                [..2 + usize::from(jumps)],
            fields,
        )
    }

    fn remark(step: &Step<Self>) -> Option<Sentence> {
        Self::remark_on(step)
    }

    fn sentence(step: &Step<Self>) -> Sentence {
        let (this, Event::Backtrack(left), Some(jump)) =
            (step.problem, step.event, &step.problem.engine.jump)
        else {
            return step.narrate(Self::remark(step));
        };
        this.backjump(jump, this.setting.assignment(left))
            .unwrap_or_else(|| step.narrate(Self::remark(step)))
    }

    fn leap(&self) -> Option<[usize; 2]> {
        let jump = self.engine.jump.as_ref()?;
        Some([jump.conflicts.last().map_or(1, |target| target + 1), jump.from])
            .filter(|[to, from]| to < from)
    }

    fn details(step: &Step<Self>) -> usize {
        Self::checks(step).len() + Self::revisions(step).iter().sum::<usize>()
    }

    fn show_detail(step: &Step<Self>, index: usize, scene: &mut Scene) {
        let (this, path) = (step.problem, step.problem.assignments(step.split().0));
        let (engine, [first, own]) = (&this.engine, Self::revisions(step));
        let tried = step
            .event
            .choice()
            .filter(|_| index >= first)
            .map(|choice| this.setting.assignment(choice));
        let mut at = if tried.is_some() { first } else { 0 };
        let show = |revision: Revision| {
            if at == index {
                this.show_revision(&revision, &path, tried, scene);
            }
            at += 1;
            if at > index { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let (base, constraints) = (engine.strategy.base, &engine.constraints);
        let _ = match tried {
            _ if index >= first + own => Ok(()),
            Some(choice) => engine.at(step.level()).look_ahead(base, choice, show),
            None => {
                constraints.propagate(base, &mut constraints.whole_domains(), |_| true, None, show)
            }
        };
        if let Some((&(constraint, holds), choice)) =
            Self::checks(step).get(index).zip(step.event.choice())
        {
            let (tried, earlier) = (this.setting.assignment(choice), this.engine.at(path.len()));
            let (partners, role) = (
                this.partners(&path, constraint),
                if holds { Role::Picked } else { Role::Culprit },
            );
            let mut table = Table::new(this, &earlier.domains, &path, tried);
            for &own in &partners {
                table.set(own, Mark::Letter('✓'), role);
            }
            table.set(tried, Mark::Letter('?'), Role::Asked);
            (scene.board, scene.state) = (
                this.board_in_test(
                    &path,
                    Some(tried),
                    &earlier.domains,
                    (&this.spots(partners), role),
                ),
                table.figure(),
            );
            let opening = Sentence::new(Role::Asked, format!("Check {}", this.setting.name(tried)))
                .then(" against ");
            scene.sentence = opening.with(Role::Given, this.written(constraint)).then(if holds {
                ": it holds."
            } else {
                ": it is broken."
            });
        }
    }

    fn inference(step: &Step<Self>) -> Option<Inference> {
        let (this, engine, Event::Place(choice)) = (step.problem, &step.problem.engine, step.event)
        else {
            return None;
        };
        let (choice, path) = (this.setting.assignment(choice), this.assignments(step.path));
        let before =
            Table::new(this, &engine.at(step.level()).domains, &path[..step.level()], choice);
        let outcome = engine.outcome(step.level(), choice);
        let removed: Vec<_> = outcome.removed().filter_map(|value| before.spot(value)).collect();
        let example = outcome.losses.iter().find_map(|&(variable, _)| {
            let lost = outcome
                .losses
                .iter()
                .filter(|(other, _)| *other == variable)
                .fold(Domain::default(), |all, &(_, lost)| all | lost);
            let spots = lost
                .places()
                .map(|place| before.spot(Assignment { variable, place }))
                .collect::<Option<_>>()?;
            Some((this.setting.variable(variable), spots))
        });
        let rivals =
            engine.open_variables().filter(|_| engine.strategy.mrv || engine.strategy.degree);
        Some(Inference {
            tried: before.spot(choice)?,
            before: before.figure(),
            after: Table::new(this, &engine.domains, &path, choice).figure(),
            is_whole: removed.len() == outcome.count_removed(),
            removed,
            example,
            next: rivals
                .clone()
                .position(|variable| variable == engine.levels[path.len()].variable)
                .unwrap_or(0),
            open: rivals.map(|variable| this.setting.variable(variable)).collect(),
        })
    }
}
