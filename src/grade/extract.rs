//! Finding the answer in a model's whole reply.

use super::tokens::TEXT_COMMANDS;
use crate::source::Span;

/// The inside of the last complete `<answer>…</answer>` or `\boxed{…}`. Of two that nest, the inner one counts.
pub(super) fn marked_answer(text: &str) -> Option<Span> {
    let marked = last_tagged(text).into_iter().chain(last_boxed(text));
    let last = marked.max_by_key(|inside| Span::within(text, inside).start())?;
    Some(Span::within(text, without_text_command(last.trim())))
}

fn last_tagged(text: &str) -> Option<&str> {
    let lower = text.to_ascii_lowercase();
    let start = lower[..lower.rfind("</answer>")?].rfind("<answer>")? + "<answer>".len();
    Some(&text[start..start + lower[start..].find("</answer>")?])
}

/// A box around a later one is either not the last or not closed, so each is searched only up to the next.
fn last_boxed(text: &str) -> Option<&str> {
    let boxes = &text[text.find(r"\boxed")?..];
    boxes.rsplit(r"\boxed").find_map(|after| group(after.trim_start()))
}

/// The inside of the braces that `text` begins with.
fn group(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('{')?;
    let mut depth = 1_usize;
    let end = inside.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    })?;
    Some(&inside[..end])
}

/// `RRD` for `\text{RRD}`, so that LURD can be read from a box too.
fn without_text_command(text: &str) -> &str {
    let argument = |command: &&str| {
        let after = text.strip_prefix('\\')?.strip_prefix(*command)?;
        group(after).filter(|inside| inside.len() + 2 == after.len())
    };
    TEXT_COMMANDS.iter().find_map(argument).unwrap_or(text)
}
