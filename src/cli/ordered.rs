//! Work on all cores whose results come back in order.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};

use rayon::ScopeFifo;

/// Maps `items` through `work`, in `scope` if there is one. Items are started ahead of the consumer
/// until their weights add up to `ahead`, which bounds the memory held.
pub(super) fn ordered<'a, 'scope, T: Send + 'scope, R: Send + 'scope>(
    scope: Option<&'a ScopeFifo<'scope>>,
    mut items: impl Iterator<Item = (T, u64)> + 'a,
    ahead: u64,
    work: &'scope (impl Fn(T) -> R + Sync),
) -> impl Iterator<Item = R> + 'a {
    let mut started: VecDeque<(Receiver<R>, u64)> = VecDeque::new();
    let mut load = 0;
    std::iter::from_fn(move || {
        let Some(scope) = scope else { return items.next().map(|(item, _)| work(item)) };
        while load < ahead
            && let Some((item, weight)) = items.next()
        {
            let (sender, receiver) = sync_channel(1);
            // The consumer may have stopped listening.
            scope.spawn_fifo(move |_| drop(sender.send(work(item))));
            started.push_back((receiver, weight));
            load += weight;
        }
        let (receiver, weight) = started.pop_front()?;
        load -= weight;
        receiver.recv().ok()
    })
}

/// Runs `body` on this thread, with a scope on `jobs` others unless one is enough or none can be had.
pub(super) fn with_threads<'scope>(jobs: usize, body: impl FnOnce(Option<&ScopeFifo<'scope>>)) {
    match (jobs > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(jobs).build().ok()).flatten() {
        Some(pool) => pool.in_place_scope_fifo(|scope| body(Some(scope))),
        None => body(None),
    }
}
