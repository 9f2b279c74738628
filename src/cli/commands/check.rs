//! `sokotool check`

use crate::cli::limits::LimitArguments;
use crate::cli::options::{PathArguments, RuleParser, WorkOptions};
use crate::cli::output_format::CheckFormat;
use crate::cli::pipeline::{Batching, Consumer, DEFAULT_BATCHING, File, Pipeline, ShardPart, Worker};
use crate::cli::references::{Comparing, Memory, read_references};
use crate::cli::selection::Selection;
use crate::cli::unused_flags::no_effect;
use crate::cli::{Console, Status, limits};
use crate::config::Profile;
use crate::files::advice::refusal_message;
use crate::files::{Input, Role};
use crate::format::Document;
use crate::level::Level;
use crate::lint::{Checked, Finding, Linter, Rule, Run, Settings, Severity, fix};
use crate::report::findings::{Concise, Full, Github, Json, Junit, Reporter, Sarif, TextOptions};
use crate::report::records::Totals;
use crate::report::{Failure, clean, diff};
use crate::wording::counted;

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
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
    /// Repair look-alike characters, the case of moves, counts in titles, unused suppressions and, if their rules
    /// are on, redundant walls and sealed floor
    #[arg(long, conflicts_with = "shard")]
    fix: bool,
    /// Show what --fix would change, and nothing else; exit with 1 if there is anything
    #[arg(long, conflicts_with_all = ["shard", "output_format", "statistics", "solve"])]
    diff: bool,
    /// Search each level that has no error and no winning stored solution
    #[arg(long)]
    solve: bool,
    /// The form of the report
    #[arg(long, value_name = "FORMAT", default_value = "full", help_heading = "Output")]
    output_format: CheckFormat,
    /// Count the findings of each rule, and do not list them
    #[arg(long, help_heading = "Output")]
    statistics: bool,
    #[command(flatten)]
    comparing: Comparing,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    path_arguments: PathArguments,
    #[command(flatten)]
    work: WorkOptions,
}

impl Arguments {
    fn adjust(&self, Profile { settings, .. }: &mut Profile) {
        let only = (!self.select.is_empty()).then_some(&self.select[..]);
        settings.choose(only, &self.extend_select, &self.ignore);
        settings.sameness = self.comparing.same;
    }

    fn reporter<'a>(&self, console: &Console, reread: &'a dyn Fn(&str) -> Option<Document>) -> Box<dyn Reporter + 'a> {
        let options = TextOptions { palette: console.palette, quiet: console.quiet, statistics: self.statistics };
        let base = || std::env::current_dir().unwrap_or_default();
        match self.output_format {
            CheckFormat::Full if !self.statistics => Box::new(Full::new(options, reread)),
            CheckFormat::Full | CheckFormat::Concise => Box::new(Concise::new(options)),
            CheckFormat::Json => Box::new(Json::document()),
            CheckFormat::JsonLines => Box::new(Json::lines()),
            CheckFormat::Github => Box::new(Github::new(options, base())),
            CheckFormat::Sarif => Box::new(Sarif::new(base())),
            CheckFormat::Junit => Box::new(Junit::new(self.deny_warnings)),
        }
    }

    /// The rules that report on a search, and `--solve`, do nothing without each other.
    fn note_search_rules(&self, console: &mut Console) {
        let selected = self.select.iter().chain(&self.extend_select).find(|rule| rule.needs_search());
        let are_all_ignored = Rule::all().filter(|rule| rule.needs_search()).all(|rule| self.ignore.contains(&rule));
        let are_all_off = are_all_ignored || !self.select.is_empty() && selected.is_none();
        if self.solve && are_all_off {
            console.note(&no_effect("solve", "while `unsolvable` and `unproven` are off"));
        } else if let Some(rule) = selected.filter(|_| !self.solve) {
            console.note(&format!("The rule `{rule}` runs only with `--solve`."));
        }
    }
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    console.escapes_workflow_commands = arguments.output_format == CheckFormat::Github;
    let inputs = arguments.path_arguments.find(console, |profile| arguments.adjust(profile));
    if arguments.diff {
        return show_fixes(&inputs, console);
    }
    if arguments.solve {
        limits::catch_interruption();
    }
    arguments.note_search_rules(console);
    let mut run = Run::default();
    let references = remember_references(arguments, &inputs, &mut run, console);
    let reread = |name: &str| {
        let mut all = inputs.iter().chain(&references);
        let input = all.find(|input| input.name == name && input.path.as_ref().is_some_and(|path| path.is_file()))?;
        input.load().ok()?
    };
    let mut report = CheckConsumer {
        run,
        totals: Totals::default(),
        levels: 0,
        fixes: arguments.fix,
        reporter: arguments.reporter(console, &reread),
    };
    Pipeline { inputs: &inputs, selection: &Selection::default(), options: &arguments.work }.run(
        console,
        &Checker { arguments, inputs: &inputs },
        &mut report,
    );
    report.reporter.finish(&mut console.out, &report.totals, &console.failures);
    let has_summary = matches!(arguments.output_format, CheckFormat::Full | CheckFormat::Concise | CheckFormat::Github);
    if let Some(line) = report.totals.unread_line().filter(|_| !has_summary) {
        console.note(&line);
    }
    let count = |severity| report.totals.count(severity);
    Status::success_if(count(Severity::Error) == 0 && !(arguments.deny_warnings && count(Severity::Warning) > 0))
}

