//! The text of one file, with its lines and the way back to its bytes.

use std::sync::OnceLock;

use super::decode::{Decoded, decode};
use super::line_index::LineIndex;
use super::{Charset, Edit, LineColumn, Span};
use crate::wording::shown;

/// Why a file cannot be written back in its encoding.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Unencodable {
    #[error("{} cannot be written in {encoding}, the encoding of this file", shown(*character))]
    Character { character: char, encoding: &'static str },
    #[error("the file was read as {0}, which would not give its bytes back")]
    Inexact(&'static str),
}

#[derive(Clone, Debug)]
pub(crate) struct Source {
    name: String,
    decoded: Decoded,
    line_index: OnceLock<LineIndex>,
}

impl Source {
    pub(crate) fn new(name: impl Into<String>, bytes: Vec<u8>, charset: Option<Charset>) -> Self {
        Self { name: name.into(), decoded: decode(bytes, charset), line_index: OnceLock::new() }
    }

    /// A source for text that needs no decoding.
    pub(crate) fn from_text(name: impl Into<String>, text: String) -> Self {
        Self { name: name.into(), decoded: Decoded::from(text), line_index: OnceLock::new() }
    }

    /// A source without text, which only keeps the file's bytes.
    pub(crate) fn undecoded(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        let mut source = Self::from_text(name, String::new());
        source.decoded.bytes = Some(bytes);
        source
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.decoded.text
    }

    /// The bytes of the text, and of the file's own form of it.
    pub(crate) fn memory(&self) -> usize {
        self.decoded.text.capacity() + self.decoded.bytes.as_ref().map_or(0, Vec::capacity)
    }

    pub(crate) fn charset(&self) -> Charset {
        self.decoded.charset
    }

    /// Whether the text encodes back to the file's own bytes. It may not although nothing is lost,
    /// since some encodings have two spellings for one character.
    pub(crate) fn is_exact(&self) -> bool {
        let Some(bytes) = &self.decoded.bytes else { return true };
        !self.is_lossy() && self.charset().encode(self.text()).is_some_and(|encoded| *encoded == **bytes)
    }

    /// Whether some bytes meant nothing in the encoding, so that the text has U+FFFD for them.
    pub(crate) fn is_lossy(&self) -> bool {
        self.decoded.lossy
    }

    pub(crate) fn locate(&self, offset: usize) -> LineColumn {
        let bytes = self.text().as_bytes();
        self.line_index.get_or_init(|| LineIndex::of(bytes)).locate(bytes, offset.min(bytes.len()))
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
        [&self.decoded.bom, self.decoded.bytes.as_deref().unwrap_or(self.text().as_bytes())].concat()
    }

    /// The file's bytes with `edits` made and no other byte changed. Of edits that overlap, the
    /// first is made. Line feeds in new text become the file's own line end.
    pub(crate) fn splice(&self, edits: &[Edit]) -> Result<Vec<u8>, Unencodable> {
        if edits.is_empty() {
            return Ok(self.bytes());
        }
        let charset = self.charset();
        let encoding = charset.0.name();
        if !self.is_exact() {
            return Err(Unencodable::Inexact(encoding));
        }
        // No encoding that we read has state, so text that is kept encodes to the bytes that it had.
        let text = self.edited(edits);
        match charset.encode(&text) {
            Some(bytes) => Ok([&self.decoded.bom, &*bytes].concat()),
            None => {
                let character = text.chars().find(|&character| !charset.has(character)).unwrap_or_default();
                Err(Unencodable::Character { character, encoding })
            }
        }
    }

    fn edited(&self, edits: &[Edit]) -> String {
        let mut edits: Vec<&Edit> = edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let old = self.text();
        let newline = self.newline();
        let mut new = String::new();
        let mut done = 0;
        for edit in edits {
            if edit.span.start() >= done {
                new += &old[done..old.floor_char_boundary(edit.span.start())];
                new += &edit.text.replace('\n', newline);
                done = old.floor_char_boundary(edit.span.end());
            }
        }
        new + &old[done..]
    }

    /// The bytes of a file like this one, in encoding and line ends, that holds `text` instead.
    pub(crate) fn rewritten(&self, text: &str) -> Result<Vec<u8>, Unencodable> {
        self.splice(&[Edit::new(Span::new(0, self.text().len()), text)])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    use super::*;

    fn source(bytes: &[u8], label: &str) -> Source {
        Source::new("", bytes.to_vec(), Some(label.parse().unwrap()))
    }

    /// An encoding with its byte-order mark, and some characters with their bytes in it.
    #[derive(Clone, Copy, Debug)]
    struct Sample {
        label: &'static str,
        bom: &'static [u8],
        characters: [(char, &'static [u8]); 2],
    }

    const SAMPLES: [Sample; 8] = [
        Sample { label: "utf-8", bom: b"", characters: [('é', b"\xC3\xA9"), ('仓', b"\xE4\xBB\x93")] },
        Sample {
            label: "utf-8", bom: b"\xEF\xBB\xBF", characters: [('é', b"\xC3\xA9"), ('😀', b"\xF0\x9F\x98\x80")]
        },
        Sample { label: "utf-16le", bom: b"\xFF\xFE", characters: [('é', b"\xE9\0"), ('😀', b"\x3D\xD8\0\xDE")] },
        Sample { label: "utf-16be", bom: b"\xFE\xFF", characters: [('é', b"\0\xE9"), ('😀', b"\xD8\x3D\xDE\0")] },
        Sample { label: "utf-16le", bom: b"", characters: [('é', b"\xE9\0"), ('仓', b"\xD3\x4E")] },
        Sample { label: "windows-1252", bom: b"", characters: [('é', b"\xE9"), ('€', b"\x80")] },
        Sample { label: "gbk", bom: b"", characters: [('仓', b"\xB2\xD6"), ('丂', b"\x81\x40")] },
        Sample { label: "shift_jis", bom: b"", characters: [('表', b"\x95\x5C"), ('ｱ', b"\xB1")] },
    ];

    impl Sample {
        /// `pattern` with this sample's characters for `0` and `1`.
        fn text(self, pattern: &str) -> String {
            pattern.chars().map(|symbol| symbol.to_digit(2).map_or(symbol, |n| self.characters[n as usize].0)).collect()
        }

        /// The bytes of [`Sample::text`], without the help of an encoder.
        fn bytes(self, pattern: &str) -> Vec<u8> {
            let spell = |byte: u8| match (byte, self.label) {
                (b'0' | b'1', _) => self.characters[usize::from(byte - b'0')].1.to_vec(),
                (_, "utf-16le") => vec![byte, 0],
                (_, "utf-16be") => vec![0, byte],
                _ => vec![byte],
            };
            pattern.bytes().flat_map(spell).collect()
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_splice_leaves_every_other_byte_equal(
            sample in select(&SAMPLES),
            old in "([#@ 01]|\n|\r\n|\r){0,30}",
            new in prop::array::uniform2("[x01\n]{1,5}"),
            places in any::<[Index; 4]>(),
        ) {
            let source = source(&[sample.bom, &sample.bytes(&old)].concat(), sample.label);
            let mut cuts = places.map(|place| place.index(old.len() + 1));
            cuts.sort_unstable();
            let offsets = cuts.map(|cut| sample.text(&old[..cut]).len());
            let edits = [
                Edit::new(Span::new(offsets[0], offsets[1]), sample.text(&new[0])),
                Edit::new(Span::new(offsets[2], offsets[3]), sample.text(&new[1])),
            ];
            let expected = [
                sample.bom,
                &sample.bytes(&old[..cuts[0]]),
                &sample.bytes(&new[0].replace('\n', source.newline())),
                &sample.bytes(&old[cuts[1]..cuts[2]]),
                &sample.bytes(&new[1].replace('\n', source.newline())),
                &sample.bytes(&old[cuts[3]..]),
            ];
            prop_assert_eq!(source.splice(&edits).unwrap(), expected.concat());
        }
    }

    #[test]
    fn new_lines_end_as_most_old_ones_do() {
        assert_eq!(source(b"a\r\nb\nc\r\n", "utf-8").rewritten("x\n").unwrap(), b"x\r\n");
    }

    #[test]
    fn a_character_that_the_encoding_lacks_or_swaps_is_refused() {
        for (label, character) in [("latin1", '仓'), ("shift_jis", '¥'), ("shift_jis", '−'), ("euc-jp", '‾')] {
            let error = source(b"x", label).rewritten(&format!("a{character}")).unwrap_err();
            assert!(matches!(error, Unencodable::Character { character: found, .. } if found == character), "{error}");
        }
    }

    #[test]
    fn text_that_does_not_encode_back_to_its_bytes_is_not_rewritten() {
        let cases: [(&[u8], &str, bool); 5] = [
            (b"a\xFF", "utf-8", true),
            (b"a\0\x3D\xD8", "utf-16le", true),
            (b"a\0b", "utf-16le", true),
            // The second spellings of `≒` and `€`.
            (b"a\x87\x90", "shift_jis", false),
            (b"a\xA2\xE3", "gbk", false),
        ];
        for (bytes, label, is_lossy) in cases {
            let source = source(bytes, label);
            assert!(!source.is_exact(), "{label}");
            assert_eq!(source.is_lossy(), is_lossy, "{label}");
            assert!(matches!(source.rewritten("b"), Err(Unencodable::Inexact(_))));
            assert!(source.splice(&[Edit::new(Span::new(0, 1), "b")]).is_err());
            assert_eq!(source.splice(&[]).unwrap(), bytes);
        }
    }
}
