//! The kinds of question, and the moments at which each can be asked.

use serde::Deserialize;

use crate::scene::{Candidate, Mark, Role, Scene, Sentence, Spot, Verdict};
use crate::search::{Count, EventKind};
use crate::timeline::Cursor;

/// How far ahead to look for a moment that suits a question.
const LOOKAHEAD: usize = 400;
const SHORTEST_LOOKAHEAD: usize = 4;
const MOST_CHOICES_READ: usize = 2_000_000;
const MOST_MARKED: usize = 6;
const LATEST: usize = 6;
const MOST_LISTED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum QuestionKind {
    /// Where does the next piece go?
    Next,
    /// What rules this candidate out?
    Culprit,
    /// Which piece moves after this dead end, and where does its scan resume?
    Retreat,
    /// What comes free when it leaves?
    Freed,
    /// Which values does this placement take from the domains?
    Pruned,
    /// Which variable does the heuristic take next?
    Variable,
}

pub struct Question {
    pub kind: QuestionKind,
    /// The step at which it is asked.
    pub step: Count,
    /// The step that answers it.
    pub answer_step: Count,
    /// That first step, with nothing highlighted but what the question is about.
    pub scene: Scene,
    pub prompt: Sentence,
    pub answers: Answers,
    /// The sentence of the step that answers it.
    pub reason: Sentence,
    /// The top of the stack, oldest first, and the candidates that the scan has passed below it.
    pub latest: Vec<String>,
    pub tried: Vec<String>,
    /// The candidates of this level in order, with the sentences of those that are rejected.
    pub(super) scanned: Vec<(Candidate, Option<Sentence>)>,
    /// Spots that it is no mistake to mark.
    pub(super) moot: Vec<Spot>,
}

/// What counts as right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answers {
    /// Any one of these spots; if there are none, "nowhere".
    OneOf(Vec<Spot>),
    /// Exactly these spots.
    AllOf(Vec<Spot>),
    /// One of a list, where the board cannot tell candidates apart. The last is "none".
    Listed { options: Vec<String>, right: usize },
}

impl QuestionKind {
    pub const ALL: [Self; 6] =
        [Self::Next, Self::Culprit, Self::Retreat, Self::Freed, Self::Pruned, Self::Variable];
    /// The first so many suit any search.
    pub(super) const GENERAL: usize = 4;

    pub fn title(self) -> &'static str {
        match self {
            Self::Next => "The next placement",
            Self::Culprit => "The cause of a rejection",
            Self::Retreat => "The way back from a dead end",
            Self::Freed => "What a backtrack frees",
            Self::Pruned => "What propagation removes",
            Self::Variable => "The next variable",
        }
    }
}

impl Question {
    /// Walks on to the first moment that suits this kind of question, and asks it.
    pub fn next(walker: &mut dyn Cursor, kind: QuestionKind) -> Option<Self> {
        Self::next_of(walker, &[kind])
    }

    /// The same for any of these kinds; of those that suit one moment, the first.
    pub(super) fn next_of(walker: &mut dyn Cursor, kinds: &[QuestionKind]) -> Option<Self> {
        let mut ahead = walker.fork();
        // The cause of a step may look at the whole path.
        let affordable = walker.steps_per_slice().min(MOST_CHOICES_READ / (walker.depth() + 1));
        for _ in 0..affordable.clamp(SHORTEST_LOOKAHEAD, LOOKAHEAD) {
            if !ahead.step() {
                break;
            }
            let question =
                kinds.iter().find_map(|kind| match (kind, walker.event(), ahead.event()) {
                    (QuestionKind::Next, EventKind::Place | EventKind::Backtrack, _) => {
                        Self::next_placement(walker, &mut *ahead)
                    }
                    (QuestionKind::Culprit, _, EventKind::Reject) => Self::culprit(walker, &*ahead),
                    (
                        QuestionKind::Retreat,
                        EventKind::Reject | EventKind::Place,
                        EventKind::Backtrack,
                    ) => Self::retreat(walker, &*ahead),
                    (QuestionKind::Freed, _, EventKind::Backtrack) => Self::freed(walker, &*ahead),
                    (QuestionKind::Pruned, _, EventKind::Place) => Self::pruned(walker, &*ahead),
                    // The sentence of the placement has the answer, so it must not have been shown.
                    (QuestionKind::Variable, _, EventKind::Place) => Self::variable(&*ahead),
                    _ => None,
                });
            if question.is_some() {
                return question;
            }
            walker.step();
        }
        None
    }

