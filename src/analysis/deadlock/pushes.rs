//! Where one box can be pushed when it is alone, given the sides of it that the player can get to.

use std::ops::Range;

use super::frozen::Anchors;
use crate::analysis::bitboard::grid::{Grid, Round};
use crate::analysis::bitboard::set::{Bits, Storage, WORD_BITS, Word};
use crate::board::Direction;

/// For each of [`Direction::ALL`], the cells of a box that has the player on that side.
pub(crate) type Stances<S> = [Bits<S>; 4];

/// The pairs of sides: four that share a corner, then the two that face each other.
const PAIRS: [(usize, usize); 6] = [(0, 1), (1, 2), (2, 3), (0, 3), (0, 2), (1, 3)];

/// `Direction::ALL.map(of)`, which the compiler would not unroll.
#[inline(always)]
pub(crate) fn each_side<T>(mut of: impl FnMut(Direction) -> T) -> [T; 4] {
    [of(Direction::Up), of(Direction::Right), of(Direction::Down), of(Direction::Left)]
}

/// How far a box was pushed.
pub(crate) struct Spread {
    /// The wanted cell that it got to.
    pub(crate) found: Option<usize>,
    /// No stance lies outside these words.
    pub(crate) touched: Range<usize>,
    pub(crate) rounds: usize,
}

/// The moves of a lone box through `open`, which has no cell on the rim unless any side will do.
pub(crate) struct PushMap<'a, S> {
    pub(crate) grid: &'a Grid<S>,
    pub(crate) open: &'a Bits<S>,
    /// The stances in which both box and player are on open cells.
    possible: Stances<S>,
    /// For each of `PAIRS`, the cells where the player can walk round a box between those sides.
    linked: [Bits<S>; 6],
}

impl<'a, S: Storage> PushMap<'a, S> {
    /// A map that lets the player get to any side of the box.
    pub(crate) fn any_side(grid: &'a Grid<S>, open: &'a Bits<S>) -> Self {
        let possible = each_side(
            #[inline(always)]
            |side| grid.build(|w| open.word(w) & grid.toward(open, w, side)),
        );
        let both = |pair: usize| &possible[PAIRS[pair].0] & &possible[PAIRS[pair].1];
        let linked = [both(0), both(1), both(2), both(3), both(4), both(5)];
        Self { grid, open, possible, linked }
    }

    /// A map that knows where the box itself bars the player's way.
    pub(crate) fn exact(grid: &'a Grid<S>, open: &'a Bits<S>) -> Self {
        let mut map = Self::any_side(grid, open);
        let mut split = grid.empty();
        for w in 0..grid.words() {
            let corners = grid.corners(open, w);
            let [a, b, c, d] = each_side(|pair| map.linked[pair as usize].word(w) & corners[pair as usize]);
            let round = [a | b & c & d, b | a & c & d, c | a & b & d, d | a & b & c, a & b | c & d, b & c | a & d];
            for (linked, &round) in map.linked.iter_mut().zip(&round) {
                split.set_word(w, split.word(w) | linked.word(w) & !round);
                linked.set_word(w, round);
            }
        }
        if !split.is_empty() {
            map.link_round_islands(&split);
        }
        map
    }

    /// Sides with no way between them next to the box may have one round an island of walls.
    /// They have none exactly when one stretch of wall touches the box on both ways round.
    fn link_round_islands(&mut self, split: &Bits<S>) {
        let grid = self.grid;
        let any = |[a, b, c, d]: [Word; 4]| a | b | c | d;
        let all = |[a, b, c, d]: [Word; 4]| a & b & c & d;
        let mut islands = grid.all() - self.open;
        let mut known = self.open | &islands;
        grid.fixpoint(|w| {
            let enclosed = all(grid.sides(&known, w)) & all(grid.corners(&known, w));
            known.set_word(w, self.open.word(w) | islands.word(w) & enclosed & known.word(w))
        });
        islands &= &known;
        if islands.is_empty() {
            return;
        }
        // Stretch 0 is the outer wall.
        let mut stretch = vec![0_u32; grid.size()];
        for (group, label) in grid.diagonal_components(&islands).iter().zip(1..) {
            group.iter().for_each(|&cell| stretch[cell] = label);
        }
        let near = grid.build(|w| split.word(w) & (grid.touching(&islands, w) | any(grid.corners(&islands, w))));
        for cell in near.iter() {
            let ring = grid.ring().map(|offset| {
                let neighbour = cell.wrapping_add_signed(offset);
                (!self.open.contains(neighbour)).then(|| stretch.get(neighbour).copied().unwrap_or(0))
            });
            for (linked, (a, b)) in self.linked.iter_mut().zip(PAIRS) {
                let a = 2 * a;
                let b = 2 * b;
                let both_ways =
                    |wall: &Option<u32>| wall.is_some() && (ring[b..].contains(wall) || ring[..a].contains(wall));
                if ring[a].is_none() && ring[b].is_none() && !ring[a..b].iter().any(both_ways) {
                    linked.insert(cell);
                }
            }
        }
    }

    /// Every stance of a box on one of `cells`.
    pub(crate) fn all_stances(&self, cells: &Bits<S>) -> Stances<S> {
        each_side(|side| &self.possible[side as usize] & cells)
    }

