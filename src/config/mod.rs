//! `sokotool.toml`, resolved into the settings for one level file.

mod error;
mod file;
mod limits;
mod patterns;
mod profile;
mod value;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub use self::error::ConfigError;
pub(crate) use self::file::ConfigFile;
use self::file::{LegendTable, Override, Rules};
pub(crate) use self::limits::{MemoryLimit, TimeLimit};
use self::patterns::Patterns;
pub(crate) use self::profile::Profile;
use self::value::Value;
use crate::format::{Document, Legend, ParseOptions};
use crate::lint::{Caps, Settings};
use crate::solve::Search;
use crate::source::Charset;

/// The contents of a `sokotool.toml`: how the level files of a project are read and checked.
///
/// The paths given to its methods are relative to the folder of the config, and need not exist. The default is the
/// empty config.
///
/// ```
/// use sokotool::Config;
///
/// let config = Config::parse(
///     r#"
///     [[overrides]]
///     paths = ["generated/**"]
///     legend = "gym"
///     max-width = 4
///     "#,
/// )?;
/// let path = "generated/one.txt";
/// let document = config.read(path, "00000\n05420\n00000\n");
/// let findings = sokotool::check(&document, &config.settings(path));
/// assert_eq!(findings[0].rule().name(), "too-large");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The folder that patterns are relative to.
    root: PathBuf,
    include: Patterns,
    exclude: Patterns,
    base: Profile,
    overrides: Vec<ResolvedOverride>,
}

/// Settings for some paths only.
#[derive(Clone, Debug)]
struct ResolvedOverride {
    paths: Patterns,
    rules: Rules,
    caps: Caps,
    legend: Option<Legend>,
    field: Option<String>,
    charset: Option<Charset>,
}

impl Config {
    /// The name of a project's config file.
    pub const FILE_NAME: &str = "sokotool.toml";

    /// Parses the text of a config file.
    pub fn parse(text: &str) -> Result<Self, ConfigError> {
        let root = Value::new(DeTable::parse(text).map_err(ConfigError::from_toml)?, DeValue::Table);
        let file = ConfigFile::deserialize(root).map_err(ConfigError::from_mismatch)?;
        let mut base = Profile::with_legends(parse_legends(&file.legends)?);
        base.time_limit = file.solve.time_limit;
        base.memory_limit = file.solve.memory_limit;
        base.settings.min_similarity = file.min_similarity.map_or(base.settings.min_similarity, |least| least.0);
        base.apply(&file.rules, Caps { width: file.max_width, height: file.max_height, boxes: file.max_boxes });
        let overrides = file.overrides.into_iter().map(|table| ResolvedOverride::parse(table, &base));
        Ok(Self {
            root: PathBuf::new(),
            overrides: overrides.collect::<Result<_, _>>()?,
            include: Patterns::new(&file.include)?,
            exclude: Patterns::new(&file.exclude)?,
            base,
        })
    }

