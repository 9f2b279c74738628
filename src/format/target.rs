//! How to write a pack, and why that may be refused.

use super::grid::Legend;
use super::kind::Format;
use crate::level::Losses;
use crate::source::{Charset, Source, Unencodable};

/// Why a pack was not written.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct WriteError(#[from] pub(crate) Refusal);

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the file was not read to its end")]
    MisreadFile,
    #[error("level {0} could not be read properly")]
    Misread(usize),
    #[error("writing {0} would lose {1}")]
    Lossy(Format, Losses),
    #[error("level {0} would not read back the same from {1}")]
    Changed(usize, Format),
    #[error("the pack's own title and notes would not read back the same from {0}")]
    ChangedHeader(Format),
    #[error("there is no level {0}")]
    NoLevel(usize),
    #[error("the file holds no level")]
    NoLevels,
    #[error("a solution needs at least one step")]
    NoSteps,
    #[error("the change would disturb level {0}")]
    WouldAlterLevel(usize),
    #[error("{0} has no place for solutions; convert the pack to SOK, JSON or TOML first")]
    NoSolutions(&'static str),
    #[error("it is a program's own file, which is read but never rewritten")]
    ForeignFile,
    #[error("the rows at line {0} belong to no board")]
    StrayRows(usize),
    #[error("it is laid out for a game's own loader, which may depend on that")]
    LoaderLayout,
    #[error("a grid needs a legend")]
    NoLegend,
    #[error("level {0} has a cell `{1}`, for which the legend has no symbol")]
    NoSymbol(usize, &'static str),
    #[error(transparent)]
    Unencodable(#[from] Unencodable),
}

impl Refusal {
    /// The number of the level that it names.
    pub(crate) fn level(&self) -> Option<usize> {
        match *self {
            Self::Misread(number) | Self::Changed(number, _) | Self::NoSymbol(number, _) => Some(number),
            _ => None,
        }
    }

    /// The same refusal, where that level has another `number`.
    pub(crate) fn of_level(mut self, number: usize) -> Self {
        if let Self::Misread(own) | Self::Changed(own, _) | Self::NoSymbol(own, _) = &mut self {
            *own = number;
        }
        self
    }
}

/// How to write.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub(crate) format: Format,
    pub(crate) legend: Option<&'a Legend>,
    /// Run-length encode moves and, in XSB and SOK, boards.
    pub(crate) run_length: bool,
    /// A file whose encoding and line ends to use, in place of UTF-8 and line feeds.
    pub(crate) style_of: Option<&'a Source>,
}

impl Target<'_> {
    pub(crate) fn plain(format: Format) -> Self {
        Self { format, legend: None, run_length: false, style_of: None }
    }

    pub(super) fn charset(self) -> Charset {
        self.style_of.map_or(Charset::UTF_8, Source::charset)
    }
}
