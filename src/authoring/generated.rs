//! A generated board as a level of a pack.

use crate::generate::Generated;
use crate::level::{Level, MoveList, Note};

impl Generated {
    /// `number` is its place in its run, from 1.
    pub(crate) fn into_level(self, number: usize) -> Level {
        let mut level = Level::new(self.board).with_title(format!("Level {number}"));
        level.number = number;
        level
            .metadata
            .notes
            .extend(self.difficulty.map(|difficulty| Note::property("Difficulty", difficulty.to_string())));
        level.moves.push(MoveList::solution(self.solution.steps()));
        level
    }
}
