//! The layout that `docs/development.md` describes: a folder imports only from those above it.

use std::fs;
use std::path::{Path, PathBuf};

const CORE: [&str; 21] = [
    "wording",
    "limits",
    "natural_order",
    "random",
    "board",
    "analysis",
    "solve",
    "optimize",
    "rate",
    "generate",
    "source",
    "level",
    "format",
    "render",
    "lint",
    "grade",
    "authoring",
    "config",
    "session",
    "report",
    "page",
];
const FRONT_ENDS: [&str; 6] = ["files", "tui", "web", "server", "cli", "python"];

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| files_in(&entry.path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// Each line of a module that is neither a comment nor a test, after the name of its file.
fn code_of(module: &str) -> Vec<String> {
    let mut code = Vec::new();
    for file in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
        if file.ends_with("tests.rs") || file.ends_with("schemas.rs") {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap_or_default();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let lines = lines.filter(|line| !line.trim_start().starts_with("//"));
        code.extend(lines.map(|line| format!("{}: {line}", file.display())));
    }
    assert!(!code.is_empty(), "there is no module `{module}`");
    code
}

#[test]
fn a_folder_imports_only_from_those_above_it() {
    let layers = [&CORE[..], &FRONT_ENDS[..]].concat();
    for (index, module) in layers.iter().enumerate() {
        for line in code_of(module) {
            assert!(!layers[index + 1..].iter().any(|below| line.contains(&format!("crate::{below}"))), "{line}");
        }
    }
}

#[test]
fn the_core_knows_no_file_system_process_or_command_line() {
    for line in CORE.into_iter().flat_map(code_of) {
        assert!(!["std::fs", "std::process", "std::env", "clap"].iter().any(|name| line.contains(name)), "{line}");
    }
}
