//! `check` on JSON lines, beside the same levels as XSB, on one core.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use sokotool::Level;

use crate::levels;
use crate::measure::{run_expecting, side_by_side};

pub fn run(sokotool: &Path, packs: &[PathBuf], scratch: &Path) -> Result<()> {
    let levels = levels::read(packs)?;
    let run = |command: &str, arguments: &[&str]| {
        let mut program = Command::new(sokotool);
        program.current_dir(scratch).args([command, "--isolated", "--jobs", "1"]).args(arguments);
        Ok(run_expecting(&mut program, scratch, 0)?.seconds)
    };
    let as_xsb = |level: &Level| format!("; {}\n{}\n\n", level.number(), level.board());
    let as_record =
        |level: &Level| format!("{}\n", serde_json::json!({"id": level.number(), "board": level.board().to_string()}));
    fs::write(scratch.join("levels.xsb"), levels.iter().map(as_xsb).collect::<String>())?;
    fs::write(scratch.join("plain.jsonl"), levels.iter().map(as_record).collect::<String>())?;
    run("convert", &["levels.xsb", "-o", "exported.jsonl"])?;
    println!("| {} levels as | Time | As XSB | Times as long |\n|---|---|---|---|", levels.len());
    for (name, file) in [("Lines of `id` and `board`", "plain.jsonl"), ("The lines of `convert`", "exported.jsonl")] {
        let (lines, text) = side_by_side(|| run("check", &[file]), || run("check", &["levels.xsb"]))?;
        println!("| {name} | {lines:.3} s | {text:.3} s | {:.1} |", lines / text);
    }
    Ok(())
}
