//! When frames are drawn, and when they are not.

use std::time::Duration;

use rustix::process::Signal;

use crate::pty::{CTRL_L, END, RIGHT, Terminal, backtrack};

const CURSOR_QUERY: &str = "\x1b[6n";

/// Waits until nothing moves, and checks that a full repaint then changes nothing.
#[track_caller]
fn assert_rests_on_its_last_frame(terminal: &Terminal) {
    terminal.wait_until_idle();
    let (frames, text, cells) = (terminal.frames(), terminal.text(), terminal.cells());
    terminal.program().signal(Signal::WINCH);
    terminal.wait_until("a repaint", || terminal.frames() > frames);
    let look = |cell: &vt100::Cell| {
        let glyph = cell.contents().trim().to_owned();
        (glyph, cell.fgcolor(), cell.bgcolor(), cell.inverse())
    };
    assert!(
        terminal.cells().iter().map(look).eq(cells.iter().map(look)),
        "{text}became\n{}",
        terminal.text()
    );
}

#[test]
fn the_last_frame_of_an_animation_is_drawn() {
    let mut terminal = backtrack("--at 23").size(160, 48).open();
    terminal.press(RIGHT);
    terminal.wait_for_step(24);
    assert_rests_on_its_last_frame(&terminal);
}

#[test]
fn the_last_frame_of_a_count_a_seek_and_a_play_is_drawn() {
    let mut terminal = backtrack("queens 11 --speed max").open();
    assert_rests_on_its_last_frame(&terminal);
    terminal.press(END);
    terminal.wait_until("the end", || terminal.step() > Some(0));
    assert_rests_on_its_last_frame(&terminal);
    let end = terminal.step().unwrap();
    terminal.press("9");
    terminal.wait_until("a jump", || terminal.step() < Some(end));
    terminal.press(" ");
    terminal.wait_for_step(end);
    terminal.wait_for("paused");
    assert_rests_on_its_last_frame(&terminal);
}

#[test]
fn paused_it_neither_writes_nor_wakes_once_the_count_has_ended_or_given_up() {
    for terminal in ["queens 8", "queens 32"].map(|search| backtrack(search).open()) {
        terminal.wait_for_stillness(Duration::from_millis(600));
    }
}

#[test]
fn ctrl_l_repaints_without_asking_for_the_cursor() {
    let mut terminal = backtrack("").open();
    terminal.wait_until_idle();
    let clean = terminal.text();
    terminal.scribble(&"\x1b[Hnoise ".repeat(2));
    assert_ne!(terminal.text(), clean);
    terminal.press(CTRL_L);
    terminal.wait_until("a repaint", || terminal.text() == clean);
    assert!(!terminal.output().contains(CURSOR_QUERY));
}

#[test]
fn a_resize_repaints_at_the_new_size_without_asking_for_the_cursor() {
    let terminal = backtrack("").open();
    terminal.resize(120, 36);
    terminal.wait_until("a larger frame", || {
        terminal.text().lines().skip(24).any(|row| row.contains("step 0"))
    });
    assert!(!terminal.output().contains(CURSOR_QUERY));
}

#[test]
fn a_tiny_terminal_says_what_it_needs_and_the_search_goes_on() {
    let mut terminal = backtrack("--no-animation").size(30, 8).open();
    terminal.wait_for("40x12");
    for (columns, rows) in [(1, 1), (200, 1), (0, 0), (1, 60), (0, 5), (39, 11)] {
        let frames = terminal.frames();
        terminal.resize(columns, rows);
        terminal.wait_until("a repaint", || terminal.frames() > frames);
    }
    terminal.press_alone(RIGHT);
    terminal.resize(40, 12);
    terminal.wait_for_step(1);
}

#[test]
fn a_key_and_a_resize_that_come_together_both_count() {
    let mut terminal = backtrack("--no-animation").open();
    for step in 1..=40 {
        let rows = 24 + step % 2 * 12;
        terminal.press(RIGHT);
        terminal.resize(80, rows);
        terminal.wait_for_step(step.into());
        terminal.wait_until("the new size", || {
            terminal.text().contains("paused") && terminal.find("paused").1 + 6 > rows.into()
        });
    }
}

#[test]
fn a_terminal_that_reports_no_size_still_shows_the_search() {
    let mut terminal = backtrack("").size(0, 0).open();
    terminal.press(RIGHT);
    terminal.wait_for_step(1);
}
