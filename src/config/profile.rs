//! The settings that a config gives one file.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::file::Rules;
use super::{MemoryLimit, TimeLimit};
use crate::format::{Legend, ParseOptions};
use crate::lint::{Caps, Settings};
use crate::solve::Search;
use crate::wording::nearest;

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
    pub(super) fn with_legends(legends: BTreeMap<String, Legend>) -> Self {
        Self { legends: Arc::new(legends), ..Self::default() }
    }

    /// The legend that `name` stands for: one of the config's, or whatever [`Legend`] parses.
    pub(crate) fn legend(&self, name: &str) -> Result<Legend, String> {
        self.legends.get(name).cloned().map_or_else(|| name.parse(), Ok).map_err(|error| {
            let own = nearest(name, self.legends.keys().map(String::as_str));
            own.map_or(error, |own| format!("there is no legend `{name}`; did you mean `{own}`?"))
        })
    }

    /// A search with the limits that are set.
    pub(crate) fn search(&self) -> Search {
        let default = Search::default();
        Search {
            time_limit: self.time_limit.map_or(default.time_limit, Into::into),
            memory_limit: self.memory_limit.map_or(default.memory_limit, MemoryLimit::bytes),
            ..default
        }
    }

    /// Overrides the rules and caps that are given.
    pub(super) fn apply(&mut self, rules: &Rules, caps: Caps) {
        for (rule, level) in rules {
            self.settings.set(rule.0, level.severity());
        }
        let old = self.settings.caps;
        self.settings.caps = Caps {
            width: caps.width.or(old.width),
            height: caps.height.or(old.height),
            boxes: caps.boxes.or(old.boxes),
        };
    }
}
