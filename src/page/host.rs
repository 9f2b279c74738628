//! What a host that has a file system lends to the backend.

use crate::format::Document;
use crate::level::MoveList;
use crate::session::{Draft, Game, Progress, ProgressError};

/// The file that a pack was opened from.
pub(crate) trait PackFile: Send {
    /// Writes the draft, and returns a warning if there is one.
    fn save(&mut self, draft: &mut Draft) -> Result<Option<String>, SaveError>;

    /// Whether the file differs from what was last read or written.
    fn has_changed(&self) -> bool;

    fn read_again(&mut self) -> Result<Document, String>;

    /// The solutions that files beside it hold for its only level.
    fn side_solutions(&self) -> Vec<MoveList>;
}

#[cfg_attr(not(feature = "web"), allow(dead_code))]
pub(crate) enum SaveError {
    ChangedOnDisk,
    Other(String),
}

/// Where progress is kept.
pub(crate) trait ProgressStore: Send {
    fn progress(&self) -> &Progress;

    /// Takes in what other programs have recorded.
    fn refresh(&mut self) {}

    fn record(&mut self, game: &mut Game);

    /// What the player should be told, once.
    fn take_notice(&mut self) -> Option<String> {
        None
    }

    /// The progress as JSON, if it is for the page to keep.
    fn for_page(&self) -> Option<String> {
        None
    }

    /// Takes back what the page has kept.
    fn load(&mut self, _json: &str) -> Result<(), ProgressError> {
        Ok(())
    }
}

impl ProgressStore for Progress {
    fn progress(&self) -> &Progress {
        self
    }

    fn record(&mut self, game: &mut Game) {
        Self::record(self, game);
    }

    fn for_page(&self) -> Option<String> {
        Some(self.to_json())
    }

    fn load(&mut self, json: &str) -> Result<(), ProgressError> {
        Self::from_json(json.as_bytes()).map(|progress| *self = progress)
    }
}
