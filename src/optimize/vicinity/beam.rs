//! The positions that wait to be expanded in one layer.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::difference::{Difference, MAX_DISPLACED};
use super::guide::BoxStep;

/// A position, as its difference from the guide's position in some layer.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// An estimate of how much worse than the guide a solution through here is. The least comes first.
    pub(super) excess: i32,
    pub(super) moves: u32,
    pub(super) pushes: u32,
    /// The expanded node that it comes from, and the step from there.
    pub(super) parent: u32,
    pub(super) step: BoxStep,
    pub(super) player: u16,
    /// The hash of the boxes, relative to the first layer.
    pub(super) hash: u64,
    pub(super) difference: Difference,
}

impl Ord for Candidate {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.excess.cmp(&self.excess)
    }
}

impl PartialOrd for Candidate {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.excess == other.excess
    }
}

impl Eq for Candidate {}

/// For each number of displaced boxes, how many positions a layer may expand.
pub(in crate::optimize) type Widths = [usize; MAX_DISPLACED + 1];

/// The candidates with one number of displaced boxes. They do not compete with the others, which keeps the beam diverse.
struct Class {
    queue: BinaryHeap<Candidate>,
    /// How many more may be expanded.
    quota: usize,
    /// A candidate with this excess or more would never have its turn.
    cutoff: i32,
}

pub(super) struct Beam([Class; MAX_DISPLACED + 1]);

impl Beam {
    /// Candidates kept for each that may be expanded, since some are repeats or deadlocks.
    const RESERVE: usize = 3;

    pub(super) fn new(widths: &Widths) -> Self {
        Self(widths.map(|quota| Class {
            queue: BinaryHeap::new(),
            quota,
            cutoff: if quota == 0 { i32::MIN } else { i32::MAX },
        }))
    }

    #[inline]
    pub(super) fn admits(&self, displaced: usize, excess: i32) -> bool {
        self.0.get(displaced).is_some_and(|class| excess < class.cutoff)
    }

    /// Returns the bytes by which the beam has grown.
    #[inline]
    pub(super) fn push(&mut self, candidate: Candidate) -> usize {
        let class = &mut self.0[candidate.difference.displaced()];
        let capacity = class.queue.capacity();
        class.queue.push(candidate);
        let kept = class.quota.saturating_mul(Self::RESERVE).saturating_add(2);
        if class.queue.len() / 2 > kept {
            let mut candidates = std::mem::take(&mut class.queue).into_vec();
            class.cutoff = candidates.select_nth_unstable_by_key(kept, |candidate| candidate.excess).1.excess;
            candidates.truncate(kept);
            class.queue = candidates.into();
        }
        (class.queue.capacity() - capacity) * size_of::<Candidate>()
    }

    /// The best candidate of the classes that may still expand one.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Candidate> {
        let open = self.0.iter_mut().filter(|class| class.quota > 0 && !class.queue.is_empty());
        open.min_by_key(|class| class.queue.peek().map(|best| best.excess))?.queue.pop()
    }

    #[inline]
    pub(super) fn count_expansion(&mut self, displaced: usize) {
        let class = &mut self.0[displaced];
        class.quota -= 1;
        if class.quota == 0 {
            class.cutoff = i32::MIN;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|class| class.queue.capacity()).sum::<usize>() * size_of::<Candidate>()
    }
}
