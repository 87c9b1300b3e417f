//! Playing a range of steps on a clock of our own, one frame at a time.

use std::time::Duration;

use anyhow::Result;

use super::Job;
use super::camera::Camera;
use super::formats::Film;

use crate::export::CarryOn;
use crate::search::Progress;
use crate::timeline::{Direction, Pacing, Stretch};

/// The time between the frames of a step in motion; finer frames would only make larger files.
const MOTION_FRAME: Duration = Duration::from_millis(70);
const FIRST_HOLD: Duration = Duration::from_secs(1);
const LAST_HOLD: Duration = Duration::from_secs(3);

pub fn shoot(
    job: &Job,
    camera: &mut Camera,
    stretch: Stretch,
    mut film: Box<dyn Film + '_>,
    progress: Progress,
    carry_on: CarryOn,
) -> Result<()> {
    let (first, interval) = (camera.app.session.playback.lockstep.now(), job.speed.interval());
    let pacing = Pacing {
        skips_rejections: job.options.skip_rejections,
        within: Some(stretch),
        ..Pacing::default()
    };
    film.frame(&camera.frame(), FIRST_HOLD)?;
    camera.app.session.playback.player.perform();
    let mut now = Duration::ZERO;
    while let lockstep = &mut camera.app.session.playback.lockstep
        && !lockstep.has_played(stretch)
    {
        carry_on()?;
        lockstep.advance(Direction::Forward, job.every, pacing);
        lockstep.wait(&|_| ())?;
        progress((lockstep.now() - first) as f64 / (stretch.last_tick - first) as f64);
        let mut left = interval;
        while !left.is_zero() {
            camera.app.session.now = now;
            let frame = camera.settled_frame();
            let is_moving = camera.app.session.playback.is_moving();
            let shown_for = if is_moving { MOTION_FRAME.min(left) } else { left };
            film.frame(&frame, shown_for)?;
            (now, left) = (now + shown_for, left.saturating_sub(shown_for));
        }
    }
    camera.app.session.playback.player.pause();
    camera.app.session.playback.lockstep.go_and_wait(stretch.end, &|_| ())?;
    camera.app.session.now = now + LAST_HOLD;
    film.frame(&camera.settled_frame(), LAST_HOLD)?;
    Ok(film.finish()?)
}
