//! Changing a file in place: a few spans get new text, and the result is read back before it is used.

use std::collections::HashMap;

use crate::analysis::playable_area;
use crate::board::{Board, Step, Tile};
use crate::format::document::Document;
use crate::format::kind::{Format, Kind};
use crate::format::native::Outline;
use crate::format::target::{Refusal, WriteError};
use crate::format::text::edit;
use crate::level::{Level, MoveList, flatten};
use crate::source::{Edit, Source, Span, lines};

/// What happens to the stored solutions of one level.
#[derive(Clone, Debug)]
pub(crate) struct SolutionChange {
    /// From 0.
    pub(crate) level: usize,
    /// Positions in [`Level::move_lists`], rising.
    pub(crate) removed: Vec<usize>,
    pub(crate) added: Vec<MoveList>,
}

/// Picks the notes of a removed list that are made comments.
pub(super) type ShouldComment = fn(&str) -> bool;

impl Document {
    /// This document with `edits` made to its files, as it will be read from them.
    pub(in crate::format) fn edited(&self, edits: &[Edit]) -> Result<Self, Refusal> {
        let spliced = |file: usize| {
            let own: Vec<Edit> = edits.iter().filter(|edit| edit.span.file as usize == file).cloned().collect();
            let source = &self.sources()[file];
            match self.refuses_rewrite() {
                _ if own.is_empty() => Ok(source.bytes()),
                Some(refusal) if file == 0 => Err(refusal),
                _ => Ok(source.splice(&own)?),
            }
        };
        let mut document = Self::read(self.name(), spliced(0)?, &self.parse_options);
        for (file, side) in self.sources().iter().enumerate().skip(1) {
            document.attach_solutions(Source::new(side.name(), spliced(file)?, None));
        }
        document.side_lists.namesakes.clone_from(&self.side_lists.namesakes);
        if document.len() == self.len() {
            Ok(document)
        } else {
            Err(Refusal::WouldAlterLevel(document.len().min(self.len()).max(1)))
        }
    }

    /// Makes repairs, which must leave every title and move as it was meant, and every board playing the same.
    pub(crate) fn repaired(&self, edits: &[Edit]) -> Result<Self, Refusal> {
        let mut document = self.edited(edits)?;
        let renamed = self.renamed_sections(&document);
        if !renamed.is_empty() {
            document = self.edited(&[edits, &renamed].concat())?;
        }
        let directions = |list: &MoveList| {
            list.steps().ok().map(|steps| steps.into_iter().map(|step| step.direction()).collect::<Vec<_>>())
        };
        let same_moves =
            |(old, new): (&MoveList, &MoveList)| old.text() == new.text() || directions(old) == directions(new);
        let is_kept = |old: &Level, new: &Level| {
            let same_lists = old.moves.len() == new.moves.len() && old.moves.iter().zip(&new.moves).all(same_moves);
            plays_the_same(old.board(), new.board()) && old.title().is_some() == new.title().is_some() && same_lists
        };
        let disturbed = self.levels().zip(document.levels()).find(|(old, new)| !is_kept(old, new));
        disturbed.map_or(Ok(document), |(old, _)| Err(Refusal::WouldAlterLevel(old.number())))
    }

    /// Why solutions cannot be stored here, if they cannot.
    pub(crate) fn refuses_solutions(&self) -> Option<Refusal> {
        let has_side_file = self.sources().len() > 1;
        match self.kind {
            _ if has_side_file => None,
            Kind::Pack(Format::Slc) => Some(Refusal::NoSolutions("SLC")),
            Kind::Pack(_) => self.refuses_rewrite(),
            Kind::Foreign(_) | Kind::SourceCode | Kind::Prose => Some(Refusal::NoSolutions("a program's own file")),
        }
    }

