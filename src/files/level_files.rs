//! Writing a file for each level. Titles choose the names, so they must not choose what is overwritten.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::input::{Input, read_text};
use super::names;
use super::template::folded;
use super::write::{Expecting, replaceable, write, write_failure};
use crate::format::{Document, Legend, ParseOptions};
use crate::report::Failure;

/// Decides which files below one folder may be replaced.
pub(crate) struct OverwriteGuard<'a> {
    root: &'a Path,
    /// The legend that the files are written in.
    legend: Option<&'a Legend>,
    /// The real paths of the files that were read, [`folded`].
    inputs: HashSet<String>,
}

impl<'a> OverwriteGuard<'a> {
    pub(crate) fn new(root: &'a Path, legend: Option<&'a Legend>, inputs: &[Input]) -> Self {
        let paths = inputs.iter().flat_map(|input| input.path.clone().into_iter().chain(input.side_files()));
        Self { root, legend, inputs: paths.map(|path| folded(&names::absolute(&path))).collect() }
    }

    /// Fails unless `path` is free for `bytes`, or holds one level as an earlier run would have left it.
    pub(crate) fn check(&self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        let refused = |path: &Path, why: &str| Err(Failure::at(&names::shown(path), format!("not replaced: {why}")));
        if let Some(link) = path.ancestors().take_while(|&part| part != self.root).find(|part| part.is_symlink()) {
            return refused(link, "it is a link, which may lead out of the folder");
        }
        if replaceable(path).map_err(|error| write_failure(path, &error))?.is_none() {
            Ok(())
        } else if self.inputs.contains(&folded(&names::absolute(path))) {
            refused(path, "it is one of the inputs")
        } else if self.is_earlier_output(path, bytes) {
            Ok(())
        } else {
            refused(path, "it is not a file of one level")
        }
    }

    fn is_earlier_output(&self, path: &Path, bytes: &[u8]) -> bool {
        let Ok(old) = read_text(path) else { return false };
        let has_one_level = |legend: Option<&Legend>| {
            let options = ParseOptions { legend: legend.cloned(), ..ParseOptions::default() };
            let document = Document::read(old.name(), old.bytes(), &options);
            document.len() == 1 || document.is_blank()
        };
        old.bytes() == bytes || has_one_level(None) || self.legend.is_some() && has_one_level(self.legend)
    }
}

/// Writes `path`, and first creates the folders on the way to it.
pub(crate) fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let folder = names::folder_of(path);
    fs::create_dir_all(folder).map_err(|error| Failure::io(&names::shown(folder), "create it", &error))?;
    write(path, bytes, Expecting::Anything)
}
