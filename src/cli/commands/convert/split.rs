//! An `--output` with placeholders: a file for each level.

use std::path::PathBuf;

use super::Arguments;
use super::collection::Collection;
use super::losses::ensure_lossless;
use crate::cli::{Console, limits};
use crate::files::{Encoder, Input, OverwriteGuard, PathTemplate, Placeholders, write_with_folders};
use crate::level::{Losses, Pack};
use crate::report::Failure;
use crate::wording::{counted, grouped};

/// Writes the files, but none unless all can be encoded and may be written. Returns what they lack.
pub(super) fn write_each_level(
    collection: Collection,
    mut template: PathTemplate,
    encoder: &Encoder,
    inputs: &[Input],
    arguments: &Arguments,
    console: &mut Console,
) -> Result<Losses, Failure> {
    let Collection { pack: Pack { levels, mut losses, .. }, origins, origin_of } = collection;
    if encoder.boards_only {
        losses = Losses::default();
    }
    let root = template.root().to_owned();
    let guard = OverwriteGuard::new(&root, encoder.legend.as_ref(), inputs);
    // The numbers that levels had would repeat after a merge, and undo a sort.
    let renumbers = origins.len() > 1 || arguments.sort.is_some();
    let mut files = Vec::with_capacity(levels.len());
    for (level, origin) in levels.into_iter().zip(origin_of) {
        let origin = &origins[origin];
        let path = template.next_path(&Placeholders {
            level: if renumbers { files.len() + 1 } else { level.number() },
            title: level.title().or(origin.level_name()).unwrap_or_default(),
            id: &level.id(),
            source: origin.stem.as_deref().unwrap_or_default(),
        });
        let pack = Pack { metadata: origin.header.clone(), levels: vec![level], ..Pack::default() };
        let (bytes, lost) = encoder.encode(arguments.with_names(pack), &[Some(&origin.name)], Some(&path))?;
        losses.absorb(&lost);
        if let Err(mut failure) = guard.check(&path, &bytes) {
            failure.message += "; nothing was written, so name another `--output`";
            return Err(failure);
        }
        files.push((path, bytes));
    }
    if !arguments.allow_loss {
        ensure_lossless(encoder, &losses, false)?;
    }
    write_all(&files, console)?;
    Ok(losses)
}

fn write_all(files: &[(PathBuf, Vec<u8>)], console: &mut Console) -> Result<(), Failure> {
    let mut written = 0;
    for (path, bytes) in files {
        if limits::interruption().is_cancelled() || console.ok_or_report(write_with_folders(path, bytes)).is_none() {
            break;
        }
        written += 1;
        console.progress(written as f64 / files.len() as f64, written);
    }
    console.end_progress();
    if written == files.len() {
        return Ok(());
    }
    Err(Failure::new(format!("stopped after writing {} of {}", grouped(written), counted(files.len(), "file"))))
}
