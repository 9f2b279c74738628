//! From a file's bytes to text, keeping the way back.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The bytes looked at to tell text from anything else.
pub(crate) const SNIFFED: usize = 4096;

/// A character encoding that level files can be read in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Charset(pub(super) &'static Encoding);

impl Charset {
    pub(crate) const UTF_8: Self = Self(UTF_8);

    /// The name for an XML declaration. Published packs call Windows-1252 by the name of its core.
    pub(super) fn label(self) -> &'static str {
        match self.0 {
            encoding if encoding == WINDOWS_1252 => "ISO-8859-1",
            encoding if is_utf16(encoding) => "UTF-16",
            encoding => encoding.name(),
        }
    }

    /// Whether `character` can be written as itself under that name.
    pub(super) fn declares(self, character: char) -> bool {
        let beyond_core = self.0 == WINDOWS_1252 && !('\u{A0}'..='\u{FF}').contains(&character);
        character.is_ascii() || !beyond_core && !self.0.encode(character.encode_utf8(&mut [0; 4])).2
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

pub(super) fn is_utf16(encoding: &'static Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

/// A line that is not plain ASCII, in a file that is not plain UTF-8.
#[derive(Clone, Debug)]
pub(super) struct RecodedLine {
    pub(super) text: std::ops::Range<usize>,
    pub(super) bytes: std::ops::Range<usize>,
    pub(super) encoding: &'static Encoding,
}

#[derive(Clone, Debug)]
pub(super) struct Decoded {
    pub(super) text: String,
    pub(super) encoding: &'static Encoding,
    /// The byte-order mark, which is not part of the text.
    pub(super) mark: &'static [u8],
    /// The bytes after the mark, unless they are the text itself.
    pub(super) bytes: Option<Vec<u8>>,
    pub(super) recoded: Vec<RecodedLine>,
    /// Some bytes meant nothing in the encoding, and the text has U+FFFD for them.
    pub(super) lossy: bool,
}

/// What a file is instead, if its first bytes show that it is not text that can be read.
pub(crate) fn not_text(bytes: &[u8]) -> Option<&'static str> {
    let head = &bytes[..bytes.len().min(SNIFFED)];
    match head {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Some("in UTF-32"),
        [0x1F, 0x8B, ..] | [b'P', b'K', 3, 4, ..] | [b'7', b'z', 0xBC, 0xAF, ..] => Some("a compressed archive"),
        _ if Encoding::for_bom(head).is_some() || unmarked_utf16(head).is_some() => None,
        _ => {
            // DOS padded files after a Ctrl-Z, and some tools with zeros.
            let end = head.iter().rposition(|&byte| byte != 0 && byte != 0x1A).map_or(head.len(), |last| last + 1);
            let controls = head[..end].iter().filter(|&&byte| byte < 9 || (14..26).contains(&byte)).count();
            (controls > 2 && controls * 20 > end).then_some("binary, not text")
        }
    }
}

/// ASCII in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = bytes[..bytes.len().min(SNIFFED)].as_chunks::<2>();
    let mostly = |zero: usize| {
        let ascii = pairs.iter().filter(|pair| pair[zero] == 0 && (9..127).contains(&pair[1 - zero]));
        ascii.count() * 2 > pairs.len()
    };
    bytes.iter().take(SNIFFED).find(|&&byte| byte == 0)?;
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(zero, _)| mostly(zero)).map(|(_, encoding)| encoding)
}

fn xml_declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = bytes[..bytes.len().min(200)].trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = &head[..memchr::memmem::find(head, b"?>")?];
    let value = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    let label = value.split(|&byte| byte == b'"' || byte == b'\'').nth(1)?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

pub(super) fn decode(mut bytes: Vec<u8>, named: Option<Charset>) -> Decoded {
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    // "utf-16" names both byte orders, and the mark says which.
    let named = named.map(|named| marked.filter(|&marked| is_utf16(marked) && is_utf16(named.0)).unwrap_or(named.0));
    let mark: &[u8] = match marked {
        Some(encoding) if encoding == UTF_8 => b"\xEF\xBB\xBF",
        Some(encoding) if named.is_some_and(|named| named != encoding) => b"",
        Some(encoding) if encoding == UTF_16LE => b"\xFF\xFE",
        Some(_) => b"\xFE\xFF",
        None => b"",
    };
    bytes.drain(..mark.len());
    let stated = named.or(marked).or_else(|| unmarked_utf16(&bytes)).or_else(|| xml_declared(&bytes));
    let encoding = stated.unwrap_or(UTF_8);
    let whole = |text, bytes, lossy| Decoded { text, encoding, mark, bytes, recoded: Vec::new(), lossy };
    if is_utf16(encoding) {
        let (text, lossy) = encoding.decode_without_bom_handling(&bytes);
        return whole(text.into_owned(), Some(bytes), lossy);
    }
    if encoding == UTF_8 || bytes.is_ascii() {
        match String::from_utf8(bytes) {
            Ok(text) => return whole(text, None, false),
            Err(error) => bytes = error.into_bytes(),
        }
    }
    // A file that calls itself UTF-8 and is not has had lines pasted in from elsewhere.
    let trusted = named.or(stated.filter(|&encoding| encoding != UTF_8));
    Decoded { mark, ..by_line(bytes, trusted) }
}

