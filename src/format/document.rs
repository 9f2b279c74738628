//! One file, read far enough to hand out its levels one at a time.

use std::sync::Arc;

use super::data::{self, DataFile, DataLevels};
use super::grid::{Grids, Legend};
use super::kind::{Format, Kind, has_unknown_extension};
use super::native::NativePack;
use super::options::ParseOptions;
use super::records::RecordPack;
use super::side_lists::SideLists;
use super::slc::SlcPack;
use super::text::{Surroundings, TextPack};
use super::{native, slc};
use crate::board::Tile;
use crate::level::{Fault, FaultKind, Header, Level, Metadata, MoveList, Variant};
use crate::limits::{FILE_BYTES, FILE_EXPANSION, FileExpansion, Limit, may_expand_when_over_limit};
use crate::source::{Source, Span, binary_kind};

#[derive(Debug)]
enum Body {
    Text(TextPack),
    Slc(SlcPack),
    Native(NativePack),
    Records(RecordPack),
    Levels(Vec<Level>),
}

impl Body {
    fn len(&self) -> usize {
        match self {
            Self::Text(pack) => pack.len(),
            Self::Slc(pack) => pack.len(),
            Self::Native(pack) => pack.len(),
            Self::Records(pack) => pack.len(),
            Self::Levels(levels) => levels.len(),
        }
    }
}

/// A level file in any format. Reading never fails: what is wrong with the file comes out as
/// findings when it is checked.
#[derive(Debug)]
pub struct Document {
    /// The file itself, then any side files.
    sources: Vec<Source>,
    pub(crate) format: Format,
    pub(crate) parse_options: ParseOptions,
    pub(crate) kind: Kind,
    /// A file such as a `.txt` that a walk found, for which `no-levels` is not reported.
    pub(crate) may_be_empty: bool,
    pub(crate) header: Header,
    body: Body,
    author: Option<Arc<str>>,
    pub(super) side_lists: SideLists,
    expansion: FileExpansion,
    expanded: u64,
    /// What is worth saying about how the file was read, and is no finding.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) notice: Option<String>,
}

/// The kind of a file, unless the options say what it is.
fn kind_of(name: &str, text: &str, parse_options: &ParseOptions) -> Kind {
    match (Kind::of(name, text), parse_options.format) {
        (Kind::Pack(format), _) if parse_options.legend.is_some() && format.is_text() => Kind::Pack(Format::Grid),
        (Kind::Pack(_), _) if parse_options.legend.is_some() => Kind::SourceCode,
        (_, Some(named)) if !named.is_text() => Kind::Pack(named),
        (Kind::Pack(_), Some(named)) => Kind::Pack(named),
        (kind, _) => kind,
    }
}

fn has_plain_board(pack: &TextPack, text: &str) -> bool {
    (0..pack.len()).any(|index| !pack.level(text, index, FileExpansion::OverLimit).is_misread())
}

/// Reads a file that is not taken as data.
fn read_by_kind(name: &str, text: &str, parse_options: &ParseOptions) -> (Kind, Header, Body) {
    match kind_of(name, text, parse_options) {
        kind if text.trim().is_empty() => (kind, Header::default(), Body::Levels(Vec::new())),
        kind @ Kind::Pack(Format::Slc) => {
            let (header, pack) = slc::read(text);
            (kind, header, Body::Slc(pack))
        }
        kind @ Kind::Pack(format @ (Format::Json | Format::Toml)) => {
            let (header, pack) = native::read(text, format);
            (kind, header, Body::Native(pack))
        }
        kind => read_text(name, text, kind, parse_options.legend.as_ref()),
    }
}

fn read_text(name: &str, text: &str, kind: Kind, legend: Option<&Legend>) -> (Kind, Header, Body) {
    let surroundings = match kind {
        Kind::Pack(_) => Surroundings::Pack,
        Kind::Prose => Surroundings::Pasted,
        Kind::SourceCode | Kind::Foreign(_) => Surroundings::SourceCode,
    };
    let (pack, header) = TextPack::index(text, legend, surroundings, has_unknown_extension(name));
    // Foreign markup can look like rows with typos, so require one board without faults.
    if matches!(kind, Kind::Foreign(_)) && legend.is_none() && !has_plain_board(&pack, text) {
        return (kind, Header::default(), Body::Levels(Vec::new()));
    }
    let kind = if pack.surroundings == Surroundings::Pasted { Kind::Prose } else { kind };
    (kind, header, Body::Text(pack))
}

impl Document {
    /// Reads a file's bytes. Its format and encoding are recognised from them; `name` appears in
    /// findings.
    pub fn parse(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::read(name, bytes.into(), &ParseOptions::default())
    }

    /// Like [`Document::parse`], with an encoding, a legend or a format.
    pub fn parse_with(name: &str, bytes: impl Into<Vec<u8>>, options: &ParseOptions) -> Self {
        Self::read(name, bytes.into(), options)
    }

