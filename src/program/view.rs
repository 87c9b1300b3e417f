//! What a step of a program looks like.

use std::ops::Range;
use std::time::Instant;

use super::follower::{Follower, Frame};
use super::recording::{Happening, Recording};
use super::shape::{Change, Choice};
use super::store::Id;
use super::value::{Value, printable};
use crate::readable::{counted, shortened, square};
use crate::scene::{
    Candidate, Code, Figure, Grid, Ground, Language, Mark, Notation, Picture, Portrait, Role,
    Scene, Sentence, Spot, Stack, StackFrame, StepView, Strip, TreeNode,
};
use crate::search::{Count, Counters, EventKind, Goal, Profile};
use crate::timeline::Cursor;

/// So much of a value, of the output and of the stack is shown.
const MOST_ITEMS: usize = 24;
const MOST_LINES: usize = 60;
const MOST_FRAMES: usize = 128;

impl Follower {
    /// The arguments that are single things.
    pub(super) fn arguments(frame: &Frame, recording: &Recording) -> Vec<Value> {
        let parameters = recording
            .functions
            .get(usize::from(frame.function))
            .map_or(&[][..], |function| &function.parameters);
        let scope = recording.scope(&frame.variables);
        let values = parameters
            .iter()
            .filter(|name| scope.contains(name))
            .map(|&name| recording.store.value_within(frame.variables[name], 3));
        values
            .filter(|value| {
                *value < Value::List(Vec::new())
                    || matches!(value, Value::Tuple(_)) && value.pair().is_some()
            })
            .collect()
    }

    fn call(frame: &Frame, recording: &Recording) -> String {
        recording.call(frame.function, &frame.variables)
    }

    /// What tells a call from its siblings, as a value and as a label.
    fn chosen(&self, frame: &Frame, recording: &Recording) -> (Value, String) {
        let int = |index: usize| Value::Int(index as i64);
        match (self.choice_of(frame, recording), self.shape.state) {
            (Some(Choice::Cell([row, column], value)), _) if self.shape.has_values => {
                let label = format!("{}={}", square(row, column), value.bare());
                (Value::Tuple(vec![int(row), int(column), value]), label)
            }
            (Some(Choice::Cell([row, column], _)), _) => {
                (Value::Tuple(vec![int(row), int(column)]), square(row, column))
            }
            (Some(Choice::Entry(index, _)), Some((_, Change::Entry))) => {
                (int(index), index.to_string())
            }
            (Some(Choice::Entry(_, value) | Choice::Item(value)), _) => {
                (value.clone(), shortened(&value.bare(), 40))
            }
            (Some(Choice::Nothing), _) => (Value::None, "skip".to_owned()),
            (None, _) if self.shape.function.is_none() => {
                (Value::Text(Self::call(frame, recording)), Self::call(frame, recording))
            }
            (None, _) => {
                let arguments = Value::Tuple(Self::arguments(frame, recording));
                let label = shortened(&arguments.to_string(), 40);
                (arguments, label)
            }
        }
    }

    /// The side of the board, if a list of columns is to be drawn as one.
    fn queens_side(&self, recording: &Recording) -> Option<usize> {
        let (root, (_, change)) =
            (&self.open[0].frame, self.shape.state.filter(|_| self.run.launch.is_about_queens)?);
        let mut named = ["n", "N", "size", "self.n", "self.size"]
            .into_iter()
            .filter_map(|name| root.variables.get(recording.names.get_index_of(name)?));
        let size =
            named.find_map(|&id| recording.store.value(id).number()).map(|size| size as usize);
        match change {
            Change::Slot(offset) => {
                Some(recording.store.length(root.state.own)?.saturating_sub(offset))
            }
            Change::Append | Change::Member => size,
            _ => None,
        }
        .filter(|side| (1..=64).contains(side))
    }

    /// The square that a call is about.
    fn square(&self, frame: &Frame, recording: &Recording) -> Option<[usize; 2]> {
        let first = i64::from(matches!(self.shape.state, Some((_, Change::Slot(1)))));
        let square = match self.choice_of(frame, recording) {
            Some(Choice::Cell(square, _)) => return Some(square),
            Some(Choice::Entry(_, value) | Choice::Item(value)) => value
                .pair()
                .or_else(|| Some([frame.state.depth as i64, value.number()? - first]))?,
            _ => {
                let arguments = Self::arguments(frame, recording);
                let numbers: Vec<_> = arguments
                    .iter()
                    .filter_map(|value| matches!(value, Value::Int(_)).then(|| value.number())?)
                    .collect();
                arguments.iter().find_map(Value::pair).or_else(|| numbers.first_chunk().copied())?
            }
        };
        Some([usize::try_from(square[0]).ok()?, usize::try_from(square[1]).ok()?])
    }

