//! The editor's two lists: the levels of the pack, and the stored solutions of a level.

use anstyle::AnsiColor;
use ratatui::Frame;
use ratatui::text::Span;

use super::{Editor, Mode};
use crate::board::Case;
use crate::level::{Level, MoveList};
use crate::lint::{PlayedList, winning_solutions};
use crate::session::Edit;
use crate::tui::chrome::{Chrome, KeyHints};
use crate::tui::game;
use crate::tui::key::Key;
use crate::tui::message::Message;
use crate::tui::picker::{self, Pick, Picker, Row};
use crate::wording::{counted, shortened};

const LEVELS: KeyHints =
    &[("Enter", "edit"), ("Esc", "back"), ("< >", "move up, down"), ("u", "undo"), ("left, right", "page")];
const SOLUTIONS: KeyHints = &[("Enter", "delete"), ("Esc", "back"), ("up, down", "choose")];
const LEVEL_LIST_WIDTH: u16 = 44;
const MESSAGE_LINES: u16 = 2;

/// Whether a level's stored solutions, or one of them, win.
#[derive(Clone, Copy)]
enum Solved {
    Yes,
    No,
    /// There is no solution to try.
    Untried,
}

impl Solved {
    fn of_level(level: &Level) -> Self {
        if level.solutions().next().is_none() {
            Self::Untried
        } else if level.puzzle().is_ok_and(|puzzle| winning_solutions(level, &puzzle).next().is_some()) {
            Self::Yes
        } else {
            Self::No
        }
    }
}

/// A move list as it is listed. It is replayed once, when the list opens.
pub(super) struct StoredMoves {
    name: String,
    solved: Solved,
    counts: String,
    /// The first of its moves, which tell apart two lists of the same length.
    start: String,
}

impl StoredMoves {
    fn of_level(level: &Level) -> Vec<Self> {
        let puzzle = level.puzzle().ok();
        let describe = |list: &MoveList| {
            let played = PlayedList::of(list, puzzle.as_ref(), Case::Advice);
            let (kind, solved) = match list.is_solution() {
                true if played.wins() => ("Solution", Solved::Yes),
                true => ("Solution", Solved::No),
                false => ("Saved game", Solved::Untried),
            };
            // A replay knows the pushes of a list that is written in one case.
            let replayed = played.legal().map(|(_, replay)| replay.steps());
            let steps = replayed.or(played.steps.as_ref().ok().map(|steps| &steps[..]));
            Self {
                name: list.title().unwrap_or(kind).to_owned(),
                solved,
                counts: steps.map_or(String::new(), game::counts),
                start: shortened(list.text(), 500).into_owned(),
            }
        };
        level.move_lists().iter().map(describe).collect()
    }
}

impl Editor {
    fn level_picker(&self, chosen: usize) -> Picker {
        Picker { chosen, count: self.draft.level_count() }
    }

    pub(super) fn level_list_key(&mut self, key: Key, chosen: usize) -> Result<(), String> {
        match key {
            Key::Char('<' | '>') => {
                self.open_level(chosen)?;
                self.follow_level(key)?;
            }
            Key::Char('u' | 'z' | 'y') | Key::Control('z' | 'y' | 'r') => self.follow_level(key)?,
            Key::Char('L') => self.mode = Mode::Drawing,
            _ => match self.level_picker(chosen).key(key) {
                Pick::MoveTo(index) => self.mode = Mode::Levels(index),
                Pick::Cancel => self.mode = Mode::Drawing,
                Pick::Confirm => {
                    self.mode = Mode::Drawing;
                    self.open_level(chosen)?;
                }
            },
        }
        Ok(())
    }

    /// Does what `key` does outside the list, and puts the list's cursor on the level that it changed.
    fn follow_level(&mut self, key: Key) -> Result<(), String> {
        self.drawing_key(key)?;
        self.mode = Mode::Levels(self.draft.index());
        Ok(())
    }

    /// The cursor stays where it is if the level is open already.
    fn open_level(&mut self, index: usize) -> Result<(), String> {
        if index == self.draft.index() { Ok(()) } else { self.apply(Edit::GoToLevel(index)) }
    }

