//! The screen for editing: its modes, and the commands that show a message.

mod draw;
mod keys;
mod lists;
#[cfg(test)]
mod tests;

use self::lists::StoredMoves;
use super::help::Help;
use super::job::Job;
use super::message::{Message, sentence};
use super::{Appearance, game};
use crate::board::{Cell, Step, Symmetry};
use crate::files::advice::refusal_message;
use crate::files::{DraftFile, NotSaved};
use crate::lint::Finding;
use crate::session::{Draft, Edit, EditError, Field, Game};
use crate::solve::{Search, Solution, Unsolved};
use crate::wording::counted;

enum Mode {
    Drawing,
    /// Typing the value of a field.
    Prompt(Field, String),
    Testing(Box<Game>),
    /// The list of levels, with the index under its cursor.
    Levels(usize),
    /// Asking which move list to delete, with the index under the cursor.
    Solutions(usize, Vec<StoredMoves>),
    /// Asking what to do with unsaved work.
    ConfirmQuit,
    Help(Help),
}

pub(crate) struct Editor {
    draft: Draft,
    file: DraftFile,
    appearance: Appearance,
    limits: Search,
    mode: Mode,
    message: Option<Message>,
    /// The findings of the current level, with their cells on the canvas.
    findings: Vec<(Finding, Vec<Cell>)>,
    job: Option<Job<Result<Solution, Unsolved>>>,
    /// A solution of the current level, which Enter would store.
    found_solution: Option<Vec<Step>>,
}

impl Editor {
    pub(crate) fn new(draft: Draft, file: DraftFile, appearance: Appearance, limits: Search) -> Self {
        Self {
            findings: draft.findings(),
            draft,
            file,
            appearance,
            limits,
            mode: Mode::Drawing,
            message: None,
            job: None,
            found_solution: None,
        }
    }

    /// Writes any unsaved work to a file of its own. Returns what to tell the user, if there was some.
    pub(crate) fn rescue(&self) -> Option<String> {
        self.draft.is_changed().then(|| self.file.rescue(&self.draft))
    }

    /// Checks the current level again, and drops any search of its earlier state.
    fn refresh(&mut self) {
        self.findings = self.draft.findings();
        self.job = None;
        self.found_solution = None;
    }

    fn apply(&mut self, edit: Edit) -> Result<(), String> {
        let applied = self.draft.apply(edit).map_err(sentence)?;
        self.message = applied.notice.map(Message::Success);
        Ok(())
    }

    fn next_level(&mut self) -> Result<(), &'static str> {
        self.apply(Edit::GoToLevel(self.draft.index() + 1)).or(Err("This is the last level; a adds another."))
    }

    fn previous_level(&mut self) -> Result<(), String> {
        self.apply(Edit::GoToLevel(self.draft.index().checked_sub(1).ok_or("This is the first level.")?))
    }

    fn delete_level(&mut self) -> Result<(), String> {
        let level = self.draft.level();
        self.apply(Edit::DeleteLevel)?;
        let notes = counted(level.metadata().notes().lines().count(), "line");
        let lists = counted(level.move_lists().len(), "move list");
        let text = format!("The level is deleted, with {notes} of notes and {lists}; u brings it back.");
        self.message = Some(Message::Info(text));
        Ok(())
    }

    fn move_level_up(&mut self) -> Result<(), String> {
        self.move_level(self.draft.index().checked_sub(1).ok_or("This is the first level already.")?)
    }

    fn move_level_down(&mut self) -> Result<(), String> {
        let to = Some(self.draft.index() + 1).filter(|&to| to < self.draft.level_count());
        self.move_level(to.ok_or("This is the last level already.")?)
    }

    fn move_level(&mut self, to: usize) -> Result<(), String> {
        self.apply(Edit::MoveLevel(to))?;
        self.message = Some(Message::Info(format!("It is now level {}.", to + 1)));
        Ok(())
    }

    fn transform(&mut self, symmetry: Symmetry) -> Result<(), String> {
        self.apply(Edit::Transform(symmetry))?;
        let moves = if self.draft.level().move_lists().is_empty() { "" } else { ", with its stored moves" };
        self.message = symmetry.described().map(|how| Message::Info(format!("The board is {how}{moves}.")));
        Ok(())
    }

    fn open_prompt(&mut self, field: Field) {
        let metadata = self.draft.level().metadata;
        let value = if field == Field::Title { metadata.title } else { metadata.author };
        self.mode = Mode::Prompt(field, value.unwrap_or_default());
    }

    fn start_search(&mut self) -> Result<(), String> {
        let puzzle = self.draft.puzzle().map_err(sentence)?;
        self.job = Some(Job::start(&self.limits, move |search| puzzle.solve_and_polish(search)));
        Ok(())
    }

    fn receive(&mut self, found: Result<Solution, Unsolved>) {
        self.message = Some(match &found {
            Ok(solution) => {
                let counts = game::counts(solution.steps());
                Message::Success(format!("It can be won, in {counts}. Enter stores this solution."))
            }
            Err(Unsolved::Unsolvable) => {
                Message::Error("It cannot be won: every sequence of pushes was tried.".to_owned())
            }
            Err(why) => Message::Warning(format!("No answer: {why}.")),
        });
        self.found_solution = found.ok().map(|solution| solution.steps().to_vec());
    }

    fn store_solution(&mut self, steps: &[Step]) -> Result<(), String> {
        let applied = self.draft.apply(Edit::AddSolution(steps.to_vec()));
        self.message = applied.map_err(|error| format!("Not stored: {error}."))?.notice.map(Message::Success);
        Ok(())
    }

    fn save(&mut self) -> Result<(), String> {
        let saved = self.file.save(&mut self.draft).map_err(|why| self.explain(why))?;
        let name = self.file.name();
        self.message = Some(match saved.warning() {
            None => Message::Success(format!("Saved {name}.")),
            Some(warning) => Message::Warning(format!("Saved {name}, but {warning}.")),
        });
        Ok(())
    }

    fn explain(&self, why: NotSaved) -> String {
        match why {
            NotSaved::Refused(error @ EditError::TooSmall(_)) => {
                format!("Not saved: {error}; draw them, or delete it with X.")
            }
            NotSaved::Refused(EditError::Unwritable(error)) => format!("Not saved: {}.", refusal_message(&error.0)),
            NotSaved::Refused(error) => format!("Not saved: {error}."),
            NotSaved::Failed(failure) => {
                let rescue = self.file.rescue(&self.draft);
                format!("Not saved: {}: {}. {rescue}", self.file.name(), failure.message)
            }
        }
    }
}
