//! The engine as a problem for the stepper, in the words and on the board of a setting.

use std::sync::Arc;

use serde::Serialize;

use super::engine::Engine;
use super::model::Model;
use super::{Assignment, Constraints, Domain, Strategy};
use crate::readable::shortened;
use crate::scene::{Bitmap, Explain, Figure, Mark, Objection, Portrait, Spot, Wording};
use crate::search::Problem;
use crate::timeline::{Cursor, cursor};

/// Longer names are cut in sentences and tables, and whole in traces and solutions.
const LONGEST_NAME: usize = 14;

/// What a model's variables stand for.
pub trait Setting: Send + Sync + Sized + 'static {
    /// An assignment as JSON shows it.
    type Choice: Copy + Send + Sync + Serialize + PartialEq;
    const WORDING: Wording;

    fn constraints(&self) -> &Arc<Constraints>;
    fn choice(&self, assignment: Assignment) -> Self::Choice;
    fn assignment(&self, choice: Self::Choice) -> Assignment;
    fn aim(&self) -> String;

    /// The board without the pieces of `path`. `domains` is there if the search keeps them.
    fn board(&self, path: &[Assignment], domains: Option<&[Domain]>) -> Figure;
    fn mark(&self, assignment: Assignment) -> Mark;
    fn spot(&self, assignment: Assignment) -> Spot {
        assignment.variable
    }

    /// False if the board shows the domains too.
    fn needs_domains(&self) -> bool {
        true
    }

    /// In traces, and in sentences.
    fn label(&self, Assignment { variable, place }: Assignment) -> String {
        let variable = &self.model().variables[variable];
        format!("{}={}", variable.name, variable.labels[place])
    }
    fn name(&self, assignment: Assignment) -> String {
        format!("{} = {}", self.variable(assignment.variable), self.value(assignment))
    }

    /// A solution in one line, from how each variable's value is written.
    fn line(&self, labels: &[&str]) -> String {
        let pairs = self
            .model()
            .variables
            .iter()
            .zip(labels)
            .map(|(variable, label)| format!("{}={label}", variable.name));
        pairs.collect::<Vec<_>>().join(" ")
    }
    fn portrait(&self, _path: &[Assignment]) -> Portrait {
        Portrait::default()
    }
    fn node_picture(&self, _path: &[Assignment]) -> Option<Bitmap> {
        None
    }
    fn given(&self) -> &[Self::Choice] {
        &[]
    }

    fn model(&self) -> &Model {
        &self.constraints().model
    }
    fn variable(&self, variable: usize) -> String {
        shortened(&self.model().variables[variable].name, LONGEST_NAME)
    }
    fn value(&self, Assignment { variable, place }: Assignment) -> String {
        shortened(&self.model().variables[variable].labels[place], LONGEST_NAME)
    }
}

pub struct Solver<S> {
    pub(super) setting: Arc<S>,
    pub(super) engine: Engine,
    pub(super) columns: Arc<super::pictures::Columns>,
}

impl<S> Clone for Solver<S> {
    fn clone(&self) -> Self {
        Self {
            setting: self.setting.clone(),
            engine: self.engine.clone(),
            columns: self.columns.clone(),
        }
    }
}

impl<S: Setting> Solver<S> {
    pub fn start(setting: S, strategy: Strategy) -> Box<dyn Cursor> {
        let setting = Arc::new(setting);
        let (engine, columns) = (
            Engine::new(setting.constraints().clone(), strategy),
            super::pictures::Columns::of(setting.model()).into(),
        );
        cursor(Self { setting, engine, columns })
    }

    pub(super) fn assignments(&self, path: &[S::Choice]) -> Vec<Assignment> {
        path.iter().map(|&choice| self.setting.assignment(choice)).collect()
    }

