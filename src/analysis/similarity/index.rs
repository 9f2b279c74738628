//! Finding the known shapes that a new one is close to, by geometric hashing.
//!
//! A near copy shares some window with its original, and that window says how to lay one over the other. The rarest
//! windows are tried first and the tries are limited, so a query costs the same however many shapes are known.

use std::cmp::Reverse;

use hashbrown::HashTable;

use super::overlap::{Alignment, Overlap, SideBySide};
use super::shape::{Corner, PIECES, Shape};
use crate::board::Symmetry;
use crate::random::splitmix64;

/// The boxes and goals of one shape whose windows are kept.
const MAX_ANCHORS: usize = 24;
/// The shared windows that one query looks at.
const MAX_TRIES: usize = 1024;
const NONE: u32 = u32::MAX;

/// The windows with one content, as a linked list. Contents are told apart by 32 bits of their hash.
#[derive(Clone, Copy)]
struct Postings {
    hash: u32,
    last: u32,
    len: u32,
}

struct Posting {
    previous: u32,
    shape: u32,
    corner: Corner,
}

#[derive(Default)]
pub(crate) struct Index {
    shapes: Vec<Shape>,
    lists: HashTable<Postings>,
    postings: Vec<Posting>,
}

/// A known shape that is close to the one that was asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    /// Its position among the shapes, in the order of their insertion.
    pub(crate) shape: usize,
    score: u32,
    alignment: Alignment,
}

impl Match {
    /// Rounded down, so that 100 means no difference.
    pub(crate) fn percentage(self) -> u32 {
        self.score / (Overlap::WHOLE / 100)
    }

    /// What was done to the known shape to make the new one.
    pub(crate) fn symmetry(self) -> Symmetry {
        self.alignment.symmetry()
    }
}

fn short_hash(window: u64) -> u32 {
    splitmix64(window) as u32
}

/// Spreads a 32-bit hash over the 64 bits that `HashTable` expects.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Index {
    pub(crate) fn insert(&mut self, shape: Shape) {
        let stride = (shape.pieces as usize).div_ceil(MAX_ANCHORS);
        for (row, column, _) in shape.cells_with(PIECES).step_by(stride) {
            for corner in Corner::around(row, column) {
                let hash = short_hash(shape.window(corner));
                let entry = self.lists.entry(widened(hash), |list| list.hash == hash, |list| widened(list.hash));
                let list = entry.or_insert(Postings { hash, last: NONE, len: 0 }).into_mut();
                let previous = std::mem::replace(&mut list.last, self.postings.len() as u32);
                list.len += 1;
                self.postings.push(Posting { previous, shape: self.shapes.len() as u32, corner });
            }
        }
        self.shapes.push(shape);
    }

    /// The known shapes that are at least `percentage` similar to `shape`, the closest and then the earliest first.
    pub(crate) fn matches(&self, shape: &Shape, percentage: u32) -> Vec<Match> {
        let overlap = Overlap::of(shape);
        let least = percentage * (Overlap::WHOLE / 100);
        let scored = |(known, alignment): (u32, Alignment)| {
            let score = overlap.score(&self.shapes[known as usize], alignment, least)?;
            Some(Match { shape: known as usize, score, alignment })
        };
        let mut matches: Vec<Match> = self.proposals(shape).into_iter().filter_map(scored).collect();
        matches.sort_by_key(|found| (found.shape, Reverse(found.score)));
        matches.dedup_by_key(|found| found.shape);
        matches.sort_by_key(|found| Reverse(found.score));
        matches
    }

    /// The known shapes that share a window with `shape`, each with the alignment that the window suggests.
    fn proposals(&self, shape: &Shape) -> Vec<(u32, Alignment)> {
        let mut shared = Vec::new();
        for (shape, transposes) in [(shape, false), (&shape.transposed(), true)] {
            for corner in shape.cells_with(PIECES).flat_map(|(row, column, _)| Corner::around(row, column)) {
                let hash = short_hash(shape.window(corner));
                let list = self.lists.find(widened(hash), |list| list.hash == hash);
                shared.extend(list.map(|&list| (list, corner, transposes)));
            }
        }
        shared.sort_by_key(|(list, ..)| list.len);
        let of_window = |(list, corner, transposes): (Postings, Corner, bool)| {
            let at = |index: u32| self.postings.get(index as usize);
            let postings = std::iter::successors(at(list.last), move |posting| at(posting.previous));
            postings.map(move |posting| (posting.shape, Alignment::of(corner, posting.corner, transposes)))
        };
        let mut proposals: Vec<_> = shared.into_iter().flat_map(of_window).take(MAX_TRIES).collect();
        proposals.sort_unstable();
        proposals.dedup();
        proposals
    }

    /// `shape` beside the known one that `found` it.
    pub(crate) fn side_by_side(&self, shape: &Shape, found: Match) -> SideBySide {
        SideBySide::of(shape, &self.shapes[found.shape], found.alignment)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Cell};

    const ORIGINAL: &str = "#########|#---#---#|#-$-$-.-#|#-#-##.-#|#@--$-.-#|#########";
    /// With a wall more, a wall less, and a thicker outer wall.
    const COPY: &str = "##########|##########|##-------#|##-$-$-.-#|##-#-##.-#|##@--$-.##|##########";

    fn shape(board: &Board) -> Shape {
        Shape::of(board).unwrap()
    }

    fn index_of(sketches: &[&str]) -> Index {
        let mut index = Index::default();
        sketches.iter().for_each(|rows| index.insert(shape(&Board::sketch(rows))));
        index
    }

    #[test]
    fn a_copy_is_found_in_every_orientation_with_its_differences() {
        let index = index_of(&["#######|#@$--.#|#######", ORIGINAL]);
        for symmetry in Symmetry::all() {
            let board = symmetry.apply_to_board(&Board::sketch(COPY));
            let matches = index.matches(&shape(&board), 85);
            let found: Vec<_> =
                matches.iter().map(|found| (found.shape, found.percentage(), found.symmetry())).collect();
            // 23 of 25 floor cells, and every box and goal.
            assert_eq!(found, [(1, 94, symmetry)]);
            let mut changed = [Cell::new(2, 5), Cell::new(5, 8)].map(|cell| symmetry.apply_to_cell(cell, 10, 7));
            changed.sort();
            assert_eq!(index.side_by_side(&shape(&board), matches[0]).differences_on(&board), changed);
        }
    }

    #[test]
    fn the_closest_comes_first_and_the_threshold_holds() {
        let index = index_of(&[COPY, ORIGINAL]);
        let found = |percentage| -> Vec<_> {
            let matches = index.matches(&shape(&Board::sketch(ORIGINAL)), percentage);
            matches.iter().map(|found| (found.shape, found.percentage())).collect()
        };
        assert_eq!(found(94), [(1, 100), (0, 94)]);
        assert_eq!(found(95), [(1, 100)]);
    }
}
