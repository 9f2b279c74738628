//! One version of an open file, read and checked as `sokotool check` would.

use std::path::Path;

use url::Url;

use super::text::{Encoding, Text};
use super::workspace::{OpenFile, Stamp, Workspace};
use crate::board::Tile;
use crate::config::{Config, ConfigError, Profile};
use crate::files::{ConfigChoice, Finder, Role, config_paths, has_pack_name, is_side_file};
use crate::format::Document;
use crate::level::{FaultKind, Level, MoveList};
use crate::lint::{Finding, Linter, Run, check};
use crate::report::Failure;
use crate::source::{Source, Span, lines};

pub(super) enum CheckedFile {
    /// A level file or a side file.
    Levels(Box<Levels>),
    /// A `sokotool.toml`.
    Config(Text, Option<ConfigError>),
    /// Its config or a side file could not be read.
    Unread(Text, Failure),
    /// It is excluded, or has nothing to do with levels.
    Other(Text),
}

pub(super) struct Levels {
    pub(super) document: Document,
    pub(super) profile: Profile,
    pub(super) findings: Vec<Finding>,
    /// One for each source of the document.
    pub(super) texts: Vec<Text>,
    /// The source that is the open file, as in [`Span::file`].
    pub(super) own: u32,
    /// Only its content suggests that the file is meant for levels.
    pub(super) is_guessed: bool,
}

impl CheckedFile {
    /// Adds a stamp for each other file that the result depends on.
    pub(super) fn of(file: &OpenFile, workspace: &Workspace, encoding: Encoding, stamps: &mut Vec<Stamp>) -> Self {
        let text = file.to_text(encoding);
        let Some(path) = &file.path else { return Self::of_buffer(file, text) };
        if path.ends_with(Config::FILE_NAME) {
            let error = Config::parse(text.content()).err();
            return Self::Config(text, error);
        }
        stamps.extend(config_paths(path).into_iter().map(Stamp::of));
        match Levels::of(file, path, workspace, encoding, stamps) {
            Ok(Some(levels)) => Self::Levels(Box::new(levels)),
            Err(failure) if file.is_sokoban || has_pack_name(path) => Self::Unread(text, failure),
            Ok(None) | Err(_) => Self::Other(text),
        }
    }

    /// A buffer that is no file has no config and no side files.
    fn of_buffer(file: &OpenFile, text: Text) -> Self {
        let profile = Profile::default();
        let name = file.uri.as_ref().split(['?', '#']).next().unwrap_or_default();
        let document = Document::of_text(name, &file.text, &profile.parse_options);
        if !file.is_sokoban && !seems_to_hold_levels(&document) {
            return Self::Other(text);
        }
        let findings = check(&document, &profile.settings);
        Self::Levels(Box::new(Levels {
            document,
            profile,
            findings,
            texts: vec![text],
            own: 0,
            is_guessed: !file.is_sokoban,
        }))
    }

    pub(super) fn text(&self) -> &Text {
        match self {
            Self::Levels(levels) => levels.text(),
            Self::Config(text, _) | Self::Unread(text, _) | Self::Other(text) => text,
        }
    }

    pub(super) fn levels(&self) -> Option<&Levels> {
        if let Self::Levels(levels) = self { Some(levels) } else { None }
    }
}

impl Levels {
    fn of(
        file: &OpenFile,
        path: &Path,
        workspace: &Workspace,
        encoding: Encoding,
        stamps: &mut Vec<Stamp>,
    ) -> Result<Option<Self>, Failure> {
        // A side file belongs to a level only once it is saved.
        if is_side_file(path) && !path.is_file() {
            stamps.push(Stamp::of(path.to_owned()));
            return Ok(None);
        }
        let mut finder = Finder::new(&ConfigChoice::Nearest, Box::new(|_| Ok(())));
        finder.force_exclude = true;
        let Some(input) = finder.only(path)? else { return Ok(None) };
        stamps.extend(input.own_paths().filter(|other| other != path).map(Stamp::of));
        let document = input.load_unsaved(|path| Some(workspace.file_at(path)?.text.as_str()))?;
        let is_guessed = !file.is_sokoban && !input.is_meant_for_levels();
        let is_ours = |document: &Document| match input.role {
            _ if !is_guessed => true,
            // Solidity has the same extension.
            Role::Orphan => {
                lines(document.text()).any(|line| MoveList::new(line).steps().is_ok_and(|steps| !steps.is_empty()))
            }
            _ => seems_to_hold_levels(document),
        };
        let Some(document) = document.filter(is_ours) else { return Ok(None) };
        let settings = &input.profile.settings;
        let findings = match input.role {
            Role::Orphan => Run::orphan(&document, &Linter::new(&document, settings.clone())),
            _ => check(&document, settings),
        };
        let is_own = |source: &Source| Path::new(source.name()) == path;
        let Some(own) = document.sources().iter().position(is_own) else { return Ok(None) };
        let text_of = |source: &Source| match workspace.file_at(Path::new(source.name())) {
            _ if is_own(source) => Some(file.to_text(encoding)),
            Some(open) => Some(open.to_text(encoding)),
            None => {
                Some(Text::new(Url::from_file_path(source.name()).ok()?.as_str().into(), None, source.text(), encoding))
            }
        };
        let texts: Option<Vec<Text>> = document.sources().iter().map(text_of).collect();
        Ok(texts.map(|texts| Self { document, profile: input.profile, findings, texts, own: own as u32, is_guessed }))
    }

    /// The open file.
    pub(super) fn text(&self) -> &Text {
        &self.texts[self.own as usize]
    }

    pub(super) fn level_file(&self) -> &Text {
        &self.texts[0]
    }

    /// Whether the open file is one.
    pub(super) fn is_side_file(&self) -> bool {
        self.own > 0
    }

    pub(super) fn text_of(&self, span: Span) -> &Text {
        self.texts.get(span.file as usize).unwrap_or(self.text())
    }

    /// The level to which `offset` in the open file belongs.
    pub(super) fn level_at(&self, offset: usize) -> Option<Level> {
        let holds = |span: Span| span.file == self.own && (span.start()..=span.end()).contains(&offset);
        if self.is_side_file() {
            return self.document.levels().find(|level| level.moves.iter().any(|list| holds(list.extent)));
        }
        let indices: Vec<usize> = (0..self.document.len()).collect();
        let begun = indices.partition_point(|&index| self.document.level(index).extent.start() <= offset);
        self.document.level_by_number(begun).filter(|level| holds(level.extent))
    }

    /// Where `finding` is shown in the open file, if it is. A level file shows those of its side files at their board.
    pub(super) fn place_of(&self, finding: &Finding) -> Option<Span> {
        let span = finding.problem.span;
        let board = || Some(self.document.level_by_number(finding.level?)?.parsed.map.top());
        if span.file == self.own { Some(span) } else { (!self.is_side_file()).then(|| board().unwrap_or_default()) }
    }
}

/// For a file that may be anything, such as a `.txt` or a `.json`.
fn seems_to_hold_levels(document: &Document) -> bool {
    let needs_option = document.header.faults.iter().any(|fault| matches!(fault.kind, FaultKind::NeedsOption { .. }));
    // A banner of `#` and `*` reads as a board too.
    let has_pieces = |level: Level| level.board().count(|tile| tile.has_player() || tile == Tile::Box) > 0;
    needs_option || document.levels().any(has_pieces)
}
