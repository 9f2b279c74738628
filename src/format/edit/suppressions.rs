//! Adding a suppression comment.

use super::Slot;
use crate::format::document::Document;
use crate::format::kind::{Format, Kind};
use crate::level::{Level, Note, Suppression};
use crate::source::{Edit, Span};

impl Document {
    /// This file with `rule` suppressed for the level at `index`, from 0, or else for the whole file. `None` if the
    /// file has no place where the comment would change nothing else. The result has no side files.
    pub(crate) fn with_suppression(&self, index: Option<usize>, rule: &str) -> Option<Self> {
        let Kind::Pack(format) = self.kind else { return None };
        if self.sources().len() > 1 {
            return self.without_side_files().with_suppression(index, rule);
        }
        let words = format!("sokotool: {}[{rule}]", if index.is_some() { "ignore" } else { "ignore-file" });
        let is_as_meant = |new: &Self| self.gains_one_suppression(new, index);
        if format == Format::Json {
            return self.with_note(index, words).filter(is_as_meant);
        }
        let comment = match format {
            Format::Slc => format!("<!-- {words} -->"),
            Format::Toml => format!("# {words}"),
            _ => format!("; {words}"),
        };
        let edits = match index {
            Some(index) => self.places_in_level(&self.level(index), &comment),
            None => self.places_in_header(&comment),
        };
        // Unlike a repair, this loses nothing in a file that was not wholly understood.
        let with_edit = |edit: Edit| {
            let bytes = self.source().splice(&[edit]).ok()?;
            Some(Self::read(self.name(), bytes, &self.parse_options))
        };
        edits.into_iter().filter_map(with_edit).find(is_as_meant)
    }

    /// JSON has no comments, so the words become a line of the notes.
    fn with_note(&self, index: Option<usize>, words: String) -> Option<Self> {
        let Some(index) = index else {
            let mut metadata = self.metadata().clone();
            metadata.notes.push(Note::Line(words));
            return self.with_metadata(&metadata).ok();
        };
        let mut level = self.level(index);
        level.metadata.notes.push(Note::Line(words));
        let mut slots: Vec<Slot> = (0..self.len()).map(Slot::Kept).collect();
        slots[index] = Slot::Written(Box::new(level), Some(index));
        self.with_levels(slots).ok()
    }

    /// The ways to insert `comment` for `level`, the most usual first.
    fn places_in_level(&self, level: &Level, comment: &str) -> Vec<Edit> {
        let rows = level.parsed.map.span;
        let below_rows = insertion(self.line_end(rows.end()), format!("\n{comment}"));
        let above_rows = self.line_above(rows.start(), comment);
        if self.format.is_text() {
            return vec![below_rows, above_rows];
        }
        let extent = level.extent;
        let first_line_end = self.line_end(extent.start());
        let indent = self.indent(rows.start());
        let inside = insertion(first_line_end, format!("\n{indent}{comment}"));
        let end_tag = self.text()[..extent.end()].rfind("</").map(|at| insertion(at, comment));
        [inside, above_rows, below_rows].into_iter().chain(end_tag).collect()
    }

    fn places_in_header(&self, comment: &str) -> Vec<Edit> {
        let at_top = (self.format != Format::Slc).then(|| insertion(0, format!("{comment}\n\n")));
        let first_level = self.level_by_number(1).map(|level| self.line_above(level.extent.start(), comment));
        let at_end = insertion(self.text().trim_end().len(), format!("\n\n{comment}"));
        at_top.into_iter().chain(first_level).chain([at_end]).collect()
    }

    fn line_above(&self, offset: usize, comment: &str) -> Edit {
        let indent = if self.format.is_text() { "" } else { self.indent(offset) };
        insertion(self.line_start(offset), format!("{indent}{comment}\n"))
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text()[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1)
    }

    fn line_end(&self, offset: usize) -> usize {
        self.text()[offset..].find(['\n', '\r']).map_or(self.text().len(), |length| offset + length)
    }

    fn indent(&self, offset: usize) -> &str {
        let line = &self.text()[self.line_start(offset)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Also checks that the levels next to the comment keep their boards, titles and move lists.
    fn gains_one_suppression(&self, new: &Self, index: Option<usize>) -> bool {
        let suppressions = |document: &Self| -> Vec<Suppression> {
            index.map_or_else(|| document.header.suppressions.clone(), |index| document.level(index).suppressions)
        };
        let is_kept = |number: usize| match self.level_by_number(number).zip(new.level_by_number(number)) {
            Some((old, new)) => {
                old.board() == new.board() && old.title() == new.title() && old.moves.len() == new.moves.len()
            }
            None => true,
        };
        let neighbours = index.map_or([1, 2, self.len()], |index| [index, index + 1, index + 2]);
        self.len() == new.len()
            && self.kind == new.kind
            && self.header.faults.len() == new.header.faults.len()
            && self.metadata().title() == new.metadata().title()
            && suppressions(new).len() == suppressions(self).len() + 1
            && neighbours.into_iter().all(is_kept)
    }
}

fn insertion(offset: usize, text: impl Into<String>) -> Edit {
    Edit::new(Span::new(offset, offset), text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Pack;
    use crate::lint::{Settings, check};

    const TWO_STUCK: &str = "; One\n#####\n#$ .#\n# @ #\n#####\n\n; Two\n######\n#$  .#\n# @  #\n######\n";

    fn faulty_levels(document: &Document) -> Vec<Option<usize>> {
        check(document, &Settings::default()).iter().map(|finding| finding.level()).collect()
    }

    #[test]
    fn a_rule_is_suppressed_for_one_level_or_all_in_every_format() {
        let pack = Pack::try_from(&Document::parse("a.xsb", TWO_STUCK)).unwrap().with_title("Stuck");
        for format in [Format::Xsb, Format::Sok, Format::Slc, Format::Json, Format::Toml] {
            let document = Document::parse(&format!("a.{}", format.extension()), pack.write(format).unwrap());
            for (index, left) in [(Some(0), &[Some(2)][..]), (Some(1), &[Some(1)]), (None, &[])] {
                let new = document.with_suppression(index, "corner-deadlock");
                let new = new.unwrap_or_else(|| panic!("{format} has no place for {index:?}"));
                assert_eq!(faulty_levels(&new), left, "{}", new.text());
            }
        }
    }

    #[test]
    fn a_programs_own_file_gets_no_comment() {
        let document = Document::parse("a.jsonl", r#"{"board": "5#|#$-.#|#-@-#|5#"}"#);
        assert_eq!(document.len(), 1);
        assert!(document.with_suppression(Some(0), "corner-deadlock").is_none());
    }
}
