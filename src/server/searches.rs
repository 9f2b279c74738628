//! Solving and optimizing in the background. A result goes to its level wherever that is by then.

use std::collections::HashMap;
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, RequestId, Response};
use lsp_types::{
    ApplyWorkspaceEditParams, ApplyWorkspaceEditRequest, MessageType, ProgressNotification, ProgressParams,
    ProgressToken, Uri, WorkDoneProgressCreateParams, WorkDoneProgressCreateRequest, WorkspaceEdit,
};
use serde_json::{Value, json};

use super::checked::Levels;
use super::client::{Client, RequestError};
use super::workspace::Workspace;
use super::{Event, edits};
use crate::board::{Board, Metrics, Step};
use crate::files::advice::refusal_message;
use crate::format::SolutionChange;
use crate::level::{Level, MoveList};
use crate::lint::winning_solutions;
use crate::optimize::Effort;
use crate::solve::{Cancel, Optimal, Search, Solution, Unsolved};
use crate::wording::{counted, sentence};

pub(super) const STOP: &str = "sokotool.stop";
/// The searches that run at once. They share the memory limit.
const MAX_SEARCHES: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Solve,
    Optimize(Optimal),
}

impl Aim {
    pub(super) const ALL: [Self; 3] = [Self::Solve, Self::Optimize(Optimal::Moves), Self::Optimize(Optimal::Pushes)];

    pub(super) fn command(self) -> &'static str {
        match self {
            Self::Solve => "sokotool.solve",
            Self::Optimize(Optimal::Moves) => "sokotool.optimizeMoves",
            Self::Optimize(Optimal::Pushes) => "sokotool.optimizePushes",
        }
    }

    pub(super) fn title(self, number: usize) -> String {
        match self {
            Self::Solve => format!("Solve level {number}"),
            Self::Optimize(by) => format!("Optimize the {} of level {number}", by.plural()),
        }
    }

    fn by(self) -> Optimal {
        if let Self::Optimize(by) = self { by } else { Optimal::Moves }
    }
}

pub(super) struct Finished {
    request: RequestId,
    result: Result<Solution, Unsolved>,
}

struct Running {
    /// The `workspace/executeCommand` that is answered when the search ends.
    request: RequestId,
    uri: Uri,
    number: usize,
    board: Board,
    aim: Aim,
    cancel: Cancel,
    progress: Option<ProgressToken>,
}

impl Running {
    fn show_progress(&mut self, token: ProgressToken, client: &mut Client) {
        let value = json!({"kind": "begin", "title": self.aim.title(self.number), "cancellable": true});
        client.notify::<ProgressNotification>(ProgressParams::new(token.clone(), value));
        self.progress = Some(token);
    }
}

/// What one of our own requests was for.
enum Awaited {
    /// A progress token for the search with this request.
    Token(RequestId, ProgressToken),
    /// The insertion of these moves.
    Insertion(String),
}

pub(super) struct Searches {
    events: Sender<Event>,
    running: Vec<Running>,
    awaited: HashMap<RequestId, Awaited>,
}

impl Searches {
    pub(super) fn new(events: Sender<Event>) -> Self {
        Self { events, running: Vec::new(), awaited: HashMap::new() }
    }

    pub(super) fn is_running(&self, uri: &Uri, board: &Board) -> bool {
        self.running.iter().any(|search| search.uri == *uri && search.board == *board)
    }

    /// `token` is the editor's own for the progress.
    pub(super) fn start(
        &mut self,
        request: RequestId,
        (levels, level): (&Levels, &Level),
        aim: Aim,
        token: Option<ProgressToken>,
        client: &mut Client,
    ) -> Result<(), RequestError> {
        let uri = levels.text().uri.clone();
        if self.is_running(&uri, level.board()) || self.running.len() >= MAX_SEARCHES {
            return Err(RequestError::failed("wait for the search that is running, or stop it"));
        }
        if let Some(refusal) = levels.document.refuses_solutions() {
            return Err(RequestError::failed(refusal_message(&refusal)));
        }
        let puzzle =
            level.puzzle().map_err(|why| RequestError::failed(format!("the level cannot be played: {why}")))?;
        let seeds: Vec<Vec<Step>> =
            winning_solutions(level, &puzzle).filter_map(|played| Some(played.replay?.steps().to_vec())).collect();
        let search = levels.profile.search();
        let search = Search { memory_limit: search.memory_limit / MAX_SEARCHES, ..search };
        let cancel = search.cancel.clone();
        let effort = if aim == Aim::Solve { Effort::Polish } else { Effort::Optimize };
        let events = self.events.clone();
        let id = request.clone();
        let work = move || {
            let result = puzzle.improve(&seeds, aim.by(), effort, &search).result;
            // Sending fails only if the server has ended.
            let _ = events.send(Event::SearchFinished(Finished { request: id, result }));
        };
        std::thread::Builder::new().spawn(work).map_err(RequestError::failed)?;
        let board = level.board().clone();
        let mut running = Running { request, uri, number: level.number(), board, aim, cancel, progress: None };
        if let Some(token) = token {
            running.show_progress(token, client);
        } else if client.capabilities.progress {
            let token = ProgressToken::String(format!("sokotool/{}", running.request));
            let id = client.request::<WorkDoneProgressCreateRequest>(WorkDoneProgressCreateParams::new(token.clone()));
            self.awaited.insert(id, Awaited::Token(running.request.clone(), token));
        }
        self.running.push(running);
        Ok(())
    }

