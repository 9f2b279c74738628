//! Rating levels, and keeping their ratings.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::board::{Board, Puzzle};
use crate::level::Level;
use crate::page::protocol::{Job, JobResult, Measures, Rating, Work};
use crate::rate;
use crate::solve::Cancel;

/// A rating depends on the board alone, so it follows a level through sorting and undo, and an edit hides it.
#[derive(Default)]
pub(in crate::page) struct Ratings {
    by_board: HashMap<String, Rating>,
}

impl Ratings {
    pub(in crate::page) fn keep(&mut self, rating: Rating) {
        self.by_board.insert(rating.board.clone(), rating);
    }

    pub(in crate::page) fn of(&self, level: &Level) -> Option<&Rating> {
        // A level for another game may have the same tiles as one that was rated.
        if self.by_board.is_empty() || level.is_variant() { None } else { self.by_board.get(&id_of(level.board())) }
    }

    pub(super) fn work(&self, level: &Level) -> Work {
        match self.of(level) {
            Some(rating) => Work::Done(JobResult::Rate { rating: rating.clone() }),
            None => Work::ToDo(Job::Rate { rows: level.board().rows() }),
        }
    }
}

/// The host's limits of time and memory do not apply: with them, a rating would differ from that of the command line.
pub(super) fn run(puzzle: &Puzzle, cancel: &Cancel) -> JobResult {
    let measured = rate::measure(puzzle, rate::DEFAULT_WORK, cancel);
    let rating = Rating {
        board: id_of(puzzle.board()),
        difficulty: rate::difficulty(&measured).map(f64::from),
        measures: measured.ok().map(Measures::from),
        reason: measured.err().map(|why| why.to_string()),
    };
    JobResult::Rate { rating }
}

fn id_of(board: &Board) -> String {
    let mut hasher = DefaultHasher::new();
    board.rows().hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl From<rate::Measures> for Measures {
    fn from(measures: rate::Measures) -> Self {
        Self {
            forward_positions: measures.forward_positions as usize,
            backward_positions: measures.backward_positions as usize,
            moves: measures.moves,
            pushes: measures.pushes,
            detour: measures.detour,
            box_changes: measures.box_changes,
            work: measures.work as usize,
        }
    }
}