    pub(super) fn draw_level_list(&self, frame: &mut Frame<'_>, chosen: usize) {
        let picker = self.level_picker(chosen);
        let level = self.draft.level_at(chosen).unwrap_or_default();
        let solutions = match Solved::of_level(&level) {
            Solved::Yes => counted(level.solutions().count(), "solution"),
            Solved::No => "no stored solution wins".to_owned(),
            Solved::Untried => "no solution".to_owned(),
        };
        let chrome = Chrome {
            title: "Choose a level".to_owned(),
            subtitle: format!("{}{}", self.unsaved_mark(), picker.position()),
            status: format!("{}; {solutions}", super::draw::contents(level.board())),
            messages: self.message.clone().into_iter().collect(),
            message_lines: MESSAGE_LINES,
            keys: LEVELS,
        };
        let area = chrome.draw(frame, self.appearance);
        let list = picker::draw_side_preview(frame, area, LEVEL_LIST_WIDTH, level.board(), self.appearance);
        picker.draw(frame, list, |index| {
            let level = self.draft.level_at(index).unwrap_or_default();
            Row {
                mark: self.mark(Solved::of_level(&level)),
                title: level.title().unwrap_or_default().to_owned(),
                detail: format!("{}×{}", level.board().width(), level.board().height()),
            }
        });
    }

    /// Deletes the level's only solution, or else asks which move list to delete.
    pub(super) fn delete_solution(&mut self) -> Result<(), String> {
        let level = self.draft.level();
        let lists = StoredMoves::of_level(&level);
        match level.move_lists() {
            [] => return Err("This level has no stored solution.".to_owned()),
            [only] if only.is_solution() => self.delete_move_list(0, &lists[0].name)?,
            _ => self.mode = Mode::Solutions(0, lists),
        }
        Ok(())
    }

    pub(super) fn solution_list_key(&mut self, key: Key) -> Result<(), String> {
        let Mode::Solutions(chosen, lists) = &mut self.mode else { return Ok(()) };
        let picker = Picker { chosen: *chosen, count: lists.len() };
        match picker.key(key) {
            Pick::MoveTo(index) => *chosen = index,
            Pick::Cancel => self.mode = Mode::Drawing,
            Pick::Confirm => {
                let name = lists.swap_remove(picker.chosen).name;
                self.mode = Mode::Drawing;
                self.delete_move_list(picker.chosen, &name)?;
            }
        }
        Ok(())
    }

    fn delete_move_list(&mut self, index: usize, name: &str) -> Result<(), String> {
        self.apply(Edit::RemoveMoveList(index))?;
        self.message = Some(Message::Info(format!("\"{}\" is deleted; u brings it back.", shortened(name, 40))));
        Ok(())
    }

    pub(super) fn draw_solution_list(&self, frame: &mut Frame<'_>, chosen: usize, lists: &[StoredMoves]) {
        let picker = Picker { chosen, count: lists.len() };
        let status = match lists[chosen].solved {
            Solved::Yes => "This one wins.",
            Solved::No => "This one does not win.",
            Solved::Untried => "This one is a saved game.",
        };
        let chrome = Chrome {
            title: "Delete which solution?".to_owned(),
            subtitle: picker.position(),
            status: status.to_owned(),
            messages: vec![Message::Info(lists[chosen].start.clone())],
            message_lines: MESSAGE_LINES,
            keys: SOLUTIONS,
        };
        let area = chrome.draw(frame, self.appearance);
        picker.draw(frame, area, |index| {
            let list = &lists[index];
            Row { mark: self.mark(list.solved), title: list.name.clone(), detail: list.counts.clone() }
        });
    }

    fn mark(&self, solved: Solved) -> Span<'static> {
        match solved {
            Solved::Yes => picker::solved_mark(self.appearance),
            Solved::No => Span::styled("!", self.appearance.style(AnsiColor::Red)),
            Solved::Untried => Span::raw(" "),
        }
    }
}
