//! Pointing at the board: who rules a spot out, and breakpoints on it.

use super::Transition;
use crate::app::{Action, Direction, Pointer, Session};
use crate::scene::{Role, Sentence, Spot};
use crate::timeline::Breakpoint;

/// Says what stands against a spot.
pub fn point_at(spot: Spot, session: &mut Session) {
    let here = session.playback.lockstep.here();
    let mut board = here.settled_scene(here.depth()).board;
    if board.picture.holds(spot) {
        let objection = here.why_not(spot);
        let name = Sentence::new(Role::Chosen, board.picture.name(spot));
        board.picture.blame(spot, &objection.culprits);
        let sentence = name.then(": ").join(objection.reason).then(".");
        session.pointer = Some(Pointer { spot, board, sentence });
    }
}

/// Sets a breakpoint, or clears it if it is set.
pub fn toggle(breakpoint: Breakpoint, session: &mut Session) {
    if session.playback.is_comparison() {
        return session.say("Breakpoints are for one search. Open one algorithm first.");
    }
    let name = breakpoint.name(&session.playback.lane().animation.scene.board.picture);
    let breakpoints = &mut session.playback.lockstep.breakpoints;
    if let Some(index) = breakpoints.iter().position(|other| *other == breakpoint) {
        breakpoints.remove(index);
        session.say(format!("Cleared the breakpoint on {name}."));
    } else {
        breakpoints.push(breakpoint);
        session
            .say(format!("Breakpoint on {name}: f runs to it, d runs back, and play stops there."));
    }
}

pub fn click(spot: Spot, session: &mut Session) {
    point_at(spot, session);
    if session.pointer.as_ref().is_some_and(|pointer| pointer.spot == spot) {
        toggle(Breakpoint { spot: Some(spot), ..Breakpoint::default() }, session);
    }
}

/// Puts the pointer on the step's spot, and says whether the board has one to point at.
pub fn begin(session: &mut Session) -> bool {
    session.playback.halt();
    if session.playback.is_comparison() {
        session.say("Pointing is for one search. Open one algorithm first.");
    } else {
        point_at(
            session.playback.lockstep.here().scene().board.picture.focus().unwrap_or(0),
            session,
        );
    }
    session.pointer.is_some()
}

/// With the keys.
pub fn update(action: Action, session: &mut Session) -> Transition {
    let Some(Pointer { spot, board, .. }) = &session.pointer else { return Transition::Close };
    let own = Breakpoint { spot: Some(*spot), ..Breakpoint::default() };
    match action {
        Action::Move(down, right) => point_at(board.picture.moved(*spot, down, right), session),
        Action::Mark => toggle(own, session),
        Action::Point(spot) => click(spot, session),
        Action::Clear => session.playback.lockstep.breakpoints.clear(),
        Action::Confirm => {
            if !session.playback.lockstep.breakpoints.contains(&own) {
                toggle(own, session);
            }
            return Transition::Then(Action::RunToBreakpoint(Direction::Forward));
        }
        Action::Escape => return Transition::Then(Action::Hover(None)),
        _ => {}
    }
    Transition::Stay
}
