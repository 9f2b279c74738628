//! The best solutions and the saved position of each level played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::game::{Game, count_pushes};
use crate::board::{Board, Case, Puzzle, Step};
use crate::level::{Level, MoveList};
use crate::lint::PlayedList;

const VERSION: u64 = 1;

/// What is kept of one level, as LURD strings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Record {
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest_moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest_pushes: Option<String>,
    /// The moves of the game in progress.
    #[serde(skip_serializing_if = "String::is_empty")]
    position: String,
    /// Orders the records by their last change; the latest has the highest.
    turn: u64,
}

impl Record {
    /// Solved, and not begun again.
    fn is_finished(&self) -> bool {
        self.fewest_moves.is_some() && self.position.is_empty()
    }

    fn is_blank(&self) -> bool {
        self.fewest_moves.is_none() && self.fewest_pushes.is_none() && self.position.is_empty()
    }
}

#[derive(Serialize, Deserialize)]
struct Contents<Levels> {
    version: u64,
    levels: Levels,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// Why [`Progress`] could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProgressError {
    /// The format is a later one, so the data should be left alone.
    #[error("it is from a newer sokotool")]
    Newer,
    /// The data is in no known format.
    #[error("it is damaged")]
    Damaged,
}

/// What a player has done. Levels are known by [`Board::id`], whichever pack they are in.
///
/// ```
/// use sokotool::session::{Game, Progress};
/// use sokotool::{Direction, Document, Step};
///
/// let puzzle = Document::parse("one.xsb", "6#|#@-$.#|6#").levels().next().ok_or("no level")?.puzzle()?;
/// let mut game = Game::new(puzzle.clone());
/// game.step(Direction::Right)?;
/// let mut progress = Progress::default();
/// progress.record(&mut game);
/// let stored = progress.to_json();
///
/// let mut later = Game::new(puzzle);
/// assert!(Progress::from_json(stored.as_bytes())?.resume(&mut later));
/// assert_eq!(Step::lurd(later.steps()), "r");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    records: BTreeMap<String, Record>,
}

impl Progress {
    /// Reads the contents of `progress.json`.
    pub fn from_json(json: &[u8]) -> Result<Self, ProgressError> {
        if serde_json::from_slice::<Versioned>(json).is_ok_and(|file| file.version > VERSION) {
            return Err(ProgressError::Newer);
        }
        let contents: Contents<_> = serde_json::from_slice(json).map_err(|_| ProgressError::Damaged)?;
        Ok(Self { records: contents.levels })
    }

    /// The contents of `progress.json`.
    pub fn to_json(&self) -> String {
        let contents = Contents { version: VERSION, levels: &self.records };
        // Serialising strings and numbers cannot fail.
        serde_json::to_string_pretty(&contents).unwrap_or_default() + "\n"
    }

    /// Whether the level has been won.
    pub fn is_solved(&self, board: &Board) -> bool {
        self.get(board).is_some_and(|record| record.fewest_moves.is_some())
    }

    /// Whether the level has a saved position.
    pub fn has_saved_position(&self, board: &Board) -> bool {
        self.get(board).is_some_and(|record| !record.position.is_empty())
    }

    /// The player's solution with the fewest moves and then, if it is another, that with the fewest pushes.
    pub fn best_solutions(&self, puzzle: &Puzzle) -> Vec<Vec<Step>> {
        let Some(record) = self.get(puzzle.board()) else { return Vec::new() };
        let stored = record.fewest_moves.iter().chain(&record.fewest_pushes);
        let mut solutions: Vec<_> = stored.filter_map(|lurd| winning_steps(&MoveList::new(lurd), puzzle)).collect();
        solutions.dedup();
        solutions
    }

    /// Takes `game` to its level's saved position. Returns whether there is one.
    pub fn resume(&self, game: &mut Game) -> bool {
        game.owns_saved_position = true;
        let saved = self.get(game.puzzle().board()).and_then(|record| MoveList::new(&record.position).steps().ok());
        let Some(steps) = saved.filter(|steps| !steps.is_empty()) else { return false };
        game.load(&steps);
        game.seek(steps.len());
        true
    }

