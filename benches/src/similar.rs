//! `similar-level`: how many disguised copies it traces, how many unrelated levels it flags, and its time.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fastrand::Rng;
use sokotool::{Board, Level, Symmetry};

use crate::levels;
use crate::measure::{run_expecting, side_by_side};

#[derive(clap::Args)]
pub struct Arguments {
    /// The packs that are copied
    #[arg(long, required = true, num_args = 1..)]
    originals: Vec<PathBuf>,
    /// Packs by other authors
    #[arg(long, required = true, num_args = 1..)]
    unrelated: Vec<PathBuf>,
    /// Packs for the timing, of which the first 40,000 levels are taken
    #[arg(long, required = true, num_args = 1..)]
    library: Vec<PathBuf>,
}

const SEED: u64 = 1;
const LIBRARY_LEVELS: usize = 40_000;
const QUERIES: usize = 100;

/// A copy with one floor made wall, one wall made floor, a thicker wall on one side, and a turn.
fn disguised(board: &Board, rng: &mut Rng) -> Result<Board> {
    let padded = |row: &String| format!("{row:0$}", board.width()).into_bytes();
    let mut rows: Vec<Vec<u8>> = board.rows().iter().map(padded).collect();
    let inside = area(&rows);
    let mut floors: Vec<_> = inside.iter().copied().filter(|&(row, column)| rows[row][column] == b' ').collect();
    let mut walls: Vec<_> = inside.iter().flat_map(|&cell| neighbours(cell)).collect();
    walls.retain(|&(row, column)| rows.get(row).and_then(|row| row.get(column)) == Some(&b'#'));
    // Each change must alter the area by its own cell alone.
    for (cells, symbol, growth) in [(&mut floors, b'#', -1), (&mut walls, b' ', 1)] {
        rng.shuffle(cells);
        let wanted = area(&rows).len().saturating_add_signed(growth);
        let changed = |&(row, column): &(usize, usize)| {
            let mut changed = rows.clone();
            changed[row][column] = symbol;
            changed
        };
        let is_on_rim = |&&(row, column): &&(usize, usize)| {
            row == 0 || column == 0 || row + 1 == board.height() || column + 1 == board.width()
        };
        let mut candidates = cells.iter().filter(|cell| !is_on_rim(cell)).map(changed);
        rows = candidates.find(|changed| area(changed).len() == wanted).unwrap_or(rows);
    }
    rows.insert(0, vec![b'#'; board.width()]);
    let copy: Board = String::from_utf8(rows.join(&b'\n'))?.parse()?;
    Ok(Symmetry::all()[rng.usize(..8)].apply_to_board(&copy))
}

fn neighbours((row, column): (usize, usize)) -> [(usize, usize); 4] {
    [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)]
}

/// The cells that the player could reach without the boxes.
fn area(rows: &[Vec<u8>]) -> Vec<(usize, usize)> {
    let mut rows = rows.to_vec();
    let player = |(row, cells): (usize, &Vec<u8>)| Some((row, cells.iter().position(|cell| b"@+".contains(cell))?));
    let mut waiting: Vec<_> = rows.iter().enumerate().filter_map(player).collect();
    let mut reached = Vec::new();
    while let Some((row, column)) = waiting.pop() {
        if let Some(cell) = rows.get_mut(row).and_then(|row| row.get_mut(column)).filter(|cell| **cell != b'#') {
            *cell = b'#';
            reached.push((row, column));
            waiting.extend(neighbours((row, column)));
        }
    }
    reached
}

fn compare(sokotool: &Path, scratch: &Path) -> Command {
    let mut command = Command::new(sokotool);
    command.current_dir(scratch).args(["check", "mine.xsb", "--against", "published.xsb"]);
    command.args(["--extend-select", "similar-level"]);
    command
}

/// For each of `mine` that is called a copy of a published level, the index of that.
fn traced(sokotool: &Path, mine: &[Board], published: &[Level], scratch: &Path) -> Result<HashMap<usize, usize>> {
    levels::write(&scratch.join("mine.xsb"), mine)?;
    levels::write(&scratch.join("published.xsb"), published.iter().map(Level::board))?;
    let next_line = |line: &mut usize, level: &Level| Some(std::mem::replace(line, *line + level.board().height() + 1));
    let first_lines: Vec<usize> = published.iter().scan(1, next_line).collect();
    let mut originals = HashMap::new();
    for finding in levels::report(&mut compare(sokotool, scratch))? {
        let closest = &finding["related"][0];
        if closest["path"] == "published.xsb" {
            let line = closest["line"].as_u64().context("no line")? as usize;
            let level = finding["level"].as_u64().context("no level")? as usize;
            originals.insert(level - 1, first_lines.partition_point(|&first| first <= line) - 1);
        }
    }
    Ok(originals)
}

pub fn run(sokotool: &Path, arguments: &Arguments, scratch: &Path) -> Result<()> {
    let mut rng = Rng::with_seed(SEED);
    let mut copies_of =
        |levels: &[Level]| levels.iter().map(|level| disguised(level.board(), &mut rng)).collect::<Result<Vec<_>>>();
    let share = |part: usize, whole: usize| format!("{part} of {whole}, {:.1}%", 100.0 * part as f64 / whole as f64);
    println!("| Work | Result |\n|---|---|");

    let originals = levels::read(&arguments.originals)?;
    let found = traced(sokotool, &copies_of(&originals)?, &originals, scratch)?;
    let right = found.iter().filter(|(copy, original)| copy == original).count();
    println!("| Copies traced to their original | {} |", share(right, originals.len()));
    let unrelated: Vec<Board> = levels::read(&arguments.unrelated)?.iter().map(|level| level.board().clone()).collect();
    let flagged = traced(sokotool, &unrelated, &originals, scratch)?.len();
    println!("| Unrelated levels flagged | {} |", share(flagged, unrelated.len()));

    let mut library = levels::read(&arguments.library)?;
    library.truncate(LIBRARY_LEVELS);
    let queries = copies_of(library.get(..QUERIES).context("the library is too small")?)?;
    traced(sokotool, &queries, &library, scratch)?;
    let seconds = |command: &mut Command, code| {
        Ok(run_expecting(command.args(["--isolated", "--jobs", "1"]), scratch, code)?.seconds)
    };
    let (against, plain) = side_by_side(
        || seconds(&mut compare(sokotool, scratch), 1),
        || seconds(Command::new(sokotool).arg("check").arg(scratch.join("published.xsb")), 0),
    )?;
    let ratio = against / plain;
    println!(
        "| {QUERIES} levels against {}, beside `check` of those | {against:.3} s and {plain:.3} s: {ratio:.1} times as long |",
        library.len()
    );
    Ok(())
}
