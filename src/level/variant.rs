//! Telling the levels of other games from Sokoban's.

use super::interior::{interior, reaches_edge};
use super::{Fault, FaultKind, Variant};
use crate::board::{Board, Tile};
use crate::source::Span;

/// The words that name games with other grids or other rules. Sokoban itself has been sold under many names, so a name
/// that is not known here proves nothing.
const OTHER_GAMES: &str =
    "hex hexaban hexagonal hexoban interlock multiban octagonal octoban pukoban sokobond sokolor triangular trioban";

/// The fault for a `Game` key that names another game.
pub(crate) fn other_game(game: &str, span: Span) -> Option<Fault> {
    let mut words = game.split(|found: char| !found.is_alphabetic());
    let is_other = words.any(|word| OTHER_GAMES.split(' ').any(|name| word.eq_ignore_ascii_case(name)));
    is_other.then(|| Fault::new(FaultKind::Variant(Variant::Named(game.to_owned())), span))
}

/// Hexoban uses every other character of staggered rows, so its walls close nothing.
pub(crate) fn is_hexoban(board: &Board) -> bool {
    let is_staggered = || {
        let filled = board.cells().filter(|&(_, tile)| tile != Tile::Floor);
        let mut parities = filled.map(|(cell, _)| (cell.row() + cell.column()) % 2);
        parities.next().is_some_and(|first| parities.all(|parity| parity == first))
    };
    board.height() > 0
        && board.row(0).windows(3).any(|cells| cells == [Tile::Wall, Tile::Floor, Tile::Wall])
        && is_staggered()
        && reaches_edge(board, &interior(board))
}
