//! The text of one file, with its lines and the way back to its bytes.

use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::decode::{Charset, Decoded, decode, is_utf16};
use super::span::{Edit, LineColumn, Span};
use crate::wording::shown;

/// Bytes between the places whose line and column are remembered.
const CHECKPOINT: usize = 512;

/// A character that the file's encoding has no bytes for.
#[derive(Debug, thiserror::Error)]
#[error("{} cannot be written in {encoding}, the encoding of this file", shown(*character))]
pub(crate) struct Unencodable {
    character: char,
    encoding: &'static str,
}

#[derive(Clone, Debug)]
pub(crate) struct Source {
    name: String,
    decoded: Decoded,
    checkpoints: OnceLock<Vec<(u32, u32)>>,
}

impl Source {
    pub(crate) fn new(name: impl Into<String>, bytes: Vec<u8>, charset: Option<Charset>) -> Self {
        Self { name: name.into(), decoded: decode(bytes, charset), checkpoints: OnceLock::new() }
    }

    /// A source for text that needs no decoding.
    pub(crate) fn from_text(name: impl Into<String>, text: String) -> Self {
        let decoded = Decoded { text, encoding: UTF_8, mark: b"", bytes: None, recoded: Vec::new(), lossy: false };
        Self { name: name.into(), decoded, checkpoints: OnceLock::new() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.decoded.text
    }

    pub(crate) fn charset(&self) -> Charset {
        Charset(self.decoded.encoding)
    }

    /// Whether the text stands for every byte of the file.
    pub(crate) fn is_exact(&self) -> bool {
        !self.is_lossy()
    }

    /// Whether some bytes meant nothing in the encoding, so that the text has U+FFFD for them.
    pub(crate) fn is_lossy(&self) -> bool {
        self.decoded.lossy
    }

    pub(crate) fn locate(&self, offset: usize) -> LineColumn {
        let bytes = self.text().as_bytes();
        let offset = offset.min(bytes.len());
        let checkpoints = self.checkpoints.get_or_init(|| {
            let starts = (0..=bytes.len()).step_by(CHECKPOINT);
            let next = |place: &mut (u32, u32), start: usize| {
                Some(std::mem::replace(place, advance(*place, bytes, start..(start + CHECKPOINT).min(bytes.len()))))
            };
            starts.scan((1, 1), next).collect()
        });
        let (line, column) = advance(checkpoints[offset / CHECKPOINT], bytes, offset - offset % CHECKPOINT..offset);
        LineColumn { line: line as usize, column: column as usize }
    }

    /// The line end that the file uses most.
    pub(crate) fn newline(&self) -> &'static str {
        let bytes = self.text().as_bytes();
        let pairs = memchr::memmem::find_iter(bytes, b"\r\n").count();
        let lone = |byte| memchr::memchr_iter(byte, bytes).count() - pairs;
        let ends = [("\r", lone(b'\r')), ("\r\n", pairs), ("\n", lone(b'\n'))];
        ends.into_iter().max_by_key(|&(_, count)| count).map_or("\n", |(end, _)| end)
    }

    /// The file as it was read.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        [self.decoded.mark, self.body()].concat()
    }

    fn body(&self) -> &[u8] {
        self.decoded.bytes.as_deref().unwrap_or(self.text().as_bytes())
    }

    /// The file's bytes with `edits` made and no other byte changed. Of edits that overlap, the
    /// first is made. Line feeds in new text become the file's own line end.
    pub(crate) fn splice(&self, edits: &[Edit]) -> Result<Vec<u8>, Unencodable> {
        let mut edits: Vec<&Edit> = edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let (body, newline) = (self.body(), self.newline());
        let mut spliced = self.decoded.mark.to_vec();
        let mut done = (0, 0);
        for edit in edits {
            if edit.span.start() < done.0 {
                continue;
            }
            let start = self.byte_offset(edit.span.start(), done);
            spliced.extend(&body[done.1..start]);
            let line = self.decoded.recoded.partition_point(|line| line.text.end <= edit.span.start());
            let inside = |line: &&super::decode::RecodedLine| line.text.start < edit.span.start();
            let encoding =
                self.decoded.recoded.get(line).filter(inside).map_or(self.decoded.encoding, |line| line.encoding);
            encode(&edit.text.replace('\n', newline), encoding, &mut spliced)?;
            done = (edit.span.end(), self.byte_offset(edit.span.end(), (edit.span.start(), start)));
        }
        spliced.extend(&body[done.1..]);
        Ok(spliced)
    }

    /// The bytes of a file like this one, in encoding and line ends, that holds `text` instead.
    pub(crate) fn rewritten(&self, text: &str) -> Result<Vec<u8>, Unencodable> {
        self.splice(&[Edit::new(Span::new(0, self.text().len()), text)])
    }

    /// The offset in the bytes of `offset` in the text. `known` is such a pair from earlier on.
    fn byte_offset(&self, offset: usize, known: (usize, usize)) -> usize {
        if offset >= self.text().len() {
            return self.body().len();
        }
        if is_utf16(self.decoded.encoding) {
            return (known.1 + 2 * self.text()[known.0..offset].encode_utf16().count()).min(self.body().len());
        }
        let before = self.decoded.recoded.partition_point(|line| line.text.start < offset);
        let Some(line) = before.checked_sub(1).map(|index| &self.decoded.recoded[index]) else {
            return offset;
        };
        if offset >= line.text.end {
            return line.bytes.end + (offset - line.text.end);
        }
        let (mut text, mut byte) = known.max((line.text.start, line.bytes.start));
        let mut decoder = line.encoding.new_decoder_without_bom_handling();
        while text < offset && byte < line.bytes.end {
            text += decoder.decode_to_utf8(&self.body()[byte..=byte], &mut [0; 16], false).2;
            byte += 1;
        }
        byte
    }
}

