//! The browser page's side of the core: one set of requests, answered in the same way by both of its hosts.
//!
//! A `Backend` holds the open packs and games, and answers in turn. A `search` needs none of that state, so a host
//! runs it elsewhere, and keys never wait for it. None of this is part of the library's stable API.

mod backup;
mod check;
mod edit;
mod export;
mod games;
mod host;
mod packs;
mod pictures;
mod protocol;
mod search;
#[cfg(test)]
mod tests;
mod tools;

use std::fmt::Display;

use serde::Serialize;

use self::games::Games;
pub(crate) use self::host::ProgressStore;
#[cfg(feature = "web")]
pub(crate) use self::host::{PackFile, SaveError};
#[cfg(feature = "web")]
pub(crate) use self::packs::MAX_FILE_BYTES;
use self::packs::OpenPack;
use self::protocol::{Answer, Request};
pub use self::search::search;
use crate::session::{Draft, Progress};
use crate::wording::sentence;

/// Why a request was refused, as a sentence for the user.
#[derive(Debug, Serialize)]
struct Refused {
    error: String,
}

impl<E: Display> From<E> for Refused {
    fn from(error: E) -> Self {
        Self { error: sentence(error) }
    }
}

/// The open packs, the games in them, and the player's progress.
pub struct Backend {
    packs: Vec<OpenPack>,
    games: Games,
    progress: Box<dyn ProgressStore>,
}

/// A backend without packs, whose progress is kept by the page.
impl Default for Backend {
    fn default() -> Self {
        Self::new(Box::new(Progress::default()))
    }
}

impl Backend {
    pub(crate) fn new(progress: Box<dyn ProgressStore>) -> Self {
        Self { packs: Vec::new(), games: Games::default(), progress }
    }

    /// Answers a request. Both are JSON, and a refusal is `{"error": "…"}`.
    pub fn answer(&mut self, request: &str) -> String {
        to_json(serde_json::from_str(request).map_err(bad_request).and_then(|request| self.dispatch(request)))
    }

    fn dispatch(&mut self, request: Request) -> Result<Answer, Refused> {
        Ok(match request {
            Request::Packs => Answer::Packs(self.library()),
            Request::Revisions => Answer::Revisions(self.revisions()),
            Request::Open { source } => Answer::Open(self.open(source)?),
            Request::Close { pack } => Answer::Close(self.close(&pack)?),
            Request::Save { pack } => Answer::Save(self.pack_mut(&pack)?.save()?),
            Request::Reload { pack } => Answer::Reload(self.pack_mut(&pack)?.reload()?),
            Request::Backup { pack } => Answer::Backup(self.pack(&pack)?.backup()?),
            Request::HoldsLevels { text } => Answer::HoldsLevels(packs::holds_levels(&text)),
            Request::Levels { pack, first, count } => Answer::Levels(self.levels(&pack, first, count)?),
            Request::NextToPlay { pack } => Answer::NextToPlay(self.next_to_play(&pack)?),
            Request::Start { pack, level, mode } => Answer::Start(self.start(&pack, level, &mode)?),
            Request::Act { game, action } => Answer::Act(self.act(game, action)?),
            Request::Targets { game, from } => Answer::Targets(self.targets(game, from)?),
            Request::Deadlock { game } => Answer::Deadlock(self.deadlock(game)?),
            Request::HintTask { game, previous } => Answer::HintTask(self.hint_task(game, previous)?),
            Request::Record => Answer::Record(self.record()),
            Request::LoadProgress { json } => Answer::LoadProgress(self.progress.load(&json)?),
            Request::EditorState { pack, level } => Answer::EditorState(self.pack_mut(&pack)?.editor_state(level)?),
            Request::Edit { pack, level, revision, amends, change } => {
                let apply = if amends { Draft::amend } else { Draft::apply };
                Answer::Edit(self.pack_mut(&pack)?.edit(level, revision, change, apply)?)
            }
            Request::Copy { pack, level, selection } => Answer::Copy(self.pack_mut(&pack)?.copy(level, selection)?),
            Request::Check { pack, with_text } => Answer::Check(self.pack(&pack)?.check(with_text)?),
            Request::Export { pack, scope, format } => Answer::Export(self.pack(&pack)?.export(scope, &format)?),
            Request::Link { pack, scope } => Answer::Link(self.pack(&pack)?.link(scope)?),
            Request::ToolsState { pack, level } => Answer::ToolsState(self.pack(&pack)?.tools_state(level)?),
            Request::LevelWork { pack, first, count, aim } => {
                Answer::LevelWork(self.pack(&pack)?.level_work(first, count, aim))
            }
            Request::KeepRating { pack, rating } => {
                self.pack_mut(&pack)?.ratings.keep(rating);
                Answer::KeepRating(())
            }
            Request::Puzzles { pack } => Answer::Puzzles(self.pack(&pack)?.puzzles()),
            Request::Snapshot { pack } => Answer::Snapshot(self.pack(&pack)?.snapshot()?),
        })
    }
}

fn bad_request(error: serde_json::Error) -> Refused {
    format!("the page sent a request that is not understood: {error}").into()
}

fn to_json(result: Result<impl Serialize, Refused>) -> String {
    let json = match result {
        Ok(answer) => serde_json::to_string(&answer),
        Err(refused) => serde_json::to_string(&refused),
    };
    // Serialising strings, numbers and lists cannot fail.
    json.unwrap_or_default()
}
