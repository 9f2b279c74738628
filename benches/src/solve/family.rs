//! Families of levels, which tend to be won or missed for the same reason.

use sokotool::{Board, Cell, Tile};

const HUGE_CELLS: usize = 512;
const MANY_BOXES: usize = 50;

const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const CORNERS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, 1), (1, -1)];

/// A level belongs to the first family that fits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    HugeBoard,
    ManyBoxes,
    /// At least half of the boxes start on goals.
    BoxesOnGoals,
    /// At least half of the boxes touch other boxes only at corners, and at two or more.
    Lattice,
    /// At least three quarters of the goals lie next to another.
    GoalRoom,
    Other,
}

impl Family {
    pub const ALL: [Self; 6] =
        [Self::HugeBoard, Self::ManyBoxes, Self::BoxesOnGoals, Self::Lattice, Self::GoalRoom, Self::Other];

    pub fn of(board: &Board) -> Self {
        let count = |fits: &dyn Fn(Cell, Tile) -> bool| board.cells().filter(|&(cell, tile)| fits(cell, tile)).count();
        let boxes = count(&|_, tile| tile.has_box());
        let on_goals = count(&|_, tile| tile.has_box() && tile.has_goal());
        let in_lattice = count(&|cell, tile| {
            tile.has_box()
                && neighbours(board, cell, SIDES, Tile::has_box) == 0
                && neighbours(board, cell, CORNERS, Tile::has_box) >= 2
        });
        let joined_goals = count(&|cell, tile| tile.has_goal() && neighbours(board, cell, SIDES, Tile::has_goal) > 0);
        if board.width() * board.height() > HUGE_CELLS {
            Self::HugeBoard
        } else if boxes >= MANY_BOXES {
            Self::ManyBoxes
        } else if 2 * on_goals >= boxes {
            Self::BoxesOnGoals
        } else if 2 * in_lattice >= boxes {
            Self::Lattice
        } else if 4 * joined_goals >= 3 * boxes {
            Self::GoalRoom
        } else {
            Self::Other
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::HugeBoard => "Huge boards",
            Self::ManyBoxes => "Many boxes",
            Self::BoxesOnGoals => "Boxes on goals",
            Self::Lattice => "Lattices",
            Self::GoalRoom => "Goal rooms",
            Self::Other => "Other",
        }
    }
}

/// How many of the cells at `offsets` from `cell` have a tile that `fits`.
fn neighbours(board: &Board, cell: Cell, offsets: [(isize, isize); 4], fits: fn(Tile) -> bool) -> usize {
    let tile =
        |(down, right)| board.tile(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?);
    offsets.into_iter().filter_map(tile).filter(|&tile| fits(tile)).count()
}
