//! From a file's bytes to text, and back.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The bytes looked at to tell text from anything else.
pub(crate) const SNIFF_BYTES: usize = 4096;

/// A character encoding that level files can be read in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Charset(pub(crate) &'static Encoding);

impl Charset {
    pub(crate) fn name(self) -> &'static str {
        self.0.name()
    }

    pub(crate) const UTF_8: Self = Self(UTF_8);

    /// The name for an XML declaration. Published packs declare Windows-1252 as ISO-8859-1.
    pub(crate) fn label(self) -> &'static str {
        match self.0 {
            encoding if encoding == WINDOWS_1252 => "ISO-8859-1",
            encoding if is_utf16(encoding) => "UTF-16",
            encoding => encoding.name(),
        }
    }

    /// Whether `character` can be written as itself under that name.
    pub(crate) fn is_in_declared_charset(self, character: char) -> bool {
        let beyond_core = self.0 == WINDOWS_1252 && !('\u{A0}'..='\u{FF}').contains(&character);
        character.is_ascii() || !beyond_core && self.has(character)
    }

    pub(crate) fn has(self, character: char) -> bool {
        self.encode(character.encode_utf8(&mut [0; 4])).is_some()
    }

    /// The bytes that decode to `text`, if there are any.
    pub(crate) fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        // encoding_rs writes UTF-8 when it is asked for UTF-16.
        if is_utf16(self.0) {
            let order = if self.0 == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Some(text.encode_utf16().flat_map(order).collect());
        }
        // It also swaps some characters for others without saying so, such as `¥` for `\` in Shift_JIS.
        let (bytes, ..) = self.0.encode(text);
        let reads_back = self.0.decode_without_bom_handling(&bytes).0 == text;
        reads_back.then_some(bytes)
    }
}

impl std::str::FromStr for Charset {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let spellings = [label.to_owned(), label.replace('_', "-"), label.replace(['-', '_'], "")];
        let known = spellings.iter().find_map(|label| match label.to_ascii_lowercase().as_str() {
            "cp932" => Some(SHIFT_JIS),
            "cp936" => Some(encoding_rs::GBK),
            _ => Encoding::for_label(label.as_bytes()),
        });
        known.filter(|&encoding| encoding.is_ascii_compatible() || is_utf16(encoding)).map(Self).ok_or_else(|| {
            format!("`{label}` is no encoding that can be read; try utf-8, utf-16, windows-1252, gbk or shift_jis")
        })
    }
}

fn is_utf16(encoding: &'static Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

#[derive(Clone, Debug)]
pub(crate) struct Decoded {
    pub(crate) text: String,
    pub(crate) charset: Charset,
    /// The byte-order mark, which is not part of the text.
    pub(crate) bom: Vec<u8>,
    /// The bytes after the mark, unless they are the text itself.
    pub(crate) bytes: Option<Vec<u8>>,
    /// Some bytes meant nothing in the encoding, and the text has U+FFFD for them.
    pub(crate) lossy: bool,
}

impl From<String> for Decoded {
    fn from(text: String) -> Self {
        Self { text, charset: Charset::UTF_8, bom: Vec::new(), bytes: None, lossy: false }
    }
}

/// What a file is instead, if its first bytes show that it is not text that can be read.
/// UTF-16 without a byte-order mark counts as binary, for its zeros.
pub(crate) fn binary_kind(bytes: &[u8]) -> Option<&'static str> {
    let head = &bytes[..bytes.len().min(SNIFF_BYTES)];
    match head {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Some("in UTF-32"),
        [0x1F, 0x8B, ..] | [b'P', b'K', 3, 4, ..] | [b'7', b'z', 0xBC, 0xAF, ..] => Some("a compressed archive"),
        _ if Encoding::for_bom(head).is_some() => None,
        _ => {
            // DOS padded files after a Ctrl-Z, and some tools with zeros.
            let end = head.iter().rposition(|&byte| byte != 0 && byte != 0x1A).map_or(head.len(), |last| last + 1);
            let controls = head[..end].iter().filter(|&&byte| byte < 9 || (14..26).contains(&byte)).count();
            (controls > 2 && controls * 20 > end).then_some("binary, or UTF-16 without a byte-order mark")
        }
    }
}

