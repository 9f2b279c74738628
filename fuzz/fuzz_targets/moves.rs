//! Move lists, their run-length form, and side files.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sokotool::fuzzing::{attach_side_file, compress, single_list};
use sokotool::{Document, MoveList, Step};

/// A few bytes can stand for millions of steps, and compressing those finds nothing new.
const MAX_COMPRESSED: usize = 10_000;

fn assert_compresses(list: &MoveList) {
    let Ok(steps) = list.steps() else { return };
    if steps.len() <= MAX_COMPRESSED {
        let plain = Step::lurd(&steps);
        assert_eq!(MoveList::new(&compress(&plain)).steps(), Ok(steps));
    }
}

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    assert_compresses(&MoveList::new(&text));
    assert_compresses(&single_list(&text));

    let mut document = Document::parse("pack.xsb", "#######\n#     #\n#@ $ .#\n#     #\n#######\n");
    attach_side_file(&mut document, bytes);
    sokotool_fuzz::check(&document);
});
