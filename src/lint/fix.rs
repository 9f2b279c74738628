//! Making the safe repairs that findings offer.

use super::{Rule, Settings, check};
use crate::format::{Document, Refusal};

/// One repair may uncover another, but not without end.
const MOST_ROUNDS: usize = 5;

/// The repaired document and the number of findings mended, unless there is nothing to mend.
pub(crate) fn fix(document: &Document, settings: &Settings) -> Result<Option<(Document, usize)>, Refusal> {
    let mut settings = settings.clone();
    settings.search = None;
    settings.set(Rule::of(&super::rules::duplicate_level::RULE), None);
    let mut done: Option<(Document, usize)> = None;
    for _ in 0..MOST_ROUNDS {
        let (current, before) = done.as_ref().map_or((document, 0), |(document, count)| (document, *count));
        let fixes: Vec<_> = check(current, &settings)
            .into_iter()
            .map(|finding| finding.problem.fix)
            .filter(|fix| !fix.is_empty())
            .collect();
        if fixes.is_empty() {
            break;
        }
        done = Some((current.repaired(&fixes.concat())?, before + fixes.len()));
    }
    Ok(done)
}
