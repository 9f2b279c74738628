//! Where one box can be pushed when it is alone, given the sides of it that the player can get to.
//!
//! A stance is the cell of the box together with the side of it that the player is on.

use std::ops::Range;

use num_traits::{ConstZero, PrimInt, Zero};

use super::frozen::BlockedAxes;
use crate::analysis::bitboard::grid::{Grid, Update};
use crate::analysis::bitboard::set::Bits;
use crate::analysis::bitboard::storage::{Storage, Word};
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

/// What a search over the pushes of a lone box found.
pub(crate) struct PushSearch {
    /// The wanted cell that it got to.
    pub(crate) found: Option<usize>,
    /// No stance lies outside these words.
    pub(crate) touched: Range<usize>,
    pub(crate) rounds: usize,
}

/// The moves of a lone box through `open`. Beyond the grid is wall.
pub(crate) struct PushMap<'a, S> {
    pub(crate) grid: &'a Grid<S>,
    pub(crate) open: &'a Bits<S>,
    /// The stances in which both box and player are on open cells.
    possible: Stances<S>,
    /// For each of `PAIRS`, the cells where the player can walk around a box between those sides.
    linked: [Bits<S>; 6],
}

impl<'a, S: Storage> PushMap<'a, S> {
    /// A map that lets the player get to any side of the box.
    pub(crate) fn any_side(grid: &'a Grid<S>, open: &'a Bits<S>) -> Self {
        let possible = each_side(
            #[inline(always)]
            |side| grid.set_of_words(|w| open.word(w) & grid.neighbours_in(open, w, side)),
        );
        let both = |pair: usize| &possible[PAIRS[pair].0] & &possible[PAIRS[pair].1];
        let linked = [both(0), both(1), both(2), both(3), both(4), both(5)];
        Self { grid, open, possible, linked }
    }

    /// A map that knows where the box itself bars the player's way.
    ///
    /// Two sides are disconnected exactly when one wall group touches the box on both arcs between them.
    pub(crate) fn exact(grid: &'a Grid<S>, open: &'a Bits<S>) -> Self {
        let mut map = Self::any_side(grid, open);
        let inside = with_islands(grid, open);
        for w in 0..grid.words() {
            let mut outer_wall = grid.surroundings(&inside, w);
            outer_wall.iter_mut().for_each(|word| *word = !*word);
            map.cut_links(w, outer_wall);
        }
        // An island of one cell cannot touch a box twice.
        let islands = inside - open;
        let larger = grid.set_of_words(|w| islands.word(w) & near(grid, &islands, w));
        if !larger.is_empty() {
            map.cut_links_at_islands(&larger);
        }
        map
    }

    fn cut_links_at_islands(&mut self, islands: &Bits<S>) {
        let grid = self.grid;
        if S::IS_8X8 {
            // In one word, a flood for each island costs less than a list of its cells.
            let mut rest = islands.clone();
            while let Some(first) = rest.first() {
                let mut island = grid.singleton(first);
                grid.fixpoint(|w| island.set_word(w, island.word(w) | rest.word(w) & near(grid, &island, w)));
                self.cut_links(0, grid.surroundings(&island, 0));
                rest -= &island;
            }
            return;
        }
        let mut island = grid.empty();
        for cells in grid.diagonal_components(islands) {
            cells.iter().for_each(|&cell| island.insert(cell));
            let mut done = 0;
            for words in cells.iter().map(|&cell| grid.words_around(cell)) {
                for w in words.start.max(done)..words.end {
                    self.cut_links(w, grid.surroundings(&island, w));
                }
                done = words.end;
            }
            cells.iter().for_each(|&cell| island.remove(cell));
        }
    }

    /// Unlinks the sides that one wall group separates. `wall` is word `w` of its [`Grid::surroundings`].
    #[inline(always)]
    fn cut_links(&mut self, w: usize, wall: [S::Word; 8]) {
        // A cell beside the box that is wall has no link anyway, so each arc is the cells between the two sides.
        let [up, upper_right, right, lower_right, down, lower_left, left, upper_left] = wall;
        let upper_half = upper_left | up | upper_right;
        let right_half = upper_right | right | lower_right;
        let lower_half = lower_right | down | lower_left;
        let left_half = lower_left | left | upper_left;
        let separated = [
            upper_right & (lower_half | left_half),
            lower_right & (left_half | upper_half),
            lower_left & (upper_half | right_half),
            upper_left & (right_half | lower_half),
            right_half & left_half,
            upper_half & lower_half,
        ];
        for (linked, &separated) in self.linked.iter_mut().zip(&separated) {
            linked.set_word(w, linked.word(w) & !separated);
        }
    }

    /// Whether the player can walk from one side of a box on `cell` to another.
    pub(crate) fn are_linked(&self, cell: usize, from: Direction, to: Direction) -> bool {
        let pair = ((from as usize).min(to as usize), (from as usize).max(to as usize));
        PAIRS.iter().zip(&self.linked).any(|(&sides, linked)| sides == pair && linked.contains(cell))
    }

