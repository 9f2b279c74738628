//! What a user of the library can ask about a board.

use super::bitboard::Bitboards;
use super::bitboard::grid::with_storage;
use super::{Facts, Terrain, terrain};
use crate::board::{Board, Cell, Symmetry, Tile};

impl Board {
    /// The cells that the player can walk to without a push, in reading order.
    ///
    /// ```
    /// let board: sokotool::Board = "######\n#@ $.#\n######".parse()?;
    /// let columns: Vec<usize> = board.reach().iter().map(|cell| cell.column()).collect();
    /// assert_eq!(columns, [1, 2]);
    /// # Ok::<(), sokotool::InvalidBoard>(())
    /// ```
    pub fn reach(&self) -> Vec<Cell> {
        with_storage!(self, S => {
            let Bitboards { grid, floor, boxes, players, .. } = Bitboards::<S>::of(self);
            let reach = grid.flood(players, &(floor - &boxes));
            reach.iter().map(|index| grid.cell(index)).collect()
        })
    }

    /// The cells inside the walls from which a box could reach no goal even if it were alone, in reading order.
    ///
    /// ```
    /// let board: sokotool::Board = "######\n#@ $.#\n######".parse()?;
    /// let columns: Vec<usize> = board.dead_squares().iter().map(|cell| cell.column()).collect();
    /// assert_eq!(columns, [1]);
    /// # Ok::<(), sokotool::InvalidBoard>(())
    /// ```
    pub fn dead_squares(&self) -> Vec<Cell> {
        let terrain = terrain(self);
        let is_dead = |cell: &Cell| terrain[cell.row() * self.stride() + cell.column()] == Terrain::Dead;
        self.cells().map(|(cell, _)| cell).filter(is_dead).collect()
    }

    /// The boxes that are part of a deadlock, in reading order. Each is a proof that the board cannot be won; a board
    /// without any may still be lost, as [`check`](crate::check) may show by other rules, or else a search.
    ///
    /// ```
    /// let board: sokotool::Board = "#####\n#$ .#\n# @ #\n#####".parse()?;
    /// assert_eq!(board.deadlocked_boxes()[0].to_string(), "row 2, column 2");
    /// # Ok::<(), sokotool::InvalidBoard>(())
    /// ```
    pub fn deadlocked_boxes(&self) -> Vec<Cell> {
        let mut boxes: Vec<Cell> = Facts::of(self).deadlocks.boxes().collect();
        boxes.sort_unstable();
        boxes.dedup();
        boxes
    }

    /// The boxes of a deadlock, which proves that the board cannot be won. The list is empty if the deadlock is a goal
    /// that no box can reach.
    pub(crate) fn deadlock(&self) -> Option<Vec<Cell>> {
        let deadlocks = Facts::of(self).deadlocks;
        let boxes: Vec<Cell> = deadlocks.boxes().collect();
        // A goal that is shut off does no harm where there are more goals than boxes.
        let needs_every_goal = self.count(Tile::has_box) >= self.count(Tile::has_goal);
        (!boxes.is_empty() || deadlocks.is_lost() && needs_every_goal).then_some(boxes)
    }

    /// The simplest symmetry that makes this board play as `other` does, if there is one. As for the rule
    /// `duplicate-level`, decoration does not count, nor where the player stands within walking reach.
    ///
    /// ```
    /// use sokotool::Board;
    ///
    /// let board: Board = "#####\n#@$.#\n#####".parse()?;
    /// let upright: Board = "###\n#@#\n#$#\n#.#\n###".parse()?;
    /// let symmetry = board.symmetry_to(&upright).expect("they play the same");
    /// assert_eq!(symmetry.apply_to_board(&board), upright);
    /// # Ok::<(), sokotool::InvalidBoard>(())
    /// ```
    pub fn symmetry_to(&self, other: &Self) -> Option<Symmetry> {
        let own = Facts::of(self).fingerprint?;
        let theirs = Facts::of(other).fingerprint?;
        (own.hash == theirs.hash).then(|| theirs.symmetry_from(own.orientation))
    }
}
