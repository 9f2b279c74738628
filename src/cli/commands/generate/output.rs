//! Writing levels as they are made.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::board::{Board, Tile};
use crate::cli::options::ReadOptions;
use crate::cli::{Console, writable};
use crate::files::{Appender, PathTemplate};
use crate::format::export::{Exporter, Writable};
use crate::format::{Format, Legend, Target};
use crate::level::{Level, Losses, Note, Pack};
use crate::report::{Failure, clean};
use crate::wording::{counted, grouped};

/// Levels are written when this many wait, or when one comes this long after the last write.
const CHUNK_LEVELS: usize = 256;
const CHUNK_TIME: Duration = Duration::from_millis(200);
/// The most levels in a format that is written as a whole.
const MAX_HELD_LEVELS: usize = 10_000;

#[derive(clap::Args)]
pub(super) struct OutputArguments {
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: from the extension of --output, or else sok]; a grid is written in --legend, and a
    /// legend of numbers adds one to jsonl and csv
    #[arg(long, value_name = "FORMAT")]
    to: Option<Writable>,
}

impl OutputArguments {
    /// `None` for standard output.
    pub(super) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }
}

pub(super) struct Output<'a> {
    format: Writable,
    legend: Option<Legend>,
    /// A note for the header of a pack.
    origin: String,
    /// `None` for standard output.
    file: Option<(&'a Path, Appender)>,
    waiting: Vec<Level>,
    written: usize,
    written_at: Instant,
}

impl<'a> Output<'a> {
    /// Fails at once if `count` levels could not be written.
    pub(super) fn new(
        arguments: &'a OutputArguments,
        read: &ReadOptions,
        origin: String,
        count: usize,
    ) -> Result<Self, Failure> {
        let path = arguments.path();
        let format = writable::chosen(arguments.to.or(path.is_none().then_some(Writable::Pack(Format::Sok))), path)?;
        if format == Writable::Pack(Format::Slc) {
            return Err(Failure::new(
                "SLC has no place for the solutions; write SOK, and convert that with `--no-solutions`",
            ));
        } else if !streams(format) && count > MAX_HELD_LEVELS {
            let limit = grouped(MAX_HELD_LEVELS);
            return Err(Failure::new(format!(
                "{format} is written as a whole, for at most {limit} levels; take `--to jsonl`"
            )));
        } else if path.is_some_and(|path| matches!(PathTemplate::parse(path), Ok(Some(_)))) {
            return Err(Failure::new(
                "this writes one file; `sokotool convert` then splits it into a file for each level",
            ));
        }
        let legend = writable::legend(format, read, path)?;
        let lacks = |tile| legend.as_ref().is_some_and(|legend| legend.written(tile).is_none());
        if [Tile::Wall, Tile::Floor, Tile::Goal, Tile::Box, Tile::Player].into_iter().any(lacks) {
            return Err(Failure::new("the legend needs symbols for wall, floor, goal, box and player"));
        }
        let file = path.map(|path| Appender::new(path).map(|appender| (path, appender))).transpose()?;
        Ok(Self { format, legend, origin, file, waiting: Vec::new(), written: 0, written_at: Instant::now() })
    }

    /// A legend may have no symbol for a piece on a goal.
    pub(super) fn can_hold(&self, board: &Board) -> bool {
        let lacks = |tile| self.legend.as_ref().is_some_and(|legend| legend.written(tile).is_none());
        ![Tile::BoxOnGoal, Tile::PlayerOnGoal].into_iter().any(|tile| lacks(tile) && board.tiles().contains(&tile))
    }

    pub(super) fn add(&mut self, level: Level, console: &mut Console) -> Result<(), Failure> {
        self.waiting.push(level);
        let is_due = self.waiting.len() >= CHUNK_LEVELS || self.written_at.elapsed() >= CHUNK_TIME;
        if is_due && streams(self.format) { self.write_waiting(console) } else { Ok(()) }
    }

    /// Returns the number of levels. Without any, an existing file stays as it is.
    pub(super) fn finish(mut self, console: &mut Console) -> Result<usize, Failure> {
        if !self.waiting.is_empty() {
            self.write_waiting(console)?;
        }
        if let Some((path, appender)) = self.file.filter(|_| self.written > 0) {
            appender.finish()?;
            console.note(&format!("Wrote {} to {}.", counted(self.written, "level"), clean(&path.to_string_lossy())));
        }
        Ok(self.written)
    }

    fn write_waiting(&mut self, console: &mut Console) -> Result<(), Failure> {
        let levels = std::mem::take(&mut self.waiting);
        let count = levels.len();
        let bytes = self.encode(levels).map_err(|why| Failure::new(format!("the levels cannot be written: {why}")))?;
        match &mut self.file {
            Some((_, appender)) => appender.append(&bytes)?,
            None => console.write_bytes(&bytes),
        }
        self.written += count;
        self.written_at = Instant::now();
        Ok(())
    }

    /// The text that follows what is written.
    fn encode(&self, levels: Vec<Level>) -> Result<Vec<u8>, String> {
        let is_first = self.written == 0;
        let legend = self.legend.as_ref();
        match self.format {
            Writable::Records(format) => {
                let exporter = Exporter::new(format, legend);
                let records = exporter.encode(levels.iter().map(|level| (None, level)), &mut Losses::default());
                let header = if is_first { exporter.header() } else { Vec::new() };
                Ok([header, records.map_err(|why| why.to_string())?].concat())
            }
            Writable::Pack(format) => {
                let mut pack = Pack { levels, ..Pack::default() };
                pack.metadata.notes.extend(is_first.then(|| Note::property("Generator", &self.origin)));
                let (text, _) =
                    pack.into_bytes(Target { legend, ..Target::plain(format) }).map_err(|why| why.to_string())?;
                Ok(if is_first { text } else { [b"\n", &text[..]].concat() })
            }
        }
    }
}

fn streams(format: Writable) -> bool {
    !matches!(format, Writable::Pack(format) if !format.is_text())
}
