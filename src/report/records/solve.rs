//! The JSON report of searches.

use std::time::Duration;

use serde::Serialize;

use super::{Failure, Version};
use crate::board::{Metrics, Step, Unplayable};
use crate::format::Document;
use crate::level::Level;
use crate::solve::{Optimal, Solution, Unsolved};

/// The output of `sokotool solve --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::report) struct SolveReport<'a> {
    version: Version,
    levels: &'a [SolveRecord],
    failures: &'a [Failure],
}

/// The output of `sokotool optimize --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::report) struct OptimizeReport<'a> {
    version: Version,
    levels: &'a [OptimizeRecord],
    failures: &'a [Failure],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct OptimizeRecord {
    #[serde(flatten)]
    pub(crate) result: SolveRecord,
    /// The best stored solution, if one wins.
    pub(crate) before: Option<Counts>,
    #[serde(skip)]
    pub(crate) is_short_of_memory: bool,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Counts {
    pub(crate) moves: usize,
    pub(crate) pushes: usize,
}

impl From<Metrics> for Counts {
    fn from(metrics: Metrics) -> Self {
        Self { moves: metrics.moves, pushes: metrics.pushes }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Verdict"))]
#[serde(rename_all = "lowercase")]
pub(in crate::report) enum SolveVerdict {
    Solved,
    Unsolvable,
    Unknown,
    Unplayable,
}

impl SolveVerdict {
    pub(in crate::report) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
            Self::Unplayable => "unplayable",
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SolveRecord {
    pub(in crate::report) path: String,
    /// The level's position in its file, from 1.
    pub(in crate::report) level: usize,
    pub(in crate::report) title: Option<String>,
    pub(in crate::report) verdict: SolveVerdict,
    /// Why the level is not solved.
    pub(in crate::report) message: Option<String>,
    pub(in crate::report) lurd: Option<String>,
    pub(in crate::report) moves: Option<usize>,
    pub(in crate::report) pushes: Option<usize>,
    /// What the solution is proved to have the fewest of.
    pub(in crate::report) optimal: Option<Optimal>,
    /// If the fewest moves or pushes were asked for, a number of them that every solution is proved to need.
    #[cfg_attr(test, schemars(skip_serializing_if = "Option::is_none"))]
    pub(in crate::report) lower_bound: Option<usize>,
    /// The solution was in the file already, and no better one was asked for or found.
    pub(in crate::report) stored: bool,
    pub(in crate::report) seconds: f64,
    /// The units of work that the search did, or 0 if there was none. On one thread it is the same on every
    /// run, unless the time limit ends the search.
    // Not required, so that the reports of the first release stay valid.
    #[cfg_attr(test, schemars(skip_serializing_if = "never"))]
    work: u64,
}

/// The result for one level.
pub(crate) enum Answer<'a> {
    Found(&'a Solution),
    Stored(&'a Solution),
    Unsolved(Unsolved),
    Unplayable(Unplayable),
}

impl Answer<'_> {
    fn verdict(&self) -> SolveVerdict {
        match *self {
            Self::Found(_) | Self::Stored(_) => SolveVerdict::Solved,
            Self::Unsolved(why) => why.into(),
            Self::Unplayable(_) => SolveVerdict::Unplayable,
        }
    }
}

impl From<Unsolved> for SolveVerdict {
    fn from(why: Unsolved) -> Self {
        match why {
            Unsolved::Unsolvable => Self::Unsolvable,
            Unsolved::Open | Unsolved::CountMismatch => Self::Unplayable,
            _ => Self::Unknown,
        }
    }
}

impl<'a> SolveReport<'a> {
    /// The report without its list, which is written an item at a time.
    pub(in crate::report) fn without_items(failures: &'a [Failure]) -> Self {
        Self { failures, ..Self::default() }
    }
}

impl<'a> OptimizeReport<'a> {
    pub(in crate::report) fn without_items(failures: &'a [Failure]) -> Self {
        Self { failures, ..Self::default() }
    }
}

impl SolveRecord {
    pub(crate) fn new(document: &Document, level: &Level, answer: &Answer<'_>, took: Duration, work: u64) -> Self {
        let verdict = answer.verdict();
        let (solution, message) = match *answer {
            Answer::Found(solution) | Answer::Stored(solution) => (Some(solution), None),
            Answer::Unsolved(why) => (None, Some(why.to_string())),
            Answer::Unplayable(why) => (None, Some(why.to_string())),
        };
        Self {
            path: document.name().to_owned(),
            level: level.number(),
            title: level.title().map(str::to_owned),
            verdict,
            message,
            lurd: solution.map(|solution| Step::lurd(solution.steps())),
            moves: solution.map(|solution| solution.metrics().moves),
            pushes: solution.map(|solution| solution.metrics().pushes),
            optimal: solution.and_then(Solution::optimal),
            lower_bound: solution.and_then(Solution::lower_bound),
            stored: matches!(answer, Answer::Stored(..)),
            seconds: took.as_micros() as f64 / 1e6,
            work,
        }
    }
}
