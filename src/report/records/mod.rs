//! The serde types behind `schema/`. Their doc comments are the descriptions in the schemas.

pub(crate) mod check;
// These build without any feature, but only the command line fills them in.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod failure;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod import;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod info;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod rate;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod replay;
#[cfg(test)]
#[cfg(feature = "cli")]
mod schemas;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod solve;
mod totals;

pub(crate) use failure::Failure;
use serde::Serialize;
pub(crate) use totals::Totals;

/// The `version` of every report. It changes only if a field changes its meaning or goes away.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(in crate::report) struct Version(#[cfg_attr(test, schemars(range(min = 1, max = 1)))] u32);

impl Default for Version {
    fn default() -> Self {
        Self(1)
    }
}
