//! What is known of each folder: its config, its ignore files, and which of its files belong together.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::advice::LIST_RULES;
use super::ignores::Ignores;
use super::input::read_text;
use super::names;
use super::names::absolute;
use crate::config::Config;
use crate::config::ConfigError;
use crate::lint::UnknownRule;
use crate::report::Failure;
use crate::source::Source;

/// Where settings come from.
pub(crate) enum ConfigChoice {
    Nearest,
    File(Loaded),
    Isolated,
}

impl ConfigChoice {
    /// Reads the file now and once, since it may be a pipe.
    pub(crate) fn file(path: &Path) -> Self {
        Self::File(load(path, &absolute(names::folder_of(path))))
    }
}

type Loaded = Result<Arc<Config>, Failure>;

#[derive(Debug)]
pub(super) struct Folder {
    pub(super) absolute: PathBuf,
    pub(super) config: Loaded,
    ignores: OnceLock<Ignores>,
    by_stem: OnceLock<HashMap<String, Vec<OsString>>>,
}

impl Folder {
    /// The absolute path of `path`, which lies in this folder.
    pub(super) fn resolve(&self, path: &Path) -> PathBuf {
        self.absolute.join(path.file_name().unwrap_or_default())
    }

    /// The other files here with the same stem as `path`, spelt as `path` is.
    pub(super) fn namesakes(&self, path: &Path) -> Vec<PathBuf> {
        let by_stem = self.by_stem.get_or_init(|| names_by_stem(&self.absolute));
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
    /// The one config for all folders; `None` if each uses its nearest.
    fixed: Option<Loaded>,
    known: Mutex<HashMap<PathBuf, Arc<Folder>>>,
}

impl Folders {
    pub(super) fn new(choice: &ConfigChoice) -> Self {
        let fixed = match choice {
            ConfigChoice::Nearest => None,
            ConfigChoice::File(config) => Some(config.clone()),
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
        let config = self.fixed.clone().unwrap_or_else(|| self.nearest_config(&absolute));
        let folder = Folder { absolute, config, ignores: OnceLock::new(), by_stem: OnceLock::new() };
        Arc::clone(known().entry(path.to_owned()).or_insert(Arc::new(folder)))
    }

    fn nearest_config(&self, folder: &Path) -> Loaded {
        let own = folder.join(Config::FILE_NAME);
        if own.is_file() {
            return load(own.strip_prefix(absolute(Path::new("."))).unwrap_or(&own), folder);
        }
        folder.parent().map_or_else(|| Ok(Arc::default()), |parent| self.at(parent).config.clone())
    }

    /// Whether `path` is hidden, or named by an ignore file.
    pub(super) fn is_ignored(&self, path: &Path, is_folder: bool) -> bool {
        let folder = self.of(path);
        self.ignores(&folder).hides(&folder.resolve(path), is_folder)
    }

    fn ignores<'a>(&self, folder: &'a Folder) -> &'a Ignores {
        let inherited = || Some(self.ignores(&self.at(folder.absolute.parent()?)).clone());
        folder.ignores.get_or_init(|| Ignores::of(&folder.absolute, inherited))
    }

    /// Whether the config of the folder that holds `path` excludes it.
    pub(super) fn is_excluded(&self, path: &Path, is_folder: bool) -> bool {
        let path = self.resolve(path);
        self.of(&path).config.as_ref().is_ok_and(|config| config.excludes(&path, is_folder))
    }

    /// Whether a walk from above would stop at `path`, or at a folder on the way to it.
    pub(super) fn is_in_excluded_tree(&self, path: &Path, is_folder: bool) -> bool {
        self.is_excluded(path, is_folder)
            || self.resolve(path).ancestors().skip(1).any(|folder| self.is_excluded(folder, true))
    }

    /// The absolute path, with any link in its last part kept.
    pub(super) fn resolve(&self, path: &Path) -> PathBuf {
        if path.file_name().is_some() { self.of(path).resolve(path) } else { self.at(path).absolute.clone() }
    }
}

fn names_by_stem(folder: &Path) -> HashMap<String, Vec<OsString>> {
    let mut by_stem: HashMap<String, Vec<OsString>> = HashMap::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        by_stem.entry(names::stem(&entry.path())).or_default().push(entry.file_name());
    }
    by_stem
}

fn load(path: &Path, root: &Path) -> Loaded {
    let source = read_text(path)?;
    let config = Config::parse(source.text()).map_err(|error| config_failure(source, error))?;
    Ok(Arc::new(config.in_folder(root)))
}

fn config_failure(source: Source, error: ConfigError) -> Failure {
    let mut problem = *error.problem;
    if problem.message.starts_with(UnknownRule::PREFIX) {
        problem.help.get_or_insert_with(|| LIST_RULES.to_owned());
    }
    Failure::within(source, problem)
}
