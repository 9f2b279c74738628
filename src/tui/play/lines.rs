//! The game for scripts and screen readers: a command a line in, plain text out.

use super::{Command, Play};
use crate::board::Direction;
use crate::render::Pen;
use crate::report::clean;
use crate::tui::game::Action;
use crate::tui::terminal::Flow;
use crate::wording::listed;

const HELP: &str = "Commands: w, a, s and d move up, left, down and right, several on a line if you like. \
    Also undo, redo, restart, resume, hint, store, next, previous, level N and quit.";

/// The commands of a line, with `None` for quit, or else the word that is none.
fn commands(line: &str) -> Result<Vec<Option<Command>>, &str> {
    let (mut words, mut commands) = (line.split_whitespace(), Vec::new());
    let walk = |letter| "wdsa".find(letter).map(|index| Some(Command::Do(Action::Move(Direction::ALL[index]))));
    while let Some(word) = words.next() {
        let command = match word {
            "quit" | "q" | "exit" => None,
            "undo" | "u" | "z" => Some(Command::Do(Action::Undo)),
            "redo" | "y" => Some(Command::Do(Action::Redo)),
            "restart" | "r" => Some(Command::Do(Action::Restart)),
            "resume" => Some(Command::Resume),
            "hint" | "i" => Some(Command::Hint),
            "store" => Some(Command::Store),
            "next" | "n" => Some(Command::Next),
            "previous" | "p" => Some(Command::Previous),
            "level" => Some(Command::Open(
                words.next().and_then(|number| number.parse::<usize>().ok()?.checked_sub(1)).ok_or(word)?,
            )),
            _ => {
                let named = Direction::ALL
                    .into_iter()
                    .find(|way| way.to_string() == word)
                    .map(|way| vec![Some(Command::Do(Action::Move(way)))]);
                commands.extend(named.or_else(|| word.chars().map(walk).collect()).ok_or(word)?);
                continue;
            }
        };
        commands.push(command);
    }
    Ok(commands)
}

impl Play {
    /// What to print before the first command. A saved position is only offered, so that a script always plays the same.
    pub(crate) fn greeting(&mut self) -> String {
        self.pass_on_notice();
        let is_begun = self.progress.get(&self.level.board().id()).is_some_and(|record| !record.position.is_empty());
        let offer = if is_begun { "There is a saved position; resume goes on from it.\n" } else { "" };
        format!("{HELP}\n{offer}\n{}\n{}", clean(&self.title()), self.report())
    }

    /// What to print for one line of input, and whether that was the last.
    pub(crate) fn answer(&mut self, line: &str) -> (String, Flow) {
        let (line, before) = (line.trim().to_lowercase(), self.index);
        let commands = match commands(&line) {
            Ok(commands) => commands,
            Err("help" | "?") => return (format!("{HELP}\n"), Flow::Stay),
            Err(word) => return (format!("\"{}\" is no command; help lists them.\n", clean(word)), Flow::Stay),
        };
        let flow = if commands.contains(&None) { Flow::Quit } else { Flow::Stay };
        if commands.first().is_none_or(Option::is_none) {
            return (String::new(), flow);
        }
        for command in commands.into_iter().map_while(|command| command) {
            self.act(command);
            if let Some(found) = self.job.take().and_then(|job| job.wait()) {
                self.receive(found);
            }
            // What follows a refused command was meant for another position.
            if matches!(self.message, Some(super::Message::Doubtful(_))) {
                break;
            }
        }
        let title = if self.index == before { String::new() } else { format!("{}\n", clean(&self.title())) };
        (title + &self.report(), flow)
    }

    fn report(&self) -> String {
        let mut text = String::new();
        if let Ok(game) = &self.game {
            text += &Pen { theme: self.looks.theme, colored: self.looks.colored, coordinates: false }.draw(&game.view);
            text += &format!("{}; you are at {}\n", self.status(game), game.player());
            if !game.stuck.is_empty() {
                text += &format!(
                    "Marked: {}\n",
                    listed(&Vec::from_iter(game.stuck.iter().take(20).map(|cell| format!("({cell})"))))
                );
            }
        }
        text.extend(self.messages().iter().map(|message| format!("{}\n", clean(message.text()))));
        text + "\n"
    }
}
