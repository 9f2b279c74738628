//! Making the safe repairs that findings offer.

use std::collections::BTreeSet;

use super::{Finding, Rule, Settings, check};
use crate::format::{Document, Refusal};
use crate::source::Span;

/// One repair may uncover another, so the check is repeated up to this many times.
const MAX_ROUNDS: usize = 5;

/// The repaired document and the number of findings repaired, unless there is nothing to repair.
pub(crate) fn fix(document: &Document, settings: &Settings) -> Result<Option<(Document, usize)>, Refusal> {
    let mut settings = settings.clone();
    settings.search = None;
    for rule in Rule::all().filter(|rule| rule.compares_files()) {
        settings.set(rule, None);
    }
    let mut done: Option<(Document, usize)> = None;
    for _ in 0..MAX_ROUNDS {
        let (current, before) = done.as_ref().map_or((document, 0), |(document, count)| (document, *count));
        let mut findings = check(current, &settings);
        let mut taken = BTreeSet::new();
        findings.retain(|finding| !finding.fix().is_empty() && take_if_apart(&mut taken, finding));
        let count = findings.len();
        if count == 0 {
            break;
        }
        let replacements = findings.into_iter().flat_map(|finding| finding.problem.fix);
        let edits: Vec<_> = replacements.map(|replacement| replacement.0).collect();
        done = Some((current.repaired(&edits)?, before + count));
    }
    Ok(done)
}

/// Adds the spans that the fix of `finding` replaces to `taken`, unless one overlaps. It then waits for the next round.
fn take_if_apart(taken: &mut BTreeSet<Span>, finding: &Finding) -> bool {
    let spans = || finding.fix().iter().map(|replacement| replacement.0.span);
    let overlaps = |span: Span| {
        let mut neighbours = taken.range(..span).next_back().into_iter().chain(taken.range(span..).next());
        neighbours.any(|other| other.file == span.file && other.start() < span.end() && span.start() < other.end())
    };
    let is_apart = !spans().any(overlaps);
    if is_apart {
        taken.extend(spans());
    }
    is_apart
}
