//! The editor: what it can do, and the messages to it.

use std::io::Write;

use lsp_server::{ErrorCode, RequestId};
use lsp_types::{MessageType, Notification, Request, ShowMessageNotification, ShowMessageParams};
use serde_json::{Value, json};

use super::text::Encoding;
use crate::wording::sentence;

/// Why a request has no result.
pub(super) struct RequestError {
    code: ErrorCode,
    message: String,
}

impl RequestError {
    pub(super) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(super) fn invalid_params(why: impl ToString) -> Self {
        Self::new(ErrorCode::InvalidParams, why.to_string())
    }

    pub(super) fn failed(why: impl std::fmt::Display) -> Self {
        Self::new(ErrorCode::RequestFailed, sentence(why))
    }
}

/// How an editor tells that an edit was made for an older text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum EditVersions {
    #[default]
    Unchecked,
    Checked,
    /// Neovim announces versions only by way of `resourceOperations`. It passes over an edit whose version is less than
    /// the buffer's, but does not check version 0.
    CheckedFromOne,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Capabilities {
    pub(super) edit_versions: EditVersions,
    pub(super) nested_symbols: bool,
    pub(super) progress: bool,
}

pub(super) struct Client {
    output: Box<dyn Write>,
    pub(super) encoding: Encoding,
    pub(super) capabilities: Capabilities,
    requests_sent: i32,
}

impl Client {
    pub(super) fn new(output: Box<dyn Write>) -> Self {
        Self { output, encoding: Encoding::default(), capabilities: Capabilities::default(), requests_sent: 0 }
    }

    /// Takes what it needs from the `capabilities` of `initialize`, so that an oddity elsewhere in them does no harm.
    pub(super) fn initialize(&mut self, capabilities: &Value) {
        let has = |pointer: &str| capabilities.pointer(pointer) == Some(&Value::Bool(true));
        let edit_versions = if has("/workspace/workspaceEdit/documentChanges") {
            EditVersions::Checked
        } else if capabilities.pointer("/workspace/workspaceEdit/resourceOperations/0").is_some() {
            EditVersions::CheckedFromOne
        } else {
            EditVersions::Unchecked
        };
        self.capabilities = Capabilities {
            edit_versions,
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            progress: has("/window/workDoneProgress"),
        };
        let offered = capabilities["general"]["positionEncodings"].as_array().into_iter().flatten();
        self.encoding = offered.filter_map(Value::as_str).find_map(Encoding::named).unwrap_or_default();
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        // An editor that has gone closes the input too, which ends the server.
        let _ = self.output.write_all(framed.as_bytes()).and_then(|()| self.output.flush());
    }

    pub(super) fn respond(&mut self, id: RequestId, result: Result<Value, RequestError>) {
        match result {
            Ok(result) => self.send(json!({"id": id, "result": result})),
            Err(error) => self.reject(json!(id), error),
        }
    }

    /// `id` is whatever the request had, or null.
    pub(super) fn reject(&mut self, id: Value, RequestError { code, message }: RequestError) {
        self.send(json!({"id": id, "error": {"code": code as i32, "message": message}}));
    }

    pub(super) fn notify<N: Notification>(&mut self, params: N::Params) {
        self.send(json!({"method": N::METHOD.as_str(), "params": params}));
    }

    /// Returns the id that the response will have.
    pub(super) fn request<R: Request>(&mut self, params: R::Params) -> RequestId {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        self.send(json!({"id": self.requests_sent, "method": R::METHOD.as_str(), "params": params}));
        self.requests_sent.into()
    }

    pub(super) fn show(&mut self, kind: MessageType, message: String) {
        self.notify::<ShowMessageNotification>(ShowMessageParams { kind, message });
    }
}
