//! The levels that can be played, from any number of files, and the solutions known for them.

use std::path::Path;

use crate::board::{Case, Outcome, Puzzle, Step};
use crate::files::{Input, Progress, Record};
use crate::format::{Document, SolutionChange};
use crate::level::{Level, MoveList};
use crate::lint::Played;
use crate::tui::game::{Game, pushes_in};

#[derive(Default)]
pub(crate) struct Shelf {
    /// Each pack, with its file unless it is built in.
    packs: Vec<(Document, Option<Input>)>,
    /// The pack and the index in it of each level.
    levels: Vec<(usize, usize)>,
}

impl Shelf {
    pub(crate) fn starter() -> Self {
        let mut shelf = Self::default();
        shelf.add(Document::parse("starter.sok", include_str!("../../../levels/starter.sok")), None);
        shelf
    }

    pub(crate) fn add(&mut self, document: Document, input: Option<Input>) {
        self.levels.extend((0..document.len()).map(|index| (self.packs.len(), index)));
        self.packs.push((document, input));
    }

    pub(crate) fn len(&self) -> usize {
        self.levels.len()
    }

    pub(crate) fn level(&self, index: usize) -> Level {
        let (pack, index) = self.levels[index];
        self.packs[pack].0.level(index)
    }

    /// The title of `level`, which is the one at `index`. A level with a file to itself may go by that file's name.
    pub(crate) fn title(&self, index: usize, level: &Level) -> String {
        let (document, _) = &self.packs[self.levels[index].0];
        let stem = Path::new(document.name()).file_stem().filter(|_| document.len() == 1).unwrap_or_default();
        level.title().map_or_else(|| stem.to_string_lossy().into_owned(), str::to_owned)
    }

    /// Adds a solution to the level's file, and returns the file's name.
    pub(super) fn store(&mut self, index: usize, steps: &[Step]) -> Result<String, String> {
        let (pack, level) = self.levels[index];
        let (document, input) = &mut self.packs[pack];
        let input = input.as_ref().ok_or("The starter pack is built in. Your best solutions are kept all the same.")?;
        let change = SolutionChange { level, removed: Vec::new(), added: Some(MoveList::solution(steps)) };
        let stored = input
            .store_solutions(document, &[change])
            .map_err(|failure| format!("{}: {}", input.name, failure.message))?;
        if stored.len() == document.len() {
            *document = stored;
        }
        Ok(input.name.clone())
    }
}

/// The stored solutions of `level` that win.
pub(super) fn solutions<'a>(level: &'a Level, puzzle: &'a Puzzle) -> impl Iterator<Item = Vec<Step>> + 'a {
    let played = level.solutions().map(|list| Played::of(list, Some(puzzle), Case::Advice));
    played.filter(Played::wins).filter_map(|played| Some(played.replay?.steps().to_vec()))
}

pub(super) fn steps_of(lurd: &str) -> Option<Vec<Step>> {
    MoveList::new(lurd).steps().ok()
}

fn winning(lurd: Option<&String>, puzzle: &Puzzle) -> Option<Vec<Step>> {
    let replay = puzzle.replay(&steps_of(lurd?)?, Case::Advice);
    (replay.outcome() == Outcome::Solved).then(|| replay.steps().to_vec())
}

/// The player's solutions with the fewest moves and, if that is another, the fewest pushes.
pub(super) fn bests(progress: &Progress, puzzle: &Puzzle) -> Vec<Vec<Step>> {
    let record = progress.get(&puzzle.board().id());
    let mut bests = Vec::from_iter(
        record
            .iter()
            .flat_map(|record| [&record.fewest_moves, &record.fewest_pushes])
            .filter_map(|lurd| winning(lurd.as_ref(), puzzle)),
    );
    bests.dedup();
    bests
}

/// Brings a level's record up to date with `game`.
pub(super) fn note(record: &mut Record, game: &Game, owns_position: bool) {
    let (lurd, pushes) = (Step::lurd(game.taken()), pushes_in);
    if owns_position {
        record.position = if game.is_won() { String::new() } else { lurd.clone() };
    }
    if !game.is_won() {
        return;
    }
    let by_moves = |steps: &[Step]| (steps.len(), pushes(steps));
    let by_pushes = |steps: &[Step]| (pushes(steps), steps.len());
    for (best, rank) in [
        (&mut record.fewest_moves, &by_moves as &dyn Fn(&[Step]) -> (usize, usize)),
        (&mut record.fewest_pushes, &by_pushes),
    ] {
        if winning(best.as_ref(), &game.puzzle).is_none_or(|old| rank(game.taken()) < rank(&old)) {
            *best = Some(lurd.clone());
        }
    }
}
