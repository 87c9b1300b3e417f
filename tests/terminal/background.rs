//! The terminal's answer to whether it is light or dark.

use vt100::Color;

use crate::pty::{ESC, RIGHT, Terminal, backtrack};

const QUESTION: &str = "\x1b]11;?";
const WHITE: &str = "\x1b]11;rgb:ffff/fefe/f9f9";
const BLACK: &str = "\x1b]11;rgb:1414/1616/1b1b";
const BEL: &str = "\x07";
const ST: &str = "\x1b\\";

fn asking() -> Terminal {
    let terminal = backtrack("--no-animation").start();
    terminal.wait_until("the question", || terminal.output().contains(QUESTION));
    terminal
}

/// The colors after one step, which is step 1 only if nothing else has acted as a key.
#[track_caller]
fn colors_at_first_step(mut terminal: Terminal) -> Vec<Color> {
    terminal.press(RIGHT);
    terminal.wait_for_step(1);
    terminal.wait_for("paused");
    terminal.cells().iter().map(vt100::Cell::bgcolor).collect()
}

fn colors_of(theme: &str) -> Vec<Color> {
    colors_at_first_step(backtrack(&format!("--no-animation --theme {theme}")).open())
}

/// A theme that is not the terminal's own also paints the cells that are otherwise left alone.
fn agree(seen: &[Color], expected: &[Color]) -> bool {
    let is_bare = |color: &Color| *color == Color::Default;
    (seen.iter().zip(expected)).all(|(a, b)| a == b || is_bare(a) || is_bare(b))
}

#[test]
fn the_answer_picks_the_theme_whether_prompt_or_late() {
    let (light, dark) = (colors_of("light"), colors_of("dark"));
    assert!(!agree(&light, &dark));
    for (color, expected) in [(WHITE, &light), (BLACK, &dark)] {
        for (terminator, is_late) in [(BEL, false), (BEL, true), (ST, false), (ST, true)] {
            let mut terminal = asking();
            if is_late {
                terminal.wait_for_step(0);
            }
            terminal.press(&[color, terminator].concat());
            let is_right = agree(&colors_at_first_step(terminal), expected);
            assert!(is_right, "{color:?} {terminator:?}, late: {is_late}");
        }
    }
}

#[test]
fn a_silent_terminal_counts_as_dark_and_loses_no_early_key() {
    assert!(agree(&colors_at_first_step(asking()), &colors_of("dark")));
}

#[test]
fn an_answer_in_pieces_is_still_an_answer() {
    let mut terminal = asking();
    for piece in [ESC, &WHITE[1..], ESC] {
        terminal.press_alone(piece);
    }
    terminal.press("\\");
    assert!(agree(&colors_at_first_step(terminal), &colors_of("light")));
}

#[test]
fn an_answer_that_breaks_off_swallows_no_key() {
    let mut terminal = asking();
    terminal.press("\x1b]11;rgb:ffff/ffq");
    terminal.assert_ends_restored(0);
}

#[test]
fn the_answer_does_not_overrule_a_chosen_theme() {
    let mut terminal = backtrack("--no-animation --theme dark").open();
    terminal.press(&[WHITE, ST].concat());
    assert!(agree(&colors_at_first_step(terminal), &colors_of("dark")));
}
