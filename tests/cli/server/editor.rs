//! A small LSP client for the real server.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::folder::TestFolder;

pub struct Editor {
    pub folder: TestFolder,
    server: Child,
    messages: Receiver<Value>,
    /// The messages that came while another was waited for.
    unread: Vec<Value>,
    texts: HashMap<String, String>,
    counter: i64,
}

impl Editor {
    pub fn start(folder: TestFolder, capabilities: Value) -> Self {
        let mut server = folder.command("server").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while std::io::BufRead::read_line(&mut output, &mut header).unwrap() > 0 {
                let length: usize = header["Content-Length:".len()..].trim().parse().unwrap();
                let mut body = vec![0; "\r\n".len() + length];
                std::io::Read::read_exact(&mut output, &mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let mut editor = Self { folder, server, messages, unread: Vec::new(), texts: HashMap::new(), counter: 0 };
        editor.request("initialize", json!({"capabilities": capabilities}));
        editor
    }

    pub fn new() -> Self {
        Self::start(TestFolder::with("other.md", ""), json!({}))
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_ref().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, message: Value) {
        let body = message.to_string();
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    /// Returns the id, without waiting for the response.
    pub fn begin(&mut self, method: &str, params: Value) -> i64 {
        self.counter += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.counter, "method": method, "params": params}));
        self.counter
    }

    pub fn response(&mut self, id: i64) -> Value {
        self.wait_for(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        self.response(id)
    }

    #[track_caller]
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(index);
            }
            match self.messages.recv_timeout(Duration::from_secs(60)) {
                Ok(message) => self.unread.push(message),
                Err(_) => panic!("it did not come, but these did: {:#?}", self.unread),
            }
        }
    }

    /// The parameters of the next such message.
    #[track_caller]
    pub fn next(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)["params"].take()
    }

    pub fn uri(&self, name: &str) -> String {
        url::Url::from_file_path(self.folder.path(name)).unwrap().into()
    }

    /// Opens or changes a file, and returns its diagnostics.
    #[track_caller]
    pub fn set(&mut self, name: &str, text: &str) -> Vec<Value> {
        let uri = self.uri(name);
        self.counter += 1;
        let version = self.counter;
        if self.texts.insert(uri.clone(), text.to_owned()).is_some() {
            let change = json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]});
            self.notify("textDocument/didChange", change);
        } else {
            let item = json!({"uri": uri, "languageId": "plaintext", "version": version, "text": text});
            self.notify("textDocument/didOpen", json!({"textDocument": item}));
        }
        let published = self.wait_for(|message| message["params"]["version"] == version);
        self.unread.retain(|message| message["params"]["uri"] != uri);
        published["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// The diagnostics that are next published for a file.
    #[track_caller]
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let uri = self.uri(name);
        self.wait_for(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// The result of a request about a place in a file.
    pub fn ask(&mut self, method: &str, name: &str, (line, character): (u32, u32)) -> Value {
        let position = json!({"line": line, "character": character});
        let range = json!({"start": position, "end": position});
        let file = json!({"uri": self.uri(name)});
        let params =
            json!({"textDocument": file, "position": position, "range": range, "context": {"diagnostics": []}});
        self.request(&format!("textDocument/{method}"), params)["result"].take()
    }

    #[track_caller]
    pub fn action(&mut self, name: &str, place: (u32, u32), title: &str) -> Value {
        let actions = self.ask("codeAction", name, place);
        let found = actions.as_array().unwrap().iter().find(|action| action["title"] == title);
        found.unwrap_or_else(|| panic!("no `{title}` among {actions:#}")).clone()
    }

    /// The text of an open file after a workspace edit.
    pub fn edited(&self, name: &str, edit: &Value) -> String {
        self.with_edits(name, &edit["changes"][self.uri(name)])
    }

    /// For a text in ASCII.
    pub fn with_edits(&self, name: &str, edits: &Value) -> String {
        let mut text = self.texts[&self.uri(name)].clone();
        for edit in edits.as_array().unwrap().iter().rev() {
            let [start, end] = ["start", "end"].map(|side| {
                let [line, column] =
                    ["line", "character"].map(|key| edit["range"][side][key].as_u64().unwrap() as usize);
                text.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column
            });
            text.replace_range(start..end, edit["newText"].as_str().unwrap());
        }
        text
    }

    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
