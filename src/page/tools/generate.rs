//! Making one new level.

use crate::format::Format;
use crate::generate::{DEFAULT_WORK, Generator, NAMED_DIFFICULTIES, Options, Request};
use crate::level::Pack;
use crate::page::Refused;
use crate::page::protocol::{JobResult, NewLevel};
use crate::solve::Cancel;

pub(super) fn run(level: &NewLevel, cancel: &Cancel) -> Result<JobResult, Refused> {
    let NewLevel { width, height, boxes, pushes, seed, number, .. } = *level;
    let named = NAMED_DIFFICULTIES.iter().find(|(name, _)| level.difficulty.as_deref() == Some(name));
    let difficulty = named.map(|&(_, range)| range);
    let request = Request::try_from(Options { width, height, boxes, pushes, difficulty, seed: seed.into() })?;
    let mut generator = Generator::new(&request, number, DEFAULT_WORK, cancel);
    let first = generator.next_level();
    // Keys are sent as text, since a number of JavaScript has too few digits.
    match generator.first_wanted(first, |generated| !level.earlier.contains(&generated.key.to_string())) {
        Ok(generated) => {
            let key = generated.key.to_string();
            Ok(JobResult::Generate { text: Pack::new([generated.into_level(number)]).write(Format::Sok)?, key })
        }
        Err(why) => Ok(JobResult::Failed { reason: why.to_string() }),
    }
}
