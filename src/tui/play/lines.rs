//! The game for scripts and screen readers: a command a line in, plain text out.

use super::keys::walk_of;
use super::{Command, Play};
use crate::render::Pen;
use crate::report::clean;
use crate::tui::terminal::Key;
use crate::wording::listed;

const HELP: &str = "Commands: w, a, s and d move up, left, down and right, several on a line if you like. \
    Also undo, redo, restart, resume, hint, store, next, previous, level N and quit.";

fn commands(line: &str) -> Option<Vec<Command>> {
    if let Some(number) = line.strip_prefix("level ") {
        return Some(vec![Command::Open(number.trim().parse::<usize>().ok()?.checked_sub(1)?)]);
    }
    let word = |word: &str| {
        Some(vec![match word {
            "undo" | "u" | "z" => Command::Undo,
            "redo" | "y" => Command::Redo,
            "restart" | "r" => Command::Restart,
            "resume" => Command::Resume,
            "hint" | "i" => Command::Hint,
            "store" => Command::Store,
            "next" | "n" => Command::Next,
            "previous" | "p" => Command::Previous,
            _ => return word.chars().map(|letter| walk_of(Key::Char(letter)).map(Command::Move)).collect(),
        }])
    };
    Some(line.split_whitespace().map(word).collect::<Option<Vec<_>>>()?.concat())
}

impl Play {
    /// What to print before the first command. A saved position is only offered, so that a script always plays the same.
    pub(crate) fn greeting(&mut self) -> String {
        self.pass_on_notice();
        let is_begun = self.progress.get(&self.level.board().id()).is_some_and(|record| !record.position.is_empty());
        let offer = if is_begun { "There is a saved position; resume goes on from it.\n" } else { "" };
        format!("{HELP}\n{offer}\n{}\n{}", clean(&self.title()), self.report())
    }

    /// What to print for one line of input, or `None` to quit.
    pub(crate) fn answer(&mut self, line: &str) -> Option<String> {
        let (line, before) = (line.trim().to_lowercase(), self.index);
        let commands = match line.as_str() {
            "quit" | "q" | "exit" => return None,
            "" => return Some(String::new()),
            "help" | "?" => return Some(format!("{HELP}\n")),
            _ => commands(&line),
        };
        let Some(commands) = commands else { return Some(format!("That is no command. {HELP}\n")) };
        for command in commands {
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
        Some(title + &self.report())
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
