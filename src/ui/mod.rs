//! Drawing the program's state into a buffer, for the terminal and for exports alike.
//!
//! ```text
//!  header: the search and its counters
//! ╭ board ────╮╭ mask ─╮╭ stack ╮   more room brings the tree, the
//! │           │╰───────╯╰───────╯   solutions and the profile; a lesson
//! │           │╭ code ──────────╮   or a question adds a note above
//! ╰───────────╯╰────────────────╯   the mask
//!  sentence: what just happened, and why
//!  status: playing or paused, the timeline, the position
//!  footer: key hints, a notice or a prompt
//! ```

mod bars;
mod canvas;
mod code;
mod footer;
mod gallery;
mod grid;
mod header;
mod help;
mod layout;
mod network;
mod note;
mod palette;
mod panels;
mod picker;
mod picture;
mod profile;
mod race;
mod sprites;
mod square;
mod stack;
mod status;
mod strips;
mod text;
mod theme;
mod thumbnail;
mod tree;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};

pub use palette::{Palette, Rgb};
pub use theme::{Theme, basic_index};

use crate::app::{Action, App, Fit, Mode, PanelId};
use crate::scene::{Panel, Role, Sentence};
use canvas::Canvas;

/// The smallest terminal that shows a search.
pub const SMALLEST: Size = Size::new(40, 12);
/// The room for a picture on paper.
const PAGE: Size = Size::new(76, 34);
/// Below this height the key hints give their row to the board.
const HEIGHT_FOR_HINTS: u16 = 18;
/// Room is kept for a sentence this long, so that the panels hold still.
const USUAL_SENTENCE: u16 = 156;

/// What a frame offers to the mouse, and what fitted on it.
#[derive(Default)]
pub struct Drawn {
    pub fit: Fit,
    targets: Vec<(Rect, Action)>,
}

impl Drawn {
    /// What a click on this cell means.
    pub fn action_at(&self, position: Position) -> Option<Action> {
        let hit = self.targets.iter().rfind(|(area, _)| area.contains(position));
        hit.map(|&(_, action)| action)
    }

    /// Where a drag along the timeline has come to, however far it strays from the bar.
    pub fn scrub_at(&self, column: u16) -> Option<Action> {
        let is_bar =
            |action: &Action| matches!(action, Action::Go(crate::timeline::Position::Percent(_)));
        let bar = self.targets.iter().filter(|(_, action)| is_bar(action));
        bar.min_by_key(|(area, _)| area.x.abs_diff(column)).map(|&(_, action)| action)
    }
}

/// Brings the app's scenes up to date, draws them, and tells the app what fitted.
pub fn frame(app: &mut App, only: Option<PanelId>, buffer: &mut Buffer) -> Drawn {
    app.compose();
    let area = buffer.area;
    let mut canvas = Canvas::new(buffer, Theme::new(app.look));
    match only {
        Some(panel) => panels::draw_alone(app, panel, area, &mut canvas),
        None if area.width < SMALLEST.width || area.height < SMALLEST.height => {
            too_small(area, &mut canvas);
        }
        None => screen(app, area, &mut canvas),
    }
    let drawn = canvas.finish();
    app.fitted(drawn.fit.clone());
    drawn
}

/// A picture as lines of plain ASCII, for a worksheet.
pub fn as_text(panel: &Panel) -> String {
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, PAGE)));
    let mut canvas = Canvas::new(&mut buffer, Theme::for_print());
    let size = picture::size_within(&panel.picture, PAGE, 1, canvas.theme);
    picture::draw(
        &panel.picture,
        picture::Effects::default(),
        Rect::from((Position::ORIGIN, size)),
        &mut canvas,
    );
    canvas.finish();
    let line = |y| (0..size.width).map(|x| buffer[(x, y)].symbol()).collect::<String>();
    let lines: Vec<_> = (0..size.height).map(|y| line(y).trim_end().to_owned()).collect();
    lines.join("\n").trim_end().to_owned()
}

fn screen(app: &App, area: Rect, canvas: &mut Canvas) {
    let width = area.width - 2;
    let has_sentence =
        app.help.is_none() && !matches!(app.mode, Mode::Picker(_) | Mode::Browser(_));
    let hint_rows = u16::from(area.height >= HEIGHT_FOR_HINTS);
    let (message, notice) = footer::messages(app, Size::new(width, hint_rows), has_sentence);
    let sentence = notice.unwrap_or_else(|| note::sentence(app));
    let usual = if app.deck.is_race() { 1 } else { USUAL_SENTENCE.div_ceil(width).clamp(2, 3) };
    let heights = [
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(usual.max(text::height(&sentence, width))),
        Constraint::Length(1),
        Constraint::Length(
            message.as_ref().map_or(hint_rows, |message| text::height(message, width)),
        ),
    ];
    let [top, body, narration, timeline, bottom] = Layout::vertical(heights).areas(area);
    let inset = |area: Rect| area.inner(Margin::new(1, 0));
    let has_title = header::draw(app, inset(top), canvas);
    footer::draw(app, message.as_ref(), inset(bottom), canvas);
    let page = body.union(timeline);
    match (&app.mode, app.help) {
        (_, Some(number)) => return help::draw(number, top.union(page), canvas),
        (Mode::Picker(picker), _) => return picker::draw(picker, page, canvas),
        (Mode::Browser(browser), _) => return gallery::draw_page(app, browser, page, canvas),
        (Mode::Watch | Mode::Prompt(_), _) if app.deck.is_race() => race::draw(app, body, canvas),
        _ => panels::draw(app, has_title, body, canvas),
    }
    text::paragraph(&sentence, inset(narration), canvas);
    status::draw(app, bottom.is_empty(), inset(timeline), canvas);
}

fn too_small(area: Rect, canvas: &mut Canvas) {
    let needed = format!("Needs {}x{}", SMALLEST.width, SMALLEST.height);
    let rest = format!(", has {}x{}. Enlarge the window, or press q.", area.width, area.height);
    text::paragraph(&Sentence::new(Role::Chosen, needed).then(rest), area, canvas);
}
