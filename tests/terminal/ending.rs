//! Every way to end, and to fail to start.

use rustix::process::Signal;

use crate::pty::{CTRL_C, END, Launch, backtrack, script};

const ENDLESS: &str = "queens 24";

#[test]
fn ctrl_c_quits_even_at_a_prompt() {
    for keys in ["", " ", "g", "?"] {
        let mut terminal = backtrack("").open();
        terminal.press(keys);
        terminal.press(CTRL_C);
        terminal.assert_ends_restored(0);
    }
}

#[test]
fn a_signal_restores_the_terminal_and_shows_in_the_exit_code() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT] {
        let mut terminal = backtrack("--play").open();
        terminal.program().signal(signal);
        terminal.assert_ends_restored(128 + signal.as_raw() as u32);
    }
}

fn close_while_paused_playing_and_seeking(launch: impl Fn(&str) -> Launch) {
    for (arguments, keys, state) in
        [("", "", "paused"), ("", " ", "playing"), (ENDLESS, END, "Seeking")]
    {
        let mut terminal = launch(arguments).open();
        terminal.press(keys);
        terminal.wait_for(state);
        terminal.assert_closing_ends_program();
    }
}

#[test]
fn closing_the_terminal_ends_the_program() {
    close_while_paused_playing_and_seeking(backtrack);
}

#[test]
fn closing_the_terminal_ends_it_under_a_wrapper_that_ignores_the_hangup() {
    close_while_paused_playing_and_seeking(|arguments| {
        script(&format!(r#"trap "" HUP; "$BACKTRACK" {arguments}; exit"#))
    });
}

#[test]
fn closing_a_terminal_that_sends_no_signal_ends_it() {
    close_while_paused_playing_and_seeking(|arguments| {
        backtrack(arguments).without_controlling_terminal()
    });
}

#[test]
fn without_a_terminal_a_short_error_points_to_trace() {
    for launch in [
        script(r#""$BACKTRACK" </dev/null"#),
        script(r#""$BACKTRACK" >/dev/null"#),
        backtrack("").env("TERM", "dumb"),
    ] {
        let mut terminal = launch.start();
        terminal.assert_ends_restored(1);
        let output = terminal.output();
        assert!(output.contains("backtrack trace"), "{output}");
        assert!(!output.contains('\x1b'), "{output:?}");
        assert_eq!(output.lines().count(), 1, "{output}");
    }
}
