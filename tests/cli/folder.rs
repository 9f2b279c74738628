//! A folder with files in it, and the program run there.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

pub const GOOD: &str = "#######\n#@ $ .#\n#######\n";
pub const CORNERED: &str = "######\n#$  .#\n# @  #\n######\n";
pub const STARTER: &str = include_str!("../../levels/starter.sok");
pub const FAULTS: &str = include_str!("../../levels/faults.xsb");

pub struct TestFolder(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl TestFolder {
    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        Self(tempfile::tempdir().unwrap()).and(name, content)
    }

    pub fn and(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sokotool"));
        command.args(line.split(' ')).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.env("HOME", self.path(".home")).env("XDG_DATA_HOME", self.path(".data"));
        command
    }

    pub fn feed(&self, line: &str, input: &str) -> Ran {
        let output = assert_cmd::Command::from_std(self.command(line)).write_stdin(input).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran { code: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    /// Runs a command that must end with `code`.
    #[track_caller]
    pub fn expect(&self, line: &str, code: i32) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.code, code, "{line}\n{}{}", ran.out, ran.err);
        ran
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --output-format json")).out).unwrap()
    }

    /// One field of each item of a report's list, as text and joined by spaces.
    pub fn column(&self, line: &str, list: &str, field: &str) -> String {
        let text = |item: &Value| item[field].as_str().map_or_else(|| item[field].to_string(), str::to_owned);
        self.json(line)[list].as_array().unwrap().iter().map(text).collect::<Vec<_>>().join(" ")
    }

    pub fn rules(&self, line: &str) -> String {
        self.column(line, "findings", "rule")
    }

    /// What a user would see of each command, for a snapshot.
    pub fn transcript(&self, lines: &[&str]) -> String {
        let entry = |line: &&str| {
            let Ran { code, out, err } = self.run(line);
            format!("$ sokotool {line}\n{out}{err}[exit {code}]\n\n")
        };
        lines.iter().map(entry).collect()
    }
}
