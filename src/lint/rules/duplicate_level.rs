use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::analysis::{Fingerprint, Orientation};
use crate::format::Document;
use crate::lint::comparison::{Comparison, ComparisonScope, Key, Places};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Checked, Problem, Settings, Severity, SnippetKind};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "duplicate-level",
    severity: Some(Severity::Warning),
    summary: "A level repeats an earlier one of the same run, or one under `--against`",
    explanation: "Two levels are the same if they have the same area, boxes and goals, up to rotation, mirroring \
        and where the player stands within walking reach. `--same turned` counts the player's cell too, and \
        `--same exact` also the orientation. Decoration outside the area does not count. Levels are compared \
        across all the files of a run, by a 64-bit hash.",
    example: Example::of("######\n#@ $.#\n######\n\n######\n#.$@ #\n######\n"),
    checks: &[Check::Compare(ComparisonScope::Run, Key::Fingerprint, || Box::<SeenBoards>::default())],
};

/// Every distinct board so far.
#[derive(Default)]
struct SeenBoards {
    /// Indices into the lists below. With nothing else in it, the table stays in the cache for longer.
    by_key: HashTable<u32>,
    keys: Vec<u64>,
    orientations: Vec<Orientation>,
    places: Places,
}

impl Comparison for SeenBoards {
    fn open(&mut self, document: &Document) {
        self.by_key.reserve(document.len(), |&index| self.keys[index as usize]);
        self.places.open(document);
    }

    fn remember(&mut self, level: &mut Checked, settings: &Settings) {
        self.find_or_insert(level, settings);
    }

    fn compare(&mut self, document: &Document, level: &mut Checked, settings: &Settings) -> Option<Problem> {
        let first = self.find_or_insert(level, settings)?;
        Some(self.problem(document, level, level.fingerprint?, first))
    }
}

impl SeenBoards {
    /// The index of the earlier level that is the same. If there is none, this level is remembered.
    #[inline]
    fn find_or_insert(&mut self, level: &Checked, settings: &Settings) -> Option<usize> {
        let fingerprint = level.fingerprint?;
        let key = fingerprint.key(settings.sameness);
        let key_at = |&index: &u32| self.keys[index as usize];
        match self.by_key.entry(key, |index| key_at(index) == key, key_at) {
            Entry::Occupied(entry) => return Some(*entry.get() as usize),
            Entry::Vacant(entry) => entry.insert(self.keys.len() as u32),
        };
        self.keys.push(key);
        self.orientations.push(fingerprint.orientation);
        self.places.push(level);
        None
    }

    fn problem(&self, document: &Document, level: &Checked, fingerprint: Fingerprint, first: usize) -> Problem {
        let place = self.places.get(first, "the earlier level".to_owned());
        let orientation = self.orientations[first];
        let player = (orientation.player != fingerprint.orientation.player).then_some("with the player elsewhere");
        let changes = [fingerprint.symmetry_from(orientation).described(), player];
        let changes: String = changes.into_iter().flatten().flat_map(|change| [", ", change]).collect();
        let message = format!("this level repeats {}{changes}", place.name_within(document));
        let problem = Problem::new(level.reread(document).parsed.map.top(), message);
        Problem {
            snippet_kind: SnippetKind::Board,
            related: vec![place],
            ..problem.help("remove one of the two; `sokotool convert --dedupe` keeps the first of each")
        }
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
