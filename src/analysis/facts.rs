//! Everything that can be said of a board without a search, as plain lists of cells.

use super::bitboard::Bitboards;
use super::bitboard::grid::with_storage;
use super::bitboard::set::{Bits, Storage};
use super::deadlock::analysis::{Analysis, Deadlocks};
use super::deadlock::frozen::{BlockedAxes, bordering};
use super::enclosure;
use super::fingerprint::Fingerprint;
use crate::board::{Board, Cell, Tile};

/// The floor put around an open board: one ring for a box that is pushed out, and one for the player
/// to push it back in from. More would change nothing.
const MARGIN: usize = 2;

/// How many there are of each thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceCounts {
    pub(crate) players: usize,
    pub(crate) boxes: usize,
    pub(crate) goals: usize,
    pub(crate) boxes_off_goal: usize,
    /// Unreadable cells, each of which may have been meant as anything.
    pub(crate) unknown: usize,
}

impl PieceCounts {
    pub(crate) fn of(board: &Board) -> Self {
        let [players, boxes, goals, boxes_on_goals, unknown] =
            board.count_flags([Tile::PLAYER, Tile::BOX, Tile::GOAL, Tile::BOX | Tile::GOAL, Tile::UNKNOWN]);
        Self { players, boxes, goals, boxes_off_goal: boxes - boxes_on_goals, unknown }
    }
}

/// What is wrong with a board. Every fact holds whatever its unreadable cells were meant to be.
#[derive(Debug, Default)]
pub(crate) struct Facts {
    /// The players stand in areas that do not meet.
    pub(crate) players_apart: bool,
    /// The groups of cells that let the outside in.
    pub(crate) openings: Vec<Vec<Cell>>,
    pub(crate) deadlocks: Deadlocks,
    /// `None` for a board with unreadable cells or nothing on it.
    pub(crate) fingerprint: Option<Fingerprint>,
}

impl Facts {
    pub(crate) fn of(board: &Board) -> Self {
        if let Some(bitboards) = Bitboards::inner(board) {
            return Self::of_bitboards(board, &bitboards);
        }
        with_storage!(board, S => Self::of_bitboards(board, &Bitboards::<S>::of(board)))
    }

    fn of_bitboards<S: Storage>(board: &Board, bitboards: &Bitboards<S>) -> Self {
        let area = Area::of(bitboards, &bitboards.walls);
        let mut facts = Self {
            fingerprint: area.in_play(bitboards).and_then(|cells| Fingerprint::of(bitboards, &cells, &area.reach)),
            players_apart: are_players_apart(bitboards, &area),
            openings: openings(bitboards, &area),
            deadlocks: Deadlocks::default(),
        };
        if !Analysis::of(bitboards, 0, &mut facts.deadlocks).run(&area) {
            let bitboards = Bitboards::<Vec<u128>>::of(&board.surrounded(MARGIN));
            facts.deadlocks = Deadlocks::default();
            Analysis::of(&bitboards, MARGIN, &mut facts.deadlocks).run(&Area::of(&bitboards, &bitboards.walls));
        }
        facts
    }
}

#[inline(always)]
fn are_players_apart<S: Storage>(bitboards: &Bitboards<S>, area: &Area<S>) -> bool {
    let Bitboards { grid, players, .. } = bitboards;
    let first_of_several = players.first().filter(|&first| Some(first) != players.last());
    first_of_several.is_some_and(|first| !players.is_subset(&grid.flood(grid.singleton(first), &area.cells)))
}

#[inline(always)]
fn openings<S: Storage>(bitboards: &Bitboards<S>, area: &Area<S>) -> Vec<Vec<Cell>> {
    if !area.cells.intersects(&bitboards.rim) {
        return Vec::new();
    }
    // An unreadable cell is taken for a wall here, and for a goal in the deadlock tests.
    let within_unknown = Area::of(bitboards, &(&bitboards.walls | &bitboards.unknown));
    if !within_unknown.cells.intersects(&bitboards.rim) {
        return Vec::new();
    }
    let cells = |opening: &Vec<usize>| opening.iter().map(|&index| bitboards.grid.cell(index)).collect();
    enclosure::find(bitboards, &within_unknown.cells, &within_unknown.seeds).iter().map(cells).collect()
}

