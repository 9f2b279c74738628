//! Imported move lists, a line each or as JSON.

use std::collections::BTreeMap;

use crate::report::json_list::{JsonList, ListFormat};
use crate::report::records::Failure;
use crate::report::records::import::{ImportRecord, ImportReport, ImportVerdict};
use crate::report::terminal::{Palette, Tone, clean, level_name};
use crate::wording::{counted, grouped, listed};

pub(crate) struct ImportWriter {
    json: Option<JsonList>,
    palette: Palette,
    counts: BTreeMap<ImportVerdict, usize>,
    new_bests: usize,
}

impl ImportWriter {
    pub(crate) fn new(format: ListFormat, palette: Palette) -> Self {
        Self { json: JsonList::for_format::<ImportReport<'_>>(format), palette, counts: BTreeMap::new(), new_bests: 0 }
    }

    pub(crate) fn list(&mut self, out: &mut String, record: &ImportRecord) {
        *self.counts.entry(record.verdict).or_default() += 1;
        self.new_bests += usize::from(!record.new_best.is_empty());
        if let Some(json) = &mut self.json {
            return json.item(out, record);
        }
        let (tone, verdict) = match record.verdict {
            ImportVerdict::New => (Tone::Good, "new"),
            ImportVerdict::Known => (Tone::Hint, "known"),
            ImportVerdict::OtherLevel | ImportVerdict::SavedGame => (Tone::Warning, "skipped"),
            ImportVerdict::WinsNothing => (Tone::Bad, "error"),
        };
        let ImportRecord { path, line, column, .. } = record;
        let verdict = self.palette.paint(tone, verdict);
        *out += &format!("{}:{line}:{column}: {verdict}: {}\n", clean(path), details(record));
    }

    pub(crate) fn count(&self, verdict: ImportVerdict) -> usize {
        self.counts.get(&verdict).copied().unwrap_or(0)
    }

    /// `done` says what became of the new solutions, such as "Stored".
    pub(crate) fn finish(&self, out: &mut String, done: &str, quiet: bool, failures: &[Failure]) {
        if let Some(json) = &self.json {
            return json.finish(out, &ImportReport::without_items(failures));
        }
        if quiet || self.counts.is_empty() {
            return;
        }
        *out += &format!("\n{done} {}", counted(self.count(ImportVerdict::New), "new solution"));
        if self.new_bests > 0 {
            *out += &format!(", {} of them a new best", grouped(self.new_bests));
        }
        for (verdict, what) in [
            (ImportVerdict::Known, "already in the pack"),
            (ImportVerdict::OtherLevel, "for other levels"),
            (ImportVerdict::SavedGame, "skipped as saved games"),
            (ImportVerdict::WinsNothing, "won nothing"),
        ] {
            if self.count(verdict) > 0 {
                *out += &format!("; {} {what}", counted(self.count(verdict), "list"));
            }
        }
        *out += ".\n";
    }
}

fn details(record: &ImportRecord) -> String {
    let (Some(level), Some(moves), Some(pushes)) = (record.level, record.moves, record.pushes) else {
        return clean(record.message.as_deref().unwrap_or_default()).into_owned();
    };
    let metrics: Vec<&str> = record.new_best.iter().map(|metric| metric.plural()).collect();
    let best = if metrics.is_empty() { String::new() } else { format!(": a new best in {}", listed(&metrics)) };
    let level = level_name(level, record.title.as_deref());
    format!("{level}, {} and {}{best}", counted(moves, "move"), counted(pushes, "push"))
}
