//! From a changed document to the edits that the editor makes.

use std::time::Duration;

use lsp_types::{
    DocumentChange, Edit, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextDocumentIdentifier, TextEdit,
    WorkspaceEdit,
};
use similar::{DiffTag, TextDiff};

use super::checked::Levels;
use super::client::Capabilities;
use super::text::Text;
use crate::format::Document;
use crate::source::{Span, lines_with_ends};

/// After this the edits are still right, but may cover lines that stay.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// Edits of whole lines, so that the cursor and the marks on other lines stay.
pub(super) fn text_edits(old: &Text, new: &str) -> Vec<TextEdit> {
    let old_lines: Vec<&str> = lines_with_ends(old.content()).collect();
    let new_lines: Vec<&str> = lines_with_ends(new).collect();
    let start_of =
        |line: usize| old_lines.get(line).map_or(old.content().len(), |line| Span::within(old.content(), line).start());
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_slices(&old_lines, &new_lines);
    let mut edits: Vec<TextEdit> = Vec::new();
    // The position of a deletion or insertion on its other side is counted here, from the lengths.
    let mut line = 0;
    for operation in diff.ops() {
        let start = line;
        line += operation.old_range().len();
        if operation.tag() != DiffTag::Equal {
            let range = old.range(Span::new(start_of(start), start_of(line)));
            edits.push(TextEdit::new(range, new_lines[operation.new_range()].concat()));
        }
    }
    edits
}

/// The edits to each file of `levels` that differs in `new`.
pub(super) fn workspace_edit(levels: &Levels, new: &Document, capabilities: Capabilities) -> WorkspaceEdit {
    let changed = levels.texts.iter().zip(new.sources()).filter(|(old, new)| old.content() != new.text());
    let edits = changed.map(|(old, new)| (old, text_edits(old, new.text())));
    if !capabilities.versioned_edits {
        let changes = edits.map(|(old, edits)| (old.uri.clone(), edits)).collect();
        return WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() };
    }
    let versioned = |(old, edits): (&Text, Vec<TextEdit>)| {
        let text_document = OptionalVersionedTextDocumentIdentifier {
            version: old.version,
            text_document_identifier: TextDocumentIdentifier::new(old.uri.clone()),
        };
        let edits = edits.into_iter().map(Edit::TextEdit).collect();
        DocumentChange::TextDocumentEdit(TextDocumentEdit { text_document, edits })
    };
    WorkspaceEdit { document_changes: Some(edits.map(versioned).collect()), ..WorkspaceEdit::default() }
}