    pub(super) fn take_response(&mut self, response: Response, client: &mut Client) {
        match (self.awaited.remove(&response.id), response.response_result) {
            (Some(Awaited::Token(request, token)), Ok(_)) => {
                if let Some(search) = self.running.iter_mut().find(|search| search.request == request) {
                    search.show_progress(token, client);
                }
            }
            (Some(Awaited::Insertion(_)), Ok(result)) if result["applied"] == true => {}
            (Some(Awaited::Insertion(lurd)), _) => show_uninserted("the editor did not take it", &lurd, client),
            _ => {}
        }
    }

    fn cancel_where(&self, is_meant: impl Fn(&Running) -> bool) {
        self.running.iter().filter(|search| is_meant(search)).for_each(|search| search.cancel.cancel());
    }

    pub(super) fn cancel_request(&self, request: &RequestId) {
        self.cancel_where(|search| search.request == *request);
    }

    pub(super) fn cancel_progress(&self, token: &ProgressToken) {
        self.cancel_where(|search| search.progress.as_ref() == Some(token));
    }

    /// Without a `board`, every search for the file.
    pub(super) fn cancel_in(&self, uri: &Uri, board: Option<&Board>) {
        self.cancel_where(|search| search.uri == *uri && board.is_none_or(|board| search.board == *board));
    }

    pub(super) fn cancel_all(&self) {
        self.cancel_where(|_| true);
    }

    pub(super) fn finish(&mut self, finished: Finished, workspace: &mut Workspace, client: &mut Client) {
        let Some(index) = self.running.iter().position(|search| search.request == finished.request) else { return };
        let search = self.running.remove(index);
        if let Some(token) = search.progress.clone() {
            client.notify::<ProgressNotification>(ProgressParams::new(token, json!({"kind": "end"})));
        }
        if search.cancel.is_cancelled() {
            let error = RequestError::new(ErrorCode::RequestCanceled, sentence(Unsolved::Cancelled));
            return client.reject(Some(search.request), error);
        }
        match finished.result {
            Ok(solution) => self.insert(&search, &solution, workspace, client),
            Err(why) => client.show(MessageType::Warning, format!("Level {} is not solved: {why}.", search.number)),
        }
        client.respond(search.request, Ok(Value::Null));
    }

    fn insert(&mut self, search: &Running, solution: &Solution, workspace: &mut Workspace, client: &mut Client) {
        let lurd = Step::lurd(solution.steps());
        let file = workspace.checked(&search.uri, client.encoding);
        let levels = file.as_deref().and_then(|file| file.levels());
        let Some((levels, level)) = levels.and_then(|levels| Some((levels, find_level(levels, search)?))) else {
            return show_uninserted("its level has changed", &lurd, client);
        };
        let Metrics { moves, pushes, .. } = solution.metrics();
        let proof = solution.optimal().map_or(String::new(), |by| format!(", with the fewest {}", by.plural()));
        let counts = format!("{} and {}{proof}", counted(moves, "move"), counted(pushes, "push"));
        let number = level.number();
        if !is_new_best(&level, solution, search.aim.by()) {
            return client.show(MessageType::Info, format!("Level {number} keeps its solution of {counts}."));
        }
        match insertion(levels, &level, solution, client) {
            Ok(edit) => {
                let params = ApplyWorkspaceEditParams::new(Some(search.aim.title(number)), edit, None);
                self.awaited.insert(client.request::<ApplyWorkspaceEditRequest>(params), Awaited::Insertion(lurd));
                client.show(MessageType::Info, format!("Level {number} is solved in {counts}."));
            }
            Err(why) => show_uninserted(&why, &lurd, client),
        }
    }
}

/// The level with the board that was searched, at its old number if it is still there.
fn find_level(levels: &Levels, search: &Running) -> Option<Level> {
    let document = &levels.document;
    document
        .level_by_number(search.number)
        .into_iter()
        .chain(document.levels())
        .find(|level| *level.board() == search.board)
}

fn is_new_best(level: &Level, solution: &Solution, by: Optimal) -> bool {
    let Ok(puzzle) = level.puzzle() else { return false };
    let mut stored = winning_solutions(level, &puzzle).filter_map(|played| played.replay);
    stored.all(|replay| by.cost(solution.metrics()) < by.cost(replay.metrics()))
}

fn insertion(levels: &Levels, level: &Level, solution: &Solution, client: &Client) -> Result<WorkspaceEdit, String> {
    let added = vec![MoveList::solution(solution.steps())];
    let change = SolutionChange { level: level.number() - 1, removed: Vec::new(), added };
    let new = levels.document.with_solutions(&[change]).map_err(|refusal| refusal_message(&refusal))?;
    Ok(edits::workspace_edit(levels, &new, client.capabilities))
}

/// Shows the moves, so that the search was not in vain.
fn show_uninserted(why: &str, lurd: &str, client: &mut Client) {
    client.show(MessageType::Warning, format!("A solution was not inserted, since {why}: {lurd}"));
}
