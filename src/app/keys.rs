//! The one key table. The help, the hints and the manual are made from it.

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Delete, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp,
    Right, Tab, Up,
};
use crossterm::event::{KeyEvent, KeyEventKind, KeyModifiers};

use super::Action;
use crate::panel_id::PanelId;
use crate::timeline::Direction::{Backward, Forward};
use crate::timeline::Position;

/// When a binding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Watching,
    /// In a lesson, before the keys for watching.
    Lesson,
    /// With a cursor: editing, answering, or choosing from a list.
    Choosing,
    /// While watching, and with a cursor in the tree.
    Tree,
    /// While this panel is chosen, before the keys for watching.
    Panel(PanelId),
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    Shift(KeyCode),
    Control(char),
}

/// A line of the help.
pub struct Binding {
    pub keys: &'static [(Key, Action)],
    pub help: &'static str,
}

pub struct Section {
    pub title: &'static str,
    pub context: Context,
    pub bindings: &'static [Binding],
}

macro_rules! bind {
    ($help:literal: $($action:expr => [$($key:expr),+]),+) => {
        Binding { help: $help, keys: &[$($(($key, $action)),+),+] }
    };
}

const fn key(code: KeyCode) -> Key {
    Key::Plain(code)
}

const fn char(character: char) -> Key {
    Key::Plain(Char(character))
}

const fn digit(digit: char) -> (Key, Action) {
    (char(digit), Action::Type(digit))
}

const fn tenth(digit: u8) -> (Key, Action) {
    let share = Position::Percent(digit as u16 * (Position::WHOLE / 10));
    (char((b'0' + digit) as char), Action::Go(share))
}

