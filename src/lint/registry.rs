//! What a rule is, and the handle by which it is named.

use std::fmt;
use std::str::FromStr;

use super::comparison::{Comparison, ComparisonScope, Key};
use super::context::LevelContext;
use super::played::PlayedList;
use super::rules::ALL;
use super::suppression::Usage;
use super::{Problem, Settings, Severity};
use crate::format::Document;
use crate::level::{Fault, Suppression};
use crate::solve::Unsolved;
use crate::wording::{nearest, shortened};

/// What a rule looks at, which decides when it is called.
#[derive(Clone, Copy)]
pub(super) enum Check {
    /// The file as a whole.
    File(fn(&Document, &mut Vec<Problem>)),
    /// The faults that the parser recorded, in a level or outside any.
    Faults(fn(&[Fault], &mut Vec<Problem>)),
    /// A board that could be read.
    Board(fn(&LevelContext<'_>, &mut Vec<Problem>)),
    /// A board in which the analysis has found a deadlock.
    Deadlocks(fn(&LevelContext<'_>, &mut Vec<Problem>)),
    /// What a level has besides its board.
    Level(fn(&LevelContext<'_>) -> Option<Problem>),
    /// A board without errors and without a stored solution that wins, after a search has found none either.
    Search(fn(&LevelContext<'_>, Unsolved) -> Option<Problem>),
    /// Each stored move list.
    Moves(fn(&LevelContext<'_>, &PlayedList<'_>) -> Option<Problem>),
    /// A level of another game. No other check looks at it.
    Variant(fn(&LevelContext<'_>) -> Option<Problem>),
    /// Each level in order, with what the rule remembers of those before it. The function creates its initial state.
    Compare(ComparisonScope, Key, fn() -> Box<dyn Comparison>),
    /// The suppression comments of a level or a file, after every other check of it.
    Suppressions(fn(&Document, &[Suppression], Usage) -> Vec<Problem>),
    /// A solution file that belongs to no level.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    Orphan(fn(&Document) -> Problem),
}

impl Check {
    /// Whether it is among the checks that every level or file goes through by itself.
    pub(super) fn is_per_level(self) -> bool {
        !matches!(self, Self::Variant(_) | Self::Compare(..) | Self::Suppressions(_) | Self::Orphan(_))
    }
}

type Setup = fn(&mut Settings);

/// A file on which a rule fires.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Example {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
    /// The settings that it needs, in words and as a function.
    pub(crate) given: Option<(&'static str, Setup)>,
}

impl Example {
    pub(super) const fn of(text: &'static str) -> Self {
        Self { name: "pack.xsb", text, given: None }
    }
}

pub(crate) struct Definition {
    pub(crate) name: &'static str,
    /// `None` for a rule that is off until it is selected.
    pub(crate) severity: Option<Severity>,
    pub(crate) summary: &'static str,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) explanation: &'static str,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) example: Example,
    pub(super) checks: &'static [Check],
}

/// One of the checks, such as `open-border`. Parse its name to get it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule(u8);

impl Rule {
    /// Every rule, in the order of the manual.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ALL.len() as u8).map(Self)
    }

    /// The name by which it is selected and reported.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// When it fires, in one line.
    pub fn summary(self) -> &'static str {
        self.definition().summary
    }

    pub(crate) fn definition(self) -> &'static Definition {
        ALL[self.index()]
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Whether it reports on a search, and so does nothing without one.
    pub(crate) fn needs_search(self) -> bool {
        matches!(self.definition().checks, [Check::Search(_)])
    }

    /// Whether it is about the move lists of a level, and not its board.
    pub(crate) fn judges_moves(self) -> bool {
        matches!(self.definition().checks, [Check::Moves(_)])
    }

    /// Whether its findings depend on the other files of the run.
    pub(crate) fn compares_files(self) -> bool {
        self.definition().checks.iter().any(|check| matches!(check, Check::Compare(ComparisonScope::Run, ..)))
    }

    pub(super) fn of(definition: &'static Definition) -> Self {
        Self(ALL.iter().take_while(|&&other| !std::ptr::eq(other, definition)).count() as u8)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that no rule has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownRule(String);

impl UnknownRule {
    /// How the message begins.
    pub(crate) const PREFIX: &str = "there is no rule";

    /// Names the rule that was probably meant, if one is close.
    pub(crate) fn suggestion(&self) -> Option<String> {
        nearest(&self.0, Rule::all().map(Rule::name)).map(|name| format!("did you mean `{name}`?"))
    }
}

impl fmt::Display for UnknownRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} `{}`", Self::PREFIX, shortened(&self.0, 60))?;
        self.suggestion().map_or(Ok(()), |suggestion| write!(f, "; {suggestion}"))
    }
}

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(name: &str) -> Result<Self, UnknownRule> {
        Self::all().find(|rule| rule.name() == name).ok_or_else(|| UnknownRule(name.to_owned()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleSet(u64);

const _: () = assert!(ALL.len() <= u64::BITS as usize, "a `RuleSet` has one bit for each rule");

impl RuleSet {
    pub(crate) fn contains(self, rule: Rule) -> bool {
        self.0 >> rule.0 & 1 != 0
    }

    pub(crate) fn insert(&mut self, rule: Rule) {
        self.0 |= 1 << rule.0;
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Rule> for RuleSet {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        Self(rules.into_iter().fold(0, |bits, rule| bits | 1 << rule.0))
    }
}
