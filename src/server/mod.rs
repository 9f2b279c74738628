//! The language server. One thread answers the editor in order, and each search runs on a thread of its own.

mod actions;
mod checked;
mod client;
mod diagnostics;
mod edits;
mod hover;
mod insertions;
mod outline;
mod requests;
mod searches;
mod text;
mod transport;
mod workspace;

use std::io::{Read, Write};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use lsp_server::{ErrorCode, Message};
use lsp_types::{MessageType, PublishDiagnosticsNotification, PublishDiagnosticsParams};
use serde_json::Value;

use self::client::{Client, RequestError};
use self::insertions::Insertions;
use self::searches::{Finished, Searches};
use self::workspace::Workspace;

/// How often an idle server looks for changes to configs and side files. Not every editor reports those.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

enum Event {
    Message(Message),
    /// What was received is no message. The value is its id, if it had one.
    Unreadable(Value, String),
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
    insertions: Insertions,
}

/// Serves until the editor leaves, and returns whether it had sent `shutdown`.
pub(crate) fn serve(input: impl Read + Send + 'static, output: impl Write + 'static) -> bool {
    let (sender, events) = channel();
    let mut server = Server {
        phase: Phase::Uninitialized,
        client: Client::new(Box::new(output)),
        workspace: Workspace::default(),
        searches: Searches::new(sender.clone()),
        insertions: Insertions::default(),
    };
    if std::thread::Builder::new().spawn(move || transport::receive(input, &sender)).is_err() {
        return false;
    }
    loop {
        // Even a bug ends only the handling of one event.
        match catch_unwind(AssertUnwindSafe(|| server.handle_next(&events))) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => return server.phase == Phase::ShutDown,
            Err(_) => server.client.show(MessageType::Error, "sokotool has met a bug of its own.".to_owned()),
        }
    }
}

impl Server {
    fn handle_next(&mut self, events: &Receiver<Event>) -> ControlFlow<()> {
        match self.next_event(events) {
            Event::InputClosed => return ControlFlow::Break(()),
            Event::Message(Message::Notification(last)) if last.method == "exit" => return ControlFlow::Break(()),
            Event::Message(Message::Notification(notification)) => self.take_notification(notification),
            Event::Message(Message::Request(request)) => self.answer(request),
            Event::Message(Message::Response(response)) => {
                self.searches.take_response(&response, &mut self.client);
                self.insertions.take_response(&response);
            }
            Event::Unreadable(id, why) => {
                self.client.show(MessageType::Error, format!("sokotool has passed over what it was sent: {why}."));
                let code = if id.is_null() { ErrorCode::ParseError } else { ErrorCode::InvalidRequest };
                self.client.reject(id, RequestError::new(code, why));
            }
            Event::SearchFinished(finished) => {
                let Some((request, insertion)) = self.searches.finish(finished, &mut self.client) else {
                    return ControlFlow::Continue(());
                };
                self.insertions.add(insertion, &mut self.workspace, &mut self.client);
                self.client.respond(request, Ok(Value::Null));
            }
        }
        ControlFlow::Continue(())
    }

    /// Files are checked only while no event waits, so that fast typing is not checked key by key.
    fn next_event(&mut self, events: &Receiver<Event>) -> Event {
        if let Ok(event) = events.try_recv() {
            return event;
        }
        loop {
            self.insertions.advance(&mut self.workspace, &mut self.client);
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
