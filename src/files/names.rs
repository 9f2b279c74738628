//! What a file's name says about it.

use std::path::{Component, Path, PathBuf};

const LEVEL_ENDINGS: [&str; 6] = [".sok.json", ".sok.toml", ".xsb", ".sok", ".slc", ".txt"];
const SIDE_ENDINGS: [&str; 2] = [".sol", ".lurd"];

fn without_ending<'a>(name: &'a str, endings: &[&str]) -> Option<&'a str> {
    endings.iter().find_map(|ending| {
        let (stem, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        rest.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    without_ending(&path.to_string_lossy(), endings).is_some()
}

pub(super) fn is_level_file(path: &Path) -> bool {
    has_ending(path, &LEVEL_ENDINGS)
}

pub(crate) fn is_side_file(path: &Path) -> bool {
    has_ending(path, &SIDE_ENDINGS)
}

pub(super) fn is_plain_text(path: &Path) -> bool {
    has_ending(path, &[".txt"])
}

pub(super) fn is_mail(path: &Path) -> bool {
    has_ending(path, &[".eml", ".mbox", ".html", ".htm", ".md"])
}

/// The part of its name that a level file shares with its side files.
pub(super) fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    without_ending(&name, &LEVEL_ENDINGS)
        .map_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), str::to_owned)
}

/// A path as reports give it: as it was given, without `./`.
pub(super) fn shown(path: &Path) -> String {
    let tidy: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    if tidy.as_os_str().is_empty() { path } else { &tidy }.to_string_lossy().into_owned()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Free of links, if the path exists: `--stdin-filename` may name a folder that does not.
pub(super) fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// `path`, and then each path that it leads to as a symbolic link.
pub(super) fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
pub(super) fn link_target(path: &Path) -> PathBuf {
    link_chain(path).last().unwrap_or_default()
}
