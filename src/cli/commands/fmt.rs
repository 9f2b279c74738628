//! `sokotool fmt`

use crate::cli::options::{Jobs, PathArguments};
use crate::cli::ordered::{ordered, with_threads};
use crate::cli::{Console, Status};
use crate::files::advice::refusal_message;
use crate::files::{Input, file_failure};
use crate::format::{Document, Refusal};
use crate::report::{Failure, clean, diff};
use crate::wording::{counted, grouped};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// Change nothing; name the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
    /// Like --check, but show the changes
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    path_arguments: PathArguments,
    #[command(flatten)]
    jobs: Jobs,
}

/// What became of one file.
enum FileResult {
    /// A `.txt` without levels, which is skipped.
    NoPack,
    /// A walk found it, and it cannot be rewritten for this reason.
    PassedOver(String),
    Formatted {
        old: Box<Document>,
        new: Box<Document>,
    },
}

#[derive(Default)]
struct FileCounts {
    changed: usize,
    unchanged: usize,
    passed_over: usize,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let inputs = arguments.path_arguments.find_packs(console, |_| {});
    let work = |input: &Input| format_file(input, arguments.writes());
    let jobs = arguments.jobs.count();
    let mut counts = FileCounts::default();
    with_threads(jobs, |scope| {
        let outcomes = ordered(scope, inputs.iter().map(|input| (input, 1)), jobs as u64 + 1, &work);
        for (input, outcome) in inputs.iter().zip(outcomes) {
            match console.ok_or_report(outcome) {
                Some(FileResult::Formatted { old, new }) => arguments.report(input, &old, &new, &mut counts, console),
                Some(FileResult::PassedOver(why)) => {
                    counts.passed_over += 1;
                    console.note(&format!("Passed over {}: {}.", clean(&input.name), clean(&why)));
                }
                Some(FileResult::NoPack) | None => {}
            }
            console.flush_if_due();
        }
    });
    let FileCounts { changed, unchanged, passed_over } = counts;
    if changed + unchanged + passed_over == 0 && !inputs.is_empty() && console.failures.is_empty() {
        console.fail(crate::files::nothing_found());
    } else if changed + unchanged > 0 && inputs.iter().all(|input| input.path.is_some()) {
        let verb = if arguments.writes() { "reformatted" } else { "would be reformatted" };
        let others = if passed_over > 0 { format!(", {} passed over", grouped(passed_over)) } else { String::new() };
        console.note(&format!(
            "{} {verb}, {} already formatted{others}.",
            counted(changed, "file"),
            grouped(unchanged)
        ));
    }
    Status::success_if(arguments.writes() || changed == 0)
}

impl Arguments {
    fn writes(&self) -> bool {
        !self.check && !self.diff
    }

    fn report(&self, input: &Input, old: &Document, new: &Document, counts: &mut FileCounts, console: &mut Console) {
        let differs = old.source().bytes() != new.source().bytes();
        counts.changed += usize::from(differs);
        counts.unchanged += usize::from(!differs);
        if self.diff {
            console.out += &diff(old.source(), new.source(), console.palette);
        } else if self.check && differs {
            console.out += &format!("Would reformat {}\n", clean(old.name()));
        } else if self.writes() && input.path.is_none() {
            console.write_bytes(&new.source().bytes());
        }
    }
}

fn format_file(input: &Input, writes: bool) -> Result<FileResult, Failure> {
    let Some(old) = input.load_alone()? else { return Ok(FileResult::NoPack) };
    let new = match formatted(&old) {
        Ok(new) => new,
        Err(why) if input.is_named => return Err(Failure::at(old.name(), format!("not formatted: {why}"))),
        Err(why) => return Ok(FileResult::PassedOver(why)),
    };
    if writes && input.path.is_some() {
        input.save(&old, &new)?;
    }
    Ok(FileResult::Formatted { old: Box::new(old), new: Box::new(new) })
}

fn formatted(old: &Document) -> Result<Document, String> {
    if let Some(failure) = file_failure(old) {
        return Err(failure.message);
    }
    old.formatted().map_err(|error| match error.0 {
        Refusal::Misread(_) | Refusal::StrayRows(_) => format!("{error}; `sokotool check` shows why"),
        refusal => refusal_message(&refusal),
    })
}
