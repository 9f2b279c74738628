//! Changing a file in place: a few spans get new text, and the result is read back before it is used.

use super::document::Document;
use super::kind::Format;
use super::level::Level;
use super::moves::MoveList;
use super::native::Outline;
use super::pack::Refusal;
use super::source::Source;
use super::span::{Edit, Span};
use super::text::{line_end, lines, move_list_text};

/// What happens to the stored solutions of one level.
#[derive(Clone, Debug)]
pub(crate) struct SolutionChange {
    /// From 0.
    pub(crate) level: usize,
    /// Positions in [`Level::move_lists`], rising.
    pub(crate) removed: Vec<usize>,
    pub(crate) added: Option<MoveList>,
}

impl Document {
    /// This document with `edits` made to its files, as it will be read from them.
    pub(super) fn edited(&self, edits: &[Edit]) -> Result<Self, Refusal> {
        let spliced = |file: usize| {
            self.sources()[file]
                .splice(&Vec::from_iter(edits.iter().filter(|edit| usize::from(edit.span.file) == file).cloned()))
        };
        let mut document = Self::read(self.name(), spliced(0)?, &self.reading);
        for (file, side) in self.sources().iter().enumerate().skip(1) {
            document.attach_solutions(Source::new(side.name(), spliced(file)?, None));
        }
        if document.len() == self.len() {
            Ok(document)
        } else {
            Err(Refusal::Disturbed(document.len().min(self.len()).max(1)))
        }
    }

    /// Makes repairs, which must leave every board, title and move as it was meant.
    pub(crate) fn repaired(&self, edits: &[Edit]) -> Result<Self, Refusal> {
        let document = self.edited(edits)?;
        let ways = |list: &MoveList| {
            list.steps().ok().map(|steps| Vec::from_iter(steps.into_iter().map(|step| step.direction())))
        };
        let same_moves = |(old, new): (&MoveList, &MoveList)| old.text() == new.text() || ways(old) == ways(new);
        let is_kept = |old: &Level, new: &Level| {
            let same_lists = old.moves.len() == new.moves.len() && old.moves.iter().zip(&new.moves).all(same_moves);
            old.board() == new.board() && old.title().is_some() == new.title().is_some() && same_lists
        };
        let disturbed = self.levels().zip(document.levels()).find(|(old, new)| !is_kept(old, new));
        disturbed.map_or(Ok(document), |(old, _)| Err(Refusal::Disturbed(old.number())))
    }

    /// Why solutions cannot be stored here, if they cannot.
    pub(crate) fn refuses_solutions(&self) -> Option<Refusal> {
        let has_side_file = self.sources().len() > 1;
        (!has_side_file && (self.format == Format::Slc || self.is_code))
            .then_some(Refusal::NoSolutions(if self.is_code { "source code" } else { "SLC" }))
    }

    /// Stores and removes solutions. A new one goes into the side file, if there is one.
    pub(crate) fn with_solutions(&self, changes: &[SolutionChange]) -> Result<Self, Refusal> {
        if let Some(refusal) = self.refuses_solutions() {
            return Err(refusal);
        }
        let text = self.source().text();
        let outline =
            matches!(self.format, Format::Json | Format::Toml).then(|| Outline::of(text, self.format)).flatten();
        let (mut edits, mut expected) = (Vec::new(), std::collections::HashMap::new());
        for change in changes {
            let level = self.level(change.level);
            let (own, beside): (Vec<usize>, _) =
                change.removed.iter().partition(|&&index| level.moves[index].extent.file == 0);
            let added = change.added.as_ref().filter(|_| self.sources().len() == 1);
            match &outline {
                Some(outline) => edits.extend(outline.change_solutions(change.level, &own, added)),
                None => edits.extend(
                    own.iter()
                        .map(|&index| removal(text, &level.moves[index]))
                        .chain(added.map(|list| addition(text, level.extent, list))),
                ),
            }
            edits.extend(self.side_edits(&level, &beside, change.added.as_ref()));
            let kept = level
                .moves
                .iter()
                .enumerate()
                .filter(|(index, list)| !change.removed.contains(index) && !list.text().is_empty());
            expected.insert(change.level, moves_of(kept.map(|(_, list)| list).chain(&change.added)));
        }
        let document = self.edited(&edits)?;
        for (index, (mut old, mut new)) in self.levels().zip(document.levels()).enumerate() {
            let is_right = expected.get(&index).is_none_or(|expected| {
                old.moves.clear();
                *expected == moves_of(std::mem::take(&mut new.moves).iter().filter(|list| !list.text().is_empty()))
            });
            if !is_right || !old.says_the_same(&new) {
                return Err(Refusal::Disturbed(index + 1));
            }
        }
        Ok(document)
    }

    /// Games expect bare moves in a side file, so only a second list gets a title.
    fn side_edits(&self, level: &Level, removed: &[usize], added: Option<&MoveList>) -> Vec<Edit> {
        let Some(side) = self.sources().get(1).map(Source::text) else { return Vec::new() };
        let removed = removed.iter().map(|&index| &level.moves[index]);
        let mut edits: Vec<Edit> = removed.map(|list| removal(self.source_of(list.extent).text(), list)).collect();
        let gone: usize =
            edits.iter().filter(|edit| edit.span.file == 1).map(|edit| side[edit.span.range()].trim().len()).sum();
        match added {
            Some(list) if side.trim().len() <= gone => {
                edits.retain(|edit| edit.span.file != 1);
                edits.push(Edit::new(Span::new(0, side.len()).in_file(1), format!("{}\n", list.text())));
            }
            Some(list) => edits.push(addition(side, Span::new(0, side.trim_end().len()).in_file(1), list)),
            None => {}
        }
        edits
    }
}

fn moves_of<'a>(lists: impl Iterator<Item = &'a MoveList>) -> Vec<(bool, String, String)> {
    let mut moves = Vec::from_iter(lists.map(|list| {
        (list.must_win, list.text().to_owned(), if list.extent.file == 0 { list.notes() } else { String::new() })
    }));
    moves.sort();
    moves
}

/// Deletes a list with its title and notes, and the blank lines above them.
fn removal(text: &str, list: &MoveList) -> Edit {
    let above = text[..list.extent.start()].trim_end().len();
    let start = if above == 0 { 0 } else { line_end(text, above).min(list.extent.start()) };
    Edit::new(Span::new(start, line_end(text, list.extent.end())).in_file(list.extent.file), "")
}

/// Puts a list after `owner`, with a blank line on either side.
fn addition(text: &str, owner: Span, list: &MoveList) -> Edit {
    let at = line_end(text, owner.end());
    let runs_on =
        lines(&text[at..]).nth(1).is_some_and(|next| !next.trim_matches([' ', '\t', '\u{1A}', '>']).is_empty());
    Edit::new(
        Span::new(at, at).in_file(owner.file),
        format!("\n\n{}{}", move_list_text(list, false), if runs_on { "\n" } else { "" }),
    )
}
