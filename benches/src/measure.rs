//! Timing a program.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

pub struct Run {
    pub seconds: f64,
    /// Linux only: the highest resident memory seen while it ran.
    pub peak_mib: f64,
    /// `None` if it was stopped at its limit, or died.
    pub code: Option<i32>,
}

/// Runs `command` with its standard output in `output`, and stops it after `limit`.
pub fn run(command: &mut Command, output: &Path, limit: Duration) -> Result<Run> {
    let began = Instant::now();
    let mut child = command.stdin(Stdio::null()).stdout(File::create(output)?).stderr(Stdio::null()).spawn()?;
    let mut peak_kib = 0.0_f64;
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if began.elapsed() > limit {
            child.kill()?;
        }
        peak_kib = peak_kib.max(high_water_mark(child.id()).unwrap_or(0.0));
        // Rarely enough to leave the cores to the program, and often enough for its time to be right to 1%.
        std::thread::sleep(began.elapsed().div_f64(100.0).max(Duration::from_micros(100)));
    };
    Ok(Run { seconds: began.elapsed().as_secs_f64(), peak_mib: peak_kib / 1024.0, code: status.code() })
}

fn high_water_mark(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}

/// A run that must end with `code`.
pub fn run_expecting(command: &mut Command, scratch: &Path, code: i32) -> Result<Run> {
    let run = run(command, &scratch.join("output"), Duration::from_secs(600))?;
    ensure!(run.code == Some(code), "{command:?} ended with {:?}", run.code);
    Ok(run)
}

/// The best times of two jobs that take turns, so that a noisy machine treats both alike.
pub fn side_by_side(mut a: impl FnMut() -> Result<f64>, mut b: impl FnMut() -> Result<f64>) -> Result<(f64, f64)> {
    const ROUNDS: usize = 7;
    (0..ROUNDS).try_fold((f64::MAX, f64::MAX), |(best_a, best_b), _| Ok((best_a.min(a()?), best_b.min(b()?))))
}
