use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::analysis::{Fingerprint, Pose};
use crate::board::Symmetry;
use crate::format::Document;
use crate::level::Level;
use crate::lint::comparison::{Comparison, Extent, Key};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Checked, Problem, RelatedPlace, Scene, Severity};
use crate::source::LineColumn;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "duplicate-level",
    severity: Some(Severity::Warning),
    summary: "A level repeats an earlier one of the same run",
    explanation: "Two levels are the same if they have the same area, boxes and goals, up to rotation, mirroring \
        and where the player stands within walking reach. Decoration outside the area does not count. Levels are \
        compared across all the files of a run, by a 64-bit hash.",
    example: Example::of("######\n#@ $.#\n######\n\n######\n#.$@ #\n######\n"),
    checks: &[Check::Compare(Extent::Run, Key::Fingerprint, || Box::<Seen>::default())],
};

/// Every distinct board so far. There may be millions, so little is kept of each.
#[derive(Default)]
struct Seen {
    /// From a hash to its index in `firsts`.
    by_hash: HashMap<Halves, u32, BuildHasherDefault<AlreadyHashed>>,
    firsts: Vec<First>,
    /// Each file, with the length of `firsts` when it was opened.
    files: Vec<(usize, String)>,
}

struct First {
    level: u32,
    line: u32,
    column: u32,
    pose: Pose,
}

/// A hash in a form that needs no padding beside a `u32`.
#[derive(PartialEq, Eq)]
struct Halves(u32, u32);

impl Hash for Halves {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.0) << 32 | u64::from(self.1));
    }
}

#[derive(Default)]
struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.try_into().map_or(self.0, u64::from_ne_bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The earlier level, and what was done to it.
struct Twin {
    first: RelatedPlace,
    symmetry: Symmetry,
    player_moved: bool,
}

impl Comparison for Seen {
    fn open(&mut self, document: &Document) {
        self.by_hash.reserve(document.len());
        self.firsts.reserve(document.len());
        self.files.push((self.firsts.len(), document.name().to_owned()));
    }

    fn compare(&mut self, document: &Document, level: &Checked) -> Option<Problem> {
        let twin = self.twin_of(level.fingerprint?, level.number, level.place)?;
        Some(problem(document, &level.reread(document), twin))
    }
}

impl Seen {
    /// The first level with this fingerprint, unless this one is the first.
    fn twin_of(&mut self, print: Fingerprint, level: usize, place: LineColumn) -> Option<Twin> {
        let index = *self
            .by_hash
            .entry(Halves((print.hash >> 32) as u32, print.hash as u32))
            .or_insert(self.firsts.len() as u32) as usize;
        let Some(first) = self.firsts.get(index) else {
            self.firsts.push(First {
                level: level as u32,
                line: place.line as u32,
                column: place.column as u32,
                pose: print.pose,
            });
            return None;
        };
        let (_, path) = self.files[..self.files.partition_point(|&(start, _)| start <= index)].last()?;
        let place = LineColumn { line: first.line as usize, column: first.column as usize };
        Some(Twin {
            first: RelatedPlace {
                path: path.clone(),
                level: first.level as usize,
                place,
                message: "the earlier level".to_owned(),
            },
            symmetry: print.made_from(first.pose),
            player_moved: first.pose.player != print.pose.player,
        })
    }
}

fn problem(document: &Document, level: &Level, twin: Twin) -> Problem {
    let Twin { first, symmetry, player_moved } = twin;
    let file = if first.path == document.name() { String::new() } else { format!(" of {}", first.path) };
    let changes = [symmetry.described(), player_moved.then_some("with the player elsewhere")];
    let changes: String = changes.into_iter().flatten().flat_map(|change| [", ", change]).collect();
    let problem =
        Problem::new(level.parsed.map.top(), format!("this level repeats level {}{file}{changes}", first.level));
    Problem {
        scene: Scene::Board,
        related: Some(first),
        ..problem.help("remove one of the two; `sokotool convert --dedupe` keeps the first of each")
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["8#|#.$@$-.#|8#\n\n8#|#.$-$@.#|8#"]);
    super::assert_fires(
        &RULE,
        &["#####\n#@$.#\n#####\n\n#####\n#@$.#\n#####\n", "6#|#@-$.#|6#\n\n3#|#-#|#@#|#$#|#.#|3#"],
    );
}
