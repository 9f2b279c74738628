//! Levels as their files give them, valid or not, with their metadata and move lists.

pub(crate) mod cells;
mod equality;
mod fault;
mod header;
pub(crate) mod interior;
mod loss;
mod memory;
#[cfg(feature = "cli")]
mod merge;
mod metadata;
mod move_list;
mod pack;
pub(crate) mod run_length;
mod suppression;
pub(crate) mod variant;

use std::sync::Arc;

pub(crate) use self::cells::letter_meaning;
use self::cells::{CellMap, ParsedBoard};
pub(crate) use self::fault::{Fault, FaultKind, Stray, UnknownTile, Variant};
pub(crate) use self::header::Header;
pub(crate) use self::loss::{Losses, Lost};
pub use self::metadata::Metadata;
use self::metadata::unless_blank;
pub(crate) use self::metadata::{Note, flatten};
pub use self::move_list::{MalformedMoves, MoveList};
pub(crate) use self::move_list::{MovesErrorKind, is_step};
pub use self::pack::Pack;
pub(crate) use self::suppression::{Scope, Suppression};
use self::variant::{is_hexoban, other_game};
use crate::board::{Board, Case, Outcome, Puzzle, Step, Symmetry, Tile, Unplayable};
use crate::source::Span;

/// A board with its metadata and move lists. It may have any fault; [`Level::puzzle`] finds out
/// whether it can be played.
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub(crate) number: usize,
    pub(crate) parsed: ParsedBoard,
    pub(crate) metadata: Metadata,
    pub(crate) moves: Vec<MoveList>,
    pub(crate) suppressions: Vec<Suppression>,
    pub(crate) pack_author: Option<Arc<str>>,
    pub(crate) title_span: Option<Span>,
    /// The title's line as written, if it is only numbers, such as `7 5`: a game's loader may read the board's size
    /// from it. It ends with a line feed if a blank line follows.
    pub(crate) numbers_line: Option<String>,
    /// The value of the level's `Game` key.
    pub(crate) game_span: Option<Span>,
    /// Everything in the level file that belongs to this level.
    pub(crate) extent: Span,
}

impl Level {
    /// A level with this board and nothing else. [`Pack::new`] has an example.
    pub fn new(board: Board) -> Self {
        let mut level = Self { number: 1, ..Self::default() };
        level.redraw(board);
        level
    }

