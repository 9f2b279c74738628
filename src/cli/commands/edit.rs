//! `sokotool edit`

use std::path::{Path, PathBuf};

use super::play::{has_terminal, terminal_failure};
use super::render::THEMES;
use crate::cli::limits::LimitArguments;
use crate::cli::options::{ReadOptions, one_of};
use crate::cli::selection::{Selection, single_index};
use crate::cli::{Console, Status, limits};
use crate::files::{DraftFile, Input, Role, file_failure};
use crate::format::{Document, Kind};
use crate::render::Theme;
use crate::report::Failure;
use crate::session::{Draft, Edit};
use crate::tui;
use crate::tui::Appearance;
use crate::tui::edit::Editor;

#[derive(clap::Args)]
#[command(mut_arg("selectors", |level| level.help("The level to begin with, by number or title")))]
pub(in crate::cli) struct Arguments {
    /// The pack to edit; a new name starts a new pack, in the format of its extension
    file: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// The look of the board
    #[arg(long, value_name = "THEME", default_value = "ascii", value_parser = one_of(THEMES))]
    theme: Theme,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    read: ReadOptions,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let edited = edit(arguments, console);
    console.ok_or_report(edited);
    Status::Success
}

fn edit(arguments: &Arguments, console: &Console) -> Result<(), Failure> {
    if !has_terminal() || arguments.file.as_os_str() == "-" {
        return Err(Failure::new("`edit` needs a terminal and a file"));
    }
    let mut editor = open_editor(arguments, console)?;
    limits::catch_interruption();
    let result = tui::run(&mut editor, limits::interruption()).map_err(|error| terminal_failure(&error));
    let was_stopped = result.is_err() || limits::interruption().is_cancelled();
    if was_stopped && let Some(rescue) = editor.rescue() {
        return Err(Failure::new(format!("the editor was stopped with unsaved work. {rescue}")));
    }
    result
}

fn open_editor(arguments: &Arguments, console: &Console) -> Result<Editor, Failure> {
    let Arguments { file, selection, theme, limits, read } = arguments;
    let input = read.finder(|_| {}).input(file, Role::Levels)?;
    let exists = file.exists();
    let document = load(&input, exists)?;
    if !exists && is_in_missing_folder(file) {
        return Err(Failure::at(&input.name, "its folder does not exist"));
    }
    let index = if selection.is_given() { single_index(&document, &selection.indices(&document)?)? } else { 0 };
    let search = limits.single_search(&input.profile);
    let settings = input.profile.settings.clone();
    let file = DraftFile::new(input, &document, exists);
    let mut draft = Draft::new(document, settings);
    draft.apply(Edit::GoToLevel(index)).map_err(|error| Failure::at(file.name(), error.to_string()))?;
    let appearance = Appearance { theme: *theme, colored: console.palette.colored, coordinates: true };
    Ok(Editor::new(draft, file, appearance, search))
}

/// The pack in the file, if it can be edited. A new or blank file gives one without levels.
fn load(input: &Input, exists: bool) -> Result<Document, Failure> {
    let loaded = if exists { input.check_writable().and_then(|()| input.load_alone())? } else { None };
    let document = loaded.unwrap_or_else(|| Document::read(&input.name, Vec::new(), &input.profile.parse_options));
    // A file that is too large, or is no text, also has an empty source.
    let is_unread = input.size > 0 && document.source().text().is_empty();
    let is_blank = document.source().bytes().trim_ascii().is_empty() && !is_unread;
    if !is_blank && let Some(failure) = file_failure(&document) {
        return Err(failure);
    }
    if !matches!(document.kind, Kind::Pack(_)) {
        return Err(Failure::at(&input.name, "its boards are inside source code; convert it first"));
    }
    Ok(document)
}

fn is_in_missing_folder(file: &Path) -> bool {
    file.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
}
