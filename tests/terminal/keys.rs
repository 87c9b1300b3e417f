//! Keys, as terminals and remotes send them.

use crate::pty::{END, ESC, F5, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, backtrack};

#[test]
fn a_first_visit_steps_to_a_backtrack_a_solution_and_the_end() {
    let mut terminal = backtrack("").open();
    terminal.assert_taken_over();
    terminal.wait_for("paused");
    terminal.wait_for_step(0);
    terminal.press(&RIGHT.repeat(23));
    terminal.wait_for_step(23);
    assert!(terminal.text().contains("backtracks 0"));
    terminal.press(RIGHT);
    terminal.wait_for_step(24);
    terminal.wait_for("Backtrack");
    terminal.wait_for("backtracks 1");
    terminal.press("n");
    terminal.wait_for("step 982");
    terminal.press(END);
    terminal.wait_for("step 17,869");
    terminal.press("q");
    terminal.assert_ends_restored(0);
}

#[test]
fn keys_that_pile_up_share_frames_and_none_is_lost() {
    let mut terminal = backtrack("--no-animation").open();
    terminal.wait_until_idle();
    let before = terminal.frames();
    terminal.press(&RIGHT.repeat(300));
    terminal.wait_for_step(300);
    assert!(terminal.frames() - before < 150);
    terminal.press(&(RIGHT.repeat(300) + "q"));
    terminal.assert_ends_restored(0);
}

#[test]
fn a_burst_longer_than_one_read_is_taken_whole() {
    let mut terminal = backtrack("--no-animation").open();
    terminal.press(&RIGHT.repeat(1000));
    terminal.wait_for_step(1000);
}

#[test]
fn the_rest_of_a_split_escape_sequence_does_not_act_as_keys() {
    let mut terminal = backtrack("--no-animation").open();
    // An arrow, PageDown and a mouse release. Alone, a digit jumps and `<` shrinks the board.
    for (rest, step) in ["[C", "[6~", "[<0;5;5m"].into_iter().zip(1..) {
        terminal.press_alone(ESC);
        terminal.press(rest);
        terminal.press(RIGHT);
        terminal.wait_for_step(step);
    }
    terminal.wait_for("of 17,869");
}

#[test]
fn a_sequence_split_after_its_bracket_is_still_one_key() {
    let mut terminal = backtrack("").open();
    terminal.press_alone("\x1b[");
    terminal.press("C");
    terminal.wait_for_step(1);
}

#[test]
fn a_presenter_remote_steps_plays_and_pauses() {
    let mut terminal = backtrack("").open();
    terminal.press(&[PAGE_DOWN, PAGE_DOWN, ".", PAGE_DOWN].concat());
    terminal.wait_for_step(3);
    terminal.press(PAGE_UP);
    terminal.wait_for_step(2);
    for _ in 0..2 {
        terminal.press(F5);
        terminal.wait_for("playing");
        terminal.press(ESC);
        terminal.wait_for("paused");
    }
}

#[test]
fn other_alphabets_do_nothing_and_the_core_keys_still_work() {
    let mut terminal = backtrack("").open();
    terminal.press(&format!("йтλ漢é{RIGHT}"));
    terminal.wait_for_step(1);
    terminal.press("}");
    terminal.wait_for_step(982);
    terminal.press(&format!(":漢\x7f50\r{LEFT}"));
    terminal.wait_for_step(49);
}

#[test]
fn c_saves_the_frame_in_the_current_folder() {
    let mut terminal = backtrack("").open();
    terminal.press("cq");
    terminal.assert_ends_restored(0);
    let [file] = &terminal.files()[..] else {
        panic!("{:?}", terminal.files());
    };
    assert_eq!(file.extension().unwrap(), "png");
    assert!(std::fs::read(file).unwrap().starts_with(b"\x89PNG"));
}
