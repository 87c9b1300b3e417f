//! The stack, growing up from its base, with the saved masks beside the top frames.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::panel::{Panel, View};
use crate::ui::layout::Offer;

use crate::readable::grouped;
use crate::scene::{Role, Stack, StackFrame};
use crate::ui::Theme;
use crate::ui::canvas::{Canvas, middle, width};
use crate::ui::pictures::Phase;
use crate::ui::pictures::thumbnail::{self, Subject};

const MARKER_WIDTH: u16 = 2;
const LARGEST_ZOOM: u16 = 4;
/// A panel with room for fewer saved masks than this shows none.
const FEWEST_SAVED: u16 = 2;

fn columns(stack: &Stack) -> Vec<u16> {
    let widest = |(index, heading): (usize, &String)| {
        let fields = stack.frames.iter().filter_map(|frame| frame.fields.get(index));
        fields.chain([heading]).map(|text| width(text)).max().unwrap_or(0)
    };
    stack.headings.iter().enumerate().map(widest).collect()
}

/// The room for the table with the stack at its fullest.
fn size(stack: &Stack) -> Size {
    let width = MARKER_WIDTH + columns(stack).iter().map(|width| width + 1).sum::<u16>();
    Size::new(width.saturating_sub(1), stack.capacity.clamp(1, 999) as u16 + 1)
}

pub const PANEL: Panel = Panel {
    title: |view| view.scene.stack.title.to_owned(),
    offers,
    growth: [1, 1],
    draw,
    caption: |_| None,
};

/// Some of the frames, all of them, and all with their saved masks. Depth is soon worth little.
fn offers(view: &View, _: Size) -> Vec<Offer> {
    let (stack, table) = (&view.scene.stack, size(&view.scene.stack));
    let rows = |rows: u16| {
        Offer::new(
            table.width,
            rows.min(table.height),
            2000 + 110 * u32::from(rows.min(table.height)).ilog2()
                + u32::from(rows.min(table.height)),
        )
    };
    let with_saved = stack.saved_size.into_iter().flat_map(|side| {
        (thumbnail::smallest_zoom(view.theme)..=2).map(move |zoom| {
            let saved = thumbnail::size(side, side, zoom);
            let height = table.height + (table.height - 2) * saved.height;
            Offer::new(
                table.width + 2 + saved.width,
                height,
                rows(table.height).worth + 60 + 20 * u32::from(zoom),
            )
        })
    });
    [4, 6, 8, 10, 14, 18].map(rows).into_iter().chain(with_saved).collect()
}

/// The largest zoom at which all saved masks fit, or else the smallest if a few do.
fn saved_zoom(stack: &Stack, area: Rect, theme: Theme) -> Option<(u16, Size)> {
    let (side, table) = (stack.saved_size?, size(stack));
    let fits = |zoom, count: u16| {
        let saved = thumbnail::size(side, side, zoom);
        let rows = table.height.min(area.height / 2 + 1).max(count + 2) + count * saved.height;
        (table.width + 2 + saved.width <= area.width && rows <= area.height)
            .then_some((zoom, saved))
    };
    let (smallest, all) = (thumbnail::smallest_zoom(theme), table.height - 2);
    (smallest..=LARGEST_ZOOM)
        .rev()
        .find_map(|zoom| fits(zoom, all))
        .or_else(|| fits(smallest, FEWEST_SAVED))
}

/// The columns of the table on screen.
struct Table<'a> {
    headings: &'a [String],
    left: u16,
    width: u16,
    columns: Vec<u16>,
    /// The zoom and the size of the saved masks, if they are shown.
    saved: Option<(u16, Size)>,
}

