//! The board and the attack mask of a step.

use super::geometry::{Mask, Square, squares};
use super::setup::Setup;
use crate::scene::{Bitmap, Grid, Ground, Heading, Mark, Ray, Role};
use crate::search::{Counters, Event, Problem, Stepper};

/// A step of any queens algorithm.
pub struct Moment<'a> {
    pub setup: &'a Setup,
    pub path: &'a [Square],
    pub event: Event<Square>,
    pub counters: Counters,
    /// The candidate that the scan comes to next.
    pub next: Option<Square>,
    /// The squares that the algorithm holds to be attacked.
    pub attacked: Mask,
    /// The squares that this step marked or freed.
    pub changed: Mask,
}

impl<'a> Moment<'a> {
    /// The step, with the squares that are truly attacked.
    pub fn new<P: Problem<Choice = Square>>(setup: &'a Setup, search: &'a Stepper<P>) -> Self {
        let (path, event) = (search.path(), search.event());
        let mask = |path: &[Square]| Mask::of(setup.size, &setup.queens(path));
        let changed = match event {
            Event::Place(_) => mask(path).without(&mask(&path[..path.len() - 1])),
            Event::Backtrack(queen) => Mask::of(setup.size, [&queen]).without(&mask(path)),
            _ => Mask::default(),
        };
        Self {
            setup,
            path,
            event,
            counters: search.counters(),
            next: search.next_candidate(),
            attacked: mask(path),
            changed,
        }
    }

    /// The step of an algorithm that keeps no record of attacks.
    pub fn unmarked(self) -> Self {
        Self { attacked: Mask::default(), changed: Mask::default(), ..self }
    }

    /// The board, with a rejected square's attackers and their lines.
    pub fn board(&self) -> Grid {
        let mut grid = self.bare_board();
        if let Event::Reject(candidate) = self.event {
            for attacker in self.setup.attackers(self.path, candidate) {
                self.accuse(&mut grid, attacker, candidate, Role::Culprit);
            }
        }
        grid
    }

    /// The board, with no cause shown for a rejection.
    pub fn bare_board(&self) -> Grid {
        let setup = self.setup;
        let line = |square| setup.order.split(square).0;
        let filled = setup.queens(self.path).iter().fold(0_u32, |all, &q| all | 1 << line(q));
        let mut grid = empty(setup, Ground::Checkered);
        for square in self.attacked.squares(setup.size) {
            if filled >> line(square) & 1 == 0 && self.event != Event::Done {
                grid.set(setup.spot(square), Mark::Dot, Role::Attacked);
            }
        }
        self.show_change(&mut grid, Mark::Dot, Mark::Ring);
        if let Event::Reject(last) | Event::Backtrack(last) = self.event {
            let behind = |&square: &Square| {
                line(square) == line(last) && setup.order.split(square) < setup.order.split(last)
            };
            for square in squares(setup.size).filter(behind) {
                let cell = &mut grid.cells[setup.spot(square)];
                if cell.role != Role::Freed {
                    (cell.mark, cell.role) = (Mark::Cross, Role::Attacked);
                }
            }
        }
        if let (Event::Backtrack(_), Some(next)) = (self.event, self.next) {
            let spot = setup.spot(next);
            let arrow = if setup.order.first_label() == 0 {
                Mark::Arrow(Heading::Right)
            } else {
                Mark::Arrow(Heading::Down)
            };
            let freed = grid.cells[spot].role == Role::Freed;
            grid.set(spot, arrow, if freed { Role::Freed } else { Role::Resume });
        }
        self.show_queens(&mut grid);
        grid
    }

    /// The attack mask as a table.
    pub fn mask(&self) -> Grid {
        let mut grid = empty(self.setup, Ground::Flat);
        for square in squares(self.setup.size) {
            let (mark, role) = if self.attacked.has(square) {
                (Mark::Cross, Role::Attacked)
            } else {
                (Mark::Empty, Role::Plain)
            };
            grid.set(self.setup.spot(square), mark, role);
        }
        self.show_change(&mut grid, Mark::Cross, Mark::Ring);
        self.show_queens(&mut grid);
        if let Event::Reject(square) = self.event {
            grid.set(self.setup.spot(square), Mark::Cross, Role::Rejected);
        }
        grid
    }

    fn show_change(&self, grid: &mut Grid, marked: Mark, freed: Mark) {
        let (mark, role) = match self.event {
            Event::Place(_) => (marked, Role::NewlyAttacked),
            _ => (freed, Role::Freed),
        };
        for square in self.changed.squares(self.setup.size) {
            grid.set(self.setup.spot(square), mark, role);
        }
    }

    pub fn show_queens(&self, grid: &mut Grid) {
        let (setup, kind) = (self.setup, self.event.kind());
        for &queen in &setup.given {
            grid.set(setup.spot(queen), Mark::Queen, Role::Given);
        }
        for &queen in self.path {
            grid.set(setup.spot(queen), Mark::Queen, Role::of_path(kind));
        }
        if let Some(queen) = self.event.choice() {
            grid.set(setup.spot(queen), Mark::Queen, Role::of(kind));
        }
        let newest = self.event.choice().or(self.path.last().copied());
        grid.focus = newest.map(|queen| setup.spot(queen));
    }

    /// Picks out `attacker`, and draws her line to `victim`.
    pub fn accuse(&self, grid: &mut Grid, attacker: Square, victim: Square, role: Role) {
        let (from, to) = (self.setup.spot(attacker), self.setup.spot(victim));
        grid.cells[from].role = role;
        grid.rays.push(Ray { from, to, role });
    }
}

pub fn empty(setup: &Setup, ground: Ground) -> Grid {
    Grid::new(setup.size, setup.size, ground).numbered(setup.order.first_label())
}

pub fn thumbnail(size: usize, mask: &Mask) -> Bitmap {
    Bitmap::new(size, size, |row, column| mask.has(Square::new(row, column)))
}

/// The given queens, with one more held over `cursor`: drawn as if she were placed or rejected.
pub fn by_hand(setup: &Setup, cursor: Square) -> Grid {
    let on_queen = setup.given.contains(&cursor);
    let is_free = !setup.closed.has(cursor);
    let reach = Mask::of(setup.size, is_free.then_some(&cursor));
    let moment = Moment {
        setup,
        path: &[],
        event: if is_free { Event::Place(cursor) } else { Event::Reject(cursor) },
        counters: Counters::default(),
        next: None,
        attacked: setup.closed,
        changed: reach.without(&setup.closed),
    };
    let mut grid = moment.board();
    for square in squares(setup.size) {
        let cell = &mut grid.cells[setup.spot(square)];
        if matches!(cell.role, Role::Plain | Role::Attacked) {
            (cell.mark, cell.role) = if setup.closed.has(square) {
                (Mark::Cross, Role::Attacked)
            } else {
                (Mark::Empty, Role::Plain)
            };
        }
    }
    if on_queen || is_free {
        grid.set(setup.spot(cursor), Mark::Queen, Role::Picked);
    }
    grid
}
