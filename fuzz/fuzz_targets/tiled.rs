//! Tiled maps, in XML and in JSON.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sokotool::Document;
use sokotool::fuzzing::read_with_legend;
use sokotool_fuzz::{TILE_IDS, check};

fuzz_target!(|bytes: &[u8]| {
    for name in ["map.tmx", "map.tmj"] {
        check(&Document::parse(name, bytes));
        for legend in [TILE_IDS, "gym"] {
            check(&read_with_legend(name, legend, bytes).expect("a valid legend"));
        }
    }
});
