//! The layouts of levels in XSB, SOK and grids, without those that other programs would misread.

pub(in crate::format) mod edit;
mod reduce;

pub(in crate::format) use self::reduce::reduce_metadata;
use super::escape::{escaped, looks_like_moves, looks_like_row, misread_lines};
use super::marks::is_comment;
use super::titles::is_numbers;
use crate::board::Board;
use crate::format::kind::Format;
use crate::format::target::{Refusal, Target};
use crate::level::{Level, Metadata, MoveList, Note, flatten, run_length};
use crate::source::lines;

const MOVES_PER_LINE: usize = 70;

#[derive(Clone, Copy)]
struct Layout {
    /// The title is a `Title:` key below the board, not a line above it.
    keyed: bool,
    notes: Notes,
    rows: RowStyle,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notes {
    /// Comments that stood above the board stay there.
    InPlace,
    Below,
    /// Free notes go into a comment block.
    InCommentBlock,
}

/// How free notes are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NoteStyle {
    Bare,
    /// Between `Comment:` and `Comment-End:`.
    CommentBlock,
}

/// Rows without a wall need one of the later forms.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowStyle {
    Plain,
    /// Floor is written as `-`.
    Dashed,
    RunLength,
}

impl Layout {
    /// From the plainest to the safest.
    fn all(prefers_run_length: bool) -> impl Iterator<Item = Self> {
        let forms = if prefers_run_length {
            [RowStyle::RunLength, RowStyle::Plain, RowStyle::Dashed]
        } else {
            [RowStyle::Plain, RowStyle::Dashed, RowStyle::RunLength]
        };
        let with_rows = |rows| {
            let with_notes = move |notes| [false, true].map(|keyed| Self { keyed, notes, rows });
            [Notes::InPlace, Notes::Below, Notes::InCommentBlock].into_iter().flat_map(with_notes)
        };
        forms.into_iter().flat_map(with_rows)
    }

    /// The notes of `level` that go above its board, and those that go below it.
    fn split_notes(self, level: &Level) -> (&[Note], &[Note]) {
        let Metadata { notes, above, .. } = level.metadata();
        let may_stay = |note: &&Note| matches!(note, Note::Line(line) if is_comment(line) || is_numbers(line));
        let above = if self.notes == Notes::InPlace { *above } else { 0 };
        notes.split_at(notes.iter().take(above).take_while(may_stay).count())
    }

    /// Whether YASC and JSoko find the title of `level`, and no rows or moves among its notes.
    fn suits_other_programs(self, level: &Level, format: Format) -> bool {
        let (above, below) = self.split_notes(level);
        let is_title_found = match level.title() {
            // A game may read the board's size from this line, so it must stay above the board.
            Some(_) if numbers_line(level).is_some() => !self.keyed,
            Some(title) if !self.keyed && format != Format::Grid => {
                let is_misread =
                    format == Format::Sok && (looks_like_moves(title) || looks_like_row(title) && title.contains('|'));
                above.is_empty() && !title.contains(':') && !is_misread
            }
            _ => true,
        };
        let touch_board = !self.keyed && level.metadata().author().is_none();
        let are_notes_misread = would_be_misread(below)
            || touch_board && begins_like_row(below)
            || level.move_lists().iter().any(|list| would_be_misread(&list.notes));
        is_title_found && (self.notes == Notes::InCommentBlock || format == Format::Grid || !are_notes_misread)
    }
}

/// Whether other programs would read some of `notes` as moves or rows.
fn would_be_misread(notes: &[Note]) -> bool {
    let mut lines_of_notes = Vec::new();
    for note in notes {
        match note {
            Note::Line(text) if !text.is_empty() => lines_of_notes.extend(lines(text)),
            _ => lines_of_notes.push(""),
        }
    }
    misread_lines(&lines_of_notes).contains(&true)
}

/// Whether other programs would add the first line of `notes` to a board directly above it.
fn begins_like_row(notes: &[Note]) -> bool {
    matches!(notes.first(), Some(Note::Line(text)) if lines(text).next().is_some_and(looks_like_row))
}

fn numbers_line(level: &Level) -> Option<&str> {
    level.numbers_line.as_deref().filter(|line| Some(line.trim()) == level.title())
}

/// The ways to write `level`, from the plainest to the safest.
pub(in crate::format) fn level_layouts(
    level: &Level,
    target: Target<'_>,
) -> impl Iterator<Item = Result<String, Refusal>> {
    Layout::all(target.run_length)
        .filter(move |layout| layout.suits_other_programs(level, target.format))
        .map(move |layout| format_level(level, layout, target))
}

pub(in crate::format) fn plain_layout(level: &Level, target: Target<'_>) -> Result<String, Refusal> {
    format_level(level, Layout { keyed: false, notes: Notes::InPlace, rows: RowStyle::Plain }, target)
}

