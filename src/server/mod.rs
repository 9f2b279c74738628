//! The language server. One thread answers the editor in order, and each search runs on a thread of its own.

mod actions;
mod checked;
mod client;
mod diagnostics;
mod edits;
mod hover;
mod outline;
mod requests;
mod searches;
mod text;
mod transport;
mod workspace;

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, RequestId};
use lsp_types::{PublishDiagnosticsNotification, PublishDiagnosticsParams};

use self::client::{Client, RequestError};
use self::searches::{Finished, Searches};
use self::workspace::Workspace;

/// How often an idle server looks for changes to configs and side files. Not every editor reports those.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

enum Event {
    Message(Message),
    /// What was received is no message. It may still have had an id.
    Unreadable(Option<RequestId>, String),
    SearchFinished(Finished),
    InputClosed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Uninitialized,
    Running,
    ShutDown,
}

struct Server {
    phase: Phase,
    client: Client,
    workspace: Workspace,
    searches: Searches,
}

/// Serves until the editor leaves, and returns whether it had sent `shutdown`.
pub(crate) fn serve(input: impl Read + Send + 'static, output: impl Write + 'static) -> bool {
    let (sender, events) = channel();
    let mut server = Server {
        phase: Phase::Uninitialized,
        client: Client::new(Box::new(output)),
        workspace: Workspace::default(),
        searches: Searches::new(sender.clone()),
    };
    if std::thread::Builder::new().spawn(move || transport::receive(input, &sender)).is_err() {
        return false;
    }
    loop {
        match server.next_event(&events) {
            Event::InputClosed => break,
            Event::Message(Message::Notification(notification)) if notification.method == "exit" => break,
            Event::Message(Message::Notification(notification)) => server.take_notification(notification),
            Event::Message(Message::Request(request)) => server.answer(request),
            Event::Message(Message::Response(response)) => server.searches.take_response(response, &mut server.client),
            Event::Unreadable(id, why) => {
                let code = if id.is_some() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
                server.client.reject(id, RequestError::new(code, why));
            }
            Event::SearchFinished(result) => server.searches.finish(result, &mut server.workspace, &mut server.client),
        }
    }
    server.phase == Phase::ShutDown
}

impl Server {
    /// Files are checked only while no event waits, so that fast typing is not checked key by key.
    fn next_event(&mut self, events: &Receiver<Event>) -> Event {
        if let Ok(event) = events.try_recv() {
            return event;
        }
        loop {
            let has_published = self.phase == Phase::Running && self.publish_next();
            match events.recv_timeout(if has_published { Duration::ZERO } else { POLL_INTERVAL }) {
                Ok(event) => return event,
                Err(RecvTimeoutError::Timeout) => self.workspace.notice_changes_on_disk(),
                Err(RecvTimeoutError::Disconnected) => return Event::InputClosed,
            }
        }
    }

    /// Publishes the findings of one file that has changed, and returns whether there was one.
    fn publish_next(&mut self) -> bool {
        let Some(file) = self.workspace.next_unpublished(self.client.encoding) else { return false };
        let text = file.text();
        let params = PublishDiagnosticsParams::new(text.uri.clone(), text.version, diagnostics::of_file(&file));
        self.client.notify::<PublishDiagnosticsNotification>(params);
        true
    }
}
