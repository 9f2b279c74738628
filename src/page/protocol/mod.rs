//! The requests of the page, and their answers. `web/src/protocol.d.ts` is generated from these types.
//!
//! Levels, rows and columns count from 0, and lines from 1. Bytes travel as Base64.

mod answers;
mod requests;
mod tools;
#[cfg(test)]
mod typescript;

pub(super) use answers::*;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
pub(super) use requests::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub(super) use tools::*;

#[derive(Clone, Debug)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub(super) struct Bytes(pub(super) Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(serde::de::Error::custom)
    }
}

/// A pack with its unsaved work. Browsers store these, so every later version must still read this one.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Backup {
    pub(super) version: u32,
    pub(super) id: String,
    pub(super) name: String,
    /// The file, with every change that it can hold.
    pub(super) bytes: Bytes,
    pub(super) encoding: String,
    pub(super) is_changed: bool,
    /// It was opened from a program's own file.
    pub(super) is_foreign: bool,
    pub(super) texts: Texts,
    /// The levels that the file cannot hold yet, by rising index.
    pub(super) unwritten: Vec<UnwrittenLevel>,
    /// The same as plain text, to download.
    pub(super) unwritten_text: String,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct UnwrittenLevel {
    pub(super) index: usize,
    /// If not, it replaces the level of the file at its place.
    pub(super) is_new: bool,
    pub(super) rows: Vec<String>,
    pub(super) texts: Texts,
    pub(super) keys: Vec<(String, String)>,
    pub(super) move_lists: Vec<UnwrittenMoves>,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct UnwrittenMoves {
    pub(super) title: Option<String>,
    pub(super) moves: String,
    pub(super) notes: String,
    pub(super) is_solution: bool,
}

/// What a user can write about a level or a pack. A text that is missing is empty.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Texts {
    pub(super) title: String,
    pub(super) author: String,
    pub(super) notes: String,
}

/// All that a search needs. The backend makes it, and the page hands it to the host.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Task {
    pub(super) rows: Vec<String>,
    /// For a hint, the moves that were made.
    pub(super) taken: Option<String>,
    /// Solutions that a hint may follow.
    pub(super) known: Vec<String>,
    /// Search for six times as long as usual.
    pub(super) is_long: bool,
}
