//! Line mode, for scripts and screen readers: commands are read a line at a time, and answered in plain text.

use super::{Command, Play};
use crate::board::Direction;
use crate::render::Printer;
use crate::report::clean;
use crate::session::Game;
use crate::tui::game::Action;
use crate::tui::job::Job;
use crate::tui::key::wasd;
use crate::tui::message::Message;
use crate::tui::terminal::Flow;
use crate::wording::listed;

const HELP: &str = "Commands: w, a, s and d move up, left, down and right, several on a line if you like. \
    Also undo, redo, restart, resume, hint, store, next, previous, level N and quit.";

/// The commands of a line up to any `quit`, and whether it has one. `Err` is the first unknown word.
fn parse(line: &str) -> Result<(Vec<Command>, Flow), &str> {
    let mut words = line.split_whitespace();
    let mut commands = Vec::new();
    let mut quit_after = None;
    while let Some(word) = words.next() {
        match word {
            "quit" | "q" | "exit" => quit_after = quit_after.or(Some(commands.len())),
            "undo" | "u" | "z" => commands.push(Command::Do(Action::Undo)),
            "redo" | "y" => commands.push(Command::Do(Action::Redo)),
            "restart" | "r" => commands.push(Command::Do(Action::Restart)),
            "resume" => commands.push(Command::Resume),
            "hint" | "i" => commands.push(Command::Hint),
            "store" => commands.push(Command::Store),
            "next" | "n" => commands.push(Command::Next),
            "previous" | "p" => commands.push(Command::Previous),
            "level" => commands.push(Command::Open(words.next().and_then(parse_index).ok_or(word)?)),
            _ => {
                let directions = parse_directions(word).ok_or(word)?;
                commands.extend(directions.into_iter().map(Action::Move).map(Command::Do));
            }
        }
    }
    commands.truncate(quit_after.unwrap_or(commands.len()));
    Ok((commands, if quit_after.is_some() { Flow::Quit } else { Flow::Continue }))
}

/// The index of the level with this number.
fn parse_index(number: &str) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(1)
}

/// The name of a direction, or a run of the letters `wasd`.
fn parse_directions(word: &str) -> Option<Vec<Direction>> {
    match Direction::ALL.into_iter().find(|direction| direction.to_string() == word) {
        Some(direction) => Some(vec![direction]),
        None => word.chars().map(wasd).collect(),
    }
}

impl Play {
    /// What to print before the first command. A saved position is only offered, so that a script always plays alike.
    pub(crate) fn greeting(&mut self) -> String {
        self.show_file_notice();
        let has_saved_position = self.progress().has_saved_position(self.level.board());
        let offer = if has_saved_position { "There is a saved position; resume goes on from it.\n" } else { "" };
        format!("{HELP}\n{offer}\n{}\n{}", clean(&self.title()), self.report())
    }

    /// What to print for one line of input, and whether that was the last.
    pub(crate) fn answer(&mut self, line: &str) -> (String, Flow) {
        let (commands, flow) = match parse(&line.trim().to_lowercase()) {
            Ok(parsed) => parsed,
            Err("help" | "?") => return (format!("{HELP}\n"), Flow::Continue),
            Err(word) => return (format!("\"{}\" is no command; help lists them.\n", clean(word)), Flow::Continue),
        };
        if commands.is_empty() {
            return (String::new(), flow);
        }
        let before = self.index;
        self.execute_all(commands);
        let title = if self.index == before { String::new() } else { format!("{}\n", clean(&self.title())) };
        (title + &self.report(), flow)
    }

    /// Stops at a refused command, since those after it were meant for another position.
    fn execute_all(&mut self, commands: Vec<Command>) {
        for command in commands {
            self.execute(command);
            if let Some(found) = self.job.take().and_then(Job::wait) {
                self.receive(found);
            }
            if matches!(self.message, Some(Message::Warning(_))) {
                break;
            }
        }
    }

    fn report(&self) -> String {
        let mut text = self.game.as_ref().map(|game| self.describe(game)).unwrap_or_default();
        text.extend(self.messages().iter().map(|message| format!("{}\n", clean(message.text()))));
        text + "\n"
    }

    fn describe(&self, game: &Game) -> String {
        const MAX_LISTED: usize = 20;
        let printer = Printer { theme: self.appearance.theme, colored: self.appearance.colored, coordinates: false };
        let mut text = printer.draw(game.view());
        text += &format!("{}; you are at {}\n", self.status(game), game.position().player());
        let deadlocked = game.deadlock().unwrap_or_default();
        if !deadlocked.is_empty() {
            let cells: Vec<_> = deadlocked.iter().take(MAX_LISTED).map(|cell| format!("({cell})")).collect();
            text += &format!("Marked: {}\n", listed(&cells));
        }
        text
    }
}
