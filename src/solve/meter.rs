//! Keeping searches within their time and memory.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::Cancel;

/// Why a search cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Time,
    Memory,
    Cancelled,
}

/// What all the searches of one level may use between them.
pub(super) struct Allowance<'a> {
    deadline: Option<Instant>,
    cancel: &'a Cancel,
    bytes: usize,
    claimed: AtomicUsize,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(deadline: Option<Instant>, memory_limit: usize, cancel: &'a Cancel) -> Self {
        // The rest is for what the allocator holds back, and for what is too small to count.
        Self { deadline, cancel, bytes: memory_limit / 3 * 2, claimed: AtomicUsize::new(0) }
    }
}

/// Work between two looks at the clock. A unit is about one flood of one word.
const WORK_PER_LOOK: usize = 256;
/// Bytes that are claimed from the allowance at a time.
const LOT: usize = 1 << 14;

/// One search's use of an allowance. Its memory is given back when it is dropped.
pub(super) struct Meter<'a> {
    allowance: &'a Allowance<'a>,
    deadline: Option<Instant>,
    work: usize,
    /// The part of `work` that was done on the side.
    side_work: usize,
    next_look: usize,
    used: usize,
    claimed: usize,
}

impl<'a> Meter<'a> {
    pub(super) fn new(allowance: &'a Allowance<'a>) -> Self {
        Self { allowance, deadline: allowance.deadline, work: 0, side_work: 0, next_look: 0, used: 0, claimed: 0 }
    }

    /// A meter for work that can be left undone, which leaves half of the time for what must follow.
    pub(super) fn sparing(allowance: &'a Allowance<'a>) -> Self {
        let (mut meter, now) = (Self::new(allowance), Instant::now());
        meter.deadline = meter.deadline.map(|deadline| now + deadline.saturating_duration_since(now) / 2);
        meter
    }

    /// All the work so far.
    pub(super) fn work(&self) -> usize {
        self.work
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.work += work;
        if self.work < self.next_look { Ok(()) } else { self.look() }
    }

    /// Runs `task`, unless such tasks have had one part in `share` of the work.
    pub(super) fn on_the_side<T: Default>(
        &mut self,
        share: usize,
        task: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        if self.side_work * share > self.work {
            return Ok(T::default());
        }
        let (before, result) = (self.work, task(self));
        self.side_work += self.work - before;
        result
    }

    #[cold]
    fn look(&mut self) -> Result<(), Halt> {
        self.next_look = self.work + WORK_PER_LOOK;
        if self.allowance.cancel.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) { Err(Halt::Time) } else { Ok(()) }
    }

    /// To be called before `bytes` are allocated. A claim that is refused costs nothing.
    #[inline]
    pub(super) fn claim(&mut self, bytes: usize) -> Result<(), Halt> {
        let used = self.used + bytes;
        if used > self.claimed {
            let (more, most) = (used - self.claimed + LOT, self.allowance.bytes);
            let grant = |claimed: usize| claimed.checked_add(more).filter(|&claimed| claimed <= most);
            self.allowance
                .claimed
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, grant)
                .map_err(|_| Halt::Memory)?;
            self.claimed += more;
        }
        self.used = used;
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.allowance.claimed.fetch_sub(self.claimed, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_is_refused_or_given_back_is_there_for_others() {
        let cancel = Cancel::default();
        let allowance = Allowance::new(None, 3 << 20, &cancel);
        let (mut first, mut second) = (Meter::new(&allowance), Meter::new(&allowance));
        assert_eq!([first.claim(3 << 20), first.claim(1 << 20)], [Err(Halt::Memory), Ok(())]);
        assert_eq!(second.claim(1 << 20), Err(Halt::Memory));
        drop(first);
        assert_eq!(second.claim(1 << 20), Ok(()));
    }
}
