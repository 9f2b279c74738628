//! The ignore files that apply in a folder.
//!
//! The `ignore` crate matches the patterns, but its walker would read ignore files above a repository's root, fail on
//! patterns that git accepts, and block on a pipe with such a file's name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder, gitconfig_excludes_path};

use super::{git_pattern, names};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Git,
    /// Git's, with `{a,b}` for alternatives.
    Extended,
}

#[derive(Debug)]
struct IgnoreFile {
    /// The absolute path that the patterns are relative to.
    base: PathBuf,
    patterns: Gitignore,
}

/// In each list a later file wins, and any `.ignore` wins over git's files.
#[derive(Clone, Debug, Default)]
pub(super) struct Ignores {
    git_files: Vec<Arc<IgnoreFile>>,
    dot_ignore_files: Vec<Arc<IgnoreFile>>,
    is_in_repository: bool,
}

impl Ignores {
    /// `folder` is absolute. `inherited` gives the rules of its parent, and is not asked at a repository's root.
    pub(super) fn of(folder: &Path, inherited: impl FnOnce() -> Option<Self>) -> Self {
        let mut ignores = if folder.join(".git").exists() {
            Self::of_repository(folder)
        } else {
            inherited().unwrap_or_else(Self::outside_repositories)
        };
        let gitignore = folder.join(".gitignore");
        if !ignores.is_in_repository {
            ignores.git_files.extend(IgnoreFile::read(&gitignore, folder, Syntax::Extended));
        } else if !gitignore.is_symlink() {
            // Git does not follow a link of this name.
            ignores.git_files.extend(IgnoreFile::read(&gitignore, folder, Syntax::Git));
        }
        ignores.dot_ignore_files.extend(IgnoreFile::read(&folder.join(".ignore"), folder, Syntax::Extended));
        ignores
    }

    fn of_repository(root: &Path) -> Self {
        let paths = gitconfig_excludes_path().into_iter().chain([common_git_folder(root).join("info/exclude")]);
        let git_files = paths.filter_map(|path| IgnoreFile::read(&path, root, Syntax::Git)).collect();
        Self { git_files, is_in_repository: true, ..Self::default() }
    }

    fn outside_repositories() -> Self {
        let here = names::absolute(Path::new("."));
        let global = gitconfig_excludes_path().and_then(|path| IgnoreFile::read(&path, &here, Syntax::Extended));
        Self { git_files: global.into_iter().collect(), ..Self::default() }
    }

    /// Whether a walk passes over the absolute `path`. It does so for a hidden one unless a `!` pattern names it.
    pub(super) fn hides(&self, path: &Path, is_folder: bool) -> bool {
        for file in self.git_files.iter().chain(&self.dot_ignore_files).rev() {
            match file.patterns.matched(path.strip_prefix(&file.base).unwrap_or(path), is_folder) {
                Match::None => {}
                decided => return decided.is_ignore(),
            }
        }
        is_hidden(path)
    }
}

impl IgnoreFile {
    fn read(path: &Path, base: &Path, syntax: Syntax) -> Option<Arc<Self>> {
        let bytes = read_regular_file(path)?;
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        let mut builder = GitignoreBuilder::new(".");
        for line in bytes.split(|&byte| byte == b'\n').filter_map(|line| str::from_utf8(line).ok()) {
            let line = line.strip_suffix('\r').unwrap_or(line);
            if syntax == Syntax::Extended && builder.add_line(None, line).is_ok() {
                continue;
            }
            if let Some(glob) = git_pattern::translate(line) {
                // A pattern that is refused even after translation is skipped.
                let _ = builder.add_line(None, &glob);
            }
        }
        Some(Arc::new(Self { base: base.to_owned(), patterns: builder.build().ok()? }))
    }
}

/// In a linked worktree or a submodule, `.git` is a file that names the real folder.
fn common_git_folder(root: &Path) -> PathBuf {
    let read_path = |file: &Path, prefix: &str| {
        let text = String::from_utf8(read_regular_file(file)?).ok()?;
        Some(PathBuf::from(text.strip_prefix(prefix)?.trim()))
    };
    let dot_git = root.join(".git");
    let own = read_path(&dot_git, "gitdir:").map_or(dot_git, |path| root.join(path));
    own.join(read_path(&own.join("commondir"), "").unwrap_or_default())
}

fn read_regular_file(path: &Path) -> Option<Vec<u8>> {
    if path.is_file() { std::fs::read(path).ok() } else { None }
}

fn is_hidden(path: &Path) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        const FILE_ATTRIBUTE_HIDDEN: u32 = 2;
        if path.symlink_metadata().is_ok_and(|metadata| metadata.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0) {
            return true;
        }
    }
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