/// The ways to write a pack's own title and notes, from the plainest to the safest.
pub(in crate::format) fn header_layouts(metadata: &Metadata, format: Format) -> impl Iterator<Item = String> {
    let may_be_bare = format == Format::Grid || !would_be_misread(&metadata.notes);
    let styles = may_be_bare.then_some(NoteStyle::Bare).into_iter().chain([NoteStyle::CommentBlock]);
    styles.map(|style| header_text(metadata, style))
}

fn format_level(level: &Level, layout: Layout, target: Target<'_>) -> Result<String, Refusal> {
    let metadata = level.metadata();
    let style = if layout.notes == Notes::InCommentBlock { NoteStyle::CommentBlock } else { NoteStyle::Bare };
    let (above, below) = layout.split_notes(level);
    let title_line = |title: &str| match numbers_line(level) {
        Some(line) => line.to_owned(),
        None if target.format == Format::Sok => format!("{title}\n"),
        None => format!("; {title}"),
    };
    let mut parts = vec![notes_text(above, NoteStyle::Bare)];
    parts.extend(metadata.title().filter(|_| !layout.keyed).map(title_line));
    parts.push(board_text(level, layout, target)?);
    parts.extend(metadata.title().filter(|_| layout.keyed).map(|title| format!("Title: {title}")));
    parts.extend(metadata.author().map(|author| format!("Author: {author}")));
    parts.push(notes_text(below, style));
    parts.extend(level.move_lists().iter().map(|list| format!("\n{}", styled_move_list(list, style))));
    Ok(joined(parts))
}

fn joined(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn board_text(level: &Level, layout: Layout, target: Target<'_>) -> Result<String, Refusal> {
    if target.format == Format::Grid {
        let rows = target.legend.ok_or(Refusal::NoLegend)?.rows(level.board());
        return Ok(rows.map_err(|cell| Refusal::NoSymbol(level.number(), cell))?.join("\n"));
    }
    // An empty line would end the board.
    let row = |row: String| {
        if row.is_empty() {
            "-".to_owned()
        } else if layout.rows != RowStyle::Plain {
            row.replace(' ', "-")
        } else {
            row
        }
    };
    let rows = Board::rows(level.board()).into_iter().map(row);
    Ok(if layout.rows == RowStyle::RunLength {
        rows.map(|row| run_length::compress(&row)).collect::<Vec<_>>().join("|")
    } else {
        rows.collect::<Vec<_>>().join("\n")
    })
}

fn header_text(metadata: &Metadata, style: NoteStyle) -> String {
    // Comments that open a file stay at its top.
    let opens = |note: &&Note| style == NoteStyle::Bare && matches!(note, Note::Line(line) if is_comment(line));
    let (banner, notes) = metadata.notes.split_at(metadata.notes.iter().take_while(opens).count());
    let names = [("Collection", metadata.title()), ("Author", metadata.author())];
    let names = names.into_iter().filter_map(|(key, name)| Some(format!("{key}: {}", name?)));
    joined(
        std::iter::once(notes_text(banner, NoteStyle::Bare)).chain(names).chain([notes_text(notes, style)]).collect(),
    )
}

fn block(text: &str) -> String {
    let inside: Vec<&str> = lines(text.trim_end()).map(str::trim_end).collect();
    let inside: String = escaped(&inside).into_iter().map(|line| line + "\n").collect();
    format!("Comment:\n{inside}Comment-End:")
}

fn notes_text(notes: &[Note], style: NoteStyle) -> String {
    let is_key = |note: &&Note| matches!(note, Note::Property { .. });
    let written = notes.iter().filter(|note| style == NoteStyle::Bare || is_key(note)).map(|note| match note {
        Note::Property { key, value } => {
            let line = |value: &str| format!("{key}: {}", value.trim()).trim_end().to_owned();
            value.split('\n').map(line).collect::<Vec<_>>().join("\n")
        }
        Note::Block(text) => block(text),
        Note::Line(text) | Note::Remark(text) => text.trim_end().to_owned(),
    });
    let free = Some(flatten(notes.iter().filter(|note| style == NoteStyle::CommentBlock && !is_key(note))))
        .filter(|text| !text.is_empty());
    let mut parts: Vec<String> = written.chain(free.map(|text| block(&text))).collect();
    parts.dedup_by(|a, b| a.is_empty() && b.is_empty());
    parts.join("\n").trim_matches('\n').to_owned()
}

pub(in crate::format) fn move_list_text(list: &MoveList) -> String {
    styled_move_list(list, NoteStyle::Bare)
}

fn styled_move_list(list: &MoveList, style: NoteStyle) -> String {
    // A line that begins or ends within a run is harder for other readers.
    let is_plain = list.text().bytes().all(|byte| byte.is_ascii_alphabetic());
    let wrapped = list
        .text()
        .as_bytes()
        .chunks(if is_plain { MOVES_PER_LINE } else { usize::MAX })
        .map(|line| String::from_utf8_lossy(line).into_owned());
    let notes = if style == NoteStyle::CommentBlock && !list.notes.is_empty() {
        block(&list.notes())
    } else {
        notes_text(&list.notes, NoteStyle::Bare)
    };
    joined(list.title.clone().into_iter().chain(wrapped).chain([notes]).collect())
}
