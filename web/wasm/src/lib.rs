//! The page's WebAssembly host. `web/src/hosts/worker.js` writes JSON into the buffer, calls [`request`] or
//! [`search`], and reads the answer from the buffer.
//!
//! No code here is unsafe. The attribute that exports a function has that word because names could clash at linking.

use std::cell::RefCell;

use sokotool::Search;
use sokotool::page::{self, Backend};

/// A phone gives a page little more than this.
const SEARCH_MEMORY: usize = 384 << 20;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static BACKEND: RefCell<Backend> = RefCell::default();
}

/// Gives the buffer this length, keeping what it holds, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Answers the request in the buffer, and returns the length of the answer.
#[unsafe(no_mangle)]
pub extern "C" fn request() -> usize {
    answer(|request| BACKEND.with_borrow_mut(|backend| backend.answer(request)))
}

/// Carries out the task in the buffer, and returns the length of the result.
#[unsafe(no_mangle)]
pub extern "C" fn search() -> usize {
    let mut limits = Search::default();
    limits.memory_limit = SEARCH_MEMORY;
    answer(|task| page::search(task, &limits))
}

fn answer(work: impl FnOnce(&str) -> String) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = work(&String::from_utf8_lossy(buffer)).into_bytes();
        buffer.len()
    })
}
