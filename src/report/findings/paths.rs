//! Paths and URIs, as the reports for CI want them.

use std::path::{MAIN_SEPARATOR, Path};

/// The portable form of `path`, from `base` if it lies there.
pub(super) fn relative_path(path: &str, base: &Path) -> String {
    portable_path(&Path::new(path).strip_prefix(base).unwrap_or(Path::new(path)).to_string_lossy())
}

/// With `/` on every system.
pub(super) fn portable_path(path: &str) -> String {
    with_slashes(path, MAIN_SEPARATOR)
}

/// A relative reference for a path in `base`, and a `file:` URI for any other absolute path.
pub(super) fn uri(path: &str, base: &Path) -> String {
    let path = relative_path(path, base);
    if Path::new(&path).is_absolute() { file_uri(&path) } else { percent_encoded(&path) }
}

/// Also drops the `\\?\` with which Windows marks a verbatim path.
fn with_slashes(path: &str, separator: char) -> String {
    let path = path.replace(separator, "/");
    match path.strip_prefix("//?/") {
        Some(verbatim) => verbatim.strip_prefix("UNC/").map_or(verbatim.to_owned(), |share| format!("//{share}")),
        None => path,
    }
}

fn file_uri(absolute: &str) -> String {
    match absolute.split_at_checked("C:".len()) {
        Some(("//", _)) => format!("file:{}", percent_encoded(absolute)),
        Some((drive, rest)) if !drive.starts_with('/') => format!("file:///{drive}{}", percent_encoded(rest)),
        _ => format!("file://{}", percent_encoded(absolute)),
    }
}

fn percent_encoded(path: &str) -> String {
    let encode = |byte: u8| match char::from(byte) {
        plain if plain.is_ascii_alphanumeric() || "-._~/".contains(plain) => plain.to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_is_a_separator_only_on_windows() {
        assert_eq!(with_slashes(r"levels\a.xsb", '\\'), "levels/a.xsb");
        assert_eq!(with_slashes(r"levels\a.xsb", '/'), r"levels\a.xsb");
    }

    #[test]
    fn absolute_paths_become_file_uris() {
        for (path, uri) in [
            (r"C:\my levels\a.xsb", "file:///C:/my%20levels/a.xsb"),
            (r"\\?\C:\a.xsb", "file:///C:/a.xsb"),
            (r"\\host\share\a.xsb", "file://host/share/a.xsb"),
            (r"\\?\UNC\host\share\a.xsb", "file://host/share/a.xsb"),
            ("/c:/a.xsb", "file:///c%3A/a.xsb"),
        ] {
            assert_eq!(file_uri(&with_slashes(path, '\\')), uri);
        }
    }
}
