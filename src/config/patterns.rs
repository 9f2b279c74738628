//! Path patterns, which mean what they do in a `.gitignore` file.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use toml::Spanned;

use crate::format::Span;
use crate::lint::Problem;

#[derive(Debug, Default)]
pub(super) struct Patterns(Option<Gitignore>);

impl Patterns {
    pub(super) fn new(patterns: &[Spanned<String>]) -> Result<Self, Box<Problem>> {
        let Some(first) = patterns.first() else { return Ok(Self(None)) };
        let problem = |pattern: &Spanned<String>, error: ignore::Error| {
            Problem::new(Span::new(pattern.span().start, pattern.span().end), error.to_string())
                .help("patterns are written as in a `.gitignore` file")
        };
        let mut builder = GitignoreBuilder::new(".");
        builder.allow_unclosed_class(false);
        for pattern in patterns {
            let text = pattern.get_ref();
            let line = match text.strip_prefix("./") {
                Some(anchored) => format!("/{anchored}"),
                None if text.starts_with('#') => format!("\\{text}"),
                None => text.clone(),
            };
            builder.add_line(None, &line).map_err(|error| problem(pattern, error))?;
        }
        Ok(Self(Some(builder.build().map_err(|error| problem(first, error))?)))
    }

    /// Whether anything at all in the folder `relative` matches.
    pub(super) fn covers(&self, relative: &Path) -> bool {
        relative.is_relative()
            && self.0.as_ref().is_some_and(|patterns| patterns.num_whitelists() == 0)
            && self.matches(&relative.join("\u{1}"), false)
    }

    pub(super) fn matches(&self, relative: &Path, is_folder: bool) -> bool {
        self.0.as_ref().is_some_and(|patterns| patterns.matched_path_or_any_parents(relative, is_folder).is_ignore())
    }
}
