//! Checking files and text.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::errors::ReadError;
use super::reading::{Content, ReadOptions};
use super::searching::search_of;
use super::waiting::interruptible;
use super::{invalid, message_of, to_json};
use crate::config::Profile;
use crate::files::{Role, nothing_found};
use crate::lint::{Linter, Rule, Run};
use crate::report::{CheckReport, Failure};
use crate::solve::Search;

/// The options of `sokotool.check`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct CheckOptions<'py> {
    select: Option<Vec<String>>,
    extend_select: Vec<String>,
    ignore: Vec<String>,
    solve: bool,
    limits: Bound<'py, PyDict>,
}

/// How the options change the settings of each file.
struct Changes {
    select: Option<Vec<Rule>>,
    extend_select: Vec<Rule>,
    ignore: Vec<Rule>,
    solves: bool,
    search: Search,
}

impl Changes {
    fn of(options: &CheckOptions<'_>) -> PyResult<Self> {
        let rules = |names: &[String]| names.iter().map(|name| name.parse().map_err(invalid)).collect();
        Ok(Self {
            select: options.select.as_deref().map(rules).transpose()?,
            extend_select: rules(&options.extend_select)?,
            ignore: rules(&options.ignore)?,
            solves: options.solve,
            search: search_of(Some(&options.limits))?,
        })
    }

    fn apply(&self, Profile { settings, .. }: &mut Profile) {
        settings.choose(self.select.as_deref(), &self.extend_select, &self.ignore);
        settings.search = self.solves.then(|| self.search.clone());
    }
}

/// The report of `check`, in JSON.
#[pyfunction]
pub(super) fn check_paths(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    reading: ReadOptions,
    options: CheckOptions<'_>,
) -> PyResult<String> {
    let changes = Changes::of(&options)?;
    let cancel = changes.search.cancel.clone();
    let check = move || report_on(&paths, &reading, &changes).map(|report| to_json(&report));
    interruptible(py, &cancel, check)?.map_err(|failure| ReadError::new_err(message_of(failure)))?
}

fn report_on(paths: &[PathBuf], reading: &ReadOptions, changes: &Changes) -> Result<CheckReport, Failure> {
    let mut finder = reading.finder(|profile| changes.apply(profile));
    paths.iter().for_each(|path| finder.add(path));
    let found = finder.finish();
    if let Some(failure) = found.failures.into_iter().next() {
        return Err(failure);
    }
    let mut report = CheckReport::new();
    let mut has_file = false;
    for input in found.inputs.iter().take_while(|_| !changes.search.cancel.is_cancelled()) {
        let Some(document) = input.load()? else { continue };
        let settings = &input.profile.settings;
        match input.role {
            Role::Orphan => {
                report.add_findings(&document, Run::orphan(&document, &Linter::new(&document, settings.clone())))
            }
            _ => report.add(&document, settings),
        }
        has_file = true;
    }
    if has_file { Ok(report) } else { Err(nothing_found()) }
}

/// Like [`check_paths`], for the content of a file called `name`. No config applies.
#[pyfunction]
pub(super) fn check_text(
    py: Python<'_>,
    content: Content,
    name: String,
    reading: ReadOptions,
    options: CheckOptions<'_>,
) -> PyResult<String> {
    let changes = Changes::of(&options)?;
    let mut profile = reading.default_profile()?;
    changes.apply(&mut profile);
    interruptible(py, &changes.search.cancel, move || {
        let mut report = CheckReport::new();
        report.add(&content.into_document(&name, &profile.parse_options), &profile.settings);
        to_json(&report)
    })?
}