    /// The rows and columns of the state's picture, if it is a board.
    fn board_size(&self, recording: &Recording) -> Option<[usize; 2]> {
        let (store, own) = (&recording.store, self.open[0].frame.state.own);
        match self.shape.state? {
            (_, Change::Cell) => {
                Some([store.length(own)?, store.length(store.backward(own).next()?)?])
                    .filter(|size| !size.contains(&0))
            }
            _ => self.queens_side(recording).map(|side| [side; 2]),
        }
    }

    fn spot_of(&self, frame: &Frame, recording: &Recording) -> Option<Spot> {
        let ([rows, columns], [row, column]) =
            (self.board_size(recording)?, self.square(frame, recording)?);
        (row < rows && column < columns).then_some(row * columns + column)
    }

    fn describe(&self, frame: &Frame, recording: &Recording) -> Candidate {
        let label = self.chosen(frame, recording).1;
        let brief = label
            .rsplit_once('=')
            .filter(|_| self.shape.has_values)
            .map_or(&*label, |(_, value)| value)
            .to_owned();
        Candidate { label, brief, spot: self.spot_of(frame, recording).unwrap_or(0) }
    }

    /// The state as the program has it: what is left of earlier choices shows too.
    fn board(&self, variables: &[Id], event: Option<EventKind>, recording: &Recording) -> Figure {
        let role = event.map_or(Role::Chosen, Role::of);
        let Some((name, change)) = self.shape.state else {
            let labels = self.open[1..]
                .iter()
                .rev()
                .take(MOST_ITEMS)
                .rev()
                .map(|open| (self.chosen(&open.frame, recording).1, Role::Chosen));
            return Figure::strips(
                "Calls",
                vec![Strip::new("arguments, oldest first", None, labels)],
            );
        };
        let (title, value) = (&recording.names[name], recording.store.value(variables[name]));
        let Some([rows, columns]) = self.board_size(recording) else {
            let items = value.items().unwrap_or_else(|| vec![value.clone()]);
            let lit =
                match self.choice_of(self.subject(), recording).filter(|_| role != Role::Chosen) {
                    Some(Choice::Entry(index, _)) => Some(index),
                    Some(Choice::Item(item)) => items.iter().rposition(|other| *other == item),
                    _ => None,
                };
            let entry = |(index, item): (usize, &Value)| {
                (
                    shortened(&item.bare(), 16),
                    if Some(index) == lit || role == Role::Solution { role } else { Role::Plain },
                )
            };
            return Figure::strips(
                "State",
                vec![Strip::new(
                    title,
                    (change != Change::Member).then_some(0),
                    items.iter().enumerate().map(entry),
                )],
            );
        };
        let (first, is_queens) = (
            recording.store.value(self.open[0].frame.state.own).grid().unwrap_or_default(),
            self.run.launch.is_about_queens,
        );
        let box_side = Some(rows.isqrt()).filter(|side| {
            side * side == rows
                && rows == columns
                && self.shape.has_values
                && !is_queens
                && first.iter().flatten().any(|cell| cell.number() > Some(0))
        });
        let mut grid = Grid::new(
            rows,
            columns,
            box_side.map_or(Ground::Checkered, |side| Ground::Boxes([side; 2])),
        )
        .numbered(0);
        (grid.needs_text, grid.least_width) =
            (!is_queens, if self.shape.has_values { 3 } else { 2 });
        for (row, cells) in value
            .grid()
            .filter(|_| change == Change::Cell)
            .into_iter()
            .flatten()
            .enumerate()
            .take(rows)
        {
            for (column, cell) in
                cells.iter().enumerate().take(columns).filter(|(_, cell)| !cell.is_blank())
            {
                let is_given = first.get(row).and_then(|cells| cells.get(column)) == Some(cell);
                let mark = match (Mark::of(&cell.bare()), is_given) {
                    (Mark::Letter('#'), true) => Mark::Wall,
                    (_, false) if is_queens && !self.shape.has_values => Mark::Queen,
                    (mark, _) => mark,
                };
                grid.set(
                    row * columns + column,
                    mark,
                    if is_given && box_side.is_some() { Role::Given } else { Role::Plain },
                );
            }
        }
        let path = self.open[1..]
            .iter()
            .map(|open| (&*open.frame, event.map_or(Role::Chosen, Role::of_path)));
        let at_hand = matches!(event, Some(EventKind::Place | EventKind::Backtrack))
            .then(|| (self.subject(), role));
        for (spot, role) in path
            .chain(at_hand)
            .filter_map(|(frame, role)| Some((self.spot_of(frame, recording)?, role)))
        {
            let mark = match grid.cells[spot].mark {
                Mark::Empty if change != Change::Cell => Mark::Queen,
                Mark::Empty if self.shape.marks_itself => Mark::Disc,
                Mark::Empty if role != Role::Leaving => continue,
                mark => mark,
            };
            grid.set(spot, mark, role);
            grid.focus = Some(spot);
        }
        Figure::grid(title, grid)
    }

