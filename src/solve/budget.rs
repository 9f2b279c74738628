//! Counts work and memory, and stops a search at its limits.
//!
//! A unit of work is about one flood fill of one bitboard word.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::task::Poll;
use std::time::{Duration, Instant};

use super::memory::MemoryAccount;
use super::search::{Cancel, Search, Unsolved};

/// False on `wasm32-unknown-unknown`, where reading the clock traps and there are no threads.
pub(crate) const HAS_CLOCK_AND_THREADS: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
/// Converts a time limit to work where there is no clock.
const WORK_PER_MICROSECOND: u128 = 5;
/// The work between two checks of the limits.
const WORK_PER_CHECK: u64 = 256;
/// The spare bytes that a budget reserves with each claim, so that most claims need no atomic operation.
const SPARE_BYTES: usize = 1 << 14;

/// Why a search cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopReason {
    Time,
    Work,
    Memory,
    Cancelled,
}

impl From<StopReason> for Unsolved {
    fn from(reason: StopReason) -> Self {
        match reason {
            StopReason::Time => Self::TimeLimit,
            StopReason::Work => Self::WorkLimit,
            StopReason::Memory => Self::MemoryLimit,
            StopReason::Cancelled => Self::Cancelled,
        }
    }
}

/// When the time limit is reached.
#[derive(Clone, Copy)]
enum Deadline {
    Never,
    At(Instant),
    /// Stands in for the time where there is no clock.
    AfterWork(u64),
}

impl Deadline {
    fn after(time_limit: Duration, has_clock: bool) -> Self {
        if time_limit == Duration::MAX {
            Self::Never
        } else if has_clock {
            Instant::now().checked_add(time_limit).map_or(Self::Never, Self::At)
        } else {
            u64::try_from(time_limit.as_micros() * WORK_PER_MICROSECOND).map_or(Self::Never, Self::AfterWork)
        }
    }

    fn has_passed(self, work: u64) -> bool {
        match self {
            Self::Never => false,
            Self::At(instant) => Instant::now() >= instant,
            Self::AfterWork(limit) => work >= limit,
        }
    }
}

/// The limits that all strategies and threads on one level share, and their total use.
pub(crate) struct SearchLimits {
    deadline: Deadline,
    cancel: Cancel,
    /// One thread has finished the job for all.
    is_stopped: Arc<AtomicBool>,
    work_limit: u64,
    work: Arc<AtomicU64>,
    memory: MemoryAccount,
    /// The total work at which the current slice ends, or `u64::MAX` if the search runs to its end.
    slice_end: AtomicU64,
}

impl SearchLimits {
    /// The time limit counts from this call.
    pub(crate) fn new(search: &Search) -> Self {
        Self {
            deadline: Deadline::after(search.time_limit, HAS_CLOCK_AND_THREADS),
            cancel: search.cancel.clone(),
            is_stopped: Arc::default(),
            work_limit: search.work_limit.unwrap_or(u64::MAX),
            work: Arc::default(),
            // A third is left for the allocator's overhead and for allocations too small to count.
            memory: MemoryAccount::new(search.memory_limit / 3 * 2),
            slice_end: AtomicU64::new(u64::MAX),
        }
    }

    /// The same limits and totals, for one of several threads that run to the end.
    pub(crate) fn for_thread(&self) -> Self {
        Self {
            deadline: self.deadline,
            cancel: self.cancel.clone(),
            is_stopped: Arc::clone(&self.is_stopped),
            work_limit: self.work_limit,
            work: Arc::clone(&self.work),
            memory: self.memory.for_thread(),
            slice_end: AtomicU64::new(u64::MAX),
        }
    }

    #[cfg(test)]
    pub(crate) fn unlimited() -> Self {
        Self::new(&Search { time_limit: Duration::MAX, memory_limit: usize::MAX, ..Search::default() })
    }

    /// The total work. A live [`Budget`] adds to it only when it checks the limits.
    pub(crate) fn work(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }

    /// Counts work that was done under other limits.
    pub(crate) fn add_work(&self, work: u64) {
        self.work.fetch_add(work, Ordering::Relaxed);
    }

    /// Ends the search on every thread.
    pub(crate) fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// The bytes that are claimed now.
    pub(crate) fn memory(&self) -> usize {
        self.memory.total()
    }

