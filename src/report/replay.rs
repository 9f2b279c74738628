//! The report of `replay`.

use serde::Serialize;
use serde_json::value::RawValue;

use super::check::unread_solutions;
use super::json_list::{Version, to_json};
use super::palette::level_name;
use super::snippet::Setting;
use super::{Failure, JsonList, ListFormat, Palette, Tone, clean, snippet};
use crate::board::{Board, Case, Illegal, Outcome, Puzzle, Step, Unplayable};
use crate::format::Document;
use crate::level::{Level, MoveList};
use crate::lint::{Played, Problem, Rule};
use crate::source::Source;
use crate::wording::{counted, grouped, listed, repeated_title, shortened};

/// The output of `sokotool replay --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ReplayReport<'a> {
    version: Version,
    replays: &'a [ReplayRecord],
    failures: &'a [Failure],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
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
    pub(crate) verdict: Verdict,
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
pub(super) struct BatchRecord<'a> {
    /// The `id` of the input line, as it was given.
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    replay: &'a ReplayRecord,
}

impl ReplayRecord {
    pub(crate) fn malformed(message: String) -> Self {
        Self { message, ..Self::default() }
    }

    pub(crate) fn batch_line(&self, id: Option<&RawValue>) -> String {
        to_json(&BatchRecord { id, replay: self }) + "\n"
    }
}

/// A move list that has been played on a level.
pub(crate) struct Attempt<'a> {
    document: &'a Document,
    level: &'a Level,
    /// The text that holds the moves.
    source: &'a Source,
    /// The rules under which `check` faults the board.
    faults: &'a [Rule],
    puzzle: Result<Puzzle, Unplayable>,
    played: Played<'a>,
}

impl<'a> Attempt<'a> {
    pub(crate) fn new(
        puzzle: Result<Puzzle, Unplayable>,
        document: &'a Document,
        level: &'a Level,
        faults: &'a [Rule],
        (source, list): (&'a Source, &'a MoveList),
        case: Case,
    ) -> Self {
        Self { document, level, source, faults, played: Played::of(list, puzzle.as_ref().ok(), case), puzzle }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match self.played.replay.as_ref().map(|replay| replay.outcome()) {
            Some(Outcome::Solved) => Verdict::Solved,
            Some(Outcome::Unsolved) => Verdict::Unsolved,
            Some(Outcome::Illegal(_)) => Verdict::Illegal,
            None if self.puzzle.is_ok() => Verdict::Malformed,
            None => Verdict::Unplayable,
        }
    }

    fn problem(&self) -> Option<Problem> {
        match &self.puzzle {
            Ok(_) => self.played.failure(),
            Err(why) => Some(
                Problem::new(self.level.parsed.map.top(), format!("the level cannot be played: {why}"))
                    .help("`sokotool check` shows where"),
            ),
        }
    }

    fn warnings(&self) -> Vec<String> {
        let rules = listed(&Vec::from_iter(self.faults.iter().map(|rule| rule.name())));
        let faulted = (self.puzzle.is_ok() && !self.faults.is_empty())
            .then(|| format!("the level was replayed although `sokotool check` faults it: {rules}"));
        let early = self
            .played
            .legal()
            .filter(|_| self.played.wins())
            .and_then(|(steps, replay)| replay.solved_at().filter(|&at| at < steps.len()));
        let early = early.map(|at| format!("the level is already won at step {}", grouped(at)));
        [faulted, self.played.wrong_case().map(|problem| problem.message), early].into_iter().flatten().collect()
    }

    fn counts(&self) -> String {
        let nouns = ["move", "push", "box line", "box change", "pushing session", "player line"];
        let counts = self.played.replay.iter().flat_map(|replay| replay.metrics().in_order()).zip(nouns);
        Vec::from_iter(counts.map(|(count, noun)| counted(count, noun))).join(", ")
    }

    /// The number of each push among the steps, with the board after it.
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

