//! The rules that comments suppress.

use super::RuleSet;
use crate::level::{Scope, Suppression};

/// The known rules that those of `suppressions` with this `scope` name.
pub(super) fn named(suppressions: &[Suppression], scope: Scope) -> RuleSet {
    let rules =
        suppressions.iter().filter(|suppression| suppression.scope == scope).flat_map(|suppression| &suppression.rules);
    rules.filter_map(|(name, _)| name.parse().ok()).collect()
}

/// Which rules ran and which fired, in one level or one file.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) ran: RuleSet,
    /// The rules that found something, whether or not it was suppressed.
    pub(super) fired: RuleSet,
}

impl Usage {
    pub(super) fn union(self, other: Self) -> Self {
        Self { ran: self.ran.union(other.ran), fired: self.fired.union(other.fired) }
    }
}
