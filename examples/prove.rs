//! Solves the levels of a file that have no solution, and prints the pack as SOK with all that it found:
//! `cargo run --example prove -- levels/starter.sok`

use std::error::Error;

use sokotool::{Document, Format, Pack, Search};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a level file")?;
    let mut pack = Pack::try_from(&Document::parse(&path, std::fs::read(&path)?))?;
    for level in pack.levels_mut().iter_mut().filter(|level| level.solutions().next().is_none()) {
        match level.puzzle().map(|puzzle| puzzle.solve(&Search::default())) {
            Ok(Ok(solution)) => level.add_solution(solution.steps()),
            Ok(Err(why)) => eprintln!("level {} was not solved: {why}", level.number()),
            Err(why) => eprintln!("level {} cannot be played: {why}", level.number()),
        }
    }
    print!("{}", pack.write(Format::Sok)?);
    Ok(())
}
