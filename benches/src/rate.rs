//! `rate`: how well it tells a hard set of levels from an ordinary one.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::levels;

/// The difficulties of the levels at `path`, rising.
pub fn difficulties(sokotool: &Path, path: &Path) -> Result<Vec<f64>> {
    let ratings = levels::report(Command::new(sokotool).arg("rate").arg(path))?;
    let mut difficulties: Vec<f64> = ratings.iter().filter_map(|level| level["difficulty"].as_f64()).collect();
    ensure!(!difficulties.is_empty(), "no level of {} was rated", path.display());
    difficulties.sort_by(f64::total_cmp);
    Ok(difficulties)
}

pub fn percentile(rising: &[f64], percent: usize) -> f64 {
    rising[rising.len() * percent / 100]
}

pub fn run(sokotool: &Path, ordinary: &Path, hard: &Path) -> Result<()> {
    let ordinary = difficulties(sokotool, ordinary)?;
    let hard = difficulties(sokotool, hard)?;
    println!("| Set | Levels | 10th percentile | Median | 90th percentile |\n|---|---|---|---|---|");
    for (name, set) in [("Ordinary", &ordinary), ("Hard", &hard)] {
        let [low, median, high] = [10, 50, 90].map(|percent| percentile(set, percent));
        println!("| {name} | {} | {low:.1} | {median:.1} | {high:.1} |", set.len());
    }
    // A tie counts as half.
    let halves = |&rating: &f64| {
        ordinary.partition_point(|&other| other < rating) + ordinary.partition_point(|&other| other <= rating)
    };
    let chance = hard.iter().map(halves).sum::<usize>() as f64 / (2 * ordinary.len() * hard.len()) as f64;
    println!("\nA hard level is rated above an ordinary one {:.1}% of the time.", 100.0 * chance);
    Ok(())
}
