//! Solving and optimizing in the background.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, RequestId, Response};
use lsp_types::{
    MessageType, ProgressNotification, ProgressParams, ProgressToken, Uri, WorkDoneProgressCreateParams,
    WorkDoneProgressCreateRequest,
};
use serde_json::{Value, json};

use super::Event;
use super::checked::Levels;
use super::client::{Client, RequestError};
use super::insertions::Insertion;
use crate::board::{Board, Step};
use crate::files::advice::refusal_message;
use crate::level::Level;
use crate::lint::winning_solutions;
use crate::optimize::Effort;
use crate::solve::{Cancel, Optimal, Search, Solution, Unsolved};
use crate::wording::sentence;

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

    pub(super) fn by(self) -> Optimal {
        if let Self::Optimize(by) = self { by } else { Optimal::Moves }
    }
}

pub(super) struct Finished {
    request: RequestId,
    result: Result<Solution, Unsolved>,
}

/// What is searched, and for what.
pub(super) struct Subject {
    pub(super) uri: Uri,
    /// The level's number when the search began.
    pub(super) number: usize,
    pub(super) board: Board,
    pub(super) aim: Aim,
}

struct Running {
    /// The `workspace/executeCommand` that is answered when the search ends.
    request: RequestId,
    subject: Subject,
    cancel: Cancel,
    progress: Option<ProgressToken>,
}

impl Running {
    fn show_progress(&mut self, token: ProgressToken, client: &mut Client) {
        let value = json!({"kind": "begin", "title": self.subject.aim.title(self.subject.number), "cancellable": true});
        client.notify::<ProgressNotification>(ProgressParams::new(token.clone(), value));
        self.progress = Some(token);
    }
}

pub(super) struct Searches {
    events: Sender<Event>,
    running: Vec<Running>,
    /// For each of our requests for a progress token, the search that it is for, and the token.
    awaited: HashMap<RequestId, (RequestId, ProgressToken)>,
}

impl Searches {
    pub(super) fn new(events: Sender<Event>) -> Self {
        Self { events, running: Vec::new(), awaited: HashMap::new() }
    }

    pub(super) fn is_running(&self, uri: &Uri, board: &Board) -> bool {
        self.running.iter().any(|search| search.subject.uri == *uri && search.subject.board == *board)
    }

    /// `token` is the editor's own for the progress.
    pub(super) fn start(
        &mut self,
        request: RequestId,
        levels: &Levels,
        level: &Level,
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
            let improve = AssertUnwindSafe(|| puzzle.improve(&seeds, aim.by(), effort, &search).result);
            let result = catch_unwind(improve).unwrap_or(Err(Unsolved::Rejected));
            // Sending fails only if the server has ended.
            let _ = events.send(Event::SearchFinished(Finished { request: id, result }));
        };
        std::thread::Builder::new().spawn(work).map_err(RequestError::failed)?;
        let subject = Subject { uri, number: level.number(), board: level.board().clone(), aim };
        let mut running = Running { request, subject, cancel, progress: None };
        if let Some(token) = token {
            running.show_progress(token, client);
        } else if client.capabilities.progress {
            let token = ProgressToken::String(format!("sokotool/{}", running.request));
            let id = client.request::<WorkDoneProgressCreateRequest>(WorkDoneProgressCreateParams::new(token.clone()));
            self.awaited.insert(id, (running.request.clone(), token));
        }
        self.running.push(running);
        Ok(())
    }

    pub(super) fn take_response(&mut self, response: &Response, client: &mut Client) {
        if let Some((request, token)) = self.awaited.remove(&response.id).filter(|_| response.response_result.is_ok())
            && let Some(search) = self.running.iter_mut().find(|search| search.request == request)
        {
            search.show_progress(token, client);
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
        self.cancel_where(|search| {
            search.subject.uri == *uri && board.is_none_or(|board| search.subject.board == *board)
        });
    }

    pub(super) fn cancel_all(&self) {
        self.cancel_where(|_| true);
    }

    /// Answers the search's request, unless there is a solution to insert first. It then returns both.
    pub(super) fn finish(&mut self, finished: Finished, client: &mut Client) -> Option<(RequestId, Insertion)> {
        let index = self.running.iter().position(|search| search.request == finished.request)?;
        let Running { request, subject, cancel, progress } = self.running.remove(index);
        if let Some(token) = progress {
            client.notify::<ProgressNotification>(ProgressParams::new(token, json!({"kind": "end"})));
        }
        let answer = match finished.result {
            _ if cancel.is_cancelled() => {
                Err(RequestError::new(ErrorCode::RequestCanceled, sentence(Unsolved::Cancelled)))
            }
            Ok(solution) => return Some((request, Insertion::new(subject, solution))),
            Err(why) => {
                client.show(MessageType::Warning, format!("Level {} is not solved: {why}.", subject.number));
                Ok(Value::Null)
            }
        };
        client.respond(request, answer);
        None
    }
}
