//! Checks a level file, and prints a line for each finding: `cargo run --example check -- levels/faults.xsb`

use std::error::Error;
use std::process::ExitCode;

use sokotool::{Document, Settings, Severity};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a level file")?;
    let document = Document::parse(&path, std::fs::read(&path)?);
    let findings = sokotool::check(&document, &Settings::default());
    for finding in &findings {
        let place = finding.location(&document);
        println!("{path}:{}:{}: {}: {}", place.line, place.column, finding.rule(), finding.message());
    }
    let has_error = findings.iter().any(|finding| finding.severity() == Severity::Error);
    Ok(if has_error { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
