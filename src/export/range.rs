//! The steps that an export covers, and the refusal of too many.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::{Format, Job};
use crate::app::App;
use crate::scene::numbers::grouped;
use crate::search::{Count, Goal};
use crate::timeline::{Position, Timeline};

/// The most steps that a film shows: over half an hour at the usual speed.
const MOST_SHOWN: Count = 10_000;
/// The most steps that a tree covers; Graphviz needs minutes for more.
const MOST_IN_TREE: Count = 200_000;
/// How long to look for the end of a range that is refused anyway, to say how to thin it.
const HINT_TIME: Duration = Duration::from_millis(250);

/// The last step of the range; in a race, the last test.
pub fn last_step(job: &Job, app: &App) -> Result<Count> {
    let first = app.deck.step();
    let most = match job.format {
        Format::Png | Format::Svg => return Ok(first),
        Format::Dot => MOST_IN_TREE,
        Format::Gif | Format::Cast => MOST_SHOWN.saturating_mul(job.every),
    };
    let mut last = 0;
    for lane in app.deck.lanes() {
        let next_solution = lane.counters().solutions + 1;
        let mut timeline = Timeline::new(lane.search.start());
        match job.to {
            Some(Position::Step(tests)) if app.deck.is_race() => timeline.seek(Goal::test(tests)),
            Some(to) => timeline.seek_position(to),
            None if job.format == Format::Dot => timeline.seek(Goal::END),
            None => timeline.seek(Goal::solution(next_solution)),
        }
        // The walk gives up once it is past the limit, so a refusal costs no more than a job.
        let limit = first.saturating_add(most);
        let mut give_up = None;
        let arrival = loop {
            match timeline.work(Instant::now() + Duration::from_millis(10)) {
                Some(arrival) => break Some(arrival),
                None if timeline.seek_progress().is_some_and(|(step, _)| step / 4 <= limit) => {}
                None if *give_up.get_or_insert(Instant::now() + HINT_TIME) < Instant::now() => {
                    break None;
                }
                None => {}
            }
        };
        let Some(arrival) = arrival else {
            bail!(too_long(job, None, most));
        };
        arrival?;
        let counters = timeline.here().counters();
        last = last.max(if app.deck.is_race() { counters.tests } else { counters.step });
    }
    ensure!(
        last >= first,
        "--to (step {}) comes before --from (step {})",
        grouped(last),
        grouped(first)
    );
    ensure!(last - first <= most, too_long(job, Some(last - first), most));
    Ok(last)
}

fn too_long(job: &Job, steps: Option<Count>, most: Count) -> String {
    let length = steps.map_or_else(|| "too many".to_owned(), grouped);
    let way_out = match (job.format, steps) {
        (Format::Dot, _) => "choose a nearer --to, such as --to solution:1".to_owned(),
        (_, Some(steps)) => format!(
            "choose a nearer --to, or thin it with --every {}",
            steps.div_ceil(MOST_SHOWN / 20)
        ),
        (_, None) => "choose a nearer --to step, and thin it with --every K".to_owned(),
    };
    format!("the range has {length} steps, and the limit is {}; {way_out}", grouped(most))
}
