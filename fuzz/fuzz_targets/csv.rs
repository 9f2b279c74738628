//! Records in CSV.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| sokotool_fuzz::check_records("levels.csv", bytes));
