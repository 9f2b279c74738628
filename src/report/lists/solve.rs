//! The results of searches, as a table or as JSON.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use crate::report::json_list::{JsonList, ListFormat};
use crate::report::records::Failure;
use crate::report::records::solve::{OptimizeRecord, OptimizeReport, SolveRecord, SolveReport, SolveVerdict};
use crate::report::terminal::{Palette, Tone, clean};
use crate::solve::{Optimal, Unsolved};
use crate::wording::{counted, grouped, shortened};

impl SolveVerdict {
    fn tone(self) -> Tone {
        match self {
            Self::Solved => Tone::Good,
            Self::Unknown => Tone::Warning,
            Self::Unsolvable | Self::Unplayable => Tone::Bad,
        }
    }
}

/// What the searches of a run are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    AnySolution,
    /// A solution that is proved to have the fewest.
    Optimum(Optimal),
    /// A solution with fewer than the stored ones.
    Improvement(Optimal),
}

/// What an optimization has gained on the levels that had a solution, in its own metric.
#[derive(Default)]
struct Gain {
    improved: usize,
    before: usize,
    after: usize,
}

/// Rows are printed as they come, so the columns have fixed widths.
pub(crate) struct SolveWriter {
    json: Option<JsonList>,
    palette: Palette,
    aim: Aim,
    gain: Gain,
    /// The file whose heading was printed last.
    path: Option<String>,
    counts: BTreeMap<SolveVerdict, usize>,
}

const TITLE_WIDTH: usize = 20;

impl SolveWriter {
    pub(crate) fn new(format: ListFormat, palette: Palette, aim: Aim) -> Self {
        let json = JsonList::for_format::<SolveReport<'_>>(format);
        Self { json, palette, aim, gain: Gain::default(), path: None, counts: BTreeMap::new() }
    }

    /// `is_only_level`: this is the only level of the run, so its moves are printed in full.
    pub(crate) fn level(&mut self, out: &mut String, whole: &OptimizeRecord, is_only_level: bool) {
        let record = &whole.result;
        *self.counts.entry(record.verdict).or_default() += 1;
        match (&mut self.json, self.aim) {
            (Some(json), Aim::Improvement(_)) => return json.item(out, whole),
            (Some(json), _) => return json.item(out, record),
            (None, Aim::Improvement(by)) => self.gain.add(whole, by),
            (None, _) => {}
        }
        if self.path.as_ref() != Some(&record.path) {
            self.heading(out, &record.path);
        }
        *out += [self.row(record), self.remark(whole)].join("  ").trim_end();
        out.push('\n');
        if is_only_level && let Some(lurd) = &record.lurd {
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
        let verdict = self.palette.paint(record.verdict.tone(), format_args!("{:10}", record.verdict.name()));
        let moves = record.moves.map(|moves| moves.to_string()).unwrap_or_default();
        let pushes = record.pushes.map(|pushes| pushes.to_string()).unwrap_or_default();
        format!("{level:5}  {title}  {verdict}  {moves:>6}  {pushes:>6}  {seconds:7.3}")
    }

    fn remark(&self, OptimizeRecord { result: record, before, is_short_of_memory }: &OptimizeRecord) -> String {
        if let Some(why) = &record.message {
            return why.clone();
        }
        let origin = match before {
            Some(_) if record.stored => Some("stored".to_owned()),
            Some(before) => Some(format!("was {}/{}", before.moves, before.pushes)),
            None => None,
        };
        let proof = match (self.aim, record.optimal, record.lower_bound) {
            (Aim::AnySolution, ..) => None,
            (_, Some(optimal), _) => Some(format!("fewest {}", optimal.plural())),
            (Aim::Optimum(by) | Aim::Improvement(by), None, Some(bound @ 2..)) => {
                Some(format!("unproved: the fewest {} are {bound} or more", by.plural()))
            }
            _ => Some("unproved".to_owned()),
        };
        let memory = is_short_of_memory.then(|| Unsolved::MemoryLimit.to_string());
        origin.into_iter().chain(proof).chain(memory).collect::<Vec<_>>().join("; ")
    }

    pub(crate) fn all_solved(&self) -> bool {
        self.counts.keys().all(|&verdict| verdict == SolveVerdict::Solved)
    }

    /// `written`: with `--write`, the solutions that were added and those that were removed.
    pub(crate) fn finish(&self, out: &mut String, written: Option<(usize, usize)>, quiet: bool, failures: &[Failure]) {
        match (&self.json, self.aim) {
            (Some(json), Aim::Improvement(_)) => return json.finish(out, &OptimizeReport::without_items(failures)),
            (Some(json), _) => return json.finish(out, &SolveReport::without_items(failures)),
            (None, _) => {}
        }
        if !quiet && (failures.is_empty() || !self.counts.is_empty()) {
            *out += &format!("\n{}.\n", self.summary(written));
        }
    }

    fn summary(&self, written: Option<(usize, usize)>) -> String {
        let solved = self.counts.get(&SolveVerdict::Solved).copied().unwrap_or(0);
        let mut summary = format!("Solved {} of {}", grouped(solved), counted(self.counts.values().sum(), "level"));
        for (&verdict, &count) in &self.counts {
            if verdict != SolveVerdict::Solved {
                summary += &format!(", {} {}", grouped(count), verdict.name());
            }
        }
        if let (Aim::Improvement(by), Gain { improved, before: before @ 1.., after }) = (self.aim, &self.gain) {
            summary += &format!("; improved {}", grouped(*improved));
            if after < before {
                summary += &format!(", from {} {} in all to {}", grouped(*before), by.plural(), grouped(*after));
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

impl Gain {
    fn add(&mut self, OptimizeRecord { result, before, .. }: &OptimizeRecord, by: Optimal) {
        let Some(before) = before else { return };
        let (before, after) = match by {
            Optimal::Moves => (before.moves, result.moves),
            Optimal::Pushes => (before.pushes, result.pushes),
        };
        self.improved += usize::from(!result.stored);
        self.before += before;
        self.after += after.unwrap_or(before);
    }
}

/// `title`, cut or padded to the width of its column.
fn title_column(title: &str) -> String {
    let title = clean(title);
    let mut candidates = (1..TITLE_WIDTH).rev().map(|length| shortened(&title, length));
    let fitting = candidates.find(|short| short.width() <= TITLE_WIDTH).unwrap_or_default();
    format!("{fitting}{}", " ".repeat(TITLE_WIDTH - fitting.width()))
}
