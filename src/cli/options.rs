//! Options that several commands take.

use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::OnceLock;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::Console;
use crate::config::Profile;
use crate::files::advice::LIST_RULES;
use crate::files::{ConfigChoice, Finder, Input, Role, nothing_found, orphan_failure};
use crate::format::{Document, Format, Legend};
use crate::lint::{Rule, UnknownRule};
use crate::report::Failure;
use crate::source::Charset;

/// The values of a public type, each with its name and help. Deriving this would make clap part of the library's
/// interface.
pub(super) type Choices<T> = &'static [(T, &'static str, &'static str)];

pub(super) fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help)))
        .try_map(|given| choices.iter().find(|(_, name, _)| *name == given).map(|&(value, ..)| value).ok_or(given))
}

pub(super) const FORMATS: Choices<Format> = &[
    (Format::Xsb, "xsb", "Plain text, with titles as `;` comments"),
    (Format::Sok, "sok", "Plain text, with titles as lines of their own"),
    (Format::Slc, "slc", "The XML of the large level archives"),
    (Format::Json, "json", "Our own pack format in JSON"),
    (Format::Toml, "toml", "Our own pack format in TOML"),
    (Format::Grid, "grid", "Rectangles of a legend's symbols"),
];

/// How files are read.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub(super) struct ReadOptions {
    /// The character encoding of the input, such as gbk or windows-1252 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Charset>,
    /// The format of the input [default: recognised from its content]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(FORMATS))]
    from: Option<Format>,
    /// Other symbols for the cells: gym, jumanji, reasoning-gym, ragen, puzzlescript, xsb, a name from the config,
    /// the seven symbols for `# .$*@+`, or pairs such as wall=0,floor=1
    #[arg(long, value_name = "LEGEND", allow_hyphen_values = true, required_if_eq("from", "grid"))]
    legend: Option<String>,
    /// The key or column that holds the boards in JSON, JSON lines or CSV, such as metadata.gamestr [default: the
    /// only one that does]
    #[arg(long, value_name = "PATH", conflicts_with = "from")]
    field: Option<String>,
    /// Use this config file, not the nearest sokotool.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Use no config file
    #[arg(long, conflicts_with = "config")]
    isolated: bool,
    /// The name under which standard input is configured and reported
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,
    #[arg(skip)]
    config_choice: OnceLock<ConfigChoice>,
}

impl ReadOptions {
    /// `adjust` makes a command's own changes to the settings of each file.
    pub(super) fn finder<'a>(&'a self, adjust: impl Fn(&mut Profile) + 'a) -> Finder<'a> {
        let config = self.config_choice.get_or_init(|| match &self.config {
            Some(path) => ConfigChoice::file(path),
            None if self.isolated => ConfigChoice::Isolated,
            None => ConfigChoice::Nearest,
        });
        let adjust = move |profile: &mut Profile| {
            profile.parse_options.charset = self.encoding.or(profile.parse_options.charset);
            profile.parse_options.format = self.from;
            profile.parse_options.field = self.field.clone().or(profile.parse_options.field.take());
            profile.parse_options.legend = match &self.legend {
                Some(name) => {
                    Some(profile.legend(name)?).filter(|_| self.from.is_none_or(|format| format == Format::Grid))
                }
                None => profile.parse_options.legend.take().filter(|_| self.from.is_none()),
            };
            adjust(profile);
            Ok(())
        };
        let mut finder = Finder::new(config, Box::new(adjust));
        finder.stdin_name.clone_from(&self.stdin_filename);
        finder
    }

    pub(super) fn names_format(&self) -> bool {
        self.from.is_some()
    }

    /// The legend that `--legend` names, under the config that applies to `path`.
    pub(super) fn legend_for(&self, path: &Path) -> Result<Option<Legend>, Failure> {
        let profile = self.finder(|_| {}).input(path, Role::Levels)?.profile;
        self.legend.as_ref().map_or(Ok(profile.parse_options.legend.clone()), |name| {
            profile.legend(name).map(Some).map_err(Failure::new)
        })
    }

    /// The one file that a command works on, which has a level.
    pub(super) fn open(&self, path: &Path) -> Result<(Input, Document), Failure> {
        self.finder(|_| {}).open(path)
    }
}

