//! Everything that can be said of a board without a search, as plain lists of cells.

use super::bitboard::Bitboards;
use super::bitboard::grid::with_storage;
use super::bitboard::set::{Bits, Storage};
use super::deadlock::analysis::{Analysis, Deadlocks};
use super::deadlock::frozen::{Anchors, bordering};
use super::enclosure;
use super::fingerprint::Fingerprint;
use crate::board::{Board, Cell, Tile};

/// The floor put round an open board: one ring for a box that is pushed out, and one for the player
/// to push it back in from. More would change nothing.
const MARGIN: usize = 2;

/// How many there are of each thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) players: usize,
    pub(crate) boxes: usize,
    pub(crate) goals: usize,
    pub(crate) boxes_off_goal: usize,
    /// Unreadable cells, each of which may have been meant as anything.
    pub(crate) unknown: usize,
}

impl Counts {
    pub(crate) fn of(board: &Board) -> Self {
        Self {
            players: board.count(Tile::has_player),
            boxes: board.count(Tile::has_box),
            goals: board.count(Tile::has_goal),
            boxes_off_goal: board.count(|tile| tile == Tile::Box),
            unknown: board.count(|tile| tile == Tile::Unknown),
        }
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
        with_storage!(board, S => Self::of_bitboards(board, &Bitboards::<S>::of(board)))
    }

    fn of_bitboards<S: Storage>(board: &Board, bitboards: &Bitboards<S>) -> Self {
        let Bitboards { grid, players, unknown, .. } = bitboards;
        let mut facts = Self::default();
        let area = Area::of(bitboards, &bitboards.walls);
        if unknown.is_empty() {
            let held = bordering(grid, &area.cells, &area.frozen);
            facts.fingerprint =
                Fingerprint::of(board, bitboards, &(held | &area.cells | &bitboards.unfinished() | players));
        }
        if players.first() != players.last() {
            let first = players.first().map_or_else(|| grid.empty(), |player| grid.only(player));
            facts.players_apart = !(players - &grid.flood(first, &area.cells)).is_empty();
        }
        if area.cells.intersects(&bitboards.rim) {
            // An unreadable cell is taken for a wall here, and for a goal in the deadlock tests.
            let tight = Area::of(bitboards, &(&bitboards.walls | unknown));
            if tight.cells.intersects(&bitboards.rim) {
                let cells = |opening: &Vec<usize>| opening.iter().map(|&index| grid.cell(index)).collect();
                facts.openings = enclosure::find(bitboards, &tight.cells, &tight.seeds).iter().map(cells).collect();
            }
        }
        facts.deadlocks = Analysis::of(bitboards, 0).deadlocks(&area).unwrap_or_else(|| {
            let wider = board.surrounded(MARGIN);
            let bitboards = Bitboards::<Vec<_>>::of(&wider);
            Analysis::of(&bitboards, MARGIN).deadlocks(&Area::of(&bitboards, &bitboards.walls)).unwrap_or_default()
        });
        facts
    }
}

/// The cells that the player could reach if every box that is not frozen were taken away.
pub(crate) struct Area<S> {
    pub(crate) cells: Bits<S>,
    pub(crate) frozen: Bits<S>,
    /// The players or, without one, a piece in each room that holds the most pieces.
    pub(super) seeds: Bits<S>,
}

impl<S: Storage> Area<S> {
    pub(crate) fn of(bitboards: &Bitboards<S>, walls: &Bits<S>) -> Self {
        let frozen = Anchors::of_walls(&bitboards.grid, walls).frozen(&bitboards.grid, &bitboards.boxes);
        let open = &bitboards.floor - walls - &frozen;
        let seeds =
            if bitboards.players.is_empty() { busiest_rooms(bitboards, &open) } else { bitboards.players.clone() };
        Self { cells: bitboards.grid.flood(seeds.clone(), &open), frozen, seeds }
    }
}

/// Rooms that tie are all taken, and all that touch the rim count as one, so that neither the board's
/// orientation nor the floor around it decides.
fn busiest_rooms<S: Storage>(bitboards: &Bitboards<S>, open: &Bits<S>) -> Bits<S> {
    let pieces = bitboards.unfinished();
    let outside = bitboards.grid.flood(open & &bitboards.rim, open);
    let outer_pieces = (&outside & &pieces).len();
    let mut rooms = bitboards.grid.components(open);
    rooms.iter_mut().for_each(|room| room.retain(|&cell| pieces.contains(cell)));
    rooms.retain(|room| !room.is_empty());
    let count = |room: &Vec<usize>| if outside.contains(room[0]) { outer_pieces } else { room.len() };
    let most = rooms.iter().map(count).max();
    let mut seeds = bitboards.grid.empty();
    for room in rooms.iter().filter(|room| Some(count(room)) == most) {
        seeds.insert(room[0]);
    }
    seeds
}