    /// This file with `steps` as one more solution of the level `number`, from 1. No other byte changes. The steps are
    /// stored as by [`Level::add_solution`], and there must be at least one.
    ///
    /// ```
    /// use sokotool::{Document, MoveList};
    ///
    /// let document = Document::parse("pack.xsb", "  #####\n  #@$.#\n  #####\n");
    /// let proved = document.with_solution(1, &MoveList::new("R").steps()?)?;
    /// assert_eq!(proved.to_bytes(), b"  #####\n  #@$.#\n  #####\n\nSolution 1/1\nR\n");
    /// assert!(document.with_solution(2, &[]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_solution(&self, number: usize, steps: &[Step]) -> Result<Self, WriteError> {
        let level = number.checked_sub(1).filter(|&index| index < self.len()).ok_or(Refusal::NoLevel(number))?;
        let solution = self.level(level).solution_of(steps).ok_or(Refusal::NoSteps)?;
        let change = SolutionChange { level, removed: Vec::new(), added: vec![solution] };
        Ok(self.with_solutions(&[change])?)
    }

    /// Stores and removes solutions. A new one goes into the side file, if there is one.
    pub(crate) fn with_solutions(&self, changes: &[SolutionChange]) -> Result<Self, Refusal> {
        if let Some(refusal) = self.refuses_solutions() {
            return Err(refusal);
        }
        let removes = changes.iter().any(|change| !change.removed.is_empty());
        // The author of a removed list is not the level's. Its other notes may turn into a title.
        match self.try_solutions(changes, edit::is_author_key) {
            Err(Refusal::WouldAlterLevel(_)) if removes => self.try_solutions(changes, |_| true),
            result => result,
        }
    }

    fn try_solutions(&self, changes: &[SolutionChange], should_comment: ShouldComment) -> Result<Self, Refusal> {
        let uses_sections = self.stores_under_ids();
        let shared = uses_sections.then(|| self.shared_among_duplicates(changes));
        let changes = shared.as_deref().unwrap_or(changes);
        let is_structured = matches!(self.kind, Kind::Pack(Format::Json | Format::Toml));
        let outline = is_structured.then(|| Outline::of(self.source().text(), self.format)).flatten();
        let mut edits = if uses_sections { self.section_edits(changes, should_comment) } else { Vec::new() };
        let other_files = if uses_sections { 1 } else { self.sources().len() };
        for change in changes {
            let level = self.level(change.level);
            for file in 0..other_files {
                let is_here = |index: &usize| level.moves[*index].extent.file as usize == file;
                let removed: Vec<usize> = change.removed.iter().copied().filter(is_here).collect();
                let added = if file == usize::from(self.sources().len() > 1) { &change.added[..] } else { &[] };
                edits.extend(match &outline {
                    _ if removed.is_empty() && added.is_empty() => continue,
                    Some(outline) if file == 0 => outline.change_solutions(change.level, &removed, added),
                    _ => self.text_edits(file, &level, &removed, added, should_comment),
                });
            }
        }
        let document = self.edited(&edits)?;
        let changes: HashMap<usize, &SolutionChange> = changes.iter().map(|change| (change.level, change)).collect();
        for (index, (old, new)) in self.levels().zip(document.levels()).enumerate() {
            let is_as_meant = match changes.get(&index) {
                None => old.has_same_content(&new),
                // The comments of a section stay in the file, but are a level's notes only while it has a list.
                Some(change) if uses_sections && !(has_side_list(&old) && has_side_list(&new)) => {
                    change.results_in(&old, &new)
                }
                Some(change) => change.results_in(&old, &new) && keeps_notes(&old, &new),
            };
            if !is_as_meant {
                return Err(Refusal::WouldAlterLevel(index + 1));
            }
        }
        Ok(document)
    }

    /// The edits to one file of plain text: the level's own, or a side file.
    fn text_edits(
        &self,
        file: usize,
        level: &Level,
        removed: &[usize],
        added: &[MoveList],
        should_comment: ShouldComment,
    ) -> Vec<Edit> {
        let text = self.sources()[file].text();
        let removed: Vec<&MoveList> = removed.iter().map(|&index| &level.moves[index]).collect();
        let mut edits = removals(text, &removed, should_comment);
        if added.is_empty() {
            return edits;
        }
        let deleted: usize = edits.iter().map(|edit| text[edit.span.range()].trim().len()).sum();
        let whole = Span::new(0, text.len()).in_file(file as u32);
        if file == 0 {
            edit::add_after_removals(&mut edits, text, level.extent, added);
        } else if let [new] = added
            && text.trim().len() <= deleted
        {
            // Games expect bare moves in a side file, so only a second list gets a title.
            edits = vec![Edit::new(whole, format!("{}\n", new.text()))];
        } else {
            edit::add_after_removals(&mut edits, text, whole.part(0..text.trim_end().len()), added);
        }
        edits
    }
}

/// The edits that take `lists` out of `text`, and leave their notes.
pub(super) fn removals(text: &str, lists: &[&MoveList], should_comment: ShouldComment) -> Vec<Edit> {
    let mut edits = Vec::new();
    for list in lists {
        edits.extend(edit::removal(text, list));
        edits.extend(edit::notes_as_comments(text, list, should_comment));
    }
    edits
}

impl SolutionChange {
    /// Whether `new` is `old` after this change, apart from its notes.
    fn results_in(&self, old: &Level, new: &Level) -> bool {
        let is_kept = |index: &usize| self.removed.binary_search(index).is_err();
        let kept = (0..old.moves.len()).filter(is_kept).map(|index| &old.moves[index]);
        let kept = kept.filter(|list| !is_only_words(list));
        old.board() == new.board()
            && old.title() == new.title()
            && old.author() == new.author()
            && sorted_moves(kept.chain(&self.added))
                == sorted_moves(new.moves.iter().filter(|list| !is_only_words(list)))
    }
}

/// A side file of words alone counts as one broken list, and as notes once there are moves in it.
fn is_only_words(list: &MoveList) -> bool {
    list.extent.file > 0 && list.lines.is_empty()
}

fn has_side_list(level: &Level) -> bool {
    level.moves.iter().any(|list| list.extent.file > 0 && !is_only_words(list))
}

/// Whether `new` has every word of the notes of `old`.
fn keeps_notes(old: &Level, new: &Level) -> bool {
    old.moves.iter().any(is_only_words) || sorted_note_lines(old) == sorted_note_lines(new)
}

fn plays_the_same(old: &Board, new: &Board) -> bool {
    let pieces = |board: &Board| board.count(|tile| !matches!(tile, Tile::Floor | Tile::Wall));
    old == new || pieces(old) == pieces(new) && playable_area(old) == playable_area(new)
}

fn sorted_moves<'a>(lists: impl Iterator<Item = &'a MoveList>) -> Vec<(bool, &'a str)> {
    let mut moves: Vec<_> =
        lists.map(|list| (list.must_win, list.text())).filter(|(_, text)| !text.is_empty()).collect();
    moves.sort_unstable();
    moves
}

/// The lines of the notes of a level and of its lists, whichever of them they belong to.
fn sorted_note_lines(level: &Level) -> Vec<String> {
    let notes = flatten(level.metadata.notes.iter().chain(level.moves.iter().flat_map(|list| &list.notes)));
    let words = |line: &str| line.trim_start_matches(edit::COMMENT_MARK).split_whitespace().collect::<String>();
    let mut lines: Vec<String> = lines(&notes).map(words).filter(|line| !line.is_empty()).collect();
    lines.sort_unstable();
    lines
}
