//! Sets of cells, one bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use num_traits::{ConstOne, ConstZero, PrimInt, Zero};

pub(crate) use super::storage::Storage;
use super::storage::Word;

/// A set of cell indices. Sets that meet in one operation come from the same grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<S>(S);

impl<S: Storage> Bits<S> {
    pub(in crate::analysis) fn zeroed(words: usize) -> Self {
        Self(S::zeroed(words))
    }

    pub(crate) fn words(&self) -> &[S::Word] {
        self.0.as_ref()
    }

    /// Word `w`, which is empty if it lies off either end.
    #[inline(always)]
    pub(crate) fn word(&self, w: usize) -> S::Word {
        self.words().get(w).copied().unwrap_or(S::Word::ZERO)
    }

    /// Stores word `w`, and returns whether it changed.
    #[inline(always)]
    pub(crate) fn set_word(&mut self, w: usize, word: S::Word) -> bool {
        std::mem::replace(&mut self.0.as_mut()[w], word) != word
    }

    /// The 64 cells from `64 * index` on.
    #[inline(always)]
    fn limb(&self, index: usize) -> u64 {
        self.word(index / S::Word::LIMBS).limb(index)
    }

    #[inline]
    pub(crate) fn contains(&self, cell: usize) -> bool {
        self.limb(cell / 64) >> (cell % 64) & 1 != 0
    }

    /// The 64 cells from `first` on, as the bits of a number.
    #[inline]
    pub(super) fn window(&self, first: usize) -> u64 {
        ((u128::from(self.limb(first / 64 + 1)) << 64 | u128::from(self.limb(first / 64))) >> (first % 64)) as u64
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: usize) {
        let word = &mut self.0.as_mut()[cell / S::Word::BITS];
        *word = *word | S::Word::ONE << (cell % S::Word::BITS);
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: usize) {
        let word = &mut self.0.as_mut()[cell / S::Word::BITS];
        *word = *word & !(S::Word::ONE << (cell % S::Word::BITS));
    }

    #[inline]
    pub(crate) fn toggle(&mut self, cell: usize) {
        let word = &mut self.0.as_mut()[cell / S::Word::BITS];
        *word = *word ^ S::Word::ONE << (cell % S::Word::BITS);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words().iter().all(Zero::is_zero)
    }

    pub(crate) fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn intersects(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).any(|(&a, &b)| !(a & b).is_zero())
    }

    #[inline]
    pub(crate) fn is_subset(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(S::Word::ZERO, |beyond, (&a, &b)| beyond | a & !b).is_zero()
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
        let fold = |hash: u64, limb: u64| {
            let product = u128::from(hash ^ limb) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let fold_word = |hash, word: &S::Word| (0..S::Word::LIMBS).map(|index| word.limb(index)).fold(hash, fold);
        self.words().iter().fold(fold(!0, seed as u64), fold_word)
    }

    pub(crate) fn first(&self) -> Option<usize> {
        let (w, word) = self.words().iter().enumerate().find(|(_, word)| !word.is_zero())?;
        Some(w * S::Word::BITS + word.trailing_zeros() as usize)
    }

    pub(crate) fn last(&self) -> Option<usize> {
        let (w, word) = self.words().iter().enumerate().rfind(|(_, word)| !word.is_zero())?;
        Some((w + 1) * S::Word::BITS - 1 - word.leading_zeros() as usize)
    }

    pub(crate) fn iter(&self) -> Members<'_, S::Word> {
        Members { words: self.words(), next_limb: 0, limb: 0 }
    }
}

/// The members of a set, in rising order.
pub(crate) struct Members<'a, W> {
    words: &'a [W],
    next_limb: usize,
    limb: u64,
}

impl<W: Word> Iterator for Members<'_, W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.limb == 0 {
            self.limb = self.words.get(self.next_limb / W::LIMBS)?.limb(self.next_limb);
            self.next_limb += 1;
        }
        let bit = self.limb.trailing_zeros() as usize;
        self.limb &= self.limb - 1;
        Some((self.next_limb - 1) * 64 + bit)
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

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, BitAnd::bitand);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, BitOr::bitor);
set_operator!(Sub sub, SubAssign sub_assign, without);

fn without<W: Word>(word: W, other: W) -> W {
    word & !other
}
