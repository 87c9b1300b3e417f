//! Coloring a graph so that no edge joins two vertices of one color.

mod vertices;

use crate::constraints::model::{MOST_CONSTRAINTS, MOST_VARIABLES};
use crate::instance::{GraphFile, Source};
use crate::prelude::*;
use crate::scene::{Cell, Network, Picture, picked};
use crate::search::totals;

const FORBIDDEN: i32 = 1 << 16;
const COLORED: i32 = 1 << 30;
/// Longer names are cut in sentences and tables, and whole in traces and solutions.
const NAME_IN_SENTENCE: usize = 16;
const NAME_IN_TABLE: usize = 8;
/// The table of forbidden colors lists this many vertices, around the step.
const WINDOW: usize = 64;

pub const ENTRY: CatalogEntry = CatalogEntry {
    name: "coloring",
    about: "Color a graph so neighbors differ",
    algorithms: &[
        algorithm!("in-order", "Colors the vertices in the order of the file", |task| {
            Coloring::new(task, false)
        }),
        algorithm!("dsatur", "Colors the vertex with the most forbidden colors first", |task| {
            Coloring::new(task, true)
        }),
        Algorithm::PLAIN,
        Algorithm::BACKJUMP,
        Algorithm::FORWARD,
        Algorithm::ARC,
    ],
    examples: &["", "--colors 4 --algorithm dsatur"],
    arguments: || {
        let colors = arguments::number("colors", "How many colors", 1..=255).long("colors");
        [GraphFile::arguments(), vec![colors.value_name("K").default_value("3")]].concat()
    },
    read: |arguments| {
        let source = GraphFile::read(arguments, include_str!("../../../assets/samples/graph.txt"))?;
        Ok(Arc::new(GraphAndColors { source, colors: arguments.get("colors").unwrap_or(1) }))
    },
};

/// A vertex and a color, both from 0. On screen and in text, colors count from 1.
type Paint = (u16, u8);

struct GraphAndColors {
    source: Source<GraphFile>,
    colors: usize,
}

#[derive(Clone)]
struct Coloring {
    graph: Arc<GraphFile>,
    colors: usize,
    most_forbidden_first: bool,
    color_of: Vec<Option<u8>>,
    /// For each vertex and color, the neighbors that have the color.
    blockers: Vec<u16>,
    /// For each vertex, its forbidden colors in units of [`FORBIDDEN`], plus its neighbors, less
    /// [`COLORED`] if it is. One number each makes the search for the largest a vector loop.
    urgency: Vec<i32>,
    /// The vertex that each depth colors.
    order: Vec<u16>,
}

impl Coloring {
    fn new(GraphAndColors { source, colors }: &GraphAndColors, most_forbidden_first: bool) -> Self {
        let neighbors = &source.puzzle.picture.neighbors;
        let mut coloring = Self {
            graph: source.puzzle.clone(),
            colors: *colors,
            most_forbidden_first,
            color_of: vec![None; neighbors.len()],
            blockers: vec![0; neighbors.len() * colors],
            urgency: neighbors.iter().map(|near| near.len() as i32).collect(),
            order: Vec::new(),
        };
        coloring.choose_vertex();
        coloring
    }

    /// Ties go to the vertex with the most neighbors, and then to the first.
    #[inline]
    fn choose_vertex(&mut self) {
        let mut vertex = self.order.len();
        if self.most_forbidden_first {
            let most = self.urgency.iter().copied().max().unwrap_or(0);
            vertex = self.urgency.iter().position(|&urgency| urgency == most).unwrap_or(0);
        }
        self.order.push(vertex as u16);
    }

    #[inline]
    fn blockers(&self, vertex: usize, color: u8) -> u16 {
        self.blockers[vertex * self.colors + usize::from(color)]
    }

    fn network(&self) -> Network {
        Network {
            longest_value: self.colors.to_string().len() as u16,
            ..self.graph.picture.clone()
        }
    }

    fn vertex(&self, vertex: impl Into<usize>, longest: usize) -> String {
        readable::shortened(&self.graph.picture.names[vertex.into()], longest)
    }

    fn neighbors(&self, vertex: u16) -> impl Iterator<Item = usize> {
        self.graph.picture.neighbors[usize::from(vertex)].iter().copied()
    }

    /// Which vertex comes after `depth` others, and why.
    fn next_vertex(&self, depth: usize) -> String {
        if depth == self.color_of.len() {
            return "No vertex is left.".to_owned();
        }
        let (name, urgency) = (
            self.vertex(self.order[depth], NAME_IN_SENTENCE),
            self.urgency[usize::from(self.order[depth])],
        );
        let score = counted(urgency / FORBIDDEN, "forbidden color");
        let tied = || {
            self.urgency
                .iter()
                .filter(|&&other| other >= 0 && other / FORBIDDEN == urgency / FORBIDDEN)
        };
        let is_still_tied = tied().filter(|&&other| other == urgency).count() > 1;
        let tie_break = if is_still_tied {
            "is the first with most neighbors"
        } else {
            "has the most neighbors"
        };
        match self.most_forbidden_first {
            true => picked(&name, "most", tied().count(), tie_break, &score),
            false => format!("Next is vertex {name}, with {score}."),
        }
    }
}

