use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::analysis::{Fingerprint, Orientation};
use crate::board::Symmetry;
use crate::format::Document;
use crate::level::Level;
use crate::lint::comparison::{Comparison, ComparisonScope, Key};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Checked, Problem, RelatedPlace, Severity, SnippetKind};
use crate::source::LineColumn;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "duplicate-level",
    severity: Some(Severity::Warning),
    summary: "A level repeats an earlier one of the same run",
    explanation: "Two levels are the same if they have the same area, boxes and goals, up to rotation, mirroring \
        and where the player stands within walking reach. Decoration outside the area does not count. Levels are \
        compared across all the files of a run, by a 64-bit hash.",
    example: Example::of("######\n#@ $.#\n######\n\n######\n#.$@ #\n######\n"),
    checks: &[Check::Compare(ComparisonScope::Run, Key::Fingerprint, || Box::<SeenBoards>::default())],
};

/// Every distinct board so far. There may be millions, so little is kept of each.
#[derive(Default)]
struct SeenBoards {
    /// Indices into `first_occurrences`. With nothing else in it, the table stays in the cache for longer.
    by_hash: HashTable<u32>,
    first_occurrences: Vec<FirstOccurrence>,
    /// Each file, with the length of `first_occurrences` when it was opened.
    files: Vec<(usize, String)>,
}

struct FirstOccurrence {
    hash: u64,
    level: u32,
    line: u32,
    column: u32,
    orientation: Orientation,
}

/// The earlier level, and how the later one differs from it.
struct Duplicate {
    first: RelatedPlace,
    symmetry: Symmetry,
    player_moved: bool,
}

impl Comparison for SeenBoards {
    fn open(&mut self, document: &Document) {
        self.by_hash.reserve(document.len(), |&index| self.first_occurrences[index as usize].hash);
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
        let Fingerprint { hash, orientation, .. } = fingerprint;
        let hash_at = |&index: &u32| self.first_occurrences[index as usize].hash;
        let index = match self.by_hash.entry(hash, |index| hash_at(index) == hash, hash_at) {
            Entry::Occupied(entry) => *entry.get() as usize,
            Entry::Vacant(entry) => {
                entry.insert(self.first_occurrences.len() as u32);
                let line = place.line as u32;
                let column = place.column as u32;
                self.first_occurrences.push(FirstOccurrence { hash, level: level as u32, line, column, orientation });
                return None;
            }
        };
        let first = &self.first_occurrences[index];
        let (_, path) = self.files[..self.files.partition_point(|&(start, _)| start <= index)].last()?;
        let place = LineColumn { line: first.line as usize, column: first.column as usize };
        Some(Duplicate {
            first: RelatedPlace {
                path: path.clone(),
                level: first.level as usize,
                place,
                message: "the earlier level".to_owned(),
            },
            symmetry: fingerprint.symmetry_from(first.orientation),
            player_moved: first.orientation.player != orientation.player,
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
        snippet_kind: SnippetKind::Board,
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
