//! All that a program has done so far.

use std::ops::Range;

use indexmap::IndexSet;

use super::store::{Id, Store};

/// What a recording may take, and the output in it.
const MOST_BYTES: usize = 200 << 20;
const MOST_OUTPUT: usize = 8 << 20;
/// A program is ended after this many seconds without a call or a return.
pub const PATIENCE: u64 = 5;

const LONGEST_ARGUMENT: usize = 12;
const LONGEST_CALL: usize = 34;

/// The index of a variable's name.
pub type Name = usize;
/// The variable that lists the names of those in scope.
pub const SCOPE: Name = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Call,
    Return,
    Yield,
    /// A line is about to run.
    Line,
    Print,
    End,
}

#[derive(Clone, Copy)]
pub struct Event {
    pub what: Happening,
    pub function: u16,
    /// From 1; 0 if unknown. For a call, the caller's. For a print, the length of the output.
    pub line: u32,
    /// What is returned or yielded.
    pub value: Id,
    changes_end: u32,
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<Name>,
}

/// Why a program ended before its time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Exception {
        kind: String,
        message: String,
    },
    Stuck,
    Flood,
    Full,
    /// How its process ended.
    Died(String),
    /// Why it could not be run or followed.
    Unfit(String),
}

pub struct Recording {
    pub store: Store,
    pub names: IndexSet<String>,
    pub functions: Vec<Function>,
    pub events: Vec<Event>,
    changes: Vec<(u32, Id)>,
    /// The value of each variable after the last event.
    pub latest: Vec<Id>,
    pub output: String,
    pub calls: usize,
    pub failure: Option<Failure>,
}

impl Default for Recording {
    fn default() -> Self {
        let (names, latest) = ([String::new()].into(), vec![Id::default()]);
        let (functions, events, changes, output) = Default::default();
        Self {
            store: Store::default(),
            names,
            functions,
            events,
            changes,
            latest,
            output,
            calls: 0,
            failure: None,
        }
    }
}

impl Recording {
    pub fn name(&mut self, name: &str) -> Name {
        self.names.get_index_of(name).unwrap_or_else(|| {
            self.latest.push(Id::default());
            self.names.insert_full(name.to_owned()).0
        })
    }

    /// Changes a variable as of the next event.
    pub fn set(&mut self, name: Name, value: Id) {
        if std::mem::replace(&mut self.latest[name], value) != value {
            self.changes.push((name as u32, value));
        }
    }

    pub fn push(&mut self, what: Happening, function: u16, line: u32, value: Id) {
        if self.has_ended() {
            return;
        }
        self.calls += usize::from(what == Happening::Call);
        self.events.push(Event {
            what,
            function,
            line,
            value,
            changes_end: self.changes.len() as u32,
        });
        let bytes =
            self.store.bytes() + size_of_val(&self.events[..]) + size_of_val(&self.changes[..]);
        if bytes > MOST_BYTES && what != Happening::End {
            self.end(Some(Failure::Full), line, Id::default());
        }
    }

    pub fn print(&mut self, text: &str) {
        let room = text.len().min(MOST_OUTPUT.saturating_sub(self.output.len()) + 4);
        self.output.push_str((0..=room).rev().find_map(|end| text.get(..end)).unwrap_or_default());
        self.push(Happening::Print, 0, self.output.len() as u32, Id::default());
        if self.output.len() > MOST_OUTPUT {
            self.end(Some(Failure::Flood), 0, Id::default());
        }
    }

    pub fn end(&mut self, failure: Option<Failure>, line: u32, result: Id) {
        if !self.has_ended() {
            self.failure = failure;
            self.push(Happening::End, 0, line, result);
        }
    }

    pub fn has_ended(&self) -> bool {
        self.events.last().is_some_and(|last| last.what == Happening::End)
    }

    /// Brings some variables forward over these events.
    pub fn apply(&self, events: Range<usize>, variables: &mut Vec<Id>) {
        let [first, last] = [events.start, events.end].map(|at| {
            at.checked_sub(1).map_or(0, |before| self.events[before].changes_end as usize)
        });
        variables.resize(self.names.len(), Id::default());
        for &(name, value) in &self.changes[first..last] {
            variables[name as usize] = value;
        }
    }

    /// The variables that are in scope.
    pub fn scope(&self, variables: &[Id]) -> Vec<Name> {
        let names = self.store.items(variables.get(SCOPE).copied().unwrap_or_default()).into_iter();
        names.filter_map(|name| self.names.get_index_of(&self.store.value(name).bare())).collect()
    }

    /// A call as it would be typed. Where that is long, the longest values give way to their names.
    pub fn call(&self, function: u16, variables: &[Id]) -> String {
        let Some(function) = self.functions.get(usize::from(function)) else {
            return "the program".to_owned();
        };
        let scope = self.scope(variables);
        let names: Vec<_> =
            function.parameters.iter().filter(|name| scope.contains(name)).collect();
        let mut arguments: Vec<_> = names
            .iter()
            .map(|&&name| self.store.value_within(variables[name], 6).to_string())
            .collect();
        loop {
            let call = format!("{}({})", function.name, arguments.join(", "));
            let length = |index: &usize| arguments[*index].chars().count();
            let shrinks = |index: &usize| {
                let name = &self.names[*names[*index]];
                arguments[*index] != *name
                    && (length(index) > LONGEST_ARGUMENT
                        || call.chars().count() > LONGEST_CALL && length(index) > name.len())
            };
            let Some(longest) = (0..names.len()).filter(shrinks).max_by_key(length) else {
                return call;
            };
            arguments[longest].clone_from(&self.names[*names[longest]]);
        }
    }

    /// The events of the calls that an exception ended, the one that raised it first.
    pub fn unwinding(&self) -> Option<Range<usize>> {
        let (end, before) = self
            .events
            .split_last()
            .filter(|_| matches!(self.failure, Some(Failure::Exception { .. })))?;
        let returns =
            (0..before.len()).rev().take_while(|&at| before[at].what == Happening::Return);
        Some(returns.filter(|&at| before[at].line == end.line).last()?..before.len())
    }

    /// What went wrong and what to do, if the program ended badly.
    pub fn complaint(&self) -> Option<String> {
        let line = self
            .events
            .last()
            .filter(|end| end.line > 0)
            .map_or(String::new(), |end| format!(" in line {}", end.line));
        Some(match self.failure.as_ref()? {
            Failure::Exception { kind, message } => match kind.as_str() {
                "EOFError" => {
                    format!("the program waits for input{line}; give it with --input TEXT")
                }
                "RecursionError" => format!(
                    "the recursion never ends{line}: each call must come nearer to a base case"
                ),
                "MemoryError" => format!("the program ran out of memory{line}"),
                _ => format!("the program failed{line} with {kind}: {message}"),
            },
            Failure::Stuck => format!(
                "the program was stopped{line}, after {PATIENCE} seconds without a call: it may be in an endless loop"
            ),
            Failure::Flood => {
                format!("the program was stopped after printing {} MB", MOST_OUTPUT >> 20)
            }
            Failure::Full => format!(
                "the program was stopped after {} calls, which fill the {} MB kept for them; try a smaller case",
                crate::readable::grouped(self.calls),
                MOST_BYTES >> 20
            ),
            Failure::Died(how) => format!("the program ended with {how}"),
            Failure::Unfit(why) => why.clone(),
        })
    }
}
