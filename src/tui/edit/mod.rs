//! The editor: its modes, and what each key does.

mod canvas;
mod draft;
mod draw;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::Frame;

pub(crate) use self::draft::Draft;
use super::Looks;
use super::game::{Action, Game};
use super::help::Help;
use super::job::Job;
use super::parts::Message;
use super::terminal::{Flow, Key, Screen};
use crate::board::{Cell, Direction, Step, Tile};
use crate::level::Metadata;
use crate::lint::Finding;
use crate::solve::{Search, Solution, Unsolved};
use crate::wording::counted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Title,
    Author,
}

impl Field {
    fn of(self, metadata: &mut Metadata) -> &mut Option<String> {
        if self == Self::Title { &mut metadata.title } else { &mut metadata.author }
    }
}

enum Mode {
    ParsedBoard,
    Naming(Field, String),
    Testing(Box<Game>),
    /// Asking what to do with unsaved work.
    Leaving,
    Help(Help),
}

pub(crate) struct Editor {
    draft: Draft,
    looks: Looks,
    limits: Search,
    mode: Mode,
    message: Option<Message>,
    /// The findings of the level in hand, with their cells as the canvas has them.
    findings: Vec<(Finding, Vec<Cell>)>,
    job: Option<Job<Result<Solution, Unsolved>>>,
    /// A way to win the level in hand, which Enter would store.
    offered: Option<Vec<Step>>,
}

impl Editor {
    pub(crate) fn new(draft: Draft, looks: Looks, limits: Search) -> Self {
        Self {
            findings: draft.findings(),
            draft,
            looks,
            limits,
            mode: Mode::ParsedBoard,
            message: None,
            job: None,
            offered: None,
        }
    }

    fn drawing_key(&mut self, key: Key) -> Result<Flow, String> {
        let draft = &mut self.draft;
        match key {
            Key::Char(symbol) if Tile::from_symbol(symbol) != Tile::Unknown => {
                draft.put(Tile::from_symbol(symbol));
                draft.move_cursor(Direction::Right);
            }
            Key::Delete => draft.put(Tile::Floor),
            Key::Backspace if draft.cursor().column() > 0 => {
                draft.move_cursor(Direction::Left);
                draft.put(Tile::Floor);
            }
            Key::Enter => match self.offered.take() {
                Some(steps) => self.message = Some(Message::Good(draft.add_solution(&steps)?.to_owned())),
                None => draft.place_cursor(Cell::new(draft.cursor().row() + 1, 0)),
            },
            Key::Home => draft.place_cursor(Cell::new(draft.cursor().row(), 0)),
            Key::End => draft.place_cursor(Cell::new(draft.cursor().row(), draft.canvas().width())),
            Key::Char('r') => draft.reshape(canvas::with_row),
            Key::Char('R') => draft.reshape(canvas::without_row),
            Key::Char('i') => draft.reshape(canvas::with_column),
            Key::Char('I') => draft.reshape(canvas::without_column),
            Key::Char('u' | 'z') | Key::Control('z') => draft.undo()?,
            Key::Char('y') | Key::Control('y' | 'r') => draft.redo()?,
            Key::Char('n') | Key::PageDown => {
                draft.go_to(draft.index() + 1).ok_or("This is the last level; a adds another.")?
            }
            Key::Char('p') | Key::PageUp => {
                draft.go_to(draft.index().wrapping_sub(1)).ok_or("This is the first level.")?
            }
            Key::Char('a') => draft.add_level(false),
            Key::Char('d') => draft.add_level(true),
            Key::Char('X') => {
                let level = draft.level();
                draft.delete_level()?;
                let (notes, lists) = (
                    counted(level.metadata().notes().lines().count(), "line"),
                    counted(level.move_lists().len(), "move list"),
                );
                self.message = Some(Message::Plain(format!(
                    "The level is deleted, with {notes} of notes and {lists}; u brings it back."
                )));
            }
            Key::Char(letter @ ('t' | 'b')) => {
                let field = if letter == 't' { Field::Title } else { Field::Author };
                self.mode = Mode::Naming(field, field.of(&mut draft.level().metadata).take().unwrap_or_default());
            }
            Key::Tab => self.mode = Mode::Testing(Box::new(Game::new(draft.puzzle()?))),
            Key::Char('v') => {
                let puzzle = draft.puzzle()?;
                self.job = Some(Job::start(&self.limits, move |search| puzzle.solve(search)));
            }
            Key::Char('s') | Key::Control('s') => self.message = Some(draft.save()?),
            Key::Char('c') => self.looks.coordinates ^= true,
            Key::Char('T') => self.looks.switch_theme(),
            Key::Char('?') => self.mode = Mode::Help(Help::default()),
            Key::Char('q') => return Ok(self.leave()),
            Key::Escape => self.job = None,
            _ => key.way().into_iter().for_each(|way| draft.move_cursor(way)),
        }
        Ok(Flow::Stay)
    }

