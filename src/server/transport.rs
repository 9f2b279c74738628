//! Cutting the input into messages. Whatever comes, the next message that is whole gets through.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::Sender;

use lsp_server::Message;
use serde::Deserialize;
use serde_json::Value;

use super::Event;
use crate::limits::FILE_BYTES;

const LENGTH_HEADER: &str = "content-length:";
const MAX_HEADER_BYTES: u64 = 1 << 20;

/// Sends an event for each message, until the input ends.
pub(super) fn receive(input: impl Read, events: &Sender<Event>) {
    let mut input = BufReader::new(input);
    loop {
        let event = read(&mut input).unwrap_or(Event::InputClosed);
        let is_last = matches!(event, Event::InputClosed);
        if events.send(event).is_err() || is_last {
            return;
        }
    }
}

/// `lsp_server::Message::read` would allocate whatever length is announced, and lose its place after a bad header.
fn read(input: &mut impl BufRead) -> io::Result<Event> {
    let Some(length) = read_headers(input)?.filter(|&length| length <= FILE_BYTES) else {
        return Ok(Event::Unreadable(Value::Null, "a message needs a `Content-Length` of at most 1 GiB".to_owned()));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    let Ok(json) = serde_json::from_slice::<Value>(&body) else {
        return Ok(Event::Unreadable(Value::Null, "a message is not JSON in UTF-8".to_owned()));
    };
    let id = json.get("id").cloned().unwrap_or_default();
    Ok(match Message::deserialize(json) {
        // A request whose id is no 32-bit number and no string passes for a notification.
        Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => Event::Message(message),
        _ => Event::Unreadable(id, "a message is not JSON-RPC".to_owned()),
    })
}

/// The length of the body that follows. What stands before its header is passed over.
fn read_headers(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match (line.rsplit_once(LENGTH_HEADER), length) {
            (Some((_, value)), _) => length = Some(value.trim().parse().ok()),
            (None, Some(length)) if line.trim().is_empty() => return Ok(length),
            (None, _) => {}
        }
    }
}
