//! The ways in which some dice can show a sum.

use crate::prelude::*;

/// The steps of a larger search might not fit a counter.
const MOST_DICE: usize = 40;

pub const ENTRY: CatalogEntry = CatalogEntry {
    name: "dice",
    about: "Roll N dice to make a sum",
    algorithms: &[algorithm!(
        "pruned",
        "Rejects a face after which the other dice cannot make the sum",
        Dice::clone
    )],
    examples: &["3 7", "4 20"],
    arguments: || {
        let sum = arguments::number("SUM", "Their sum", 0..=6 * MOST_DICE).default_value("7");
        vec![arguments::size("How many dice", 0..=MOST_DICE, 3), sum]
    },
    read: |arguments| {
        Ok(Arc::new(Dice { count: arguments.size(), sum: arguments.get("SUM").unwrap_or(0) }))
    },
};

#[derive(Clone, Copy)]
struct Dice {
    count: usize,
    sum: usize,
}

impl Dice {
    /// The dice still to roll after `path`, and what they must add up to.
    fn rest(self, path: &[u8]) -> (isize, isize) {
        let shown: isize = path.iter().map(|&face| isize::from(face)).sum();
        (self.count as isize - path.len() as isize, self.sum as isize - shown)
    }
}

fn can_make(dice: isize, sum: isize) -> bool {
    (dice..=6 * dice).contains(&sum)
}

impl Problem for Dice {
    type Choice = u8;

    fn candidate(&self, path: &[u8], after: Option<u8>) -> Option<u8> {
        Some(after.unwrap_or(0) + 1).filter(|&face| face <= 6 && path.len() < self.count)
    }

    fn accepts(&self, path: &[u8], face: u8) -> bool {
        let (dice, left) = self.rest(path);
        can_make(dice - 1, left - isize::from(face))
    }

    fn is_solution(&self, path: &[u8]) -> bool {
        path.len() == self.count && self.rest(path).1 == 0
    }

    /// Level by level, the ways to be left with each sum.
    fn subtree(&self, path: &[u8]) -> Option<Subtree> {
        let (dice, left) = self.rest(path);
        let mut ways: Vec<Count> = (0..=left).map(|sum| Count::from(sum == left)).collect();
        let level = |rest: isize| {
            let from = |sum: usize| ways.iter().skip(sum + 1).take(6).sum::<Count>();
            ways = (0..ways.len())
                .map(|sum| if can_make(rest, sum as isize) { from(sum) } else { 0 })
                .collect();
            ways.iter().sum()
        };
        Some(Subtree::of_full_scans((0..dice).rev().map(level).collect(), 6))
    }
}

impl Explain for Dice {
    const WORDING: Wording = Wording {
        piece: "roll",
        candidate: "face",
        place: "Roll {}",
        leave: "{} is taken back",
        next: "Which face is rolled next?",
        legend: "Each row is a die, with a column for each face.",
        ..Wording::USUAL
    };

    fn aim(&self) -> String {
        format!(
            "make {} with {}. Each tries the faces 1 to 6",
            self.sum,
            counted(self.count, "die")
        )
    }

    fn name(&self, depth: usize, face: u8) -> String {
        format!("{face} for die {}", depth + 1)
    }

    fn node_text(&self, path: &[u8], face: u8) -> String {
        path.iter().chain([&face]).map(u8::to_string).collect::<Vec<_>>().join("+")
    }

    fn level_name(&self, depth: usize) -> Option<String> {
        Some(format!("die {}", depth + 1))
    }

    fn slot(&self, path: &[u8]) -> String {
        format!("for die {}", path.len() + 1)
    }

    fn spot(&self, depth: usize, face: u8) -> Spot {
        6 * depth + usize::from(face) - 1
    }

    fn objection(&self, path: &[u8], face: u8) -> Objection {
        let (dice, left) = self.rest(path);
        let (dice, left) = (dice - 1, left - isize::from(face));
        let why = match dice {
            0 => format!("the sum would be {}, and not {}", self.sum as isize - left, self.sum),
            _ if left < dice => format!(
                "that leaves {left}, but {} must make at least {dice}",
                counted(dice, "more die")
            ),
            _ => format!(
                "that leaves {left}, but {} can make at most {}",
                counted(dice, "more die"),
                6 * dice
            ),
        };
        Objection::new([], why)
    }

    fn ruled_out(&self, path: &[u8], spot: Spot) -> Option<Objection> {
        // The order of the dice does not matter to the test.
        Objection::in_table(self, path, spot / 6, (spot % 6) as u8 + 1)
    }

    fn solution_length(&self) -> Option<usize> {
        Some(self.count)
    }
}

impl Depict for Dice {
    const LISTS_SOLUTIONS: bool = true;

    fn program(&self) -> Program<'_> {
        program!("dice").with(|| json!({ "count": self.count, "target": self.sum }))
    }

    fn variables(step: &Step<Self>) -> Value {
        let (dice, left) = step.problem.rest(step.split().0);
        json!({ "dice": dice, "left": left, "face": step.event.choice(), "faces": step.path })
    }

    fn board(step: &Step<Self>) -> Figure {
        let (rows, mark) =
            (numbered("die {}", 1..=step.problem.count), |column| Mark::Die(column as u8 + 1));
        let is_open = |_, column| step.problem.accepts(step.path, column as u8 + 1);
        Figure::grid("Dice", step.table(rows, numbered("{}", 1..=6), mark, is_open))
    }

    fn state(step: &Step<Self>) -> Figure {
        let (dice, left) = step.problem.rest(step.path);
        let strip = |caption, text: String| Strip::new(caption, None, [(text, Role::Plain)]);
        Figure::strips(
            "Sum",
            vec![
                strip("still needed", left.to_string()),
                strip("the rest can make", format!("{dice} to {}", 6 * dice)),
            ],
        )
    }

    fn stack(step: &Step<Self>) -> Stack {
        step.calls(|path| format!("roll{:?}", step.problem.rest(path)))
    }

    fn remark(step: &Step<Self>) -> Option<Sentence> {
        match (step.event, step.problem.rest(step.path)) {
            (Event::Place(_), (0, _)) => {
                Some(format!("that makes exactly {}.", step.problem.sum).into())
            }
            (Event::Place(_), (dice, left)) => Some(
                format!("that leaves {left}, which {} can make.", counted(dice, "more die")).into(),
            ),
            _ => None,
        }
    }
}

impl Instance for Dice {
    fn title(&self) -> String {
        format!("dice {} {}", self.count, self.sum)
    }
}
