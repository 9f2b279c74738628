//! Which rules run, and how much their findings matter.

use super::{Rule, Severity};
use crate::analysis::Sameness;
use crate::solve::Search;

/// The largest level that a project accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Caps {
    pub(crate) width: Option<usize>,
    pub(crate) height: Option<usize>,
    pub(crate) boxes: Option<usize>,
}

/// How to check. The default is each rule at its own severity.
#[derive(Clone, Debug)]
pub struct Settings {
    severities: Vec<Option<Severity>>,
    pub(crate) caps: Caps,
    /// What counts as a duplicate.
    pub(crate) sameness: Sameness,
    /// The percentage from which two levels are similar.
    pub(crate) min_similarity: u8,
    /// How to search levels that have no stored solution that wins, if at all.
    pub(crate) search: Option<Search>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            severities: Rule::all().map(|rule| rule.definition().severity).collect(),
            caps: Caps::default(),
            sameness: Sameness::default(),
            min_similarity: 85,
            search: None,
        }
    }
}

impl Settings {
    /// Sets the severity of a rule; `None` turns it off.
    ///
    /// [`check`](crate::check) does not search, so `unsolvable` and `unproven` never fire in it;
    /// [`Puzzle::solve`](crate::Puzzle::solve) searches. The caps of `too-large` come from a [`Config`](crate::Config).
    pub fn set(&mut self, rule: Rule, severity: Option<Severity>) {
        self.severities[rule.index()] = severity;
    }

    pub(crate) fn severity(&self, rule: Rule) -> Option<Severity> {
        self.severities[rule.index()]
    }

    /// Turns a rule on. One that is off by default becomes an error.
    pub(crate) fn select(&mut self, rule: Rule) {
        self.set(rule, self.severity(rule).or(rule.definition().severity).or(Some(Severity::Error)));
    }

    /// Applies a user's lists of rules: those to run alone, those to run as well, and those not to run.
    #[cfg(feature = "cli")]
    pub(crate) fn choose(&mut self, only: Option<&[Rule]>, also: &[Rule], ignored: &[Rule]) {
        if let Some(rules) = only {
            self.select_only(rules);
        }
        also.iter().for_each(|&rule| self.select(rule));
        ignored.iter().for_each(|&rule| self.set(rule, None));
    }

    /// Turns `rules` on, and every other rule off.
    pub(crate) fn select_only(&mut self, rules: &[Rule]) {
        for rule in Rule::all() {
            if rules.contains(&rule) { self.select(rule) } else { self.set(rule, None) }
        }
    }
}