/// `text` up to the Ctrl-Z or the zeros with which DOS and some tools end a file.
pub(crate) fn without_padding(text: &str) -> &str {
    let padding = ['\u{1A}', '\0'];
    let filled = text.trim_end_matches(|last: char| last.is_ascii_whitespace() || padding.contains(&last)).len();
    text[filled..].find(padding).map_or(text, |offset| &text[..filled + offset])
}

/// Bytes for text that is decoded already, with their encoding. It is the one that the text declares, if that can
/// hold it, so that a rewritten declaration stays true.
#[cfg(any(feature = "python", feature = "server"))]
pub(crate) fn as_declared(text: &str) -> (Vec<u8>, Charset) {
    let declared = xml_declared(text.as_bytes()).map(Charset);
    let encoded = declared.and_then(|charset| Some((charset.encode(text)?.into_owned(), charset)));
    encoded.unwrap_or_else(|| (text.into(), Charset::UTF_8))
}

fn xml_declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = bytes[..bytes.len().min(200)].trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = &head[..memchr::memmem::find(head, b"?>")?];
    let value = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    let label = value.split(|&byte| byte == b'"' || byte == b'\'').nth(1)?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Decodes in the encoding that is named, marked, declared or guessed, in that order.
pub(crate) fn decode(mut bytes: Vec<u8>, named: Option<Charset>) -> Decoded {
    let bom = Encoding::for_bom(&bytes);
    let encoding = match (named, bom) {
        // "utf-16" names both byte orders, and the mark says which.
        (Some(named), Some((marked, _))) if is_utf16(named.0) && is_utf16(marked) => marked,
        (Some(named), _) => named.0,
        (None, Some((marked, _))) => marked,
        (None, None) => xml_declared(&bytes).unwrap_or_else(|| guess(&bytes)),
    };
    // The mark of UTF-8 is never meant as text, whatever encoding is named.
    let bom_length = bom.filter(|&(marked, _)| marked == encoding || marked == UTF_8).map_or(0, |(_, length)| length);
    let bom = bytes.drain(..bom_length).collect();
    if encoding == UTF_8 {
        match String::from_utf8(bytes) {
            Ok(text) => return Decoded { bom, ..Decoded::from(text) },
            Err(error) => bytes = error.into_bytes(),
        }
    }
    let (text, lossy) = encoding.decode_without_bom_handling(&bytes);
    Decoded { text: text.into_owned(), charset: Charset(encoding), bom, bytes: Some(bytes), lossy }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(bytes: &[u8], label: Option<&str>) -> String {
        decode(bytes.to_vec(), label.map(|label| label.parse().unwrap())).text
    }

    #[test]
    fn a_name_beats_a_mark_which_beats_a_declaration_which_beats_the_guess() {
        let declared = b"<?xml version='1.0' encoding='koi8-r'?>\xC3\xA9";
        let marked = [b"\xEF\xBB\xBF", &declared[..]].concat();
        assert!(text(&marked, Some("latin1")).ends_with("?>Ã©"));
        assert!(text(&marked, None).ends_with("?>é"));
        assert!(text(declared, None).ends_with("?>ц╘"));
        assert_eq!(text(b"\xC3\xA9", None), "é");
    }

    #[test]
    fn one_guess_holds_for_the_whole_file() {
        let mixed = b"; Le d\xE9p\xF4t \xE0 c\xF4t\xE9\n; caf\xC3\xA9\n";
        assert_eq!(text(mixed, None), "; Le dépôt à côté\n; cafÃ©\n");
        let japanese = "; これは倉庫番のレベルです。\n#####\n";
        assert_eq!(text(&SHIFT_JIS.encode(japanese).0, None), japanese);
    }

    #[test]
    fn utf16_needs_a_mark_or_a_name() {
        for (bytes, label) in [(b"#\0@\0$\0.\0#\0", "utf-16le"), (b"\0#\0@\0$\0.\0#", "utf-16be")] {
            assert!(binary_kind(bytes).is_some());
            assert_eq!(text(bytes, Some(label)), "#@$.#");
        }
        assert_eq!(text(b"\xFE\xFF\0#", Some("utf-16")), "#");
    }

    #[test]
    fn padding_does_not_make_a_file_binary() {
        assert_eq!(binary_kind(b"#####\n\x1A\0\0\0\0\0\0"), None);
        assert_eq!(binary_kind(&[0; 64]), Some("binary, or UTF-16 without a byte-order mark"));
        assert_eq!(without_padding("a\u{1A}b\n\u{1A}\r\n\0"), "a\u{1A}b\n");
    }
}
