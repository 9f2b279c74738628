//! `sokotool play`

use std::io::{self, BufRead, IsTerminal};
use std::time::{Duration, Instant};

use crate::cli::limits::Limits;
use crate::cli::options::{Sources, file_failure};
use crate::cli::selection::Selector;
use crate::cli::{Console, Verdict, limits};
use crate::files::Progress;
use crate::render::Theme;
use crate::report::Failure;
use crate::solve::Search;
use crate::tui;
use crate::tui::Looks;
use crate::tui::play::{Play, Shelf};

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help("Packs, or folders with one level a file [default: the built-in starter pack]")))]
pub(in crate::cli) struct Arguments {
    /// The level to begin with, by number or title [default: where you left off]
    #[arg(long, short, value_name = "LEVEL")]
    level: Option<Selector>,
    /// The look of the board [default: unicode, or ascii when reading lines]
    #[arg(long, value_name = "THEME")]
    theme: Option<Theme>,
    /// Watch a stored or found solution of each level
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    sources: Sources,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Verdict {
    let played = play(arguments, console);
    console.accept(played);
    Verdict::Fine
}

pub(in crate::cli) fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub(in crate::cli) fn terminal_failure(error: &io::Error) -> Failure {
    Failure::io("terminal", "use it", error)
}

fn play(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let (shelf, search) = shelf(arguments, console);
    if shelf.len() == 0 || !console.failures.is_empty() {
        return if console.failures.is_empty() { Err(crate::cli::options::nothing_found()) } else { Ok(()) };
    }
    let (progress, full_screen) = (Progress::of_user(), has_terminal());
    let titles = std::cell::OnceCell::new();
    let titles = || {
        &titles
            .get_or_init(|| Vec::from_iter((0..shelf.len()).map(|index| Some(shelf.title(index, &shelf.level(index))))))
            [..]
    };
    let index = match &arguments.level {
        Some(selector) => selector.among(shelf.len(), titles).map_err(Failure::new)?[0],
        None if full_screen && !arguments.watch => Play::where_to_go_on(&shelf, &progress),
        None => 0,
    };
    let theme = arguments.theme.unwrap_or(if full_screen { Theme::Unicode } else { Theme::Ascii });
    let mut play = Play::new(
        shelf,
        progress,
        Looks { theme, colored: console.palette.colored, coordinates: false },
        search,
        index,
    );
    let result = if full_screen {
        limits::catch_interruption();
        play.begin(arguments.watch);
        tui::run(&mut play, limits::interruption())
    } else if arguments.watch {
        return Err(Failure::new(
            "`--watch` needs a terminal; `sokotool replay --trace` prints a solution push by push",
        ));
    } else {
        by_lines(&mut play, console)
    };
    play.save();
    result.map_err(|error| terminal_failure(&error))
}

fn shelf(arguments: &Arguments, console: &mut Console) -> (Shelf, Search) {
    let mut search = arguments.limits.alone(&Default::default());
    if !arguments.sources.names_any() {
        return (Shelf::starter(), search);
    }
    let mut shelf = Shelf::default();
    for input in arguments.sources.find_packs(console, |_| {}) {
        let Some(document) = console.accept(input.load()).flatten() else { continue };
        file_failure(&document).into_iter().for_each(|failure| console.fail(failure));
        search = arguments.limits.alone(&input.profile);
        shelf.add(document, Some(input));
    }
    (shelf, search)
}

fn by_lines(play: &mut Play, console: &mut Console) -> io::Result<()> {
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
        // A person may never send the end of the input; a script's lines come too fast to save each.
        if std::mem::replace(&mut last, Instant::now()).elapsed() > Duration::from_millis(200) {
            play.save();
        }
    }
    Ok(())
}