    /// For a lone box on each cell, a side that the player can walk to from `player`.
    pub(crate) fn first_stances(&self, player: &Bits<S>) -> Stances<S> {
        let grid = self.grid;
        let mut stances: Stances<S> = each_side(|_| grid.empty());
        let mut reached = player.clone();
        grid.fixpoint(|w| {
            let unseen = self.open.word(w) & !reached.word(w);
            let mut fresh = 0;
            for (stance, side) in stances.iter_mut().zip(&grid.sides(&reached, w)) {
                stance.set_word(w, stance.word(w) | side & unseen);
                fresh |= side & unseen;
            }
            reached.set_word(w, reached.word(w) | fresh)
        });
        stances
    }

    /// Stores word `w` of each stance, with those that the player can walk round to.
    #[inline(always)]
    fn store(&self, stances: &mut Stances<S>, w: usize, words: [Word; 4]) -> bool {
        let link = |pair: usize, other: usize| words[other] & self.linked[pair].word(w);
        stances[0].set_word(w, words[0] | link(0, 1) | link(3, 3) | link(4, 2))
            | stances[1].set_word(w, words[1] | link(0, 0) | link(1, 2) | link(5, 3))
            | stances[2].set_word(w, words[2] | link(1, 1) | link(2, 3) | link(4, 0))
            | stances[3].set_word(w, words[3] | link(2, 2) | link(3, 0) | link(5, 1))
    }

    /// Grows `stances` by pushing until one has the box on `wanted`.
    #[inline]
    pub(crate) fn push_until(&self, stances: &mut Stances<S>, wanted: &Bits<S>) {
        self.push_from(0..self.grid.words(), stances, wanted);
    }

    /// Like [`PushMap::push_until`] for stances that lie well inside the words `first`. Its time goes with how far it gets.
    #[inline]
    pub(crate) fn push_from(&self, first: Range<usize>, stances: &mut Stances<S>, wanted: &Bits<S>) -> Spread {
        let mut found = None;
        let mut touched = if S::WORDS.is_some() { 0..self.grid.words() } else { first.clone() };
        let rounds = self.grid.fixpoint_from(first, |w| {
            let words = each_side(
                #[inline(always)]
                |side| {
                    let stance = &stances[side as usize];
                    stance.word(w) | self.grid.toward(stance, w, side) & self.open.word(w)
                },
            );
            if S::WORDS.is_none() {
                touched = touched.start.min(w)..touched.end.max(w + 1);
            }
            let changed = self.store(stances, w, words);
            let hits = (words[0] | words[1] | words[2] | words[3]) & wanted.word(w);
            if hits == 0 {
                return changed.into();
            }
            found = Some(w * WORD_BITS + hits.trailing_zeros() as usize);
            Round::Done
        });
        Spread { found, touched, rounds }
    }

    /// The stances from which the box can be pushed onto one of `goals`.
    pub(crate) fn live(&self, goals: &Bits<S>) -> Stances<S> {
        let mut live = self.all_stances(goals);
        self.grid.fixpoint(|w| {
            let words = each_side(
                #[inline(always)]
                |side| live[side as usize].word(w) | self.pushes_into(&live, w, side),
            );
            self.store(&mut live, w, words)
        });
        live
    }

    /// `goals`, and the cells from which the box can be pushed onto one of them.
    pub(crate) fn catchment(&self, goals: &Bits<S>) -> Bits<S> {
        cells_of(&self.live(goals)) | goals
    }

    /// Word `w` of the cells from which a push by a player on `side` ends in one of `stances`.
    #[inline(always)]
    fn pushes_into(&self, stances: &Stances<S>, w: usize, side: Direction) -> Word {
        self.grid.toward(&stances[side as usize], w, side.opposite()) & self.possible[side as usize].word(w)
    }

    /// An axis along which no push leaves the box `live` holds it as surely as a wall.
    pub(crate) fn anchors(&self, live: &Stances<S>) -> Anchors<S> {
        let [up, right, down, left] = each_side(
            #[inline(always)]
            |side| self.grid.build(|w| self.pushes_into(live, w, side)),
        );
        let axis = |a: &Bits<S>, b: &Bits<S>| self.grid.build(|w| !(a.word(w) | b.word(w)));
        Anchors { horizontal: axis(&left, &right), vertical: axis(&up, &down) }
    }
}

/// The cells that have a box in any of `stances`.
pub(crate) fn cells_of<S: Storage>([up, right, down, left]: &Stances<S>) -> Bits<S> {
    up | right | down | left
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::bitboard::Bitboards;
    use crate::board::{Board, Tile};

    fn links_match_floods<S: Storage>(board: &Board) {
        let Bitboards { grid, floor, .. } = Bitboards::<S>::of(board);
        let map = PushMap::exact(&grid, &floor);
        for cell in floor.iter() {
            let rest = &floor - &grid.only(cell);
            for (linked, (a, b)) in map.linked.iter().zip(PAIRS) {
                let [from, to] = [a, b].map(|side| grid.next(cell, Direction::ALL[side]));
                let walks = rest.contains(from) && grid.flood(grid.only(from), &rest).contains(to);
                assert_eq!(linked.contains(cell), walks, "sides {a} and {b} of {} in\n{board}", grid.cell(cell));
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn sides_are_linked_exactly_when_the_player_can_walk_round(walls in prop::collection::vec(prop::bool::weighted(0.25), 12 * 14)) {
            let mut board = Board::floor(12, 14);
            for (index, wall) in walls.into_iter().enumerate() {
                let row = index / 12;
                let column = index % 12;
                if wall || row % 13 == 0 || column % 11 == 0 {
                    board.row_mut(row)[column] = Tile::Wall;
                }
            }
            links_match_floods::<[Word; 2]>(&board);
            links_match_floods::<Vec<Word>>(&board);
        }
    }
}
