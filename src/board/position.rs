//! Boards that can be played, and the one move rule.

use std::ops::IndexMut;
use std::sync::Arc;

use super::{Board, Cell, Direction, Step, Tile};

/// Why a level cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unplayable {
    /// A row holds a character that is no cell, or could not be decoded.
    #[error("its rows cannot be read")]
    Unreadable,
    /// The level is for another game, such as Hexoban.
    #[error("it is not a Sokoban level")]
    Variant,
    /// There is no player.
    #[error("it has no player")]
    NoPlayer,
    /// There is more than one player.
    #[error("it has more than one player")]
    MultiplePlayers,
    /// There is no box.
    #[error("it has no boxes")]
    NoBoxes,
}

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The player would walk into a wall.
    #[error("the step goes into a wall")]
    Wall,
    /// The box would be pushed into a wall.
    #[error("the step pushes a box into a wall")]
    BoxIntoWall,
    /// The box would be pushed into another box.
    #[error("the step pushes a box into another box")]
    BoxIntoBox,
    /// The player or the box would leave the board.
    #[error("the step leaves the board, or pushes a box off it")]
    OffBoard,
    /// Under [`Case::Strict`](super::Case::Strict), the letter's case is wrong.
    #[error("the step's letter has the wrong case")]
    Case,
}

/// A board with one player, a box and readable rows: all that play needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle(Arc<Shared>);

/// What every replay of a puzzle shares.
#[derive(Debug, PartialEq, Eq)]
struct Shared {
    board: Board,
    position: Position,
    /// The indices of the boxes that are off goal, rising.
    off_goal: Vec<usize>,
}

impl Shared {
    fn of(board: Board, player: Cell) -> Self {
        let stride = board.width() + 2;
        let mut cells = vec![OUTSIDE; stride * (board.height() + 2)];
        for (row, line) in cells.chunks_mut(stride).skip(1).take(board.height()).enumerate() {
            for (flags, tile) in line[1..].iter_mut().zip(board.row(row)) {
                *flags = tile.flags() & !Tile::PLAYER;
            }
        }
        let off_goal: Vec<usize> = memchr::memchr_iter(Tile::BOX, &cells).collect();
        let player = (player.row() + 1) * stride + player.column() + 1;
        let state = MoveState { player, off_goal: off_goal.len(), pushes: 0 };
        let position = Position { cells, stride, boxes: board.count(Tile::has_box), state };
        Self { board, position, off_goal }
    }
}

impl Puzzle {
    /// Checks that `board` can be played.
    pub fn new(board: Board) -> Result<Self, Unplayable> {
        if board.count(|tile| tile == Tile::Unknown) > 0 {
            return Err(Unplayable::Unreadable);
        }
        match board.cells_where(Tile::has_player)[..] {
            [] => Err(Unplayable::NoPlayer),
            [_] if board.count(Tile::has_box) == 0 => Err(Unplayable::NoBoxes),
            [player] => Ok(Self(Arc::new(Shared::of(board, player)))),
            _ => Err(Unplayable::MultiplePlayers),
        }
    }

    /// The board before any move.
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// The position before any move.
    pub fn start(&self) -> Position {
        self.start_ref().clone()
    }

    /// [`Puzzle::start`] without the copy.
    pub(super) fn start_ref(&self) -> &Position {
        &self.0.position
    }

    /// The indices of the boxes that start off goal, rising.
    pub(super) fn indices_off_goal(&self) -> &[usize] {
        &self.0.off_goal
    }
}

/// Marks the ring of cells around the board.
const OUTSIDE: u8 = 0x80;

/// The player's place and the counts of a position, kept apart from its cells so that a loop holds them in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MoveState {
    pub(super) player: usize,
    pub(super) off_goal: usize,
    pushes: usize,
}

impl MoveState {
    /// The move rule.
    #[inline(always)]
    fn step<S: IndexMut<usize, Output = u8> + ?Sized>(
        &mut self,
        cells: &mut S,
        offset: isize,
    ) -> Result<bool, Illegal> {
        let target = self.player.wrapping_add_signed(offset);
        let ahead = cells[target];
        if ahead & (Tile::WALL | Tile::BOX | OUTSIDE) == 0 {
            self.player = target;
            return Ok(false);
        }
        if ahead & Tile::BOX == 0 {
            return Err(if ahead == OUTSIDE { Illegal::OffBoard } else { Illegal::Wall });
        }
        let beyond = target.wrapping_add_signed(offset);
        let landing = cells[beyond];
        if landing & (Tile::WALL | Tile::BOX | OUTSIDE) != 0 {
            return Err(match landing {
                OUTSIDE => Illegal::OffBoard,
                Tile::WALL => Illegal::BoxIntoWall,
                _ => Illegal::BoxIntoBox,
            });
        }
        cells[target] = ahead & !Tile::BOX;
        cells[beyond] = landing | Tile::BOX;
        self.off_goal = self.off_goal + usize::from(ahead & Tile::GOAL != 0) - usize::from(landing & Tile::GOAL != 0);
        self.pushes += 1;
        self.player = target;
        Ok(true)
    }

