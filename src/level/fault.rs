//! What a reader met and could not take as it stood. The lint rules put these into words.

use std::sync::Arc;

use crate::board::Cell;
use crate::limits::Limit;
use crate::source::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    InvalidCharacter {
        found: char,
        cell: Cell,
    },
    Lookalike {
        found: char,
        ascii: char,
    },
    Malformed {
        message: String,
        help: String,
    },
    UnknownTile(Box<UnknownTile>),
    /// No level is read until an option says how.
    NeedsOption {
        message: String,
        help: String,
    },
    Limit(Limit),
    Variant(Variant),
    /// What looks like rows was read as a note.
    Stray(Stray),
    /// The file is what this says, and was not read.
    NotText(&'static str),
}

/// An id in one layer of a tile map that the legend lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UnknownTile {
    pub(crate) id: u32,
    pub(crate) layer: Arc<str>,
    /// Its first place on the map, as the map's editor counts.
    pub(crate) x: i64,
    pub(crate) y: i64,
    /// The same place on the board.
    pub(crate) cell: Cell,
    pub(crate) count: usize,
}

/// Why rows belong to no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stray {
    /// They are too few, or cut off from the board that they touch.
    Rows,
    /// They are a board in another alphabet.
    OtherSymbols,
    /// They share their lines with other text.
    AmongText,
    /// They are inside a comment block that may have been meant as one line.
    InCommentBlock,
}

/// The evidence that a level is for another game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Named(String),
    HexobanFile,
    HexobanRows,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, span: Span) -> Self {
        Self { kind, span }
    }

    pub(crate) fn malformed(message: impl Into<String>, help: impl Into<String>, span: Span) -> Self {
        Self::new(FaultKind::Malformed { message: message.into(), help: help.into() }, span)
    }

    pub(crate) fn needs_option(message: impl Into<String>, help: impl Into<String>, span: Span) -> Self {
        Self::new(FaultKind::NeedsOption { message: message.into(), help: help.into() }, span)
    }

    pub(crate) fn is_misreading(&self) -> bool {
        !matches!(self.kind, FaultKind::Lookalike { .. } | FaultKind::Stray(_))
    }
}
