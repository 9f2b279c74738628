//! The tables of a run of the solvers.

use super::Row;
use super::family::Family;
use super::program::{Limits, Program};

/// The times below the limit at which the solved levels are also counted.
const SECONDS: [u64; 3] = [1, 5, 30];
/// The same for a work limit, as divisors of it.
const WORK_DIVISORS: [u64; 2] = [25, 5];

pub fn print_totals(programs: &[Program], rows: &[Row], limits: Limits) {
    let lower: Vec<Limits> = match limits.work {
        Some(_) => WORK_DIVISORS.map(|divisor| limits.divided_by(divisor)).to_vec(),
        None => {
            SECONDS.into_iter().filter(|&s| s < limits.seconds).map(|seconds| Limits { seconds, ..limits }).collect()
        }
    };
    let mut headings = vec!["Solver".to_owned()];
    headings.extend(lower.iter().map(|limits| match limits.work {
        Some(work) => format!("In {work} units"),
        None => format!("In {} s", limits.seconds),
    }));
    headings.push(format!("Solved of {}", rows.len()));
    headings.extend(["Called unsolvable", "Time", "Peak memory", "Missed"].map(str::to_owned));
    print_headings(&headings);
    for (index, program) in programs.iter().enumerate() {
        let attempts = || rows.iter().map(|row| &row.attempts[index]);
        let missed: Vec<&str> =
            rows.iter().filter(|row| !row.attempts[index].is_solved).map(|row| row.name.as_str()).collect();
        let solved_within = |&limits| attempts().filter(|attempt| attempt.is_solved_within(limits)).count().to_string();
        let mut cells = vec![program.name.to_owned()];
        cells.extend(lower.iter().map(solved_within));
        cells.extend([
            (rows.len() - missed.len()).to_string(),
            attempts().filter(|attempt| attempt.is_called_unsolvable).count().to_string(),
            format!("{:.2} s", attempts().map(|attempt| attempt.seconds).sum::<f64>()),
            format!("{:.0} MiB", attempts().map(|attempt| attempt.peak_mib).fold(0.0, f64::max)),
            missed.join(" "),
        ]);
        print_cells(&cells);
    }
}

pub fn print_families(programs: &[Program], rows: &[Row]) {
    let mut headings = vec!["Family".to_owned(), "Levels".to_owned()];
    headings.extend(programs.iter().map(|program| format!("Missed by {}", program.name)));
    println!();
    print_headings(&headings);
    for family in Family::ALL {
        let members: Vec<&Row> = rows.iter().filter(|row| Family::of(row.level.board()) == family).collect();
        let missed = |index: usize| members.iter().filter(|row| !row.attempts[index].is_solved).count().to_string();
        let mut cells = vec![family.name().to_owned(), members.len().to_string()];
        cells.extend((0..programs.len()).map(missed));
        print_cells(&cells);
    }
}

/// A line for each level and program, with tabs.
pub fn results(programs: &[Program], rows: &[Row]) -> String {
    let mut text = "level\tfamily\tsolver\tsolved\tseconds\twork\n".to_owned();
    for row in rows {
        let family = Family::of(row.level.board()).name();
        for (program, attempt) in programs.iter().zip(&row.attempts) {
            let work = attempt.work.map(|work| work.to_string()).unwrap_or_default();
            let seconds = format!("{:.3}", attempt.seconds);
            text += &[&row.name, family, program.name, &attempt.is_solved.to_string(), &seconds, &work].join("\t");
            text.push('\n');
        }
    }
    text
}

fn print_headings(headings: &[String]) {
    print_cells(headings);
    println!("|{}", "---|".repeat(headings.len()));
}

fn print_cells(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}
