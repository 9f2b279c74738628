//! The editor's screens.

use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{Editor, Field, Mode};
use crate::board::{Board, Cell, Step, Tile};
use crate::lint::{Finding, Severity};
use crate::render::View;
use crate::session::Game;
use crate::tui::board_view::{BoardView, Mark};
use crate::tui::chrome::{Chrome, KeyHints};
use crate::tui::game;
use crate::tui::message::Message;
use crate::wording::counted;

const HELP: KeyHints = &[
    ("arrows, hjkl", "move the cursor; the board grows as needed"),
    ("# $ . @", "wall, box, goal, player"),
    ("* +", "box on a goal, player on a goal"),
    ("Space, Delete", "floor; Backspace clears the cell before"),
    ("Enter", "go to the start of the next row"),
    ("r, R", "insert and delete a row"),
    ("i, I", "insert and delete a column"),
    ("o, O", "turn the board clockwise, and anticlockwise"),
    ("m, M", "mirror it left to right, and top to bottom"),
    ("u, y", "undo and redo"),
    ("n, p", "next and previous level"),
    ("L", "list the levels, and choose one"),
    ("<, >", "move this level up and down in the pack"),
    ("a, d, X", "add a level, duplicate this one, delete it"),
    ("t, b", "set the title, and the author (\"by\")"),
    ("Tab", "test-play"),
    ("v, V", "solve, and delete a stored solution"),
    ("c, T", "coordinates on or off, the other theme"),
    ("s, Ctrl-S", "save"),
    ("q, Ctrl-C", "quit"),
];
const DRAWING: KeyHints = &[
    ("# $ . @ * +", "draw"),
    ("u", "undo"),
    ("Tab", "test"),
    ("v", "solve"),
    ("L", "levels"),
    ("s", "save"),
    ("?", "help"),
    ("q", "quit"),
];
const PROMPT: KeyHints = &[("Enter", "set"), ("Ctrl-U", "clear"), ("Esc", "cancel")];
const TESTING: KeyHints = &[("arrows", "move"), ("u", "undo"), ("r", "restart"), ("Tab", "back to editing")];
const TEST_WON: KeyHints = &[("Enter", "store the solution"), ("r", "try again"), ("Tab", "back to editing")];
const CONFIRM_QUIT: KeyHints = &[("s", "save and quit"), ("d", "discard them and quit"), ("Esc", "go on editing")];
const MESSAGE_LINES: u16 = 4;

impl Editor {
    pub(super) fn draw_mode(&self, frame: &mut Frame<'_>) {
        match &self.mode {
            Mode::Help(help) => {
                let intro = Line::raw("Type the symbols of a level as you would in a file.").bold();
                help.draw(frame, self.appearance, vec![intro], HELP);
            }
            Mode::Testing(game) => self.draw_test(frame, game),
            Mode::Levels(chosen) => self.draw_level_list(frame, *chosen),
            Mode::Solutions(chosen, lists) => self.draw_solution_list(frame, *chosen, lists),
            Mode::Drawing => self.draw_canvas(frame, self.messages(), DRAWING),
            Mode::Prompt(field, text) => {
                let label = if *field == Field::Title { "Title" } else { "Author" };
                self.draw_canvas(frame, vec![Message::Info(format!("{label}: {text}_"))], PROMPT);
            }
            Mode::ConfirmQuit => {
                self.draw_canvas(frame, vec![Message::Warning("There are unsaved changes.".to_owned())], CONFIRM_QUIT);
            }
        }
    }

    fn draw_canvas(&self, frame: &mut Frame<'_>, messages: Vec<Message>, keys: KeyHints) {
        let area = self.chrome(self.status(), messages, keys).draw(frame, self.appearance);
        let cursor = self.draft.cursor();
        let faults = self.findings.iter().flat_map(|(_, cells)| cells).map(|&cell| (cell, Mark::Error));
        let board = BoardView {
            view: &View::of(&self.draft.canvas()),
            appearance: self.appearance,
            focus: cursor,
            marks: faults.chain([(cursor, Mark::Cursor)]).collect(),
            centred: false,
        };
        frame.render_widget(board, area);
    }

    fn draw_test(&self, frame: &mut Frame<'_>, game: &Game) {
        let mut messages: Vec<_> = self.message.clone().into_iter().chain(game::deadlock_message(game)).collect();
        if game.is_won() {
            messages.push(Message::Success(format!("Solved: {}", Step::lurd(game.steps()))));
        }
        let keys = if game.is_won() { TEST_WON } else { TESTING };
        let status = format!("Testing: {}", game::status(game));
        let area = self.chrome(status, messages, keys).draw(frame, self.appearance);
        frame.render_widget(BoardView { centred: false, ..BoardView::of_game(game, self.appearance) }, area);
    }

    fn status(&self) -> String {
        let level = self.draft.level();
        let author = level.author().map_or(String::new(), |author| format!("; by {author}"));
        format!("{}; cursor at {}{author}", contents(level.board()), self.draft.cursor())
    }

    pub(super) fn unsaved_mark(&self) -> &'static str {
        if self.draft.is_changed() { "(unsaved) " } else { "" }
    }

    fn chrome(&self, status: String, messages: Vec<Message>, keys: KeyHints) -> Chrome {
        let name = self.draft.level().title().map_or(String::new(), |title| format!(": {title}"));
        let title = format!("Level {} of {}{name}", self.draft.index() + 1, self.draft.level_count());
        let subtitle = format!("{}{}", self.unsaved_mark(), self.file.name());
        Chrome { title, subtitle, status, messages, message_lines: MESSAGE_LINES, keys }
    }

    /// The last message, then as many findings as fit, those under the cursor first.
    fn messages(&self) -> Vec<Message> {
        let searching = self.job.as_ref().map(|_| Message::Info("Searching…".to_owned()));
        let mut messages: Vec<_> = self.message.clone().or(searching).into_iter().collect();
        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_key(|(_, cells)| !cells.contains(&self.draft.cursor()));
        let room = usize::from(MESSAGE_LINES) - messages.len();
        let shown = if findings.len() > room { room - 1 } else { findings.len() };
        messages.extend(findings[..shown].iter().map(|(finding, cells)| finding_message(finding, cells)));
        messages.push(match findings.first() {
            None => self.message_without_findings(),
            Some(_) if shown < findings.len() => Message::Info(format!("and {} more", findings.len() - shown)),
            Some((first, _)) => Message::Info(first.help().map_or(String::new(), |help| format!("help: {help}"))),
        });
        messages
    }

    fn message_without_findings(&self) -> Message {
        if self.draft.level().board().height() == 0 {
            Message::Info("Type a level: # wall, $ box, . goal, @ player. Enter starts the next row.".to_owned())
        } else if self.found_solution.is_some() && self.message.is_none() {
            Message::Success("No findings. Enter stores the solution that was found.".to_owned())
        } else {
            Message::Success("No findings.".to_owned())
        }
    }
}

/// `7×5, 2 boxes, 2 goals`
pub(super) fn contents(board: &Board) -> String {
    let boxes = counted(board.count(Tile::has_box), "box");
    let goals = counted(board.count(Tile::has_goal), "goal");
    format!("{}×{}, {boxes}, {goals}", board.width(), board.height())
}

fn finding_message(finding: &Finding, cells: &[Cell]) -> Message {
    let place = cells.first().map_or(String::new(), |cell| format!(" ({cell})"));
    let text = format!("{}: {}{place}", finding.rule(), finding.message());
    if finding.severity() == Severity::Error { Message::Error(text) } else { Message::Warning(text) }
}
