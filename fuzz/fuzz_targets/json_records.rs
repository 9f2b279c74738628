//! Records in JSON and in JSON lines.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    sokotool_fuzz::check_records("levels.json", bytes);
    sokotool_fuzz::check_records("levels.jsonl", bytes);
});