    /// Every stance of a box on one of `cells`.
    pub(crate) fn all_stances(&self, cells: &Bits<S>) -> Stances<S> {
        each_side(|side| &self.possible[side as usize] & cells)
    }

    /// For a lone box on each cell, a side that the player can walk to from `player`.
    pub(crate) fn initial_stances(&self, player: &Bits<S>) -> Stances<S> {
        let grid = self.grid;
        let mut stances: Stances<S> = each_side(|_| grid.empty());
        let mut reached = player.clone();
        grid.fixpoint(|w| {
            let unseen = self.open.word(w) & !reached.word(w);
            let mut fresh = S::Word::ZERO;
            for (stance, &side) in stances.iter_mut().zip(&grid.sides(&reached, w)) {
                stance.set_word(w, stance.word(w) | side & unseen);
                fresh = fresh | side & unseen;
            }
            reached.set_word(w, reached.word(w) | fresh)
        });
        stances
    }

    /// Stores word `w` of each stance, with those that the player can walk around to.
    #[inline(always)]
    fn store(&self, stances: &mut Stances<S>, w: usize, words: [S::Word; 4]) -> bool {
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

    /// Like [`PushMap::push_until`] for stances that lie well inside the words `first`. Takes time in
    /// proportion to the cells reached.
    #[inline(always)]
    pub(crate) fn push_from(&self, first: Range<usize>, stances: &mut Stances<S>, wanted: &Bits<S>) -> PushSearch {
        let mut found = None;
        let mut touched = if S::WORDS.is_some() { 0..self.grid.words() } else { first.clone() };
        let rounds = self.grid.fixpoint_from(first, |w| {
            let words = each_side(
                #[inline(always)]
                |side| {
                    let stance = &stances[side as usize];
                    stance.word(w) | self.grid.neighbours_in(stance, w, side) & self.open.word(w)
                },
            );
            if S::WORDS.is_none() {
                touched = touched.start.min(w)..touched.end.max(w + 1);
            }
            let changed = self.store(stances, w, words);
            let hits = (words[0] | words[1] | words[2] | words[3]) & wanted.word(w);
            if hits.is_zero() {
                return changed.into();
            }
            found = Some(w * S::Word::BITS + hits.trailing_zeros() as usize);
            Update::Done
        });
        PushSearch { found, touched, rounds }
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
    pub(crate) fn cells_reaching(&self, goals: &Bits<S>) -> Bits<S> {
        cells_of(&self.live(goals)) | goals
    }

    /// Word `w` of the cells from which a push by a player on `side` ends in one of `stances`.
    #[inline(always)]
    fn pushes_into(&self, stances: &Stances<S>, w: usize, side: Direction) -> S::Word {
        self.grid.neighbours_in(&stances[side as usize], w, side.opposite()) & self.possible[side as usize].word(w)
    }

    /// An axis is blocked if neither push along it ends in a `live` stance.
    pub(crate) fn blocked_axes(&self, live: &Stances<S>) -> BlockedAxes<S> {
        let [up, right, down, left] = each_side(
            #[inline(always)]
            |side| self.grid.set_of_words(|w| self.pushes_into(live, w, side)),
        );
        let axis = |a: &Bits<S>, b: &Bits<S>| self.grid.set_of_words(|w| !(a.word(w) | b.word(w)));
        BlockedAxes { horizontal: axis(&left, &right), vertical: axis(&up, &down) }
    }
}

/// Word `w` of the cells that meet `set` at a side or a corner.
#[inline(always)]
fn near<S: Storage>(grid: &Grid<S>, set: &Bits<S>, w: usize) -> S::Word {
    grid.surroundings(set, w).iter().fold(S::Word::ZERO, |any, &word| any | word)
}

/// `open` and the islands in it: the wall groups that do not meet the outer wall, even at a corner.
#[inline]
fn with_islands<S: Storage>(grid: &Grid<S>, open: &Bits<S>) -> Bits<S> {
    let mut inside = grid.all();
    grid.fixpoint(|w| {
        let enclosed = grid.surroundings(&inside, w).iter().fold(inside.word(w), |all, &word| all & word);
        inside.set_word(w, open.word(w) | enclosed)
    });
    inside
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
            let rest = &floor - &grid.singleton(cell);
            for (linked, (a, b)) in map.linked.iter().zip(PAIRS) {
                let [from, to] = [a, b].map(|side| grid.next(cell, Direction::ALL[side]));
                let walks = rest.contains(from) && grid.flood(grid.singleton(from), &rest).contains(to);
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
        fn sides_are_linked_exactly_when_the_player_can_walk_around(
            walls in prop::collection::vec(prop::bool::weighted(0.25), 12 * 14),
        ) {
            let mut board = Board::floor(12, 14);
            for (index, wall) in walls.into_iter().enumerate() {
                let row = index / 12;
                let column = index % 12;
                if wall || row % 13 == 0 || column % 11 == 0 {
                    board.row_mut(row)[column] = Tile::Wall;
                }
            }
            links_match_floods::<[u128; 2]>(&board);
            links_match_floods::<Vec<u128>>(&board);
        }
    }
}
