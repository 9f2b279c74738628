//! The game's screens.

use anstyle::AnsiColor;
use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::keys::HELP;
use super::playback::Playback;
use super::{Mode, Play};
use crate::board::{Board, Tile};
use crate::level::Level;
use crate::render::Look;
use crate::session::Game;
use crate::tui::board_view::BoardView;
use crate::tui::chrome::{Chrome, KeyHints};
use crate::tui::game;
use crate::tui::message::Message;
use crate::tui::picker::{self, Row};
use crate::wording::counted;

const UNPLAYABLE: KeyHints = &[("Tab", "levels"), ("?", "help"), ("q", "quit")];
const PLAYING: KeyHints = &[
    ("arrows", "move"),
    ("u", "undo"),
    ("r", "restart"),
    ("i", "hint"),
    ("Tab", "levels"),
    ("?", "help"),
    ("q", "quit"),
];
const WON: KeyHints =
    &[("Enter", "next level"), ("r", "try again"), ("Ctrl-S", "store in the pack"), ("Tab", "levels"), ("q", "quit")];
const PICKING: KeyHints = &[("up, down", "choose"), ("left, right", "page"), ("Enter", "play"), ("Esc", "back")];
const WATCHING: KeyHints = &[
    ("Space", "pause"),
    ("left, right", "step"),
    ("+ -", "speed"),
    ("r", "rewind"),
    ("n", "next"),
    ("Esc", "play"),
    ("q", "quit"),
];

impl Play {
    pub(super) fn draw_mode(&self, frame: &mut Frame<'_>) {
        if let Some(help) = &self.help {
            return help.draw(frame, self.appearance, self.rules(), HELP);
        }
        match (&self.mode, &self.game) {
            (Mode::Playing, Ok(game)) => self.draw_game(frame, game),
            (Mode::Playing, Err(_)) => self.draw_unplayable(frame),
            (Mode::Picking(chosen), _) => self.draw_picker(frame, *chosen),
            (Mode::Watching(playback), _) => self.draw_playback(frame, playback),
        }
    }

    fn chrome(&self, status: String, messages: Vec<Message>, keys: KeyHints) -> Chrome {
        let subtitle = self.level.author().unwrap_or_default().to_owned();
        Chrome { title: self.title(), subtitle, status, messages, message_lines: 3, keys }
    }

    fn draw_unplayable(&self, frame: &mut Frame<'_>) {
        let area = self.chrome(String::new(), self.messages(), UNPLAYABLE).draw(frame, self.appearance);
        picker::draw_preview(frame, area, self.level.board(), self.appearance);
    }

    fn draw_game(&self, frame: &mut Frame<'_>, game: &Game) {
        let mut messages = self.messages();
        if messages.is_empty() && game.steps().is_empty() {
            messages = first_notes(&self.level);
        }
        let mut chrome = self.chrome(self.status(game), messages, PLAYING);
        if game.is_won() {
            chrome.keys = if self.is_last_level() { &WON[1..] } else { WON };
            let solution_lines = game.steps().len() / usize::from(frame.area().width.max(1));
            chrome.message_lines += solution_lines.min(20) as u16;
        }
        let area = chrome.draw(frame, self.appearance);
        frame.render_widget(BoardView::of_game(game, self.appearance), area);
    }

    fn draw_playback(&self, frame: &mut Frame<'_>, playback: &Playback) {
        let game = &playback.game;
        let state = if !game.can_redo() {
            Message::Success(format!("Solved in {}.", game::counts(game.steps())))
        } else if playback.paused {
            Message::Info("Paused.".to_owned())
        } else {
            let speed = counted(playback.steps_per_second() as usize, "step");
            Message::Info(format!("Watching a solution, at {speed} a second."))
        };
        let area = self.chrome(game::status(game), vec![state], WATCHING).draw(frame, self.appearance);
        frame.render_widget(BoardView::of_game(game, self.appearance), area);
    }

    fn draw_picker(&self, frame: &mut Frame<'_>, chosen: usize) {
        let picker = self.picker(chosen);
        let level = self.playlist.level(chosen).unwrap_or_default();
        let board = level.board();
        let chrome = Chrome {
            title: "Choose a level".to_owned(),
            subtitle: picker.position(),
            status: format!("{}×{}, {}", board.width(), board.height(), counted(board.count(Tile::has_box), "box")),
            messages: Vec::new(),
            message_lines: 0,
            keys: PICKING,
        };
        let area = chrome.draw(frame, self.appearance);
        let list = picker::draw_side_preview(frame, area, 32, board, self.appearance);
        picker.draw(frame, list, |index| Row {
            mark: self.progress_mark(self.playlist.level(index).unwrap_or_default().board()),
            title: self.playlist.title(index).unwrap_or_default(),
            detail: String::new(),
        });
    }

    fn progress_mark(&self, board: &Board) -> Span<'static> {
        if self.progress().is_solved(board) {
            picker::solved_mark(self.appearance)
        } else if self.progress().has_saved_position(board) {
            Span::styled("~", self.appearance.style(AnsiColor::Green))
        } else {
            Span::raw(" ")
        }
    }

    fn rules(&self) -> Vec<Line<'static>> {
        let pieces = [
            (Look::Player, "you"),
            (Look::Box, "box"),
            (Look::Goal, "goal"),
            (Look::BoxOnGoal, "box on goal"),
            (Look::PlayerOnGoal, "you on goal"),
            (Look::DeadBox, "stuck box"),
        ];
        let legend = pieces.into_iter().flat_map(|(look, name)| {
            [
                Span::styled(self.appearance.theme.glyph(look), self.appearance.style(look.color())),
                Span::raw(format!(" {name}  ")),
            ]
        });
        vec![
            Line::raw("Push every box onto a goal.").bold(),
            Line::raw("You can push one box at a time, and never pull."),
            Line::default(),
            legend.collect(),
        ]
    }
}

fn first_notes(level: &Level) -> Vec<Message> {
    let notes = level.metadata().notes();
    notes.lines().filter(|line| !line.starts_with(';')).take(3).map(|line| Message::Info(line.to_owned())).collect()
}
