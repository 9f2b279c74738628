//! A pack in JSON or TOML, cut into its head and its levels so that only one of them is a tree at a time.

use super::json_repair::Repair;
use super::toml_split::Sections;
use super::tree::Node;
use super::{json, json_repair, toml};
use crate::format::kind::Format;
use crate::level::Fault;
use crate::source::{Span, without_padding};

#[derive(Debug)]
enum Levels {
    Json(Vec<Span>),
    Toml(Sections),
}

/// Where the levels are.
#[derive(Debug)]
pub(super) struct Parts {
    levels: Levels,
    /// The text as the parser can take it, if the file's is not. Every offset is the same in both.
    repaired: Option<String>,
}

pub(super) struct SplitPack {
    /// The pack's table, with no levels in it.
    pub(super) header: Result<Node, Fault>,
    pub(super) parts: Parts,
    /// Syntax faults that did not stop the reading.
    pub(super) recovered: Vec<Fault>,
    /// The syntax fault at which the head and the list of levels stop short.
    pub(super) stop: Option<Fault>,
}

pub(super) fn split(text: &str, format: Format) -> SplitPack {
    let body = without_padding(text);
    if format == Format::Json { split_json(body) } else { split_toml(body) }
}

fn split_json(text: &str) -> SplitPack {
    let mut index = json::index(text);
    let mut repaired = None;
    let mut recovered = Vec::new();
    if index.stop.is_some()
        && let Some(Repair { text, faults }) = json_repair::repair(text)
    {
        index = json::index(&text);
        repaired = Some(text);
        recovered = faults;
    }
    let parts = Parts { levels: Levels::Json(index.levels), repaired };
    SplitPack { header: index.header, parts, recovered, stop: index.stop }
}

fn split_toml(text: &str) -> SplitPack {
    // TOML does not know a lone CR as a line end.
    let repaired = (text.contains('\r') && !text.contains('\n')).then(|| text.replace('\r', "\n"));
    let text = repaired.as_deref().unwrap_or(text);
    let sections = Sections::of(text);
    let header = toml::header(text, &sections.header());
    SplitPack { header, parts: Parts { levels: Levels::Toml(sections), repaired }, recovered: Vec::new(), stop: None }
}

impl Parts {
    pub(super) fn spans(&self) -> &[Span] {
        match &self.levels {
            Levels::Json(spans) => spans,
            Levels::Toml(sections) => &sections.levels,
        }
    }

    /// The tree of the level at `index`, which is less than the number of spans.
    pub(super) fn level(&self, text: &str, index: usize) -> Result<Node, Fault> {
        let text = self.repaired.as_deref().unwrap_or(text);
        match &self.levels {
            Levels::Json(spans) => json::level(text, spans[index]),
            Levels::Toml(sections) if sections.is_inline() => toml::inline_level(text, sections.levels[index]),
            Levels::Toml(sections) => toml::level(text, &sections.level(index)),
        }
    }
}