impl Problem for Coloring {
    type Choice = Paint;

    #[inline]
    fn candidate(&self, path: &[Paint], after: Option<Paint>) -> Option<Paint> {
        let color = after.map_or(0, |(_, color)| color + 1);
        (usize::from(color) < self.colors).then(|| (self.order[path.len()], color))
    }

    #[inline]
    fn accepts(&self, _: &[Paint], (vertex, color): Paint) -> bool {
        self.blockers(vertex.into(), color) == 0
    }

    #[inline]
    fn is_solution(&self, path: &[Paint]) -> bool {
        path.len() == self.color_of.len()
    }

    #[inline]
    fn apply(&mut self, _: &[Paint], (vertex, color): Paint) {
        self.color_of[usize::from(vertex)] = Some(color);
        self.urgency[usize::from(vertex)] -= COLORED;
        for &near in &self.graph.picture.neighbors[usize::from(vertex)] {
            let blockers = &mut self.blockers[near * self.colors + usize::from(color)];
            self.urgency[near] += FORBIDDEN * i32::from(*blockers == 0);
            *blockers += 1;
        }
        self.choose_vertex();
    }

    #[inline]
    fn undo(&mut self, _: &[Paint], (vertex, color): Paint) {
        self.color_of[usize::from(vertex)] = None;
        self.urgency[usize::from(vertex)] += COLORED;
        for &near in &self.graph.picture.neighbors[usize::from(vertex)] {
            let blockers = &mut self.blockers[near * self.colors + usize::from(color)];
            *blockers -= 1;
            self.urgency[near] -= FORBIDDEN * i32::from(*blockers == 0);
        }
        self.order.pop();
    }

    /// Choosing a vertex looks at them all.
    fn steps_per_slice(&self) -> usize {
        if self.most_forbidden_first && self.urgency.len() > 1000 {
            5_000_000 / self.urgency.len()
        } else {
            usize::MAX
        }
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.blockers[..]) + 8 * self.color_of.len()
    }
}

impl Explain for Coloring {
    const WORDING: Wording = Wording {
        piece: "color",
        candidate: "color",
        place: "Use {}",
        leave: "{} is taken back",
        next: "Which color does the vertex with the ? get next?",
        culprit: "Which neighbor has that color?",
        freed: "Which uncolored neighbors may then take that color again?",
        legend: "Each line gives a vertex, its color if it has one, and its neighbors.",
        ..Wording::USUAL
    };

    fn aim(&self) -> String {
        format!("give {} to the vertices, so that neighbors differ", counted(self.colors, "color"))
    }

    fn label(&self, (vertex, color): Paint) -> String {
        format!("{}={}", self.graph.picture.names[usize::from(vertex)], color + 1)
    }

    fn brief(&self, (_, color): Paint) -> String {
        (color + 1).to_string()
    }

    fn node_text(&self, _: &[Paint], paint: Paint) -> String {
        self.label(paint)
    }

    fn name(&self, _: usize, (vertex, color): Paint) -> String {
        format!("color {} for {}", color + 1, self.vertex(vertex, NAME_IN_SENTENCE))
    }

    fn spot(&self, _: usize, (vertex, _): Paint) -> Spot {
        vertex.into()
    }

    fn slot(&self, path: &[Paint]) -> String {
        format!("for {}", self.vertex(self.order[path.len()], NAME_IN_SENTENCE))
    }

    fn objection(&self, _: &[Paint], (vertex, color): Paint) -> Objection {
        let culprits: Vec<_> =
            self.neighbors(vertex).filter(|&near| self.color_of[near] == Some(color)).collect();
        let mut names: Vec<_> =
            culprits.iter().take(3).map(|&near| self.vertex(near, NAME_IN_SENTENCE)).collect();
        names.extend((culprits.len() > 3).then(|| format!("{} more", culprits.len() - 3)));
        let (who, has) = if names.len() == 1 {
            ("its neighbor ", " has it")
        } else {
            ("its neighbors ", " have it")
        };
        Objection::new(culprits, Sentence::plain(who).list(Role::Culprit, &names).then(has))
    }

    fn ruled_out(&self, _: &[Paint], vertex: Spot) -> Option<Objection> {
        let culprits: Vec<_> =
            self.neighbors(vertex as u16).filter(|&near| self.color_of[near].is_some()).collect();
        let has = |&near: &usize| {
            Some(format!(
                "{} has color {}",
                self.vertex(near, NAME_IN_SENTENCE),
                self.color_of[near]? + 1
            ))
        };
        let names: Vec<_> = culprits.iter().filter_map(has).take(4).collect();
        (!names.is_empty()).then(|| {
            Objection::new(culprits, Sentence::plain("next to it, ").list(Role::Culprit, &names))
        })
    }

