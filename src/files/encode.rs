//! The bytes of a file that is written from a pack.

use std::path::Path;

use super::advice::refusal_message;
use super::read_text;
use crate::format::export::{Exporter, Writable};
use crate::format::{Format, Legend, Refusal, Target};
use crate::level::{Losses, Lost, Pack};
use crate::report::Failure;
use crate::source::{Charset, Source};

/// Records are held beside their bytes until they are read back, so only this many are made at once.
const RECORDS_AT_ONCE: usize = 1024;

pub(crate) struct Encoder {
    pub(crate) format: Writable,
    pub(crate) legend: Option<Legend>,
    pub(crate) run_length: bool,
    pub(crate) boards_only: bool,
}

impl Encoder {
    /// The bytes to write, and what is not in them. `sources` names the file of each level, where it has one.
    pub(crate) fn encode(
        &self,
        mut pack: Pack,
        sources: &[Option<&str>],
        replaced: Option<&Path>,
    ) -> Result<(Vec<u8>, Losses), Failure> {
        if self.boards_only {
            pack = pack.into_boards();
        }
        let legend = self.legend.as_ref();
        match self.format {
            Writable::Pack(format) => {
                let target = Target { format, legend, run_length: self.run_length, style_of: None };
                let existing = replaced.filter(|path| path.is_file()).and_then(|path| read_text(path).ok());
                in_style_of(existing, pack, target).map_err(|refusal| not_written(&refusal_message(&refusal)))
            }
            Writable::Records(format) => {
                let mut exporter = Exporter::new(format, legend);
                exporter.run_length = self.run_length;
                export(&exporter, pack, sources)
            }
        }
    }
}

pub(crate) fn not_written(why: &str) -> Failure {
    Failure::new(format!("nothing was written: {why}"))
}

fn export(exporter: &Exporter<'_>, pack: Pack, sources: &[Option<&str>]) -> Result<(Vec<u8>, Losses), Failure> {
    let Pack { metadata, levels, mut losses } = pack;
    // The pack's author is in the record of each level.
    if metadata.title().is_some() || !metadata.notes.is_empty() {
        losses.add(Lost::Header);
    }
    let mut bytes = exporter.header();
    for (sources, levels) in sources.chunks(RECORDS_AT_ONCE).zip(levels.chunks(RECORDS_AT_ONCE)) {
        let chunk = exporter.encode(sources.iter().copied().zip(levels), &mut losses);
        bytes.extend(chunk.map_err(|error| not_written(&error.to_string()))?);
    }
    Ok((bytes, losses))
}

/// Keeps the line ends of the file that is replaced, and its encoding as far as that still suits the text.
fn in_style_of(existing: Option<Source>, pack: Pack, target: Target<'_>) -> Result<(Vec<u8>, Losses), Refusal> {
    let Some(existing) = existing.filter(|existing| existing.charset() != Charset::UTF_8 || existing.is_exact()) else {
        return pack.into_bytes(target);
    };
    let style_of = |source| Target { style_of: Some(source), ..target };
    if existing.charset() == Charset::UTF_8 {
        return pack.into_bytes(style_of(&existing));
    }
    let is_recognised = |(bytes, _): &(Vec<u8>, Losses)| {
        bytes.is_ascii()
            || !matches!(target.format, Format::Json | Format::Toml)
                && Source::new("", bytes.clone(), None).charset() == existing.charset()
    };
    let plain = Source::from_text("", existing.newline().to_owned());
    pack.clone()
        .into_bytes(style_of(&existing))
        .ok()
        .filter(is_recognised)
        .map_or_else(|| pack.into_bytes(style_of(&plain)), Ok)
}
