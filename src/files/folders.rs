//! What is known of each folder: its config, and which of its files belong together.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::input::read_text;
use super::names;
use crate::config::{self, Config};
use crate::report::Failure;

/// Where settings come from.
pub(crate) enum ConfigChoice {
    Nearest,
    File(PathBuf),
    Isolated,
}

type Loaded = Result<Arc<Config>, Failure>;

#[derive(Debug)]
pub(super) struct Folder {
    pub(super) absolute: PathBuf,
    pub(super) config: Loaded,
    by_stem: OnceLock<HashMap<String, Vec<OsString>>>,
}

impl Folder {
    /// The absolute path of `path`, which lies in this folder.
    pub(super) fn resolve(&self, path: &Path) -> PathBuf {
        self.absolute.join(path.file_name().unwrap_or_default())
    }

    /// The other files here with the same stem as `path`, spelt as `path` is.
    pub(super) fn namesakes(&self, path: &Path) -> Vec<PathBuf> {
        let by_stem = self.by_stem.get_or_init(|| {
            let mut by_stem: HashMap<String, Vec<OsString>> = HashMap::new();
            for entry in std::fs::read_dir(&self.absolute).into_iter().flatten().flatten() {
                by_stem.entry(names::stem(&entry.path())).or_default().push(entry.file_name());
            }
            by_stem
        });
        let others = by_stem
            .get(&names::stem(path))
            .into_iter()
            .flatten()
            .filter(|name| Some(name.as_os_str()) != path.file_name());
        let mut paths: Vec<PathBuf> =
            others.map(|name| path.with_file_name(name)).filter(|path| path.is_file()).collect();
        paths.sort();
        paths
    }
}

pub(super) struct Folders {
    /// The config for every folder, unless each has the nearest.
    fixed: Option<Loaded>,
    known: Mutex<HashMap<PathBuf, Arc<Folder>>>,
}

impl Folders {
    pub(super) fn new(choice: &ConfigChoice) -> Self {
        let fixed = match choice {
            ConfigChoice::Nearest => None,
            ConfigChoice::File(path) => Some(load(path, &absolute(names::folder_of(path)))),
            ConfigChoice::Isolated => Some(Ok(Arc::default())),
        };
        Self { fixed, known: Mutex::default() }
    }

    /// The folder that holds `path`.
    pub(super) fn of(&self, path: &Path) -> Arc<Folder> {
        self.at(names::folder_of(path))
    }

    pub(super) fn at(&self, path: &Path) -> Arc<Folder> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(folder) = known().get(path) {
            return Arc::clone(folder);
        }
        let absolute = absolute(path);
        let config =
            self.fixed.clone().unwrap_or_else(|| match (absolute.join(config::FILE_NAME), absolute.parent()) {
                (own, _) if own.is_file() => {
                    let here = std::env::current_dir().map(|here| self::absolute(&here)).unwrap_or_default();
                    load(own.strip_prefix(here).unwrap_or(&own), &absolute)
                }
                (_, Some(parent)) => self.at(parent).config.clone(),
                (_, None) => Ok(Arc::default()),
            });
        Arc::clone(known().entry(path.to_owned()).or_insert(Arc::new(Folder {
            absolute,
            config,
            by_stem: OnceLock::new(),
        })))
    }
}

/// `--stdin-filename` may name a folder that does not exist.
fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

fn load(path: &Path, root: &Path) -> Loaded {
    let source = read_text(path)?;
    Config::parse(source.text(), root.to_owned()).map(Arc::new).map_err(|problem| Failure::within(source, *problem))
}
