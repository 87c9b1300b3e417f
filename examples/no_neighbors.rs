//! A new problem on the screen: seat guests in a row so that no two sit side by side.
//!
//! Run it with `cargo run --example no_neighbors`.

use backtrack::scene::{CodeLine, Depict, Grid, Ground, Mark, Panel, Role};
use backtrack::scene::{Scene, Sentence, Spot, Stack, Strip};
use backtrack::search::EventKind::{Backtrack, Done, Place, Reject, Solution, Start};
use backtrack::search::{Event, Problem, Stepper};

#[derive(Clone)]
struct Seating {
    seats: usize,
    guests: usize,
}

impl Problem for Seating {
    type Choice = usize;

    fn candidate(&self, path: &[usize], after: Option<usize>) -> Option<usize> {
        let seat = after.or(path.last().copied()).map_or(0, |seat| seat + 1);
        (seat < self.seats).then_some(seat)
    }

    fn accepts(&self, path: &[usize], seat: usize) -> bool {
        path.last().is_none_or(|&last| seat > last + 1)
    }

    fn is_solution(&self, path: &[usize]) -> bool {
        path.len() == self.guests
    }
}

impl Depict for Seating {
    fn code(&self) -> &'static [CodeLine] {
        &[
            ("seat(guest):", &[Start, Done]),
            ("  if all are seated: report", &[Solution]),
            ("  for each later seat:", &[Backtrack]),
            ("    if beside the last: continue", &[Reject]),
            ("    sit down; seat(guest + 1)", &[Place]),
        ]
    }

    fn label(&self, seat: usize) -> String {
        seat.to_string()
    }

    fn spot(&self, guest: usize, seat: usize) -> Spot {
        guest * self.seats + seat
    }

    fn scene(search: &Stepper<Self>) -> Scene {
        let &Self { seats, guests } = search.problem();
        let mut board = Grid::new(guests, seats, Ground::Checkered).numbered(0);
        board.show_choices(search, |_| Mark::Disc);
        let text = match search.event() {
            Event::Start => format!("Seat {guests} guests, with no two side by side."),
            Event::Reject(seat) => format!("Seat {seat} is beside the last guest."),
            Event::Place(seat) => format!("A guest takes seat {seat}."),
            Event::Solution => "Everyone is seated.".to_owned(),
            Event::Backtrack(seat) => format!("The guest on seat {seat} gets up."),
            Event::Done => "Every seating has been tried.".to_owned(),
        };
        let frame = |guest: usize, seat: usize| vec![guest.to_string(), seat.to_string()];
        Scene {
            board: Panel::grid("Guests and seats", board),
            state: Panel::strips("Array", vec![Strip::of_path("seat[]", search, guests)]),
            stack: Stack::of_path(search, &["guest", "seat"], guests, frame),
            sentence: Sentence::new(Role::of(search.event().kind()), text),
            tally: None,
        }
    }
}

fn main() -> anyhow::Result<()> {
    let (seats, guests) = (7, 3);
    backtrack::show("3 guests, 7 seats", Seating { seats, guests })
}
