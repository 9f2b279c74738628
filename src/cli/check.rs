//! `sokotool check`

use super::options::{RuleParser, Sources, WorkOptions};
use super::pipeline::{Consumer, File, Pipeline, Share, Worker};
use super::selection::Selection;
use super::{Console, Verdict};
use crate::config::Profile;
use crate::files::{Input, Role};
use crate::format::{Document, Level};
use crate::lint::{Checked, Finding, Linter, Rule, Run, Severity};
use crate::report::{CheckFormat, CheckOptions, Failure, Reporter, Totals, reporter};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Run only these rules (comma-separated; `sokotool explain` lists them)
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = RuleParser, hide_possible_values = true)]
    select: Vec<Rule>,
    /// Run these rules as well
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = RuleParser, hide_possible_values = true)]
    extend_select: Vec<Rule>,
    /// Do not run these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = RuleParser, hide_possible_values = true)]
    ignore: Vec<Rule>,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// The form of the report
    #[arg(long, value_name = "FORMAT", default_value = "full", help_heading = "Output")]
    output_format: CheckFormat,
    /// Count the findings of each rule, and do not list them
    #[arg(long, help_heading = "Output")]
    statistics: bool,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    work: WorkOptions,
}

impl Arguments {
    fn adjust(&self, Profile { settings, .. }: &mut Profile) {
        if !self.select.is_empty() {
            settings.select_only(&self.select);
        }
        self.extend_select.iter().for_each(|&rule| settings.select(rule));
        self.ignore.iter().for_each(|&rule| settings.set(rule, None));
    }
}

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Verdict {
    let inputs = arguments.sources.find(console, |profile| arguments.adjust(profile));
    let reread = |name: &str| {
        let input =
            inputs.iter().find(|input| input.name == name && input.path.as_ref().is_some_and(|path| path.is_file()))?;
        input.load().ok()?
    };
    let options = CheckOptions {
        palette: console.palette,
        quiet: console.quiet,
        statistics: arguments.statistics,
        deny_warnings: arguments.deny_warnings,
        base: std::env::current_dir().unwrap_or_default(),
        reread: &reread,
    };
    let mut report =
        Report { run: Run::default(), totals: Totals::default(), reporter: reporter(arguments.output_format, options) };
    Pipeline { inputs: &inputs, selection: &Selection::default(), options: &arguments.work }.run(
        console,
        arguments,
        &mut report,
    );
    report.reporter.finish(&mut console.out, &report.totals, &console.failures);
    let count = |severity| report.totals.count(severity);
    Verdict::fine_if(count(Severity::Error) == 0 && !(arguments.deny_warnings && count(Severity::Warning) > 0))
}

impl Worker for Arguments {
    type Prepared = Linter;
    type Output = Checked;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<Linter, Failure> {
        Ok(Linter::new(document, input.profile.settings.clone()))
    }

    fn work(&self, file: &File<'_, Linter>, level: Level) -> Checked {
        file.prepared.level(&file.document, level)
    }
}

struct Report<'a> {
    run: Run,
    totals: Totals,
    reporter: Box<dyn Reporter + 'a>,
}

impl Report<'_> {
    fn add(&mut self, console: &mut Console, document: &Document, findings: Vec<Finding>) {
        for finding in findings {
            self.totals.add(&finding);
            self.reporter.finding(&mut console.out, document, &finding);
        }
    }
}

impl Consumer<Arguments> for Report<'_> {
    fn open(&mut self, file: &File<'_, Linter>) {
        self.run.open(&file.document, &file.prepared);
    }

    fn level(
        &mut self,
        console: &mut Console,
        File { document, prepared: linter, .. }: &File<'_, Linter>,
        checked: Checked,
    ) {
        let findings = self.run.level(document, linter, checked);
        self.add(console, document, findings);
    }

    fn close(
        &mut self,
        console: &mut Console,
        File { input, document, prepared: linter }: &File<'_, Linter>,
        share: Share,
    ) {
        if share.owns_file {
            let findings = match input.role {
                Role::Orphan => Run::orphan(document, linter),
                _ => self.run.close(document, linter, share.levels == document.len()),
            };
            self.add(console, document, findings);
        }
        if share.owns_file || share.levels > 0 {
            self.totals.files += 1;
            self.totals.levels += share.levels;
            self.reporter.file_done(document);
        }
    }
}
