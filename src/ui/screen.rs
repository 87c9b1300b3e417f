//! A whole frame: which page or panels it holds, and the lines around them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};

use super::canvas::{Canvas, Drawn};
use super::lines::{footer, header, sentence, status};
use super::pages::{comparison, gallery, help, picker};
use super::{Theme, panels, pictures, text};
use crate::app::{App, Medium, Mode, PanelId};
use crate::scene::{Figure, Role, Sentence};

/// The smallest terminal that shows a search.
pub const SMALLEST: Size = Size::new(40, 12);
/// The room for a picture on paper.
const PAGE: Size = Size::new(76, 34);
/// Below this height the key hints give their row to the board.
const HEIGHT_FOR_HINTS: u16 = 18;
/// Room is kept for a sentence this long, so that the panels hold still.
const USUAL_SENTENCE: u16 = 156;

/// Brings the app's scenes up to date, draws them, and tells the app what fitted.
pub fn frame(app: &mut App, only: Option<PanelId>, buffer: &mut Buffer) -> Drawn {
    app.compose();
    let drawn = draw(app, only, buffer);
    // Only a frame shows which part of the tree it has room for.
    if app.fetch_trees() {
        buffer.reset();
        return draw(app, only, buffer);
    }
    drawn
}

fn draw(app: &mut App, only: Option<PanelId>, buffer: &mut Buffer) -> Drawn {
    let area = buffer.area;
    let mut canvas = Canvas::new(buffer, Theme::new(app.session.look));
    match only {
        Some(panel) => panels::draw_alone(app, panel, area, &mut canvas),
        None if area.width < SMALLEST.width || area.height < SMALLEST.height => {
            too_small(area, &mut canvas);
        }
        None if app.session.medium == Medium::WebPage => header_and_panels(app, area, &mut canvas),
        None => screen(app, area, &mut canvas),
    }
    let drawn = canvas.finish();
    app.session.fitted = drawn.fitted.clone();
    app.session.playback.lockstep.timelines[0].want_solutions(drawn.fitted.solutions.clone());
    drawn
}

/// A picture as lines of plain ASCII, for a worksheet.
pub fn as_text(figure: &Figure) -> String {
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, PAGE)));
    let mut canvas = Canvas::new(&mut buffer, Theme::for_print());
    let size = pictures::compact_size(&figure.picture, PAGE, canvas.theme);
    pictures::draw(
        &figure.picture,
        pictures::Effects::default(),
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
        app.help.is_none() && !matches!(app.mode, Mode::Picker(_) | Mode::Gallery(_));
    let hint_rows = u16::from(area.height >= HEIGHT_FOR_HINTS);
    let (message, notice) = footer::messages(app, Size::new(width, hint_rows), has_sentence);
    let sentence = notice.unwrap_or_else(|| sentence::of(app));
    let usual = if app.session.playback.is_comparison() {
        1
    } else {
        USUAL_SENTENCE.div_ceil(width).clamp(2, 3)
    };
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
    let has_title = header::draw(&app.session.playback, inset(top), canvas);
    footer::draw(app, message.as_ref(), inset(bottom), canvas);
    let page = body.union(timeline);
    match (&app.mode, app.help) {
        (_, Some(shown)) => return help::draw(shown.page, top.union(page), canvas),
        (Mode::Picker(picker), _) => return picker::draw(picker, page, canvas),
        (Mode::Gallery(browser), _) => {
            return gallery::draw(app.session.playback.lane().timeline, browser, page, canvas);
        }
        (Mode::Watch | Mode::Prompt(_), _) if app.session.playback.is_comparison() => {
            comparison::draw(app, body, canvas);
        }
        _ => panels::draw(app, has_title, body, canvas),
    }
    text::paragraph(&sentence, inset(narration), canvas);
    status::draw(&app.session, bottom.is_empty(), inset(timeline), canvas);
}

fn header_and_panels(app: &App, area: Rect, canvas: &mut Canvas) {
    let [top, body] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let has_title = header::draw(&app.session.playback, top.inner(Margin::new(1, 0)), canvas);
    match app.mode {
        Mode::Watch if app.session.playback.is_comparison() => comparison::draw(app, body, canvas),
        _ => panels::draw(app, has_title, body, canvas),
    }
}

fn too_small(area: Rect, canvas: &mut Canvas) {
    let needed = format!("Needs {}x{}", SMALLEST.width, SMALLEST.height);
    let rest = format!(", has {}x{}. Enlarge the window, or press q.", area.width, area.height);
    text::paragraph(&Sentence::new(Role::Chosen, needed).then(rest), area, canvas);
}
