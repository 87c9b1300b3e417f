//! A web page that plays a range of steps, or a lesson. Its script, in `assets/page/`, only shows
//! the frames, sentences and verdicts that are recorded here.

mod lesson;
mod question;
mod recorder;
mod sentences;
mod track;

use anyhow::Result;
use serde_json::json;

use super::{Job, range};
use crate::export::CarryOn;
use crate::search::{Count, Progress};
use crate::timeline::Position;
use crate::whole_file;
use recorder::Recorder;
use track::Plan;

/// Writes the file, and returns the steps that it holds and any remark.
pub fn write(job: &Job, progress: Progress, carry_on: CarryOn) -> Result<(Count, Vec<String>)> {
    let mut recorder = Recorder::new(job, carry_on);
    let (title, content, remark) = if let Some(lesson) = &job.lesson {
        let (stops, remark) = lesson::record(lesson, job.speed, &mut recorder, progress)?;
        (lesson.title.clone(), json!({ "stops": stops }), remark)
    } else {
        recorder.direct(|app| app.session.playback.go(job.from.unwrap_or(Position::Step(0))))?;
        let plan = Plan {
            stretch: range::of(job, recorder.lockstep())?,
            every: job.every,
            skips_rejections: job.options.skip_rejections,
            speed: job.speed,
        };
        let title = match &job.searches[..] {
            [only] => only.heading(),
            several => several[0].instance.title(),
        };
        (title, json!({ "track": track::record(plan, &mut recorder, progress)? }), None)
    };
    whole_file::write(&job.output, job.existing, |file| {
        recorder.write(file, &title, content)?;
        carry_on()
    })?;
    Ok((recorder.steps, Vec::from_iter(remark)))
}
