//! Long calls, during which other Python threads run and Ctrl-C is answered.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::solve::Cancel;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs `work` on a thread of its own. A signal sets `cancel` and raises at once, while the thread ends by itself.
pub(super) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, mut results) = channel();
    std::thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    loop {
        let results = &mut results;
        match py.detach(move || results.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| cancel.cancel())?,
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("this is a bug in sokotool")),
        }
    }
}
