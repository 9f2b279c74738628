//! The JSON reports of replays.

use serde::Serialize;
use serde_json::value::RawValue;

use super::{Failure, Version};
use crate::board::{Board, Illegal, Puzzle, Step, Unplayable};
use crate::format::Document;
use crate::grade::{Answer, Ending, Graded, Rules};
use crate::level::Level;
use crate::lint::{Problem, Rule};
use crate::source::Source;
use crate::wording::{listed, repeated_title};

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
    WalkIntoBox,
}

/// One move list on one level. The counts are of the steps that were taken; step numbers also count waits and
/// blocked steps.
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
    /// The steps that did nothing under `--blocked skip`.
    // This and the fields below are not required, so that the reports of the first release stay valid.
    #[cfg_attr(test, schemars(skip_serializing_if = "Option::is_none"))]
    blocked_steps: Option<usize>,
    /// Whether a deadlock proves that the last position cannot be won. False does not prove that it can. An unsolved
    /// board of more than 65,536 cells is not tested.
    #[cfg_attr(test, schemars(skip_serializing_if = "Option::is_none"))]
    lost: Option<bool>,
    /// With `--rows`, the last position in XSB.
    #[cfg_attr(test, schemars(skip_serializing_if = "Option::is_none"))]
    rows: Option<Vec<String>>,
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

/// The parts of a result that are given only on request.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    pub(crate) trace: bool,
    pub(crate) rows: bool,
}

/// An answer that has been played on a level.
pub(crate) struct Attempt<'a> {
    pub(in crate::report) document: &'a Document,
    pub(in crate::report) level: &'a Level,
    /// The text that holds the moves.
    pub(in crate::report) source: &'a Source,
    pub(in crate::report) answer: &'a Answer<'a>,
    /// The rules under which the board has an error.
    board_errors: &'a [Rule],
    is_playable: bool,
    /// The error says why nothing was played.
    graded: Result<Graded<'a>, Box<Problem>>,
}

impl<'a> Attempt<'a> {
    pub(crate) fn new(
        puzzle: &Result<Puzzle, Unplayable>,
        document: &'a Document,
        level: &'a Level,
        board_errors: &'a [Rule],
        (source, answer): (&'a Source, &'a Answer<'a>),
        rules: Rules,
    ) -> Self {
        let graded = match puzzle {
            Ok(puzzle) => Graded::of(answer, puzzle, rules),
            Err(why) => Err(Box::new(
                Problem::new(level.parsed.map.top(), format!("the level cannot be played: {why}"))
                    .help("`sokotool check` shows where"),
            )),
        };
        Self { document, level, source, answer, board_errors, is_playable: puzzle.is_ok(), graded }
    }

    pub(in crate::report) fn graded(&self) -> Option<&Graded<'a>> {
        self.graded.as_ref().ok()
    }

    pub(crate) fn verdict(&self) -> ReplayVerdict {
        match self.graded().map(Graded::ending) {
            Some(Ending::Solved) => ReplayVerdict::Solved,
            Some(Ending::Unsolved) => ReplayVerdict::Unsolved,
            Some(Ending::Illegal(_) | Ending::WalkIntoBox) => ReplayVerdict::Illegal,
            None if self.is_playable => ReplayVerdict::Malformed,
            None => ReplayVerdict::Unplayable,
        }
    }

    pub(in crate::report) fn problem(&self) -> Option<Problem> {
        match &self.graded {
            Ok(graded) => graded.failure(),
            Err(problem) => Some(Problem::clone(problem)),
        }
    }

    pub(in crate::report) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.is_playable && !self.board_errors.is_empty() {
            let rules: Vec<_> = self.board_errors.iter().map(|rule| rule.name()).collect();
            warnings.push(format!("the level was replayed although `sokotool check` faults it: {}", listed(&rules)));
        }
        warnings.extend(self.graded().into_iter().flat_map(Graded::warnings));
        warnings
    }

    /// Each push with its step number, and the board after it.
    pub(crate) fn frames(&self) -> impl Iterator<Item = (usize, Step, Board)> + '_ {
        self.graded().into_iter().flat_map(Graded::frames)
    }

    pub(crate) fn record(&self, extras: Extras) -> ReplayRecord {
        let graded = self.graded();
        let replay = graded.map(Graded::replay);
        let reason = graded.and_then(|graded| match graded.ending() {
            Ending::Illegal(Illegal::Wall) => Some(Reason::Wall),
            Ending::Illegal(Illegal::BoxIntoWall) => Some(Reason::BoxIntoWall),
            Ending::Illegal(Illegal::BoxIntoBox) => Some(Reason::BoxIntoBox),
            Ending::Illegal(Illegal::OffBoard) => Some(Reason::OffBoard),
            Ending::Illegal(Illegal::Case) => Some(Reason::Case),
            Ending::WalkIntoBox => Some(Reason::WalkIntoBox),
            Ending::Solved | Ending::Unsolved => None,
        });
        let metrics = replay.map(|replay| replay.metrics());
        let with_hint = |problem: Problem| match problem.help.filter(|_| self.verdict() == ReplayVerdict::Malformed) {
            Some(help) => format!("{}; {help}", problem.message),
            None => problem.message,
        };
        let trace = || self.frames().map(|(step, _, board)| Frame { step, rows: board.rows() }).collect();
        ReplayRecord {
            path: Some(self.document.name().to_owned()),
            level: Some(self.level.number()),
            title: self.level.title().map(|title| repeated_title(title).into_owned()),
            solution_title: self.answer.title().map(str::to_owned),
            verdict: self.verdict(),
            message: self.problem().map_or_else(|| "every box is on a goal".to_owned(), with_hint),
            reason,
            failed_step: graded.and_then(Graded::failed_step),
            solved_at: graded.and_then(Graded::solved_at),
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
            trace: extras.trace.then(trace),
            blocked_steps: graded.map(Graded::blocked_steps),
            lost: graded.and_then(Graded::is_lost),
            rows: graded.filter(|_| extras.rows).map(|graded| graded.last_board().rows()),
        }
    }
}
