//! What all the queens searches say alike.

use super::geometry::{Line, Mask, Square};
use super::setup::Setup;
use crate::prelude::*;
use crate::scene::Bitmap;

/// A sentence names this many squares, and counts any more.
const MOST_NAMED: usize = 3;

/// A way to place queens. It is explained by attacks, unless it says otherwise.
pub trait QueensSearch: Problem<Choice = Square> {
    const CULPRIT_QUESTION: &str = "Which queen attacks this square?";

    /// False if it also places queens that are attacked.
    const CHECKS_AS_IT_GOES: bool = true;

    fn setup(&self) -> &Setup;

    fn fills_in_order(&self) -> bool {
        true
    }

    /// The row or column that the queen after `path` goes in.
    fn line(&self, path: &[Square]) -> usize {
        self.setup().lines.get(path.len()).copied().unwrap_or(0)
    }

    fn refusal(&self, path: &[Square], square: Square) -> Objection {
        attacks_on(self.setup(), path, square)
    }

    /// The squares that the program itself holds to be attacked by `queen` alone.
    fn marked_by(&self, path: &[Square], queen: Square) -> Mask {
        Mask::of(self.setup().size, [&queen]).without(&self.setup().attacked(path))
    }
}

pub const fn wording(culprit: &'static str) -> Wording {
    Wording {
        piece: "queen",
        candidate: "square",
        place: "Place a queen on {}",
        leave: "the queen on {} leaves",
        next: "Where does the next queen go?",
        culprit,
        ..Wording::USUAL
    }
}

impl<P: QueensSearch> Explain for P {
    const WORDING: Wording = wording(P::CULPRIT_QUESTION);

    fn aim(&self) -> String {
        match self.setup().given.len() {
            0 => format!("one queen in each {}, none under attack", self.setup().order.nouns().0),
            given => format!("fill the board around {}", counted(given, "given queen")),
        }
    }

    fn first_label(&self) -> usize {
        self.setup().order.first_label()
    }

    fn label(&self, square: Square) -> String {
        self.setup().label(square)
    }

    fn brief(&self, square: Square) -> String {
        self.setup().brief(square)
    }

    fn node_text(&self, _: &[Square], square: Square) -> String {
        if self.fills_in_order() { self.brief(square) } else { self.label(square) }
    }

    fn node_picture(&self, path: &[Square]) -> Option<Bitmap> {
        self.setup().node_picture(path)
    }

    fn level_name(&self, depth: usize) -> Option<String> {
        let (order, line) =
            (self.setup().order, self.setup().lines.get(depth).filter(|_| self.fills_in_order())?);
        Some(format!("{} {}", &order.nouns().0[..3], line + order.first_label()))
    }

    fn spot(&self, _: usize, square: Square) -> Spot {
        self.setup().spot(square)
    }

    fn slot(&self, path: &[Square]) -> String {
        let order = self.setup().order;
        format!("in {} {}", order.nouns().0, self.line(path) + order.first_label())
    }

    fn objection(&self, path: &[Square], square: Square) -> Objection {
        self.refusal(path, square)
    }

    fn ruled_out(&self, path: &[Square], spot: Spot) -> Option<Objection> {
        let (setup, square) = (self.setup(), self.setup().square_at(spot));
        if setup.queens(path).contains(&square) {
            return Some(Objection::new([], "a queen stands there"));
        }
        let is_blocked = match P::CHECKS_AS_IT_GOES {
            true => setup.is_attacked(path, square),
            false => setup.queens(path).iter().any(|queen| queen.row() == square.row()),
        };
        is_blocked.then(|| attacks_on(setup, path, square))
    }

    fn effect(&self, path: &[Square], queen: Square) -> Vec<Spot> {
        let mut spots = self.setup().spots(self.marked_by(path, queen));
        spots.retain(|&spot| spot != self.setup().spot(queen));
        spots
    }

    fn solution_length(&self) -> Option<usize> {
        Some(self.setup().lines.len())
    }

    fn portrait(&self, path: &[Square]) -> Portrait {
        self.setup().portrait(path)
    }

    fn given(&self) -> &[Square] {
        &self.setup().given
    }
}

/// "the queen on (1,2) holds its column, and the queen on (4,3) its diagonal"
pub fn attacks_on(setup: &Setup, path: &[Square], square: Square) -> Objection {
    let attackers = setup.attackers(path, square);
    let (mut reason, mut is_first) = (Sentence::plain(""), true);
    for line in [Line::Row, Line::Column, Line::Diagonal] {
        let on_line = attackers.iter().filter(|queen| queen.line_to(square) == Some(line));
        let labels: Vec<_> = on_line.take(2).map(|&queen| setup.label(queen)).collect();
        let (queens, hold) = match labels.len() {
            0 => continue,
            1 => ("queen", " holds"),
            _ => ("queens", " hold"),
        };
        let plural = if line == Line::Diagonal && labels.len() > 1 { "s" } else { "" };
        let (opening, verb) =
            if std::mem::take(&mut is_first) { ("", hold) } else { (", and ", "") };
        reason = reason.then(format!("{opening}the {queens} on ")).list(Role::Culprit, &labels);
        reason = reason.then(format!("{verb} its {}{plural}", line.name()));
    }
    Objection::new(attackers.iter().map(|&queen| setup.spot(queen)), reason)
}

/// Some squares by name if they are few, and otherwise by their number.
pub fn named_or_counted(setup: &Setup, spots: &[Spot], role: Role) -> Sentence {
    if spots.is_empty() {
        return "no other square".into();
    }
    if spots.len() > MOST_NAMED {
        return Sentence::new(role, counted(spots.len(), "square"));
    }
    let labels: Vec<_> = spots.iter().map(|&spot| setup.label(setup.square_at(spot))).collect();
    Sentence::plain("").list(role, &labels)
}

/// The squares that a step marked or freed.
pub fn changed(step: &Step<impl QueensSearch>) -> Sentence {
    named_or_counted(step.problem.setup(), step.cause().changed(), step.change_role())
}

/// The remark on a solution, which is the same for every program; on other steps there is none.
pub fn solved(step: &Step<impl QueensSearch>) -> Option<Sentence> {
    let what = match step.problem.setup().size {
        1 => "a lone queen has nobody to attack".to_owned(),
        size => format!("all {size} queens stand, and no two attack each other"),
    };
    (step.event == Event::Solution).then(|| format!("{what}. The search goes on for more.").into())
}

/// The variables of the listings that fill the array `queen`.
pub fn variables(step: &Step<impl QueensSearch>) -> Value {
    let square = step.event.choice();
    json!({ "row": square.map(Square::row), "col": square.map(Square::column), "queen": step.problem.setup().columns_by_row(step.path) })
}