    /// Reads text that needs no decoding.
    #[cfg(any(feature = "python", feature = "server"))]
    pub(crate) fn of_text(name: &str, text: &str, parse_options: &ParseOptions) -> Self {
        let (bytes, charset) = crate::source::as_declared(text);
        Self::read(name, bytes, &ParseOptions { charset: Some(charset), ..parse_options.clone() })
    }

    pub(crate) fn read(name: &str, bytes: Vec<u8>, parse_options: &ParseOptions) -> Self {
        if bytes.len() as u64 > FILE_BYTES {
            return Self::unread(name, bytes, FaultKind::Limit(Limit::FileBytes));
        }
        if let Some(what) = binary_kind(&bytes).filter(|_| parse_options.charset.is_none()) {
            return Self::unread(name, bytes, FaultKind::NotText(what));
        }
        let source = Source::new(name, bytes, parse_options.charset);
        let text = source.text();
        if let Some((syntax, file)) = data::read(name, text, parse_options) {
            if !file.is_doubtful {
                return Self::of_data(source, syntax, file, parse_options);
            }
            let (kind, header, body) = read_by_kind(name, text, parse_options);
            let has_boards = |pack: &TextPack| match parse_options.legend {
                Some(_) => pack.len() > 0,
                None => has_plain_board(pack, text),
            };
            if !matches!(&body, Body::Text(pack) if has_boards(pack)) {
                return Self::of_data(source, syntax, file, parse_options);
            }
            let notice = file.header.faults.iter().find_map(|fault| match &fault.kind {
                FaultKind::NeedsOption { message, help } => Some(format!("{message}, and all were read; {help}")),
                _ => None,
            });
            return Self { notice, ..Self::of(source, header, body).read_as(kind, parse_options.clone()) };
        }
        let (kind, header, body) = read_by_kind(name, text, parse_options);
        Self::of(source, header, body).read_as(kind, parse_options.clone())
    }

    fn of_data(source: Source, syntax: &'static str, file: DataFile, parse_options: &ParseOptions) -> Self {
        let body = match file.levels {
            DataLevels::Records(pack) => Body::Records(pack),
            DataLevels::Read(levels) => Body::Levels(levels),
        };
        let parse_options = ParseOptions { legend: file.legend, ..parse_options.clone() };
        Self::of(source, file.header, body).read_as(Kind::Foreign(syntax), parse_options)
    }

    fn read_as(self, kind: Kind, parse_options: ParseOptions) -> Self {
        let format = match kind {
            Kind::Pack(format) => format,
            _ if parse_options.legend.is_some() => Format::Grid,
            _ => Format::Xsb,
        };
        Self { format, kind, parse_options, ..self }
    }

    /// One board whose rows are all the lines of `text`, whatever they look like.
    #[cfg(feature = "cli")]
    pub(crate) fn of_rows(text: String, legend: Option<&Legend>) -> Self {
        let grids = legend.map(|legend| Grids::scan(&text, legend).0);
        let last = grids.and_then(|grids| Some(grids.parse_board(&text, grids.count().checked_sub(1)?)));
        let parsed = last.unwrap_or_else(|| super::text::board(&text));
        Self::of(
            Source::from_text("", text),
            Header::default(),
            Body::Levels(vec![Level { parsed, ..Level::default() }]),
        )
    }

    /// Stands in for a file that is too large to be loaded.
    #[cfg(feature = "cli")]
    pub(crate) fn too_large(name: &str) -> Self {
        Self::unread(name, Vec::new(), FaultKind::Limit(Limit::FileBytes))
    }

    fn unread(name: &str, bytes: Vec<u8>, why: FaultKind) -> Self {
        let header = Header { faults: vec![Fault::new(why, Span::default())], ..Header::default() };
        Self::of(Source::undecoded(name, bytes), header, Body::Levels(Vec::new()))
    }

    fn of(source: Source, mut header: Header, body: Body) -> Self {
        if source.name().to_ascii_lowercase().ends_with(".hsb") {
            header.variant.get_or_insert(Fault::new(FaultKind::Variant(Variant::HexobanFile), Span::default()));
        }
        let expansion = match &body {
            Body::Text(pack) => pack.expansion(source.text()),
            Body::Native(pack) => pack.expansion(),
            Body::Levels(levels) => levels.iter().flat_map(Level::move_lists).map(MoveList::expansion).sum(),
            // Records keep to the limit themselves.
            Body::Slc(_) | Body::Records(_) => 0,
        };
        Self {
            sources: vec![source],
            format: Format::Xsb,
            parse_options: ParseOptions::default(),
            kind: Kind::Pack(Format::Xsb),
            may_be_empty: false,
            author: header.metadata.author().map(Arc::from),
            header,
            body,
            side_lists: SideLists::default(),
            expansion: FileExpansion::of(expansion),
            expanded: expansion,
            notice: None,
        }
    }

    /// The level file alone, for a change that would otherwise write the solutions of its side files into it.
    #[cfg(feature = "server")]
    pub(crate) fn without_side_files(&self) -> Self {
        Self::read(self.name(), self.to_bytes(), &self.parse_options)
    }

