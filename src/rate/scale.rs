//! The scale from 0 to 100: a weighted sum of the logarithms of the measures.

use std::fmt;

use super::Measures;

/// The binary digits of a logarithm after its point.
const FRACTION_BITS: u32 = 10;
/// The solver's work says little until a level takes more than this.
const ORDINARY_WORK: u64 = 100_000;

/// In tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Difficulty(u16);

impl Difficulty {
    /// For a level that was not solved. Every other is below it.
    pub(crate) const TOP: Self = Self(1000);

    pub(crate) fn of(measures: &Measures) -> Self {
        // The weights are in quarters.
        let terms = [
            (6, log2(measures.forward_positions)),
            (4, log2(measures.backward_positions)),
            (12, log2(measures.moves as u64)),
            (3, log2(1 + measures.detour as u64)),
            (3, log2(measures.box_changes as u64)),
            (8, log2(measures.work).saturating_sub(log2(ORDINARY_WORK))),
        ];
        let sum: u64 = terms.into_iter().map(|(weight, logarithm)| weight * logarithm).sum();
        let tenths = (10 * sum / 4) >> FRACTION_BITS;
        Self(tenths.min(u64::from(Self::TOP.0) - 1) as u16)
    }

    /// `None` off the scale.
    pub(crate) fn nearest(number: f64) -> Option<Self> {
        (0.0..=100.0).contains(&number).then(|| Self((number * 10.0).round() as u16))
    }

    pub(crate) fn tenths(self) -> u16 {
        self.0
    }
}

impl From<Difficulty> for f64 {
    fn from(difficulty: Difficulty) -> Self {
        Self::from(difficulty.0) / 10.0
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// The binary logarithm in fixed point, by repeated squaring. That of floating point differs between systems.
fn log2(number: u64) -> u64 {
    const ONE: u128 = 1 << 32;
    let whole = number.max(1).ilog2();
    let mut mantissa = (u128::from(number.max(1)) * ONE) >> whole;
    let mut logarithm = u64::from(whole);
    for _ in 0..FRACTION_BITS {
        mantissa = mantissa * mantissa / ONE;
        logarithm *= 2;
        if mantissa >= 2 * ONE {
            mantissa /= 2;
            logarithm += 1;
        }
    }
    logarithm
}

#[test]
fn the_logarithm_is_rounded_down_to_its_last_digit() {
    for number in [1, 2, 3, 10, 1000, 32_767, 20_000_000, u64::MAX / 3] {
        assert_eq!(log2(number), ((number as f64).log2() * 1024.0) as u64, "{number}");
    }
}
