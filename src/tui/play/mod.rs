//! The screen for playing: its modes, and what each command does.

mod draw;
mod keys;
mod lines;
mod playback;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::playback::Playback;
use super::game::Action;
use super::help::Help;
use super::job::Job;
use super::message::{Message, sentence};
use super::{Appearance, game};
use crate::board::{Puzzle, Step};
use crate::files::{Input, ProgressFile};
use crate::format::SolutionChange;
use crate::level::{Level, MoveList};
use crate::lint::winning_solutions;
use crate::session::{Game, Hint, Playlist, Progress, count_pushes};
use crate::solve::{Search, Solution, Unsolved};
use crate::wording::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Command {
    Do(Action),
    Resume,
    Next,
    Previous,
    Open(usize),
    Hint,
    Store,
}

enum Mode {
    Playing,
    /// The list of levels, with the index under its cursor.
    Picking(usize),
    Watching(Box<Playback>),
}

/// The result of a search in the background.
enum JobResult {
    Hint(Hint),
    Solution(Result<Solution, Unsolved>),
}

pub(crate) struct Play {
    playlist: Playlist,
    /// The file of each pack in the playlist; empty for the starter pack.
    inputs: Vec<Input>,
    progress_file: ProgressFile,
    appearance: Appearance,
    limits: Search,
    index: usize,
    level: Level,
    /// `Err` says why the level cannot be played.
    game: Result<Game, String>,
    mode: Mode,
    help: Option<Help>,
    /// Going to another level shows its solution.
    watches_every_level: bool,
    message: Option<Message>,
    job: Option<Job<JobResult>>,
    /// `None` while the position is saved.
    unsaved_for: Option<Duration>,
}

impl Play {
    pub(crate) fn new(
        playlist: Playlist,
        inputs: Vec<Input>,
        progress_file: ProgressFile,
        appearance: Appearance,
        limits: Search,
        index: usize,
    ) -> Self {
        let level = playlist.level(index).unwrap_or_default();
        Self {
            game: new_game(&level),
            playlist,
            inputs,
            progress_file,
            appearance,
            limits,
            index,
            level,
            mode: Mode::Playing,
            help: None,
            watches_every_level: false,
            message: None,
            job: None,
            unsaved_for: None,
        }
    }

    /// Resumes the saved position or, with `watch`, shows solutions.
    pub(crate) fn begin(&mut self, watch: bool) {
        self.watches_every_level = watch;
        if watch {
            self.watch();
        } else {
            self.resume();
        }
        self.show_file_notice();
    }

    /// Writes the position, or the win, to the progress file.
    pub(crate) fn save(&mut self) {
        if self.unsaved_for.take().is_some()
            && let Ok(game) = &mut self.game
        {
            self.progress_file.record(game);
            self.show_file_notice();
        }
    }

    fn progress(&self) -> &Progress {
        self.progress_file.progress()
    }

    fn is_last_level(&self) -> bool {
        self.index + 1 == self.playlist.len()
    }

    fn show_file_notice(&mut self) {
        if let Some(notice) = self.progress_file.notice.take() {
            self.message = Some(Message::Warning(notice));
        }
    }

    /// Returns whether there was a saved position.
    fn resume(&mut self) -> bool {
        let Ok(game) = &mut self.game else { return false };
        let is_resumed = self.progress_file.progress().resume(game);
        if is_resumed {
            self.message = Some(Message::Info(format!("Resumed after {}.", counted(game.steps().len(), "move"))));
        }
        is_resumed
    }

    fn execute(&mut self, command: Command) {
        self.message = None;
        let result = match command {
            Command::Next if self.is_last_level() => Err("This is the last level.".to_owned()),
            Command::Previous if self.index == 0 => Err("This is the first level.".to_owned()),
            Command::Next => self.open(self.index + 1),
            Command::Previous => self.open(self.index - 1),
            Command::Open(index) => self.open(index),
            Command::Resume => self.resume().then_some(()).ok_or_else(|| "There is no saved position.".to_owned()),
            Command::Hint => self.search_for_hint(),
            Command::Store => self.store_solution(),
            Command::Do(action) => self.play(action),
        };
        if let Err(refusal) = result {
            self.message = Some(Message::Warning(refusal));
        }
    }

    fn play(&mut self, action: Action) -> Result<(), String> {
        let game = self.game.as_mut().map_err(|why| why.clone())?;
        let pushes = count_pushes(game.steps());
        let was_lost = matches!(game.hint(), Some(Hint::Lost { .. }));
        action.apply(game)?;
        // Cancels any search, since it is for an earlier position.
        if count_pushes(game.steps()) != pushes || was_lost {
            self.job = None;
        }
        self.unsaved_for.get_or_insert_default();
        if game.is_won() {
            self.save();
        }
        Ok(())
    }

    fn open(&mut self, index: usize) -> Result<(), String> {
        let Some(level) = self.playlist.level(index) else {
            return Err(format!("There are only {}.", counted(self.playlist.len(), "level")));
        };
        self.save();
        self.index = index;
        self.game = new_game(&level);
        self.level = level;
        self.mode = Mode::Playing;
        self.job = None;
        Ok(())
    }

