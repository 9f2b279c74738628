//! `sokotool._native`, which the Python package in `python/` is built on.

mod boards;
mod checking;
mod generating;
mod level;
mod moves;
mod packs;
mod pickling;
mod reading;
mod searching;
mod state;
mod waiting;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::report::Failure;
use crate::wording::{listed, shortened};

mod errors {
    pyo3::import_exception!(sokotool._errors, IllegalMoveError);
    pyo3::import_exception!(sokotool._errors, LevelError);
    pyo3::import_exception!(sokotool._errors, LimitError);
    pyo3::import_exception!(sokotool._errors, ReadError);
    pyo3::import_exception!(sokotool._errors, WriteError);
}

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        checking::{check_paths, check_text},
        generating::generate,
        level::PyLevel,
        moves::replay,
        packs::{Header, contact_sheet, load, loads},
        searching::{optimize, rate, solve},
        state::State,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `sokotool` command, and returns its exit code.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| crate::cli::run(arguments))
    }
}

/// The value that `given` names, for the parameter `what`.
fn chosen<T: Copy>(what: &str, given: &str, choices: &[(T, &str)]) -> PyResult<T> {
    let found = choices.iter().find(|(_, name)| name.eq_ignore_ascii_case(given));
    found.map(|&(value, _)| value).ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(|(_, name)| format!("{name:?}")).collect();
        PyValueError::new_err(format!("there is no {what} {:?}; there are {}", shortened(given, 40), listed(&names)))
    })
}

fn invalid(why: impl ToString) -> PyErr {
    PyValueError::new_err(why.to_string())
}

/// The words of the command line, with keyword arguments in place of its flags.
fn message_of(failure: Failure) -> String {
    let as_keyword = |part: &str| match part.strip_prefix("--").map(|flag| flag.split_once(' ').unwrap_or((flag, ""))) {
        Some((name @ ("legend" | "field" | "encoding"), "")) => format!("{name}="),
        Some((name @ ("legend" | "field" | "encoding"), value)) => format!("{name}={value:?}"),
        _ => part.to_owned(),
    };
    let message = failure.message.split('`').map(as_keyword).collect::<Vec<_>>().join("`");
    failure.path.map_or(message.clone(), |path| format!("{path}: {message}"))
}

/// Results cross to Python as the JSON of the command line, so that both have the same fields.
fn to_json(record: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(record).map_err(invalid)
}