    pub(crate) fn record(&self, trace: bool) -> ReplayRecord {
        let replay = self.played.replay.as_ref();
        let reason = replay.and_then(|replay| match replay.outcome() {
            Outcome::Illegal(Illegal::Wall) => Some(Reason::Wall),
            Outcome::Illegal(Illegal::BoxIntoWall) => Some(Reason::BoxIntoWall),
            Outcome::Illegal(Illegal::BoxIntoBox) => Some(Reason::BoxIntoBox),
            Outcome::Illegal(Illegal::OffBoard) => Some(Reason::OffBoard),
            Outcome::Illegal(Illegal::Case) => Some(Reason::Case),
            Outcome::Solved | Outcome::Unsolved => None,
        });
        let metric = |index: usize| replay.map(|replay| replay.metrics().in_order()[index]);
        let with_hint = |problem: Problem| match problem.help.filter(|_| self.verdict() == Verdict::Malformed) {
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
            moves: metric(0),
            pushes: metric(1),
            box_lines: metric(2),
            box_changes: metric(3),
            pushing_sessions: metric(4),
            player_lines: metric(5),
            warnings: self.warnings(),
            trace: trace.then(|| self.frames().map(|(step, _, board)| Frame { step, rows: board.rows() }).collect()),
        }
    }

    fn text(&self, palette: Palette) -> String {
        let list =
            self.played.list.title().map_or(String::new(), |title| format!(", {}", clean(&shortened(title, 60))));
        let name =
            format!("{} {}{list}", clean(self.document.name()), level_name(self.level.number(), self.level.title()));
        let word = to_json(&self.verdict()).replace('"', "");
        let mut text = match self.problem() {
            None => format!("{}: {name}\n  {}\n", palette.paint(Tone::Good, word), self.counts()),
            Some(problem) => {
                let place = if self.puzzle.is_ok() {
                    snippet::place(&problem, &Setting::plain(self.source), palette)
                } else {
                    String::new()
                };
                let counts =
                    if self.verdict() == Verdict::Unsolved { format!("  {}\n", self.counts()) } else { String::new() };
                format!(
                    "{}  in {name}\n{place}{counts}{}",
                    snippet::headline(&word, Tone::Bad, &problem, palette),
                    snippet::help(&problem, palette)
                )
            }
        };
        text.extend(
            self.warnings()
                .iter()
                .map(|warning| format!("  {} {warning}\n", palette.paint(Tone::Doubtful, "warning:"))),
        );
        text
    }
}

/// What a run had no moves for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Skipped {
    /// Levels with no stored solution of any kind.
    pub(crate) levels: usize,
    pub(crate) unread_solutions: usize,
}

impl Skipped {
    /// Why nothing at all was replayed.
    pub(crate) fn reason(self) -> String {
        match self.unread_solutions {
            0 => "there is no stored solution to replay".to_owned(),
            count => format!("nothing can be replayed: the file has {}", unread_solutions(count)),
        }
    }
}

pub(crate) struct ReplayWriter {
    json: Option<JsonList>,
    palette: Palette,
    replayed: usize,
    solved: usize,
}

impl ReplayWriter {
    pub(crate) fn new(format: ListFormat, palette: Palette) -> Self {
        let json =
            (format != ListFormat::Full).then(|| JsonList::new::<ReplayReport<'_>>(format == ListFormat::JsonLines));
        Self { json, palette, replayed: 0, solved: 0 }
    }

    pub(crate) fn frame(&self, out: &mut String, (number, step, board): (usize, Step, Board)) {
        *out += &format!(
            "{}\n{board}\n\n",
            self.palette.paint(Tone::Hint, format_args!("step {}: push {}", grouped(number), step.direction()))
        );
    }

    pub(crate) fn attempt(&mut self, out: &mut String, attempt: &Attempt<'_>, trace: bool) {
        self.replayed += 1;
        self.solved += usize::from(attempt.verdict() == Verdict::Solved);
        match &mut self.json {
            Some(json) => json.item(out, &attempt.record(trace)),
            None => *out += &attempt.text(self.palette),
        }
    }

    pub(crate) fn all_solved(&self) -> bool {
        self.solved == self.replayed
    }

    pub(crate) fn has_replayed(&self) -> bool {
        self.replayed > 0
    }

    pub(crate) fn finish(&self, out: &mut String, skipped: Skipped, quiet: bool, failures: &[Failure]) {
        if let Some(json) = &self.json {
            return json.finish(out, &ReplayReport { failures, ..ReplayReport::default() });
        }
        if quiet || self.replayed == 0 || self.replayed + skipped.levels + skipped.unread_solutions == 1 {
            return;
        }
        *out += &format!("\nSolved {} of {}", grouped(self.solved), counted(self.replayed, "replay"));
        if skipped.levels > 0 {
            *out += &format!("; no stored solution for {}", counted(skipped.levels, "level"));
        }
        if skipped.unread_solutions > 0 {
            *out += &format!("; left out {}", unread_solutions(skipped.unread_solutions));
        }
        *out += ".\n";
    }
}
