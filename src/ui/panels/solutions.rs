//! The latest of the solutions found so far, or of the lines that a program has printed.

use ratatui::layout::Rect;

use super::panel::{Panel, View};
use crate::scene::{Role, Sentence};
use crate::search::{Count, EventKind};
use crate::ui::canvas::Canvas;
use crate::ui::layout::Offer;
use crate::ui::pictures::lines;
use crate::ui::pictures::shelves::Shelves;

pub const PANEL: Panel = Panel {
    title: |view| if view.scene.output.is_some() { "Output" } else { "Solutions" }.to_owned(),
    offers: |view, _| {
        if view.scene.output.is_some() {
            // At the end, what was printed matters more than the variables and the stack.
            let quarters = if view.lane.is_done() { 8 } else { 1 };
            return lines::offers()
                .into_iter()
                .map(|offer| Offer { worth: offer.worth * quarters / 4, ..offer })
                .collect();
        }
        let worth = if view.lane.timeline.here().lists_solutions() { 140 } else { 25 };
        vec![Offer::new(24, if worth > 100 { 3 } else { 5 }, worth), Offer::new(36, 10, worth + 25)]
    },
    growth: [2, 2],
    draw,
    caption: |_| None,
};

/// A printed line in rows, as a terminal would break it.
fn folded(line: &Sentence, width: u16) -> Vec<Sentence> {
    let characters: Vec<_> = line.to_string().chars().collect();
    let rows =
        characters.chunks(width.max(1).into()).map(|row| Sentence::plain(String::from_iter(row)));
    rows.chain(characters.is_empty().then(|| line.clone())).collect()
}

fn draw(&View { lane, scene, .. }: &View, area: Rect, canvas: &mut Canvas) {
    if let Some(output) = &scene.output {
        if output.is_empty() {
            return canvas
                .excuse(area, if lane.is_done() { "Nothing printed" } else { "Nothing yet" });
        }
        let rows: Vec<_> = output.iter().flat_map(|line| folded(line, area.width)).collect();
        return lines::draw(&rows[rows.len().saturating_sub(area.height.into())..], area, canvas);
    }
    let (gallery, found) = (lane.timeline.gallery(), lane.counters().solutions);
    if found == 0 {
        return canvas.excuse(area, if lane.is_done() { "None exists" } else { "None found yet" });
    }
    let total = lane.timeline.end().map_or(Count::MAX, |end| end.solutions);
    let shelves = Shelves::new(
        gallery.sample(),
        if total < 1000 { total } else { found },
        total,
        area,
        canvas,
    );
    let role = if lane.animation.event() == Some(EventKind::Solution) {
        Role::Solution
    } else {
        Role::Plain
    };
    shelves.show_page(gallery, (found, role), found, shelves.columns.into(), canvas);
}
