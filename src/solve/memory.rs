//! Keeps count of the memory that a search has claimed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::budget::StopReason;

pub(super) struct MemoryAccount {
    limit: usize,
    /// The bytes that all threads have claimed.
    total: Arc<AtomicUsize>,
    /// For the account of one thread, the bytes that it has released and not claimed again. They still count toward
    /// the total, since allocators keep what a thread frees for that thread.
    retained: Option<AtomicUsize>,
}

impl MemoryAccount {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, total: Arc::default(), retained: None }
    }

    /// An account under the same limit, which only one thread may use.
    pub(super) fn for_thread(&self) -> Self {
        Self { limit: self.limit, total: Arc::clone(&self.total), retained: Some(AtomicUsize::new(0)) }
    }

    pub(super) fn total(&self) -> usize {
        self.total.load(Ordering::Relaxed)
    }

    pub(super) fn claim(&self, bytes: usize) -> Result<(), StopReason> {
        let reused = self.retained.as_ref().map_or(0, |retained| retained.load(Ordering::Relaxed).min(bytes));
        let grant = |total: usize| total.checked_add(bytes - reused).filter(|&total| total <= self.limit);
        self.total.fetch_update(Ordering::Relaxed, Ordering::Relaxed, grant).map_err(|_| StopReason::Memory)?;
        if let Some(retained) = &self.retained {
            retained.fetch_sub(reused, Ordering::Relaxed);
        }
        Ok(())
    }

    pub(super) fn release(&self, bytes: usize) {
        match &self.retained {
            Some(retained) => retained.fetch_add(bytes, Ordering::Relaxed),
            None => self.total.fetch_sub(bytes, Ordering::Relaxed),
        };
    }
}

impl Drop for MemoryAccount {
    fn drop(&mut self) {
        if let Some(retained) = &mut self.retained {
            self.total.fetch_sub(*retained.get_mut(), Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_thread_releases_is_its_own_until_it_ends() {
        let account = MemoryAccount::new(100);
        let first = account.for_thread();
        let second = account.for_thread();
        assert_eq!(first.claim(80), Ok(()));
        first.release(80);
        assert_eq!([second.claim(30), first.claim(90)], [Err(StopReason::Memory), Ok(())]);
        first.release(90);
        drop(first);
        assert_eq!((second.claim(100), account.total()), (Ok(()), 100));
    }
}
