//! The report of `solve`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::json_list::to_json;
use super::records::Version;
use super::{Failure, JsonList, ListFormat, Palette, Tone, clean};
use crate::board::{Metrics, Step, Unplayable};
use crate::format::Document;
use crate::level::Level;
use crate::solve::{Optimal, Solution, Unsolved};
use crate::wording::{counted, grouped, shortened};

/// The output of `sokotool solve --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct SolveReport<'a> {
    version: Version,
    levels: &'a [SolveRecord],
    failures: &'a [Failure],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Solved,
    Unsolvable,
    Unknown,
    Unplayable,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SolveRecord {
    path: String,
    /// The level's position in its file, from 1.
    level: usize,
    title: Option<String>,
    verdict: Verdict,
    /// Why the level is not solved.
    message: Option<String>,
    lurd: Option<String>,
    moves: Option<usize>,
    pushes: Option<usize>,
    /// What the solution is proved to have the fewest of.
    optimal: Option<Optimal>,
    /// The solution was in the file already, and `--write` found no need to add one.
    stored: bool,
    seconds: f64,
}

/// What became of one level.
pub(crate) enum Answer<'a> {
    Found(&'a Solution),
    Stored(&'a [Step], Metrics),
    Unsolved(Unsolved),
    Unplayable(Unplayable),
}

impl SolveRecord {
    pub(crate) fn new(document: &Document, level: &Level, answer: &Answer<'_>, took: Duration) -> Self {
        let (verdict, message, solution) = match *answer {
            Answer::Found(found) => (Verdict::Solved, None, Some((found.steps(), found.metrics(), found.optimal()))),
            Answer::Stored(steps, metrics) => (Verdict::Solved, None, Some((steps, metrics, None))),
            Answer::Unsolved(why @ Unsolved::Unsolvable) => (Verdict::Unsolvable, Some(why.to_string()), None),
            Answer::Unsolved(why @ (Unsolved::Open | Unsolved::CountMismatch)) => {
                (Verdict::Unplayable, Some(why.to_string()), None)
            }
            Answer::Unsolved(why) => (Verdict::Unknown, Some(why.to_string()), None),
            Answer::Unplayable(why) => (Verdict::Unplayable, Some(why.to_string()), None),
        };
        Self {
            path: document.name().to_owned(),
            level: level.number(),
            title: level.title().map(str::to_owned),
            verdict,
            message,
            lurd: solution.map(|(steps, ..)| Step::lurd(steps)),
            moves: solution.map(|(_, metrics, _)| metrics.moves),
            pushes: solution.map(|(_, metrics, _)| metrics.pushes),
            optimal: solution.and_then(|(.., optimal)| optimal),
            stored: matches!(answer, Answer::Stored(..)),
            seconds: took.as_micros() as f64 / 1e6,
        }
    }
}

/// Rows are printed as they come, so the columns have fixed widths.
pub(crate) struct SolveWriter {
    json: Option<JsonList>,
    palette: Palette,
    wants_optimal: bool,
    /// The file whose heading was printed last.
    path: Option<String>,
    counts: BTreeMap<Verdict, usize>,
}

const TITLE_WIDTH: usize = 20;

impl SolveWriter {
    pub(crate) fn new(format: ListFormat, palette: Palette, wants_optimal: bool) -> Self {
        let json =
            (format != ListFormat::Full).then(|| JsonList::new::<SolveReport<'_>>(format == ListFormat::JsonLines));
        Self { json, palette, wants_optimal, path: None, counts: BTreeMap::new() }
    }

    /// `alone`: this is the only level of the run, so its moves are printed in full.
    pub(crate) fn level(&mut self, out: &mut String, record: &SolveRecord, alone: bool) {
        *self.counts.entry(record.verdict).or_default() += 1;
        if let Some(json) = &mut self.json {
            return json.item(out, record);
        }
        if self.path.as_ref() != Some(&record.path) {
            let heading = format!("level  {:TITLE_WIDTH$}  verdict      moves  pushes  seconds", "title");
            let gap = if self.path.replace(record.path.clone()).is_some() { "\n" } else { "" };
            *out += &format!(
                "{gap}{}\n{}\n",
                self.palette.paint(Tone::Hint, clean(&record.path)),
                self.palette.paint(Tone::Strong, heading)
            );
        }
        let title = clean(record.title.as_deref().unwrap_or_default());
        let title = (1..TITLE_WIDTH)
            .rev()
            .map(|length| shortened(&title, length))
            .find(|short| short.width() <= TITLE_WIDTH)
            .unwrap_or_default();
        let tone = [Tone::Good, Tone::Bad, Tone::Doubtful, Tone::Bad][record.verdict as usize];
        let verdict = self.palette.paint(tone, format_args!("{:10}", word(record.verdict)));
        let count = |count: Option<usize>| count.map_or(String::new(), |count| count.to_string());
        let remark = match (&record.message, record.optimal) {
            (Some(why), _) => why.clone(),
            (None, Some(optimal)) => format!("fewest {}", word(optimal)),
            (None, None) if record.stored => "stored".to_owned(),
            (None, None) if self.wants_optimal => "not proved shortest within the limits".to_owned(),
            (None, None) => String::new(),
        };
        let (moves, pushes, padding) =
            (count(record.moves), count(record.pushes), " ".repeat(TITLE_WIDTH - title.width()));
        *out += format!(
            "{:5}  {title}{padding}  {verdict}  {moves:>6}  {pushes:>6}  {:7.3}  {remark}",
            record.level, record.seconds
        )
        .trim_end();
        out.push('\n');
        out.extend(record.lurd.iter().filter(|_| alone).flat_map(|lurd| ["\n", lurd, "\n"]));
    }

    pub(crate) fn all_solved(&self) -> bool {
        self.counts.keys().all(|&verdict| verdict == Verdict::Solved)
    }

    /// `written`: with `--write`, the solutions that were added and those that were removed.
    pub(crate) fn finish(&self, out: &mut String, written: Option<(usize, usize)>, quiet: bool, failures: &[Failure]) {
        if let Some(json) = &self.json {
            return json.finish(out, &SolveReport { failures, ..SolveReport::default() });
        }
        if !quiet && (failures.is_empty() || !self.counts.is_empty()) {
            let solved = self.counts.get(&Verdict::Solved).copied().unwrap_or(0);
            *out += &format!("\nSolved {} of {}", grouped(solved), counted(self.counts.values().sum(), "level"));
            out.extend(
                self.counts
                    .iter()
                    .filter(|&(&verdict, _)| verdict != Verdict::Solved)
                    .map(|(&verdict, &count)| format!(", {} {}", grouped(count), word(verdict))),
            );
            out.extend(written.map(|(added, _)| format!("; stored {}", counted(added, "solution"))));
            out.extend(
                written
                    .filter(|&(_, removed)| removed > 0)
                    .map(|(_, removed)| format!(" and removed {} that did not win", grouped(removed))),
            );
            *out += ".\n";
        }
    }
}

fn word(name: impl Serialize) -> String {
    to_json(&name).replace('"', "")
}
