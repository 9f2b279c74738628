//! The best solutions and the current position of each level played, in the platform's data folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::lock::Lock;
use super::write::Staged;
use super::{names, stream};
use crate::report::Failure;

const VERSION: u64 = 1;

/// What is kept of one level, as LURD strings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fewest_moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fewest_pushes: Option<String>,
    /// The moves of the game in progress.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) position: String,
    /// The record that was changed last has the highest.
    pub(crate) turn: u64,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u64,
    /// By level id.
    levels: BTreeMap<String, Record>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Default)]
pub(crate) struct Progress {
    /// `None` keeps progress in memory only.
    path: Option<PathBuf>,
    records: BTreeMap<String, Record>,
    /// What the player should be told about the file.
    pub(crate) notice: Option<String>,
}

impl Progress {
    pub(crate) fn of_user() -> Self {
        match directories::BaseDirs::new() {
            Some(folders) => Self::at(folders.data_dir().join("sokotool").join("progress.json")),
            None => {
                Self { notice: Some("Progress is not saved: there is no home folder.".to_owned()), ..Self::default() }
            }
        }
    }

    pub(crate) fn at(path: PathBuf) -> Self {
        let mut progress = Self { path: Some(path), ..Self::default() };
        progress.in_turn(|_| false);
        progress
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Record> {
        self.records.get(id)
    }

    /// Changes one record as it is on disk now, so that two games at once lose nothing.
    pub(crate) fn update(&mut self, id: &str, change: impl FnOnce(&mut Record)) {
        self.in_turn(|records| {
            let old = records.remove(id).unwrap_or_default();
            let mut new = old.clone();
            change(&mut new);
            let is_changed = new != old;
            if is_changed {
                new.turn = records.values().map(|record| record.turn).max().unwrap_or(0).saturating_add(1);
            }
            records.extend((new != Record { turn: new.turn, ..Record::default() }).then(|| (id.to_owned(), new)));
            is_changed
        });
    }

    /// Reads the file under a lock, and writes it if `change` says so. After a failure the file is left alone.
    fn in_turn(&mut self, change: impl FnOnce(&mut BTreeMap<String, Record>) -> bool) {
        let Some(path) = self.path.clone() else {
            change(&mut self.records);
            return;
        };
        let lock = self.reload(&path);
        let is_changed = change(&mut self.records);
        if let Err(error) = lock.and_then(|lock| if is_changed { self.store(&path, &lock) } else { Ok(()) }) {
            let failure = Failure::io(&path.to_string_lossy(), "use it", &error);
            self.notice = Some(format!("Progress is not saved. {}: {}", path.display(), failure.message));
            self.path = None;
        }
    }

    /// The file was read under `_lock`, so no other game has changed it since.
    fn store(&self, path: &Path, _lock: &Lock) -> io::Result<()> {
        let text = serde_json::to_string_pretty(&Contents { version: VERSION, levels: self.records.clone() })?;
        Staged::new(path, (text + "\n").as_bytes())?.rename()
    }

    fn reload(&mut self, path: &Path) -> io::Result<Lock> {
        if stream::is_special(path) {
            return Err(io::Error::other("it is a pipe or device"));
        }
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let lock = Lock::acquire(&names::link_target(path))?;
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(lock),
            other => other?,
        };
        if serde_json::from_slice::<Versioned>(&bytes).is_ok_and(|file| file.version > VERSION) {
            return Err(io::Error::other("it is from a newer sokotool"));
        }
        if let Ok(contents) = serde_json::from_slice::<Contents>(&bytes) {
            self.records = contents.levels;
        } else if let Some(aside) =
            (1..).map(|number| path.with_extension(format!("damaged-{number}.json"))).find(|aside| !aside.exists())
        {
            fs::rename(path, &aside)?;
            self.notice = Some(format!("The progress file was damaged, and was set aside as {}", aside.display()));
        }
        Ok(lock)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_games_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Progress::at(folder.path().join("progress.json"));
        std::thread::scope(|scope| {
            for name in ["a", "b"] {
                let mut game = open();
                scope.spawn(move || {
                    (0..10)
                        .for_each(|level| game.update(&format!("{name}{level}"), |record| record.position = "r".into()))
                });
            }
        });
        assert_eq!(open().records.len(), 20);
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_a_newer_one_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        for (text, kept_as) in [
            ("{\"version\": 1, \"lev", "progress.damaged-1.json"),
            ("?", "progress.damaged-2.json"),
            ("{\"version\": 2}", "progress.json"),
        ] {
            fs::write(&path, text).unwrap();
            let mut progress = Progress::at(path.clone());
            progress.update("id", |record| record.position = "r".into());
            assert!(progress.notice.is_some());
            assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        }
    }

    #[test]
    fn a_file_of_version_one_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        let text = r#"{"version": 1, "levels": {"id": {"fewest_moves": "R", "fewest_pushes": "rR", "position": "l"}}}"#;
        fs::write(folder.path().join("progress.json"), text).unwrap();
        let record =
            Record { fewest_moves: Some("R".into()), fewest_pushes: Some("rR".into()), position: "l".into(), turn: 0 };
        assert_eq!(Progress::at(folder.path().join("progress.json")).get("id"), Some(&record));
    }
}