    /// Stops any search, and clears the hint and the message.
    fn dismiss(&mut self) {
        self.job = None;
        self.message = None;
        if let Ok(game) = &mut self.game {
            game.set_hint(None);
        }
    }

    fn search_for_hint(&mut self) -> Result<(), String> {
        let game = self.game.as_ref().map_err(Clone::clone)?;
        let request = game.request_hint(stored_solutions(&self.level, game.puzzle())).map_err(sentence)?;
        let work = move |search: &Search| JobResult::Hint(request.answer(|puzzle| puzzle.solve_and_polish(search)));
        self.job = Some(Job::start(&self.limits, work));
        Ok(())
    }

    /// Shows the stored solution, the player's own best, or one that a search finds.
    fn watch(&mut self) {
        let Ok(game) = &self.game else { return };
        let puzzle = game.puzzle().clone();
        let known = stored_solutions(&self.level, &puzzle).chain(self.progress().best_solutions(&puzzle)).next();
        match known {
            Some(steps) => self.start_playback(&steps),
            None => {
                self.job =
                    Some(Job::start(&self.limits, move |search| JobResult::Solution(puzzle.solve_and_polish(search))))
            }
        }
    }

    fn start_playback(&mut self, steps: &[Step]) {
        if let Ok(game) = &self.game {
            self.mode = Mode::Watching(Box::new(Playback::new(game.puzzle().clone(), steps)));
        }
    }

    fn receive(&mut self, found: JobResult) {
        match found {
            JobResult::Hint(hint) => {
                if let Ok(game) = &mut self.game {
                    game.set_hint(Some(hint));
                }
            }
            JobResult::Solution(Ok(solution)) => self.start_playback(solution.steps()),
            JobResult::Solution(Err(why)) => {
                self.message = Some(Message::Error(format!("There is no solution to show: {why}.")));
            }
        }
    }

    fn store_solution(&mut self) -> Result<(), String> {
        let won = self.game.as_ref().ok().filter(|game| game.is_won());
        let game = won.ok_or("Solve the level first; then its solution can be stored.")?;
        if stored_solutions(&self.level, game.puzzle()).any(|steps| steps == game.steps()) {
            return Err("The pack has this solution already.".to_owned());
        }
        let with_file = self.playlist.pack_of(self.index).filter(|&(pack, _)| pack < self.inputs.len());
        let (pack, document) =
            with_file.ok_or("The starter pack is built in. Your best solutions are kept all the same.")?;
        let input = &self.inputs[pack];
        let added = vec![MoveList::solution(game.steps())];
        let change = SolutionChange { level: self.level.number() - 1, removed: Vec::new(), added };
        let stored = input
            .store_solutions(document, &[change])
            .map_err(|failure| format!("{}: {}", input.name, failure.message))?;
        self.playlist.update_pack(pack, stored);
        self.level = self.playlist.level(self.index).unwrap_or_default();
        self.message = Some(Message::Success(format!("Stored in {}.", input.name)));
        Ok(())
    }

    fn title(&self) -> String {
        let name = self.playlist.title(self.index).unwrap_or_default();
        let title = format!("Level {} of {}: {name}", self.index + 1, self.playlist.len());
        title.trim_end_matches([':', ' ']).to_owned()
    }

    fn status(&self, game: &Game) -> String {
        let status = game::status(game);
        let bests: Vec<_> =
            self.progress().best_solutions(game.puzzle()).iter().map(|steps| game::counts(steps)).collect();
        if bests.is_empty() { status } else { format!("{status} (best: {})", bests.join("; ")) }
    }

    /// The messages under the board, the most pressing first.
    fn messages(&self) -> Vec<Message> {
        let game = match &self.game {
            Ok(game) => game,
            Err(why) => {
                let other = self.message.clone().filter(|message| message.text() != why);
                return [Message::Error(why.clone())].into_iter().chain(other).collect();
            }
        };
        let mut messages: Vec<_> = self.message.clone().into_iter().chain(game::deadlock_message(game)).collect();
        if let Some(hint) = game.hint() {
            messages.push(Message::Info(game::hint_text(hint)));
        } else if self.job.is_some() {
            messages.push(Message::Info("Searching… Esc stops it.".to_owned()));
        }
        if game.is_won() {
            messages.push(Message::Success(format!("Solved in {}!", game::counts(game.steps()))));
            messages.push(Message::Info(Step::lurd(game.steps())));
        }
        messages
    }
}

fn new_game(level: &Level) -> Result<Game, String> {
    level.puzzle().map(Game::new).map_err(|why| format!("This level cannot be played: {why}."))
}

/// The stored solutions of `level` that win.
fn stored_solutions<'a>(level: &'a Level, puzzle: &'a Puzzle) -> impl Iterator<Item = Vec<Step>> + 'a {
    winning_solutions(level, puzzle).filter_map(|played| Some(played.replay?.steps().to_vec()))
}
