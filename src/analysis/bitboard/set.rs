//! Sets of cells, one bit each.

use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

pub(crate) type Word = u128;
pub(crate) const WORD_BITS: usize = Word::BITS as usize;

/// Where a set keeps its words: inline for boards that fit, else on the heap.
pub(crate) trait Storage: Clone + Eq + Hash + AsRef<[Word]> + AsMut<[Word]> + Send + Sync + 'static {
    /// The number of words, if the type fixes it.
    const WORDS: Option<usize>;

    fn zeroed(words: usize) -> Self;
}

impl<const N: usize> Storage for [Word; N] {
    const WORDS: Option<usize> = Some(N);

    fn zeroed(_: usize) -> Self {
        [0; N]
    }
}

impl Storage for Vec<Word> {
    const WORDS: Option<usize> = None;

    fn zeroed(words: usize) -> Self {
        vec![0; words]
    }
}

/// A set of cell indices. Sets that meet in one operation come from the same grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<S>(S);

impl<S: Storage> Bits<S> {
    pub(in crate::analysis) fn zeroed(words: usize) -> Self {
        Self(S::zeroed(words))
    }

    pub(crate) fn words(&self) -> &[Word] {
        self.0.as_ref()
    }

    /// Word `w`, which is empty if it lies off either end.
    #[inline(always)]
    pub(crate) fn word(&self, w: usize) -> Word {
        self.words().get(w).copied().unwrap_or(0)
    }

    /// Stores word `w`, and returns whether it changed.
    #[inline(always)]
    pub(crate) fn set_word(&mut self, w: usize, word: Word) -> bool {
        std::mem::replace(&mut self.0.as_mut()[w], word) != word
    }

    #[inline]
    pub(crate) fn contains(&self, cell: usize) -> bool {
        let word = self.word(cell / WORD_BITS);
        (if cell & 64 == 0 { word as u64 } else { (word >> 64) as u64 }) >> (cell % 64) & 1 != 0
    }

    /// The 64 cells from `first` on, as the bits of a number.
    #[inline]
    pub(crate) fn window(&self, first: usize) -> u64 {
        let half = |index: usize| {
            if index.is_multiple_of(2) { self.word(index / 2) as u64 } else { (self.word(index / 2) >> 64) as u64 }
        };
        ((u128::from(half(first / 64 + 1)) << 64 | u128::from(half(first / 64))) >> (first % 64)) as u64
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: usize) {
        self.0.as_mut()[cell / WORD_BITS] |= 1 << (cell % WORD_BITS);
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: usize) {
        self.0.as_mut()[cell / WORD_BITS] &= !(1 << (cell % WORD_BITS));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    pub(crate) fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn intersects(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).any(|(a, b)| a & b != 0)
    }

    #[inline]
    pub(crate) fn is_subset(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |beyond, (a, b)| beyond | a & !b) == 0
    }

    /// This set with `to` in place of `from`.
    #[inline]
    pub(crate) fn with_move(&self, from: usize, to: usize) -> Self {
        let mut moved = self.clone();
        moved.remove(from);
        moved.insert(to);
        moved
    }

    #[inline]
    pub(crate) fn hash(&self, seed: usize) -> u64 {
        let fold = |hash: u64, half: u64| {
            let product = u128::from(hash ^ half) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        self.words()
            .iter()
            .fold(fold(!0, seed as u64), |hash, &word| fold(fold(hash, word as u64), (word >> 64) as u64))
    }

    pub(crate) fn first(&self) -> Option<usize> {
        self.words()
            .iter()
            .enumerate()
            .find(|(_, word)| **word != 0)
            .map(|(w, word)| w * WORD_BITS + word.trailing_zeros() as usize)
    }

    pub(crate) fn last(&self) -> Option<usize> {
        self.words()
            .iter()
            .enumerate()
            .rfind(|(_, word)| **word != 0)
            .map(|(w, word)| w * WORD_BITS + word.ilog2() as usize)
    }

    pub(crate) fn iter(&self) -> Members<'_> {
        Members { words: self.words(), next_half: 0, half: 0 }
    }
}

/// The members of a set, in rising order. Works in half words, which are the machine's own.
pub(crate) struct Members<'a> {
    words: &'a [Word],
    next_half: usize,
    half: u64,
}

impl Iterator for Members<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.half == 0 {
            let word = *self.words.get(self.next_half / 2)?;
            self.half = if self.next_half.is_multiple_of(2) { word as u64 } else { (word >> 64) as u64 };
            self.next_half += 1;
        }
        let bit = self.half.trailing_zeros() as usize;
        self.half &= self.half - 1;
        Some((self.next_half - 1) * 64 + bit)
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident, $combine:expr) => {
        impl<S: Storage> $assign<&Bits<S>> for Bits<S> {
            #[inline]
            fn $assign_method(&mut self, other: &Self) {
                for (word, &other) in self.0.as_mut().iter_mut().zip(other.words()) {
                    *word = $combine(*word, other);
                }
            }
        }

        impl<S: Storage> $operator<&Bits<S>> for Bits<S> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: &Self) -> Self {
                self.$assign_method(other);
                self
            }
        }

        impl<S: Storage> $operator for &Bits<S> {
            type Output = Bits<S>;

            #[inline]
            fn $method(self, other: Self) -> Bits<S> {
                self.clone().$method(other)
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, Word::bitand);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, Word::bitor);
set_operator!(Sub sub, SubAssign sub_assign, without);

fn without(word: Word, other: Word) -> Word {
    word & !other
}
