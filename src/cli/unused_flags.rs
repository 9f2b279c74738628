//! Notes on flags that do nothing in the given command line. They are no errors, so that scripts keep their exit codes.

use std::ffi::OsStr;

use clap::parser::ValueSource;
use clap::{ArgMatches, ValueEnum};

use crate::format::Format;
use crate::format::export::Writable;

/// `flag` is the long name, without dashes; `when` is such as "without `--solve`".
pub(super) fn no_effect(flag: &str, when: &str) -> String {
    format!("`--{flag}` has no effect {when}.")
}

/// The notes that follow from the command line alone. A command adds those that take its own knowledge.
pub(super) fn notes(matches: &ArgMatches) -> Vec<String> {
    let Some((command, matches)) = matches.subcommand() else { return Vec::new() };
    let mut unused_flags = UnusedFlags { matches, notes: Vec::new() };
    match command {
        "check" => unused_flags.check(),
        "convert" => unused_flags.convert(),
        "replay" => unused_flags.replay(),
        _ => {}
    }
    if command == "play" && !unused_flags.is_given("paths") {
        let flags = ["encoding", "from", "legend", "field", "config", "isolated", "stdin-filename", "force-exclude"];
        unused_flags.unused(&flags, "on the built-in starter pack");
    } else {
        unused_flags.parse_options();
    }
    unused_flags.notes
}

struct UnusedFlags<'a> {
    matches: &'a ArgMatches,
    notes: Vec<String>,
}

impl<'a> UnusedFlags<'a> {
    fn check(&mut self) {
        self.search_limits(&["time-limit", "work-limit", "memory-limit"]);
        if self.is_given("diff") {
            self.unused(&["fix", "deny-warnings", "jobs", "against", "same"], "with `--diff`");
        }
        if let Some(format @ ("json" | "json-lines" | "sarif" | "junit")) = self.value("output-format") {
            self.unused(&["statistics"], &format!("with `--output-format {format}`"));
        }
    }

    fn convert(&mut self) {
        self.search_limits(&["time-limit", "memory-limit"]);
        if !matches!(self.value("sort"), Some("difficulty" | "pushes" | "moves")) {
            self.search_limits(&["work-limit"]);
        }
        if !self.is_given("dedupe") {
            self.unused(&["same"], "without `--dedupe`");
        }
        if self.is_given("boards-only") {
            self.unused(&["title", "author"], "with `--boards-only`");
        } else if let Some(format @ Writable::Records(_)) = self.written() {
            self.unused(&["title"], &format!("on {format}"));
        }
    }

    fn search_limits(&mut self, flags: &[&str]) {
        if !self.is_given("solve") {
            self.unused(flags, "without `--solve`");
        }
    }

    fn replay(&mut self) {
        if self.is_given("batch") && self.value("output-format") != Some("json-lines") {
            self.unused(&["output-format"], "with `--batch`, which prints JSON lines");
        }
    }

    fn parse_options(&mut self) {
        if let Some(format) = self.value("from").filter(|&format| format != "grid" && !self.may_write_legend()) {
            self.unused(&["legend"], &format!("with `--from {format}`"));
        }
        if self.is_given("isolated") {
            self.unused(&["force-exclude"], "with `--isolated`");
        }
        // With `--stdin-filename`, no path means standard input.
        let mut paths = self.values("paths").chain(self.values("file")).peekable();
        let reads_stdin = paths.peek().is_none() || paths.any(|path| path == "-");
        if !reads_stdin || self.is_given("batch") {
            self.unused(&["stdin-filename"], "unless levels are read from standard input, as `-`");
        }
    }

    /// The kind of level file that the command writes.
    fn written(&self) -> Option<Writable> {
        match self.value("to") {
            Some(format) => Writable::from_str(format, false).ok(),
            None => Writable::of_name(&self.values("output").next()?.to_string_lossy()),
        }
    }

    fn may_write_legend(&self) -> bool {
        matches!(self.written(), Some(Writable::Pack(Format::Grid) | Writable::Records(_)))
    }

    fn unused(&mut self, flags: &[&str], when: &str) {
        for flag in flags {
            if self.is_given(flag) {
                self.notes.push(no_effect(flag, when));
            }
        }
    }

    /// False also for a flag that the command does not have.
    fn is_given(&self, flag: &str) -> bool {
        let id = flag.replace('-', "_");
        self.matches.try_contains_id(&id).unwrap_or(false)
            && self.matches.value_source(&id) == Some(ValueSource::CommandLine)
    }

    fn values(&self, flag: &str) -> impl Iterator<Item = &'a OsStr> + use<'a> {
        self.matches.try_get_raw(&flag.replace('-', "_")).ok().flatten().into_iter().flatten()
    }

    fn value(&self, flag: &str) -> Option<&'a str> {
        self.values(flag).next()?.to_str()
    }
}