    /// Records the position of `game`, or its win. Returns whether anything changed.
    ///
    /// A saved position is replaced only by a game that saved it or was [resumed](Progress::resume). `game` is mutable
    /// because it remembers that.
    pub fn record(&mut self, game: &mut Game) -> bool {
        let id = game.puzzle().board().id();
        let old = self.records.remove(&id).unwrap_or_default();
        let mut new = old.clone();
        game.owns_saved_position |= old.position.is_empty();
        if game.owns_saved_position {
            new.position = if game.is_won() { String::new() } else { Step::lurd(game.steps()) };
        }
        if game.is_won() {
            keep_better(&mut new.fewest_moves, game, |steps| (steps.len(), count_pushes(steps)));
            keep_better(&mut new.fewest_pushes, game, |steps| (count_pushes(steps), steps.len()));
        }
        let is_changed = new != old;
        if is_changed {
            new.turn = self.records.values().map(|record| record.turn).max().unwrap_or(0).saturating_add(1);
        }
        if !new.is_blank() {
            self.records.insert(id, new);
        }
        is_changed
    }

    /// See [`Playlist::next_to_play`](super::Playlist::next_to_play).
    pub(crate) fn next_to_play(&self, levels: impl Iterator<Item = Level>) -> usize {
        const MAX_CONSIDERED: usize = 5000;
        if self.records.is_empty() {
            return 0;
        }
        let records: Vec<_> = levels.take(MAX_CONSIDERED).map(|level| self.get(level.board())).collect();
        let last = (0..records.len()).rev().max_by_key(|&index| records[index].map(|record| record.turn)).unwrap_or(0);
        let is_unfinished = |&index: &usize| records[index].is_none_or(|record| !record.is_finished());
        (last..records.len()).chain(0..last).find(is_unfinished).unwrap_or(0)
    }

    fn get(&self, board: &Board) -> Option<&Record> {
        self.records.get(&board.id())
    }
}

/// The steps of `list`, with pushes marked, if they win.
fn winning_steps(list: &MoveList, puzzle: &Puzzle) -> Option<Vec<Step>> {
    let played = PlayedList::of(list, Some(puzzle), Case::Advice);
    played.replay.as_ref().filter(|_| played.wins()).map(|replay| replay.steps().to_vec())
}

/// Replaces `best` with the steps of a won game, unless it wins too and costs no more.
fn keep_better(best: &mut Option<String>, game: &Game, cost: fn(&[Step]) -> (usize, usize)) {
    let old = best.as_deref().and_then(|lurd| winning_steps(&MoveList::new(lurd), game.puzzle()));
    if old.is_none_or(|old| cost(game.steps()) < cost(&old)) {
        *best = Some(Step::lurd(game.steps()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(lurd: &str) -> Game {
        let mut game = Game::new(Puzzle::new(Board::sketch("#######|#@--$.#|#######")).unwrap());
        game.load(&MoveList::new(lurd).steps().unwrap());
        game.seek(usize::MAX);
        game
    }

    #[test]
    fn version_one_is_read_whole() {
        let json =
            br#"{"version": 1, "levels": {"id": {"fewest_moves": "R", "fewest_pushes": "rR", "position": "l"}}}"#;
        let record =
            Record { fewest_moves: Some("R".into()), fewest_pushes: Some("rR".into()), position: "l".into(), turn: 0 };
        assert_eq!(Progress::from_json(json).unwrap().records["id"], record);
    }

    #[test]
    fn a_game_that_was_not_resumed_keeps_the_saved_position() {
        let mut progress = Progress::default();
        assert!(progress.record(&mut played("r")));
        assert!(!progress.record(&mut played("rr")));
        let mut game = played("");
        assert!(progress.resume(&mut game));
        assert_eq!(Step::lurd(game.steps()), "r");
        game.restart();
        assert!(progress.record(&mut game));
        assert_eq!(progress, Progress::default());
    }

    #[test]
    fn only_a_shorter_solution_replaces_the_best() {
        let mut progress = Progress::default();
        assert_eq!(["rlrrR", "rrR", "rrlrR"].map(|lurd| progress.record(&mut played(lurd))), [true, true, false]);
        assert_eq!(progress.best_solutions(played("").puzzle()), [played("rrR").steps()]);
    }
}
