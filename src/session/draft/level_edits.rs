//! Changes to the list of levels, and to what a level has besides its board.

use std::sync::Arc;

use super::{Applied, Draft, EditError, Entry, Field, Placement};
use crate::board::{Board, Case, Outcome, Puzzle, Step, Tile};
use crate::format::Document;
use crate::level::{Level, Metadata, MoveList, Pack};
use crate::limits::BOARD_SIDE;
use crate::lint::PlayedList;
use crate::source::lines;
use crate::wording::counted;

impl Draft {
    pub(super) fn describe(&mut self, field: Field, text: &str) -> Result<Applied, EditError> {
        self.change_level(|level, _| field.set(&mut level.metadata, text))
    }

    pub(super) fn describe_pack(&mut self, field: Field, text: &str) -> Result<Applied, EditError> {
        let mut metadata = self.metadata().clone();
        field.set(&mut metadata, text);
        if !metadata.has_same_content(self.metadata()) {
            self.entries_mut()?;
            self.state.version.metadata = Arc::new(metadata);
        }
        Ok(Applied::default())
    }

    pub(super) fn add_solution(&mut self, steps: &[Step]) -> Result<Applied, EditError> {
        self.base().refuses_solutions().map_or(Ok(()), Err)?;
        let puzzle = self.puzzle()?;
        let replay = puzzle.replay(steps, Case::Advice);
        if replay.outcome() != Outcome::Solved {
            return Err(EditError::NotASolution);
        }
        let new = MoveList::solution(replay.steps());
        let mut removed = 0;
        self.change_level(|level, _| {
            removed = level.moves.extract_if(.., |list| is_lost(list, &puzzle)).count();
            if level.solutions().all(|list| list.text() != new.text()) {
                level.moves.push(new);
            }
        })?;
        Ok(Applied::notice(match removed {
            0 => "The solution is stored with the level.",
            _ => "The solution replaces those that no longer win; undo takes that back.",
        }))
    }

    pub(super) fn remove_move_list(&mut self, index: usize) -> Result<Applied, EditError> {
        self.change_level(|level, _| {
            if index < level.moves.len() {
                level.moves.remove(index);
            }
        })
    }

    /// Inserts `levels` after the current one, and goes to the first of them.
    pub(super) fn insert_levels(&mut self, levels: Vec<Level>) -> Result<Applied, EditError> {
        let index = self.index() + 1;
        self.entries_mut()?.splice(index..index, levels.into_iter().map(Entry::added));
        self.go_to(index)?;
        Ok(Applied::default())
    }

    pub(super) fn duplicate_level(&mut self) -> Result<Applied, EditError> {
        self.refuses_drawing().map_or(Ok(()), Err)?;
        let level = self.level();
        let mut copy = Level::new(level.board().clone());
        copy.metadata = level.metadata.clone();
        copy.metadata.title = level.title().map(|title| format!("{title} (copy)"));
        self.insert_levels(vec![copy])?;
        let notice = "The copy is without the stored moves, since it is meant to be changed.";
        Ok(Applied { notice: (!level.moves.is_empty()).then(|| notice.to_owned()), selection: None })
    }

    pub(super) fn delete_level(&mut self) -> Result<Applied, EditError> {
        if self.level_count() == 1 {
            return Err(EditError::OnlyLevel);
        }
        let index = self.index();
        self.entries_mut()?.remove(index);
        self.go_to(index.min(self.level_count() - 1))?;
        Ok(Applied::default())
    }

    pub(super) fn move_level(&mut self, to: usize) -> Result<Applied, EditError> {
        let from = self.index();
        self.go_to(to)?;
        if from != to {
            let entries = self.entries_mut()?;
            let entry = entries.remove(from);
            entries.insert(to, entry);
        }
        Ok(Applied::default())
    }

    pub(super) fn paste(&mut self, text: &str, at: Option<Placement>) -> Result<Applied, EditError> {
        let pasted = Document::parse("", text);
        if pasted.is_empty() {
            let board = fragment(text).ok_or(EditError::NothingToPaste)?;
            return self.stamp(&board, at.unwrap_or(self.origin(self.index()).into()));
        }
        let first = pasted.level(0);
        let is_bare = first.moves.is_empty() && [&first.metadata, pasted.metadata()] == [&Metadata::default(); 2];
        let is_drawn = pasted.len() == 1 && !first.is_unreadable() && (is_bare || !self.level().is_blank());
        let Some(placement) = at.filter(|_| is_drawn) else {
            return self.if_writable(|draft| draft.add_levels_of(&pasted));
        };
        let applied = self.stamp(&fragment(text).unwrap_or_else(|| first.board().clone()), placement)?;
        let notice = "Only the board was drawn. Paste into a new level to keep its title, notes and solutions.";
        Ok(Applied { notice: (!is_bare).then(|| notice.to_owned()), ..applied })
    }

    /// Adds every level of `pasted`. They take the place of a current level that is still empty.
    fn add_levels_of(&mut self, pasted: &Document) -> Result<Applied, EditError> {
        Pack::try_from(pasted).map_err(EditError::Unwritable)?;
        if let Some(level) = pasted.levels().find(|level| level.is_unreadable() || level.is_variant()) {
            return Err(EditError::UnreadablePaste(level.number()));
        }
        let index = self.index();
        let replaces = self.level().is_blank();
        self.insert_levels(Pack::new(pasted.levels()).levels.into_iter().map(detached).collect())?;
        if replaces {
            self.entries_mut()?.remove(index);
            self.go_to(index)?;
        }
        let header = pasted.metadata();
        let remark = if header.title().is_some() || !header.notes.is_empty() {
            " The title and notes of their pack were left out."
        } else {
            ""
        };
        Ok(Applied::notice(format!("Added {}.{remark}", counted(pasted.len(), "level"))))
    }
}

pub(super) fn is_lost(list: &MoveList, puzzle: &Puzzle) -> bool {
    PlayedList::of(list, Some(puzzle), Case::Advice).failed_to_win()
}

/// `level` without its places in the text that it was read from.
fn detached(level: Level) -> Level {
    let moves = level.moves.iter().map(|list| list.with_text(list.text())).collect();
    Level { metadata: level.metadata.clone(), moves, ..Level::new(level.board().clone()) }
}

/// A copied part of a board, which may be too small or too open to count as a level. Its floor is kept.
fn fragment(text: &str) -> Option<Board> {
    let rows: Vec<&str> = lines(text.trim_matches(['\n', '\r'])).take(BOARD_SIDE + 1).collect();
    let width = rows.iter().map(|row| row.len()).max()?;
    let is_cell = |symbol| Tile::from_symbol(symbol) != Tile::Unknown;
    // Only `Draft::copy` writes a part without spaces and with rows of one length.
    let is_copied = rows.iter().all(|row| row.len() == width && !row.contains(' '));
    let is_small = rows.len() < 3;
    if text.trim().is_empty() || !rows.concat().chars().all(is_cell) {
        return None;
    }
    Board::of_rows(&rows).filter(|_| is_copied || is_small)
}