    /// Takes `steps` up to the first illegal one. `on_wrong_case` gets the index of each in the wrong case.
    #[inline(always)]
    pub(super) fn follow<S: IndexMut<usize, Output = u8> + ?Sized>(
        &mut self,
        cells: &mut S,
        stride: usize,
        steps: &[Step],
        mut on_push: impl FnMut(Push),
        mut on_wrong_case: impl FnMut(usize),
    ) -> Result<(), (usize, Illegal)> {
        let mut offsets = [0; 256];
        for step in Direction::ALL.into_iter().flat_map(|direction| [Step::walk(direction), Step::push(direction)]) {
            offsets[step.letter() as usize] = step.direction().offset(stride);
        }
        let mut state = *self;
        let result = steps.iter().enumerate().try_for_each(|(index, step)| {
            let offset = offsets[step.letter() as usize];
            let pushed = state.step(cells, offset).map_err(|illegal| (index, illegal))?;
            if pushed {
                let box_move = (state.player, state.player.wrapping_add_signed(offset));
                on_push(Push { index, box_move, wins: state.off_goal == 0 });
            }
            if pushed != step.is_push() {
                on_wrong_case(index);
            }
            Ok(())
        });
        *self = state;
        result
    }

    pub(super) fn is_won(self) -> bool {
        self.off_goal == 0 && self.pushes > 0
    }
}

/// A push that has just been made.
pub(super) struct Push {
    /// Its place in the list.
    pub(super) index: usize,
    /// The box's old and new index, cheaper than cells to compare.
    pub(super) box_move: (usize, usize),
    pub(super) wins: bool,
}

/// A puzzle at some moment of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// Tile flags without the player, inside a ring of `OUTSIDE`.
    pub(super) cells: Vec<u8>,
    pub(super) stride: usize,
    boxes: usize,
    pub(super) state: MoveState,
}

impl Position {
    /// Takes one step, and returns whether it pushed a box. An illegal step changes nothing.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Result<bool, Illegal> {
        self.state.step(&mut self.cells[..], direction.offset(self.stride))
    }

    /// Takes back `step`, which was the last one and has the right case.
    #[cfg(feature = "python")]
    pub(crate) fn take_back(&mut self, step: Step) {
        let offset = step.direction().offset(self.stride);
        let state = &mut self.state;
        if step.is_push() {
            let beyond = state.player.wrapping_add_signed(offset);
            let has_goal = |index: usize| usize::from(self.cells[index] & Tile::GOAL != 0);
            state.off_goal = state.off_goal + has_goal(beyond) - has_goal(state.player);
            state.pushes -= 1;
            self.cells[beyond] &= !Tile::BOX;
            self.cells[state.player] |= Tile::BOX;
        }
        state.player = state.player.wrapping_add_signed(-offset);
    }

    /// Whether a box stands next to the player in `direction`.
    pub(crate) fn faces_box(&self, direction: Direction) -> bool {
        self.cells[self.state.player.wrapping_add_signed(direction.offset(self.stride))] & Tile::BOX != 0
    }

    /// Whether every box is on a goal, after at least one push.
    pub fn is_won(&self) -> bool {
        self.state.is_won()
    }

    /// The number of boxes.
    pub fn boxes(&self) -> usize {
        self.boxes
    }

    /// The number of boxes that stand on a goal.
    pub fn boxes_on_goals(&self) -> usize {
        self.boxes - self.state.off_goal
    }

    /// Where the player stands.
    pub fn player(&self) -> Cell {
        self.cell_of(self.state.player)
    }

    pub(super) fn cell_of(&self, index: usize) -> Cell {
        Cell::new(index / self.stride - 1, index % self.stride - 1)
    }

    pub(super) fn index_of(&self, cell: Cell) -> usize {
        (cell.row() + 1) * self.stride + cell.column() + 1
    }

    /// The board as it stands now.
    pub fn board(&self) -> Board {
        let stride = self.stride;
        let player = self.state.player;
        let mut board = Board::floor(stride - 2, self.cells.len() / stride - 2);
        for row in 0..board.height() {
            for (index, tile) in ((row + 1) * stride + 1..).zip(board.row_mut(row)) {
                *tile = Tile::from_flags(self.cells[index] | if index == player { Tile::PLAYER } else { 0 });
            }
        }
        board
    }
}
