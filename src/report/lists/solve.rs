//! The results of searches, as a table or as JSON.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use crate::report::json_list::{JsonList, ListFormat};
use crate::report::records::Failure;
use crate::report::records::solve::{SolveRecord, SolveReport, SolveVerdict};
use crate::report::terminal::{Palette, Tone, clean};
use crate::solve::Optimal;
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

/// Rows are printed as they come, so the columns have fixed widths.
pub(crate) struct SolveWriter {
    json: Option<JsonList>,
    palette: Palette,
    wants_optimal: bool,
    /// The file whose heading was printed last.
    path: Option<String>,
    counts: BTreeMap<SolveVerdict, usize>,
}

const TITLE_WIDTH: usize = 20;

impl SolveWriter {
    pub(crate) fn new(format: ListFormat, palette: Palette, wants_optimal: bool) -> Self {
        let json = JsonList::for_format::<SolveReport<'_>>(format);
        Self { json, palette, wants_optimal, path: None, counts: BTreeMap::new() }
    }

    /// `is_only_level`: this is the only level of the run, so its moves are printed in full.
    pub(crate) fn level(&mut self, out: &mut String, record: &SolveRecord, is_only_level: bool) {
        *self.counts.entry(record.verdict).or_default() += 1;
        if let Some(json) = &mut self.json {
            return json.item(out, record);
        }
        if self.path.as_ref() != Some(&record.path) {
            self.heading(out, &record.path);
        }
        *out += self.row(record).trim_end();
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
        format!("{level:5}  {title}  {verdict}  {moves:>6}  {pushes:>6}  {seconds:7.3}  {}", self.remark(record))
    }

    fn remark(&self, record: &SolveRecord) -> String {
        match (&record.message, record.optimal) {
            (Some(why), _) => why.clone(),
            (None, Some(Optimal::Moves)) => "fewest moves".to_owned(),
            (None, Some(Optimal::Pushes)) => "fewest pushes".to_owned(),
            (None, None) if record.stored => "stored".to_owned(),
            (None, None) if self.wants_optimal => "not proved shortest within the limits".to_owned(),
            (None, None) => String::new(),
        }
    }

    pub(crate) fn all_solved(&self) -> bool {
        self.counts.keys().all(|&verdict| verdict == SolveVerdict::Solved)
    }

    /// `written`: with `--write`, the solutions that were added and those that were removed.
    pub(crate) fn finish(&self, out: &mut String, written: Option<(usize, usize)>, quiet: bool, failures: &[Failure]) {
        if let Some(json) = &self.json {
            return json.finish(out, &SolveReport::without_items(failures));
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
