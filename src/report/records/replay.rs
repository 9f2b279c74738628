//! The JSON reports of replays.

use serde::Serialize;
use serde_json::value::RawValue;

use super::{Failure, Version};
use crate::board::{Board, Case, Illegal, Outcome, Puzzle, Step, Unplayable};
use crate::format::Document;
use crate::level::{Level, MoveList};
use crate::lint::{PlayedList, Problem, Rule};
use crate::source::Source;
use crate::wording::{grouped, listed, repeated_title};

/// The output of `sokotool replay --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ReplayReport<'a> {
    version: Version,
    replays: &'a [ReplayRecord],
    failures: &'a [Failure],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Verdict"))]
#[serde(rename_all = "lowercase")]
pub(crate) enum ReplayVerdict {
    Solved,
    Unsolved,
    Illegal,
    #[default]
    Malformed,
    Unplayable,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum Reason {
    Wall,
    BoxIntoWall,
    BoxIntoBox,
    OffBoard,
    Case,
}

/// One move list on one level. The counts are of the steps that were taken.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ReplayRecord {
    pub(crate) path: Option<String>,
    pub(crate) level: Option<usize>,
    /// The level's title, cut after 500 characters.
    title: Option<String>,
    solution_title: Option<String>,
    pub(crate) verdict: ReplayVerdict,
    message: String,
    /// Why the step was illegal.
    reason: Option<Reason>,
    /// The illegal step, from 1, after expansion.
    failed_step: Option<usize>,
    /// The step after which the level was first won.
    solved_at: Option<usize>,
    boxes: Option<usize>,
    boxes_on_goals: Option<usize>,
    /// The steps that were taken, expanded and with their case corrected.
    lurd: Option<String>,
    moves: Option<usize>,
    pushes: Option<usize>,
    box_lines: Option<usize>,
    box_changes: Option<usize>,
    pushing_sessions: Option<usize>,
    player_lines: Option<usize>,
    warnings: Vec<String>,
    /// With `--trace`, the board after each push.
    trace: Option<Vec<Frame>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Frame {
    step: usize,
    rows: Vec<String>,
}

/// One line of the output of `sokotool replay --batch`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct BatchRecord<'a> {
    /// The `id` of the input line, as it was given.
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    pub(crate) id: Option<&'a RawValue>,
    #[serde(flatten)]
    pub(crate) replay: &'a ReplayRecord,
}

impl<'a> ReplayReport<'a> {
    /// The report without its list, which is written an item at a time.
    pub(in crate::report) fn without_items(failures: &'a [Failure]) -> Self {
        Self { failures, ..Self::default() }
    }
}

impl ReplayVerdict {
    pub(in crate::report) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolved => "unsolved",
            Self::Illegal => "illegal",
            Self::Malformed => "malformed",
            Self::Unplayable => "unplayable",
        }
    }
}

impl ReplayRecord {
    pub(crate) fn malformed(message: String) -> Self {
        Self { message, ..Self::default() }
    }
}

/// A move list that has been played on a level.
pub(crate) struct Attempt<'a> {
    pub(in crate::report) document: &'a Document,
    pub(in crate::report) level: &'a Level,
    /// The text that holds the moves.
    pub(in crate::report) source: &'a Source,
    /// The rules under which the board has an error.
    board_errors: &'a [Rule],
    pub(in crate::report) puzzle: Result<Puzzle, Unplayable>,
    pub(in crate::report) played: PlayedList<'a>,
}

impl<'a> Attempt<'a> {
    pub(crate) fn new(
        puzzle: Result<Puzzle, Unplayable>,
        document: &'a Document,
        level: &'a Level,
        board_errors: &'a [Rule],
        (source, list): (&'a Source, &'a MoveList),
        case: Case,
    ) -> Self {
        Self { document, level, source, board_errors, played: PlayedList::of(list, puzzle.as_ref().ok(), case), puzzle }
    }

    pub(crate) fn verdict(&self) -> ReplayVerdict {
        match self.played.replay.as_ref().map(|replay| replay.outcome()) {
            Some(Outcome::Solved) => ReplayVerdict::Solved,
            Some(Outcome::Unsolved) => ReplayVerdict::Unsolved,
            Some(Outcome::Illegal(_)) => ReplayVerdict::Illegal,
            None if self.puzzle.is_ok() => ReplayVerdict::Malformed,
            None => ReplayVerdict::Unplayable,
        }
    }

