//! The formats, and what kind of file a name and a beginning stand for.

use std::fmt;

use crate::source::lines;

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, with titles as `;` comments
    Xsb,
    /// Plain text, with titles as lines of their own
    Sok,
    /// The XML of the large level archives
    Slc,
    /// Our own pack format in JSON
    Json,
    /// Our own pack format in TOML
    Toml,
    /// Rectangles of a legend's symbols. [`Pack::write`](crate::Pack::write) has no legend, and refuses this
    Grid,
}

impl Format {
    /// The format that a file's name stands for.
    pub(crate) fn of_name(name: &str) -> Option<Self> {
        match extension(name).as_str() {
            "xsb" | "txt" => Some(Self::Xsb),
            "sok" => Some(Self::Sok),
            "slc" | "xml" => Some(Self::Slc),
            "json" => Some(Self::Json),
            "toml" => Some(Self::Toml),
            "grid" => Some(Self::Grid),
            _ => None,
        }
    }

    /// The extension under which a file is found and recognised, without its first dot.
    pub(crate) fn extension(self) -> &'static str {
        ["xsb", "sok", "slc", "sok.json", "sok.toml", "txt"][self as usize]
    }

    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Xsb | Self::Sok | Self::Grid)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["XSB", "SOK", "SLC", "JSON", "TOML", "a grid"][*self as usize])
    }
}

/// The extensions of programs, and the names of those that have none.
const SOURCE_NAMES: &str = "as asm bas bat c cc clj cmd cpp cr cs cxx dart dockerfile el elm erl ex exs fs gd glsl go \
    h hh hpp hs hx inc ino java jl js jsx kt lisp lua m makefile mjs ml mm nim p8 pas pde php pl ps1 puzzlescript py r \
    rb rkt rs s scala scm sh sql swift tcl ts tsx vb vue zig";
/// The extensions of documents and data that have a grammar of their own.
const PROSE_EXTENSIONS: &str = "adoc cfg conf csv htm html ini ipynb jsonl md org rst svg tex tmj tmx tsv yaml yml";

/// What a file is. Its name and its beginning say which syntax it has, and nothing further down changes that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A level file in one of our formats.
    Pack(Format),
    /// Another program's XML, JSON, CSV or TOML, as named here.
    Foreign(&'static str),
    /// Source code.
    SourceCode,
    /// Notes or data in a grammar that is not ours, such as Markdown, or text with arrays pasted into it.
    Prose,
}

impl Kind {
    pub(super) fn of(name: &str, text: &str) -> Self {
        let text = text.trim_matches(|padding: char| padding.is_whitespace() || "\u{FEFF}\u{1A}\0".contains(padding));
        let by_name = Format::of_name(name);
        match syntax_at_start(text).or(by_name) {
            Some(format) if !format.is_text() && (text.is_empty() || is_ours(format, name, text)) => Self::Pack(format),
            _ if extension(name) == "xsb" || by_name == Some(Format::Sok) => Self::Pack(by_name.unwrap_or(Format::Xsb)),
            Some(Format::Slc) if is_xml(text) => Self::Foreign("XML"),
            Some(Format::Json) if text.starts_with(['{', '[']) && text.ends_with(['}', ']']) => Self::Foreign("JSON"),
            Some(Format::Toml) if by_name == Some(Format::Toml) && text.contains('=') => Self::Foreign("TOML"),
            _ if is_source_code(name, text) => Self::SourceCode,
            _ if PROSE_EXTENSIONS.split(' ').any(|known| known == extension(name)) => Self::Prose,
            _ => Self::Pack(Format::Xsb),
        }
    }
}

pub(super) fn extension(name: &str) -> String {
    file_name(name).rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
}

/// Whether the name leaves it open what the file is.
pub(super) fn has_unknown_extension(name: &str) -> bool {
    file_name(name).contains('.') && Format::of_name(name).is_none()
}

fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Whether `text` is one element, unlike a title in angle brackets.
fn is_xml(text: &str) -> bool {
    text.starts_with("<?xml") || text.ends_with(&format!("</{}>", root_element(text)))
}

fn syntax_at_start(text: &str) -> Option<Format> {
    let second = text.get(1..).unwrap_or_default().trim_start();
    if text.starts_with('<') {
        Some(Format::Slc)
    } else if text.starts_with(['{', '[']) && second.starts_with(['"', '{']) {
        Some(Format::Json)
    } else {
        begins_with_toml_key(text).then_some(Format::Toml)
    }
}

/// Whether the first line that is no comment begins a pack in TOML.
fn begins_with_toml_key(text: &str) -> bool {
    const MAX_COMMENTS: usize = 1000;
    let mut lines = lines(text).take(MAX_COMMENTS).map(str::trim_start);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default();
    let key = first.split_once('=').map_or("", |(key, _)| key.trim_end().trim_matches(['"', '\'']));
    first.starts_with("[[levels]]") || ["version", "title", "author", "notes", "$schema"].contains(&key)
}

