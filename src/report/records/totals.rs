//! The running counts of a check.

use std::collections::BTreeMap;

use crate::lint::{Finding, Rule, Severity};

#[derive(Debug, Default)]
pub(crate) struct Totals {
    pub(crate) files: usize,
    pub(crate) levels: usize,
    /// Findings that were repaired before the check.
    #[cfg(feature = "cli")]
    pub(crate) fixed: usize,
    /// Solutions in another notation that no finding reports.
    #[cfg(feature = "cli")]
    pub(crate) unread_solutions: usize,
    pub(in crate::report) fixable: usize,
    pub(in crate::report) by_rule: BTreeMap<(Rule, Severity), usize>,
}

impl Totals {
    pub(crate) fn add(&mut self, finding: &Finding) {
        *self.by_rule.entry((finding.rule, finding.severity)).or_default() += 1;
        self.fixable += usize::from(!finding.problem.fix.is_empty());
    }

    pub(crate) fn count(&self, wanted: Severity) -> usize {
        self.by_rule.iter().filter(|&(&(_, severity), _)| severity == wanted).map(|(_, count)| count).sum()
    }
}
