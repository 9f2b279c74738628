//! `--dedupe`: keeping the first of each level, with the solutions of its copies.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::authoring::leave_out;
use crate::cli::pipeline::File;
use crate::cli::references::{KeyReader, Memory};
use crate::level::{Level, Pack};
use crate::report::{clean, level_name};
use crate::wording::{counted, listed};

/// The first level with some key.
#[derive(Clone, Copy)]
struct Original {
    file: u32,
    number: u32,
    /// The positions of its pack, and of it in that. A level under `--against` has none.
    kept_at: Option<(u32, u32)>,
}

#[derive(Default)]
pub(super) struct Duplicates {
    originals: HashMap<u64, Original>,
    /// The names of the files so far.
    files: Vec<String>,
    left_out: usize,
    carried: usize,
}

impl Duplicates {
    pub(super) fn open(&mut self, name: &str) {
        self.files.push(clean(name).into_owned());
    }

    /// If `level` is a duplicate, gives its solutions to the original and says what is dropped. Otherwise the caller
    /// adds it to the last of `packs`.
    pub(super) fn leave_out(&mut self, level: &Level, key: u64, packs: &mut [Pack]) -> Option<String> {
        let file = self.files.len() - 1;
        let original = match self.originals.entry(key) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let kept_at = Some((packs.len() as u32 - 1, packs.last()?.levels.len() as u32));
                entry.insert(Original { file: file as u32, number: level.number() as u32, kept_at });
                return None;
            }
        };
        let mut kept = original.kept_at.map(|(pack, index)| &mut packs[pack as usize].levels[index as usize]);
        let left_out = leave_out(level, kept.as_deref_mut());
        self.left_out += 1;
        self.carried += left_out.carried_solutions;
        let dropped = if left_out.dropped.is_empty() {
            String::new()
        } else {
            format!("; dropped {}", listed(&left_out.dropped))
        };
        let kept = kept.as_deref();
        Some(format!(
            "Left out {} of {}, which repeats {} of {}{}{dropped}.",
            level_name(level.number(), level.title()),
            self.files[file],
            level_name(original.number as usize, kept.and_then(Level::title)),
            self.files[original.file as usize],
            carried_over(left_out.carried_solutions),
        ))
    }

    pub(super) fn summary(&self) -> Option<String> {
        (self.left_out > 0)
            .then(|| format!("; left out {}{}", counted(self.left_out, "duplicate"), carried_over(self.carried)))
    }
}

fn carried_over(solutions: usize) -> String {
    if solutions > 0 { format!("; carried over {}", counted(solutions, "solution")) } else { String::new() }
}

impl Memory<KeyReader> for Duplicates {
    fn open(&mut self, file: &File<'_, ()>) {
        Duplicates::open(self, file.document.name());
    }

    fn remember(&mut self, _: &File<'_, ()>, level: Option<(u64, usize)>) {
        if let Some((key, number)) = level {
            let original = Original { file: self.files.len() as u32 - 1, number: number as u32, kept_at: None };
            self.originals.entry(key).or_insert(original);
        }
    }
}