/// Whether a file in the syntax of `format` is meant as that format. With one of our own extensions, broken
/// content still counts.
fn is_ours(format: Format, name: &str, text: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_digit = |first: char| first.is_ascii_digit();
    let is_list = |first: char| first == '[';
    match format {
        Format::Slc if name.ends_with(".slc") && text.contains("<Level") => true,
        Format::Slc => {
            let root = root_element(text).rsplit(':').next().unwrap_or_default();
            root.eq_ignore_ascii_case("SokobanLevels") || root.eq_ignore_ascii_case("LevelCollection")
        }
        Format::Json if name.ends_with(".sok.json") => text.contains(['{', '[']),
        Format::Json => {
            has_key(text, "\"version\"", is_digit) && has_key(text, "\"rows\"", is_list) && text.contains("\"levels\"")
        }
        _ if name.ends_with(".sok.toml") => text.contains(['=', '[']),
        _ => has_key(text, "version", is_digit) && has_key(text, "rows", is_list),
    }
}

/// Whether `key` is given a value that `begins` so.
fn has_key(text: &str, key: &str, begins: fn(char) -> bool) -> bool {
    let after_keys = text.split(key).skip(1).map(|rest| rest.trim_start_matches(['"', '\'']).trim_start());
    after_keys.filter_map(|rest| rest.strip_prefix([':', '='])).any(|value| value.trim_start().starts_with(begins))
}

/// The name of the first element, if only XML's prolog comes before it.
pub(super) fn root_element(text: &str) -> &str {
    use quick_xml::events::Event;
    let mut reader = quick_xml::Reader::from_str(text);
    loop {
        let rest = text.get(reader.buffer_position() as usize..).unwrap_or_default();
        match reader.read_event() {
            Ok(Event::Decl(_) | Event::DocType(_) | Event::Comment(_) | Event::PI(_)) => {}
            Ok(Event::Text(space)) if space.trim().is_empty() => {}
            _ => {
                return rest
                    .strip_prefix('<')
                    .and_then(|tag| tag.split(['>', '/', ' ', '\t', '\r', '\n']).next())
                    .unwrap_or("");
            }
        }
    }
}

fn is_source_code(name: &str, text: &str) -> bool {
    let file_name = file_name(name).to_ascii_lowercase();
    let ending = file_name.rsplit('.').next().unwrap_or_default();
    let is_extension = ending.len() < file_name.len();
    let is_named_so =
        SOURCE_NAMES.split(' ').any(|known| known == ending) && (is_extension || ending.ends_with("file"));
    is_named_so || text.starts_with("#!/") || is_puzzlescript(text)
}

/// PuzzleScript games are kept as `.txt`, and begin with sections that have fixed headings.
fn is_puzzlescript(text: &str) -> bool {
    const SECTIONS: [&str; 6] = ["objects", "legend", "collisionlayers", "rules", "winconditions", "levels"];
    const BEGINNING: usize = 1 << 18;
    let beginning = &text[..text.floor_char_boundary(BEGINNING)];
    // Each entry of the legend has an equals sign.
    if memchr::memchr(b'=', beginning.as_bytes()).is_none() {
        return false;
    }
    let is_heading = |line: &&str| SECTIONS.iter().any(|section| line.eq_ignore_ascii_case(section));
    let headings: Vec<&str> = lines(beginning).map(str::trim).filter(is_heading).collect();
    headings.iter().any(|heading| heading.eq_ignore_ascii_case("collisionlayers"))
        || headings.contains(&"LEGEND") && headings.contains(&"LEVELS")
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "#####\n#@$.#\n#####\n";
    const SLC: &str = "<SokobanLevels><LevelCollection><Level/></LevelCollection></SokobanLevels>";
    const JSON: &str = r#"{"version": 1, "levels": [{"rows": []}]}"#;
    const TOML: &str = "# a pack\nversion = 1\n[[levels]]\nrows = []\n";

    #[test]
    fn our_formats_are_known_by_their_beginning_under_any_name() {
        for name in ["", "a.txt", "a.xml"] {
            assert_eq!(Kind::of(name, &format!("\n<?xml version='1.0'?><!-- c -->\n{SLC}")), Kind::Pack(Format::Slc));
            assert_eq!(Kind::of(name, JSON), Kind::Pack(Format::Json));
            assert_eq!(Kind::of(name, TOML), Kind::Pack(Format::Toml));
        }
        assert_eq!(Kind::of("a.slc", BOARD), Kind::Pack(Format::Xsb));
    }

    #[test]
    fn markup_further_down_changes_nothing() {
        for markup in [SLC, JSON, TOML] {
            for name in ["", "a.xsb", "a.txt"] {
                assert_eq!(Kind::of(name, &format!("; was:\n{markup}\n\n{BOARD}")), Kind::Pack(Format::Xsb));
            }
        }
    }

    #[test]
    fn other_programs_files_are_not_taken_for_ours() {
        assert_eq!(Kind::of("a.ssx", "<?xml version='1.0'?><Library><Level/></Library>"), Kind::Foreign("XML"));
        assert_eq!(Kind::of("a.json", r#"{"version": "2", "levels": [{"rows": 3}]}"#), Kind::Foreign("JSON"));
        assert_eq!(Kind::of("Cargo.toml", "[package]\nversion = '1'"), Kind::Foreign("TOML"));
        assert_eq!(Kind::of("levels.PY", BOARD), Kind::SourceCode);
        assert_eq!(Kind::of("game.txt", "LEGEND\n. = Floor\nLEVELS\n"), Kind::SourceCode);
    }
}