/// Gives `run` the levels under `--against`, and returns their files.
fn remember_references(arguments: &Arguments, inputs: &[Input], run: &mut Run, console: &mut Console) -> Vec<Input> {
    // The config of a reference has no say in what it is compared for.
    let is_on = |rule: &Rule| inputs.iter().any(|input| input.profile.settings.severity(*rule).is_some());
    let rules: Vec<Rule> = Rule::all().filter(|rule| rule.compares_files()).filter(is_on).collect();
    if rules.is_empty() && !inputs.is_empty() && arguments.comparing.has_references() {
        console.note(&no_effect("against", "while `duplicate-level` and `similar-level` are off"));
        return Vec::new();
    }
    let mut settings = Settings::default();
    settings.select_only(&rules);
    settings.sameness = arguments.comparing.same;
    let references = arguments.comparing.references(&arguments.path_arguments.read, inputs, None, console);
    read_references(&references, arguments.work.jobs, &ReferenceReader(settings), run, console);
    references
}

struct ReferenceReader(Settings);

impl Worker for ReferenceReader {
    type Prepared = Linter;
    type Output = Checked;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<Linter, Failure> {
        input.prefer_standard_symbols(document)?;
        Ok(Linter::new(document, self.0.clone()))
    }

    fn work(&self, file: &File<'_, Linter>, level: Level) -> Checked {
        file.prepared.reference(&file.document, &level)
    }
}

impl Memory<ReferenceReader> for Run {
    fn open(&mut self, file: &File<'_, Linter>) {
        Run::open(self, &file.document, &file.prepared);
    }

    fn remember(&mut self, file: &File<'_, Linter>, level: Checked) {
        Run::remember(self, &file.prepared, level);
    }
}

fn repaired(input: &Input, document: &Document) -> Result<Option<(Document, usize)>, Failure> {
    let fixed = if input.role == Role::Orphan { Ok(None) } else { fix(document, &input.profile.settings) };
    fixed.map_err(|refusal| Failure::at(&input.name, format!("not fixed: {}", refusal_message(&refusal))))
}

fn show_fixes(inputs: &[Input], console: &mut Console) -> Status {
    let mut fixable = 0;
    for input in inputs {
        let Some(old) = console.ok_or_report(input.load()).flatten() else { continue };
        let Some((new, count)) = console.ok_or_report(repaired(input, &old)).flatten() else { continue };
        console.out.extend(old.sources().iter().zip(new.sources()).map(|(old, new)| diff(old, new, console.palette)));
        console.flush_if_due();
        fixable += count;
    }
    console.note(&format!("`--fix` would repair {}.", counted(fixable, "finding")));
    Status::success_if(fixable == 0)
}

struct Prepared {
    linter: Linter,
    /// The number of findings that `--fix` repaired. A file that it could not write is still checked.
    fixed: Result<usize, Failure>,
}

struct Checker<'a> {
    arguments: &'a Arguments,
    inputs: &'a [Input],
}

impl Worker for Checker<'_> {
    type Prepared = Prepared;
    /// `None` for a level whose search Ctrl-C may have cut short.
    type Output = Option<Checked>;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<Prepared, Failure> {
        let mut repair = || {
            let Some((new, count)) = repaired(input, document)? else { return Ok(0) };
            input.save(document, &new)?;
            *document = new;
            Ok(count)
        };
        let Arguments { fix, solve, limits, work, .. } = self.arguments;
        let fixed = if *fix { repair() } else { Ok(0) };
        let mut settings = input.profile.settings.clone();
        settings.search = solve.then(|| limits.search(input, document.len(), self.inputs, work.jobs.count()));
        Ok(Prepared { linter: Linter::new(document, settings), fixed })
    }

    fn batching(&self, levels: usize) -> Batching {
        if self.arguments.solve { limits::batching(levels) } else { DEFAULT_BATCHING }
    }

    fn work(&self, file: &File<'_, Prepared>, level: Level) -> Option<Checked> {
        let checked = file.prepared.linter.level(&file.document, level);
        (checked.is_proved || !limits::interruption().is_cancelled()).then_some(checked)
    }
}

struct CheckConsumer<'a> {
    run: Run,
    totals: Totals,
    /// The levels of the open file that have been checked.
    levels: usize,
    fixes: bool,
    reporter: Box<dyn Reporter + 'a>,
}

impl CheckConsumer<'_> {
    fn add(&mut self, console: &mut Console, document: &Document, findings: Vec<Finding>) {
        for finding in findings {
            self.totals.add(&finding);
            self.reporter.finding(&mut console.out, document, &finding);
        }
    }
}

impl Consumer<Checker<'_>> for CheckConsumer<'_> {
    fn open(&mut self, file: &File<'_, Prepared>) {
        self.run.open(&file.document, &file.prepared.linter);
    }

    fn level(
        &mut self,
        console: &mut Console,
        File { document, prepared: Prepared { linter, .. }, .. }: &File<'_, Prepared>,
        checked: Option<Checked>,
    ) {
        let Some(checked) = checked else { return };
        self.levels += 1;
        self.totals.unread_solutions += checked.unread_solutions as usize;
        let findings = self.run.level(document, linter, checked);
        self.add(console, document, findings);
    }

    fn close(
        &mut self,
        console: &mut Console,
        File { input, document, prepared: Prepared { linter, fixed } }: &File<'_, Prepared>,
        part: ShardPart,
    ) {
        self.totals.fixed += console.ok_or_report(fixed.clone()).unwrap_or(0);
        if let Some(refusal) = document.refuses_rewrite().filter(|_| self.fixes && !document.is_empty()) {
            console.note(&format!("`--fix` leaves {} alone: {refusal}.", clean(&input.name)));
        }
        let levels = std::mem::take(&mut self.levels);
        if part.owns_file {
            let findings = match input.role {
                Role::Orphan => Run::orphan(document, linter),
                _ => self.run.close(document, linter, levels),
            };
            self.add(console, document, findings);
        }
        if part.owns_file || levels > 0 {
            self.totals.files += 1;
            self.totals.levels += levels;
            self.reporter.file_done(document);
        }
    }
}
