//! `sokotool replay --batch`: many answers in one run, each pack being read once.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::Arguments;
use super::batch_line::{BatchLine, LevelName, id_of};
use crate::board::{Puzzle, Unplayable};
use crate::cli::options::ReadOptions;
use crate::cli::selection::{Selector, titles_of};
use crate::cli::{Console, Status};
use crate::files;
use crate::format::{Document, Legend};
use crate::grade::Answer;
use crate::level::Level;
use crate::limits::FILE_BYTES;
use crate::lint::{Linter, Rule, Settings};
use crate::report::records::replay::{Attempt, BatchRecord, ReplayRecord, ReplayVerdict};
use crate::report::{Failure, JsonList};
use crate::wording::counted;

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

    fn play(&self, document: &Document, answer: &Answer<'_>, arguments: &Arguments) -> ReplayRecord {
        let moves = (document.source(), answer);
        let rules = arguments.grade.rules();
        Attempt::new(&self.puzzle, document, &self.level, &self.board_errors, moves, rules).record(arguments.extras())
    }
}

struct Grader<'a> {
    arguments: &'a Arguments,
    /// For `rows`.
    legend: Option<Legend>,
    packs: HashMap<String, Result<OpenPack, Failure>>,
    all_solved: bool,
}

pub(in crate::cli) fn run(path: &Path, arguments: &Arguments, console: &mut Console) -> Status {
    let Some(legend) = console.ok_or_report(arguments.read.legend_for(path)) else { return Status::Success };
    let mut grader = Grader { arguments, legend, packs: HashMap::new(), all_solved: true };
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
                json.item(&mut console.out, &BatchRecord { id: id_of(text), replay: &record });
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
        let line = BatchLine::parse(line)?;
        let options = &self.arguments.grade;
        let text = line.moves.into_text(options.notation());
        let text = text.ok_or("numbers in `moves` need `--notation gym`, `jumanji` or `envpool`")?;
        let answer = Answer::of_text(&text, options.notation(), options.extract);
        match (line.rows, line.path) {
            (Some(rows), None) => Ok(self.play_on_rows(&rows.document(self.legend.as_ref())?, &answer)),
            (None, Some(path)) => {
                self.play_in_pack(&path, line.level, &answer).map_err(|failure| format!("{path}: {}", failure.message))
            }
            _ => Err("a line needs either `rows` or `path`, and not both".to_owned()),
        }
    }

    fn play_on_rows(&self, document: &Document, answer: &Answer<'_>) -> ReplayRecord {
        let linter = Linter::new(document, Settings::default());
        let mut record = LoadedLevel::of(document, &linter, 0).play(document, answer, self.arguments);
        record.path = None;
        record.level = None;
        record
    }

    fn play_in_pack(
        &mut self,
        path: &str,
        level: Option<LevelName>,
        answer: &Answer<'_>,
    ) -> Result<ReplayRecord, Failure> {
        let opened = self.packs.entry(path.to_owned()).or_insert_with(|| OpenPack::open(path, &self.arguments.read));
        let pack = opened.as_mut().map_err(|failure| failure.clone())?;
        let index = pack.find(level)?;
        let last = pack.last.take().filter(|last| last.level.number() == index + 1);
        let level = pack.last.insert(last.unwrap_or_else(|| LoadedLevel::of(&pack.document, &pack.linter, index)));
        Ok(level.play(&pack.document, answer, self.arguments))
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