    /// Adds the solutions of a side file to those of their levels.
    pub(crate) fn attach_solutions(&mut self, source: Source) {
        let mut side_lists = std::mem::take(&mut self.side_lists);
        if side_lists.add(&source, self) > FILE_EXPANSION {
            self.expansion = FileExpansion::OverLimit;
        }
        self.side_lists = side_lists;
        self.sources.push(source);
    }

    /// The built-in legend under which the start of this file has a level with one player.
    pub(crate) fn fitting_legend(&self) -> Option<&'static str> {
        let text = self.source().text();
        let fits = |legend: &Legend| {
            let (grids, _) = Grids::scan(&text[..text.floor_char_boundary(1 << 16)], legend);
            (0..grids.count()).map(|index| grids.parse_board(text, index)).any(|parsed| {
                parsed.faults.is_empty()
                    && parsed.board.count(Tile::has_player) == 1
                    && parsed.board.count(Tile::has_box) == parsed.board.count(Tile::has_goal)
            })
        };
        Legend::built_in()
            .find(|(_, legend)| self.parse_options.legend.as_ref() != Some(legend) && fits(legend))
            .map(|(name, _)| name)
    }

    /// The name that the file was read under.
    pub fn name(&self) -> &str {
        self.source().name()
    }

    /// The decoded text of the file, without a byte-order mark. It is empty for a binary or oversized file.
    pub fn text(&self) -> &str {
        self.source().text()
    }

    /// The bytes of the file, in its own encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.source().bytes()
    }

    /// What the file says about the pack as a whole.
    pub fn metadata(&self) -> &Metadata {
        &self.header.metadata
    }

    /// The number of levels.
    pub fn len(&self) -> usize {
        self.body.len()
    }

    /// Whether the file holds no level.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the file was read, and holds nothing but white space.
    pub(crate) fn is_blank(&self) -> bool {
        self.text().trim().is_empty() && self.header.faults.is_empty()
    }

    /// Whether the file holds levels, or would if it could be read.
    pub(crate) fn claims_levels(&self) -> bool {
        !self.is_empty()
            || self
                .header
                .faults
                .iter()
                .any(|fault| matches!(fault.kind, FaultKind::Limit(_) | FaultKind::Malformed { .. }))
    }

    /// What the file is, if it is no text.
    #[cfg(feature = "cli")]
    pub(crate) fn binary_kind(&self) -> Option<&'static str> {
        self.header
            .faults
            .iter()
            .find_map(|fault| if let FaultKind::NotText(what) = fault.kind { Some(what) } else { None })
    }

    /// Whether the file is no text, or a limit or a fault in its syntax stopped the reading.
    pub(crate) fn is_read_in_part(&self) -> bool {
        let stops = |fault: &Fault| {
            matches!(fault.kind, FaultKind::NotText(_) | FaultKind::Limit(_) | FaultKind::Malformed { .. })
        };
        self.header.faults.iter().any(stops)
    }

    /// The levels in file order, each read when it is asked for.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = Level> + '_ {
        (0..self.len()).map(|index| self.level(index))
    }

    /// The level whose [`Level::number`] is `number`. The first is 1.
    pub fn level_by_number(&self, number: usize) -> Option<Level> {
        (1..=self.len()).contains(&number).then(|| self.level(number - 1))
    }

    /// The level at `index`, from 0, which is less than [`Document::len`].
    pub(crate) fn level(&self, index: usize) -> Level {
        let mut level = match &self.body {
            Body::Text(pack) => pack.level(self.source().text(), index, self.expansion),
            Body::Slc(pack) => pack.level(self.source().text(), index),
            Body::Native(pack) => pack.level(self.source().text(), index),
            Body::Records(pack) => pack.level(self.source().text(), index),
            Body::Levels(levels) => levels[index].clone(),
        };
        level.number = index + 1;
        level.pack_author.clone_from(&self.author);
        level.note_variant(self.header.variant.as_ref());
        self.side_lists.give_to(&mut level);
        if self.expansion == FileExpansion::OverLimit {
            level.moves.iter_mut().for_each(|list| {
                list.exceeds_file_limit = !may_expand_when_over_limit(list.text().len(), list.expansion())
            });
        }
        level
    }

    /// The cells and steps that its run-length encoding stands for.
    pub(crate) fn expanded(&self) -> u64 {
        if let Body::Records(pack) = &self.body { pack.expansion(self.text()) } else { self.expanded }
    }

    /// An estimate of the bytes that it holds.
    pub(crate) fn memory(&self) -> usize {
        /// Enough for the place of a level in any format.
        const INDEX_BYTES: usize = 64;
        let body = match &self.body {
            Body::Levels(levels) => levels.iter().map(Level::memory).sum(),
            body => body.len() * INDEX_BYTES,
        };
        size_of::<Self>() + self.sources.iter().map(Source::memory).sum::<usize>() + self.metadata().memory() + body
    }

    pub(crate) fn source(&self) -> &Source {
        &self.sources[0]
    }

    pub(crate) fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub(crate) fn source_of(&self, span: Span) -> &Source {
        self.sources.get(span.file as usize).unwrap_or(self.source())
    }
}
