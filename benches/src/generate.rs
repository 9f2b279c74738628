//! `generate`: its hard levels beside those of a hard set, and its memory.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::measure::run_expecting;
use crate::rate::{difficulties, percentile};

pub fn run(sokotool: &Path, hard: &Path, scratch: &Path) -> Result<()> {
    let made = scratch.join("made.sok");
    let generate = |options: &str| {
        let mut command = Command::new(sokotool);
        run_expecting(command.args(["generate", "--isolated", "-o"]).arg(&made).args(options.split(' ')), scratch, 0)
    };
    let row = |name: &str, path: &Path, rate: String| {
        let ratings = difficulties(sokotool, path)?;
        println!("| {name} | {:.1} | {:.1} | {rate} |", percentile(&ratings, 50), percentile(&ratings, 90));
        anyhow::Ok(())
    };
    println!("| Levels | Median rating | 90th percentile | Made a second, on one core |\n|---|---|---|---|");
    row("The hard set", hard, String::new())?;
    for (options, count) in [("--pushes 20-30", 1000), ("--difficulty hard", 100)] {
        let seconds = generate(&format!("{options} --count {count} --jobs 1"))?.seconds;
        row(&format!("`{options}`"), &made, format!("{:.0}", f64::from(count) / seconds))?;
    }
    let million = generate("--size 8x8 --boxes 2 --count 1000000")?;
    println!(
        "\nA million levels of 8 by 8 with two boxes take {:.0} s and {:.0} MiB.",
        million.seconds, million.peak_mib
    );
    Ok(())
}
