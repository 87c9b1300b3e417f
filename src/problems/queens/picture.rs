//! The board and the attack mask of a step.

use super::geometry::{Mask, Square, squares};
use super::search::{QueensSearch, attacks_on};
use super::setup::Setup;
use crate::prelude::*;
use crate::scene::Ray;

/// The given queens, on a board or in a table with `mark` on the squares of `attacked`.
pub fn grid(setup: &Setup, ground: Ground, attacked: Mask, mark: Mark) -> Grid {
    let mut grid = Grid::new(setup.size, setup.size, ground).numbered(setup.order.first_label());
    setup.spots(attacked).into_iter().for_each(|spot| grid.set(spot, mark, Role::Attacked));
    setup.given.iter().for_each(|&queen| grid.set(setup.spot(queen), Mark::Queen, Role::Given));
    grid
}

/// The board, with the squares that the program holds to be `attacked`.
pub fn board(step: &Step<impl QueensSearch>, attacked: Mask) -> Grid {
    let mut grid = grid(step.problem.setup(), Ground::Checkered, attacked, Mark::Dot);
    step.draw_on(&mut grid, |_, _| Mark::Queen);
    step.draw_explored(&mut grid, 0..step.path.len());
    step.draw_sightlines(&mut grid);
    grid
}

/// The board of a program that knows every attack.
pub fn marked_board(step: &Step<impl QueensSearch>) -> Figure {
    Figure::grid("Board", board(step, step.problem.setup().attacked(step.path)))
}

/// A table of the squares, with what the step changed in it and where the queens are.
pub fn table(step: &Step<impl QueensSearch>, mut grid: Grid) -> Grid {
    for &spot in step.cause().changed() {
        grid.cells[spot].role = step.change_role();
    }
    for &queen in step.path {
        grid.set(step.problem.setup().spot(queen), Mark::Queen, step.path_role());
    }
    grid.focus = step.spot().inspect(|&spot| grid.cells[spot].role = step.role());
    grid
}

/// The given queens with one more held over `cursor`, and what she would meet.
pub fn by_hand(setup: &Setup, cursor: Square) -> (Figure, Sentence) {
    let (mut grid, at) =
        (grid(setup, Ground::Checkered, setup.closed, Mark::Dot), setup.spot(cursor));
    let (label, objection) = (setup.label(cursor), attacks_on(setup, &[], cursor));
    let (role, rest) = if setup.given.contains(&cursor) {
        (Role::Picked, " holds one of your queens".into())
    } else if setup.closed.has(cursor) {
        for from in objection.culprits {
            grid.cells[from].role = Role::Culprit;
            grid.rays.push(Ray { from, to: at, role: Role::Culprit });
        }
        (Role::Rejected, Sentence::plain(": ").join(objection.reason))
    } else {
        let reached = squares(setup.size)
            .filter(|&square| cursor.attacks(square) && !setup.closed.has(square));
        reached.for_each(|square| grid.set(setup.spot(square), Mark::Dot, Role::NewlyAttacked));
        (Role::Picked, " is free".into())
    };
    grid.set(at, Mark::Queen, role);
    grid.focus = Some(at);
    (Figure::grid("Your queens", grid), Sentence::new(role, label).join(rest).then("."))
}
