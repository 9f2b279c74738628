//! What a file says outside its levels.

use super::variant::other_game;
use super::{Fault, Level, Metadata, Scope, Suppression};

#[derive(Debug, Default)]
pub(crate) struct Header {
    pub(crate) metadata: Metadata,
    pub(crate) faults: Vec<Fault>,
    /// Suppressions for the whole file, and those that belong to no level.
    pub(crate) suppressions: Vec<Suppression>,
    pub(crate) variant: Option<Fault>,
    /// The XML has processing instructions, which are not kept.
    pub(crate) has_instructions: bool,
}

/// The readers collect a file's own notes as they do a level's.
impl From<Level> for Header {
    fn from(mut header_notes: Level) -> Self {
        header_notes
            .suppressions
            .iter_mut()
            .filter(|suppression| suppression.scope == Scope::Level)
            .for_each(|suppression| suppression.scope = Scope::Unattached);
        let variant = header_notes
            .metadata
            .property("Game")
            .and_then(|game| other_game(game, header_notes.game_span.unwrap_or_default()));
        Self { metadata: header_notes.metadata, suppressions: header_notes.suppressions, variant, ..Self::default() }
    }
}