    /// Where a cursor starts: near the step, but not on the answer.
    pub fn first_cursor(&self) -> usize {
        let picture = &self.scene.board.picture;
        let (Answers::OneOf(right) | Answers::AllOf(right)) = &self.answers else {
            return 0;
        };
        let focus = picture.focus().unwrap_or(0);
        let near = [(0, 0), (1, 0), (-1, 0), (0, -1), (0, 1), (2, 0), (-2, 0)]
            .map(|(down, right)| picture.moved(focus, down, right));
        near.into_iter().find(|spot| !right.contains(spot)).unwrap_or(focus)
    }

    fn new(
        kind: QuestionKind,
        now: &dyn Cursor,
        after: &dyn Cursor,
        prompt: Sentence,
        answers: Answers,
    ) -> Self {
        let mut scene = now.settled_scene(now.depth());
        // The answer depends on how far the scan has come.
        let mut tried = now.scan();
        tried.retain(|(_, verdict)| *verdict != Verdict::Pending);
        for (candidate, _) in tried.iter().filter(|(_, verdict)| *verdict == Verdict::Refused) {
            if let Some(cell) = scene
                .board
                .picture
                .cell_mut(candidate.spot)
                .filter(|cell| !matches!(cell.mark, Mark::Pencil(_)))
            {
                cell.pass_over(Role::Refused);
            }
        }
        if kind == QuestionKind::Next {
            scene.board.picture.remove_hints();
        }
        let latest = now.path(now.depth().saturating_sub(LATEST)..now.depth());
        Self {
            kind,
            step: now.counters().step,
            answer_step: after.counters().step,
            scene,
            prompt,
            answers,
            reason: after.sentence(),
            latest: latest.into_iter().map(|choice| choice.label).collect(),
            tried: tried.into_iter().map(|(candidate, _)| candidate.label).collect(),
            scanned: Vec::new(),
            moot: Vec::new(),
        }
    }

    /// `after` stands one step ahead, and moves on only if there is a question.
    fn next_placement(now: &dyn Cursor, after: &mut dyn Cursor) -> Option<Self> {
        let mut scanned: Vec<_> = pending(now).map(|candidate| (candidate, None)).collect();
        let shares_a_spot = scanned.windows(2).any(|pair| pair[0].0.spot == pair[1].0.spot);
        if scanned.len() < 2 || shares_a_spot && scanned.len() > MOST_LISTED {
            return None;
        }
        let mut rejected = 0;
        while after.event() == EventKind::Reject {
            scanned[rejected].1 = Some(after.sentence());
            rejected += 1;
            after.step();
        }
        let resumed = match now.choice().filter(|_| now.event() == EventKind::Backtrack) {
            Some(left) => {
                format!("The {} {} has just been taken back. ", now.wording().piece, left.label)
            }
            None => String::new(),
        };
        let answers = if shares_a_spot {
            let labels = scanned.iter().map(|(candidate, _)| candidate.brief.clone());
            Answers::Listed {
                options: labels.chain(["none".to_owned()]).collect(),
                right: rejected,
            }
        } else {
            Answers::OneOf(
                scanned.get(rejected).map(|(candidate, _)| candidate.spot).into_iter().collect(),
            )
        };
        let prompt =
            format!("{} Or does nothing fit, so that the search backtracks?", now.wording().next);
        let mut question = Self::new(
            QuestionKind::Next,
            now,
            &*after,
            Sentence::plain(resumed + &prompt),
            answers,
        );
        if shares_a_spot {
            question.scene.board.picture.point_at(
                scanned[0].0.spot,
                Mark::Letter('?'),
                Role::Asked,
            );
        }
        Some(Self { scanned, ..question })
    }

