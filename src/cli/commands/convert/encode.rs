//! The bytes of the converted pack.

use std::path::Path;

use crate::files;
use crate::files::advice::refusal_message;
use crate::format::{Format, Refusal, Target};
use crate::level::{Losses, Pack};
use crate::report::Failure;
use crate::source::{Charset, Source};

/// The bytes to write, and the losses that `--allow-loss` has accepted.
pub(super) fn encode(
    pack: Pack,
    target: Target<'_>,
    replaced: Option<&Path>,
    allows_loss: bool,
) -> Result<(Vec<u8>, Losses), Failure> {
    let refused = |refusal: Refusal, advice: &str| {
        Failure::new(format!("nothing was written: {}{advice}", refusal_message(&refusal)))
    };
    let existing = replaced.filter(|path| path.is_file()).and_then(|path| files::read_text(path).ok());
    let (bytes, losses) = in_style_of(existing, pack, target).map_err(|refusal| refused(refusal, ""))?;
    if !losses.is_empty() && !allows_loss {
        return Err(refused(Refusal::Lossy(target.format, losses), "; pass `--allow-loss` to write it anyway"));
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
