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
    /// The solution was in the file already, and `--write` found no need to add one.
    pub(in crate::report) stored: bool,
    pub(in crate::report) seconds: f64,
    /// The units of work that the search did, or 0 if there was none. On one thread it is the same on every
    /// run, unless the time limit ends the search.
    // Not required, so that the reports of the first release stay valid.
    #[cfg_attr(test, schemars(default))]
    work: u64,
}

/// The result for one level.
pub(crate) enum Answer<'a> {
    Found(&'a Solution),
    Stored(&'a [Step], Metrics),
    Unsolved(Unsolved),
    Unplayable(Unplayable),
}

impl<'a> SolveReport<'a> {
    /// The report without its list, which is written an item at a time.
    pub(in crate::report) fn without_items(failures: &'a [Failure]) -> Self {
        Self { failures, ..Self::default() }
    }
}

impl SolveRecord {
    pub(crate) fn new(document: &Document, level: &Level, answer: &Answer<'_>, took: Duration, work: u64) -> Self {
        let (verdict, message, solution) = match *answer {
            Answer::Found(found) => {
                (SolveVerdict::Solved, None, Some((found.steps(), found.metrics(), found.optimal())))
            }
            Answer::Stored(steps, metrics) => (SolveVerdict::Solved, None, Some((steps, metrics, None))),
            Answer::Unsolved(why @ Unsolved::Unsolvable) => (SolveVerdict::Unsolvable, Some(why.to_string()), None),
            Answer::Unsolved(why @ (Unsolved::Open | Unsolved::CountMismatch)) => {
                (SolveVerdict::Unplayable, Some(why.to_string()), None)
            }
            Answer::Unsolved(why) => (SolveVerdict::Unknown, Some(why.to_string()), None),
            Answer::Unplayable(why) => (SolveVerdict::Unplayable, Some(why.to_string()), None),
        };
        Self {
            path: document.name().to_owned(),
            level: level.number(),
            title: level.title().map(str::to_owned),
            verdict,
            message,
            lurd: solution.map(|(steps, ..)| Step::lurd(steps)),
            moves: solution.map(|(_, metrics, _)| metrics.moves),
            pushes: solution.map(|(_, metrics, _)| metrics.pushes),
            optimal: solution.and_then(|(.., optimal)| optimal),
            stored: matches!(answer, Answer::Stored(..)),
            seconds: took.as_micros() as f64 / 1e6,
            work,
        }
    }
}
