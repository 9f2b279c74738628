//! Where a set of cells keeps its bits.

use std::hash::Hash;

use num_traits::{AsPrimitive, ConstOne, ConstZero, PrimInt, WrappingAdd};

/// The bits that one operation works on.
pub(crate) trait Word:
    PrimInt + WrappingAdd + ConstZero + ConstOne + From<u64> + AsPrimitive<u64> + Default + Hash + Send + Sync
{
    const BITS: usize = 8 * size_of::<Self>();
    /// The number of 64-bit parts of a word; 64 bits are the native size.
    const LIMBS: usize = Self::BITS / 64;

    /// The limb that holds bits `64 * index` and up, where `index` counts through all words of a set.
    #[inline(always)]
    fn limb(self, index: usize) -> u64 {
        if index.is_multiple_of(Self::LIMBS) { self.as_() } else { (self >> (Self::BITS - 64)).as_() }
    }
}

impl Word for u64 {}
impl Word for u128 {}

/// The words of a set: inline for boards that fit, else on the heap.
pub(crate) trait Storage:
    Clone + Eq + Hash + AsRef<[Self::Word]> + AsMut<[Self::Word]> + Send + Sync + 'static
{
    type Word: Word;

    /// The number of words, if the type fixes it.
    const WORDS: Option<usize>;
    /// Whether this is [`Inner8x8`].
    const IS_8X8: bool = false;

    fn zeroed(words: usize) -> Self;
}

impl<const N: usize> Storage for [u128; N] {
    type Word = u128;

    const WORDS: Option<usize> = Some(N);

    fn zeroed(_: usize) -> Self {
        [0; N]
    }
}

impl Storage for Vec<u128> {
    type Word = u128;

    const WORDS: Option<usize> = None;

    fn zeroed(words: usize) -> Self {
        vec![0; words]
    }
}

/// The cells inside the solid outer wall of a board of at most 10 by 10, a row to a byte as in chess programs.
///
/// Data sets consist of such boards, and a set then fits one register. The outer wall has no bits, and no spare
/// column separates the rows, so only [`Grid`](super::grid::Grid) can say which cells are neighbours.
pub(crate) type Inner8x8 = [u64; 1];

impl Storage for Inner8x8 {
    type Word = u64;

    const WORDS: Option<usize> = Some(1);
    const IS_8X8: bool = true;

    fn zeroed(_: usize) -> Self {
        [0]
    }
}

/// Evaluates `$body` with `$storage` as the smallest [`Storage`] that holds all of `$board`.
///
/// `$body` is compiled once for each size in words, so only code that runs for long should name more sizes.
macro_rules! with_storage {
    ($board:expr, $storage:ident => $body:expr) => {
        with_storage!($board, $storage in [1, 2, 4] => $body)
    };
    ($board:expr, $storage:ident in [$($size:literal),+] => $body:expr) => {
        match $crate::analysis::bitboard::storage::inline_words($board) {
            $(Some(words) if words <= $size => {
                type $storage = [u128; $size];
                $body
            })+
            _ => {
                type $storage = Vec<u128>;
                $body
            }
        }
    };
}
pub(crate) use with_storage;

/// The words that `board` needs, if every neighbour of a cell is less than half a word away.
pub(crate) fn inline_words(board: &crate::board::Board) -> Option<usize> {
    (board.stride() < 63).then(|| board.tiles().len().div_ceil(u128::BITS as usize))
}
