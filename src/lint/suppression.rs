//! The rules that comments silence.

use super::RuleSet;
use crate::level::{Directive, Scope};

/// The known rules that those of `directives` with this `scope` name.
pub(super) fn named(directives: &[Directive], scope: Scope) -> RuleSet {
    let rules = directives.iter().filter(|directive| directive.scope == scope).flat_map(|directive| &directive.rules);
    rules.filter_map(|(name, _)| name.parse().ok()).collect()
}

/// Which rules ran and which fired, in one level or one file.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) ran: RuleSet,
    /// The rules that found something, whether or not it was silenced.
    pub(super) fired: RuleSet,
}

impl Usage {
    pub(super) fn union(self, other: Self) -> Self {
        Self { ran: self.ran.union(other.ran), fired: self.fired.union(other.fired) }
    }
}
