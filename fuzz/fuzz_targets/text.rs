//! Text packs, in any encoding.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sokotool::Document;

fuzz_target!(|bytes: &[u8]| {
    sokotool_fuzz::check(&Document::parse("pack.sok", bytes));
});
