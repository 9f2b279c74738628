//! Taking over a text that was typed, in a file's own encoding and line ends.

use crate::format::document::Document;
use crate::format::target::Refusal;
use crate::source::{Edit, Span, lines_with_ends, with_line_feeds};

impl Document {
    /// This file with `text`, or `None` if only line ends differ. The lines around the change keep their bytes.
    pub(crate) fn with_text(&self, text: &str) -> Result<Option<Self>, Refusal> {
        let old: Vec<&str> = lines_with_ends(self.text()).collect();
        let new: Vec<&str> = lines_with_ends(text).collect();
        let is_same = |(old, new): &(&&str, &&str)| with_line_feeds(old) == with_line_feeds(new);
        let above = old.iter().zip(&new).take_while(is_same).count();
        let below = old[above..].iter().rev().zip(new[above..].iter().rev()).take_while(is_same).count();
        if above == old.len() && above == new.len() {
            return Ok(None);
        }
        let length = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
        let span = Span::new(length(&old[..above]), length(&old[..old.len() - below]));
        let edit = Edit::new(span, with_line_feeds(&new[above..new.len() - below].concat()));
        Ok(Some(Self::read(self.name(), self.source().splice(&[edit])?, &self.parse_options)))
    }
}

#[test]
fn only_the_lines_that_differ_are_written() {
    let document = Document::parse("a.xsb", &b"; Caf\xE9\r\n#####\n#@$ #\r\n#####\r"[..]);
    assert!(document.with_text("; Café\n#####\n#@$ #\n#####\n").unwrap().is_none());
    let changed = document.with_text("; Café\n#####\n#@$.#\n#####\n").unwrap().unwrap();
    assert_eq!(changed.to_bytes(), b"; Caf\xE9\r\n#####\n#@$.#\r\n#####\r");
}
