//! The editor's screens.

use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{Editor, Field, Mode};
use crate::board::{Step, Tile};
use crate::lint::Severity;
use crate::render::View;
use crate::tui::board_view::{BoardView, Mark};
use crate::tui::game::Game;
use crate::tui::parts::{Chrome, Keys, Message};
use crate::wording::counted;

const HELP: Keys<'_> = &[
    ("arrows, hjkl", "move the cursor; the board grows as needed"),
    ("# $ . @", "wall, box, goal, player"),
    ("* +", "box on a goal, player on a goal"),
    ("Space, Delete", "floor; Backspace clears the cell before"),
    ("Enter", "go to the start of the next row"),
    ("r, R", "insert and delete a row"),
    ("i, I", "insert and delete a column"),
    ("u, y", "undo and redo"),
    ("n, p", "next and previous level"),
    ("a, d, X", "add a level, duplicate this one, delete it"),
    ("t, b", "set the title, and the author (\"by\")"),
    ("Tab", "test-play"),
    ("v", "solve"),
    ("c, T", "coordinates on or off, the other theme"),
    ("s, Ctrl-S", "save"),
    ("q, Ctrl-C", "quit"),
];
const DRAWING: Keys<'_> = &[
    ("# $ . @ * +", "draw"),
    ("u", "undo"),
    ("Tab", "test"),
    ("v", "solve"),
    ("t", "title"),
    ("s", "save"),
    ("?", "help"),
    ("q", "quit"),
];
const NAMING: Keys<'_> = &[("Enter", "set"), ("Ctrl-U", "clear"), ("Esc", "cancel")];
const TESTING: Keys<'_> = &[("arrows", "move"), ("u", "undo"), ("r", "restart"), ("Tab", "back to editing")];
const TESTED: Keys<'_> = &[("Enter", "store the solution"), ("r", "try again"), ("Tab", "back to editing")];
const LEAVING: Keys<'_> = &[("s", "save and quit"), ("d", "discard them and quit"), ("Esc", "go on editing")];
const MESSAGE_LINES: u16 = 4;

impl Editor {
    pub(super) fn draw_mode(&self, frame: &mut Frame<'_>) {
        let (messages, keys) = match &self.mode {
            Mode::Help(help) => {
                return help.draw(
                    frame,
                    self.looks,
                    vec![Line::raw("Type the symbols of a level as you would in a file.").bold()],
                    HELP,
                );
            }
            Mode::Testing(game) => return self.draw_test(frame, game),
            Mode::ParsedBoard => (self.remarks(), DRAWING),
            Mode::Naming(field, text) => (
                vec![Message::Plain(format!("{}: {text}_", if *field == Field::Title { "Title" } else { "Author" }))],
                NAMING,
            ),
            Mode::Leaving => (vec![Message::Doubtful("There are unsaved changes.".to_owned())], LEAVING),
        };
        let (level, cursor) = (self.draft.level(), self.draft.cursor());
        let (board, count) = (level.board(), |has: fn(Tile) -> bool, noun| counted(level.board().count(has), noun));
        let author = level.author().map_or(String::new(), |author| format!("; by {author}"));
        let status = format!(
            "{}×{}, {}, {}; cursor at {cursor}{author}",
            board.width(),
            board.height(),
            count(Tile::has_box, "box"),
            count(Tile::has_goal, "goal")
        );
        let area = self.chrome(status, messages, keys).draw(frame, self.looks);
        let faults = self.findings.iter().flat_map(|(_, cells)| cells).map(|&cell| (cell, Mark::Fault));
        let marks = faults.chain([(cursor, Mark::Cursor)]).collect();
        frame.render_widget(
            BoardView {
                view: &View::of(&self.draft.canvas()),
                looks: self.looks,
                focus: cursor,
                marks,
                centred: false,
            },
            area,
        );
    }

    fn chrome(&self, status: String, messages: Vec<Message>, keys: Keys<'static>) -> Chrome<'static> {
        let name = self.draft.level().title().map_or(String::new(), |title| format!(": {title}"));
        let corner = format!("{}{}", if self.draft.is_changed() { "(unsaved) " } else { "" }, self.draft.name());
        Chrome {
            title: format!("Level {} of {}{name}", self.draft.index() + 1, self.draft.len()),
            corner,
            status,
            messages,
            message_lines: MESSAGE_LINES,
            keys,
        }
    }

    /// The last message and the findings, those under the cursor first.
    fn remarks(&self) -> Vec<Message> {
        let mut findings = Vec::from_iter(&self.findings);
        findings.sort_by_key(|(_, cells)| !cells.contains(&self.draft.cursor()));
        let mut remarks =
            Vec::from_iter(self.message.clone().or(self.job.as_ref().map(|_| Message::Plain("Searching…".to_owned()))));
        let room = usize::from(MESSAGE_LINES) - remarks.len();
        let shown = if findings.len() > room { room - 1 } else { room };
        remarks.extend(findings.iter().take(shown).map(|(finding, cells)| {
            let text = format!(
                "{}: {}{}",
                finding.rule(),
                finding.message(),
                cells.first().map_or(String::new(), |cell| format!(" ({cell})"))
            );
            if finding.severity() == Severity::Error { Message::Bad(text) } else { Message::Doubtful(text) }
        }));
        remarks.push(match &findings[..] {
            [] if self.draft.level().board().height() == 0 => {
                Message::Plain("Type a level: # wall, $ box, . goal, @ player. Enter starts the next row.".to_owned())
            }
            [] if self.offered.is_some() && self.message.is_none() => {
                Message::Good("No findings. Enter stores the solution that was found.".to_owned())
            }
            [] => Message::Good("No findings.".to_owned()),
            [(first, _), ..] if findings.len() <= room => {
                Message::Plain(first.help().map_or(String::new(), |help| format!("help: {help}")))
            }
            _ => Message::Plain(format!("and {} more", findings.len() - shown)),
        });
        remarks
    }

    fn draw_test(&self, frame: &mut Frame<'_>, game: &Game) {
        let win = game.is_won().then(|| Message::Good(format!("Solved: {}", Step::lurd(game.taken()))));
        let messages = self
            .message
            .iter()
            .cloned()
            .chain(game.loss().map(|loss| Message::Bad(loss.to_owned())))
            .chain(win)
            .collect();
        let area = self
            .chrome(format!("Testing: {}", game.status()), messages, if game.is_won() { TESTED } else { TESTING })
            .draw(frame, self.looks);
        frame.render_widget(BoardView { centred: false, ..BoardView::of_game(game, self.looks) }, area);
    }
}
