//! The search for similar levels, by the rule `similar-level`.

use std::collections::HashSet;

use super::read_warning;
use crate::board::Board;
use crate::format::{Document, ParseOptions};
use crate::lint::{Finding, Linter, Run, Settings, SnippetKind};
use crate::page::packs::OpenPack;
use crate::page::protocol::{Bytes, ComparedLevel, JobResult, SentFile, SimilarPair, Snapshot};
use crate::page::{Refused, pictures};
use crate::solve::{Cancel, Unsolved};
use crate::wording::counted;

/// Each pair carries two boards, and no one reads more.
const MAX_PAIRS: usize = 1000;

impl OpenPack {
    pub(in crate::page) fn snapshot(&self) -> Result<Snapshot, Refused> {
        let preview = self.draft.preview()?;
        let document = &preview.document;
        let file = if matches!(document.parse_options, ParseOptions { legend: None, format: None, .. }) {
            let encoding = document.source().charset().name().to_owned();
            SentFile { name: self.file_name().to_owned(), bytes: Bytes(document.to_bytes()), encoding: Some(encoding) }
        } else {
            // A job does not have the reading options.
            let sok = self.as_sok()?;
            SentFile { name: sok.name, bytes: sok.bytes, encoding: None }
        };
        Ok(Snapshot { file, levels: preview.indices.clone() })
    }
}

pub(super) fn run(
    snapshot: Snapshot,
    references: Vec<SentFile>,
    min_similarity: u8,
    cancel: &Cancel,
) -> Result<JobResult, Refused> {
    if !(1..=100).contains(&min_similarity) {
        return Err("give a percentage from 1 to 100".into());
    }
    let mut settings = Settings::default();
    settings.select_only(&["similar-level".parse()?]);
    settings.min_similarity = min_similarity;
    let files = Files::read(snapshot, references)?;
    let mut warnings = files.warnings();
    let mut run = Run::default();
    for reference in &files.references {
        let linter = Linter::new(reference, settings.clone());
        run.open(reference, &linter);
        for level in reference.levels().take_while(|_| !cancel.is_cancelled()) {
            run.remember(&linter, linter.reference(reference, &level));
        }
    }
    let pack = &files.pack;
    let linter = Linter::new(pack, settings);
    run.open(pack, &linter);
    let levels = pack.levels().take_while(|_| !cancel.is_cancelled());
    let findings = levels.flat_map(|level| run.level(pack, &linter, linter.level(pack, level)));
    let mut pairs: Vec<SimilarPair> = findings.filter_map(|found| files.pair(&found)).take(MAX_PAIRS + 1).collect();
    if cancel.is_cancelled() {
        return Ok(JobResult::Failed { reason: Unsolved::Cancelled.to_string() });
    }
    if pairs.len() > MAX_PAIRS {
        pairs.truncate(MAX_PAIRS);
        warnings.push(format!("The search ended at the limit of {}.", counted(MAX_PAIRS, "similar level")));
    }
    Ok(JobResult::Compare { pairs, warnings })
}

/// The files of one search. A finding knows a file only by its name, so no two have the same.
struct Files {
    pack: Document,
    /// For each level of `pack`, its index in the draft.
    indices: Vec<usize>,
    references: Vec<Document>,
}

impl Files {
    fn read(snapshot: Snapshot, references: Vec<SentFile>) -> Result<Self, Refused> {
        let mut names = HashSet::from([snapshot.file.name.clone()]);
        let read = |mut file: SentFile| {
            while !names.insert(file.name.clone()) {
                file.name.insert_str(0, "another ");
            }
            file.read()
        };
        let references = references.into_iter().map(read).collect::<Result<_, _>>()?;
        Ok(Self { pack: snapshot.file.read()?, indices: snapshot.levels, references })
    }

    fn warnings(&self) -> Vec<String> {
        let warning = |file: &Document| {
            if file.is_empty() { Some(format!("No level was found in {}.", file.name())) } else { read_warning(file) }
        };
        self.references.iter().filter_map(warning).collect()
    }

    fn pair(&self, finding: &Finding) -> Option<SimilarPair> {
        let SnippetKind::SideBySide(boards) = &finding.problem.snippet_kind else { return None };
        let closest = finding.related().first()?;
        Some(SimilarPair {
            message: finding.message().to_owned(),
            own: self.level(self.pack.name(), finding.level()?, &boards.new)?,
            closest: self.level(closest.path(), closest.level(), &boards.known)?,
            differences: boards.differences.iter().map(|&cell| cell.into()).collect(),
        })
    }

    fn level(&self, file: &str, number: usize, board: &Board) -> Option<ComparedLevel> {
        let reference = self.references.iter().find(|reference| reference.name() == file);
        Some(ComparedLevel {
            file: reference.map(|_| file.to_owned()),
            level: if reference.is_some() { number - 1 } else { *self.indices.get(number - 1)? },
            title: reference.unwrap_or(&self.pack).level(number - 1).title().unwrap_or_default().to_owned(),
            rows: pictures::plain(board),
        })
    }
}
