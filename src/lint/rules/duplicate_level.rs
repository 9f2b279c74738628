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
    checks: &[Check::Compare(Extent::Run, Key::Fingerprint, || Box::<SeenBoards>::default())],
};

/// Every distinct board so far. There may be millions, so little is kept of each.
#[derive(Default)]
struct SeenBoards {
    /// From a hash to its index in `first_occurrences`.
    by_hash: HashMap<SplitHash, u32, BuildHasherDefault<IdentityHasher>>,
    first_occurrences: Vec<FirstOccurrence>,
    /// Each file, with the length of `first_occurrences` when it was opened.
    files: Vec<(usize, String)>,
}

struct FirstOccurrence {
    level: u32,
    line: u32,
    column: u32,
    pose: Pose,
}

/// A 64-bit hash as two halves, so that a map entry takes 12 bytes and not 16.
#[derive(PartialEq, Eq)]
struct SplitHash(u32, u32);

impl Hash for SplitHash {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.0) << 32 | u64::from(self.1));
    }
}

#[derive(Default)]
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.try_into().map_or(self.0, u64::from_ne_bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The earlier level, and how the later one differs from it.
struct Duplicate {
    first: RelatedPlace,
    symmetry: Symmetry,
    player_moved: bool,
}

impl Comparison for SeenBoards {
    fn open(&mut self, document: &Document) {
        self.by_hash.reserve(document.len());
        self.first_occurrences.reserve(document.len());
        self.files.push((self.first_occurrences.len(), document.name().to_owned()));
    }

    fn compare(&mut self, document: &Document, level: &Checked) -> Option<Problem> {
        let duplicate = self.find_or_insert(level.fingerprint?, level.number, level.place)?;
        Some(problem(document, &level.reread(document), duplicate))
    }
}

impl SeenBoards {
    /// The earlier level with this fingerprint. If there is none, this level is remembered.
    fn find_or_insert(&mut self, fingerprint: Fingerprint, level: usize, place: LineColumn) -> Option<Duplicate> {
        let key = SplitHash((fingerprint.hash >> 32) as u32, fingerprint.hash as u32);
        let index = *self.by_hash.entry(key).or_insert(self.first_occurrences.len() as u32) as usize;
        let Some(first) = self.first_occurrences.get(index) else {
            self.first_occurrences.push(FirstOccurrence {
                level: level as u32,
                line: place.line as u32,
                column: place.column as u32,
                pose: fingerprint.pose,
            });
            return None;
        };
        let (_, path) = self.files[..self.files.partition_point(|&(start, _)| start <= index)].last()?;
        let place = LineColumn { line: first.line as usize, column: first.column as usize };
        Some(Duplicate {
            first: RelatedPlace {
                path: path.clone(),
                level: first.level as usize,
                place,
                message: "the earlier level".to_owned(),
            },
            symmetry: fingerprint.made_from(first.pose),
            player_moved: first.pose.player != fingerprint.pose.player,
        })
    }
}

fn problem(document: &Document, level: &Level, duplicate: Duplicate) -> Problem {
    let Duplicate { first, symmetry, player_moved } = duplicate;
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
