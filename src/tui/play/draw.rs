//! The game's screens.

use anstyle::AnsiColor;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::keys::HELP;
use super::{Mode, Play, SPEEDS, Show};
use crate::board::{Cell, Tile};
use crate::render::{Excerpt, Look, Theme, View};
use crate::report::clean;
use crate::tui::Looks;
use crate::tui::board_view::{BoardView, Mark};
use crate::tui::game::Game;
use crate::tui::hint::Hint;
use crate::tui::parts::{Chrome, Keys, Message};
use crate::wording::counted;

const PLAYING: Keys<'_> = &[
    ("arrows", "move"),
    ("u", "undo"),
    ("r", "restart"),
    ("i", "hint"),
    ("Tab", "levels"),
    ("?", "help"),
    ("q", "quit"),
];
const WON: Keys<'_> =
    &[("Enter", "next level"), ("r", "try again"), ("Ctrl-S", "store in the pack"), ("Tab", "levels"), ("q", "quit")];
const PICKING: Keys<'_> = &[("up, down", "choose"), ("left, right", "page"), ("Enter", "play"), ("Esc", "back")];
const WATCHING: Keys<'_> = &[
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
            return help.draw(frame, self.looks, self.rules(), HELP);
        }
        match &self.mode {
            Mode::Playing => self.draw_game(frame),
            Mode::Picking(chosen) => self.draw_picker(frame, *chosen),
            Mode::Watching(show) => self.draw_show(frame, show),
        }
    }

    fn chrome(&self, status: String, messages: Vec<Message>, keys: Keys<'static>) -> Chrome<'static> {
        Chrome {
            title: self.title(),
            corner: self.level.author().unwrap_or_default().to_owned(),
            status,
            messages,
            message_lines: 3,
            keys,
        }
    }

    fn draw_game(&self, frame: &mut Frame<'_>) {
        let Ok(game) = &self.game else {
            let area = self.chrome(String::new(), self.messages(), &PLAYING[4..]).draw(frame, self.looks);
            return frame.render_widget(preview(&View::of(self.level.board()), self.looks), area);
        };
        let mut messages = self.messages();
        if messages.is_empty() && game.taken().is_empty() {
            let notes = self.level.metadata().notes();
            messages.extend(
                notes.lines().filter(|line| !line.starts_with(';')).take(3).map(|line| Message::Plain(line.to_owned())),
            );
        }
        let mut chrome = self.chrome(
            self.status(game),
            messages,
            if game.is_won() { &WON[usize::from(self.index + 1 == self.shelf.len())..] } else { PLAYING },
        );
        if game.is_won() {
            chrome.message_lines += (game.taken().len() / usize::from(frame.area().width.max(1))).min(20) as u16;
        }
        let (area, mut board) = (chrome.draw(frame, self.looks), BoardView::of_game(game, self.looks));
        if let Some(Hint::Push { from, way, .. }) = self.hint {
            board.marks.insert(from, Mark::Push(way));
        }
        frame.render_widget(board, area);
    }

    fn draw_show(&self, frame: &mut Frame<'_>, Show { game, paused, speed, .. }: &Show) {
        let state = match (game.can_redo(), paused) {
            (false, _) => Message::Good(format!("Solved in {}.", Game::counts(game.taken()))),
            (true, true) => Message::Plain("Paused.".to_owned()),
            (true, false) => Message::Plain(format!(
                "Watching a solution, at {} a second.",
                counted(SPEEDS[*speed] as usize, "step")
            )),
        };
        let area = self.chrome(game.status(), vec![state], WATCHING).draw(frame, self.looks);
        frame.render_widget(BoardView::of_game(game, self.looks), area);
    }

    fn draw_picker(&self, frame: &mut Frame<'_>, chosen: usize) {
        let level = self.shelf.level(chosen);
        let status = format!(
            "{}×{}, {}",
            level.board().width(),
            level.board().height(),
            counted(level.board().count(Tile::has_box), "box")
        );
        let corner = format!("{} of {}", chosen + 1, self.shelf.len());
        let area = Chrome {
            title: "Choose a level".to_owned(),
            corner,
            status,
            messages: Vec::new(),
            message_lines: 0,
            keys: PICKING,
        }
        .draw(frame, self.looks);
        let [list, picture] = Layout::horizontal([Constraint::Max(32), Constraint::Fill(1)]).areas(area);
        let line = |index: usize| {
            let level = self.shelf.level(index);
            let mark = match self.progress.get(&level.board().id()) {
                Some(record) if record.fewest_moves.is_some() => {
                    if self.looks.theme == Theme::Ascii {
                        "*"
                    } else {
                        "✓"
                    }
                }
                Some(_) => "~",
                None => " ",
            };
            let name = format!(
                " {:>1$} {2}",
                index + 1,
                self.shelf.len().to_string().len(),
                clean(&self.shelf.title(index, &level))
            );
            let line = Line::from_iter([
                Span::raw(if index == chosen { ">" } else { " " }),
                Span::styled(mark, self.looks.style(AnsiColor::Green)),
                Span::raw(name),
            ]);
            if index == chosen { line.reversed() } else { line }
        };
        frame.render_widget(
            Paragraph::new(Vec::from_iter(Excerpt::window(chosen, self.shelf.len(), list.height.into()).map(line))),
            list,
        );
        frame.render_widget(preview(&View::of(level.board()), Looks { coordinates: false, ..self.looks }), picture);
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
                Span::styled(self.looks.theme.glyph(look), self.looks.style(look.color())),
                Span::raw(format!(" {name}  ")),
            ]
        });
        vec![
            Line::raw("Push every box onto a goal.").bold(),
            Line::raw("You can push one box at a time, and never pull."),
            Line::default(),
            Line::from_iter(legend),
        ]
    }
}

fn preview(view: &View, looks: Looks) -> BoardView<'_> {
    BoardView {
        view,
        looks,
        focus: Cell::new(view.board.height() / 2, view.board.width() / 2),
        marks: Default::default(),
        centred: true,
    }
}
