//! The bottom line: a prompt, a notice, the progress of a long seek, or else the keys of the moment.

use ratatui::layout::{Rect, Size};

use crate::app::Direction::{Backward, Forward};
use crate::app::modes::{Purpose, QuizPhase, StopPart};
use crate::app::{Action, App, Medium, Mode};
use crate::quiz::{Answers, QuestionKind};
use crate::readable::grouped;
use crate::scene::{Role, Sentence};
use crate::ui::canvas::{Canvas, width};
use crate::ui::text;

type Hint = (&'static [Action], &'static str);

const ARROWS: &[Action] =
    &[Action::Move(0, -1), Action::Move(0, 1), Action::Move(-1, 0), Action::Move(1, 0)];
const STEP: Hint = (&[Action::Step(Backward), Action::Step(Forward)], "step");
const ZOOM_TREE: Hint = (&[Action::ZoomTree(Backward), Action::ZoomTree(Forward)], "zoom tree");
const STOP: Hint = (&[Action::Escape], "stop");
const CLOSE: Hint = (&[Action::Escape], "close");
/// These two stay when the line is short.
const LAST: [Hint; 2] = [(&[Action::Help], "help"), (&[Action::Quit], "quit")];

/// The prompt, or the progress of a seek.
fn business(app: &App) -> Option<Sentence> {
    if let (Mode::Prompt(prompt), None) = (&app.mode, app.help) {
        let (question, example) = match prompt.purpose {
            Purpose::GoTo => ("Go to: ", " 982, solution:3, place:3,4, 50% or end"),
            Purpose::Breakpoint => {
                ("Stop at: ", " 3,4 or depth 5; again clears it, and none clears all")
            }
            Purpose::LessonFile => ("Add this view to the lesson file: ", ""),
        };
        let example = if prompt.text.is_empty() { example } else { "" };
        return Some(
            Sentence::new(Role::Chosen, question)
                .then(&prompt.text)
                .then("▏")
                .with(Role::Muted, example),
        );
    }
    let playback = &app.session.playback;
    let (step, share) =
        playback.lockstep.seek_progress().filter(|_| !playback.player.is_driving())?;
    let progress = format!(" {:.0}%, at step {}. ", share * 100.0, grouped(step));
    Some(Sentence::new(Role::Chosen, "Seeking:").then(progress).with(Role::Muted, "Esc cancels."))
}

/// What stands in place of the hints, and a notice that is left over. That one would move the
/// panels if it went here, so it goes in place of the sentence where there is one.
pub fn messages(app: &App, room: Size, has_sentence: bool) -> (Option<Sentence>, Option<Sentence>) {
    let fits = |notice: &Sentence| !has_sentence || text::height(notice, room.width) <= room.height;
    match (business(app), app.session.notice.clone()) {
        (None, Some(notice)) if fits(&notice) => (Some(notice), None),
        both => both,
    }
}

pub fn draw(app: &App, message: Option<&Sentence>, area: Rect, canvas: &mut Canvas) {
    match message {
        Some(message) => drop(text::paragraph(message, area, canvas)),
        None if app.session.medium == Medium::Picture => {}
        None => canvas.within(area, |canvas| draw_hints(app, area, canvas)),
    }
}

fn hints(app: &App) -> Vec<Hint> {
    match &app.mode {
        _ if app.help.is_some() => vec![(&ARROWS[..2], "turn the page"), CLOSE],
        Mode::Picker(_) => vec![(ARROWS, "choose"), (&[Action::Confirm], "open"), CLOSE],
        Mode::Gallery(_) => {
            let sample = app.session.playback.lane().timeline.gallery().sample();
            let mut hints: Vec<Hint> =
                vec![(ARROWS, "choose"), (&[Action::Confirm], "go there"), CLOSE];
            if sample.is_some_and(|sample| sample.portrait.symmetric) {
                hints.insert(2, (&[Action::Group], "group by symmetry"));
            }
            hints
        }
        Mode::Tree => vec![(ARROWS, "choose"), (&[Action::Confirm], "go there"), ZOOM_TREE, CLOSE],
        Mode::Point => vec![
            (ARROWS, "point"),
            (&[Action::Mark], "breakpoint"),
            (&[Action::Confirm], "run to it"),
            CLOSE,
        ],
        Mode::Edit(_) => vec![
            (ARROWS, "move"),
            (&[Action::Mark], "add or remove"),
            (&[Action::Confirm], "search"),
            (&[Action::Clear], "clear"),
        ],
        Mode::Quiz(quiz) => match (&quiz.phase, &quiz.question.answers) {
            (QuizPhase::Asking, answers) => {
                let hints: [(Hint, bool); 6] = [
                    ((ARROWS, "move"), true),
                    ((&[Action::Mark], "mark"), matches!(answers, Answers::AllOf(_))),
                    ((&[Action::Confirm], "answer"), true),
                    ((&[Action::Clear], "none fits"), quiz.question.kind == QuestionKind::Next),
                    ((&[Action::Page(Forward)], "reveal"), true),
                    (STOP, true),
                ];
                hints.into_iter().filter_map(|(hint, applies)| applies.then_some(hint)).collect()
            }
            (QuizPhase::Answered(_), _) if app.lesson.is_some() => {
                vec![(&[Action::Page(Forward)], "go on"), STOP]
            }
            (QuizPhase::Answered(_), _) => vec![(&[Action::Confirm], "go on"), STOP],
            (QuizPhase::Over, _) => vec![(&[Action::Confirm], "close")],
        },
        Mode::Watch | Mode::Prompt(_) => watching_hints(app),
    }
}

