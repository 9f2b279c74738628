//! A search in the background, so that keys are still handled.

use std::sync::mpsc::{Receiver, channel};

use crate::solve::{Cancel, Search};

/// Dropping a job stops it.
pub(super) struct Job<T> {
    result: Receiver<T>,
    cancel: Cancel,
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn start(limits: &Search, work: impl FnOnce(&Search) -> T + Send + 'static) -> Self {
        let (sender, result) = channel();
        let search = Search { cancel: Cancel::default(), ..limits.clone() };
        let cancel = search.cancel.clone();
        std::thread::spawn(move || sender.send(work(&search)).is_ok());
        Self { result, cancel }
    }

    /// The result of the job in `slot`, if it has come. The slot is then empty.
    pub(super) fn finished(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.result.try_recv().ok()?;
        *slot = None;
        Some(result)
    }

    pub(super) fn wait(self) -> Option<T> {
        self.result.recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
