//! The cells in which two arrangements of boxes differ.

/// The most boxes by which a position may differ from the solution.
pub(in crate::optimize) const MAX_DISPLACED: usize = 8;

/// Each displaced box gives two cells: where it is, and where it is missing.
#[derive(Clone, Copy, Default)]
pub(super) struct Difference {
    cells: [u16; 2 * MAX_DISPLACED],
    len: u8,
}

impl Difference {
    #[inline]
    pub(super) fn cells(&self) -> &[u16] {
        &self.cells[..usize::from(self.len)]
    }

    /// The number of displaced boxes.
    #[inline]
    pub(super) fn displaced(&self) -> usize {
        usize::from(self.len / 2)
    }

    #[inline]
    pub(super) fn contains(&self, cell: u16) -> bool {
        self.cells().contains(&cell)
    }

    /// The symmetric difference with `others`, which are distinct. `None` if too many boxes would be displaced.
    #[inline]
    pub(super) fn toggled(&self, others: &[u16]) -> Option<Self> {
        let mut toggled = Self::default();
        let own = self.cells().iter().filter(|cell| !others.contains(cell));
        for &cell in own.chain(others.iter().filter(|&&cell| !self.contains(cell))) {
            *toggled.cells.get_mut(usize::from(toggled.len))? = cell;
            toggled.len += 1;
        }
        Some(toggled)
    }
}