/// The line and column after `range`, given those before it.
fn advance((line, column): (u32, u32), bytes: &[u8], range: std::ops::Range<usize>) -> (u32, u32) {
    let part = &bytes[range.clone()];
    let characters = |part: &[u8]| part.iter().filter(|byte| !matches!(byte, 0x80..0xC0 | b'\r')).count() as u32;
    let is_end = |at: &usize| part[*at] == b'\n' || bytes.get(range.start + at + 1) != Some(&b'\n');
    let Some(last) = memchr::memrchr2_iter(b'\n', b'\r', part).find(is_end) else {
        return (line, column + characters(part));
    };
    let ends = memchr::memchr_iter(b'\n', part).count() + memchr::memchr_iter(b'\r', part).filter(is_end).count();
    (line + ends as u32, 1 + characters(&part[last + 1..]))
}

fn encode(text: &str, encoding: &'static Encoding, out: &mut Vec<u8>) -> Result<(), Unencodable> {
    if is_utf16(encoding) {
        let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        out.extend(text.encode_utf16().flat_map(order));
        return Ok(());
    }
    let (bytes, _, unmappable) = encoding.encode(text);
    let lacking = |character: &char| encoding.encode(character.encode_utf8(&mut [0; 4])).2;
    if let Some(character) = unmappable.then(|| text.chars().find(lacking)).flatten() {
        return Err(Unencodable { character, encoding: encoding.name() });
    }
    out.extend(&*bytes);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replaced(bytes: &[u8], old: &str, new: &str) -> Result<Vec<u8>, Unencodable> {
        let source = Source::new("", bytes.to_vec(), None);
        let start = source.text().find(old).unwrap();
        source.splice(&[Edit::new(Span::new(start, start + old.len()), new)])
    }

    #[test]
    fn a_splice_keeps_every_other_byte() {
        assert_eq!(
            replaced(b"d\xE9p\xF4t x\r\n\xE4\xBB\x93 y\r\n", "x", "a\nb").unwrap(),
            b"d\xE9p\xF4t a\r\nb\r\n\xE4\xBB\x93 y\r\n"
        );
        assert_eq!(replaced(b"d\xE9p\xF4t x\n\xE4\xBB\x93 y\n", "y", "z").unwrap(), b"d\xE9p\xF4t x\n\xE4\xBB\x93 z\n");
        assert_eq!(
            replaced(b"\xFF\xFE\x3D\xD8\x00\xDEx\0y\0", "x", "é").unwrap(),
            b"\xFF\xFE\x3D\xD8\x00\xDE\xE9\0y\0"
        );
        assert_eq!(replaced(b"\xEF\xBB\xBFab", "b", "c").unwrap(), b"\xEF\xBB\xBFac");
    }

    #[test]
    fn a_character_that_the_encoding_lacks_is_refused() {
        assert!(replaced(b"Le d\xE9p\xF4t x", "x", "仓").is_err());
    }

    #[test]
    fn places_count_characters_and_every_kind_of_line_end() {
        let text = format!("{}\r\né\rab\nxéz", "x".repeat(CHECKPOINT - 1));
        let place = Source::from_text("", text.clone()).locate(text.len() - 1);
        assert_eq!(place, LineColumn { line: 4, column: 3 });
    }
}
