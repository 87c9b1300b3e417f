//! A constraint problem from a `MiniZinc` file.

use std::path::PathBuf;

use clap::{Arg, ArgAction};
use unicode_width::UnicodeWidthStr;

use crate::constraints::{self, Assignment, Constraints, Domain, Setting};
use crate::formats::minizinc;
use crate::prelude::*;
use crate::scene::{Network, Picture};

pub const SAMPLES: [(&str, &str); 4] = [
    ("australia", include_str!("../../assets/samples/australia.mzn")),
    ("money", include_str!("../../assets/samples/money.mzn")),
    ("zebra", include_str!("../../assets/samples/zebra.mzn")),
    ("timetable", include_str!("../../assets/samples/timetable.mzn")),
];
const DEFINE: &str = "define";
const LONGEST_VALUE: usize = 8;

pub const ENTRY: CatalogEntry = CatalogEntry {
    name: "model",
    about: "Solve a constraint model in MiniZinc",
    algorithms: &[
        Algorithm::FORWARD,
        Algorithm::strategy("forward+mrv", "As forward, the variable with the fewest values first"),
        Algorithm::ARC,
        Algorithm::PLAIN,
        Algorithm::BACKJUMP,
    ],
    examples: &["australia", "zebra --algorithm arc+mrv", "timetable"],
    arguments: || {
        let files = Arg::new(arguments::FILE)
            .num_args(1..)
            .value_parser(clap::value_parser!(PathBuf))
            .value_hint(clap::ValueHint::FilePath);
        let define =
            Arg::new(DEFINE).long(DEFINE).short('D').value_name("DATA").action(ArgAction::Append);
        vec![
            files.help(
                "A .mzn file and any .dzn files, or a sample: australia, money, zebra or timetable",
            ),
            define.help("Data for the model, as in 'n=8'; repeatable"),
        ]
    },
    read,
};

#[derive(Clone)]
struct ModelFile {
    title: String,
    remarks: Vec<String>,
    constraints: Arc<Constraints>,
    graph: Network,
}

fn read(arguments: &Arguments) -> Result<Arc<dyn Instance>, ArgumentError> {
    let mut words: Vec<PathBuf> = arguments.all(arguments::FILE);
    words.sort_by_key(|word| word.extension().is_some_and(|extension| extension == "dzn"));
    words.extend(words.is_empty().then(|| SAMPLES[0].0.into()));
    let load = |word: &PathBuf| {
        Ok((word.display().to_string(), arguments.file_or_sample(word, &SAMPLES)?.1))
    };
    let mut texts = words.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    texts.extend(arguments.all(DEFINE).into_iter().map(|text| ("-D".to_owned(), text)));
    let mut texts = texts.iter().map(|(name, text)| minizinc::Text { name, text });
    let model = texts.next().expect("there is a sample at least");
    let minizinc::Read { model, remarks } =
        minizinc::read(model, &texts.collect::<Vec<_>>()).map_err(ArgumentError::Input)?;
    let constraints = Constraints::new(model);
    let variables = &constraints.model.variables;
    let widest = variables
        .iter()
        .flat_map(|variable| variable.labels.iter())
        .map(|label| label.width())
        .max();
    let graph = Network {
        labels: Some(variables.iter().map(|variable| variable.labels.clone()).collect()),
        longest_value: widest.unwrap_or(1).min(LONGEST_VALUE) as u16,
        ..Network::new(
            variables.iter().map(|variable| variable.name.clone()).collect(),
            constraints.neighbors(),
        )
    };
    let title = readable::as_title(&words[0].file_name().unwrap_or_default().to_string_lossy(), 24);
    Ok(Arc::new(ModelFile { title, remarks, constraints: constraints.into(), graph }))
}

impl Setting for ModelFile {
    /// A variable by its place in the model, and its value.
    type Choice = (usize, i64);
    const WORDING: Wording = Wording {
        piece: "value",
        candidate: "value",
        place: "Set {}",
        next: "Which value does the variable with the ? get next?",
        culprit: "Which other variable stands in its way?",
        freed: "Which other variables get a value back?",
        legend: "A graph is listed by its variables, each with its value and its neighbors. A table's cells are named (row,column).",
        ..Wording::USUAL
    };

    fn constraints(&self) -> &Arc<Constraints> {
        &self.constraints
    }

    fn choice(&self, Assignment { variable, place }: Assignment) -> (usize, i64) {
        (variable, self.model().variables[variable].values[place])
    }

    fn assignment(&self, (variable, value): (usize, i64)) -> Assignment {
        Assignment {
            variable,
            place: self.model().variables[variable].values.partition_point(|&other| other < value),
        }
    }

    fn aim(&self) -> String {
        format!(
            "{}, under {}",
            counted(self.model().variables.len(), "variable"),
            counted(self.model().constraints.len(), "constraint")
        )
    }

    fn board(&self, _: &[Assignment], domains: Option<&[Domain]>) -> Figure {
        let Some([rows, columns]) = self.model().grid.clone() else {
            return Figure::new("Constraint graph", Picture::Network(self.graph.clone()));
        };
        let widest =
            columns.iter().map(|label| label.width().min(LONGEST_VALUE)).max().unwrap_or(1);
        let mut grid =
            Grid::new(rows.len(), columns.len(), Ground::Boxes([rows.len(), columns.len()]));
        grid.words = Some(self.graph.labels.clone().unwrap_or_default());
        (grid.row_labels, grid.column_labels) = (rows, columns);
        (grid.needs_text, grid.least_width) =
            (true, self.graph.longest_value.max(widest as u16).max(2) + 1);
        for (cell, (variable, domain)) in
            self.model().variables.iter().zip(domains.into_iter().flatten()).enumerate()
        {
            let digits = domain.places().map(|place| {
                variable.labels[place]
                    .parse::<u8>()
                    .ok()
                    .filter(|digit| (1..=9).contains(digit))
                    .map(|digit| 1 << digit)
            });
            grid.set(
                cell,
                digits.sum::<Option<u32>>().map_or(Mark::Empty, Mark::Pencil),
                Role::Muted,
            );
        }
        Figure::grid("Grid", grid)
    }

    fn mark(&self, assignment: Assignment) -> Mark {
        Mark::Number(assignment.place as u16 + 1)
    }

    fn portrait(&self, path: &[Assignment]) -> Portrait {
        let (Some([_, columns]), width) =
            (&self.model().grid, usize::from(self.graph.longest_value))
        else {
            return Portrait::default();
        };
        let cell = |own: &Assignment| {
            format!("{:>width$}", self.model().variables[own.variable].labels[own.place])
        };
        let row = |row: &[Assignment]| row.iter().map(cell).collect::<Vec<_>>().join(" ") + "\n";
        Portrait {
            drawing: path.chunks(columns.len().max(1)).map(row).collect(),
            ..Portrait::default()
        }
    }
}

impl Instance for ModelFile {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn summary(&self) -> Option<String> {
        Some(self.aim().replace(", under", ","))
    }

    fn remark(&self) -> Option<String> {
        (!self.remarks.is_empty()).then(|| self.remarks.join(" "))
    }

    fn refusal(&self, algorithm: &Algorithm) -> Option<String> {
        self.constraints.refusal(algorithm.name.parse().ok()?)
    }

    fn constrained(&self, strategy: Strategy) -> Option<Box<dyn Cursor>> {
        Some(Solver::start(self.clone(), strategy))
    }

    fn count(&self, progress: Progress) -> Option<Count> {
        Some(constraints::count(&self.constraints, progress))
    }
}
