//! Filling the floor that has no part in a level. The solution still wins, and more walls allow no shorter one.

use crate::analysis::{Terrain, terrain};
use crate::board::{Board, Cell, Direction, Puzzle, Step, Tile};

/// Keeps the cells that `steps` use and those beside them, which give room for mistakes, but no unused dead end.
pub(super) fn without_unused_floor(puzzle: &Puzzle, steps: &[Step]) -> Board {
    let mut board = puzzle.board().clone();
    let stride = board.stride();
    let index = |cell: Cell| cell.row() * stride + cell.column();
    let mut is_used: Vec<bool> = board.tiles().iter().map(|tile| !matches!(tile, Tile::Floor | Tile::Wall)).collect();
    let mut position = puzzle.start();
    for step in steps {
        let ahead = position
            .step(step.direction())
            .is_ok_and(|is_push| is_push)
            .then(|| position.player().toward(step.direction()));
        for cell in ahead.flatten().into_iter().chain([position.player()]) {
            is_used[index(cell)] = true;
        }
    }
    let mut unused = board.cells_where(|tile| tile == Tile::Floor);
    unused.retain(|&cell| !is_used[index(cell)]);
    let is_near_use = |cell: Cell| {
        let around = |middle: usize| middle - 1..=middle + 1;
        around(cell.row()).any(|row| around(cell.column()).any(|column| is_used[index(Cell::new(row, column))]))
    };
    let is_dead_end = |board: &Board, cell| {
        Direction::ALL.iter().filter(|&&side| board.beside(cell, side) == Tile::Wall).count() >= 3
    };
    while let Some(next) = unused.iter().position(|&cell| !is_near_use(cell) || is_dead_end(&board, cell)) {
        fill(&mut board, unused.swap_remove(next));
    }
    let terrain = terrain(&board);
    unused.into_iter().filter(|&cell| terrain[index(cell)] == Terrain::Outside).for_each(|cell| fill(&mut board, cell));
    board
}

fn fill(board: &mut Board, cell: Cell) {
    board.row_mut(cell.row())[cell.column()] = Tile::Wall;
}
