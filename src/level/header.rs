//! What a file says outside its levels.

use super::variant::other_game;
use super::{Directive, Fault, Level, Metadata, Scope};

#[derive(Debug, Default)]
pub(crate) struct Header {
    pub(crate) metadata: Metadata,
    pub(crate) faults: Vec<Fault>,
    /// Suppressions for the whole file, and those that belong to no level.
    pub(crate) directives: Vec<Directive>,
    pub(crate) variant: Option<Fault>,
    /// The XML has processing instructions, which are not kept.
    pub(crate) has_instructions: bool,
}

/// The readers collect a file's own notes as they do a level's.
impl From<Level> for Header {
    fn from(mut holder: Level) -> Self {
        holder
            .directives
            .iter_mut()
            .filter(|directive| directive.scope == Scope::Level)
            .for_each(|directive| directive.scope = Scope::Nothing);
        let variant =
            holder.metadata.property("Game").and_then(|game| other_game(game, holder.game_span.unwrap_or_default()));
        Self { metadata: holder.metadata, directives: holder.directives, variant, ..Self::default() }
    }
}