    fn stack(&self, event: Option<EventKind>, recording: &Recording) -> Stack {
        let frame = |frame: &Frame, role, is_root: bool| {
            let choice = self
                .choice_of(frame, recording)
                .filter(|_| !is_root)
                .map(|_| shortened(&self.chosen(frame, recording).1, 12));
            StackFrame::new(
                vec![shortened(&Self::call(frame, recording), 34), choice.unwrap_or_default()],
                role,
            )
        };
        let popped = (event == Some(EventKind::Backtrack))
            .then(|| frame(self.subject(), Role::Leaving, false));
        let role = |depth: usize| match event {
            Some(EventKind::Place | EventKind::Solution) if depth + 1 == self.open.len() => {
                event.map_or(Role::Chosen, Role::of)
            }
            _ if depth == 0 => Role::Muted,
            _ => Role::Chosen,
        };
        let open = self
            .open
            .iter()
            .enumerate()
            .skip(self.shape.places_roots.into())
            .rev()
            .take(MOST_FRAMES);
        let frames: Vec<_> = popped
            .into_iter()
            .chain(open.map(|(depth, open)| frame(&open.frame, role(depth), depth == 0)))
            .collect();
        let widest = shortened(&Self::call(&self.open[0].frame, recording), 34)
            .chars()
            .count()
            .max(5)
            .next_multiple_of(6);
        let headings = vec![format!("{:widest$}", "call"), "after".to_owned()];
        Stack {
            title: "Call stack",
            headings,
            frames,
            hidden: self.open.len().saturating_sub(MOST_FRAMES + 1),
            capacity: 12,
            saved_size: None,
        }
    }