fn high_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == b'\n' || byte == b'\r').filter(|line| !line.is_ascii())
}

/// Decodes each line alone, so that a bad guess stops at the line's end and two encodings can mix.
fn by_line(bytes: Vec<u8>, trusted: Option<&'static Encoding>) -> Decoded {
    let (mut valid, mut invalid) = (0_usize, 0_usize);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in high_lines(&bytes) {
        if str::from_utf8(line).is_ok() {
            valid += 1;
        } else if !is_row_with_high_bytes(line) {
            invalid += 1;
            if invalid < 2000 {
                detector.feed(&line[..line.len().min(SNIFFED)], false);
                detector.feed(b"\n", false);
            }
        }
    }
    let guess = if invalid == 0 { WINDOWS_1252 } else { detector.guess(None, Utf8Detection::Deny) };
    let fits = |encoding: &'static Encoding, line| {
        encoding.decode_without_bom_handling_and_without_replacement(line).is_some()
    };
    let (mut text, mut recoded, mut lossy, mut done) = (String::with_capacity(bytes.len()), Vec::new(), false, 0);
    for line in high_lines(&bytes) {
        let encoding = match trusted {
            Some(encoding) => encoding,
            None if fits(UTF_8, line) && (valid > invalid || guess.is_single_byte() || !fits(guess, line)) => UTF_8,
            None if is_row_with_high_bytes(line) => row_encoding(line, guess),
            None if fits(guess, line) => guess,
            None => WINDOWS_1252,
        };
        let start = line.as_ptr().addr() - bytes.as_ptr().addr();
        text.push_str(&String::from_utf8_lossy(&bytes[done..start]));
        let (part, replaced) = encoding.decode_without_bom_handling(line);
        done = start + line.len();
        recoded.push(RecodedLine { text: text.len()..text.len() + part.len(), bytes: start..done, encoding });
        text.push_str(&part);
        lossy |= replaced;
    }
    text.push_str(&String::from_utf8_lossy(&bytes[done..]));
    let encoding = trusted.unwrap_or(if valid > invalid { UTF_8 } else { guess });
    Decoded { text, encoding, mark: b"", bytes: Some(bytes), recoded, lossy }
}

/// Such a line says nothing of the file's language, and a two-byte encoding would swallow its cells.
fn is_row_with_high_bytes(line: &[u8]) -> bool {
    let odd = line.iter().filter(|&&byte| !byte.is_ascii() && !matches!(byte, 0xA0 | 0xA1 | 0x81)).count();
    odd <= 1 && line.contains(&b'#') && line.iter().all(|byte| !byte.is_ascii() || b"#@$.*+ -_\t".contains(byte))
}

/// Full-width spaces are two bytes in the encodings of China and Japan; anything else is one cell.
fn row_encoding(line: &[u8], guess: &'static Encoding) -> &'static Encoding {
    match line {
        _ if line.windows(2).any(|pair| pair == b"\x81\x40") => SHIFT_JIS,
        _ if line.windows(2).any(|pair| pair == b"\xA1\xA1") => encoding_rs::GBK,
        _ if guess.is_single_byte() && !line.contains(&0xA0) => guess,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(bytes: &[u8]) -> String {
        decode(bytes.to_vec(), None).text
    }

    #[test]
    fn two_encodings_mix_in_one_file() {
        assert_eq!(text(b"; d\xE9p\xF4t \xE0 c\xF4t\xE9\n; \xE4\xBB\x93\xE5\xBA\x93\n"), "; dépôt à côté\n; 仓库\n");
    }

    #[test]
    fn a_two_byte_guess_swallows_no_cell() {
        let (notes, _, _) = SHIFT_JIS.encode("; これは倉庫番のレベルです。楽しんでください。\n");
        assert!(text(&[&notes, &b"#\xE9@$.#\n"[..]].concat()).ends_with("さい。\n#é@$.#\n"));
    }

    #[test]
    fn utf16_is_recognised_without_a_mark() {
        assert_eq!(text(b"#\0@\0#\0"), "#@#");
        assert_eq!(text(b"\0#\0@\0#"), "#@#");
    }

    #[test]
    fn padding_does_not_make_a_file_binary() {
        assert_eq!(not_text(b"#####\n\x1A\0\0\0\0\0\0"), None);
        assert_eq!(not_text(&[0; 64]), Some("binary, not text"));
    }
}
