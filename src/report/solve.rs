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

impl Verdict {
    fn tone(self) -> Tone {
        match self {
            Self::Solved => Tone::Good,
            Self::Unknown => Tone::Doubtful,
            Self::Unsolvable | Self::Unplayable => Tone::Bad,
        }
    }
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
    /// The units of work that the search did, or 0 if there was none. On one thread it is the same on every
    /// run, unless the time limit ends the search.
    work: u64,
}

/// The result for one level.
pub(crate) enum Answer<'a> {
    Found(&'a Solution),
    Stored(&'a [Step], Metrics),
    Unsolved(Unsolved),
    Unplayable(Unplayable),
}

impl SolveRecord {
    pub(crate) fn new(document: &Document, level: &Level, answer: &Answer<'_>, took: Duration, work: u64) -> Self {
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
            work,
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
            self.heading(out, &record.path);
        }
        *out += self.row(record).trim_end();
        out.push('\n');
        if alone && let Some(lurd) = &record.lurd {
            out.extend(["\n", lurd, "\n"]);
        }
    }

    fn heading(&mut self, out: &mut String, path: &str) {
        if self.path.replace(path.to_owned()).is_some() {
            out.push('\n');
        }
        let columns = format!("level  {:TITLE_WIDTH$}  verdict      moves  pushes  seconds", "title");
        let path = self.palette.paint(Tone::Hint, clean(path));
        *out += &format!("{path}\n{}\n", self.palette.paint(Tone::Strong, columns));
    }

    fn row(&self, record: &SolveRecord) -> String {
        let SolveRecord { level, seconds, .. } = record;
        let title = title_column(record.title.as_deref().unwrap_or_default());
        let verdict = self.palette.paint(record.verdict.tone(), format_args!("{:10}", word(record.verdict)));
        let moves = record.moves.map(|moves| moves.to_string()).unwrap_or_default();
        let pushes = record.pushes.map(|pushes| pushes.to_string()).unwrap_or_default();
        format!("{level:5}  {title}  {verdict}  {moves:>6}  {pushes:>6}  {seconds:7.3}  {}", self.remark(record))
    }

    fn remark(&self, record: &SolveRecord) -> String {
        match (&record.message, record.optimal) {
            (Some(why), _) => why.clone(),
            (None, Some(optimal)) => format!("fewest {}", word(optimal)),
            (None, None) if record.stored => "stored".to_owned(),
            (None, None) if self.wants_optimal => "not proved shortest within the limits".to_owned(),
            (None, None) => String::new(),
        }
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
            *out += &format!("\n{}.\n", self.summary(written));
        }
    }

    fn summary(&self, written: Option<(usize, usize)>) -> String {
        let solved = self.counts.get(&Verdict::Solved).copied().unwrap_or(0);
        let mut summary = format!("Solved {} of {}", grouped(solved), counted(self.counts.values().sum(), "level"));
        for (&verdict, &count) in &self.counts {
            if verdict != Verdict::Solved {
                summary += &format!(", {} {}", grouped(count), word(verdict));
            }
        }
        if let Some((added, removed)) = written {
            summary += &format!("; stored {}", counted(added, "solution"));
            if removed > 0 {
                summary += &format!(" and removed {} that did not win", grouped(removed));
            }
        }
        summary
    }
}

/// `title`, cut or padded to the width of its column.
fn title_column(title: &str) -> String {
    let title = clean(title);
    let mut candidates = (1..TITLE_WIDTH).rev().map(|length| shortened(&title, length));
    let fitting = candidates.find(|short| short.width() <= TITLE_WIDTH).unwrap_or_default();
    format!("{fitting}{}", " ".repeat(TITLE_WIDTH - fitting.width()))
}

fn word(name: impl Serialize) -> String {
    to_json(&name).replace('"', "")
}
