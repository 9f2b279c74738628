//! A path with placeholders, such as `out/{level}-{title}.xsb`, which gives each level a file of its own.
//!
//! Titles come from files that anyone may have written. So whatever they hold, a path stays in the template's folders,
//! is valid on every system, and differs from the others on every file system.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::config::Config;
use crate::wording::shortened;

/// A title and a source of this length leave room in the usual 255 bytes of a name.
const MAX_VALUE_BYTES: usize = 100;
const MAX_DIGITS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    /// With zeros in front, up to this many digits.
    Level(usize),
    Title,
    Id,
    Source,
}

/// What the placeholders stand for in one level.
pub(crate) struct Placeholders<'a> {
    pub(crate) level: usize,
    pub(crate) title: &'a str,
    pub(crate) id: &'a str,
    pub(crate) source: &'a str,
}

pub(crate) struct PathTemplate {
    /// The folders before the first placeholder.
    root: PathBuf,
    /// The pieces of each name below that.
    names: Vec<Vec<Piece>>,
    /// Each path that was given out, [`folded`], with the last number that was tried to tell another from it.
    taken: HashMap<String, usize>,
}

impl PathTemplate {
    /// `None` for a path without placeholders, whatever other braces it has.
    pub(crate) fn parse(path: &Path) -> Result<Option<Self>, String> {
        let has_placeholder = |part: &Component<'_>| {
            let name = part.as_os_str().to_string_lossy();
            ["{level}", "{level:", "{title}", "{id}", "{source}"].iter().any(|known| name.contains(known))
        };
        let Some(first) = path.components().position(|part| has_placeholder(&part)) else { return Ok(None) };
        let name = |part: Component<'_>| match part {
            Component::Normal(name) => pieces(name.to_str().ok_or("a name with placeholders must be Unicode")?),
            _ => Err("`..` cannot follow a placeholder".to_owned()),
        };
        let names = path.components().skip(first).map(name).collect::<Result<_, _>>()?;
        Ok(Some(Self { root: path.components().take(first).collect(), names, taken: HashMap::new() }))
    }

    /// The folder that no path leaves.
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// The path of the next level. If an earlier one has it, the last placeholder gains `-2`, `-3` and so on.
    pub(crate) fn next_path(&mut self, values: &Placeholders<'_>) -> PathBuf {
        let mut path = self.filled(values, "");
        let plain = folded(&path);
        let mut number = self.taken.get(&plain).copied().unwrap_or(1);
        while self.taken.contains_key(&folded(&path)) {
            number += 1;
            path = self.filled(values, &format!("-{number}"));
        }
        self.taken.insert(folded(&path), 1);
        self.taken.insert(plain, number);
        self.root.join(path)
    }

    /// The path below the root, with `suffix` after the last placeholder.
    fn filled(&self, values: &Placeholders<'_>, suffix: &str) -> PathBuf {
        let is_placeholder = |piece: &&Piece| !matches!(piece, Piece::Text(_));
        let mut placeholders_left = self.names.iter().flatten().filter(is_placeholder).count();
        let mut path = PathBuf::new();
        for pieces in &self.names {
            let mut name = String::new();
            for piece in pieces {
                name += &piece.filled(values);
                if is_placeholder(&piece) {
                    placeholders_left -= 1;
                    name += if placeholders_left == 0 { suffix } else { "" };
                }
            }
            if is_reserved(&name) {
                name.insert(0, '_');
            }
            path.push(name);
        }
        path
    }
}

impl Piece {
    fn named(name: &str) -> Option<Self> {
        match name {
            "level" => Some(Self::Level(0)),
            "title" => Some(Self::Title),
            "id" => Some(Self::Id),
            "source" => Some(Self::Source),
            _ => name.strip_prefix("level:")?.parse().ok().filter(|&digits| digits <= MAX_DIGITS).map(Self::Level),
        }
    }

    fn filled(&self, values: &Placeholders<'_>) -> String {
        match *self {
            Self::Text(ref text) => text.clone(),
            Self::Level(digits) => format!("{:0digits$}", values.level),
            Self::Title => as_name(values.title),
            Self::Id => as_name(values.id),
            Self::Source => as_name(values.source),
        }
    }
}