fn draw(view: &View, area: Rect, canvas: &mut Canvas) {
    let (stack, phase) = (&view.scene.stack, view.effects.phase);
    let (muted, width) = (canvas.theme.ink(Role::Muted), size(stack).width);
    let saved = saved_zoom(stack, area, canvas.theme);
    let block = middle(area, width + saved.map_or(0, |(_, size)| 2 + size.width), area.height);
    let table =
        Table { headings: &stack.headings, left: block.x, width, columns: columns(stack), saved };

    // One row short, it is the headings that give way.
    let has_headings = stack.frames.len() != usize::from(block.height) || stack.hidden > 0;
    if has_headings {
        table.fields(0, block.y, &stack.headings, muted, canvas);
    }
    let rows = usize::from(block.height.saturating_sub(has_headings.into()));
    let skipped =
        view.app.session.panels.stack_scroll.min(stack.frames.len().saturating_sub(rows / 2));
    let frames = &stack.frames[skipped..];
    let is_cut = frames.len() > rows || stack.hidden > 0;
    let listed = &frames[..frames.len().min(rows.saturating_sub(is_cut.into()))];

    let mut spare = rows.saturating_sub(listed.len() + usize::from(is_cut)) as u16;
    let height = |frame: &StackFrame| match saved {
        Some((_, size)) if frame.saved.is_some() && size.height <= spare => {
            spare -= size.height;
            size.height + 1
        }
        _ => 1,
    };
    let heights: Vec<u16> = listed.iter().map(height).collect();
    let top = listed.iter().position(|frame| frame.role != Role::Leaving).filter(|_| skipped == 0);
    let mut y = block.y + u16::from(has_headings) + spare;
    for (index, (frame, height)) in listed.iter().zip(heights).enumerate() {
        table.frame(frame, top == Some(index), phase, Rect { y, height, ..block }, canvas);
        y += height;
    }
    if is_cut {
        let more = grouped((frames.len() - listed.len() + stack.hidden) as u128);
        canvas.text(block.x + MARKER_WIDTH, y, &format!("… {more} more"), muted);
    }
}

impl Table<'_> {
    fn fields(&self, slide: u16, y: u16, fields: &[String], style: Style, canvas: &mut Canvas) {
        let mut x = self.left + slide + MARKER_WIDTH;
        for ((field, width), heading) in fields.iter().zip(&self.columns).zip(self.headings) {
            if heading.ends_with(' ') {
                canvas.text(x, y, field, style);
            } else {
                canvas.text_before(x + width, y, field, style);
            }
            x += width + 1;
        }
    }

    fn frame(
        &self,
        frame: &StackFrame,
        is_top: bool,
        phase: Phase,
        area: Rect,
        canvas: &mut Canvas,
    ) {
        let (theme, role) = (canvas.theme, frame.role);
        let (marker, style) = match role {
            Role::Leaving if phase.popped() < 1.0 => ('↩', theme.chip(role)),
            Role::Leaving => ('↩', theme.ink(role).not_bold().crossed_out()),
            Role::Placed => ('►', theme.chip(role)),
            Role::Muted if is_top => ('►', theme.ink(Role::Chosen)),
            _ if is_top => ('►', theme.ink(role)),
            Role::Chosen => (' ', theme.ink(Role::Plain)),
            _ => (' ', theme.ink(role)),
        };
        // A popped frame slides off, and then its mask flies back to where it came from.
        let is_popping = role == Role::Leaving && phase.popped() < 1.0;
        let slide = if is_popping { (phase.popped() * f32::from(self.width)) as u16 } else { 0 };
        let y = area.y + area.height.saturating_sub(2) / 2;
        canvas.within(Rect::new(self.left, y, self.width, 1), |canvas| {
            if role == Role::Placed || is_popping {
                canvas.fill(Rect::new(self.left + slide, y, self.width, 1), ' ', style);
            }
            canvas.glyph(self.left + slide, y, marker, style.not_crossed_out());
            self.fields(slide, y, &frame.fields, style, canvas);
        });
        let flight = if role == Role::Leaving { phase.restored() } else { 0.0 };
        if let (Some(bitmap), Some((zoom, _)), 2.., ..1.0) =
            (&frame.saved, self.saved, area.height, flight)
        {
            let x = self.left + (f32::from(self.width + 2) * (1.0 - flight)) as u16;
            thumbnail::draw(bitmap, Subject::Mask, role, zoom, (x, area.y), canvas);
        }
    }
}
