//! Reading SLC: one pass finds the levels, and each is read again when it is asked for.
//! The levels before a syntax fault are kept.

use std::sync::Arc;

use super::walk::{Walker, add_comment};
use crate::format::literal::lift_file_suppressions;
use crate::level::{Header, Level, Scope};
use crate::source::{Span, without_padding};

#[derive(Debug)]
struct Entry {
    element: Span,
    /// The author of the level's collection, where that is not the pack's.
    collection_author: Option<Arc<str>>,
}

/// Where the levels of an SLC file are.
#[derive(Debug, Default)]
pub(in crate::format) struct SlcPack {
    entries: Vec<Entry>,
    /// The words of each comment between levels. It goes with the next level.
    comments: Vec<Span>,
}

pub(in crate::format) fn read(text: &str) -> (Header, SlcPack) {
    let mut walker = Walker::new(text, without_padding(text));
    let mut entries = Vec::new();
    let mut file_suppressions = Vec::new();
    let mut placed_comments = 0;
    let fault = loop {
        match walker.next_level() {
            Ok(Some(mut found)) => {
                for &words in &walker.comments[placed_comments..] {
                    add_comment(text, words, &mut found.level);
                }
                placed_comments = walker.comments.len();
                lift_file_suppressions(&mut found.level.suppressions, &mut file_suppressions);
                entries.push(Entry { element: found.element, collection_author: walker.collection_author.clone() });
            }
            Ok(None) => break None,
            Err(fault) => break Some(fault),
        }
    };
    // Comments above a level that was cut short are not the pack's.
    if !walker.in_level {
        for &words in &walker.comments[placed_comments..] {
            add_comment(text, words, &mut walker.pack);
        }
    }
    walker.pack.suppressions.append(&mut file_suppressions);
    let mut header = Header::from(walker.pack);
    header.faults.extend(walker.stray_pack_row.into_iter().chain(fault));
    header.has_instructions = walker.has_instructions;
    (header, SlcPack { entries, comments: walker.comments })
}

impl SlcPack {
    pub(in crate::format) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(in crate::format) fn level(&self, text: &str, index: usize) -> Level {
        let Entry { element, collection_author } = &self.entries[index];
        let mut walker = Walker::new(text, &text[element.range()]);
        let comments = self.comments_above(index);
        for &words in comments {
            add_comment(text, words, &mut walker.level);
        }
        // The same text gave a level in the first pass.
        let Ok(Some(found)) = walker.next_level() else { return Level::default() };
        let mut level = found.level;
        level.parsed = found.rows.parse_board(found.tag);
        level.parsed.faults.extend(found.stray_row);
        level.suppressions.retain(|suppression| suppression.scope != Scope::File);
        level.metadata.author = level.metadata.author.or_else(|| collection_author.as_deref().map(str::to_owned));
        let start = comments.first().map_or(element.start(), |words| words.start() - "<!--".len());
        level.extent = Span::new(start, element.end());
        level
    }

    fn comments_above(&self, index: usize) -> &[Span] {
        let count_before = |entry: &Entry| self.comments.partition_point(|words| *words < entry.element);
        let first = self.entries[..index].last().map_or(0, count_before);
        &self.comments[first..count_before(&self.entries[index])]
    }
}

#[cfg(test)]
mod tests {
    use crate::{Document, Settings};

    const LEVEL: &str = "<Level><L>#####</L><L>#@$.#</L><L>#####</L></Level>";
    const BOARD: &str = "\n#####\n#.$@#\n#####\n";

    fn pack(inside: &str) -> String {
        format!("<SokobanLevels>{inside}</SokobanLevels>")
    }

    /// The rule and line of each finding in a pack that must have one level.
    fn findings(text: &str) -> Vec<(&'static str, usize)> {
        let document = Document::parse("a.slc", text);
        assert_eq!(document.len(), 1, "{text}");
        let findings = crate::check(&document, &Settings::default());
        findings.iter().map(|finding| (finding.rule().name(), finding.location(&document).line)).collect()
    }

    #[test]
    fn only_comments_and_padding_may_follow_the_document() {
        let pack = pack(LEVEL);
        for rest in ["", "<!-- the end -->\n", "\u{1A}", "\u{1A}\r\n"] {
            assert_eq!(findings(&format!("{pack}\n{rest}")), []);
        }
        for rest in ["the end", BOARD.trim(), LEVEL, &pack, "<?xml version='1.0'?>", "&amp;", "\u{1A}more"] {
            assert_eq!(findings(&format!("{pack}\n{rest}")), [("malformed-file", 2)], "{rest}");
        }
    }

    #[test]
    fn loose_rows_are_a_fault_wherever_they_stand() {
        for text in [
            format!("<?xml version='1.0'?>{BOARD}{}", pack(LEVEL)),
            pack(&format!("{BOARD}{LEVEL}")),
            pack(&format!("{LEVEL}\n5#|#.$@#|5#")),
            pack(&format!("<LevelCollection>{LEVEL}{BOARD}</LevelCollection>")).replace('\n', "\r"),
            pack(&format!("<Title>{BOARD}</Title>{LEVEL}")),
            pack(&format!("\n<Row>#####</Row><Row>#.$@#</Row>{LEVEL}")),
            pack(&LEVEL.replace("</Level>", &format!("<![CDATA[{BOARD}]]></Level>"))),
        ] {
            assert_eq!(findings(&text), [("malformed-file", 2)], "{text}");
        }
    }

    #[test]
    fn a_description_a_comment_or_a_name_may_look_like_rows() {
        let description = format!("<Description>{BOARD}</Description>");
        assert_eq!(findings(&pack(&format!("<Title>###</Title>{description}<!--{BOARD}-->{LEVEL}"))), []);
        assert_eq!(findings(&pack(&LEVEL.replace("</Level>", &format!("{description}</Level>")))), []);
    }

    #[test]
    fn a_level_has_its_collections_author_and_the_comments_above_it() {
        let first = format!("<LevelCollection Copyright='A'><!--one-->{LEVEL}<!--two--></LevelCollection>");
        let second = format!("<LevelCollection Copyright='B'><!--more-->{LEVEL}<!--pack--></LevelCollection>");
        let document = Document::parse("a.slc", pack(&(first + &second)));
        let levels: Vec<String> = document
            .levels()
            .map(|level| format!("{} {}", level.author().unwrap(), level.metadata().notes()))
            .collect();
        assert_eq!(levels, ["A one", "B two\nmore"]);
        assert_eq!(document.metadata().notes(), "pack");
    }
}