// `[` and the capitals A to D stay unbound: they are what is left of an arrow key whose escape
// sequence arrives in pieces. So does `.`, which presenter remotes send to blank the screen.
#[rustfmt::skip]
pub const TABLE: &[Section] = &[
    Section { title: "Step", context: Context::Watching, bindings: &[
        bind!("one step forward": Action::Step(Forward) => [key(Right), char('l'), key(PageDown)]),
        bind!("one step back": Action::Step(Backward) => [key(Left), char('h'), key(PageUp)]),
        bind!("step into its details": Action::StepInto => [char('i')]),
        bind!("step over this subtree": Action::StepOver => [key(Down), char('j')]),
        bind!("step out of it": Action::StepOut => [key(Up), char('k')]),
        bind!("next solution": Action::Solution(Forward) => [char('n'), char('}')]),
        bind!("previous solution": Action::Solution(Backward) => [char('p'), char('{')]),
        bind!("next backtrack": Action::NextBacktrack => [char('b')]),
    ]},
    Section { title: "Jump", context: Context::Watching, bindings: &[
        bind!("start, end": Action::Go(Position::Step(0)) => [key(Home)], Action::Go(Position::End) => [key(End)]),
        bind!("go to a position": Action::AskPosition => [char('g'), char(':')]),
        Binding { help: "go to 0% .. 90%", keys: &[
            tenth(0), tenth(1), tenth(2), tenth(3), tenth(4), tenth(5), tenth(6), tenth(7), tenth(8), tenth(9),
        ]},
        bind!("1% back": Action::Nudge(Backward) => [Key::Shift(Left)]),
        bind!("1% forward": Action::Nudge(Forward) => [Key::Shift(Right)]),
        bind!("gallery of solutions": Action::Browse => [char('v')]),
    ]},
    Section { title: "Ask and return", context: Context::Watching, bindings: &[
        bind!("ask why not a square": Action::AskWhy => [char('/')]),
        bind!("set a breakpoint": Action::AskBreakpoint => [char('*')]),
        bind!("run to a breakpoint": Action::RunToBreakpoint(Forward) => [char('f')]),
        bind!("run back to one": Action::RunToBreakpoint(Backward) => [char('d')]),
        bind!("undo a jump": Action::Undo => [char('u')]),
        bind!("redo it": Action::Redo => [Key::Control('r'), Key::Control('y')]),
        bind!("bookmark this step": Action::Bookmark => [char('"')]),
        bind!("go to the next bookmark": Action::NextBookmark => [char('\'')]),
    ]},
    Section { title: "Play", context: Context::Watching, bindings: &[
        bind!("play or pause": Action::PlayOrPause => [char(' '), key(F(5))]),
        bind!("reverse": Action::Reverse => [char('r')]),
        bind!("faster": Action::Faster => [char('+'), char('=')]),
        bind!("slower": Action::Slower => [char('-')]),
        bind!("pause on each solution": Action::PauseOnSolutions => [char('s')]),
        bind!("skip rejections": Action::SkipRejections => [char('x')]),
    ]},
    Section { title: "Search", context: Context::Watching, bindings: &[
        bind!("next algorithm": Action::NextAlgorithm => [char('a')]),
        bind!("smaller, larger": Action::Resize(Backward) => [char('<')], Action::Resize(Forward) => [char('>')]),
        bind!("problems and lessons": Action::OpenPicker => [char('o')]),
        bind!("place queens by hand": Action::Edit => [char('e')]),
        bind!("your turn: predict": Action::Quiz => [char('y')]),
    ]},
    Section { title: "View", context: Context::Watching, bindings: &[
        bind!("choose a panel": Action::CycleFocus(Forward) => [key(Tab)], Action::CycleFocus(Backward) => [key(BackTab)]),
        bind!("zoom it": Action::Zoom => [char('z')]),
        bind!("language of the code": Action::NextLanguage => [char(',')]),
        bind!("heat map": Action::Heat => [char('m')]),
        bind!("save the frame as PNG": Action::Capture => [char('c')]),
        bind!("write a lesson stop": Action::AskLessonFile => [char('w')]),
    ]},
    Section { title: "The tree", context: Context::Tree, bindings: &[
        bind!("zoom out, in": Action::ZoomTree(Backward) => [char('(')], Action::ZoomTree(Forward) => [char(')')]),
        bind!("number the nodes": Action::NumberNodes => [char('#')]),
        bind!("choose a node, and pan": Action::ExploreTree => [char('^')]),
    ]},
    Section { title: "Anywhere", context: Context::Always, bindings: &[
        bind!("help": Action::Help => [char('?'), key(F(1))]),
        bind!("close, cancel or pause": Action::Escape => [key(Esc)]),
        bind!("next theme": Action::NextTheme => [char('t')]),
        bind!("repaint, suspend": Action::Repaint => [Key::Control('l')], Action::Suspend => [Key::Control('z')]),
        bind!("quit": Action::Quit => [char('q'), Key::Control('c')]),
    ]},
    Section { title: "In a lesson", context: Context::Lesson, bindings: &[
        bind!("go on": Action::Page(Forward) => [key(PageDown), key(Enter)]),
        bind!("previous stop": Action::Page(Backward) => [key(PageUp)]),
        bind!("return to this stop": Action::ReturnToStop => [key(Backspace)]),
    ]},
    Section { title: "In the stack", context: Context::Panel(PanelId::Stack), bindings: &[
        bind!("see older frames": Action::Scroll(1) => [Key::Shift(Down)], Action::Scroll(-1) => [Key::Shift(Up)]),
    ]},
    Section { title: "In the tree", context: Context::Panel(PanelId::Tree), bindings: &[
        bind!("choose a node": Action::ExploreTree => [key(Enter)]),
    ]},
    Section { title: "In the code", context: Context::Panel(PanelId::Code), bindings: &[
        bind!("scroll": Action::Scroll(1) => [Key::Shift(Down)], Action::Scroll(-1) => [Key::Shift(Up)]),
    ]},
    Section { title: "With a cursor", context: Context::Choosing, bindings: &[
        bind!("move": Action::Move(0, -1) => [key(Left)], Action::Move(0, 1) => [key(Right)],
            Action::Move(-1, 0) => [key(Up)], Action::Move(1, 0) => [key(Down)]),
        bind!("mark a square": Action::Mark => [char(' ')]),
        bind!("answer, open or search": Action::Confirm => [key(Enter)]),
        bind!("none fits; clear all": Action::Clear => [char('x'), key(Delete)]),
        Binding { help: "choose a listed answer", keys: &[
            digit('1'), digit('2'), digit('3'), digit('4'), digit('5'), digit('6'), digit('7'), digit('8'), digit('9'),
        ]},
        bind!("group by symmetry": Action::Group => [char('g')]),
        bind!("turn the page; reveal": Action::Page(Forward) => [key(PageDown)], Action::Page(Backward) => [key(PageUp)]),
    ]},
];

