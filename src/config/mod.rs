//! `sokotool.toml`, resolved into the settings for one level file.

mod file;
mod limits;
mod patterns;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

pub(crate) use self::file::ConfigFile;
use self::file::{Override, Rules};
pub(crate) use self::limits::{MemoryLimit, TimeLimit};
use self::patterns::Patterns;
use crate::format::{Legend, ParseOptions, syntax_error};
use crate::lint::{Caps, Problem, Settings};
use crate::source::Span;
use crate::wording::nearest;

pub(crate) const FILE_NAME: &str = "sokotool.toml";

/// How one file is read and checked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub(crate) settings: Settings,
    pub(crate) parse_options: ParseOptions,
    pub(crate) time_limit: Option<TimeLimit>,
    pub(crate) memory_limit: Option<MemoryLimit>,
    /// The config's own legends.
    legends: Arc<BTreeMap<String, Legend>>,
}

impl Profile {
    /// The legend that `name` stands for: one of the config's, or whatever [`Legend`] parses.
    pub(crate) fn legend(&self, name: &str) -> Result<Legend, String> {
        self.legends.get(name).cloned().map_or_else(|| name.parse(), Ok).map_err(|error| {
            let own = nearest(name, self.legends.keys().map(String::as_str));
            own.map_or(error, |own| format!("there is no legend `{name}`; did you mean `{own}`?"))
        })
    }

    fn apply(&mut self, rules: &Rules, caps: Caps) {
        rules.iter().for_each(|(rule, level)| self.settings.set(rule.0, level.severity()));
        let old = self.settings.caps;
        self.settings.caps = Caps {
            width: caps.width.or(old.width),
            height: caps.height.or(old.height),
            boxes: caps.boxes.or(old.boxes),
        };
    }
}

#[derive(Debug, Default)]
pub(crate) struct Config {
    /// The folder that patterns are relative to.
    root: PathBuf,
    include: Patterns,
    exclude: Patterns,
    base: Profile,
    overrides: Vec<(Patterns, Option<Legend>, Override)>,
}

impl Config {
    /// `root` is an absolute path, as are those given to the other methods.
    pub(crate) fn parse(text: &str, root: PathBuf) -> Result<Self, Box<Problem>> {
        let file: ConfigFile = toml::from_str(text).map_err(|error| {
            let (message, help) = syntax_error::explained(error.message());
            let span = error.span().map_or(Span::default(), |span| Span::new(span.start, span.end));
            Problem { help, ..Problem::new(span, message) }
        })?;
        let at = |name: &Spanned<String>, error: String| {
            let (message, help) = syntax_error::explained(&error);
            Box::new(Problem { help, ..Problem::new(Span::new(name.span().start, name.span().end), message) })
        };
        let legends = file
            .legends
            .iter()
            .map(|(name, table)| Ok((name.get_ref().clone(), table.legend().map_err(|error| at(name, error))?)));
        let mut base =
            Profile { legends: Arc::new(legends.collect::<Result<_, Box<Problem>>>()?), ..Profile::default() };
        (base.time_limit, base.memory_limit) = (file.solve.time_limit, file.solve.memory_limit);
        base.apply(&file.rules, Caps { width: file.max_width, height: file.max_height, boxes: file.max_boxes });
        let overrides = file.overrides.into_iter().map(|entry| {
            let legend = entry.legend.as_ref().map(|name| base.legend(name.get_ref()).map_err(|error| at(name, error)));
            Ok((Patterns::new(&entry.paths)?, legend.transpose()?, entry))
        });
        let overrides = overrides.collect::<Result<_, Box<Problem>>>()?;
        Ok(Self {
            root,
            include: Patterns::new(&file.include)?,
            exclude: Patterns::new(&file.exclude)?,
            base,
            overrides,
        })
    }

    fn matches(&self, patterns: &Patterns, path: &Path) -> bool {
        path.strip_prefix(&self.root).is_ok_and(|relative| patterns.matches(relative))
    }

    pub(crate) fn includes(&self, path: &Path) -> bool {
        self.matches(&self.include, path)
    }

    pub(crate) fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        let Ok(relative) = path.strip_prefix(&self.root) else { return false };
        // `drafts/**` names all that is in a folder, and so the folder too.
        self.exclude.excludes(relative, is_folder) || is_folder && path != self.root && self.exclude.covers(relative)
    }

    pub(crate) fn profile(&self, path: &Path) -> Profile {
        let mut profile = self.base.clone();
        for (_, legend, entry) in self.overrides.iter().filter(|(patterns, ..)| self.matches(patterns, path)) {
            profile
                .apply(&entry.rules, Caps { width: entry.max_width, height: entry.max_height, boxes: entry.max_boxes });
            profile.parse_options.legend = legend.clone().or(profile.parse_options.legend.take());
            profile.parse_options.charset =
                entry.encoding.as_ref().map(|named| named.0).or(profile.parse_options.charset);
        }
        profile
    }
}
