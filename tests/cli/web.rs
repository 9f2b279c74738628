//! The server of `sokotool web`. The page itself is tested in a browser, in `web/tests`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::folder::TestFolder;

const PACK: &str = "; One\n######\n#@ $.#\n######\n";

struct Server {
    child: Child,
    host: String,
    /// The path of the page, which is the token between two slashes.
    home: String,
}

impl Server {
    fn start(folder: &TestFolder, paths: &str) -> Self {
        let mut command = folder.command(format!("web --no-open --port 0 {paths}").trim_end());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { child, host: host.to_owned(), home: format!("/{token}") }
    }

    /// The status and the body.
    fn send(&self, request_line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(
            stream,
            "{request_line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        )
        .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn status(&self, path: &str, headers: &str) -> u16 {
        self.send(&format!("GET {path}"), headers, "").0
    }

    fn ask(&self, request: &Value) -> Value {
        let (_, body) =
            self.send(&format!("POST {}request", self.home), &format!("Host: {}", self.host), &request.to_string());
        serde_json::from_str::<Value>(&body).unwrap()["value"].clone()
    }

    /// Gives the first level a title, and returns the id of its pack.
    fn rename_level(&self, title: &str) -> Value {
        let pack = self.ask(&json!({"type": "packs"}))["packs"][0].clone();
        let change = json!({"kind": "describe", "field": "title", "text": title});
        let revision = &pack["revision"];
        self.ask(&json!({
            "type": "edit", "pack": pack["id"], "level": 0, "revision": revision, "amends": false, "change": change,
        }));
        pack["id"].clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn only_its_own_host_origin_and_token_are_answered() {
    let folder = TestFolder::with("a.xsb", PACK);
    let server = Server::start(&folder, "");
    let Server { host, home, .. } = &server;
    let own = format!("Host: {host}");
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    assert_eq!(server.status(home, &own), 200);
    assert_eq!(server.status(&format!("{home}main.js"), &format!("Host: localhost:{port}")), 200);
    assert_eq!(server.status(home, &format!("{own}\r\nOrigin: http://{host}")), 200);
    for headers in [
        format!("Host: example.org:{port}"),
        format!("Host: localhost.example.org:{port}"),
        format!("{own}\r\nOrigin: http://example.org"),
        format!("{own}\r\nOrigin: null"),
        format!("{own}\r\nOrigin: http://127.0.0.1:1"),
    ] {
        assert_eq!(server.status(home, &headers), 403, "{headers}");
    }
    for path in ["/", "/main.js", "/request", &home[..home.len() - 2], &format!("/{}/", "0".repeat(32))] {
        assert_eq!(server.status(path, &own), 403, "{path}");
    }
    for file in ["../package.json", "%2e%2e/package.json", "a.xsb"] {
        assert_eq!(server.status(&format!("{home}{file}"), &own), 404, "{file}");
    }
}

#[test]
fn a_file_that_has_changed_on_disk_is_not_overwritten() {
    let folder = TestFolder::with("a.xsb", PACK);
    let server = Server::start(&folder, "a.xsb");
    let save = json!({"type": "save", "pack": server.rename_level("Mine")});
    assert_eq!(server.ask(&save)["kind"], "written");
    assert_eq!(folder.text("a.xsb"), PACK.replace("One", "Mine"));
    server.rename_level("Mine again");
    std::fs::write(folder.path("a.xsb"), PACK.replace("One", "Theirs")).unwrap();
    assert_eq!(server.ask(&save)["kind"], "changedOnDisk");
    assert_eq!(folder.text("a.xsb"), PACK.replace("One", "Theirs"));
}

#[test]
fn a_stopped_server_keeps_unsaved_work_and_says_where() {
    let folder = TestFolder::with("a.xsb", PACK);
    let mut server = Server::start(&folder, "a.xsb");
    server.rename_level("Mine");
    Command::new("sh").args(["-c", &format!("kill -INT {}", server.child.id())]).status().unwrap();
    let mut said = String::new();
    server.child.stderr.take().unwrap().read_to_string(&mut said).unwrap();
    let (_, kept) = said.trim_end().rsplit_once("now in ").unwrap();
    assert_eq!(std::fs::read_to_string(kept).unwrap(), PACK.replace("One", "Mine"));
    assert_eq!(folder.text("a.xsb"), PACK);
}

#[test]
fn a_missing_file_a_binary_one_and_a_port_in_use_are_failures() {
    let folder = TestFolder::with("a.xsb", [0, 1, 2, 3, 4, 5]);
    assert!(folder.expect("web --no-open missing.xsb", 2).err.contains("no such file"));
    assert!(folder.expect("web --no-open a.xsb", 2).err.contains("binary"));
    let server = Server::start(&folder, "");
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    assert!(folder.expect(&format!("web --no-open --port {port}"), 2).err.contains("already in use"));
}
