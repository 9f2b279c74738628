//! The game: a list of levels, the one being played, and what each command does.

mod draw;
mod keys;
mod lines;
mod shelf;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use self::shelf::Shelf;
use super::Looks;
use super::game::{Action, Game, pushes_in};
use super::help::Help;
use super::hint::Hint;
use super::job::Job;
use super::parts::Message;
use crate::board::Step;
use crate::files::Progress;
use crate::level::Level;
use crate::solve::{Search, Solution, Unsolved};
use crate::wording::counted;

/// Steps a second at each speed of watching.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 15, 40, 150, 1000];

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
    /// The picker, with the level under its cursor.
    Picking(usize),
    Watching(Box<Show>),
}

/// A solution being played back.
struct Show {
    game: Game,
    paused: bool,
    speed: usize,
    /// Time that has passed and not been spent on a step.
    owed: Duration,
}

enum Found {
    Hint(Hint),
    Solution(Result<Solution, Unsolved>),
}

pub(crate) struct Play {
    shelf: Shelf,
    progress: Progress,
    looks: Looks,
    limits: Search,
    index: usize,
    level: Level,
    /// `Err` says why the level cannot be played.
    game: Result<Game, String>,
    mode: Mode,
    help: Option<Help>,
    /// The saved position has not been taken up, and so is not to be replaced.
    spares_saved: bool,
    /// Going to another level shows its solution.
    watches_all: bool,
    message: Option<Message>,
    hint: Option<Hint>,
    /// The solution that the last hint came from.
    guide: Option<Vec<Step>>,
    job: Option<Job<Found>>,
    /// How long the position has been unsaved, if it is.
    unsaved: Option<Duration>,
}

impl Play {
    /// `shelf` has a level at `index`.
    pub(crate) fn new(shelf: Shelf, progress: Progress, looks: Looks, limits: Search, index: usize) -> Self {
        let level = shelf.level(index);
        let game = game_of(&level);
        Self {
            shelf,
            progress,
            looks,
            limits,
            index,
            level,
            game,
            mode: Mode::Playing,
            help: None,
            spares_saved: true,
            watches_all: false,
            message: None,
            hint: None,
            guide: None,
            job: None,
            unsaved: None,
        }
    }

    /// The level that was played last or, if that is finished, the first after it that is not.
    pub(crate) fn where_to_go_on(shelf: &Shelf, progress: &Progress) -> usize {
        const SEARCHED: usize = 5000;
        let records =
            Vec::from_iter((0..shelf.len().min(SEARCHED)).map(|index| progress.get(&shelf.level(index).board().id())));
        let last = (0..records.len()).rev().max_by_key(|&index| records[index].map(|record| record.turn)).unwrap_or(0);
        let is_open = |&index: &usize| {
            records[index].is_none_or(|record| record.fewest_moves.is_none() || !record.position.is_empty())
        };
        (last..records.len()).chain(0..last).find(is_open).unwrap_or(0)
    }

    /// Takes up the saved position or, with `watch`, shows solutions.
    pub(crate) fn begin(&mut self, watch: bool) {
        self.watches_all = watch;
        if watch {
            self.watch()
        } else {
            self.resume()
        }
        self.pass_on_notice();
    }

    fn pass_on_notice(&mut self) {
        self.message = self.progress.notice.take().map(Message::Doubtful).or(self.message.take());
    }

    fn resume(&mut self) {
        self.spares_saved = false;
        let saved = self
            .progress
            .get(&self.level.board().id())
            .and_then(|record| shelf::steps_of(&record.position))
            .filter(|steps| !steps.is_empty());
        if let Some((game, steps)) = self.game.as_mut().ok().zip(saved) {
            *game = Game::with_steps(game.puzzle.clone(), &steps);
            game.seek(steps.len());
            self.message = Some(Message::Plain(format!("Resumed after {}.", counted(game.taken().len(), "move"))));
        }
    }

    /// Writes the position, or the win, to the progress file.
    pub(crate) fn save(&mut self) {
        let Some(game) = self.unsaved.take().and(self.game.as_ref().ok()) else { return };
        let (id, mut is_ours) = (self.level.board().id(), !self.spares_saved);
        self.progress.update(&id, |record| {
            is_ours |= record.position.is_empty();
            shelf::note(record, game, is_ours);
        });
        self.spares_saved = !is_ours;
        self.pass_on_notice();
    }

    fn act(&mut self, command: Command) {
        self.message = None;
        let done = match command {
            Command::Next if self.index + 1 == self.shelf.len() => Err("This is the last level.".to_owned()),
            Command::Previous if self.index == 0 => Err("This is the first level.".to_owned()),
            Command::Next => self.open(self.index + 1),
            Command::Previous => self.open(self.index - 1),
            Command::Open(index) => self.open(index),
            Command::Resume => {
                self.resume();
                self.message.as_ref().map(drop).ok_or_else(|| "There is no saved position.".to_owned())
            }
            Command::Hint => self.ask_for_hint(),
            Command::Store => self.store(),
            Command::Do(action) => self.change(action),
        };
        self.message = done.err().map(Message::Doubtful).or(self.message.take());
    }

