//! `sokotool play`

use std::cell::OnceCell;
use std::io::{self, BufRead, IsTerminal};
use std::time::{Duration, Instant};

use super::render::THEMES;
use crate::cli::limits::LimitArguments;
use crate::cli::options::{PathArguments, one_of};
use crate::cli::selection::Selector;
use crate::cli::{Console, Status, limits};
use crate::files::{Input, ProgressFile, file_failure, nothing_found};
use crate::render::Theme;
use crate::report::Failure;
use crate::session::Playlist;
use crate::tui;
use crate::tui::Appearance;
use crate::tui::play::Play;

const PATHS_HELP: &str = "Packs, or folders with one level a file [default: the built-in starter pack]";

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help(PATHS_HELP)))]
pub(in crate::cli) struct Arguments {
    /// The level to begin with, by number or title [default: where you left off]
    #[arg(long, short, value_name = "LEVEL")]
    level: Option<Selector>,
    /// The look of the board [default: unicode, or ascii when reading lines]
    #[arg(long, value_name = "THEME", value_parser = one_of(THEMES))]
    theme: Option<Theme>,
    /// Watch a stored or found solution of each level
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    path_arguments: PathArguments,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let played = play(arguments, console);
    console.ok_or_report(played);
    Status::Success
}

pub(in crate::cli) fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub(in crate::cli) fn terminal_failure(error: &io::Error) -> Failure {
    Failure::io("terminal", "use it", error)
}

fn play(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let (playlist, inputs) = load(&arguments.path_arguments, console);
    if !console.failures.is_empty() {
        return Ok(());
    }
    if playlist.is_empty() {
        return Err(nothing_found());
    }
    let full_screen = has_terminal();
    let progress_file = ProgressFile::of_user();
    let index = match &arguments.level {
        Some(selector) => select(&playlist, selector)?,
        None if full_screen && !arguments.watch => playlist.next_to_play(progress_file.progress()),
        None => 0,
    };
    if arguments.watch && !full_screen {
        let message = "`--watch` needs a terminal; `sokotool replay --trace` prints a solution push by push";
        return Err(Failure::new(message));
    }
    let theme = arguments.theme.unwrap_or(if full_screen { Theme::Unicode } else { Theme::Ascii });
    let appearance = Appearance { theme, colored: console.palette.colored, coordinates: false };
    let search = arguments.limits.single_search(&inputs.last().map(|input| input.profile.clone()).unwrap_or_default());
    let mut play = Play::new(playlist, inputs, progress_file, appearance, search, index);
    let result = if full_screen {
        limits::catch_interruption();
        play.begin(arguments.watch);
        tui::run(&mut play, limits::interruption())
    } else {
        play_by_lines(&mut play, console)
    };
    play.save();
    result.map_err(|error| terminal_failure(&error))
}

/// The playlist, and the file of each of its packs.
fn load(sources: &PathArguments, console: &mut Console) -> (Playlist, Vec<Input>) {
    if !sources.names_any() {
        return (Playlist::starter(), Vec::new());
    }
    let mut playlist = Playlist::default();
    let mut inputs = Vec::new();
    for input in sources.find_packs(console, |_| {}) {
        let Some(document) = console.ok_or_report(input.load()).flatten() else { continue };
        if let Some(failure) = file_failure(&document) {
            console.fail(failure);
        }
        playlist.add(document);
        inputs.push(input);
    }
    (playlist, inputs)
}

/// The index of the first level that `selector` names.
fn select(playlist: &Playlist, selector: &Selector) -> Result<usize, Failure> {
    let titles = OnceCell::<Vec<_>>::new();
    let title = |index| Some(playlist.title(index).unwrap_or_default());
    let titles = || titles.get_or_init(|| (0..playlist.len()).map(title).collect()).as_slice();
    Ok(selector.among(playlist.len(), titles).map_err(Failure::new)?[0])
}

fn play_by_lines(play: &mut Play, console: &mut Console) -> io::Result<()> {
    console.out += &play.greeting();
    console.flush();
    let mut last = Instant::now();
    for line in io::stdin().lock().split(b'\n') {
        let (answer, flow) = play.answer(&String::from_utf8_lossy(&line?));
        console.out += &answer;
        console.flush();
        if flow == tui::Flow::Quit {
            break;
        }
        // Saves after a pause: a person may never end the input, while a script's lines come too fast to save each.
        if std::mem::replace(&mut last, Instant::now()).elapsed() > Duration::from_millis(200) {
            play.save();
        }
    }
    Ok(())
}
