//! The data that the test reads: the attack mask, or its counterpart.

use super::panel::Panel;
use crate::app::Mode;
use crate::scene::Picture;
use crate::ui::layout::Offer;
use crate::ui::pictures::{self, Effects};

/// Larger than this, it would draw the eye from the board.
const MOST_WORTH: u32 = 2000;

pub const PANEL: Panel = Panel {
    title: |view| view.scene.state.title.clone(),
    offers: |view, room| {
        let offers = pictures::offers(&view.scene.state.picture, room, view.theme).into_iter();
        let grid =
            if let Picture::Grid(grid) = &view.scene.state.picture { Some(grid) } else { None };
        let is_central = grid.is_some_and(|grid| grid.is_central);
        // A part of a small table, or one in half blocks, says less than none.
        let is_small = !is_central && grid.is_some_and(|grid| grid.rows.max(grid.columns) <= 8);
        let worth = |own: u32| match (is_central, &view.app.mode) {
            (true, _) => 1400 + own.min(MOST_WORTH) + own / 60,
            // A question is answered on the board, which needs the room.
            (false, Mode::Quiz(_)) => 200 + own / 60,
            (false, _) => 1400 + own.min(MOST_WORTH) / 3 + own / 60,
        };
        offers
            .filter(|offer| !is_small || offer.worth >= pictures::WHOLE)
            .map(|offer| Offer { worth: worth(offer.worth), ..offer })
            .collect()
    },
    growth: [1, 1],
    draw: |view, area, canvas| {
        let effects = Effects { phase: view.effects.phase, ..Effects::default() };
        pictures::draw(&view.scene.state.picture, effects, area, canvas);
    },
    caption: |_| None,
};
