//! `sokotool replay --batch`: many answers in one run, each pack being read once.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::de::value::MapDeserializer;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::board::{Case, Puzzle, Unplayable};
use crate::cli::options::ReadOptions;
use crate::cli::selection::{Selector, titles_of};
use crate::cli::{Console, Status};
use crate::files;
use crate::format::json_syntax::{self, Cause};
use crate::format::native::Entries;
use crate::format::{Document, Legend};
use crate::level::{Level, MoveList};
use crate::limits::FILE_BYTES;
use crate::lint::{Linter, Rule, Settings};
use crate::report::records::replay::{Attempt, BatchRecord, ReplayRecord, ReplayVerdict};
use crate::report::{Failure, JsonList};
use crate::wording::counted;

/// What is echoed even if the rest of the line is wrong.
#[derive(Deserialize)]
struct IdOnly<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `id`, `moves`, and `rows` or `path`")]
struct BatchLine {
    moves: String,
    rows: Option<RowsField>,
    path: Option<String>,
    level: Option<LevelName>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`rows` is a list of strings, or one string with line breaks")]
enum RowsField {
    List(Vec<String>),
    Text(String),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`level` is a number from 1, or a title")]
enum LevelName {
    Number(usize),
    Text(String),
}

struct OpenPack {
    document: Document,
    linter: Linter,
    titles: OnceCell<Vec<Option<String>>>,
    chosen: HashMap<Selector, Result<Vec<usize>, Failure>>,
    /// Cache of the last level, since answers are usually grouped by level.
    last: Option<LoadedLevel>,
}

/// A level, with what every answer to it needs.
struct LoadedLevel {
    level: Level,
    puzzle: Result<Puzzle, Unplayable>,
    board_errors: Vec<Rule>,
}

impl LoadedLevel {
    fn of(document: &Document, linter: &Linter, index: usize) -> Self {
        let level = document.level(index);
        Self { puzzle: level.puzzle(), board_errors: linter.board_errors(document, &level), level }
    }

    fn play(&self, document: &Document, list: &MoveList, case: Case) -> ReplayRecord {
        Attempt::new(self.puzzle.clone(), document, &self.level, &self.board_errors, (document.source(), list), case)
            .record()
    }
}

struct Grader<'a> {
    read: &'a ReadOptions,
    /// For `rows`.
    legend: Option<Legend>,
    case: Case,
    packs: HashMap<String, Result<OpenPack, Failure>>,
    all_solved: bool,
}

pub(in crate::cli) fn run(path: &Path, read: &ReadOptions, case: Case, console: &mut Console) -> Status {
    let Some(legend) = console.ok_or_report(read.legend_for(path)) else { return Status::Success };
    let mut grader = Grader { read, legend, case, packs: HashMap::new(), all_solved: true };
    let graded =
        grader.grade_file(path, console).map_err(|error| Failure::io(&path.to_string_lossy(), "read it", &error));
    console.ok_or_report(graded);
    Status::success_if(grader.all_solved)
}

impl Grader<'_> {
    fn grade_file(&mut self, path: &Path, console: &mut Console) -> io::Result<()> {
        let mut reader = BufReader::new(files::open(path)?.0);
        let mut json = JsonList::lines();
        let mut line = Vec::new();
        while reader.by_ref().take(FILE_BYTES).read_until(b'\n', &mut line)? > 0 {
            let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
            if !text.is_empty() {
                let record = self.grade(text).unwrap_or_else(ReplayRecord::malformed);
                self.all_solved &= record.verdict == ReplayVerdict::Solved;
                let id = serde_json::from_slice::<IdOnly<'_>>(text).ok().and_then(|label| label.id);
                json.item(&mut console.out, &BatchRecord { id, replay: &record });
            }
            // A program that waits for each result before it sends the next answer must get it.
            if reader.buffer().is_empty() {
                console.flush()
            } else {
                console.flush_if_due()
            }
            line.clear();
        }
        Ok(())
    }

