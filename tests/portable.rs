//! Reads, checks, solves and writes a level with no file system, clock or thread, so that it also runs as WebAssembly.
//! There the test harness cannot report, so this is a plain program, and a failed assertion traps.

use sokotool::{Case, Document, Format, Outcome, Pack, Search, Settings};

const PACK: &str = "\
; Two boxes
#######
#  #  #
# $ @ #
#  #..#
#  $  #
#     #
#######
";

fn main() {
    let document = Document::parse("pack.xsb", PACK);
    assert_eq!(document.len(), 1);
    assert!(sokotool::check(&document, &Settings::default()).is_empty());
    for level in document.levels() {
        let outcome = level.puzzle().ok().and_then(|puzzle| {
            let solution = puzzle.solve(&Search::default()).ok()?;
            Some(puzzle.replay(solution.steps(), Case::Strict).outcome())
        });
        assert_eq!(outcome, Some(Outcome::Solved));
    }
    let written = Pack::try_from(&document).and_then(|pack| pack.write(Format::Json));
    assert!(written.is_ok_and(|json| json.contains("Two boxes")));
}