    /// The places on the board of some values, each once.
    pub(super) fn spots(&self, values: impl IntoIterator<Item = Assignment>) -> Vec<Spot> {
        let mut spots: Vec<_> = values.into_iter().map(|value| self.setting.spot(value)).collect();
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    fn takes_variables_in_order(&self) -> bool {
        !(self.engine.strategy.mrv || self.engine.strategy.degree)
    }
}

impl<S: Setting> Problem for Solver<S> {
    type Choice = S::Choice;

    fn candidate(&self, _: &[S::Choice], after: Option<S::Choice>) -> Option<S::Choice> {
        self.engine
            .candidate(after.map(|last| self.setting.assignment(last).place))
            .map(|next| self.setting.choice(next))
    }

    fn accepts(&self, _: &[S::Choice], choice: S::Choice) -> bool {
        self.engine.accepts(self.setting.assignment(choice))
    }

    fn is_solution(&self, path: &[S::Choice]) -> bool {
        path.len() == self.engine.domains.len() && self.engine.failure.is_none()
    }

    fn apply(&mut self, _: &[S::Choice], choice: S::Choice) {
        self.engine.assign(self.setting.assignment(choice));
    }

    fn undo(&mut self, _: &[S::Choice], _: S::Choice) {
        self.engine.backtrack();
    }

    /// Where a backjump goes depends on what was found below.
    fn undoes_exactly(&self) -> bool {
        self.engine.strategy.base != super::strategy::Base::Backjump
    }

    fn steps_per_slice(&self) -> usize {
        self.engine.constraints.steps_per_slice(self.engine.strategy)
    }

    fn heap_bytes(&self) -> usize {
        self.engine.heap_bytes()
    }
}

impl<S: Setting> Explain for Solver<S> {
    const WORDING: Wording = S::WORDING;

    fn aim(&self) -> String {
        self.setting.aim()
    }

    fn label(&self, choice: S::Choice) -> String {
        self.setting.label(self.setting.assignment(choice))
    }

    fn brief(&self, choice: S::Choice) -> String {
        self.setting.value(self.setting.assignment(choice))
    }

    fn node_text(&self, _: &[S::Choice], choice: S::Choice) -> String {
        self.label(choice)
    }

    fn node_picture(&self, path: &[S::Choice]) -> Option<Bitmap> {
        self.setting.node_picture(&self.assignments(path))
    }

    fn level_name(&self, depth: usize) -> Option<String> {
        (self.takes_variables_in_order() && depth < self.engine.domains.len())
            .then(|| self.setting.variable(depth))
    }

    fn name(&self, _: usize, choice: S::Choice) -> String {
        self.setting.name(self.setting.assignment(choice))
    }

    fn spot(&self, _: usize, choice: S::Choice) -> Spot {
        self.setting.spot(self.setting.assignment(choice))
    }

    fn slot(&self, path: &[S::Choice]) -> String {
        match self.engine.domains.len() {
            0 => "here".to_owned(),
            _ => format!("for {}", self.setting.variable(self.engine.levels[path.len()].variable)),
        }
    }

    fn objection(&self, path: &[S::Choice], choice: S::Choice) -> Objection {
        self.refusal(&self.assignments(path), self.setting.assignment(choice))
    }

    fn ruled_out(&self, path: &[S::Choice], spot: Spot) -> Option<Objection> {
        self.standing_against(&self.assignments(path), spot)
    }

    fn effect(&self, path: &[S::Choice], choice: S::Choice) -> Vec<Spot> {
        self.spots(self.engine.outcome(path.len(), self.setting.assignment(choice)).removed())
    }

    fn solution_length(&self) -> Option<usize> {
        Some(self.engine.domains.len())
    }

    fn portrait(&self, path: &[S::Choice]) -> Portrait {
        let mut path = self.assignments(path);
        path.sort_unstable_by_key(|assignment| assignment.variable);
        let labels: Vec<_> = path
            .iter()
            .map(|own| &*self.setting.model().variables[own.variable].labels[own.place])
            .collect();
        Portrait { line: self.setting.line(&labels), ..self.setting.portrait(&path) }
    }

    fn given(&self) -> &[S::Choice] {
        self.setting.given()
    }
}
