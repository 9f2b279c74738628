//! `sokotool render`

#[cfg(feature = "images")]
mod images;

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::board::{Case, Outcome, Puzzle, Replay};
use crate::cli::options::{Choices, ReadOptions, one_of};
use crate::cli::selection::{Selection, single_index};
use crate::cli::unused_flags::no_effect;
use crate::cli::{Console, Status};
use crate::files;
use crate::files::Expecting;
use crate::format::Document;
use crate::level::{Level, MoveList};
use crate::lint::{PlayedList, winning_solutions};
use crate::render::{Printer, Svg, Theme, View, numbered_caption};
use crate::report::{Failure, Tone, clean};

pub(super) const THEMES: Choices<Theme> = &[
    (Theme::Ascii, "ascii", "The symbols of XSB"),
    (Theme::Unicode, "unicode", "Blocks and shapes, two columns a cell"),
];

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The level file; `-` is standard input
    file: PathBuf,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to draw [default: from the extension of --output, or else text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<RenderFormat>,
    #[command(flatten)]
    selection: Selection,
    /// Draw the position after these moves; a GIF shows them being played
    #[arg(long, value_name = "LURD")]
    moves: Option<String>,
    /// Like --moves, with the level's stored solution
    #[arg(long, conflicts_with = "moves")]
    solution: bool,
    /// Mark the cells from which a box could reach no goal
    #[arg(long)]
    dead_squares: bool,
    /// The look of text [default: unicode on a terminal, or else ascii]
    #[arg(long, value_name = "THEME", value_parser = one_of(THEMES))]
    theme: Option<Theme>,
    /// Number the rows and columns of text
    #[arg(long)]
    coordinates: bool,
    /// The side of a cell in a picture, from 1 to 256 [default: 32, or less for a large board and on a contact sheet]
    #[arg(long, value_name = "PIXELS", value_parser = parse_cell_size, allow_negative_numbers = true)]
    cell_size: Option<usize>,
    /// The steps a second of a GIF, from 0.1 to 1000 [default: about 8]
    #[arg(long, value_name = "STEPS", value_parser = parse_speed, allow_negative_numbers = true)]
    speed: Option<f64>,
    #[command(flatten)]
    read: ReadOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum RenderFormat {
    /// For a terminal
    #[value(alias = "txt")]
    Text,
    /// One level, or a contact sheet of several
    Svg,
    /// One level, or a contact sheet of several
    Png,
    /// The moves of one level, animated
    Gif,
}

/// A level with the moves that were played on it.
struct Picture {
    number: usize,
    title: String,
    view: View,
    #[cfg(feature = "images")]
    played: Option<(Puzzle, Replay)>,
}

impl Picture {
    /// On a contact sheet.
    fn caption(&self) -> String {
        numbered_caption(self.number, &self.title)
    }
}

enum Stop {
    Failed(Failure),
    /// The moves are malformed or illegal, which is a fault of the input.
    InvalidInput(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    match render(arguments, console) {
        Ok(()) => return Status::Success,
        Err(Stop::Failed(failure)) => console.fail(failure),
        Err(Stop::InvalidInput(failure)) => console.print_error(&failure),
    }
    Status::InvalidInput
}

fn render(arguments: &Arguments, console: &mut Console) -> Result<(), Stop> {
    let output = arguments.output();
    let render_format = arguments.render_format()?;
    arguments.note_unused_flags(render_format, output, console);
    let (input, document) = arguments.read.open(&arguments.file)?;
    if output.is_some_and(|path| input.is_file(path) && !files::is_special(path)) {
        return Err(Failure::at(&input.name, "a picture would replace the pack; name another `--output`").into());
    }
    let indices = arguments.selection.indices(&document)?;
    let is_binary = matches!(render_format, RenderFormat::Png | RenderFormat::Gif);
    if render_format == RenderFormat::Gif || arguments.moves.is_some() {
        single_index(&document, &indices)?;
    }
    if is_binary && output.is_none() && console.to_terminal {
        return Err(Failure::new("a picture cannot be shown here; name a file with `--output`").into());
    }
    let picture = |&index: &usize| arguments.picture(&document, &document.level(index), render_format);
    let pictures = || indices.iter().map(picture).collect::<Result<Vec<_>, _>>();
    let bytes = match render_format {
        RenderFormat::Text => arguments.text(&pictures()?, console).into_bytes(),
        RenderFormat::Svg => arguments.svg(pictures()?, &document).into_bytes(),
        RenderFormat::Png | RenderFormat::Gif => arguments.image(&document, &indices, render_format)?,
    };
    console.write_output(output, &bytes, Expecting::Anything)?;
    Ok(())
}

impl Arguments {
    /// `None` for standard output.
    fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn render_format(&self) -> Result<RenderFormat, Failure> {
        let by_extension = |path: &Path| RenderFormat::from_str(&path.extension()?.to_string_lossy(), true).ok();
        self.to.or(self.output().map_or(Some(RenderFormat::Text), by_extension)).ok_or_else(|| {
            Failure::new("name what to draw with `--to`, or give `--output` the extension .svg, .png, .gif or .txt")
        })
    }

    fn note_unused_flags(&self, render_format: RenderFormat, output: Option<&Path>, console: &mut Console) {
        let is_image = render_format != RenderFormat::Text;
        if is_image && self.theme.is_some() {
            console.note(&no_effect("theme", "on a picture"));
        }
        if is_image && self.coordinates {
            console.note(&no_effect("coordinates", "on a picture"));
        }
        if !is_image && self.cell_size.is_some() {
            console.note(&no_effect("cell-size", "on text"));
        }
        if render_format != RenderFormat::Gif && self.speed.is_some() {
            console.note(&no_effect("speed", "on anything but a GIF"));
        }
        if !is_image && output.is_some() && console.forces_color {
            console.note(&no_effect("color", "on the text that `--output` writes"));
        }
    }

    fn picture(&self, document: &Document, level: &Level, render_format: RenderFormat) -> Result<Picture, Stop> {
        if level.is_variant() || level.board().height() == 0 {
            return Err(level_failure(document, level, "it cannot be drawn; `sokotool check` shows why").into());
        }
        let title =
            level.title().map_or_else(|| format!("Level {}", level.number()), |title| clean(title).into_owned());
        let mut view = View::of(level.board());
        view.dead_squares = self.dead_squares;
        let needs_moves = self.moves.is_some() || self.solution || render_format == RenderFormat::Gif;
        let played = if needs_moves { Some(self.play(document, level)?) } else { None };
        if let Some((_, replay)) = &played
            && render_format != RenderFormat::Gif
        {
            view.board = replay.position().board();
        }
        Ok(Picture {
            number: level.number(),
            title,
            view,
            #[cfg(feature = "images")]
            played,
        })
    }

    /// Plays `--moves`, which must be legal, or else a stored solution, which must win.
    fn play(&self, document: &Document, level: &Level) -> Result<(Puzzle, Replay), Stop> {
        const NO_SOLUTION: &str = "it has no stored solution; give `--moves`, or run `sokotool solve --write`";
        let failure = |what: &str| level_failure(document, level, what);
        let puzzle =
            level.puzzle().map_err(|why| Stop::InvalidInput(failure(&format!("it cannot be played: {why}"))))?;
        let given = self.moves.as_deref().map(MoveList::new);
        let played = match &given {
            Some(list) => PlayedList::of(list, Some(&puzzle), Case::Advice),
            None => stored_solution(level, &puzzle).ok_or_else(|| failure(NO_SOLUTION))?,
        };
        let why = played.failure().map_or(String::new(), |problem| problem.message);
        let is_usable = |replay: &Replay| {
            replay.outcome() == Outcome::Solved || given.is_some() && replay.outcome() == Outcome::Unsolved
        };
        let replay = played.replay.filter(is_usable).ok_or_else(|| Stop::InvalidInput(failure(&why)))?;
        Ok((puzzle, replay))
    }

    fn text(&self, pictures: &[Picture], console: &Console) -> String {
        let to_stdout = self.output().is_none();
        let theme = self.theme.unwrap_or(if to_stdout && console.to_terminal { Theme::Unicode } else { Theme::Ascii });
        let palette = if to_stdout { console.palette } else { Default::default() };
        let printer = Printer { theme, colored: palette.colored, coordinates: self.coordinates };
        if let [picture] = pictures {
            return printer.draw(&picture.view);
        }
        let with_heading = |picture: &Picture| {
            let heading = palette.paint(Tone::Strong, format_args!("; {}", picture.title));
            format!("{heading}\n{}", printer.draw(&picture.view))
        };
        pictures.iter().map(with_heading).collect::<Vec<_>>().join("\n")
    }

    fn svg(&self, pictures: Vec<Picture>, document: &Document) -> String {
        let is_sheet = pictures.len() != 1;
        let titled = |picture: Picture| {
            let title = if is_sheet { picture.caption() } else { picture.title };
            Svg::of_view(picture.view).with_title(title)
        };
        match &pictures.into_iter().map(titled).collect::<Vec<_>>()[..] {
            [picture] => picture.to_document(self.cell_size),
            pictures => Svg::sheet(&heading(document), pictures, self.cell_size),
        }
    }

    #[cfg(not(feature = "images"))]
    fn image(&self, _: &Document, _: &[usize], _: RenderFormat) -> Result<Vec<u8>, Stop> {
        Err(Failure::new("this sokotool was built without the feature `images`, and draws only text and SVG").into())
    }
}

fn level_failure(document: &Document, level: &Level, what: &str) -> Failure {
    Failure::at(document.name(), format!("level {}: {what}", level.number()))
}

/// The first stored solution that wins or, if none does, the first of all.
fn stored_solution<'a>(level: &'a Level, puzzle: &Puzzle) -> Option<PlayedList<'a>> {
    let first = || level.solutions().next().map(|list| PlayedList::of(list, Some(puzzle), Case::Advice));
    winning_solutions(level, puzzle).next().or_else(first)
}

/// Of a contact sheet.
fn heading(document: &Document) -> String {
    let name = Path::new(document.name()).file_stem().unwrap_or_default().to_string_lossy();
    clean(document.metadata().title().unwrap_or(&name)).into_owned()
}

fn parse_cell_size(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|size| (1..=256).contains(size)).ok_or("give a whole number of pixels from 1 to 256")
}

fn parse_speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed| (0.1..=1000.0).contains(speed));
    speed.ok_or("give a number of steps a second from 0.1 to 1000")
}
