//! Boards under a legend. The first line of the input is a legend, and the rest is the file.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sokotool::fuzzing::{built_in_legends, read_with_legend};

/// A file's name decides whether it is data or source code.
const NAMES: [&str; 3] = ["levels.txt", "levels.py", "levels.json"];

fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let own_legend = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let file = parts.next().unwrap_or_default();
    let mut legends: Vec<&str> = built_in_legends().collect();
    legends.push(&own_legend);
    for legend in legends {
        for document in NAMES.iter().filter_map(|name| read_with_legend(name, legend, file)) {
            sokotool_fuzz::check(&document);
        }
    }
});
