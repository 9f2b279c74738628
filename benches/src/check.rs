//! `check` and `replay`. sokotool is timed as a whole process, and the peer only inside its calls.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use soukoban::deadlock::{compute_static_deadlocks, is_freeze_deadlock};
use soukoban::direction::Direction;
use soukoban::prelude::{FxHashSet, Level};

use crate::measure::{run_expecting, side_by_side};

pub fn run(sokotool: &Path, boxoban: &Path, scratch: &Path) -> Result<()> {
    let file = |name: &str, text: &str| fs::write(scratch.join(name), text).map(|()| scratch.join(name));
    let check = |path: &Path, jobs: &str, code| {
        run_expecting(Command::new(sokotool).args(["check", "--isolated", "--jobs", jobs]).arg(path), scratch, code)
    };
    let row = |work: &str, (ours, other): (f64, f64), ratio: f64, meaning: &str| {
        println!("| {work} | {ours:.3} s | {other:.3} s | {ratio:.1} {meaning} |")
    };
    let packs = packs_in(boxoban)?.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    ensure!(packs.len() >= 1000, "{} does not hold all of Boxoban", boxoban.display());
    println!("| Work | sokotool | Compared with | Ratio |\n|---|---|---|---|");

    let sample = packs[..100].concat();
    let sample_path = file("sample.txt", &sample)?;
    let times = side_by_side(|| Ok(check(&sample_path, "1", 0)?.seconds), || peer_check(&sample))?;
    row("`check`, 100 Boxoban files, beside soukoban", times, times.1 / times.0, "times as fast");

    // The box goes round a square. No step goes straight back, which the peer would take for an undo.
    let board = "#######\n#     #\n#@*   #\n#     #\n#     #\n#     #\n#######\n";
    let moves = "RurDrdLdlUlu".repeat(833_334);
    let board_path = file("round.xsb", board)?;
    let moves_path = file("round.moves", &moves)?;
    let replay = || {
        Ok(run_expecting(
            Command::new(sokotool).arg("replay").arg(&board_path).arg("--moves-file").arg(&moves_path),
            scratch,
            0,
        )?
        .seconds)
    };
    let times = side_by_side(replay, || peer_replay(board, &moves))?;
    row("`replay`, 10 million moves, beside soukoban", times, times.1 / times.0, "times as fast");

    let whole = file("whole.txt", &packs.concat())?;
    for (name, path) in [("all of Boxoban", boxoban), ("Boxoban as one file", &whole)] {
        let times = side_by_side(|| Ok(check(path, "2", 0)?.seconds), || Ok(check(path, "1", 0)?.seconds))?;
        row(&format!("`check`, {name}, two cores beside one"), times, times.1 / times.0, "times as fast");
    }
    let faulty = |count: usize| "#####\n#@$ #\n#####\n\n".repeat(count);
    let growth = [
        ("levels", packs[..1000].concat(), sample.clone(), 0),
        ("board area", pillared_room(1000), pillared_room(316), 0),
        ("findings", faulty(300_000), faulty(30_000), 1),
    ];
    for (what, large, small, code) in growth {
        let large = file("large.txt", &large)?;
        let small = file("small.txt", &small)?;
        let times = side_by_side(|| Ok(check(&large, "1", code)?.seconds), || Ok(check(&small, "1", code)?.seconds))?;
        row(&format!("`check`, ten times the {what}"), times, times.0 / times.1, "times as long");
    }
    let size = fs::metadata(&whole)?.len() >> 20;
    println!(
        "\nPeak memory: {:.0} MiB for all of Boxoban, {:.0} MiB for it as one file of {size} MiB.",
        check(boxoban, "2", 0)?.peak_mib,
        check(&whole, "2", 0)?.peak_mib
    );
    Ok(())
}

fn packs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut packs = Vec::new();
    for path in fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path())) {
        match path? {
            path if path.is_dir() => packs.extend(packs_in(&path)?),
            path if path.extension().is_some_and(|ending| ending == "txt") && !path.ends_with("LICENSE.txt") => {
                packs.push(path)
            }
            _ => {}
        }
    }
    packs.sort();
    Ok(packs)
}

/// A square room with pillars, and a box beside a goal in every tenth row.
fn pillared_room(side: usize) -> String {
    let cell = |row: usize, column: usize| match (row, column) {
        _ if row.min(column) == 0 || row.max(column) == side - 1 => '#',
        (1, 1) => '@',
        (_, 2) if row % 10 == 3 => '$',
        (_, 3) if row % 10 == 3 => '.',
        _ if row.is_multiple_of(10) && column.is_multiple_of(10) => '#',
        _ => ' ',
    };
    (0..side).flat_map(|row| (0..side).map(move |column| cell(row, column)).chain(['\n'])).collect()
}

fn peer_check(text: &str) -> Result<f64> {
    let began = Instant::now();
    for level in Level::load_from_str(text) {
        let level = level?;
        let map = level.map();
        let boxes = level.map().box_positions();
        let dead = compute_static_deadlocks(map);
        black_box(
            boxes
                .iter()
                .filter(|&&cell| dead.contains(&cell) | is_freeze_deadlock(map, cell, boxes, &mut FxHashSet::default()))
                .count(),
        );
    }
    Ok(began.elapsed().as_secs_f64())
}

fn peer_replay(board: &str, moves: &str) -> Result<f64> {
    let direction = |letter: char| match letter.to_ascii_lowercase() {
        'u' => Direction::Up,
        'd' => Direction::Down,
        'l' => Direction::Left,
        _ => Direction::Right,
    };
    let mut level = board.parse::<Level>()?;
    let directions: Vec<_> = moves.chars().map(direction).collect();
    let began = Instant::now();
    level.execute_batch(directions)?;
    let seconds = began.elapsed().as_secs_f64();
    ensure!(level.actions().moves() == moves.len(), "the peer did not take every step");
    Ok(seconds)
}
