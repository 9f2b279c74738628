//! A position held as its difference from the start.
//!
//! A level may store thousands of short move lists for a board of a million cells. Playing one, and
//! keeping its end for a finding, must cost what the list costs and not what the board does.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use super::position::{MoveState, Push};
use super::{Board, Cell, Illegal, Position, Puzzle, Step, Tile};

/// Squares that are copied and compared in about the time of one step on an [`Overlay`].
const CELLS_PER_STEP: usize = 256;

/// The cells of a puzzle's start, with those that pushes have written laid over them.
#[derive(Clone, Debug)]
struct Overlay {
    puzzle: Puzzle,
    written: BTreeMap<usize, u8>,
}

impl Index<usize> for Overlay {
    type Output = u8;

    fn index(&self, index: usize) -> &u8 {
        self.written.get(&index).unwrap_or(&self.puzzle.start_ref().cells[index])
    }
}

impl IndexMut<usize> for Overlay {
    fn index_mut(&mut self, index: usize) -> &mut u8 {
        self.written.entry(index).or_insert(self.puzzle.start_ref().cells[index])
    }
}

/// A puzzle after some steps.
#[derive(Clone, Debug)]
pub(crate) struct SparsePosition {
    cells: Overlay,
    state: MoveState,
}

impl SparsePosition {
    /// Takes `steps` from the start of `puzzle`, as [`MoveState::follow`] does.
    #[inline(always)]
    pub(super) fn after(
        puzzle: &Puzzle,
        steps: &[Step],
        on_push: impl FnMut(Push),
        on_wrong_case: impl FnMut(usize),
    ) -> (Self, Result<(), (usize, Illegal)>) {
        let start = puzzle.start_ref();
        let mut state = start.state;
        let mut cells = Overlay { puzzle: puzzle.clone(), written: BTreeMap::new() };
        let stopped = if steps.len() < start.cells.len() / CELLS_PER_STEP {
            state.follow(&mut cells, start.stride, steps, on_push, on_wrong_case)
        } else {
            let mut copy = start.cells.clone();
            let stopped = state.follow(&mut copy[..], start.stride, steps, on_push, on_wrong_case);
            cells.written = differences(&start.cells, &copy);
            stopped
        };
        (Self { cells, state }, stopped)
    }

    fn start_ref(&self) -> &Position {
        self.cells.puzzle.start_ref()
    }

    /// The board before any move.
    pub(crate) fn start_board(&self) -> &Board {
        self.cells.puzzle.board()
    }

    pub(crate) fn player(&self) -> Cell {
        self.start_ref().cell_of(self.state.player)
    }

    pub(crate) fn boxes(&self) -> usize {
        self.start_ref().boxes()
    }

    pub(crate) fn boxes_on_goals(&self) -> usize {
        self.boxes() - self.state.off_goal
    }

    pub(super) fn is_won(&self) -> bool {
        self.state.is_won()
    }

    /// The tile at `cell`; the board is surrounded by floor.
    pub(crate) fn at(&self, cell: Cell) -> Tile {
        if self.start_board().tile(cell.row(), cell.column()).is_none() {
            return Tile::Floor;
        }
        let index = self.start_ref().index_of(cell);
        Tile::from_flags(self.cells[index] | if index == self.state.player { Tile::PLAYER } else { 0 })
    }

    /// The first `most` boxes that are off goal, in reading order.
    pub(crate) fn boxes_off_goal(&self, most: usize) -> Vec<Cell> {
        let written = &self.cells.written;
        let untouched = self.cells.puzzle.indices_off_goal().iter().filter(|index| !written.contains_key(index));
        let pushed = written.iter().filter(|&(_, &flags)| flags == Tile::BOX).map(|(index, _)| index);
        let mut indices: Vec<usize> = untouched.take(most).chain(pushed).copied().collect();
        indices.sort_unstable();
        indices.into_iter().take(most).map(|index| self.start_ref().cell_of(index)).collect()
    }

    /// The whole position, at the cost of a copy of the board.
    pub(super) fn position(&self) -> Position {
        let mut position = self.start_ref().clone();
        position.state = self.state;
        for (&index, &flags) in &self.cells.written {
            position.cells[index] = flags;
        }
        position
    }
}

/// The cells of `new` that differ from `old`. Most blocks are equal, and are compared at once.
fn differences(old: &[u8], new: &[u8]) -> BTreeMap<usize, u8> {
    const BLOCK: usize = 128;
    let blocks = old.chunks(BLOCK).zip(new.chunks(BLOCK)).enumerate();
    let changed = blocks.filter(|(_, (old, new))| old != new);
    let indices = changed.flat_map(|(number, (block, _))| number * BLOCK..number * BLOCK + block.len());
    indices.filter(|&index| old[index] != new[index]).map(|index| (index, new[index])).collect()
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
            let legal = wishes.into_iter().filter(|&direction| position.step(direction).is_ok());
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
    fn a_short_list_on_a_large_board_holds_only_the_cells_that_it_wrote() {
        let replay = room(120).replay(&[Step::push(Direction::Right)], Case::Advice);
        assert_eq!(replay.end().cells.written.len(), 2);
    }
}
