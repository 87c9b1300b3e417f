//! The class's questions: when, why not, and back to where we were.

use backtrack::app::keys::Key;
use backtrack::app::{Action, Direction};
use backtrack::search::{Count, EventKind};
use crossterm::event::KeyCode::{Down, End, Enter, Esc, Right};

use crate::support::{Stage, catalog, search};

#[test]
fn a_placement_is_a_position_in_the_labels_on_screen() {
    assert_eq!(Stage::new("queens 8").at("place:3,4").step(), 354);
    assert_eq!(Stage::new("queens 8 --algorithm flags").at("place:(5,4)").step(), 354);
    for (words, choice, sentence) in [
        ("sudoku", "1,4=4", "Write 4 in (1,4)"),
        ("coloring", "E=2", "Use color 2 for E"),
        ("permutations 4", "p[1]=4", "Place p[1] = 4"),
        ("combinations 5 3", "4", "Place a[2] = 4"),
        ("subset-sum", "w[3]", "Take w[3]=4"),
        ("maze", "5,3", "Go to (5,3)"),
        ("knight", "2,2", "Visit (2,2)"),
        // Some eighteen billion steps away, by skipping what cannot hold it.
        ("queens 16", "0,15", "Place a queen on (0,15)"),
    ] {
        Stage::new(words).at(&format!("place:{choice}")).shows(sentence);
    }
    Stage::new("queens 16").type_in("gplace:16,0\n").shows("16,0 is not on the board");
    assert_eq!(Stage::new("queens 4").type_in("gplace:3,3\n").shows("is never placed").step(), 0);
}

#[test]
fn breakpoints_stop_at_each_hit_in_both_directions() {
    for words in catalog().into_iter().filter(|words| !words.contains("brute")) {
        let (mut walker, mut placements) = (search(&words).start(), Vec::new());
        while walker.counters().step < 30_000 && walker.step() {
            if walker.event() == EventKind::Place {
                placements.push((
                    walker.counters().step,
                    walker.choice().unwrap().spot,
                    walker.depth(),
                ));
            }
        }
        let (_, spot, _) = placements[placements.len() / 2];
        let hits = placements.iter().filter(|placement| placement.1 == spot || placement.2 == 2);
        let hits: Vec<Count> = hits.map(|placement| placement.0).take(12).collect();
        let mut stage = Stage::new(&words);
        stage.act(Action::Point(spot)).type_in("*depth 2\n");
        let mut run =
            |key, times| (0..times).map(|_| stage.type_in(key).step()).collect::<Vec<_>>();
        assert_eq!(run("f", hits.len()), hits, "{words}");
        assert!(run("d", hits.len() - 1).iter().eq(hits.iter().rev().skip(1)), "{words}");
        assert_eq!(stage.type_in("d").shows("No earlier step").step(), hits[0], "{words}");
    }
}

#[test]
fn play_stops_at_a_breakpoint_at_any_speed() {
    let mut stage = Stage::new("queens 8");
    assert_eq!(stage.type_in("*3,4\n+++++++++ ").wait(500).step(), 354);
    let second = stage.type_in(" ").wait(500).step();
    assert!(second > 354 && !stage.app.session.playback.player.is_playing());
    assert_eq!(stage.type_in("r").wait(500).step(), 354);
}

#[test]
fn pointing_says_who_rules_a_square_out() {
    let mut stage = Stage::new("queens 8").at("15");
    assert!(stage.app.hover(Some(7 * 8)));
    stage.shows("(7,0): the queen on (0,0) holds its column");
    stage.press(Right).shows("Reject (5,0)");
    stage.type_in("/").press(Down).press(Right).shows("(6,1): the queen on (3,1)").press(Esc);
    stage.type_in("b").app.hover(Some(4 * 8 + 3));
    stage.shows("was placed and taken back");
    assert_eq!(
        stage.type_in("/").press(Right).press(Enter).app.session.playback.lockstep.here().depth(),
        5
    );
    for words in catalog() {
        let mut stage = Stage::new(&words).at("20");
        for spot in 0..140 {
            stage.app.hover(Some(spot));
            stage.draw();
        }
    }
}

#[test]
fn any_jump_or_change_of_search_can_be_undone_and_redone() {
    let mut stage = Stage::new("queens 8").at("18");
    stage
        .type_in("n")
        .press(End)
        .type_in(">")
        .shows("9 queens")
        .type_in("o")
        .press(Down)
        .press(Enter);
    let undone: Vec<_> = (0..4).map(|_| stage.type_in("u").step()).collect();
    assert_eq!(undone, [0, 17_869, 982, 18]);
    stage.type_in("u").shows("no jump to undo");
    let redo = stage.app.action_for(Key::Control('r')).unwrap();
    assert_eq!(stage.act(redo).step(), 982);
    stage.act(redo).act(redo).act(redo).shows("combinations 5 3");
}

#[test]
fn bookmarks_lead_back_across_searches() {
    let mut stage = Stage::new("queens 8").at("18");
    stage.type_in("\"n>n\"").press(End);
    assert!(stage.type_in("'").shows("9 queens").shows("Solution 1").step() > 0);
    assert_eq!(stage.type_in("'").shows("8 queens").step(), 18);
}

#[test]
fn another_algorithm_keeps_the_step_or_else_the_tests() {
    let mut stage = Stage::new("queens 8").at("346");
    let tests = stage.app.session.playback.lane().counters().tests;
    assert_eq!([stage.type_in("a").step(), stage.type_in("a").step()], [346, 346]);
    assert_eq!(stage.type_in("a").app.session.playback.lane().counters().tests, tests);
    assert_ne!(stage.act(Action::Step(Direction::Forward)).step(), 347);
}

#[test]
fn a_backtrack_tells_what_failed_and_how_far_it_has_gone() {
    let sentence = |step| {
        Stage::new("queens 8")
            .at(step)
            .app
            .session
            .playback
            .lockstep
            .here()
            .scene()
            .sentence
            .to_string()
    };
    assert!(sentence("24").contains("no square fits in row 5"));
    assert!(
        sentence("346").contains("4 squares fit in row 2, but 37 placements found no solution")
    );
    assert!(sentence("17868").contains("led to 4 solutions"));
    assert!(sentence("346").contains("levels back so far"));
}
