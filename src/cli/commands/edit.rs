//! `sokotool edit`

use std::path::PathBuf;

use super::play::{has_terminal, terminal_failure};
use crate::cli::limits::Limits;
use crate::cli::options::{ReadOptions, file_failure};
use crate::cli::selection::{Selection, only};
use crate::cli::{Console, Verdict, limits};
use crate::files::Role;
use crate::format::{Document, Kind};
use crate::render::Theme;
use crate::report::Failure;
use crate::tui;
use crate::tui::Looks;
use crate::tui::edit::{Draft, Editor};

#[derive(clap::Args)]
#[command(mut_arg("selectors", |level| level.help("The level to begin with, by number or title")))]
pub(in crate::cli) struct Arguments {
    /// The pack to edit; a new name starts a new pack, in the format of its extension
    file: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// The look of the board
    #[arg(long, value_name = "THEME", default_value = "ascii")]
    theme: Theme,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    read: ReadOptions,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Verdict {
    let edited = edit(arguments, console);
    console.accept(edited);
    Verdict::Fine
}

fn edit(Arguments { file, selection, theme, limits, read }: &Arguments, console: &Console) -> Result<(), Failure> {
    if !has_terminal() || file.as_os_str() == "-" {
        return Err(Failure::new("`edit` needs a terminal and a file"));
    }
    let (input, exists) = (read.finder(|_| {}).input(file, Role::Levels)?, file.exists());
    let document = if exists { input.check_writable().and_then(|()| input.load_alone())? } else { None };
    let document = document.unwrap_or_else(|| Document::read(&input.name, Vec::new(), &input.profile.parse_options));
    if let Some(failure) = file_failure(&document).filter(|_| {
        !document.source().bytes().trim_ascii().is_empty()
            || exists && input.size > 0 && document.source().text().is_empty()
    }) {
        return Err(failure);
    } else if !matches!(document.kind, Kind::Pack(_)) {
        return Err(Failure::at(&input.name, "its boards are inside source code; convert it first"));
    } else if !exists && file.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        return Err(Failure::at(&input.name, "its folder does not exist"));
    }
    let index = if selection.is_given() { only(&document, &selection.indices(&document)?)? } else { 0 };
    let (looks, search) =
        (Looks { theme: *theme, colored: console.palette.colored, coordinates: true }, limits.alone(&input.profile));
    limits::catch_interruption();
    let mut editor = Editor::new(Draft::new(input, document, exists, index), looks, search);
    let ended = tui::run(&mut editor, limits::interruption()).map_err(|error| terminal_failure(&error));
    if (ended.is_err() || limits::interruption().is_cancelled()) && editor.draft().is_changed() {
        return Err(Failure::new(format!("the editor was stopped with unsaved work. {}", editor.draft().rescue())));
    }
    ended
}
