//! The geometry of cell sets: neighbours, fixed points and floods.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::ops::Range;

use num_traits::{Bounded, ConstOne, ConstZero, WrappingAdd};

use super::set::Bits;
pub(crate) use super::storage::with_storage;
use super::storage::{Inner8x8, Storage, Word};
use crate::board::{Board, Cell, Direction};

/// The first and the last column of an 8 by 8 grid.
pub(super) const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// Up to this many words, a fixpoint is quicker by sweeps over all of them than by a queue.
const MAX_SWEPT_WORDS: usize = 16;

/// What one round of a fixpoint did to one word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Update {
    Unchanged,
    Changed,
    /// The answer is known; the fixed point is not needed.
    Done,
}

impl From<bool> for Update {
    fn from(changed: bool) -> Self {
        if changed { Self::Changed } else { Self::Unchanged }
    }
}

/// The shape shared by the sets of one board. A cell's index is `row * stride + column`.
#[derive(Clone, Debug)]
pub(crate) struct Grid<S> {
    stride: usize,
    height: usize,
    storage: PhantomData<S>,
}

impl Grid<Inner8x8> {
    pub(super) const INNER: Self = Self { stride: 8, height: 8, storage: PhantomData };
}

impl<S: Storage> Grid<S> {
    /// The grid of a whole board, with a spare column that keeps its rows apart.
    pub(super) fn of(board: &Board) -> Self {
        const { assert!(!S::IS_8X8) };
        Self { stride: board.stride(), height: board.height(), storage: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn stride(&self) -> usize {
        if S::IS_8X8 { 8 } else { self.stride }
    }

    /// One more than the highest cell index.
    pub(crate) fn size(&self) -> usize {
        self.stride * self.height
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> usize {
        S::WORDS.unwrap_or_else(|| self.size().div_ceil(S::Word::BITS))
    }

    /// The row and the column of `index` in this grid.
    #[inline]
    pub(in crate::analysis) fn coordinates(&self, index: usize) -> (usize, usize) {
        // Every index fits 32 bits, in which division is faster.
        let row = (index as u32 / self.stride() as u32) as usize;
        (row, index - row * self.stride())
    }

    /// The steps from one cell to another on an empty board.
    #[inline]
    pub(crate) fn manhattan_distance(&self, a: usize, b: usize) -> usize {
        let (row_a, column_a) = self.coordinates(a);
        let (row_b, column_b) = self.coordinates(b);
        row_a.abs_diff(row_b) + column_a.abs_diff(column_b)
    }

    /// The cell of the board that `index` stands for.
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let (row, column) = self.coordinates(index);
        let outer_wall = usize::from(S::IS_8X8);
        Cell::new(row + outer_wall, column + outer_wall)
    }

    /// The index next to `index`. Off the grid, it is in no set.
    #[inline]
    pub(crate) fn next(&self, index: usize, direction: Direction) -> usize {
        self.neighbour(index, direction.offset(self.stride()))
    }

    /// The index at one of the offsets of [`Grid::ring`].
    #[inline]
    fn neighbour(&self, index: usize, offset: isize) -> usize {
        let neighbour = index.wrapping_add_signed(offset);
        let wraps = S::IS_8X8 && (index % 8).abs_diff(neighbour % 8) > 1;
        if wraps { usize::MAX } else { neighbour }
    }

    #[inline]
    pub(crate) fn empty(&self) -> Bits<S> {
        Bits::zeroed(self.words())
    }

    #[inline]
    pub(crate) fn singleton(&self, index: usize) -> Bits<S> {
        let mut set = self.empty();
        set.insert(index);
        set
    }

    #[inline(always)]
    pub(crate) fn set_of_words(&self, mut word: impl FnMut(usize) -> S::Word) -> Bits<S> {
        let mut set = self.empty();
        for w in 0..self.words() {
            set.set_word(w, word(w));
        }
        set
    }

    /// Every cell of the board, which leaves out the spare column.
    pub(crate) fn all(&self) -> Bits<S> {
        let mut set = self.set_of_words(|w| match self.size().saturating_sub(w * S::Word::BITS) {
            bits if bits < S::Word::BITS => (S::Word::ONE << bits) - S::Word::ONE,
            _ => S::Word::max_value(),
        });
        if !S::IS_8X8 {
            for row in 1..=self.height {
                set.remove(row * self.stride - 1);
            }
        }
        set
    }

    /// Word `w` of the cells whose index plus `distance` is in `set`.
    #[inline(always)]
    fn shift_down(&self, set: &Bits<S>, w: usize, distance: usize) -> S::Word {
        let (w, bits) = match S::WORDS {
            Some(_) => (w, distance % 64),
            None => (w + distance / S::Word::BITS, distance % S::Word::BITS),
        };
        set.word(w) >> bits | set.word(w + 1) << 1 << (S::Word::BITS - 1 - bits)
    }

    /// Word `w` of the cells whose index minus `distance` is in `set`.
    #[inline(always)]
    fn shift_up(&self, set: &Bits<S>, w: usize, distance: usize) -> S::Word {
        let (w, bits) = match S::WORDS {
            Some(_) => (w, distance % 64),
            None => (w.wrapping_sub(distance / S::Word::BITS), distance % S::Word::BITS),
        };
        set.word(w) << bits | set.word(w.wrapping_sub(1)) >> 1 >> (S::Word::BITS - 1 - bits)
    }

    /// `word` without `column` of an 8 by 8 grid, into which a shift has brought the far end of another row.
    #[inline(always)]
    fn without_wrapped(word: S::Word, column: u64) -> S::Word {
        if S::IS_8X8 { word & S::Word::from(!column) } else { word }
    }

    /// Word `w` of the cells whose neighbour in `direction` is in `set`.
    #[inline(always)]
    pub(crate) fn neighbours_in(&self, set: &Bits<S>, w: usize, direction: Direction) -> S::Word {
        match direction {
            Direction::Up => self.shift_up(set, w, self.stride()),
            Direction::Right => Self::without_wrapped(self.shift_down(set, w, 1), LAST_COLUMN),
            Direction::Down => self.shift_down(set, w, self.stride()),
            Direction::Left => Self::without_wrapped(self.shift_up(set, w, 1), FIRST_COLUMN),
        }
    }

    /// Like [`Grid::neighbours_in`] for a set of walls, to which the wall around an 8 by 8 grid belongs.
    #[inline(always)]
    pub(crate) fn walls_in(&self, walls: &Bits<S>, w: usize, direction: Direction) -> S::Word {
        let edge = [0xFF, LAST_COLUMN, 0xFF << 56, FIRST_COLUMN][direction as usize];
        self.neighbours_in(walls, w, direction) | if S::IS_8X8 { edge.into() } else { S::Word::ZERO }
    }

    /// [`Grid::neighbours_in`] for each of [`Direction::ALL`].
    #[inline(always)]
    pub(crate) fn sides(&self, set: &Bits<S>, w: usize) -> [S::Word; 4] {
        [
            self.neighbours_in(set, w, Direction::Up),
            self.neighbours_in(set, w, Direction::Right),
            self.neighbours_in(set, w, Direction::Down),
            self.neighbours_in(set, w, Direction::Left),
        ]
    }

    /// Like [`Grid::neighbours_in`] for the eight cells around a cell, clockwise from the top.
    #[inline(always)]
    pub(crate) fn surroundings(&self, set: &Bits<S>, w: usize) -> [S::Word; 8] {
        let near = self.stride() - 1;
        let far = self.stride() + 1;
        let [up, right, down, left] = self.sides(set, w);
        let upper_right = Self::without_wrapped(self.shift_up(set, w, near), LAST_COLUMN);
        let lower_right = Self::without_wrapped(self.shift_down(set, w, far), LAST_COLUMN);
        let lower_left = Self::without_wrapped(self.shift_down(set, w, near), FIRST_COLUMN);
        let upper_left = Self::without_wrapped(self.shift_up(set, w, far), FIRST_COLUMN);
        [up, upper_right, right, lower_right, down, lower_left, left, upper_left]
    }

    /// Word `w` of the cells that have a neighbour in `set`.
    #[inline(always)]
    pub(crate) fn adjacent_word(&self, set: &Bits<S>, w: usize) -> S::Word {
        let [up, right, down, left] = self.sides(set, w);
        up | right | down | left
    }

    /// The cells of `among` that have a neighbour in `set`.
    #[inline]
    pub(crate) fn adjacent(&self, set: &Bits<S>, among: &Bits<S>) -> Bits<S> {
        self.set_of_words(|w| self.adjacent_word(set, w) & among.word(w))
    }

    /// `set` moved one cell in `direction`.
    #[inline]
    pub(crate) fn shifted(&self, set: &Bits<S>, direction: Direction) -> Bits<S> {
        self.set_of_words(|w| self.neighbours_in(set, w, direction.opposite()))
    }

    /// Whether the neighbours of `cell` in `set` are joined within the eight cells around it, so that `set` stays
    /// connected without it. `cell` is off the rim.
    #[inline]
    pub(crate) fn is_simple_point(&self, set: &Bits<S>, cell: usize) -> bool {
        let (above, level, below) = if S::IS_8X8 {
            let block = self.block(set, (cell / 8) as isize - 1, (cell % 8) as isize - 1);
            (block, block >> 8, block >> 16)
        } else {
            (set.window(cell - self.stride - 1), set.window(cell - 1), set.window(cell + self.stride - 1))
        };
        // Clockwise from the top.
        let ring = (above >> 1 & 3
            | level & 4
            | below << 1 & 8
            | below << 3 & 16
            | below << 5 & 32
            | level << 6 & 64
            | above << 7 & 128) as u8;
        let run_ends = ring & 0b0101_0101 & !(ring.rotate_right(1) & ring.rotate_right(2));
        run_ends & run_ends.wrapping_sub(1) == 0
    }

    /// The number of groups in `set`, less the holes in them, which takes no flood. It is 0 only for an empty set.
    pub(crate) fn euler_characteristic(&self, set: &Bits<S>) -> usize {
        if set.is_empty() {
            return 0;
        }
        let across = self.shifted(set, Direction::Left) & set;
        let [down, squares] = [set, &across].map(|cells| (self.shifted(cells, Direction::Up) & cells).len());
        (set.len() + squares).saturating_sub(across.len() + down).max(1)
    }

    /// The memory that one set takes.
    pub(crate) fn bytes_per_set(&self) -> usize {
        size_of::<Bits<S>>() + if S::WORDS.is_some() { 0 } else { self.words() * size_of::<S::Word>() }
    }

    /// Runs `round` on words until none changes, and returns how many rounds that took.
    ///
    /// A round reads only cells next to its word, and changes bits in one direction only, so a
    /// large board needs a number of rounds that is linear in its size.
    #[inline(always)]
    pub(crate) fn fixpoint<R: Into<Update>>(&self, round: impl FnMut(usize) -> R) -> usize {
        self.fixpoint_from(0..self.words(), round)
    }

    /// The words that hold `cell` and the cells around it.
    pub(crate) fn words_around(&self, cell: usize) -> Range<usize> {
        let first = cell.saturating_sub(self.stride + 1) / S::Word::BITS;
        let last = (cell + self.stride + 1) / S::Word::BITS;
        first..self.words().min(last + 1)
    }

    /// Like [`Grid::fixpoint`], where only the words in `first` can change before any other has.
    #[inline(always)]
    pub(crate) fn fixpoint_from<R: Into<Update>>(
        &self,
        first: Range<usize>,
        mut round: impl FnMut(usize) -> R,
    ) -> usize {
        let words = self.words();
        if words > MAX_SWEPT_WORDS {
            return self.fixpoint_by_queue(first, &mut |w| round(w).into());
        }
        let mut rounds = 0;
        loop {
            let mut changed = false;
            rounds += words;
            for w in 0..words {
                match round(w).into() {
                    Update::Done => return rounds,
                    outcome => changed |= outcome == Update::Changed,
                }
            }
            if !changed {
                return rounds;
            }
        }
    }

    fn fixpoint_by_queue(&self, first: Range<usize>, round: &mut impl FnMut(usize) -> Update) -> usize {
        let words = self.words();
        let row = self.stride / S::Word::BITS;
        let mut queued = vec![false; words];
        queued[first.clone()].fill(true);
        let mut queue: VecDeque<usize> = first.collect();
        let mut rounds = 0;
        while let Some(w) = queue.pop_front() {
            let before = rounds;
            loop {
                rounds += 1;
                match round(w) {
                    Update::Done => return rounds,
                    Update::Unchanged => break,
                    Update::Changed => {}
                }
            }
            if rounds > before + 1 {
                for distance in [1, row.saturating_sub(1), row, row + 1] {
                    for other in [w.wrapping_sub(distance), w + distance] {
                        if other < words && !std::mem::replace(&mut queued[other], true) {
                            queue.push_back(other);
                        }
                    }
                }
            }
            queued[w] = false;
        }
        rounds
    }

    /// `seeds` and all that is joined to them through `open`.
    #[inline]
    pub(crate) fn flood(&self, seeds: Bits<S>, open: &Bits<S>) -> Bits<S> {
        if self.words() > 1 && self.stride < 64 {
            return self.flood_word_by_word(seeds, open);
        }
        let mut reached = seeds;
        self.fixpoint(|w| {
            let old = reached.word(w);
            let open = open.word(w);
            let fresh = (old | self.adjacent_word(&reached, w)) & open;
            // The carry of an addition runs along a whole row of open cells at once.
            let carriers = Self::without_wrapped(open, LAST_COLUMN);
            let carried = carriers.wrapping_add(&Self::without_wrapped(fresh, LAST_COLUMN)) ^ carriers;
            reached.set_word(w, old | fresh | carried & open)
        });
        reached
    }

    /// Fills one word at a time, and steps back whenever that may have given the word before it more to do.
    fn flood_word_by_word(&self, mut reached: Bits<S>, open: &Bits<S>) -> Bits<S> {
        let row = self.stride % 64;
        let mut w = 0;
        while w < self.words() {
            let old = reached.word(w);
            let open = open.word(w);
            let mut fresh = self.adjacent_word(&reached, w) & open & !old;
            let mut cells = old;
            while fresh != S::Word::ZERO {
                cells = cells | fresh | (open.wrapping_add(&fresh) ^ open) & open;
                fresh = (cells << row | cells >> row | cells >> 1) & open & !cells;
            }
            reached.set_word(w, cells);
            let touches_previous = (cells ^ old).limb(0) << (64 - row) != 0;
            w = if touches_previous && w > 0 { w - 1 } else { w + 1 };
        }
        reached
    }

    /// The connected components of `set`, each in rising order.
    pub(crate) fn components(&self, set: &Bits<S>) -> Vec<Vec<usize>> {
        self.components_by(set, &Direction::ALL.map(|side| side.offset(self.stride)))
    }

    /// Like [`Grid::components`], but cells that meet at a corner are connected too.
    pub(crate) fn diagonal_components(&self, set: &Bits<S>) -> Vec<Vec<usize>> {
        self.components_by(set, &self.ring())
    }

    fn components_by(&self, set: &Bits<S>, offsets: &[isize]) -> Vec<Vec<usize>> {
        let mut left = set.clone();
        let mut groups = Vec::new();
        for start in set.iter() {
            if left.contains(start) {
                groups.push(self.take_component(&mut left, start, offsets));
            }
        }
        groups
    }

    /// The offsets of the eight cells around a cell, clockwise from the top.
    pub(crate) fn ring(&self) -> [isize; 8] {
        let row = self.stride as isize;
        [-row, 1 - row, 1, row + 1, row, row - 1, -1, -row - 1]
    }

    fn take_component(&self, left: &mut Bits<S>, start: usize, offsets: &[isize]) -> Vec<usize> {
        left.remove(start);
        let mut group = vec![start];
        let mut done = 0;
        while let Some(&cell) = group.get(done) {
            done += 1;
            for neighbour in offsets.iter().map(|&offset| self.neighbour(cell, offset)) {
                if left.contains(neighbour) {
                    left.remove(neighbour);
                    group.push(neighbour);
                }
            }
        }
        group.sort_unstable();
        group
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::TestRunner;

    use super::*;

    #[test]
    fn a_flood_fills_the_component_of_its_seed() {
        let boards = (2..80_usize, 1..40_usize, prop::collection::vec(prop::bool::weighted(0.62), 80 * 40));
        let outcome = TestRunner::deterministic().run(&boards, |(stride, height, is_open)| {
            let grid = Grid::<Vec<u128>> { stride, height, storage: PhantomData };
            let mut open = grid.empty();
            grid.all().iter().filter(|&cell| is_open[cell]).for_each(|cell| open.insert(cell));
            for component in grid.components(&open) {
                let seed = grid.singleton(component[component.len() / 2]);
                prop_assert_eq!(grid.flood(seed, &open).iter().collect::<Vec<_>>(), component);
            }
            Ok(())
        });
        outcome.unwrap();
    }
}
