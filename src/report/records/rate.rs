//! The JSON report of ratings.

use serde::Serialize;

use super::solve::SolveVerdict;
use super::{Failure, Version};
use crate::board::Unplayable;
use crate::format::Document;
use crate::level::Level;
use crate::rate::{self, Measures};
use crate::solve::Unsolved;

/// The output of `sokotool rate --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::report) struct RateReport<'a> {
    version: Version,
    levels: &'a [RateRecord],
    failures: &'a [Failure],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct RateRecord {
    path: String,
    /// The level's position in its file, from 1.
    pub(in crate::report) level: usize,
    pub(in crate::report) title: Option<String>,
    /// From 0 to 100, with one decimal. Only a level whose verdict is `unknown` has 100, and one that cannot be won or
    /// played has none.
    pub(crate) difficulty: Option<f64>,
    verdict: SolveVerdict,
    /// Why the level is not solved.
    pub(in crate::report) message: Option<String>,
    pub(in crate::report) measures: Option<Measures>,
}

impl<'a> RateReport<'a> {
    /// The report without its list, which is written an item at a time.
    pub(in crate::report) fn without_items(failures: &'a [Failure]) -> Self {
        Self { failures, ..Self::default() }
    }
}

impl RateRecord {
    pub(crate) fn new(
        document: &Document,
        level: &Level,
        rated: Result<Result<Measures, Unsolved>, Unplayable>,
    ) -> Self {
        let (verdict, message) = match rated {
            Ok(Ok(_)) => (SolveVerdict::Solved, None),
            Ok(Err(why)) => (why.into(), Some(why.to_string())),
            Err(why) => (SolveVerdict::Unplayable, Some(why.to_string())),
        };
        Self {
            path: document.name().to_owned(),
            level: level.number(),
            title: level.title().map(str::to_owned),
            difficulty: rated.ok().as_ref().and_then(rate::difficulty).map(f64::from),
            verdict,
            message,
            measures: rated.ok().and_then(Result::ok),
        }
    }
}
