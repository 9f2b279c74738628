//! The keys of a pack. The doc comments here become the descriptions in its schema.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub(super) const VERSION: u64 = 1;

/// A pack of Sokoban levels, as `*.sok.json` or `*.sok.toml`.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "Sokoban pack"))]
#[serde(deny_unknown_fields, expecting = "a table with `version` and `levels`")]
pub(crate) struct PackEntry<L> {
    /// Where editors find this schema.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub(super) schema: Option<String>,
    /// The version of this format, which is 1.
    #[cfg_attr(test, schemars(range(min = 1, max = 1)))]
    pub(super) version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) title: Option<String>,
    /// The author of each level that names none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) author: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) notes: Option<String>,
    /// Further keys, such as `Homepage`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub(super) properties: IndexMap<String, String>,
    #[serde(default = "Vec::<L>::new", skip_serializing_if = "Vec::is_empty")]
    pub(super) levels: Vec<L>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a level: a table with `rows`")]
pub(crate) struct LevelEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) author: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) notes: Option<String>,
    /// Further keys, such as `Date`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub(super) properties: IndexMap<String, String>,
    /// The board: `#` wall, space floor, `.` goal, `$` box, `*` box on goal, `@` player, `+` player on goal.
    pub(super) rows: Vec<String>,
    /// Move lists that must win.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) solutions: Vec<MovesEntry>,
    /// Saved games, which need only be legal.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) snapshots: Vec<MovesEntry>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `moves`")]
pub(super) struct MovesEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) title: Option<String>,
    /// LURD: `l u r d` walk and `L U R D` push.
    pub(super) moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) notes: Option<String>,
}