fn watching_hints(app: &App) -> Vec<Hint> {
    let (playback, panels) = (&app.session.playback, &app.session.panels);
    let play: Hint =
        (&[Action::PlayOrPause], if playback.player.is_playing() { "pause" } else { "play" });
    let speed: Hint = (&[Action::Faster, Action::Slower], "speed");
    if let Some(lesson) = &app.lesson {
        let next = match lesson.next_part(&app.session) {
            _ if playback.player.stretch().is_some() => "skip ahead",
            StopPart::MoreText => "more text",
            StopPart::Stretch => "play it",
            StopPart::Question => "question",
            StopPart::Leave => "next stop",
        };
        let pages: [Hint; 2] =
            [(&[Action::Page(Forward)], next), (&[Action::Page(Backward)], "previous")];
        return [&pages[..], &[STEP, (&[Action::ReturnToStop], "restart stop"), play, speed]]
            .concat();
    }
    let mut hints = vec![
        STEP,
        play,
        speed,
        (&[Action::Solution(Forward)], "next solution"),
        (&[Action::AskPosition], "go to"),
    ];
    let is_program = playback.lane().animation.scene.output.is_some();
    if is_program {
        hints.insert(1, (&[Action::StepInto], "line by line"));
    }
    if playback.is_comparison() {
        hints.insert(2, (ZOOM_TREE.0, "trees"));
        hints.push((&[Action::PauseOnSolutions], "meet at solutions"));
        return hints;
    }
    if !playback.lockstep.breakpoints.is_empty() {
        hints.insert(
            2,
            (
                &[Action::RunToBreakpoint(Backward), Action::RunToBreakpoint(Forward)],
                "to breakpoint",
            ),
        );
    }
    if app.session.fitted.tree.is_some() {
        hints
            .insert(if panels.focus == Some(crate::app::PanelId::Tree) { 1 } else { 5 }, ZOOM_TREE);
    }
    if panels.focus.is_some() {
        hints.insert(0, (&[Action::Zoom], if panels.is_zoomed { "unzoom" } else { "zoom" }));
    }
    hints.extend([
        (&[Action::NextBacktrack][..], "backtrack"),
        (&[Action::NextLanguage], "language"),
        (&[Action::AskWhy], "why not"),
        (&[Action::Undo], "undo"),
        (&[Action::NextAlgorithm], "algorithm"),
        (&[Action::OpenPicker], "open"),
        (&[Action::Quiz], "your turn"),
        (&[Action::CycleFocus(Forward)], "panel"),
        (&[Action::Resize(Backward), Action::Resize(Forward)], "size"),
        (&[Action::Browse], "gallery"),
        (&[Action::NextTheme], "theme"),
    ]);
    let lane = playback.lane();
    hints.retain(|(actions, _)| match actions[0] {
        Action::NextLanguage => lane.timeline.here().languages().len() > 1,
        Action::NextAlgorithm => lane.search.entry.algorithms.len() > 1,
        Action::AskWhy | Action::Quiz | Action::Resize(_) => !is_program,
        _ => true,
    });
    hints
}

fn draw_hints(app: &App, area: Rect, canvas: &mut Canvas) {
    let names = |actions: &[Action]| {
        let named =
            actions.iter().filter_map(|&action| Some((app.key_for(action)?.name(), action)));
        named.collect::<Vec<_>>()
    };
    let length = |&(actions, label): &Hint| {
        names(actions).iter().map(|(name, _)| width(name)).sum::<u16>() + width(label) + 3
    };
    let mut room = (area.width + 2).saturating_sub(LAST.iter().map(length).sum());
    let fits = |hint: &Hint| room.checked_sub(length(hint)).map(|left| room = left).is_some();
    let mut x = area.x;
    for (actions, label) in hints(app).into_iter().take_while(fits).chain(LAST) {
        let mut last = None;
        for (name, action) in names(actions) {
            canvas.target(Rect::new(x, area.y, width(&name), 1), action);
            x = canvas.text(x, area.y, &name, canvas.theme.ink(Role::Chosen));
            last = Some(action);
        }
        if let Some(action) = last {
            canvas.target(Rect::new(x, area.y, width(label) + 1, 1), action);
        }
        x = canvas.text(x + 1, area.y, label, canvas.theme.ink(Role::Muted)) + 2;
    }
}