/// The cells that the player could reach if every box that is not frozen were taken away.
pub(crate) struct Area<S> {
    pub(crate) cells: Bits<S>,
    pub(crate) frozen: Bits<S>,
    /// Where the players can walk without a push.
    pub(super) reach: Bits<S>,
    /// The players or, without one, a piece in each room that holds the most pieces.
    pub(super) seeds: Bits<S>,
}

impl<S: Storage> Area<S> {
    pub(crate) fn of(bitboards: &Bitboards<S>, walls: &Bits<S>) -> Self {
        let frozen = BlockedAxes::of_walls(&bitboards.grid, walls).frozen(&bitboards.grid, &bitboards.boxes);
        let open = &bitboards.floor - walls - &frozen;
        let seeds = if bitboards.players.is_empty() {
            rooms_with_most_pieces(bitboards, &open)
        } else {
            bitboards.players.clone()
        };
        let reach = bitboards.grid.flood(bitboards.players.clone(), &(&open - &bitboards.boxes));
        Self { cells: bitboards.grid.flood(&seeds | &reach, &open), frozen, reach, seeds }
    }

    /// The cells that are no decoration: the area, the frozen boxes that bound it, and whatever else must move or be
    /// filled. `None` for a board with unreadable cells.
    #[inline(always)]
    pub(super) fn in_play(&self, bitboards: &Bitboards<S>) -> Option<Bits<S>> {
        if !bitboards.unknown.is_empty() {
            return None;
        }
        let frozen = bordering(&bitboards.grid, &self.cells, &self.frozen);
        Some(frozen | &self.cells | &bitboards.unmatched_pieces() | &bitboards.players)
    }
}

/// Rooms that tie are all taken, and all that touch the rim count as one, so that neither the board's
/// orientation nor the floor around it decides.
fn rooms_with_most_pieces<S: Storage>(bitboards: &Bitboards<S>, open: &Bits<S>) -> Bits<S> {
    let pieces = bitboards.unmatched_pieces();
    let with_pieces = bitboards.grid.flood(open & &pieces, open);
    let outside = bitboards.grid.flood(&with_pieces & &bitboards.rim, &with_pieces);
    let outer_pieces = (&outside & &pieces).len();
    let mut rooms = bitboards.grid.components(&with_pieces);
    rooms.iter_mut().for_each(|room| room.retain(|&cell| pieces.contains(cell)));
    let count = |room: &Vec<usize>| if outside.contains(room[0]) { outer_pieces } else { room.len() };
    let most = rooms.iter().map(count).max();
    let mut seeds = bitboards.grid.empty();
    for room in rooms.iter().filter(|room| Some(count(room)) == most) {
        seeds.insert(room[0]);
    }
    seeds
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn walled_boards() -> impl Strategy<Value = Board> {
        let tile = prop_oneof![
            30 => Just(Tile::Floor),
            8 => Just(Tile::Wall),
            2 => Just(Tile::BoxOnGoal),
        ];
        let places = prop::collection::vec((0..8_usize, 0..8_usize), 1..12);
        (3..=8_usize, 3..=8_usize, prop::collection::vec(tile, 64), places).prop_map(
            |(width, height, tiles, places)| {
                let mut board = Board::floor(width + 2, height + 2);
                for row in 0..height + 2 {
                    board.row_mut(row).fill(Tile::Wall);
                }
                for row in 0..height {
                    board.row_mut(row + 1)[1..=width].copy_from_slice(&tiles[8 * row..][..width]);
                }
                let pieces = [Tile::Player].into_iter().chain([Tile::Box, Tile::Goal].into_iter().cycle());
                for ((row, column), piece) in places.into_iter().zip(pieces) {
                    board.row_mut(1 + row % height)[1 + column % width] = piece;
                }
                board
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_facts_do_not_depend_on_the_storage(board in walled_boards()) {
            let inner = Facts::of_bitboards(&board, &Bitboards::inner(&board).unwrap());
            let whole = Facts::of_bitboards(&board, &Bitboards::<[u128; 1]>::of(&board));
            prop_assert_eq!(format!("{inner:?}"), format!("{whole:?}"));
        }
    }
}