    /// The time until the deadline, if a clock measures it.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        match self.deadline {
            Deadline::At(instant) => Some(instant.saturating_duration_since(Instant::now())),
            Deadline::Never | Deadline::AfterWork(_) => None,
        }
    }

    /// Makes the search pause after `work` more units, or with `None` run to its end.
    pub(crate) fn start_slice(&self, work: Option<u64>) {
        let end = work.map_or(u64::MAX, |work| self.work().saturating_add(work.max(1)).min(u64::MAX - 1));
        self.slice_end.store(end, Ordering::Relaxed);
    }

    pub(crate) fn is_sliced(&self) -> bool {
        self.slice_end.load(Ordering::Relaxed) != u64::MAX
    }

    /// Suspends the search if its slice is used up. It resumes when the next slice polls it, so it needs no waker.
    pub(crate) async fn pause_if_due(&self) {
        let is_due = || self.work() >= self.slice_end.load(Ordering::Relaxed);
        poll_fn(|_| if is_due() { Poll::Pending } else { Poll::Ready(()) }).await;
    }

    pub(crate) fn check(&self) -> Result<(), StopReason> {
        let work = self.work();
        if self.cancel.is_cancelled() || self.is_stopped.load(Ordering::Relaxed) {
            Err(StopReason::Cancelled)
        } else if work > self.work_limit {
            Err(StopReason::Work)
        } else if self.deadline.has_passed(work) {
            Err(StopReason::Time)
        } else {
            Ok(())
        }
    }
}

/// One task's work and memory, which count towards the shared limits. Dropping it releases the memory.
pub(crate) struct Budget<'a> {
    limits: &'a SearchLimits,
    work: u64,
    /// The part of `work` that has been added to the total.
    reported_work: u64,
    /// The part of `work` that was done in [`Budget::run_optional`].
    optional_work: u64,
    next_check: u64,
    used_bytes: usize,
    reserved_bytes: usize,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: &'a SearchLimits) -> Self {
        Self { limits, work: 0, reported_work: 0, optional_work: 0, next_check: 0, used_bytes: 0, reserved_bytes: 0 }
    }

    /// A budget for finishing up: its work counts, but only a lack of memory stops it.
    pub(crate) fn uninterrupted(limits: &'a SearchLimits) -> Self {
        let mut budget = Self::new(limits);
        budget.next_check = u64::MAX;
        budget
    }

    pub(crate) fn limits(&self) -> &'a SearchLimits {
        self.limits
    }

    /// The work charged to this budget so far.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), StopReason> {
        self.work += work as u64;
        if self.work < self.next_check { Ok(()) } else { self.check() }
    }

    /// Counts `work` as this task's, though another budget has added it to the total.
    pub(crate) fn include(&mut self, work: u64) {
        self.work += work;
        self.reported_work += work;
    }

    /// Runs an optional `task`, unless such tasks have already taken more than `1 / divisor` of the work.
    pub(crate) fn run_optional<T: Default>(
        &mut self,
        divisor: u64,
        task: impl FnOnce(&mut Self) -> Result<T, StopReason>,
    ) -> Result<T, StopReason> {
        if self.optional_work * divisor > self.work {
            return Ok(T::default());
        }
        let before = self.work;
        let result = task(self);
        self.optional_work += self.work - before;
        result
    }

    #[cold]
    fn check(&mut self) -> Result<(), StopReason> {
        self.next_check = self.work + WORK_PER_CHECK;
        self.report_work();
        self.limits.check()
    }

    fn report_work(&mut self) {
        self.limits.add_work(self.work - self.reported_work);
        self.reported_work = self.work;
    }

    /// Call this before allocating `bytes`. A refused claim reserves nothing.
    #[inline]
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), StopReason> {
        let used = self.used_bytes.saturating_add(bytes);
        if used > self.reserved_bytes {
            let more = (used - self.reserved_bytes).saturating_add(SPARE_BYTES);
            self.limits.memory.claim(more)?;
            self.reserved_bytes += more;
        }
        self.used_bytes = used;
        Ok(())
    }
}

impl Drop for Budget<'_> {
    fn drop(&mut self) {
        self.report_work();
        self.limits.memory.release(self.reserved_bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_is_refused_or_returned_is_available_to_others() {
        let limits = SearchLimits::new(&Search { memory_limit: 3 << 20, ..Search::default() });
        let mut first = Budget::new(&limits);
        let mut second = Budget::new(&limits);
        assert_eq!([first.claim(3 << 20), first.claim(1 << 20)], [Err(StopReason::Memory), Ok(())]);
        assert_eq!(second.claim(1 << 20), Err(StopReason::Memory));
        drop(first);
        assert_eq!(second.claim(1 << 20), Ok(()));
    }

    #[test]
    fn without_a_clock_the_time_limit_is_counted_in_work() {
        let deadline = Deadline::after(Duration::from_millis(1), false);
        let limits = SearchLimits { deadline, ..SearchLimits::unlimited() };
        let mut budget = Budget::new(&limits);
        assert_eq!([budget.spend(4_000), budget.spend(1_000)], [Ok(()), Err(StopReason::Time)]);
    }
}
