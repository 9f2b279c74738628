//! Why a path gives no levels to work on.

use super::Input;
use crate::format::Document;
use crate::lint::file_error;
use crate::report::Failure;

/// Why a command other than `check` cannot take this file for what it seems to be.
pub(crate) fn file_failure(document: &Document) -> Option<Failure> {
    let problem = file_error(document)?;
    let line = if document.is_empty() && problem.span.start() == 0 {
        String::new()
    } else {
        format!("line {}: ", document.source().locate(problem.span.start()).line)
    };
    let help = problem.help.map_or(String::new(), |help| format!("; {help}"));
    Some(Failure::at(document.name(), format!("{line}{}{help}", problem.message)))
}

pub(crate) fn orphan_failure(input: &Input) -> Failure {
    Failure::at(&input.name, "this solution file belongs to no level file beside it")
}

pub(crate) fn nothing_found() -> Failure {
    Failure::new(
        "no level file found; folders are searched for .xsb, .sok, .slc, .txt, .sok.json and .sok.toml, \
         and for what the config's `include` names",
    )
}
