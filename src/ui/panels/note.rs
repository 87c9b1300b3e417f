//! The note of a lesson, a question or the editor.

use ratatui::layout::{Margin, Rect, Size};

use crate::app::modes::{Quiz, QuizPhase};
use crate::app::{Action, App, Medium, Mode};
use crate::quiz::Answers;
use crate::scene::{Role, Sentence};
use crate::ui::canvas::{Canvas, below, width};
use crate::ui::layout::{Offer, Wish};
use crate::ui::text;

/// A panel of text.
pub struct Note<'a> {
    title: String,
    paragraphs: Vec<Sentence>,
    /// Answers to choose from, and the one under the cursor.
    options: Option<(&'a [String], usize)>,
    /// The part to show, of a text that does not fit.
    page: usize,
    /// The longest text of the stops around this one that show the same, so that the panels hold still.
    longest: &'a str,
}

impl<'a> Note<'a> {
    pub fn of(app: &'a App) -> Option<Self> {
        if app.session.medium == Medium::WebPage {
            return None;
        }
        let longest =
            app.lesson.as_ref().map_or("", crate::app::modes::Presenting::longest_text_nearby);
        let (title, paragraph) = match (&app.mode, &app.lesson) {
            (Mode::Quiz(quiz), _) => return Some(Self::of_quiz(quiz, longest)),
            (Mode::Edit(editing), _) => ("Completions".to_owned(), editing.verdict()),
            (_, Some(presenting)) => {
                let (number, stops) = (presenting.index + 1, presenting.lesson.stops.len());
                (
                    format!("{number}/{stops} {}", presenting.lesson.title),
                    Sentence::plain(&presenting.stop().text),
                )
            }
            _ => return None,
        };
        let page = app.lesson.as_ref().map_or(0, |presenting| presenting.page);
        Some(Self { title, paragraphs: vec![paragraph], options: None, page, longest })
    }

    fn of_quiz(quiz: &'a Quiz, longest: &'a str) -> Self {
        let title = match quiz.series.as_ref().map(crate::quiz::Series::progress) {
            Some((number, length)) => format!("Question {number} of {length}"),
            None => "Your turn".to_owned(),
        };
        match (&quiz.phase, &quiz.question.answers) {
            (QuizPhase::Asking, answers) => {
                let options = match answers {
                    Answers::Listed { options, .. } => Some((&options[..], quiz.cursor)),
                    _ => None,
                };
                Self {
                    title,
                    paragraphs: vec![quiz.question.prompt.clone()],
                    options,
                    page: 0,
                    longest,
                }
            }
            (QuizPhase::Answered(verdict), _) => {
                Self { title, paragraphs: vec![verdict.clone()], options: None, page: 0, longest }
            }
            (QuizPhase::Over, _) => {
                let line = |(kind, right, asked): (crate::quiz::QuestionKind, _, _)| {
                    let role = if right == asked { Role::Solution } else { Role::Rejected };
                    Sentence::new(role, format!("{right}/{asked} ")).then(kind.title())
                };
                let title = format!("Score: {} of {}", quiz.score.right(), quiz.score.asked());
                Self {
                    title,
                    paragraphs: quiz.score.by_kind().map(line).collect(),
                    options: None,
                    page: 0,
                    longest,
                }
            }
        }
    }

    /// The whole text at several widths; or else, as much as there is room for.
    pub fn wish(&self, room: Size, border: Size) -> Wish {
        let offer = |width: u16| {
            let (width, needed) = (
                width.min(room.width),
                self.height(width.min(room.width) - border.width) + border.height,
            );
            Offer::new(
                width,
                needed.min(room.height),
                if needed <= room.height { 30_000 } else { 20_000 } + u32::from(width),
            )
        };
        Wish { offers: [room.width / 2, 36, 42, 50, 64, 80].map(offer).into(), growth: [1, 0] }
    }

    /// The rows that the text takes inside a border this wide.
    pub fn height(&self, inner_width: u16) -> u16 {
        let room = inner_width.saturating_sub(2);
        let rows: u16 = self.paragraphs.iter().map(|paragraph| text::height(paragraph, room)).sum();
        let own = rows + self.option_places(room).last().map_or(0, |&(_, row)| row + 1);
        own.max(text::height(&self.longest.into(), room))
    }

    /// The column and the row of each option.
    fn option_places(&self, room: u16) -> Vec<(u16, u16)> {
        let (mut x, mut y) = (0, 0);
        let place = |option: &String| {
            if x > 0 && x + width(option) + 2 > room {
                (x, y) = (0, y + 1);
            }
            x += width(option) + 2;
            (x - width(option) - 2, y)
        };
        self.options.map_or(&[][..], |(options, _)| options).iter().map(place).collect()
    }

    pub fn draw(&self, area: Rect, has_border: bool, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let inner = match has_border {
            true => canvas.frame(
                area,
                &self.title,
                theme.ink(Role::Given),
                theme.chip(Role::Asked),
                false,
            ),
            false => area,
        };
        let mut rest = inner.inner(Margin::new(1, 0));
        if let ([only], None) = (&self.paragraphs[..], self.options) {
            let pages = text::height(only, rest.width).div_ceil(rest.height.max(1)).max(1);
            let page = (self.page as u16).min(pages - 1);
            canvas.fitted().note_pages = pages.into();
            if page + 1 < pages {
                canvas.text_before(
                    area.right() - 1,
                    area.bottom() - 1,
                    " ▼ more ",
                    theme.chip(Role::Asked),
                );
            }
            text::paragraph_from(only, page * rest.height, rest, canvas);
            return;
        }
        for paragraph in &self.paragraphs {
            rest = below(rest, text::paragraph(paragraph, rest, canvas));
        }
        let Some((options, cursor)) = self.options else {
            return;
        };
        canvas.within(rest, |canvas| {
            for (index, (option, (x, y))) in
                options.iter().zip(self.option_places(rest.width)).enumerate()
            {
                let style = if index == cursor {
                    theme.chip(Role::Picked)
                } else {
                    theme.ink(Role::Chosen)
                };
                canvas.text(rest.x + x, rest.y + y, &format!(" {option} "), style);
                canvas.target(
                    Rect::new(rest.x + x, rest.y + y, width(option) + 2, 1),
                    Action::Point(index),
                );
            }
        });
    }
}
