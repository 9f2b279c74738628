//! Taking a solution from a level to its duplicate.

use crate::analysis::{Facts, Fingerprint};
use crate::board::path_finding::{shortest_walk, walk_lengths};
use crate::board::{Board, Case, Cell, Puzzle, Step, Tile};
use crate::level::{Level, MoveList};
use crate::solve::Solution;

/// A puzzle with the fingerprint by which its duplicates are found.
pub(super) struct Fingerprinted {
    pub(super) puzzle: Puzzle,
    pub(super) fingerprint: Fingerprint,
}

impl Fingerprinted {
    /// `None` for a level that cannot be played.
    pub(super) fn of(level: &Level) -> Option<Self> {
        Some(Self { puzzle: level.puzzle().ok()?, fingerprint: Facts::of(level.board()).fingerprint? })
    }

    /// `list` up to its first win, if it wins.
    pub(super) fn solution(&self, list: &MoveList) -> Option<Solution> {
        Solution::verified(&self.puzzle, &list.steps().ok()?, Case::Advice)
    }

    /// The stored solutions that win.
    pub(super) fn stored(&self, level: &Level) -> Vec<Solution> {
        level.solutions().filter_map(|list| self.solution(list)).collect()
    }

    /// `solution`, which wins `other`, turned to fit this puzzle. If the player starts elsewhere, the shortest walk
    /// leads to the first push. `None` unless the result wins.
    pub(super) fn transfer(&self, solution: &Solution, other: &Self) -> Option<Solution> {
        let symmetry = self.fingerprint.symmetry_from(other.fingerprint.orientation);
        let turned = Puzzle::new(symmetry.apply_to_board(other.puzzle.board())).ok()?;
        let mut steps: Vec<Step> = solution.steps().iter().map(|&step| symmetry.apply_to_step(step)).collect();
        let board = self.puzzle.board();
        let from = first_in_reach(turned.board())?;
        let to = first_in_reach(board)?;
        let shifted = |cell: Cell| {
            let row = (cell.row() + to.row()).checked_sub(from.row())?;
            Some(Cell::new(row, (cell.column() + to.column()).checked_sub(from.column())?))
        };
        let player = self.puzzle.start().player();
        if shifted(turned.start().player())? != player {
            let first_push = steps.iter().position(|step| step.is_push())?;
            let stance = shifted(turned.replay(&steps[..first_push], Case::Strict).position().player())?;
            steps.splice(..first_push, shortest_walk(board, player, stance)?.into_iter().map(Step::walk));
        }
        Solution::verified(&self.puzzle, &steps, Case::Strict)
    }
}

/// The first cell that the player can walk to. It is the same cell of the area in duplicates of one orientation.
fn first_in_reach(board: &Board) -> Option<Cell> {
    let walk_length = walk_lengths(board, *board.cells_where(Tile::has_player).first()?);
    board.cells().map(|(cell, _)| cell).find(|&cell| walk_length(cell).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Symmetry;

    fn fingerprinted(board: Board) -> Fingerprinted {
        Fingerprinted::of(&Level::new(board)).unwrap()
    }

    #[test]
    fn a_solution_fits_every_turn_of_a_decorated_copy() {
        let original = fingerprinted(Board::sketch("#######|#@--$.#|#--####|####"));
        let solution = original.solution(&MoveList::new("drurR")).unwrap();
        for (copy, expected) in [("*#######|##@--$.#|##--####|#####", "drurR"), ("#######|#--@$.#|#--####|####", "R")] {
            for symmetry in Symmetry::all() {
                let copy = fingerprinted(symmetry.apply_to_board(&Board::sketch(copy)));
                let steps = copy.transfer(&solution, &original).unwrap().steps().to_vec();
                assert_eq!(Step::lurd(&steps), MoveList::new(expected).transformed(symmetry).text());
            }
        }
    }
}
