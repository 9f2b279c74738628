//! A position held as its difference from the start.
//!
//! A level may store thousands of short move lists for a board of a million cells. Playing one, and
//! keeping its end for a finding, must cost what the list costs and not what the board does.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use super::position::{Push, Tally};
use super::{Board, Cell, Illegal, Position, Puzzle, Step, Tile};

/// Squares that are copied and compared in about the time of one step on an [`Overlay`].
const SQUARES_PER_STEP: usize = 256;

/// The squares of a puzzle's start, with those that pushes have written laid over them.
#[derive(Clone, Debug)]
struct Overlay {
    puzzle: Puzzle,
    written: BTreeMap<usize, u8>,
}

impl Index<usize> for Overlay {
    type Output = u8;

    fn index(&self, square: usize) -> &u8 {
        self.written.get(&square).unwrap_or(&self.puzzle.origin().squares[square])
    }
}

impl IndexMut<usize> for Overlay {
    fn index_mut(&mut self, square: usize) -> &mut u8 {
        self.written.entry(square).or_insert(self.puzzle.origin().squares[square])
    }
}

/// A puzzle after some steps.
#[derive(Clone, Debug)]
pub(crate) struct SparsePosition {
    squares: Overlay,
    tally: Tally,
}

impl SparsePosition {
    /// Takes `steps` from the start of `puzzle`, as [`Tally::follow`] does.
    #[inline(always)]
    pub(super) fn after(
        puzzle: &Puzzle,
        steps: &[Step],
        on_push: impl FnMut(Push),
        on_miscast: impl FnMut(usize),
    ) -> (Self, Result<(), (usize, Illegal)>) {
        let origin = puzzle.origin();
        let mut tally = origin.tally;
        let mut squares = Overlay { puzzle: puzzle.clone(), written: BTreeMap::new() };
        let stopped = if steps.len() < origin.squares.len() / SQUARES_PER_STEP {
            tally.follow(&mut squares, origin.stride, steps, on_push, on_miscast)
        } else {
            let mut copy = origin.squares.clone();
            let stopped = tally.follow(&mut copy[..], origin.stride, steps, on_push, on_miscast);
            squares.written = differences(&origin.squares, &copy);
            stopped
        };
        (Self { squares, tally }, stopped)
    }

    fn origin(&self) -> &Position {
        self.squares.puzzle.origin()
    }

    /// The board before any move.
    pub(crate) fn first_board(&self) -> &Board {
        self.squares.puzzle.board()
    }

    pub(crate) fn player(&self) -> Cell {
        self.origin().cell_of(self.tally.player)
    }

    pub(crate) fn boxes(&self) -> usize {
        self.origin().boxes()
    }

    pub(crate) fn boxes_on_goals(&self) -> usize {
        self.boxes() - self.tally.off_goal
    }

    pub(super) fn is_won(&self) -> bool {
        self.tally.is_won()
    }

    /// The tile at `cell`; the board is surrounded by floor.
    pub(crate) fn at(&self, cell: Cell) -> Tile {
        if self.first_board().tile(cell.row(), cell.column()).is_none() {
            return Tile::Floor;
        }
        let square = self.origin().square_of(cell);
        Tile::from_flags(self.squares[square] | if square == self.tally.player { Tile::PLAYER } else { 0 })
    }

    /// The first `most` boxes that are off goal, in reading order.
    pub(crate) fn boxes_off_goal(&self, most: usize) -> Vec<Cell> {
        let written = &self.squares.written;
        let untouched = self.squares.puzzle.squares_off_goal().iter().filter(|square| !written.contains_key(square));
        let pushed = written.iter().filter(|&(_, &flags)| flags == Tile::BOX).map(|(square, _)| square);
        let mut squares: Vec<usize> = untouched.take(most).chain(pushed).copied().collect();
        squares.sort_unstable();
        squares.into_iter().take(most).map(|square| self.origin().cell_of(square)).collect()
    }

    /// The whole position, at the cost of a copy of the board.
    pub(super) fn position(&self) -> Position {
        let mut position = self.origin().clone();
        position.tally = self.tally;
        for (&square, &flags) in &self.squares.written {
            position.squares[square] = flags;
        }
        position
    }
}

/// The squares of `new` that differ from `old`. Most blocks are equal, and are compared at once.
fn differences(old: &[u8], new: &[u8]) -> BTreeMap<usize, u8> {
    const BLOCK: usize = 128;
    let blocks = old.chunks(BLOCK).zip(new.chunks(BLOCK)).enumerate();
    let changed = blocks.filter(|(_, (old, new))| old != new);
    let squares = changed.flat_map(|(index, (block, _))| index * BLOCK..index * BLOCK + block.len());
    squares.filter(|&square| old[square] != new[square]).map(|square| (square, new[square])).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::{Case, Direction};

    /// A small room at the top of a board with `rows` more rows below it.
    fn room(rows: usize) -> Puzzle {
        let below = format!("|{}", "#".repeat(100)).repeat(rows);
        Puzzle::new(Board::sketch(&format!("--.----|-$-*-$-|--$@$.-|-.-$--#|---.---{below}"))).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_snapshot_shows_what_single_steps_give(
            rows in prop::sample::select(&[0, 120]),
            wishes in prop::collection::vec(prop::sample::select(&Direction::ALL), 0..40),
            most in 0..8_usize,
        ) {
            let puzzle = room(rows);
            let mut position = puzzle.start();
            let legal = wishes.into_iter().filter(|&way| position.step(way).is_ok());
            let steps: Vec<Step> = legal.map(Step::walk).collect();
            let replay = puzzle.replay(&steps, Case::Advice);
            prop_assert_eq!(replay.position(), &position);
            let board = position.board();
            prop_assert!(board.cells().all(|(cell, tile)| replay.end().at(cell) == tile));
            let mut off_goal = board.cells_where(|tile| tile == Tile::Box);
            off_goal.truncate(most);
            prop_assert_eq!(replay.end().boxes_off_goal(most), off_goal);
        }
    }

    #[test]
    fn a_short_list_on_a_large_board_holds_only_the_squares_that_it_wrote() {
        let replay = room(120).replay(&[Step::push(Direction::Right)], Case::Advice);
        assert_eq!(replay.end().squares.written.len(), 2);
    }
}