fn pieces(mut rest: &str) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    while let Some((text, after)) = rest.split_once('{') {
        let (name, after) = after.split_once('}').ok_or("a `{` is not closed")?;
        let placeholder = Piece::named(name).ok_or_else(|| {
            let known = "`{level}`, `{level:03}`, `{title}`, `{id}` and `{source}`";
            format!("there is no placeholder `{{{}}}`; there are {known}", shortened(name, 40))
        })?;
        pieces.extend([Piece::Text(text.to_owned()), placeholder]);
        rest = after;
    }
    pieces.push(Piece::Text(rest.to_owned()));
    Ok(pieces)
}

/// The words of `text`, joined by `_`. Without dots and separators it can name no other folder or extension, and
/// without a dash in front no command takes it for an option.
fn as_name(text: &str) -> String {
    let is_kept = |character: char| character.is_alphanumeric() || is_combining_mark(character) || character == '-';
    let words: Vec<&str> = text.split(|character| !is_kept(character)).filter(|word| !word.is_empty()).collect();
    let joined = words.join("_");
    let name = joined.trim_start_matches(['-', '_']);
    let name = name[..name.floor_char_boundary(MAX_VALUE_BYTES)].trim_end_matches('_');
    if name.is_empty() { "untitled" } else { name }.to_owned()
}

/// Equal for paths that some file system takes for the same: most ignore case, and Apple's the form of accents.
pub(super) fn folded(path: &Path) -> String {
    path.to_string_lossy().nfkd().flat_map(char::to_lowercase).flat_map(char::to_uppercase).nfkd().collect()
}

/// Whether `name` is a device on Windows, under any extension, or would be taken for our config.
fn is_reserved(name: &str) -> bool {
    let name = folded(Path::new(name));
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL"].contains(&stem)
        || port.is_some_and(|number| matches!(number.as_bytes(), [b'0'..=b'9']))
        || name.eq_ignore_ascii_case(Config::FILE_NAME)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(template: &str, titles: &[&str]) -> Vec<String> {
        let mut template = PathTemplate::parse(Path::new(template)).unwrap().unwrap();
        let path = |(&title, level)| template.next_path(&Placeholders { level, title, id: "ab12", source: "my pack" });
        titles.iter().zip(1..).map(path).map(|path| path.to_string_lossy().replace('\\', "/")).collect()
    }

    #[test]
    fn each_placeholder_is_filled() {
        assert_eq!(paths("a/{source}/{level:03}-{title}.{id}.xsb", &["Le dépôt"]), ["a/my_pack/001-Le_dépôt.ab12.xsb"]);
    }

    #[test]
    fn a_title_is_one_harmless_name() {
        let titles =
            ["../../up", "/etc/x", "C:\\y", "..", "-rf", ".git", "a\u{202E}b\n$(c)", "nul", "Com¹", "sokotool"];
        let names = ["up", "etc_x", "C_y", "untitled", "rf", "git", "a_b_c", "_nul", "_Com¹", "_sokotool"];
        assert_eq!(paths("{title}.toml", &titles), names.map(|name| format!("{name}.toml")));
        assert_eq!(paths("{title}", &[&"仓".repeat(500)]), ["仓".repeat(33)]);
    }

    #[test]
    fn paths_differ_on_every_file_system() {
        let titles = ["A", "a", "A-2", "a?", "é", "e\u{301}", "ß", "SS"];
        let names = ["A", "a-2", "A-2-2", "a-3", "é", "e\u{301}-2", "ß", "SS-2"];
        assert_eq!(paths("{title}/a.sok.json", &titles), names.map(|name| format!("{name}/a.sok.json")));
    }

    #[test]
    fn other_braces_are_a_mistake_only_beside_a_placeholder() {
        assert!(PathTemplate::parse(Path::new("{a}/b{.xsb")).unwrap().is_none());
        for template in ["{level}-{titel}.xsb", "{title}/../a.xsb", "{level}{.xsb", "{level:999999}"] {
            assert!(PathTemplate::parse(Path::new(template)).is_err(), "{template}");
        }
    }
}
