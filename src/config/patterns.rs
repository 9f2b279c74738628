//! Path patterns, which mean what they do in a `.gitignore` file.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use toml::Spanned;

use super::ConfigError;

#[derive(Clone, Debug, Default)]
pub(super) struct Patterns(Option<Gitignore>);

impl Patterns {
    pub(super) fn new(patterns: &[Spanned<String>]) -> Result<Self, ConfigError> {
        let Some(first) = patterns.first() else { return Ok(Self(None)) };
        let problem = |pattern: &Spanned<String>, error: ignore::Error| {
            let help = "patterns are written as in a `.gitignore` file".to_owned();
            ConfigError::new(pattern.span(), error.to_string(), Some(help))
        };
        let mut builder = GitignoreBuilder::new(".");
        builder.allow_unclosed_class(false);
        for pattern in patterns {
            let line = gitignore_line(pattern.get_ref());
            builder.add_line(None, &line).map_err(|error| problem(pattern, error))?;
        }
        Ok(Self(Some(builder.build().map_err(|error| problem(first, error))?)))
    }

    /// Whether everything in the folder `relative` matches. It tries a file name that only a wildcard can match.
    pub(super) fn matches_all_in(&self, relative: &Path) -> bool {
        self.0.as_ref().is_some_and(|patterns| patterns.num_whitelists() == 0) && self.matches(&relative.join("\u{1}"))
    }

    /// Whether `relative` or a folder above it matches. As in git, no `!` brings back a file under such a folder.
    pub(super) fn excludes(&self, relative: &Path, is_folder: bool) -> bool {
        let Some(patterns) = &self.0 else { return false };
        let mut paths = relative.ancestors().filter(|path| !path.as_os_str().is_empty());
        paths.any(|path| patterns.matched(path, is_folder || path != relative).is_ignore())
    }

    /// Unlike in [`Patterns::excludes`], the pattern for the deepest path decides,
    /// so `!` can take a file out of a folder that matches.
    pub(super) fn matches(&self, relative: &Path) -> bool {
        self.0.as_ref().is_some_and(|patterns| patterns.matched_path_or_any_parents(relative, false).is_ignore())
    }
}

/// In a config, `./` anchors a pattern and `#` starts no comment.
fn gitignore_line(pattern: &str) -> String {
    if let Some(anchored) = pattern.strip_prefix("./") {
        format!("/{anchored}")
    } else if let Some(anchored) = pattern.strip_prefix("!./") {
        format!("!/{anchored}")
    } else if pattern.starts_with('#') {
        format!("\\{pattern}")
    } else {
        pattern.to_owned()
    }
}
