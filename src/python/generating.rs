//! Making levels.

use std::collections::HashSet;

use pyo3::prelude::*;

use super::level::PyLevel;
use super::waiting::interruptible;
use super::{chosen, invalid};
use crate::analysis::Facts;
use crate::generate::{DEFAULT_WORK, Generator, NAMED_DIFFICULTIES, Options, Request};
use crate::solve::Cancel;

#[derive(FromPyObject)]
enum Difficulty {
    #[pyo3(annotation = "str")]
    Named(String),
    #[pyo3(annotation = "tuple[float, float | None]")]
    Range((f64, Option<f64>)),
}

impl Difficulty {
    fn range(&self) -> PyResult<(f64, Option<f64>)> {
        match self {
            Self::Named(name) => chosen("difficulty", name, &NAMED_DIFFICULTIES.map(|(name, range)| (range, name))),
            Self::Range(range) => Ok(*range),
        }
    }
}

/// The options of `sokotool.generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct GenerateOptions {
    count: usize,
    /// The number of this shard, from 1, and the count of all.
    shard: (usize, usize),
    size: (usize, usize),
    boxes: usize,
    pushes: Option<(usize, Option<usize>)>,
    difficulty: Option<Difficulty>,
    seed: u64,
    work_limit: Option<u64>,
}

/// The levels that were made and, if they are too few, why.
#[pyfunction]
pub(super) fn generate(
    options: GenerateOptions,
    against: &Bound<'_, PyAny>,
) -> PyResult<(Vec<PyLevel>, Option<String>)> {
    let GenerateOptions { count, shard: (shard, shards), size: (width, height), boxes, pushes, seed, .. } = options;
    let difficulty = options.difficulty.as_ref().map(Difficulty::range).transpose()?;
    let request = Request::try_from(Options { width, height, boxes, pushes, difficulty, seed }).map_err(invalid)?;
    if !(1..=shards).contains(&shard) {
        return Err(invalid("a shard is (K, N) with K from 1 to N"));
    }
    let mut seen = HashSet::new();
    for level in against.try_iter()? {
        seen.extend(
            Facts::of(level?.cast::<PyLevel>()?.get().0.board()).fingerprint.map(|fingerprint| fingerprint.hash),
        );
        against.py().check_signals()?;
    }
    let cancel = Cancel::default();
    interruptible(against.py(), &cancel.clone(), move || {
        let mut levels = Vec::new();
        for number in (shard..=count).step_by(shards) {
            let mut generator = Generator::new(&request, number, options.work_limit.unwrap_or(DEFAULT_WORK), &cancel);
            let first = generator.next_level();
            match generator.first_wanted(first, |level| seen.insert(level.key)) {
                Ok(level) => levels.push(PyLevel(level.into_level(number))),
                Err(why) => return (levels, Some(why.to_string())),
            }
        }
        (levels, None)
    })
}
