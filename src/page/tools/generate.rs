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
    loop {
        let generated = match generator.next_level() {
            Ok(generated) => generated,
            Err(why) => return Ok(JobResult::Failed { reason: why.to_string() }),
        };
        // As text, since a number of JavaScript has too few digits.
        let key = generated.key.to_string();
        if !level.earlier.contains(&key) {
            let text = Pack::new([generated.into_level(number)]).write(Format::Sok)?;
            return Ok(JobResult::Generate { text, key });
        }
    }
}
