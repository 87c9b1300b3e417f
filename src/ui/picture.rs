//! Any picture of a scene: the room that it takes, and its drawing.

use ratatui::layout::{Rect, Size};

use super::canvas::Canvas;
use super::{Theme, bars, grid, network, strips};
use crate::app::Lane;
use crate::scene::{Picture, Spot};

pub use grid::LARGEST_SCALE;

/// What is laid over a picture.
#[derive(Clone, Copy)]
pub struct Effects<'a> {
    /// How far the step has come, from 0 to 1.
    pub phase: f32,
    /// Where the candidate slides from.
    pub from: Option<Spot>,
    pub heat: Option<&'a [f32]>,
    /// Whether its spots answer to clicks.
    pub is_pointable: bool,
}

impl Default for Effects<'_> {
    fn default() -> Self {
        Self { phase: 1.0, from: None, heat: None, is_pointable: false }
    }
}

impl<'a> Effects<'a> {
    /// The motion and the heat of a lane's board.
    pub fn of(lane: &'a Lane) -> Self {
        Self {
            phase: lane.motion.as_ref().map_or(1.0, |motion| motion.phase),
            from: lane.motion.as_ref().and_then(|motion| motion.from),
            heat: lane.heat.as_deref(),
            is_pointable: false,
        }
    }
}

/// The part of `room` that a picture takes. At scale 1 it is as compact as it can be read.
pub fn size_within(picture: &Picture, room: Size, largest_scale: u16, theme: Theme) -> Size {
    match picture {
        Picture::Grid(grid) => grid::size_within(grid, room, largest_scale, theme),
        Picture::Strips(strips) => strips::size_within(strips, room, largest_scale),
        Picture::Network(_) => network::size_within(room),
        Picture::Bars(bars) => bars::size_within(bars, room, largest_scale),
    }
}

pub fn draw(picture: &Picture, effects: Effects, area: Rect, canvas: &mut Canvas) {
    canvas.within(area, |canvas| match picture {
        Picture::Grid(grid) => grid::draw(grid, effects, area, canvas),
        Picture::Strips(strips) => strips::draw(strips, area, canvas),
        Picture::Network(network) => network::draw(network, effects, area, canvas),
        Picture::Bars(bars) => bars::draw(bars, effects, area, canvas),
    });
}
