//! Where one box can be pushed while the others stand still, and the steps that take it there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::analysis::bitboard::Bitboards;
use crate::analysis::deadlock::pushes::PushMap;
use crate::board::path_finding::{shortest_walk, walk_lengths};
use crate::board::{Board, Cell, Direction, Tile};

/// The pushes of a path, then an estimate of its walking.
type Cost = (u32, u32);

/// A box's cell, and the direction in which the player stands ready to push it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NextPush {
    cell: Cell,
    direction: usize,
}

/// The cheapest way that was found.
#[derive(Clone, Copy)]
struct Arrival {
    cost: Cost,
    before: Option<NextPush>,
}

/// The cheapest path to each place of one box, and each direction to push it in, by Dijkstra's algorithm.
pub(super) struct BoxPaths<'a> {
    board: &'a Board,
    player: Cell,
    start: Cell,
    /// For each cell and direction.
    best: Vec<[Option<Arrival>; 4]>,
}

impl<'a> BoxPaths<'a> {
    /// `None` if `start` holds no box.
    pub(super) fn of(board: &'a Board, player: Cell, start: Cell) -> Option<Self> {
        board.at(start).has_box().then(|| {
            let mut paths = Self { board, player, start, best: vec![[None; 4]; board.tiles().len()] };
            paths.search();
            paths
        })
    }

    /// The cells that the box can be pushed to.
    pub(super) fn targets(&self) -> Vec<Cell> {
        let is_reached = |&cell: &Cell| cell != self.start && self.best[self.index(cell)].iter().any(Option::is_some);
        self.board.cells().map(|(cell, _)| cell).filter(is_reached).collect()
    }

    /// The steps that take the box to `target` with the fewest pushes.
    pub(super) fn steps_to(&self, target: Cell) -> Option<Vec<Direction>> {
        self.board.tile(target.row(), target.column()).filter(|_| target != self.start)?;
        let arrivals = (0..4).map(|direction| NextPush { cell: target, direction });
        let last = arrivals.filter_map(|push| Some((self.entry(push)?.cost, push))).min()?.1;
        let mut path: Vec<NextPush> = std::iter::successors(Some(last), |&push| self.entry(push)?.before).collect();
        path.reverse();

        let mut board = self.board.clone();
        let mut player = self.player;
        let mut steps = Vec::new();
        for pair in path.windows(2).filter(|pair| pair[0].cell != pair[1].cell) {
            let direction = Direction::ALL[pair[0].direction];
            let behind = pair[0].cell.toward(direction.opposite())?;
            if player != behind {
                steps.extend(shortest_walk(&board, player, behind)?);
            }
            steps.push(direction);
            player = pair[0].cell;
            board.row_mut(player.row())[player.column()] = Tile::Floor;
            board.row_mut(pair[1].cell.row())[pair[1].cell.column()] = Tile::Box;
        }
        Some(steps)
    }

    fn search(&mut self) {
        let Bitboards { grid, floor, boxes, .. } = Bitboards::<Vec<u128>>::of(self.board);
        let mut open = floor - &boxes;
        open.insert(self.index(self.start));
        let map = PushMap::exact(&grid, &open);

        let mut queue = BinaryHeap::new();
        let lengths = walk_lengths(self.board, self.player);
        for (index, direction) in Direction::ALL.into_iter().enumerate() {
            if let Some(length) = self.start.toward(direction.opposite()).and_then(&lengths) {
                queue.push(Reverse(((0, length), NextPush { cell: self.start, direction: index }, None)));
            }
        }
        while let Some(Reverse((cost @ (pushes, walking), push, before))) = queue.pop() {
            let index = self.index(push.cell);
            if self.best[index][push.direction].is_some() {
                continue;
            }
            self.best[index][push.direction] = Some(Arrival { cost, before });
            let direction = Direction::ALL[push.direction];
            if let Some(cell) = push.cell.toward(direction).filter(|_| open.contains(grid.next(index, direction))) {
                queue.push(Reverse(((pushes + 1, walking), NextPush { cell, ..push }, Some(push))));
            }
            for (other_index, other) in Direction::ALL.into_iter().enumerate() {
                if other != direction && map.are_linked(index, direction.opposite(), other.opposite()) {
                    let around = if other == direction.opposite() { 4 } else { 2 };
                    let turned = NextPush { direction: other_index, ..push };
                    queue.push(Reverse(((pushes, walking + around), turned, Some(push))));
                }
            }
        }
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row() * self.board.stride() + cell.column()
    }

    fn entry(&self, push: NextPush) -> Option<Arrival> {
        self.best[self.index(push.cell)][push.direction]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, VecDeque};

    use proptest::prelude::*;

    use super::*;
    use crate::board::Puzzle;

    /// The fewest pushes to each cell, by a search over single steps under the move rule.
    fn fewest_pushes(puzzle: &Puzzle, start: Cell) -> BTreeMap<Cell, usize> {
        let mut seen = BTreeMap::new();
        let mut queue = VecDeque::from([(puzzle.start(), start, 0)]);
        let mut fewest = BTreeMap::new();
        while let Some((position, cell, pushes)) = queue.pop_front() {
            if seen.insert((position.player(), cell), ()).is_some() {
                continue;
            }
            fewest.entry(cell).or_insert(pushes);
            for direction in Direction::ALL {
                let mut next = position.clone();
                match next.step(direction) {
                    Ok(false) => queue.push_front((next, cell, pushes)),
                    Ok(true) if next.player() == cell => {
                        queue.push_back((next, cell.toward(direction).unwrap(), pushes + 1));
                    }
                    _ => {}
                }
            }
        }
        fewest.remove(&start);
        fewest
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1000,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_box_gets_wherever_it_can_by_the_fewest_pushes(
            kinds in prop::collection::vec(0..10_usize, 49),
            player in 0..24_usize,
        ) {
            let mut board = Board::floor(7, 7);
            for (index, kind) in kinds.into_iter().enumerate() {
                let obstacle = [Tile::Wall, Tile::Wall, Tile::Box].get(kind).copied();
                board.row_mut(index / 7)[index % 7] = obstacle.unwrap_or(Tile::Floor);
            }
            let start = Cell::new(3, 3);
            board.row_mut(3)[3] = Tile::Box;
            board.row_mut(player / 7)[player % 7] = Tile::Player;
            let puzzle = Puzzle::new(board.clone()).unwrap();
            let paths = BoxPaths::of(&board, puzzle.start().player(), start).unwrap();
            let expected = fewest_pushes(&puzzle, start);
            prop_assert_eq!(paths.targets(), expected.keys().copied().collect::<Vec<_>>());
            for (target, pushes) in expected {
                let mut position = puzzle.start();
                let steps = paths.steps_to(target).unwrap();
                let made = steps.into_iter().filter(|&direction| position.step(direction).unwrap()).count();
                prop_assert_eq!(made, pushes);
                prop_assert!(position.board().at(target).has_box());
            }
        }
    }
}
