//! Read, write in each format, and read again: the levels are the same, and so is the text when it is
//! written once more.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sokotool::{Document, Format, Level, Pack, Step};

const FORMATS: [(Format, &str); 5] = [
    (Format::Xsb, "pack.xsb"),
    (Format::Sok, "pack.sok"),
    (Format::Slc, "pack.slc"),
    (Format::Json, "pack.sok.json"),
    (Format::Toml, "pack.sok.toml"),
];

fn solutions(level: &Level) -> Vec<Option<Vec<Step>>> {
    level.solutions().map(|list| list.steps().ok()).collect()
}

fuzz_target!(|bytes: &[u8]| {
    let old = Document::parse("pack", bytes);
    let Ok(pack) = Pack::try_from(&old) else { return };
    if old.is_empty() {
        return;
    }
    for (format, name) in FORMATS {
        // A format may refuse what it cannot hold.
        let Ok(written) = pack.write(format) else { continue };
        let new = Document::parse(name, written.as_str());
        assert_eq!(new.len(), old.len(), "{written}");
        for (old, new) in old.levels().zip(new.levels()) {
            assert_eq!(new.board(), old.board(), "{written}");
            assert_eq!(solutions(&new), solutions(&old), "{written}");
        }
        let again = Pack::try_from(&new).and_then(|pack| pack.write(format));
        assert_eq!(again.expect("what was written can be written again"), written);
    }
});
