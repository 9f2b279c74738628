//! Puts a box on each free cell of a room in turn, and prints the levels that can be won as a pack, shortest first:
//! `cargo run --example variations`

use std::error::Error;

use sokotool::{Board, Format, Level, Optimal, Pack, Puzzle, Search};

const ROOM: &str = "\
#######
#  #  #
# $ @ #
#  #..#
#     #
#######";

fn main() -> Result<(), Box<dyn Error>> {
    let mut search = Search::default();
    search.optimal = Some(Optimal::Pushes);
    let mut solved: Vec<(usize, Level)> = Vec::new();
    for (at, _) in ROOM.match_indices(' ') {
        let board: Board = format!("{}${}", &ROOM[..at], &ROOM[at + 1..]).parse()?;
        let is_duplicate = solved.iter().any(|(_, level)| level.board().symmetry_to(&board).is_some());
        if is_duplicate || !board.deadlocked_boxes().is_empty() {
            continue;
        }
        if let Ok(solution) = Puzzle::new(board.clone())?.solve(&search) {
            let pushes = solution.metrics().pushes;
            let mut level = Level::new(board).with_title(format!("Variation {}", solved.len() + 1));
            level.add_solution(solution.steps());
            solved.push((pushes, level));
        }
    }
    solved.sort_by_key(|&(pushes, _)| pushes);
    let pack = Pack::new(solved.into_iter().map(|(_, level)| level)).with_title("Variations");
    print!("{}", pack.write(Format::Xsb)?);
    Ok(())
}