    pub(in crate::report) fn problem(&self) -> Option<Problem> {
        match &self.puzzle {
            Ok(_) => self.played.failure(),
            Err(why) => Some(
                Problem::new(self.level.parsed.map.top(), format!("the level cannot be played: {why}"))
                    .help("`sokotool check` shows where"),
            ),
        }
    }

    pub(in crate::report) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.puzzle.is_ok() && !self.board_errors.is_empty() {
            let rules: Vec<_> = self.board_errors.iter().map(|rule| rule.name()).collect();
            warnings.push(format!("the level was replayed although `sokotool check` faults it: {}", listed(&rules)));
        }
        warnings.extend(self.played.wrong_case().map(|problem| problem.message));
        if let Some(step) = self.played.early_win() {
            warnings.push(format!("the level is already won at step {}", grouped(step)));
        }
        warnings
    }

    /// Each push with its step number, and the board after it.
    pub(crate) fn frames(&self) -> impl Iterator<Item = (usize, Step, Board)> + '_ {
        self.puzzle.iter().zip(&self.played.replay).flat_map(|(puzzle, replay)| {
            // Without a push there is no frame, and no need to copy the board.
            let mut position = (replay.metrics().pushes > 0).then(|| puzzle.start());
            let steps = replay.steps().iter().zip(1..);
            steps.filter_map(move |(&step, number)| {
                let position = position.as_mut()?;
                if position.step(step.direction()).ok()? { Some((number, step, position.board())) } else { None }
            })
        })
    }

    pub(crate) fn record(&self) -> ReplayRecord {
        let replay = self.played.replay.as_ref();
        let reason = replay.and_then(|replay| match replay.outcome() {
            Outcome::Illegal(Illegal::Wall) => Some(Reason::Wall),
            Outcome::Illegal(Illegal::BoxIntoWall) => Some(Reason::BoxIntoWall),
            Outcome::Illegal(Illegal::BoxIntoBox) => Some(Reason::BoxIntoBox),
            Outcome::Illegal(Illegal::OffBoard) => Some(Reason::OffBoard),
            Outcome::Illegal(Illegal::Case) => Some(Reason::Case),
            Outcome::Solved | Outcome::Unsolved => None,
        });
        let metrics = replay.map(|replay| replay.metrics());
        let with_hint = |problem: Problem| match problem.help.filter(|_| self.verdict() == ReplayVerdict::Malformed) {
            Some(help) => format!("{}; {help}", problem.message),
            None => problem.message,
        };
        ReplayRecord {
            path: Some(self.document.name().to_owned()),
            level: Some(self.level.number()),
            title: self.level.title().map(|title| repeated_title(title).into_owned()),
            solution_title: self.played.list.title().map(str::to_owned),
            verdict: self.verdict(),
            message: self.problem().map_or_else(|| "every box is on a goal".to_owned(), with_hint),
            reason,
            failed_step: reason.and(replay).map(|replay| replay.steps().len() + 1),
            solved_at: replay.and_then(|replay| replay.solved_at()),
            boxes: replay.map(|replay| replay.end().boxes()),
            boxes_on_goals: replay.map(|replay| replay.end().boxes_on_goals()),
            lurd: replay.map(|replay| Step::lurd(replay.steps())),
            moves: metrics.map(|metrics| metrics.moves),
            pushes: metrics.map(|metrics| metrics.pushes),
            box_lines: metrics.map(|metrics| metrics.box_lines),
            box_changes: metrics.map(|metrics| metrics.box_changes),
            pushing_sessions: metrics.map(|metrics| metrics.pushing_sessions),
            player_lines: metrics.map(|metrics| metrics.player_lines),
            warnings: self.warnings(),
            trace: None,
        }
    }

    pub(crate) fn record_with_trace(&self) -> ReplayRecord {
        ReplayRecord {
            trace: Some(self.frames().map(|(step, _, board)| Frame { step, rows: board.rows() }).collect()),
            ..self.record()
        }
    }
}