    /// Names the folder of the config. The paths given to the other methods then begin with it, and one that does not
    /// matches no pattern.
    #[must_use]
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { root: folder.into(), ..self }
    }

    /// The rules and size caps for the file at `path`.
    pub fn settings(&self, path: impl AsRef<Path>) -> Settings {
        self.profile(path.as_ref()).settings
    }

    /// The encoding, legend and field for the file at `path`.
    pub fn parse_options(&self, path: impl AsRef<Path>) -> ParseOptions {
        self.profile(path.as_ref()).parse_options
    }

    /// Reads the bytes of the file at `path`, with the encoding, legend and field that the config gives it.
    pub fn read(&self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Document {
        Document::read(&path.as_ref().to_string_lossy(), bytes.into(), &self.parse_options(&path))
    }

    /// A search with the config's limits.
    pub fn search(&self) -> Search {
        self.base.search()
    }

    /// Whether `include` names the file at `path`, which makes it a level file whatever its extension.
    pub fn includes(&self, path: impl AsRef<Path>) -> bool {
        self.matches(&self.include, path.as_ref())
    }

    /// Whether `exclude` names `path`, or a folder above it.
    pub fn excludes(&self, path: impl AsRef<Path>, is_folder: bool) -> bool {
        let Some(relative) = self.relative(path.as_ref()) else { return false };
        // `drafts/**` names all that is in a folder, and so the folder too.
        let is_subfolder = is_folder && !relative.as_os_str().is_empty();
        self.exclude.excludes(relative, is_folder) || is_subfolder && self.exclude.matches_all_in(relative)
    }

    pub(crate) fn profile(&self, path: &Path) -> Profile {
        let mut profile = self.base.clone();
        for entry in self.overrides.iter().filter(|entry| self.matches(&entry.paths, path)) {
            entry.apply_to(&mut profile);
        }
        profile
    }

    fn matches(&self, patterns: &Patterns, path: &Path) -> bool {
        self.relative(path).is_some_and(|relative| patterns.matches(relative))
    }

    /// `None` for a path outside the config's folder. The matcher would panic on an absolute one.
    fn relative<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let relative = without_leading_dot(path).strip_prefix(without_leading_dot(&self.root)).ok()?;
        (!relative.has_root() && !relative.starts_with("..")).then_some(relative)
    }
}

fn without_leading_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

impl ResolvedOverride {
    fn parse(table: Override, base: &Profile) -> Result<Self, ConfigError> {
        let legend = |name: Spanned<String>| {
            base.legend(name.get_ref()).map_err(|error| ConfigError::from_message(name.span(), &error))
        };
        Ok(Self {
            paths: Patterns::new(&table.paths)?,
            rules: table.rules,
            caps: Caps { width: table.max_width, height: table.max_height, boxes: table.max_boxes },
            legend: table.legend.map(legend).transpose()?,
            field: table.field,
            charset: table.encoding.map(|named| named.0),
        })
    }

    fn apply_to(&self, profile: &mut Profile) {
        profile.apply(&self.rules, self.caps);
        let options = &mut profile.parse_options;
        options.legend = self.legend.clone().or(options.legend.take());
        options.field = self.field.clone().or(options.field.take());
        options.charset = self.charset.or(options.charset);
    }
}

fn parse_legends(tables: &BTreeMap<Spanned<String>, LegendTable>) -> Result<BTreeMap<String, Legend>, ConfigError> {
    let mut legends = BTreeMap::new();
    for (name, table) in tables {
        let legend = table.legend().map_err(|error| ConfigError::from_message(name.span(), &error))?;
        legends.insert(name.get_ref().clone(), legend);
    }
    Ok(legends)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn patterns_match_only_inside_the_folder_of_the_config() {
        let config = Config::parse("include = ['/a/*.lvl']\nexclude = ['drafts/**']").unwrap();
        assert!(config.includes("a/x.lvl") && config.includes("./a/x.lvl") && config.includes(".//a/x.lvl"));
        assert!(!config.includes("/a/x.lvl") && !config.includes(""));
        assert!(config.excludes("drafts", true) && !config.excludes(".", true));
        let config = config.in_folder("/project");
        assert!(config.includes("/project/a/x.lvl"));
        assert!(!config.includes("/other/a/x.lvl"));
    }

    #[test]
    fn a_dot_is_the_same_folder_and_two_dots_are_outside_it() {
        let config = Config::parse("include = ['*.lvl']").unwrap().in_folder(".");
        assert!(config.includes("x.lvl") && config.includes("./x.lvl"));
        assert!(!config.includes("../x.lvl"));
    }

    #[test]
    fn a_search_gets_the_limits_that_are_set() {
        let search = Config::parse("[solve]\ntime-limit = 2.5").unwrap().search();
        assert_eq!(search.time_limit, Duration::from_millis(2500));
        assert_eq!(search.memory_limit, Search::default().memory_limit);
    }
}
