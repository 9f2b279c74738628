//! SLC, in any encoding.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sokotool::Format;
use sokotool::fuzzing::read_as;

fuzz_target!(|bytes: &[u8]| {
    sokotool_fuzz::check(&read_as(Format::Slc, bytes));
});
