//! Moves from Python, in any notation.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFrozenSet, PySet, PyString};

use super::boards::level_of;
use super::errors::IllegalMoveError;
use super::waiting::interruptible;
use super::{chosen, invalid, to_json};
use crate::board::{Case, Puzzle, Step};
use crate::format::Document;
use crate::grade::notation::{NOTATIONS, Notation};
use crate::grade::{Answer, Ending, Graded, Moves, Rules};
use crate::level::MoveList;
use crate::limits::{Limit, MOVE_LIST_STEPS};
use crate::lint::{Linter, Problem, Settings};
use crate::report::records::replay::{Attempt, Extras};
use crate::solve::Cancel;
use crate::source::Source;

/// An answer with fewer bytes and steps than this is played on the caller's thread.
const SHORT_ANSWER: u64 = 100_000;

pub(super) fn notation_named(name: &str) -> PyResult<Notation> {
    let choices: Vec<_> = NOTATIONS.iter().map(|&(notation, name, _)| (notation, name)).collect();
    chosen("notation", name, &choices)
}

pub(super) fn skips_blocked(name: &str) -> PyResult<bool> {
    chosen("value of `blocked`", name, &[(false, "illegal"), (true, "skip")])
}

/// A string as it is. A number, or any iterable of strings and numbers, is read as a list in JSON is.
pub(super) fn text_of(moves: &Bound<'_, PyAny>, notation: Notation) -> PyResult<String> {
    if let Ok(text) = moves.cast::<PyString>() {
        return Ok(text.to_cow()?.into_owned());
    }
    let is_unordered = moves.is_instance_of::<PySet>() || moves.is_instance_of::<PyFrozenSet>();
    let mut list = Moves::default();
    match moves.try_iter().ok().filter(|_| !is_unordered && !moves.is_instance_of::<PyBytes>()) {
        None if notation == Notation::Lurd && moves.hasattr("lurd")? => return lurd_of(moves),
        None => list.push(&item_text(moves)?),
        Some(items) => {
            for (item, count) in items.zip(1..) {
                if count > MOVE_LIST_STEPS {
                    return Err(invalid(Limit::MoveListSteps));
                }
                list.push(&item_text(&item?)?);
                moves.py().check_signals()?;
            }
        }
    }
    list.into_text(notation).ok_or_else(|| invalid(r#"numbers need the notation "gym", "jumanji" or "envpool""#))
}

/// A string, or the steps of a `Solution`.
pub(super) fn lurd_of(solution: &Bound<'_, PyAny>) -> PyResult<String> {
    let lurd = solution.getattr_opt("lurd")?.unwrap_or_else(|| solution.clone());
    lurd.extract().map_err(|_| PyTypeError::new_err("a solution is a string in LURD, or a `Solution`"))
}

fn item_text(item: &Bound<'_, PyAny>) -> PyResult<String> {
    match item.extract::<i64>() {
        Ok(number) if !item.is_instance_of::<PyBool>() => Ok(number.to_string()),
        _ if item.is_instance_of::<PyString>() => item.extract(),
        _ => Err(PyTypeError::new_err("moves are a string, a whole number, or a list of those")),
    }
}

fn with_help(problem: &Problem) -> String {
    problem.help.as_ref().map_or(problem.message.clone(), |help| format!("{}; {help}", problem.message))
}

/// The steps that `text` takes from the start of `puzzle`, and whether they win. Fails if one is illegal.
pub(super) fn legal_steps(
    puzzle: &Puzzle,
    text: &str,
    notation: Notation,
    rules: Rules,
) -> PyResult<(Vec<Step>, bool)> {
    let answer = Answer::of_text(text, notation, false);
    let graded = Graded::of(&answer, puzzle, rules).map_err(|problem| invalid(with_help(&problem)))?;
    match graded.ending() {
        ending @ (Ending::Solved | Ending::Unsolved) => {
            Ok((graded.replay().steps().to_vec(), ending == Ending::Solved))
        }
        _ => Err(IllegalMoveError::new_err(graded.failure().map(|problem| problem.message).unwrap_or_default())),
    }
}

pub(super) fn winning_steps(puzzle: &Puzzle, lurd: &str) -> PyResult<Vec<Step>> {
    let (steps, wins) = legal_steps(puzzle, lurd, Notation::Lurd, Rules::default())?;
    if wins { Ok(steps) } else { Err(invalid("the moves do not win the level")) }
}

/// The options of `sokotool.replay`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct ReplayOptions {
    notation: String,
    extract: bool,
    strict: bool,
    blocked: String,
    stop_at_win: bool,
    max_steps: Option<i64>,
    trace: bool,
}

impl ReplayOptions {
    fn rules(&self) -> PyResult<Rules> {
        let positive = |most: i64| usize::try_from(most).ok().and_then(NonZeroUsize::new);
        let max_steps = self.max_steps.map(|most| positive(most).ok_or_else(|| invalid("`max_steps` is from 1 up")));
        Ok(Rules {
            case: if self.strict { Case::Strict } else { Case::Advice },
            skip_blocked: skips_blocked(&self.blocked)?,
            stop_at_win: self.stop_at_win,
            max_steps: max_steps.transpose()?,
        })
    }
}

/// A result of `replay --batch`, in JSON.
#[pyfunction]
pub(super) fn replay(level: &Bound<'_, PyAny>, moves: &Bound<'_, PyAny>, options: ReplayOptions) -> PyResult<String> {
    let py = level.py();
    let level = level_of(level)?;
    let notation = notation_named(&options.notation)?;
    let text = text_of(moves, notation)?;
    let rules = options.rules()?;
    let is_short =
        (text.len() as u64) < SHORT_ANSWER && MoveList::new(&text).expansion() < SHORT_ANSWER && !options.trace;
    let play = move || {
        let document = Document::of_rows(level.rows().join("\n"), None);
        let board_errors = Linter::new(&document, Settings::default()).board_errors(&document, &document.level(0));
        let answer = Answer::of_text(&text, notation, options.extract);
        let source = Source::from_text("", String::new());
        let attempt = Attempt::new(&level.puzzle(), &document, &level, &board_errors, (&source, &answer), rules);
        to_json(&attempt.record(Extras { trace: options.trace, rows: true }))
    };
    if is_short { py.detach(play) } else { interruptible(py, &Cancel::default(), play)? }
}
