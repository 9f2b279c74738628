//! Loading and saving `progress.json`, in the platform's data folder.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::lock::Lock;
use super::write::Staged;
use super::{names, stream};
use crate::report::Failure;
use crate::session::{Game, Progress, ProgressError};

#[derive(Default)]
pub(crate) struct ProgressFile {
    /// `None` keeps progress in memory only.
    path: Option<PathBuf>,
    progress: Progress,
    /// What the player should be told about the file.
    pub(crate) notice: Option<String>,
}

/// Where sokotool keeps the user's data.
pub(crate) fn data_folder() -> Option<PathBuf> {
    directories::BaseDirs::new().map(|folders| folders.data_dir().join("sokotool"))
}

impl ProgressFile {
    pub(crate) fn of_user() -> Self {
        match data_folder() {
            Some(folder) => Self::at(folder.join("progress.json")),
            None => {
                Self { notice: Some("Progress is not saved: there is no home folder.".to_owned()), ..Self::default() }
            }
        }
    }

    pub(crate) fn at(path: PathBuf) -> Self {
        let mut file = Self { path: Some(path), ..Self::default() };
        file.refresh();
        file
    }

    /// Reads the file again.
    pub(crate) fn refresh(&mut self) {
        self.update(|_| false);
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Records `game` in the file as it is on disk now, so that two games at once lose nothing.
    pub(crate) fn record(&mut self, game: &mut Game) {
        self.update(|progress| progress.record(game));
    }

    /// Reads the file under a lock, and writes it if `change` returns true. After a failure the file is left alone.
    fn update(&mut self, change: impl FnOnce(&mut Progress) -> bool) {
        let Some(path) = self.path.clone() else {
            change(&mut self.progress);
            return;
        };
        let lock = self.lock_and_reload(&path);
        let is_changed = change(&mut self.progress);
        if let Err(error) = lock.and_then(|lock| if is_changed { self.store(&path, &lock) } else { Ok(()) }) {
            let failure = Failure::io(&path.to_string_lossy(), "use it", &error);
            self.notice = Some(format!("Progress is not saved. {}: {}", path.display(), failure.message));
            self.path = None;
        }
    }

    /// The file was read under `_lock`, so no other game has changed it since.
    fn store(&self, path: &Path, _lock: &Lock) -> io::Result<()> {
        Staged::new(path, self.progress.to_json().as_bytes())?.rename()
    }

    fn lock_and_reload(&mut self, path: &Path) -> io::Result<Lock> {
        if stream::is_special(path) {
            return Err(io::Error::other("it is a pipe or device"));
        }
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let lock = Lock::acquire(&names::link_target(path))?;
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(lock),
            other => other?,
        };
        match Progress::from_json(&bytes) {
            Ok(progress) => self.progress = progress,
            Err(ProgressError::Damaged) => self.set_aside(path)?,
            Err(error) => return Err(io::Error::other(error)),
        }
        Ok(lock)
    }

    fn set_aside(&mut self, path: &Path) -> io::Result<()> {
        let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.json")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        fs::rename(path, &aside)?;
        self.notice = Some(format!("The progress file was damaged, and was set aside as {}", aside.display()));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Direction, Puzzle};

    /// A game after one step, on a board that differs for each `length`.
    fn begun(length: usize) -> Game {
        let mut game = Game::new(Puzzle::new(Board::sketch(&format!("#@-{}$.#", "-".repeat(length)))).unwrap());
        game.step(Direction::Right).unwrap();
        game
    }

    #[test]
    fn two_games_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let open = || ProgressFile::at(folder.path().join("progress.json"));
        std::thread::scope(|scope| {
            for lengths in [0..10, 10..20] {
                let mut file = open();
                scope.spawn(move || lengths.for_each(|length| file.record(&mut begun(length))));
            }
        });
        let file = open();
        assert!((0..20).all(|length| file.progress().has_saved_position(begun(length).puzzle().board())));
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
            let mut file = ProgressFile::at(path.clone());
            file.record(&mut begun(0));
            assert!(file.notice.is_some());
            assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        }
    }
}