impl Key {
    /// The key pressed, or `None` for a release or a combination that nothing could be bound to.
    pub fn of(event: KeyEvent) -> Option<Self> {
        let held = |modifier| event.modifiers.contains(modifier);
        match (event.code, held(KeyModifiers::CONTROL), held(KeyModifiers::ALT)) {
            _ if event.kind == KeyEventKind::Release => None,
            (Char(character), true, false) => Some(Self::Control(character)),
            // Windows reports AltGr as Ctrl and Alt together.
            (Char(character), true, true) => Some(char(character)),
            (Left | Right | Up | Down, false, false) if held(KeyModifiers::SHIFT) => {
                Some(Self::Shift(event.code))
            }
            (code, false, false) => Some(key(code)),
            _ => None,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Plain(Char(' ')) => "Space".to_owned(),
            Self::Plain(Char(character)) => character.to_string(),
            Self::Plain(PageDown) => "PgDn".to_owned(),
            Self::Plain(PageUp) => "PgUp".to_owned(),
            Self::Plain(BackTab) => "Shift-Tab".to_owned(),
            Self::Plain(F(number)) => format!("F{number}"),
            Self::Plain(Left) => "←".to_owned(),
            Self::Plain(Right) => "→".to_owned(),
            Self::Plain(Up) => "↑".to_owned(),
            Self::Plain(Down) => "↓".to_owned(),
            Self::Plain(code) => format!("{code:?}"),
            Self::Shift(code) => format!("Shift-{}", key(code).name()),
            Self::Control(character) => format!("Ctrl-{}", character.to_ascii_uppercase()),
        }
    }
}

impl Binding {
    pub fn key_names(&self) -> Vec<String> {
        let names: Vec<_> = self.keys.iter().map(|(key, _)| key.name()).collect();
        match &names[..] {
            [first, _, _, _, _, .., last] => vec![format!("{first} .. {last}")],
            _ => names,
        }
    }
}

/// The keys of some contexts with their meanings, the earlier contexts first.
pub(super) fn bound_in(contexts: &[Context]) -> impl Iterator<Item = (Key, Action)> {
    let sections = |&context| TABLE.iter().filter(move |section| section.context == context);
    let bindings = contexts.iter().flat_map(sections).flat_map(|section| section.bindings);
    bindings.flat_map(|binding| binding.keys).copied()
}

/// What a key means in some contexts.
pub(super) fn meaning(pressed: Key, contexts: &[Context]) -> Option<Action> {
    match pressed {
        // Caps Lock changes nothing, except for the capitals that stay unbound.
        Key::Plain(Char(capital @ ('E'..='N' | 'P'..='Z'))) => {
            meaning(char(capital.to_ascii_lowercase()), contexts)
        }
        Key::Plain(Char(letter)) if letter.is_alphabetic() && !letter.is_ascii_lowercase() => {
            Some(Action::Foreign(letter))
        }
        _ => bound_in(contexts).find(|&(key, _)| key == pressed).map(|(_, action)| action),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_at_once() {
        for context in [Context::Watching, Context::Lesson, Context::Choosing] {
            let keys: Vec<_> = bound_in(&[context, Context::Always]).map(|(key, _)| key).collect();
            for (index, key) in keys.iter().enumerate() {
                assert!(!keys[..index].contains(key), "{key:?} in {context:?}");
            }
        }
    }

    #[test]
    fn the_pieces_of_an_arrow_key_and_a_remotes_blank_key_are_unbound() {
        let all = [Context::Watching, Context::Lesson, Context::Choosing, Context::Always];
        for piece in "[ABCDO.".chars() {
            assert!(bound_in(&all).all(|(key, _)| key != char(piece)), "{piece}");
        }
    }

    #[test]
    fn windows_releases_are_ignored_and_altgr_types_its_character() {
        let release = KeyEvent::new_with_kind(Right, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(Key::of(release), None);
        let altgr = KeyEvent::new(Char('}'), KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(Key::of(altgr), Some(char('}')));
    }

    #[test]
    fn core_actions_need_no_latin_letter() {
        for wanted in [
            Action::Step(Forward),
            Action::Step(Backward),
            Action::PlayOrPause,
            Action::Solution(Forward),
            Action::AskPosition,
            Action::Help,
        ] {
            let is_letter = |key| matches!(key, Key::Plain(Char(c)) if c.is_alphabetic());
            let mut bound = bound_in(&[Context::Watching, Context::Always]);
            assert!(bound.any(|(key, action)| action == wanted && !is_letter(key)), "{wanted:?}");
        }
    }
}
