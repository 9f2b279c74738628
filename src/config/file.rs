//! The keys of `sokotool.toml`. The doc comments here become the descriptions in its schema.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::{MemoryLimit, TimeLimit};
use crate::format::Legend;
use crate::lint::{Rule, Severity};
use crate::source::Charset;

/// The settings of sokotool for the folder that holds this file, and the folders below it.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "sokotool.toml"))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct ConfigFile {
    /// Further files to read when a folder is walked, as `.gitignore` patterns relative to this file.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub(super) include: Vec<Spanned<String>>,
    /// Files and folders to pass over.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub(super) exclude: Vec<Spanned<String>>,
    /// The most columns that a board may have.
    pub(super) max_width: Option<usize>,
    /// The most rows that a board may have.
    pub(super) max_height: Option<usize>,
    /// The most boxes that a level may have.
    pub(super) max_boxes: Option<usize>,
    /// The percentage from which `similar-level` reports two levels. The default is 85.
    #[cfg_attr(test, schemars(with = "Option<u8>", range(min = 50, max = 100)))]
    pub(super) min_similarity: Option<Similarity>,
    /// The severity of rules, by name.
    #[cfg_attr(test, schemars(schema_with = "rules_schema"))]
    pub(super) rules: Rules,
    /// The limits of a search for a solution.
    pub(super) solve: SolveTable,
    /// Alphabets of your own, by name, for use wherever a legend is named.
    #[cfg_attr(test, schemars(with = "BTreeMap<String, LegendTable>"))]
    pub(super) legends: BTreeMap<Spanned<String>, LegendTable>,
    /// Settings for some paths only. Later entries win.
    pub(super) overrides: Vec<Override>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Override {
    /// The files that this entry applies to.
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub(super) paths: Vec<Spanned<String>>,
    /// The legend of these files: a built-in one, one of `legends`, or seven symbols.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) legend: Option<Spanned<String>>,
    /// The key or column that holds the boards of these files' records, such as `metadata.gamestr`.
    pub(super) field: Option<String>,
    /// The character encoding of these files, such as `gbk`.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) encoding: Option<Named<Charset>>,
    /// The most columns that a board may have.
    pub(super) max_width: Option<usize>,
    /// The most rows that a board may have.
    pub(super) max_height: Option<usize>,
    /// The most boxes that a level may have.
    pub(super) max_boxes: Option<usize>,
    /// The severity of rules, by name.
    #[serde(default)]
    #[cfg_attr(test, schemars(schema_with = "rules_schema"))]
    pub(super) rules: Rules,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct SolveTable {
    /// Seconds for each level.
    #[cfg_attr(test, schemars(with = "Option<f64>", range(min = 0)))]
    pub(super) time_limit: Option<TimeLimit>,
    /// MiB for the whole process.
    #[cfg_attr(test, schemars(with = "Option<usize>", range(min = 8)))]
    pub(super) memory_limit: Option<MemoryLimit>,
}

/// The symbols of each cell. The first of a cell is the one that is written.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct LegendTable {
    wall: Option<Symbols>,
    floor: Option<Symbols>,
    goal: Option<Symbols>,
    r#box: Option<Symbols>,
    box_on_goal: Option<Symbols>,
    player: Option<Symbols>,
    player_on_goal: Option<Symbols>,
}

/// Each character of a string is one symbol, and so is each whole number.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected symbols in quotes, such as \"1\" or [\"1\", \"8\"], or whole numbers")]
enum Symbols {
    Text(String),
    Number(i64),
    List(Vec<Symbol>),
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
enum Symbol {
    Character(char),
    Number(i64),
}

impl Symbols {
    fn texts(&self) -> Vec<String> {
        let text = |symbol: &Symbol| match symbol {
            Symbol::Character(character) => character.to_string(),
            Symbol::Number(number) => number.to_string(),
        };
        match self {
            Self::Text(text) => vec![text.clone()],
            Self::Number(number) => vec![number.to_string()],
            Self::List(list) => list.iter().map(text).collect(),
        }
    }

    fn has_number(&self) -> bool {
        match self {
            Self::Text(_) => false,
            Self::Number(_) => true,
            Self::List(list) => list.iter().any(|symbol| matches!(symbol, Symbol::Number(_))),
        }
    }
}

impl LegendTable {
    pub(super) fn legend(&self) -> Result<Legend, String> {
        let cells =
            [&self.wall, &self.floor, &self.goal, &self.r#box, &self.box_on_goal, &self.player, &self.player_on_goal];
        let legend = Legend::new(cells.map(|cell| cell.as_ref().map_or_else(Vec::new, Symbols::texts)))?;
        Ok(if cells.into_iter().flatten().any(Symbols::has_number) { legend.whole_numbers() } else { legend })
    }
}

pub(super) type Rules = BTreeMap<Named<Rule>, RuleLevel>;

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(super) enum RuleLevel {
    Error,
    Warning,
    Off,
}

impl RuleLevel {
    pub(super) fn severity(self) -> Option<Severity> {
        match self {
            Self::Error => Some(Severity::Error),
            Self::Warning => Some(Severity::Warning),
            Self::Off => None,
        }
    }
}

/// A threshold of similarity, in per cent.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Similarity(pub(super) u8);

impl TryFrom<f64> for Similarity {
    type Error = &'static str;

    fn try_from(percentage: f64) -> Result<Self, Self::Error> {
        let is_valid = (50.0..=100.0).contains(&percentage) && percentage.fract() == 0.0;
        is_valid.then_some(Self(percentage as u8)).ok_or("give a whole percentage from 50 to 100, such as 85")
    }
}

/// A value that is written as its name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Named<T>(pub(super) T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
fn rules_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
    let level = generator.subschema_for::<RuleLevel>();
    let schema_of = |rule: Rule| serde_json::json!({"description": rule.summary(), "allOf": [level]});
    let rules: BTreeMap<_, _> = Rule::all().map(|rule| (rule.name(), schema_of(rule))).collect();
    schemars::json_schema!({"type": "object", "properties": rules, "additionalProperties": false})
}