    fn change(&mut self, action: Action) -> Result<(), String> {
        let game = self.game.as_mut().map_err(|why| why.clone())?;
        let before = pushes_in(game.taken());
        game.act(action)?;
        // A hint holds while the player walks to it.
        if pushes_in(game.taken()) != before || matches!(self.hint, Some(Hint::Lost { .. })) {
            (self.hint, self.job) = (None, None);
        }
        self.unsaved.get_or_insert_default();
        if game.is_won() {
            self.save();
        }
        Ok(())
    }

    fn open(&mut self, index: usize) -> Result<(), String> {
        if index >= self.shelf.len() {
            return Err(format!("There are only {}.", counted(self.shelf.len(), "level")));
        }
        self.save();
        self.level = self.shelf.level(index);
        (self.index, self.game, self.mode) = (index, game_of(&self.level), Mode::Playing);
        (self.hint, self.guide, self.job, self.spares_saved) = (None, None, None, true);
        Ok(())
    }

    fn ask_for_hint(&mut self) -> Result<(), String> {
        let game = self.game.as_ref().map_err(Clone::clone)?;
        if game.is_won() {
            return Err("The level is solved.".to_owned());
        }
        let guides = Vec::from_iter(shelf::solutions(&self.level, &game.puzzle).chain(self.guide.clone()));
        let (puzzle, taken) = (game.puzzle.clone(), game.taken().to_vec());
        self.job =
            Some(Job::start(&self.limits, move |search| Found::Hint(Hint::find(&puzzle, &taken, &guides, search))));
        Ok(())
    }

    /// Shows the stored solution, the player's own best, or one that a search finds.
    fn watch(&mut self) {
        let Ok(Game { puzzle, .. }) = &self.game else { return };
        let known = shelf::solutions(&self.level, puzzle).chain(shelf::bests(&self.progress, puzzle)).next();
        match known {
            Some(steps) => self.show(&steps),
            None => {
                let puzzle = puzzle.clone();
                self.job = Some(Job::start(&self.limits, move |search| Found::Solution(puzzle.solve(search))));
            }
        }
    }

    fn show(&mut self, steps: &[Step]) {
        if let Ok(Game { puzzle, .. }) = &self.game {
            self.mode = Mode::Watching(Box::new(Show {
                game: Game::with_steps(puzzle.clone(), steps),
                paused: false,
                speed: 2,
                owed: Duration::ZERO,
            }));
        }
    }

    fn receive(&mut self, found: Found) {
        match found {
            Found::Hint(hint) => {
                if let Hint::Push { guide, .. } = &hint {
                    self.guide = Some(guide.clone());
                }
                self.hint = Some(hint);
            }
            Found::Solution(Ok(solution)) => self.show(solution.steps()),
            Found::Solution(Err(why)) => {
                self.message = Some(Message::Bad(format!("There is no solution to show: {why}.")))
            }
        }
    }

    fn store(&mut self) -> Result<(), String> {
        let game = self
            .game
            .as_ref()
            .ok()
            .filter(|game| game.is_won())
            .ok_or("Solve the level first; then its solution can be stored.")?;
        if shelf::solutions(&self.level, &game.puzzle).any(|steps| steps == game.taken()) {
            return Err("The pack has this solution already.".to_owned());
        }
        self.message = Some(Message::Good(format!("Stored in {}.", self.shelf.store(self.index, game.taken())?)));
        self.level = self.shelf.level(self.index);
        Ok(())
    }

    fn title(&self) -> String {
        format!("Level {} of {}: {}", self.index + 1, self.shelf.len(), self.shelf.title(self.index, &self.level))
            .trim_end_matches([':', ' '])
            .to_owned()
    }

    fn status(&self, game: &Game) -> String {
        let bests = Vec::from_iter(shelf::bests(&self.progress, &game.puzzle).iter().map(|steps| Game::counts(steps)));
        if bests.is_empty() { game.status() } else { format!("{} (best: {})", game.status(), bests.join("; ")) }
    }

    /// What there is to say of the game in hand, most pressing first.
    fn messages(&self) -> Vec<Message> {
        let game = match &self.game {
            Ok(game) => game,
            Err(why) => {
                return std::iter::once(Message::Bad(why.clone()))
                    .chain(self.message.clone().filter(|message| message.text() != why))
                    .collect();
            }
        };
        let win = game.is_won().then(|| {
            [
                Message::Good(format!("Solved in {}!", Game::counts(game.taken()))),
                Message::Plain(Step::lurd(game.taken())),
            ]
        });
        let hint = self
            .hint
            .as_ref()
            .map(|hint| Message::Plain(hint.words()))
            .or(self.job.as_ref().map(|_| Message::Plain("Searching… Esc stops it.".to_owned())));
        self.message
            .iter()
            .cloned()
            .chain(game.loss().map(|loss| Message::Bad(loss.to_owned())))
            .chain(hint)
            .chain(win.into_iter().flatten())
            .collect()
    }
}

fn game_of(level: &Level) -> Result<Game, String> {
    level.puzzle().map(Game::new).map_err(|why| format!("This level cannot be played: {why}."))
}
