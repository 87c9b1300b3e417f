//! What a panel is given, and what it must say.

use ratatui::layout::{Rect, Size};

use crate::app::modes::QuizPhase;
use crate::app::{App, Lane, Medium, Mode};
use crate::quiz::Answers;
use crate::scene::{Figure, Scene};
use crate::search::EventKind;
use crate::ui::Theme;
use crate::ui::canvas::Canvas;
use crate::ui::layout::Offer;
use crate::ui::pictures::{Effects, Phase};

pub struct Panel {
    pub title: fn(&View) -> String,
    /// The sizes within some room that it can use, without its border.
    pub offers: fn(&View, Size) -> Vec<Offer>,
    /// Its share of the columns and the rows that are left over.
    pub growth: [u16; 2],
    pub draw: fn(&View, Rect, &mut Canvas),
    /// A remark for its bottom border.
    pub caption: fn(&View) -> Option<String>,
}

/// What the panels show: the current step, a question, or the board being edited.
pub struct View<'a> {
    pub app: &'a App,
    pub lane: Lane<'a>,
    pub scene: &'a Scene,
    /// A board with a cursor on it, in place of the scene's.
    pub pointed: Option<Figure>,
    /// The event shown, if one is.
    pub event: Option<EventKind>,
    pub effects: Effects<'a>,
    pub theme: Theme,
}

impl<'a> View<'a> {
    pub fn of(app: &'a App, theme: Theme) -> Self {
        let lane = app.session.playback.lane();
        let (scene, event) = (lane.animation.pictured(), lane.animation.event());
        let step = Self {
            app,
            lane,
            scene,
            pointed: None,
            event,
            effects: Effects {
                breakpoints: lane.breakpoints,
                is_board: true,
                ..Effects::of(lane.animation)
            },
            theme,
        };
        let (scene, pointed, is_board) = match &app.mode {
            Mode::Edit(editing) => (scene, editing.board.clone(), true),
            Mode::Quiz(quiz) if matches!(quiz.phase, QuizPhase::Asking) => (
                &quiz.question.scene,
                if app.session.medium == Medium::WebPage {
                    quiz.question.scene.board.clone()
                } else {
                    quiz.board()
                },
                !matches!(quiz.question.answers, Answers::Listed { .. }),
            ),
            _ => {
                let Some(pointer) = &app.session.pointer else { return step };
                let effects = Effects { phase: Phase::default(), ..step.effects };
                return Self { pointed: Some(pointer.board.clone()), effects, ..step };
            }
        };
        Self {
            scene,
            pointed: Some(pointed),
            event: None,
            effects: Effects { is_board, ..Effects::default() },
            ..step
        }
    }

    pub fn board(&self) -> &Figure {
        self.pointed.as_ref().unwrap_or(&self.scene.board)
    }
}
