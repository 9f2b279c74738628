//! The eight ways to turn and mirror a board.

use super::{Board, Cell, Direction, Step};

/// A left-right mirroring, or none, followed by quarter turns clockwise. The default changes nothing.
///
/// ```
/// use sokotool::{Board, Direction, Step, Symmetry};
///
/// let board: Board = "#####\n#@$.#\n#####".parse()?;
/// let mirror = Symmetry::MIRROR;
/// assert!(mirror.is_mirrored() && mirror.quarter_turns() == 0);
/// assert_eq!(mirror.apply_to_board(&board).rows()[1], "#.$@#");
/// assert_eq!(mirror.apply_to_step(Step::push(Direction::Right)).letter(), 'L');
/// # Ok::<(), sokotool::InvalidBoard>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    pub(crate) mirrored: bool,
    pub(crate) turns: u8,
}

impl Symmetry {
    /// Swaps left and right.
    pub const MIRROR: Self = Self { mirrored: true, turns: 0 };

    /// This symmetry, followed by `quarter_turns` more turns clockwise.
    ///
    /// ```
    /// assert_eq!(sokotool::Symmetry::default().turned(3).turned(2).quarter_turns(), 1);
    /// ```
    #[must_use]
    pub const fn turned(self, quarter_turns: u8) -> Self {
        Self { turns: (self.turns + quarter_turns % 4) % 4, ..self }
    }

    /// The four turns, then the four turns of the mirror image.
    pub fn all() -> [Self; 8] {
        std::array::from_fn(|index| Self { mirrored: index >= 4, turns: index as u8 % 4 })
    }

    /// Whether left and right are swapped before the turns.
    pub fn is_mirrored(self) -> bool {
        self.mirrored
    }

    /// The quarter turns clockwise, from 0 to 3.
    pub fn quarter_turns(self) -> u8 {
        self.turns
    }

    pub(crate) fn apply_to_direction(self, direction: Direction) -> Direction {
        let mirrored = if self.mirrored { 4 - direction as usize } else { direction as usize };
        Direction::ALL[(mirrored + usize::from(self.turns)) % 4]
    }

    /// The step that does on the turned board what `step` does on the original.
    pub fn apply_to_step(self, step: Step) -> Step {
        Step::walk(self.apply_to_direction(step.direction())).with_push(step.is_push())
    }

    /// The symmetry that, followed by `other`, does what this one does.
    pub(crate) fn before(self, other: Self) -> Self {
        let agrees = |first: &Self| {
            Direction::ALL.iter().all(|&direction| {
                other.apply_to_direction(first.apply_to_direction(direction)) == self.apply_to_direction(direction)
            })
        };
        Self::all().into_iter().find(agrees).unwrap_or_default()
    }

    /// Whether the bottom row comes first afterwards, as a row or a column.
    pub(crate) fn reverses_rows(self) -> bool {
        matches!(self.turns, 1 | 2)
    }

    /// Whether the last column comes first afterwards, as a column or a row.
    pub(crate) fn reverses_columns(self) -> bool {
        self.mirrored != (self.turns >= 2)
    }

    /// Whether rows become columns.
    pub(crate) fn transposes(self) -> bool {
        self.turns % 2 == 1
    }

    /// Where `cell` of a board of this size ends up.
    pub(crate) fn apply_to_cell(self, cell: Cell, width: usize, height: usize) -> Cell {
        let row = if self.reverses_rows() { height - 1 - cell.row() } else { cell.row() };
        let column = if self.reverses_columns() { width - 1 - cell.column() } else { cell.column() };
        if self.transposes() { Cell::new(column, row) } else { Cell::new(row, column) }
    }

    /// What becomes of a distance down and right.
    pub(crate) fn apply_to_offset(self, down: i64, right: i64) -> (i64, i64) {
        let down = if self.reverses_rows() { -down } else { down };
        let right = if self.reverses_columns() { -right } else { right };
        if self.transposes() { (right, down) } else { (down, right) }
    }

    /// `board`, mirrored and turned.
    pub fn apply_to_board(self, board: &Board) -> Board {
        let width = board.width();
        let height = board.height();
        let mut turned = if self.transposes() { Board::floor(height, width) } else { Board::floor(width, height) };
        for (cell, tile) in board.cells() {
            let to = self.apply_to_cell(cell, width, height);
            turned.row_mut(to.row())[to.column()] = tile;
        }
        turned
    }

    /// What was done to a board, for messages; `None` if nothing was.
    pub(crate) fn described(self) -> Option<&'static str> {
        let turned = [None, Some("turned 90° clockwise"), Some("turned 180°"), Some("turned 90° anticlockwise")];
        let mirrored = [
            "mirrored left to right",
            "mirrored on its rising diagonal",
            "mirrored top to bottom",
            "mirrored on its falling diagonal",
        ]
        .map(Some);
        (if self.mirrored { mirrored } else { turned })[usize::from(self.turns)]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::{Case, Outcome};
    use crate::format::Document;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_turned_solution_still_wins(
            index in any::<prop::sample::Index>(),
            turns in prop::collection::vec(0..8_usize, 1..4),
        ) {
            let starter = Document::parse("starter.sok", include_str!("../../levels/starter.sok"));
            let mut level = starter.level(index.index(starter.len()));
            turns.into_iter().for_each(|turn| level.transform(Symmetry::all()[turn]));
            let replay = level.puzzle().unwrap().replay(&level.move_lists()[0].steps().unwrap(), Case::Strict);
            prop_assert_eq!(replay.outcome(), Outcome::Solved);
        }
    }
}