    fn sentence(&self, recording: &Recording) -> Sentence {
        let (frame, cause) = (self.subject(), self.cause.filter(|cause| cause.line > 0));
        let (call, label) = (
            shortened(&Self::call(frame, recording), 44),
            shortened(&self.chosen(frame, recording).1, 24),
        );
        let line = cause.map_or(String::new(), |cause| format!(" in line {}", cause.line));
        let state = self.shape.state.map(|(name, _)| &recording.names[name]);
        let unwinding = recording.unwinding().unwrap_or_default();
        match (self.event, state.filter(|_| self.choice_of(frame, recording).is_some())) {
            (EventKind::Place, _) if self.run.launch.python.is_none() => Sentence::new(Role::Placed, format!("Place {label}")).then(format!(" at depth {}.", self.open.len() - 1)),
            (EventKind::Backtrack, _) if self.run.launch.python.is_none() => Sentence::new(Role::Leaving, "Backtrack").then(format!(": {label} is left behind.")),
            (EventKind::Place, Some(state)) => Sentence::new(Role::Placed, format!("Choose {label}")).then(format!(" in {state}, and call {call}{line}.")),
            (EventKind::Place, None) => Sentence::new(Role::Placed, format!("Call {call}")).then(format!("{line}.")),
            (EventKind::Solution, _) => Sentence::solution(self.counters).then(format!(": {call} reports {}.", shortened(&self.portrait_in(recording).line, 70))),
            (EventKind::Backtrack, _) if unwinding.contains(&(self.next - 1)) => {
                let error = Sentence::new(Role::Rejected, "Error");
                match recording.complaint().filter(|_| unwinding.start == self.next - 1) {
                    Some(complaint) => error.then(format!(" in {call}: {complaint}.")),
                    None => error.then(format!(": it is not caught, so {call} ends too{}.", line.replacen(' ', ", ", 1))),
                }
            }
            (EventKind::Backtrack, state) => {
                let value = self.cause.map(|cause| recording.store.value_within(cause.value, 4)).filter(|value| *value != Value::None);
                let value = value.map_or(String::new(), |value| format!(" {}", shortened(&value.to_string(), 24)));
                let undo = state.map_or(String::new(), |_| format!(" That ends the search below {label}."));
                Sentence::new(Role::Leaving, "Backtrack").then(format!(": {call} returns{value}{line}.{undo}"))
            }
            (EventKind::Done, _) => match recording.complaint() {
                Some(complaint) => Sentence::new(Role::Rejected, "Stopped").then(format!(": {complaint}.")),
                None => Sentence::new(Role::Chosen, "Done").then(format!(": the program has ended, after {} and {}.", counted(self.counters.placements, "call"), counted(self.counters.solutions, "solution"))),
            },
            _ => Sentence::new(Role::Chosen, "Start").then(match (self.shape.function, state) {
                (None, _) => ": no function calls itself here, so every call is a step. i goes line by line.".to_owned(),
                (_, Some(state)) => format!(": each step is a call of {call} or its return, and the choices show in {state}. i goes line by line."),
                (_, None) => format!(": each step is a call of {call} or its return. No variable shows its choices; --variable names one."),
            }),
        }
    }

    fn portrait_in(&self, recording: &Recording) -> Portrait {
        let chosen = self.open[1..]
            .iter()
            .filter(|open| self.choice_of(&open.frame, recording) != Some(Choice::Nothing));
        let labels: Vec<_> = chosen.map(|open| self.chosen(&open.frame, recording).1).collect();
        Portrait::of_line(if labels.is_empty() { vec!["nothing".to_owned()] } else { labels }, " ")
    }

    fn scene_at(
        &self,
        variables: &[Id],
        printed: usize,
        event: Option<EventKind>,
        line: u32,
        recording: &Recording,
    ) -> Scene {
        let is_elsewhere = |name: usize| self.shape.state.is_some_and(|(state, _)| state == name);
        let row = |name: usize| {
            let (value, before) = (
                recording.store.value_within(variables[name], MOST_ITEMS),
                self.marks[1].1.get(name),
            );
            let role = if before == Some(&variables[name]) { Role::Plain } else { Role::Given };
            Sentence::new(Role::Muted, format!("{} = ", printable(&recording.names[name])))
                .with(role, shortened(&value.to_string(), 120))
        };
        // Globals come first in the scope, and matter least.
        let rows = recording
            .scope(variables)
            .into_iter()
            .rev()
            .filter(|&name| !is_elsewhere(name))
            .take(MOST_LINES)
            .map(row)
            .collect();
        let start = (printed.saturating_sub(1 << 13)..printed)
            .find(|&at| recording.output.is_char_boundary(at));
        let recent = &recording.output[start.unwrap_or(printed)..printed];
        let mut output: Vec<_> = recent
            .lines()
            .rev()
            .take(MOST_LINES)
            .map(|line| Sentence::plain(printable(line)))
            .collect();
        output.reverse();
        let current = (line as usize).checked_sub(1).filter(|&line| line < self.run.source.len());
        Scene {
            board: self.board(variables, event, recording),
            state: Figure::new("Variables", Picture::Text(rows)),
            stack: self.stack(event, recording),
            code: Code {
                language: Language::Python,
                is_numbered: true,
                lines: self.run.source.clone(),
                current,
                variables: Vec::new(),
            },
            sentence: self.sentence(recording),
            tally: None,
            output: Some(output),
        }
    }

    /// The events of the lines that ran since the step before.
    fn lines(&self, recording: &Recording) -> Vec<usize> {
        (self.marks[1].0..self.next)
            .filter(|&at| recording.events[at].what == Happening::Line)
            .collect()
    }

