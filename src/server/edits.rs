//! From a changed document to the edits that the editor makes.

use std::time::Duration;

use lsp_types::{
    DocumentChange, Edit, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextDocumentIdentifier, TextEdit,
    WorkspaceEdit,
};
use similar::{DiffTag, TextDiff};

use super::checked::Levels;
use super::client::{Capabilities, EditVersions};
use super::text::Text;
use crate::format::Document;
use crate::source::{Span, lines_with_ends};

/// After this the edits are still right, but may cover lines that stay.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// Edits of whole lines, so that the cursor and the marks on other lines stay.
pub(super) fn text_edits(old: &Text, new: &str) -> Vec<TextEdit> {
    let old_lines: Vec<&str> = lines_with_ends(old.content()).collect();
    // Editors disagree on whether a lone carriage return ends a line, but not on what the whole text is.
    if old_lines.iter().any(|line| line.ends_with('\r')) && old.content() != new {
        return vec![TextEdit::new(old.range(Span::new(0, old.content().len())), new.to_owned())];
    }
    let new_lines: Vec<&str> = lines_with_ends(new).collect();
    let start_of =
        |line: usize| old_lines.get(line).map_or(old.content().len(), |line| Span::within(old.content(), line).start());
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_slices(&old_lines, &new_lines);
    let mut edits: Vec<TextEdit> = Vec::new();
    let mut line = 0;
    for operation in diff.ops() {
        let start = line;
        line += operation.old_range().len();
        if operation.tag() != DiffTag::Equal {
            let mut new_text = new_lines[operation.new_range()].concat();
            let mut span = Span::new(start_of(start), start_of(line));
            if line == old_lines.len() {
                (span, new_text) = before_last_line_end(old.content(), span, new_text);
            }
            edits.push(TextEdit::new(old.range(span), new_text));
        }
    }
    edits
}

/// An edit of the last `lines` of `text`, changed to one with the same effect that ends before the last line end, if
/// there is one. Neovim adds an empty line after an insertion or a deletion that reaches past it.
fn before_last_line_end(text: &str, lines: Span, new_text: String) -> (Span, String) {
    let last_end = |text: &str| ["\r\n", "\n"].into_iter().find(|end| text.ends_with(end));
    let Some(end) = last_end(&text[..lines.start()]).filter(|&end| last_end(text) == Some(end)) else {
        return (lines, new_text);
    };
    let mut shifted = format!("{end}{new_text}");
    if last_end(&shifted) != Some(end) {
        return (lines, new_text);
    }
    shifted.truncate(shifted.len() - end.len());
    (Span::new(lines.start() - end.len(), lines.end() - end.len()), shifted)
}

/// The edits to each file of `levels` that differs in `new`.
pub(super) fn workspace_edit(levels: &Levels, new: &Document, capabilities: Capabilities) -> WorkspaceEdit {
    let changed = levels.texts.iter().zip(new.sources()).filter(|(old, new)| old.content() != new.text());
    let edits = changed.map(|(old, new)| (old, text_edits(old, new.text())));
    if capabilities.edit_versions == EditVersions::Unchecked {
        let changes = edits.map(|(old, edits)| (old.uri.clone(), edits)).collect();
        return WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() };
    }
    let least_version = if capabilities.edit_versions == EditVersions::CheckedFromOne { 1 } else { i32::MIN };
    let versioned = |(old, edits): (&Text, Vec<TextEdit>)| {
        let text_document = OptionalVersionedTextDocumentIdentifier {
            version: old.version.map(|version| version.max(least_version)),
            text_document_identifier: TextDocumentIdentifier::new(old.uri.clone()),
        };
        let edits = edits.into_iter().map(Edit::TextEdit).collect();
        DocumentChange::TextDocumentEdit(TextDocumentEdit { text_document, edits })
    };
    WorkspaceEdit { document_changes: Some(edits.map(versioned).collect()), ..WorkspaceEdit::default() }
}
