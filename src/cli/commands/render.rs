//! `sokotool render`

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::board::{Case, Outcome, Puzzle, Replay};
use crate::cli::options::ReadOptions;
use crate::cli::selection::{Selection, only};
use crate::cli::unused_flags::no_effect;
use crate::cli::{Console, Verdict};
use crate::files;
use crate::files::Expecting;
use crate::format::Document;
use crate::level::{Level, MoveList};
use crate::lint::Played;
use crate::render::{Pen, Theme, View, svg};
use crate::report::{Failure, Tone, clean};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The level file; `-` is standard input
    file: PathBuf,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to draw [default: from the extension of --output, or else text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Medium>,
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
    #[arg(long, value_name = "THEME")]
    theme: Option<Theme>,
    /// Number the rows and columns of text
    #[arg(long)]
    coordinates: bool,
    #[command(flatten)]
    read: ReadOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Medium {
    /// For a terminal
    #[value(alias = "txt")]
    Text,
    /// One level, or a contact sheet of several
    Svg,
    /// One level
    Png,
    /// The moves of one level, animated
    Gif,
}

/// A level with the moves that were played on it.
struct Scene {
    picture: svg::Titled,
    played: Option<(Puzzle, Replay)>,
}

enum Stop {
    Failed(Failure),
    /// The moves are malformed or illegal, which is a fault of the input.
    Wrong(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Verdict {
    match render(arguments, console) {
        Ok(()) => return Verdict::Fine,
        Err(Stop::Failed(failure)) => console.fail(failure),
        Err(Stop::Wrong(failure)) => console.complain(&failure),
    }
    Verdict::Wrong
}

fn render(arguments: &Arguments, console: &mut Console) -> Result<(), Stop> {
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    let by_name = |path: &Path| Medium::from_str(&path.extension()?.to_string_lossy(), true).ok();
    let medium = arguments.to.or(output.map_or(Some(Medium::Text), by_name));
    let medium = medium.ok_or_else(|| {
        Failure::new("name what to draw with `--to`, or give `--output` the extension .svg, .png, .gif or .txt")
    })?;
    arguments.note_unused_flags(medium, output, console);
    let (input, document) = arguments.read.open(&arguments.file)?;
    if output.is_some_and(|path| input.is_file(path) && !files::is_special(path)) {
        return Err(Failure::at(&input.name, "a picture would replace the pack; name another `--output`").into());
    }
    let indices = arguments.selection.indices(&document)?;
    let is_binary = matches!(medium, Medium::Png | Medium::Gif);
    if is_binary || arguments.moves.is_some() {
        only(&document, &indices)?;
    }
    if is_binary && output.is_none() && console.to_terminal {
        return Err(Failure::new("a picture cannot be shown here; name a file with `--output`").into());
    }
    let mut scenes = indices
        .iter()
        .map(|&index| arguments.scene(&document, &document.level(index), medium))
        .collect::<Result<Vec<_>, _>>()?;
    let bytes = match medium {
        Medium::Text => {
            let to_terminal = output.is_none() && console.to_terminal;
            let theme = arguments.theme.unwrap_or(if to_terminal { Theme::Unicode } else { Theme::Ascii });
            let palette = if output.is_none() { console.palette } else { Default::default() };
            let pen = Pen { theme, colored: palette.colored, coordinates: arguments.coordinates };
            let heading = |scene: &Scene| {
                if indices.len() > 1 {
                    palette.paint(Tone::Strong, format_args!("; {}", scene.picture.title)) + "\n"
                } else {
                    String::new()
                }
            };
            Vec::from_iter(scenes.iter().map(|scene| heading(scene) + &pen.draw(&scene.picture.view)))
                .join("\n")
                .into_bytes()
        }
        Medium::Svg if scenes.len() == 1 => svg::level(&scenes[0].picture).into_bytes(),
        Medium::Svg => {
            let name = Path::new(document.name()).file_stem().unwrap_or_default().to_string_lossy();
            svg::sheet(
                &clean(document.metadata().title().unwrap_or(&name)),
                &Vec::from_iter(scenes.into_iter().map(|scene| scene.picture)),
            )
            .into_bytes()
        }
        Medium::Png | Medium::Gif => image(scenes.swap_remove(0), medium)?,
    };
    console.deliver(output, &bytes, Expecting::Anything)?;
    Ok(())
}

impl Arguments {
    fn note_unused_flags(&self, medium: Medium, output: Option<&Path>, console: &mut Console) {
        let is_picture = medium != Medium::Text;
        if is_picture && self.theme.is_some() {
            console.note(&no_effect("theme", "on a picture"));
        }
        if is_picture && self.coordinates {
            console.note(&no_effect("coordinates", "on a picture"));
        }
        if !is_picture && output.is_some() && console.forces_color {
            console.note(&no_effect("color", "on the text that `--output` writes"));
        }
    }

    fn scene(&self, document: &Document, level: &Level, medium: Medium) -> Result<Scene, Stop> {
        let failure = |what: &str| Failure::at(document.name(), format!("level {}: {what}", level.number()));
        if level.is_variant() || level.board().height() == 0 {
            return Err(failure("it cannot be drawn; `sokotool check` shows why").into());
        }
        let title =
            level.title().map_or_else(|| format!("Level {}", level.number()), |title| clean(title).into_owned());
        let mut view = View::of(level.board());
        view.dead_squares = self.dead_squares;
        if self.moves.is_none() && !self.solution && medium != Medium::Gif {
            return Ok(Scene { picture: svg::Titled { title, view }, played: None });
        }
        let puzzle = level.puzzle().map_err(|why| Stop::Wrong(failure(&format!("it cannot be played: {why}"))))?;
        let given = self.moves.as_deref().map(MoveList::new);
        let mut stored = level.solutions().map(|list| Played::of(list, Some(&puzzle), Case::Advice));
        let played = match &given {
            Some(list) => Played::of(list, Some(&puzzle), Case::Advice),
            None => {
                let first = stored.next().ok_or_else(|| {
                    failure("it has no stored solution; give `--moves`, or run `sokotool solve --write`")
                })?;
                if first.wins() { first } else { stored.find(Played::wins).unwrap_or(first) }
            }
        };
        let why = played.failure().map_or(String::new(), |problem| problem.message);
        let usable = |replay: &Replay| {
            replay.outcome() == Outcome::Solved || given.is_some() && replay.outcome() == Outcome::Unsolved
        };
        let replay = played.replay.filter(usable).ok_or_else(|| Stop::Wrong(failure(&why)))?;
        if medium != Medium::Gif {
            view.board = replay.position().board();
        }
        Ok(Scene { picture: svg::Titled { title, view }, played: Some((puzzle, replay)) })
    }
}

#[cfg(feature = "images")]
fn image(Scene { picture, played }: Scene, medium: Medium) -> Result<Vec<u8>, Failure> {
    use crate::render::{animation, raster};
    let bytes = match played.filter(|_| medium == Medium::Gif) {
        Some((puzzle, replay)) => animation::gif(picture.view, puzzle.start(), replay.steps()),
        None => raster::png(&picture.view),
    };
    bytes.ok_or_else(|| Failure::new("the picture could not be encoded"))
}

#[cfg(not(feature = "images"))]
fn image(_: Scene, _: Medium) -> Result<Vec<u8>, Failure> {
    Err(Failure::new("this sokotool was built without the feature `images`, and draws only text and SVG"))
}