    fn culprit(now: &dyn Cursor, after: &dyn Cursor) -> Option<Self> {
        let candidate = after.choice()?;
        let culprits = after.cause().culprits().to_vec();
        if culprits.is_empty() {
            return None;
        }
        let prompt = Sentence::plain("The search is about to reject ")
            .with(Role::Asked, &candidate.label)
            .then(format!(". {}", now.wording().culprit));
        let mut question =
            Self::new(QuestionKind::Culprit, now, after, prompt, Answers::OneOf(culprits));
        question.scene.board.picture.point_at(candidate.spot, Mark::Letter('?'), Role::Asked);
        Some(question)
    }

    fn retreat(now: &dyn Cursor, after: &dyn Cursor) -> Option<Self> {
        // In a backjump it is not the latest choice that matters.
        if after.leap().is_some() {
            return None;
        }
        let (leaving, resumed) = (after.choice()?.spot, pending(after).next()?.spot);
        let answers = match leaving == resumed {
            true => Answers::OneOf(vec![leaving]),
            false => Answers::AllOf(vec![leaving, resumed]),
        };
        let opening = format!(
            "No candidate is left here: a dead end. Which {} is taken back",
            now.wording().piece
        );
        let question =
            Self::new(QuestionKind::Retreat, now, after, Sentence::plain(opening), answers);
        let noun = question.scene.board.picture.spot_noun();
        let prompt = match leaving == resumed {
            true => question.prompt.then("? Pick it."),
            false => {
                question.prompt.then(format!(", and which {noun} is tested after that? Mark both."))
            }
        };
        Some(Self { prompt, ..question })
    }

    fn pruned(now: &dyn Cursor, after: &dyn Cursor) -> Option<Self> {
        let inference = after.inference()?;
        let is_askable = |spots: &[Spot]| (1..=MOST_LISTED).contains(&spots.len());
        let (ask, right) = match inference.example {
            _ if inference.is_whole && is_askable(&inference.removed) => {
                (Sentence::plain("go from the other domains"), inference.removed.clone())
            }
            Some((variable, lost)) if is_askable(&lost) => {
                (Sentence::plain("does ").with(Role::Asked, variable).then(" lose"), lost)
            }
            _ => return None,
        };
        let prompt = Sentence::plain("The search is about to place ")
            .with(Role::Asked, after.choice()?.label)
            .then(". Which values ")
            .join(ask)
            .then("? Mark them all.");
        let mut question =
            Self::new(QuestionKind::Pruned, now, after, prompt, Answers::AllOf(right));
        // It is answered in the table of domains, which changes places with the board.
        question.scene.state = std::mem::replace(&mut question.scene.board, inference.before);
        question.scene.board.picture.point_at(inference.tried, Mark::Letter('?'), Role::Asked);
        Some(Self { moot: [inference.removed, vec![inference.tried]].concat(), ..question })
    }

    fn variable(now: &dyn Cursor) -> Option<Self> {
        let inference = now
            .inference()
            .filter(|inference| (2..=MOST_LISTED).contains(&inference.open.len()))?;
        let mut after = now.fork();
        after.step();
        let answers = Answers::Listed {
            options: inference.open.into_iter().chain(["none".to_owned()]).collect(),
            right: inference.next,
        };
        let mut question = Self::new(
            QuestionKind::Variable,
            now,
            &*after,
            "Which variable does the heuristic take next?".into(),
            answers,
        );
        question.scene.state = inference.after;
        Some(Self { reason: now.sentence(), ..question })
    }

    fn freed(now: &dyn Cursor, after: &dyn Cursor) -> Option<Self> {
        let leaving = after.choice()?;
        let freed = after.cause().changed().to_vec();
        if !(1..=MOST_MARKED).contains(&freed.len()) {
            return None;
        }
        let prompt = Sentence::plain(format!("The {} ", now.wording().piece))
            .with(Role::Asked, &leaving.label)
            .then(format!(" is about to be taken back. {} Mark them all.", now.wording().freed));
        let mut question =
            Self::new(QuestionKind::Freed, now, after, prompt, Answers::AllOf(freed));
        question.scene.board.picture.point_at(leaving.spot, Mark::Letter('?'), Role::Asked);
        Some(Self { moot: vec![leaving.spot], ..question })
    }
}

/// The candidates that the scan has yet to come to.
fn pending(now: &dyn Cursor) -> impl Iterator<Item = Candidate> {
    now.scan()
        .into_iter()
        .filter_map(|(candidate, verdict)| (verdict == Verdict::Pending).then_some(candidate))
}