    fn tree_node(&self, frame: &Frame, recording: &Recording) -> TreeNode {
        let Counters { step, placements, solutions, .. } = frame.counters;
        TreeNode {
            text: self.chosen(frame, recording).1,
            step,
            number: placements,
            found_before: solutions,
            ..TreeNode::default()
        }
    }
}

impl StepView for Follower {
    fn scene(&self) -> Scene {
        self.scene_at(
            &self.variables,
            self.printed,
            Some(self.event),
            self.cause.map_or(0, |cause| cause.line),
            &self.run.recording(),
        )
    }

    fn choice(&self) -> Option<Candidate> {
        matches!(self.event, EventKind::Place | EventKind::Backtrack)
            .then(|| self.describe(self.subject(), &self.run.recording()))
    }

    fn path(&self, depths: Range<usize>) -> Vec<Candidate> {
        let recording = self.run.recording();
        depths.map(|depth| self.describe(&self.open[depth + 1].frame, &recording)).collect()
    }

    fn write_choice(&self, depth: Option<usize>, notation: Notation, out: &mut Vec<u8>) {
        let own =
            matches!(self.event, EventKind::Place | EventKind::Backtrack).then(|| self.subject());
        let frame = depth.map(|depth| &*self.open[depth + 1].frame).or(own);
        let (value, label) = frame.map_or((Value::None, String::new()), |frame| {
            self.chosen(frame, &self.run.recording())
        });
        out.extend(
            if notation == Notation::Json { value.json().to_string() } else { label }.bytes(),
        );
    }

    fn details(&self) -> usize {
        self.lines(&self.run.recording()).len()
    }

    fn detail(&self, index: usize) -> Scene {
        let recording = self.run.recording();
        let (mut earlier, at) = (self.clone(), self.lines(&recording)[index]);
        let ((first, mut variables, printed), line) =
            (self.marks[1].clone(), recording.events[at].line);
        recording.apply(first..at + 1, &mut variables);
        let printed = recording.events[first..at]
            .iter()
            .rfind(|event| event.what == Happening::Print)
            .map_or(printed, |event| event.line as usize);
        // The lines ran before this step began or ended its call.
        match (self.event, self.top().finished.last()) {
            (EventKind::Place, _) => drop(earlier.open.pop()),
            (EventKind::Backtrack, Some((frame, _))) => earlier.open.push(super::follower::Open {
                frame: frame.clone(),
                finished: Vec::new(),
                has_reported: false,
            }),
            _ => {}
        }
        earlier.event = EventKind::Start;
        let text = self.run.source.get(line as usize - 1).map_or("", |text| text.trim());
        let sentence = Sentence::new(Role::Asked, format!("Line {line}"))
            .then(format!(" is next: {}", shortened(text, 120)));
        Scene { sentence, ..earlier.scene_at(&variables, printed, None, line, &recording) }
    }

    fn node(&self, depth: usize) -> TreeNode {
        TreeNode {
            has_reported: self.open[depth].has_reported,
            ..self.tree_node(&self.open[depth].frame, &self.run.recording())
        }
    }

    fn finished_nodes(&self, depth: usize) -> Vec<TreeNode> {
        let recording = self.run.recording();
        self.open[depth]
            .finished
            .iter()
            .map(|(frame, ending)| TreeNode {
                ending: Some(*ending),
                ..self.tree_node(frame, &recording)
            })
            .collect()
    }

    fn portrait(&self) -> Portrait {
        self.portrait_in(&self.run.recording())
    }
}

impl Cursor for Follower {
    fn fork(&self) -> Box<dyn Cursor> {
        Box::new(self.clone())
    }

    fn step(&mut self) -> bool {
        self.event != EventKind::Done
            && self.walk(Goal::step(self.counters.step + 1), Count::MAX, None)
    }

    fn advance(&mut self, goal: Goal, pause_step: Count, deadline: Option<Instant>) -> bool {
        self.walk(goal, pause_step, deadline)
    }

    fn event(&self) -> EventKind {
        self.event
    }

    fn counters(&self) -> Counters {
        self.counters
    }

    fn depth(&self) -> usize {
        self.open.len() - 1
    }

    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn bytes(&self) -> usize {
        let frame = size_of::<Frame>() + size_of_val(&self.variables[..]);
        self.open.iter().map(|open| frame * (1 + open.finished.len())).sum::<usize>() + 3 * frame
    }
}
