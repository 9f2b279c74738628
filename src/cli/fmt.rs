//! `sokotool fmt`

use super::options::{Jobs, Sources, file_failure};
use super::ordered::{ordered, with_threads};
use super::{Console, Verdict};
use crate::files::Input;
use crate::format::{Document, Pack, Refusal, Target};
use crate::report::{Failure, clean, diff};
use crate::wording::{counted, grouped};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Change nothing; name the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
    /// Like --check, but show the changes
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    jobs: Jobs,
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Verdict {
    let inputs = arguments.sources.find_packs(console, |_| {});
    let writes = !arguments.check && !arguments.diff;
    let work = |input: &Input| -> Result<_, Failure> {
        let Some(old) = input.load_alone()? else { return Ok(None) };
        let new = formatted(&old)?;
        if writes && input.path.is_some() {
            input.save(&old, &new)?;
        }
        Ok(Some((old, new)))
    };
    let (mut changed, mut unchanged, jobs) = (0, 0, arguments.jobs.count());
    with_threads(jobs, |scope| {
        for (input, result) in
            inputs.iter().zip(ordered(scope, inputs.iter().map(|input| (input, 1)), jobs as u64 + 1, &work))
        {
            let Some((old, new)) = console.accept(result).flatten() else { continue };
            let differs = old.source().bytes() != new.source().bytes();
            *(if differs { &mut changed } else { &mut unchanged }) += 1;
            if arguments.diff {
                console.out += &diff(old.source(), new.source(), console.palette);
            } else if arguments.check && differs {
                console.out += &format!("Would reformat {}\n", clean(old.name()));
            } else if writes && input.path.is_none() {
                console.write_bytes(&new.source().bytes());
            }
            console.pass_on();
        }
    });
    if changed + unchanged == 0 && !inputs.is_empty() && console.failures.is_empty() {
        console.fail(super::options::nothing_found());
    } else if changed + unchanged > 0 && inputs.iter().all(|input| input.path.is_some()) {
        let verb = if writes { "reformatted" } else { "would be reformatted" };
        console.note(&format!("{} {verb}, {} already formatted.", counted(changed, "file"), grouped(unchanged)));
    }
    Verdict::fine_if(writes || changed == 0)
}

fn formatted(old: &Document) -> Result<Document, Failure> {
    if let Some(failure) = file_failure(old) {
        return Err(failure);
    }
    let refused = |why: &dyn std::fmt::Display| Failure::at(old.name(), format!("not formatted: {why}"));
    if old.is_code {
        return Err(refused(&"its boards are inside source code"));
    }
    let target =
        Target { format: old.format, legend: old.reading.legend.as_ref(), runs: false, like: Some(old.source()) };
    match Pack::of(old, old.levels().collect()).into_bytes(target) {
        Ok((bytes, losses)) if losses.is_empty() => Ok(Document::read(old.name(), bytes, &old.reading)),
        Ok((_, losses)) => Err(refused(&Refusal::Lossy(old.format, losses))),
        Err(refusal @ Refusal::Misread(_)) => Err(refused(&format_args!("{refusal}; `sokotool check` shows why"))),
        Err(refusal) => Err(refused(&refusal)),
    }
}
