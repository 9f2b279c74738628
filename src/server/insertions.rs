//! Putting the solutions that searches have found into their levels, wherever those are by then.
//!
//! An edit holds line numbers of one version of a file. So each file has one insertion under way at a time, and one that
//! was overtaken by typing is made again.

use std::time::{Duration, Instant};

use lsp_server::{RequestId, Response};
use lsp_types::{ApplyWorkspaceEditParams, ApplyWorkspaceEditRequest, MessageType};

use super::checked::Levels;
use super::client::{Client, EditVersions};
use super::edits;
use super::searches::Subject;
use super::workspace::Workspace;
use crate::board::{Metrics, Step};
use crate::files::advice::refusal_message;
use crate::format::SolutionChange;
use crate::level::{Level, MoveList};
use crate::lint::winning_solutions;
use crate::solve::Solution;
use crate::wording::counted;

const MAX_ATTEMPTS: usize = 5;
/// How long the editor has to report the change that an edit has made.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Insertion {
    subject: Subject,
    solution: Solution,
    attempts: usize,
    sent: Option<SentEdit>,
}

struct SentEdit {
    request: RequestId,
    at: Instant,
    /// The edit was made for these versions of the level file and its side files.
    versions: Vec<Option<i32>>,
    /// What the editor says. Neovim says so also of an edit that it has passed over.
    is_applied: Option<bool>,
}

#[derive(Default)]
pub(super) struct Insertions(Vec<Insertion>);

impl Insertions {
    pub(super) fn add(&mut self, insertion: Insertion, workspace: &mut Workspace, client: &mut Client) {
        self.0.push(insertion);
        self.advance(workspace, client);
    }

    pub(super) fn take_response(&mut self, response: &Response) {
        let mut edits = self.0.iter_mut().filter_map(|insertion| insertion.sent.as_mut());
        if let Some(edit) = edits.find(|edit| edit.request == response.id) {
            edit.is_applied = Some(response.response_result.as_ref().is_ok_and(|result| result["applied"] == true));
        }
    }

    /// Takes the first insertion of each level file as far as it can go.
    pub(super) fn advance(&mut self, workspace: &mut Workspace, client: &mut Client) {
        let mut busy_files = Vec::new();
        self.0.retain_mut(|insertion| {
            let file = workspace.checked(&insertion.subject.uri, client.encoding);
            let Some(levels) = file.as_deref().and_then(|file| file.levels()) else {
                insertion.give_up("its file holds no levels any more", client);
                return false;
            };
            let level_file = levels.level_file().uri.clone();
            let remains = busy_files.contains(&level_file) || insertion.advance(levels, client);
            busy_files.extend(remains.then_some(level_file));
            remains
        });
    }
}

impl Insertion {
    pub(super) fn new(subject: Subject, solution: Solution) -> Self {
        Self { subject, solution, attempts: 0, sent: None }
    }

    /// Returns whether there is more to do.
    fn advance(&mut self, levels: &Levels, client: &mut Client) -> bool {
        let Some(sent) = &self.sent else { return self.attempt(levels, client) };
        let has_changed = versions_of(levels) != sent.versions;
        // Without versions, the editor may hold the edit and not have reported it yet.
        let may_repeat = client.capabilities.edit_versions != EditVersions::Unchecked || sent.is_applied == Some(false);
        if has_changed && sent.is_applied.is_some() {
            return may_repeat && self.attempt(levels, client);
        }
        let is_awaited = sent.at.elapsed() < PATIENCE;
        if !is_awaited && sent.is_applied == Some(false) {
            self.give_up("the editor did not take it", client);
        }
        is_awaited
    }

    /// Sends the edit, unless the level has gone or has a solution that is as good. Returns whether it did.
    fn attempt(&mut self, levels: &Levels, client: &mut Client) -> bool {
        let Some(level) = self.find_level(levels) else {
            self.give_up("its level has changed", client);
            return false;
        };
        let is_needed = self.is_new_best(&level);
        if self.attempts == 0 {
            let verb = if is_needed { "is solved in" } else { "keeps its solution; the best that was found has" };
            client.show(MessageType::Info, format!("Level {} {verb} {}.", level.number(), self.counts()));
        }
        is_needed && self.send(levels, &level, client).map_err(|why| self.give_up(&why, client)).is_ok()
    }

    fn send(&mut self, levels: &Levels, level: &Level, client: &mut Client) -> Result<(), String> {
        self.attempts += 1;
        if self.attempts > MAX_ATTEMPTS {
            return Err("the file kept changing".to_owned());
        }
        let added = vec![MoveList::solution(self.solution.steps())];
        let change = SolutionChange { level: level.number() - 1, removed: Vec::new(), added };
        let new = levels.document.with_solutions(&[change]).map_err(|refusal| refusal_message(&refusal))?;
        let edit = edits::workspace_edit(levels, &new, client.capabilities);
        let params = ApplyWorkspaceEditParams::new(Some(self.subject.aim.title(level.number())), edit, None);
        let request = client.request::<ApplyWorkspaceEditRequest>(params);
        self.sent = Some(SentEdit { request, at: Instant::now(), versions: versions_of(levels), is_applied: None });
        Ok(())
    }

    /// The level with the board that was searched, at its old number if it is still there.
    fn find_level(&self, Levels { document, .. }: &Levels) -> Option<Level> {
        let mut levels = document.level_by_number(self.subject.number).into_iter().chain(document.levels());
        levels.find(|level| *level.board() == self.subject.board)
    }

    fn is_new_best(&self, level: &Level) -> bool {
        let Ok(puzzle) = level.puzzle() else { return false };
        let by = self.subject.aim.by();
        let mut stored = winning_solutions(level, &puzzle).filter_map(|played| played.replay);
        stored.all(|replay| by.cost(self.solution.metrics()) < by.cost(replay.metrics()))
    }

    fn counts(&self) -> String {
        let Metrics { moves, pushes, .. } = self.solution.metrics();
        let proof = self.solution.optimal().map_or(String::new(), |by| format!(", with the fewest {}", by.plural()));
        format!("{} and {}{proof}", counted(moves, "move"), counted(pushes, "push"))
    }

    /// Shows the moves, so that the search was not in vain.
    fn give_up(&self, why: &str, client: &mut Client) {
        let lurd = Step::lurd(self.solution.steps());
        client.show(MessageType::Warning, format!("A solution was not inserted, since {why}: {lurd}"));
    }
}

fn versions_of(levels: &Levels) -> Vec<Option<i32>> {
    levels.texts.iter().map(|text| text.version).collect()
}