/// The files at `paths`, which are not those that the command works on.
pub(super) fn find_others(mut finder: Finder<'_>, paths: &[PathBuf], console: &mut Console) -> Vec<Input> {
    paths.iter().for_each(|path| finder.add(path));
    let found = finder.finish();
    if found.inputs.is_empty() && found.failures.is_empty() {
        console.fail(nothing_found());
    }
    found.failures.into_iter().for_each(|failure| console.fail(failure));
    found.inputs
}

/// Any number of files and folders.
#[derive(clap::Args)]
pub(super) struct PathArguments {
    /// Level files and folders; `-` is standard input [default: .]
    #[arg(value_name = "PATH", help_heading = None)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) read: ReadOptions,
    /// Apply the config's `exclude` to named paths too
    #[arg(long, help_heading = "Reading")]
    force_exclude: bool,
}

impl PathArguments {
    #[cfg(any(feature = "tui", feature = "web"))]
    pub(super) fn names_any(&self) -> bool {
        !self.paths.is_empty()
    }

    /// Like [`PathArguments::find`], for a command that has no use for a solution without a level.
    pub(super) fn find_packs(&self, console: &mut Console, adjust: impl Fn(&mut Profile)) -> Vec<Input> {
        let (orphans, packs): (Vec<_>, _) =
            self.find(console, adjust).into_iter().partition(|input| input.role == Role::Orphan);
        for orphan in orphans.iter().filter(|orphan| packs.is_empty() || orphan.is_named) {
            console.fail(orphan_failure(orphan));
        }
        packs
    }

    pub(super) fn find(&self, console: &mut Console, adjust: impl Fn(&mut Profile)) -> Vec<Input> {
        let mut finder = self.read.finder(adjust);
        finder.force_exclude = self.force_exclude;
        self.paths.iter().for_each(|path| finder.add(path));
        if self.paths.is_empty() {
            finder.add(Path::new(if self.read.stdin_filename.is_some() { "-" } else { "." }));
        }
        let mut found = finder.finish();
        if found.inputs.is_empty() && found.failures.is_empty() && !found.excluded_any {
            found.failures.push(nothing_found());
        }
        found.failures.into_iter().for_each(|failure| console.fail(failure));
        found.inputs
    }
}

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Sharing the work")]
pub(super) struct Jobs {
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub(super) fn count(&self) -> usize {
        const MOST: usize = 256;
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(MOST)
    }
}

/// How levels are shared out.
#[derive(clap::Args)]
pub(super) struct WorkOptions {
    #[command(flatten)]
    pub(super) jobs: Jobs,
    /// Take only the Kth of every N levels, so that N runs share the work
    #[arg(long, value_name = "K/N", help_heading = "Sharing the work")]
    pub(super) shard: Option<Shard>,
}

#[derive(Clone, Copy)]
pub(super) struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 0, count: 1 };

    /// `position` counts through all the files of a run, from 0.
    pub(super) fn has(self, position: usize) -> bool {
        self.count == 1 || position % self.count == self.index
    }

    /// Its own among the first `count` positions.
    pub(super) fn positions(self, count: usize) -> impl ExactSizeIterator<Item = usize> {
        (self.index..count).step_by(self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(number, count)| number.parse::<usize>().ok().zip(count.parse().ok()));
        let (number, count) = numbers
            .filter(|&(number, count)| (1..=count).contains(&number))
            .ok_or("write K/N with K from 1 to N, such as 2/4")?;
        Ok(Self { index: number - 1, count })
    }
}

/// Parses a rule's name, and lists the names for shell completion.
#[derive(Clone)]
pub(super) struct RuleParser;

impl TypedValueParser for RuleParser {
    type Value = Rule;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Rule, clap::Error> {
        parse_rule.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Rule::all().map(|rule| PossibleValue::new(rule.name()))))
    }
}

fn parse_rule(name: &str) -> Result<Rule, String> {
    name.trim().parse().map_err(|unknown: UnknownRule| match unknown.suggestion() {
        Some(_) => unknown.to_string(),
        None => format!("{unknown}; {LIST_RULES}"),
    })
}