    fn grade(&mut self, line: &[u8]) -> Result<ReplayRecord, String> {
        if !line.starts_with(b"{") || line.contains(&0) {
            return Err("the line is no JSON object in UTF-8".to_owned());
        }
        let answer: BatchLine = serde_json::from_slice(line).map_err(|error| unreadable(line, &error))?;
        let list = MoveList::new(&answer.moves);
        match (answer.rows, answer.path) {
            (Some(rows), None) => Ok(self.play_on_rows(rows, &list)),
            (None, Some(path)) => {
                self.play_in_pack(&path, answer.level, &list).map_err(|failure| format!("{path}: {}", failure.message))
            }
            _ => Err("a line needs either `rows` or `path`, and not both".to_owned()),
        }
    }

    fn play_on_rows(&self, rows: RowsField, list: &MoveList) -> ReplayRecord {
        let text = match rows {
            RowsField::List(rows) => rows.join("\n"),
            RowsField::Text(text) => text,
        };
        let document = Document::of_rows(text, self.legend.as_ref());
        let linter = Linter::new(&document, Settings::default());
        let mut record = LoadedLevel::of(&document, &linter, 0).play(&document, list, self.case);
        record.path = None;
        record.level = None;
        record
    }

    fn play_in_pack(&mut self, path: &str, level: Option<LevelName>, list: &MoveList) -> Result<ReplayRecord, Failure> {
        let opened = self.packs.entry(path.to_owned()).or_insert_with(|| OpenPack::open(path, self.read));
        let pack = opened.as_mut().map_err(|failure| failure.clone())?;
        let index = pack.find(level)?;
        let last = pack.last.take().filter(|last| last.level.number() == index + 1);
        let level = pack.last.insert(last.unwrap_or_else(|| LoadedLevel::of(&pack.document, &pack.linter, index)));
        Ok(level.play(&pack.document, list, self.case))
    }
}

/// Why `line` is no [`BatchLine`], given the `error` from parsing it as one.
fn unreadable(line: &[u8], error: &serde_json::Error) -> String {
    let message = |what: String, column: usize| format!("the line cannot be read: {what} at column {column}");
    let broken = |error: &serde_json::Error| match json_syntax::cause(line, error) {
        Cause::Unclosed(what) => message(format!("EOF while parsing {what}"), error.column()),
        Cause::Invalid(what) => message(what.to_owned(), error.column()),
    };
    if !error.is_data() {
        return broken(error);
    }
    // The text of `error` names line 1, wherever the line is in its file. An error from parsed values has no position.
    match serde_json::Deserializer::from_slice(line).deserialize_map(Entries::<String, Value>::new()) {
        Ok(entries) => {
            match BatchLine::deserialize(MapDeserializer::<_, serde_json::Error>::new(entries.into_iter())) {
                Err(mismatch) => message(mismatch.to_string(), error.column()),
                Ok(_) => format!("the line cannot be read: {error}"),
            }
        }
        Err(error) => broken(&error),
    }
}

impl OpenPack {
    fn open(path: &str, read: &ReadOptions) -> Result<Self, Failure> {
        if path == "-" {
            return Err(Failure::new("a line cannot name standard input"));
        }
        if files::is_special(Path::new(path)) {
            return Err(Failure::new("a line cannot name a pipe or device"));
        }
        let (input, document) = read.open(Path::new(path))?;
        Ok(Self {
            linter: Linter::new(&document, input.profile.settings),
            document,
            titles: OnceCell::new(),
            chosen: HashMap::new(),
            last: None,
        })
    }

    fn find(&mut self, level: Option<LevelName>) -> Result<usize, Failure> {
        let selector = match level {
            Some(LevelName::Number(number)) => Selector::Positions(vec![number..=number]),
            Some(LevelName::Text(text)) => text.parse().unwrap_or_else(|never| match never {}),
            None if self.document.len() == 1 => return Ok(0),
            None => {
                return Err(Failure::new(format!(
                    "the file has {}; choose one with `level`",
                    counted(self.document.len(), "level")
                )));
            }
        };
        let titles = || &self.titles.get_or_init(|| titles_of(&self.document))[..];
        match self
            .chosen
            .entry(selector)
            .or_insert_with_key(|selector| selector.indices(&self.document, titles))
            .as_deref()
        {
            Ok(&[index]) => Ok(index),
            Ok(several) => Err(Failure::new(format!("`level` names {}, not one", counted(several.len(), "level")))),
            Err(failure) => Err(failure.clone()),
        }
    }
}
