//! Which request and notification does what.

use lsp_server::{ErrorCode, Notification, Request, RequestId};
use lsp_types::{
    CodeActionOptions, CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, ExecuteCommandOptions, ExecuteCommandParams, HoverParams, InitializeResult, MessageType,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, ServerCapabilities, ServerInfo, TextDocumentIdentifier,
    TextDocumentSyncKind, TextDocumentSyncOptions, TextEdit, Uri, WorkDoneProgressCancelParams,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::actions::{self, Actions};
use super::checked::Levels;
use super::client::RequestError;
use super::searches::{self, Aim};
use super::{Phase, Server, edits, hover, outline};
use crate::files::advice::refusal_message;

/// The part that all requests about one file share.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileParams {
    text_document: TextDocumentIdentifier,
}

#[derive(Deserialize)]
struct CancelParams {
    id: RequestId,
}

fn parsed<P: DeserializeOwned>(params: &Value) -> Result<P, RequestError> {
    P::deserialize(params).map_err(RequestError::invalid_params)
}

impl Server {
    pub(super) fn answer(&mut self, Request { id, method, params }: Request) {
        let refused = |code, why: &str| Err(RequestError::new(code, why));
        let result = match (self.phase, method.as_str()) {
            (Phase::Uninitialized, "initialize") => Ok(self.initialize(&params)),
            (Phase::Uninitialized, _) => refused(ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            (Phase::ShutDown, _) => refused(ErrorCode::InvalidRequest, "the server has been shut down"),
            (Phase::Running, "initialize") => refused(ErrorCode::InvalidRequest, "the server is initialized already"),
            (Phase::Running, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.searches.cancel_all();
                Ok(Value::Null)
            }
            (Phase::Running, "workspace/executeCommand") => match self.execute(&id, &params).transpose() {
                Some(result) => result,
                None => return,
            },
            (Phase::Running, _) => self.answer_about_file(&method, &params),
        };
        self.client.respond(id, result);
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.phase = Phase::Running;
        self.client.initialize(&params["capabilities"]);
        // Each change brings the whole text, so after an unreadable one the next puts things right.
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::Full),
            save: Some(true.into()),
            ..Default::default()
        };
        let actions = CodeActionOptions { code_action_kinds: Some(actions::kinds()), ..Default::default() };
        let commands = Aim::ALL.map(Aim::command).into_iter().chain([searches::STOP]).map(str::to_owned).collect();
        let capabilities = ServerCapabilities {
            position_encoding: Some(self.client.encoding.kind()),
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            document_symbol_provider: Some(true.into()),
            folding_range_provider: Some(true.into()),
            document_formatting_provider: Some(true.into()),
            code_action_provider: Some(actions.into()),
            execute_command_provider: Some(ExecuteCommandOptions { commands, ..Default::default() }),
            ..Default::default()
        };
        let info = ServerInfo::new("sokotool".to_owned(), Some(env!("CARGO_PKG_VERSION").to_owned()));
        json!(InitializeResult { capabilities, server_info: Some(info) })
    }

    /// The result is null for a file that is not open, or holds no levels.
    fn answer_about_file(&mut self, method: &str, params: &Value) -> Result<Value, RequestError> {
        self.workspace.notice_changes_on_disk();
        let uri = parsed::<FileParams>(params).map(|params| params.text_document.uri);
        let file = uri.map(|uri| self.workspace.checked(&uri, self.client.encoding));
        let capabilities = self.client.capabilities;
        Ok(match method {
            "textDocument/hover" => {
                let position = parsed::<HoverParams>(params)?.text_document_position_params.position;
                json!(file?.and_then(|file| hover::at(&file, position)))
            }
            "textDocument/codeAction" => {
                let params: CodeActionParams = parsed(params)?;
                let searches = &self.searches;
                json!(
                    file?.and_then(|file| Some(Actions { levels: file.levels()?, searches, capabilities }.at(&params)))
                )
            }
            "textDocument/documentSymbol" => {
                json!(file?.and_then(|file| Some(outline::symbols(file.levels()?, capabilities.nested_symbols))))
            }
            "textDocument/foldingRange" => json!(file?.and_then(|file| Some(outline::folds(file.levels()?)))),
            "textDocument/formatting" => json!(file?.and_then(|file| self.format(file.levels()?))),
            _ => return Err(RequestError::new(ErrorCode::MethodNotFound, "the server has no such method")),
        })
    }

    /// A refusal is a message and no error, since editors format on saving, and a half-typed file must still be saved.
    fn format(&mut self, levels: &Levels) -> Option<Vec<TextEdit>> {
        let formatted = if levels.is_side_file() {
            Err("a side file has no layout of its own".to_owned())
        } else if levels.is_guessed {
            Err("this may be no level file; if it is one, add it to `include` in sokotool.toml".to_owned())
        } else {
            levels.document.without_side_files().formatted().map_err(|error| refusal_message(&error.0))
        };
        let new =
            formatted.map_err(|why| self.client.show(MessageType::Info, format!("Not formatted: {why}."))).ok()?;
        Some(edits::text_edits(levels.text(), new.text()))
    }

    /// The arguments of each command are a file and the number of a level. `None` if the answer comes later.
    fn execute(&mut self, id: &RequestId, params: &Value) -> Result<Option<Value>, RequestError> {
        let ExecuteCommandParams { command, arguments, work_done_progress_params } = parsed(params)?;
        let aim = Aim::ALL.into_iter().find(|aim| aim.command() == command);
        if aim.is_none() && command != searches::STOP {
            return Err(RequestError::invalid_params("the server has no such command"));
        }
        let (uri, number): (Uri, usize) = parsed(&json!(arguments))?;
        let file = self.workspace.checked(&uri, self.client.encoding);
        let levels = file.as_deref().and_then(|file| file.levels());
        let level = levels.and_then(|levels| levels.document.level_by_number(number));
        let (levels, level) = levels.zip(level).ok_or_else(|| RequestError::invalid_params("no such level is open"))?;
        let Some(aim) = aim else {
            self.searches.cancel_in(&uri, Some(level.board()));
            return Ok(Some(Value::Null));
        };
        let token = work_done_progress_params.work_done_token;
        self.searches.start(id.clone(), levels, &level, aim, token, &mut self.client).map(|()| None)
    }

    /// A notification has no answer, so one that is not understood is passed over.
    pub(super) fn take_notification(&mut self, Notification { method, params }: Notification) {
        if self.phase == Phase::Running && self.try_notification(&method, params).is_err() {
            self.client.show(MessageType::Error, format!("The parameters of `{method}` were not understood."));
        }
    }

    fn try_notification(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        use serde_json::from_value;
        match method {
            "textDocument/didOpen" => {
                self.workspace.open(from_value::<DidOpenTextDocumentParams>(params)?.text_document)
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                let uri = &text_document.text_document_identifier.uri;
                self.workspace.change(uri, text_document.version, content_changes, self.client.encoding);
            }
            "textDocument/didClose" => {
                let uri = from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.workspace.close(&uri);
                self.searches.cancel_in(&uri, None);
                self.client.notify::<PublishDiagnosticsNotification>(PublishDiagnosticsParams::new(
                    uri,
                    None,
                    Vec::new(),
                ));
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.workspace.notice_changes_on_disk(),
            "$/cancelRequest" => self.searches.cancel_request(&from_value::<CancelParams>(params)?.id),
            "window/workDoneProgress/cancel" => {
                self.searches.cancel_progress(&from_value::<WorkDoneProgressCancelParams>(params)?.token);
            }
            _ => {}
        }
        Ok(())
    }
}