    /// The same level with this title, or with none if it is blank.
    #[must_use]
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.metadata.title = unless_blank(title.into());
        self
    }

    /// The same level with this author, or with none if that is blank.
    #[must_use]
    pub fn with_author(mut self, author: impl Into<String>) -> Self {
        self.metadata.author = unless_blank(author.into());
        self
    }

    /// Stores `steps` as a solution, with their counts as its title. If they can be played, each is stored as the walk
    /// or push that it turns out to be. They need not win. Without steps, nothing is stored.
    pub fn add_solution(&mut self, steps: &[Step]) {
        self.moves.extend(self.solution_of(steps));
    }

    /// The list that [`Level::add_solution`] stores.
    pub(crate) fn solution_of(&self, steps: &[Step]) -> Option<MoveList> {
        if steps.is_empty() {
            return None;
        }
        let replay = self.puzzle().ok().map(|puzzle| puzzle.replay(steps, Case::Advice));
        let legal = replay.filter(|replay| !matches!(replay.outcome(), Outcome::Illegal(_)));
        Some(MoveList::solution(legal.as_ref().map_or(steps, |replay| replay.steps())))
    }

    /// The position in its file, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.metadata.title()
    }

    /// The level's own author, or else the pack's.
    pub fn author(&self) -> Option<&str> {
        self.metadata.author().or(self.pack_author.as_deref())
    }

    /// What the file says about this level.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The board. It is empty if the rows could not be read at all.
    pub fn board(&self) -> &Board {
        &self.parsed.board
    }

    /// The stored solutions and saved games, in file order.
    pub fn move_lists(&self) -> &[MoveList] {
        &self.moves
    }

    /// The move lists that claim to win.
    pub fn solutions(&self) -> impl Iterator<Item = &MoveList> {
        self.moves.iter().filter(|list| list.is_solution())
    }

    /// The level as something to play or search.
    pub fn puzzle(&self) -> Result<Puzzle, Unplayable> {
        if self.is_variant() {
            Err(Unplayable::Variant)
        } else if self.is_unreadable() {
            Err(Unplayable::Unreadable)
        } else {
            Puzzle::new(self.board().clone())
        }
    }

    pub(crate) fn faults(&self) -> &[Fault] {
        &self.parsed.faults
    }

    pub(crate) fn is_variant(&self) -> bool {
        self.faults().iter().any(|fault| matches!(fault.kind, FaultKind::Variant(_)))
    }

    /// Whether it holds nothing at all, as a level that is still to be drawn.
    pub(crate) fn is_blank(&self) -> bool {
        self.has_same_content(&Self::default()) && self.faults().is_empty()
    }

    /// Whether there is no board to speak of.
    pub(crate) fn is_unreadable(&self) -> bool {
        self.board().height() == 0 && self.is_misread()
    }

    /// Whether what was read differs from what the file means, so that writing it would lose something.
    pub(crate) fn is_misread(&self) -> bool {
        self.faults().iter().any(Fault::is_misreading)
    }

    /// Gives the level another board. Its faults are then those of the cells that are still unknown.
    pub(crate) fn redraw(&mut self, board: Board) {
        if board == *self.board() {
            return;
        }
        let unknown =
            |cell| Fault::new(FaultKind::InvalidCharacter { found: Tile::Unknown.symbol(), cell }, Span::default());
        let faults = board.cells_where(|tile| tile == Tile::Unknown).into_iter().map(unknown).collect();
        self.parsed = ParsedBoard { board, faults, ..ParsedBoard::default() };
    }

    /// Turns or mirrors the board together with its moves.
    pub fn transform(&mut self, symmetry: Symmetry) {
        let parsed = &mut self.parsed;
        for fault in &mut parsed.faults {
            if let FaultKind::InvalidCharacter { cell, .. } = &mut fault.kind {
                *cell = symmetry.apply_to_cell(*cell, parsed.board.width(), parsed.board.height());
            }
        }
        // `Level::rows` takes the invalid characters in reading order.
        parsed.faults.sort_by_key(|fault| match fault.kind {
            FaultKind::InvalidCharacter { cell, .. } => Some(cell),
            _ => None,
        });
        parsed.board = symmetry.apply_to_board(&parsed.board);
        parsed.map = CellMap::bytewise(parsed.map.span, Vec::new());
        self.moves.iter_mut().for_each(|list| *list = list.transformed(symmetry));
    }

    /// The rows in XSB, with each character that is no cell as the file has it.
    pub(crate) fn rows(&self) -> Vec<String> {
        let mut found = self.faults().iter().filter_map(|fault| match fault.kind {
            FaultKind::InvalidCharacter { found, .. } => Some(found),
            _ => None,
        });
        let unknown = Tile::Unknown.symbol();
        let mut restore = |symbol| if symbol == unknown { found.next().unwrap_or(symbol) } else { symbol };
        self.board().rows().iter().map(|row| row.chars().map(&mut restore).collect()).collect()
    }

    /// The [id](Board::id) of [`Level::rows`].
    pub(crate) fn id(&self) -> String {
        Board::id_of(&self.rows())
    }

    /// Marks a level for another game. `of_file` is the evidence that the whole file gives.
    pub(crate) fn note_variant(&mut self, of_file: Option<&Fault>) {
        let own = self.metadata.property("Game").filter(|game| !game.is_empty());
        let evidence = match own {
            Some(game) => other_game(game, self.game_span.unwrap_or(self.parsed.map.top())),
            None => of_file.cloned(),
        };
        let rows =
            || is_hexoban(self.board()).then(|| Fault::new(FaultKind::Variant(Variant::HexobanRows), Span::default()));
        if let Some(mut fault) = evidence.or_else(rows) {
            if fault.span == Span::default() {
                fault.span = self.parsed.map.top();
            }
            self.parsed.faults.push(fault);
        }
    }
}

#[test]
fn invalid_characters_move_with_a_transformed_board() {
    let document = crate::Document::parse("a.xsb", "#######\n#@x$.y#\n#     #\n#######\n");
    let mut level = document.level(0);
    level.transform(Symmetry::MIRROR);
    assert_eq!(level.rows()[1], "#y.$x@#");
}
