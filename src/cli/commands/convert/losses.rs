//! What `convert` writes only with `--allow-loss`.

use crate::files::advice::losses_message;
use crate::files::{Encoder, not_written};
use crate::level::{Losses, Lost};
use crate::report::Failure;

/// Fails if anything is lost that needs `--allow-loss`. Records are known to have no header, so it is lost only
/// where they replace the input that has it.
pub(super) fn ensure_lossless(encoder: &Encoder, losses: &Losses, replaces_input: bool) -> Result<(), Failure> {
    let mut losses = losses.clone();
    if !replaces_input {
        losses.remove(Lost::Header);
    }
    let why = if encoder.boards_only && replaces_input {
        "the input would lose all but its boards".to_owned()
    } else if losses.is_empty() {
        return Ok(());
    } else {
        format!("writing {} would lose {}", encoder.format, losses_message(&losses))
    };
    Err(not_written(&format!("{why}; pass `--allow-loss` to write it anyway")))
}