    fn effect(&self, _: &[Paint], (vertex, color): Paint) -> Vec<Spot> {
        let own = u16::from(self.color_of[usize::from(vertex)].is_some());
        self.neighbors(vertex)
            .filter(|&near| self.color_of[near].is_none() && self.blockers(near, color) == own)
            .collect()
    }

    fn solution_length(&self) -> Option<usize> {
        Some(self.color_of.len())
    }
}

impl Depict for Coloring {
    fn program(&self) -> Program<'_> {
        let program = if self.most_forbidden_first {
            program!("coloring-dsatur", "coloring")
        } else {
            program!("coloring-in-order", "coloring")
        };
        program.when("tightest_first", self.most_forbidden_first).with(|| {
            let mut data = self.graph.data();
            data["colors"] = self.colors.into();
            data
        })
    }

    fn variables(step: &Step<Self>) -> Value {
        step.event.choice().map_or(Value::Null, |(v, color)| json!({ "v": v, "color": color + 1 }))
    }

    fn board(step: &Step<Self>) -> Figure {
        let mut network = step.problem.network();
        step.draw_on_network(&mut network, |_, (_, color)| Mark::Number(u16::from(color) + 1));
        Figure::new("Graph", Picture::Network(network))
    }

    /// The colors that each vertex has or may not take.
    fn state(step: &Step<Self>) -> Figure {
        let (this, colors) = (step.problem, step.problem.colors);
        let focus = step
            .event
            .choice()
            .or(step.path.last().copied())
            .map_or(0, |(vertex, _)| usize::from(vertex));
        let first = (focus / WINDOW * WINDOW).min(this.color_of.len().saturating_sub(WINDOW));
        let vertices = first..this.color_of.len().min(first + WINDOW);
        let mut grid = Grid::new(vertices.len(), colors, Ground::Flat).numbered(1);
        grid.row_labels =
            vertices.clone().map(|vertex| this.vertex(vertex, NAME_IN_TABLE)).collect();
        grid.needs_text = true;
        for (spot, Cell { mark, role }) in grid.cells.iter_mut().enumerate() {
            let (vertex, color) = (first + spot / colors, (spot % colors) as u8);
            (*mark, *role) = match this.color_of[vertex] {
                Some(own) if own == color => (Mark::Disc, step.path_role()),
                Some(_) => (Mark::Empty, Role::Attacked),
                None if this.blockers(vertex, color) > 0 => (Mark::Dot, Role::Attacked),
                None => (Mark::Empty, Role::Plain),
            };
            match step.event.choice().filter(|paint| paint.1 == color) {
                Some(_) if step.spot() == Some(vertex) => {
                    (*role, grid.focus) = (step.role(), Some(spot));
                }
                Some(_) if step.cause().culprits().contains(&vertex) => *role = Role::Culprit,
                Some(_) if step.cause().changed().contains(&vertex) => *role = step.change_role(),
                _ => {}
            }
        }
        Figure::grid("Forbidden", grid)
    }

    fn stack(step: &Step<Self>) -> Stack {
        let fields = |_, paint: Paint| {
            vec![step.problem.vertex(paint.0, NAME_IN_TABLE), step.problem.brief(paint)]
        };
        step.stack(&["  vertex", "color"], fields)
    }

    fn remark(step: &Step<Self>) -> Option<Sentence> {
        let next = || step.problem.next_vertex(step.path.len());
        Some(Sentence::plain(match step.event {
            Event::Start => next(),
            Event::Place(_) => format!("it is free. {}", next()),
            Event::Solution => {
                "every vertex has a color, and no edge joins two of the same.".to_owned()
            }
            _ => return None,
        }))
    }
}

impl Instance for GraphAndColors {
    fn title(&self) -> String {
        format!("{}, {}", self.source.name_or("coloring"), counted(self.colors, "color"))
    }

    fn constrained(&self, strategy: Strategy) -> Option<Box<dyn Cursor>> {
        Some(Solver::start(vertices::Vertices::new(Coloring::new(self, false)), strategy))
    }

    fn refusal(&self, algorithm: &Algorithm) -> Option<String> {
        let neighbors = &self.source.puzzle.picture.neighbors;
        let is_large = neighbors.len() > MOST_VARIABLES
            || neighbors.iter().map(Vec::len).sum::<usize>() > 2 * MOST_CONSTRAINTS;
        (is_large && algorithm.name.parse::<Strategy>().is_ok()).then(|| {
            format!(
                "{} takes {} vertices and {} edges at most; use dsatur",
                algorithm.name,
                readable::grouped(MOST_VARIABLES),
                readable::grouped(MOST_CONSTRAINTS)
            )
        })
    }

    fn summary(&self) -> Option<String> {
        Some(self.source.puzzle.summary.clone())
    }

    fn remark(&self) -> Option<String> {
        self.source.puzzle.remark.clone()
    }

    fn count(&self, progress: Progress) -> Option<Count> {
        Some(totals(&Coloring::new(self, true), progress).counters.solutions)
    }
}
