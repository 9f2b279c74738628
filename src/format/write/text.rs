//! Writing XSB, SOK and grids.
//!
//! A note may look like a title, a row or a move list. So the plainest layout of each level is tried against the
//! reader, and a safer one is taken where it does not read back.

use crate::format::document::Document;
use crate::format::kind::Format;
use crate::format::options::ParseOptions;
use crate::format::target::{Refusal, Target};
use crate::format::text::{
    claims_to_win, header_layouts, level_layouts, move_list_text, plain_layout, reduce_metadata,
};
use crate::level::{Level, Losses, Lost, MoveList, Note, Pack};
use crate::source::Charset;

/// Stands beside text that is tried out.
const SAMPLE_BOARD: &str = "#####\n#@$.#\n#####";

pub(super) fn write(pack: &Pack, target: Target<'_>) -> Result<String, Refusal> {
    // How a level may end depends on how the next one begins, so the last is laid out first.
    let mut texts: Vec<String> = Vec::with_capacity(pack.levels.len() + 1);
    for (index, level) in pack.levels.iter().enumerate().rev() {
        let next = pack.levels.get(index + 1).zip(texts.last().map(String::as_str));
        texts.push(level_text(level, index == 0, next, target)?);
    }
    let first = pack.levels.first().zip(texts.last().map(String::as_str));
    let reads_back = |header: &String| {
        let Some((level, text)) = first else { return true };
        let trial = read(format!("{header}\n\n{text}\n"), None, target);
        trial.len() == 1
            && is_plain_pack(&trial)
            && trial.metadata().has_same_content(&pack.metadata)
            && trial.level(0).has_same_content(level)
    };
    let header = header_layouts(&pack.metadata, target.format).find(reads_back);
    texts.extend(Some(header.ok_or(Refusal::ChangedHeader(target.format))?).filter(|header| !header.is_empty()));
    texts.reverse();
    Ok(texts.join("\n\n") + "\n")
}

fn is_plain_pack(trial: &Document) -> bool {
    trial.refuses_rewrite().is_none()
}

fn read(text: String, format: Option<Format>, target: Target<'_>) -> Document {
    let options = ParseOptions { charset: Some(Charset::UTF_8), format, legend: target.legend.cloned(), field: None };
    Document::read("", text.into_bytes(), &options)
}

/// One level, from its first character to its last. `next` is the level after it, with its text.
pub(in crate::format) fn level_text(
    level: &Level,
    is_first: bool,
    next: Option<(&Level, &str)>,
    target: Target<'_>,
) -> Result<String, Refusal> {
    let sample = Document::parse(".sok", SAMPLE_BOARD).level(0);
    let before = if is_first { String::new() } else { plain_layout(&sample, target)? + "\n\n" };
    let index = usize::from(!is_first);
    let reads_back = |text: &str, next: Option<(&Level, &str)>| {
        let after = next.map_or("", |(_, text)| text);
        let trial = read(format!("{before}{text}\n\n{after}\n"), (!is_first).then_some(Format::Xsb), target);
        trial.len() == index + 1 + usize::from(next.is_some())
            && is_plain_pack(&trial)
            && trial.level(index).has_same_content(level)
            && next.is_none_or(|(next, _)| trial.level(index + 1).has_same_content(next))
    };
    for text in level_layouts(level, target) {
        let text = text?;
        // Must also read back as the last level, because the previous level is tested with only this one after it.
        if reads_back(&text, None) && (next.is_none() || reads_back(&text, next)) {
            return Ok(text);
        }
    }
    Err(Refusal::Changed(level.number(), target.format))
}

/// Reduces `pack` to what plain text can say.
pub(super) fn reduce_to_format(pack: &mut Pack, losses: &mut Losses) {
    for (index, metadata) in pack.metadata_mut().enumerate() {
        reduce_metadata(metadata, index == 0, losses);
    }
    for list in pack.levels.iter_mut().flat_map(|level| &mut level.moves) {
        fit_title(list, losses);
    }
}

/// In text, a list's title is all that says whether it must win.
fn fit_title(list: &mut MoveList, losses: &mut Losses) {
    let kind = if list.must_win { "Solution" } else { "Snapshot" };
    if list_reads_back(list) {
        return;
    }
    let Some(title) = list.title.replace(kind.to_owned()) else { return };
    if !claims_to_win(&title) {
        list.title = Some(format!("{kind} ({})", title.trim()));
        if list_reads_back(list) {
            return;
        }
    }
    list.title = Some(kind.to_owned());
    list.notes.insert(0, Note::Line(title));
    losses.add(Lost::MovesTitle);
}

fn list_reads_back(list: &MoveList) -> bool {
    let mut bare = list.with_text(&list.text()[..list.text().floor_char_boundary(60)]);
    bare.notes.clear();
    let trial = Document::parse(".sok", format!("{SAMPLE_BOARD}\n\n{}\n\n{SAMPLE_BOARD}\n", move_list_text(&bare)));
    trial.len() == 2 && matches!(trial.level(0).move_lists(), [read] if read.has_same_content(&bare))
}
