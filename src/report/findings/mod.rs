//! The output formats for findings, with a file for each.

mod concise;
mod full;
mod github;
mod json;
mod junit;
mod paths;
mod reporter;
mod sarif;
mod summary;

pub(crate) use concise::Concise;
pub(crate) use full::Full;
pub(crate) use github::Github;
pub(crate) use json::Json;
pub(crate) use junit::Junit;
pub(crate) use reporter::{Reporter, TextOptions};
pub(crate) use sarif::Sarif;
