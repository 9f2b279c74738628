//! The limits of a search, parsed from numbers or from text.

use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct TimeLimit(Duration);

const INVALID_TIME_LIMIT: &str = "the time limit is a number of seconds from 0 up, such as 2.5";

impl TryFrom<f64> for TimeLimit {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        if seconds >= 0.0 {
            Ok(Self(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
        } else {
            Err(INVALID_TIME_LIMIT)
        }
    }
}

impl FromStr for TimeLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<f64>().map_err(|_| INVALID_TIME_LIMIT)?.try_into()
    }
}

impl From<TimeLimit> for Duration {
    fn from(limit: TimeLimit) -> Self {
        limit.0
    }
}

/// In MiB.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "usize")]
pub(crate) struct MemoryLimit(usize);

const INVALID_MEMORY_LIMIT: &str = "the memory limit is a whole number of MiB from 8 up";

impl MemoryLimit {
    pub(crate) fn bytes(self) -> usize {
        self.0.saturating_mul(1 << 20)
    }
}

impl TryFrom<usize> for MemoryLimit {
    type Error = &'static str;

    fn try_from(mebibytes: usize) -> Result<Self, Self::Error> {
        if mebibytes >= 8 { Ok(Self(mebibytes)) } else { Err(INVALID_MEMORY_LIMIT) }
    }
}

impl FromStr for MemoryLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<usize>().map_err(|_| INVALID_MEMORY_LIMIT)?.try_into()
    }
}