    fn refresh(&mut self) {
        (self.findings, self.job, self.offered) = (self.draft.findings(), None, None);
    }

    pub(crate) fn draft(&self) -> &Draft {
        &self.draft
    }

    fn leave(&mut self) -> Flow {
        self.mode = Mode::Leaving;
        if self.draft.is_changed() { Flow::Stay } else { Flow::Quit }
    }

    fn mode_key(&mut self, key: Key) -> Result<Flow, String> {
        match (&mut self.mode, key) {
            (_, Key::Control('c')) => return Ok(self.leave()),
            (Mode::ParsedBoard, _) => return self.drawing_key(key),
            (Mode::Leaving, Key::Char('d')) => return Ok(Flow::Quit),
            (Mode::Leaving, Key::Char('s')) => {
                self.mode = Mode::ParsedBoard;
                let saved = self.draft.save()?;
                // A warning is shown before the screen goes.
                let is_fine = matches!(saved, Message::Good(_));
                self.message = Some(saved);
                return Ok(if is_fine { Flow::Quit } else { Flow::Stay });
            }
            (Mode::Help(help), _) => {
                if !help.scrolls(key) {
                    self.mode = Mode::ParsedBoard;
                }
            }
            (_, Key::Escape) | (Mode::Testing(_), Key::Tab | Key::Char('q')) => self.mode = Mode::ParsedBoard,
            (Mode::Naming(field, text), Key::Enter) => {
                self.draft.describe(|metadata| {
                    *field.of(metadata) = Some(text.trim().to_owned()).filter(|text| !text.is_empty())
                });
                self.mode = Mode::ParsedBoard;
            }
            (Mode::Naming(_, text), Key::Char(letter)) => text.push(letter),
            (Mode::Naming(_, text), Key::Backspace) => _ = text.pop(),
            (Mode::Naming(_, text), Key::Control('u')) => text.clear(),
            (Mode::Testing(game), Key::Enter) if game.is_won() => {
                let steps = game.taken().to_vec();
                self.mode = Mode::ParsedBoard;
                self.message = Some(Message::Good(self.draft.add_solution(&steps)?.to_owned()));
            }
            (Mode::Testing(_), Key::Char('c')) => self.looks.coordinates ^= true,
            (Mode::Testing(game), _) => Action::of(key).map_or(Ok(()), |action| game.act(action))?,
            (Mode::Naming(..) | Mode::Leaving, _) => {}
        }
        Ok(Flow::Stay)
    }
}

impl Screen for Editor {
    fn draw(&self, frame: &mut Frame<'_>) {
        self.draw_mode(frame);
    }

    fn key(&mut self, key: Key) -> Flow {
        let before = self.draft.revision();
        self.message = None;
        let flow = self.mode_key(key).unwrap_or_else(|refusal| {
            self.message = Some(Message::Doubtful(refusal));
            Flow::Stay
        });
        if self.draft.revision() != before {
            self.refresh();
        }
        flow
    }

    fn paste(&mut self, text: &str) {
        match &mut self.mode {
            Mode::Naming(_, name) => {
                name.extend(text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter }))
            }
            Mode::ParsedBoard => {
                self.message = self.draft.paste(text).err().map(|why| Message::Doubtful(why.to_owned()));
                self.refresh();
            }
            _ => {}
        }
    }

    fn tick(&mut self, _: Duration) -> bool {
        let Some(found) = Job::finished(&mut self.job) else { return false };
        self.message = Some(match &found {
            Ok(solution) => Message::Good(format!(
                "It can be won, in {}. Enter stores this solution.",
                Game::counts(solution.steps())
            )),
            Err(Unsolved::Unsolvable) => {
                Message::Bad("It cannot be won: every sequence of pushes was tried.".to_owned())
            }
            Err(why) => Message::Doubtful(format!("No answer: {why}.")),
        });
        self.offered = found.ok().map(|solution| solution.steps().to_vec());
        true
    }
}
