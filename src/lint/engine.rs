//! Running the rules that look at one level alone. Levels can be checked in any order.

use super::comparison::Key;
use super::context::LevelContext;
use super::played::PlayedList;
use super::registry::Check;
use super::rules::unread_solution;
use super::suppression::Usage;
use super::{Finding, Problem, Rule, RuleSet, Settings, Severity, suppression};
use crate::analysis::Fingerprint;
use crate::analysis::similarity::Shape;
use crate::board::Case;
use crate::format::Document;
use crate::level::{Level, Scope, Suppression};
use crate::source::LineColumn;

/// The rules that are on for one file.
pub(crate) struct Linter {
    pub(super) settings: Settings,
    /// The checks that are run for every level.
    level_checks: Vec<(Rule, Check)>,
    /// Those of them that can find something in a board without faults and deadlocks, as most boards are.
    plain_checks: Vec<(Rule, Check)>,
    pub(super) other_checks: Vec<(Rule, Check)>,
    enabled: RuleSet,
    checks_deadlocks: bool,
    compares_fingerprints: bool,
    compares_shapes: bool,
    compares_titles: bool,
    /// What the file's `ignore-file` comments suppress.
    suppressed: RuleSet,
}

/// A level that has been looked at alone, with what [`Run`](super::Run) needs to compare it with others.
///
/// It is moved several times for each level, so it is kept small.
pub(crate) struct Checked {
    pub(super) number: usize,
    /// A stored solution wins, or the search found one.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) is_proved: bool,
    /// The solutions that were not read, unless a finding reports them.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) unread_solutions: u32,
    pub(super) place: LineColumn,
    /// These two are computed only if a rule that compares them is on.
    pub(super) fingerprint: Option<Fingerprint>,
    pub(super) shape: Option<Box<Shape>>,
    /// Kept only if a rule that compares it is on, or if the level has a finding.
    pub(super) title: Option<Box<str>>,
    pub(super) suppressions: Box<[Suppression]>,
    pub(super) sink: FindingSink,
}

impl Checked {
    /// Parses the level again. `document` is the one that it came from.
    pub(super) fn reread(&self, document: &Document) -> Level {
        document.level(self.number - 1)
    }

    /// Whether `rule` has found something in this level, suppressed or not.
    pub(super) fn has_fired(&self, rule: Rule) -> bool {
        self.sink.usage.fired.contains(rule)
    }

    pub(crate) fn into_findings(self) -> Vec<Finding> {
        self.sink.findings
    }

    /// Whether the level, taken alone, has no error.
    #[cfg(feature = "cli")]
    pub(crate) fn passes(&self) -> bool {
        self.sink.findings.iter().all(|finding| finding.severity != Severity::Error)
    }
}

/// Findings as they are gathered, without those that are suppressed.
#[derive(Default)]
pub(super) struct FindingSink {
    pub(super) findings: Vec<Finding>,
    pub(super) usage: Usage,
    suppressed: RuleSet,
}

impl FindingSink {
    fn of(level: &Level) -> Self {
        Self { suppressed: suppression::named(&level.suppressions, Scope::Level), ..Self::default() }
    }
}

/// The first reason why a file was not read to its end, or holds no level.
pub(crate) fn file_error(document: &Document) -> Option<Problem> {
    let findings = Linter::new(document, Settings::default()).file(document).findings;
    findings.into_iter().find(|finding| finding.severity == Severity::Error).map(|finding| finding.problem)
}

impl Linter {
    pub(crate) fn new(document: &Document, settings: Settings) -> Self {
        let is_on =
            |rule: Rule| settings.severity(rule).is_some() && (settings.search.is_some() || !rule.needs_search());
        let enabled = || Rule::all().filter(|&rule| is_on(rule));
        let compares = |wanted: Key| {
            let mut checks = enabled().flat_map(|rule| rule.definition().checks);
            checks.any(|check| matches!(check, Check::Compare(_, key, _) if *key == wanted))
        };
        let (level_checks, other_checks): (Vec<_>, _) = enabled()
            .flat_map(|rule| rule.definition().checks.iter().map(move |&check| (rule, check)))
            .partition(|(_, check)| check.is_per_level());
        let is_plain = |(_, check): &(Rule, Check)| matches!(check, Check::Board(_) | Check::Level(_));
        Self {
            plain_checks: level_checks.iter().copied().filter(is_plain).collect(),
            checks_deadlocks: level_checks.iter().any(|(_, check)| matches!(check, Check::Deadlocks(_))),
            compares_fingerprints: compares(Key::Fingerprint),
            compares_shapes: compares(Key::Shape),
            compares_titles: compares(Key::Title),
            level_checks,
            other_checks,
            enabled: enabled().collect(),
            suppressed: suppression::named(&document.header.suppressions, Scope::File),
            settings,
        }
    }

    /// Adds the `problems` that `rule` found, unless it is off or suppressed.
    pub(super) fn add(&self, sink: &mut FindingSink, rule: Rule, problems: impl IntoIterator<Item = Problem>) {
        let Some(severity) = self.settings.severity(rule) else { return };
        for problem in problems {
            sink.usage.fired.insert(rule);
            if !sink.suppressed.union(self.suppressed).contains(rule) {
                sink.findings.push(Finding { rule, severity, level: None, title: None, problem });
            }
        }
    }

    /// What is wrong with the file outside its levels.
    pub(super) fn file(&self, document: &Document) -> FindingSink {
        let mut sink = FindingSink::default();
        let mut problems = Vec::new();
        for &(rule, check) in &self.level_checks {
            match check {
                Check::File(check) => check(document, &mut problems),
                Check::Faults(check) => check(&document.header.faults, &mut problems),
                _ => continue,
            }
            sink.usage.ran.insert(rule);
            self.add(&mut sink, rule, problems.drain(..));
        }
        sink
    }

    pub(crate) fn level(&self, document: &Document, mut level: Level) -> Checked {
        let context = LevelContext::of(document, &level, &self.settings);
        let mut sink = FindingSink::of(&level);
        let mut is_proved = false;
        if level.is_variant() {
            self.check_variant(&context, &mut sink);
        } else {
            sink.usage.ran = self.enabled;
            let board_is_valid = self.check_board(&context, &mut sink);
            is_proved = self.check_moves(&context, &mut sink, board_is_valid)
                || board_is_valid && self.check_by_search(&context, &mut sink);
        }
        Checked {
            number: level.number(),
            is_proved,
            unread_solutions: self.unreported_solutions(&level, &sink) as u32,
            place: document.source().locate(level.parsed.map.top().start()),
            fingerprint: self.compares_fingerprints.then(|| context.facts().fingerprint).flatten(),
            shape: self.shape(&level),
            title: level
                .metadata
                .title
                .take()
                .filter(|_| self.compares_titles || !sink.findings.is_empty())
                .map(Box::from),
            suppressions: std::mem::take(&mut level.suppressions).into(),
            sink,
        }
    }

    /// What the rules compare of a level that is not checked itself.
    pub(crate) fn reference(&self, document: &Document, level: &Level) -> Checked {
        let context = LevelContext::of(document, level, &self.settings);
        Checked {
            number: level.number(),
            is_proved: false,
            unread_solutions: 0,
            place: document.source().locate(level.parsed.map.top().start()),
            fingerprint: self.compares_fingerprints.then(|| context.facts().fingerprint).flatten(),
            shape: self.shape(level),
            title: None,
            suppressions: Box::default(),
            sink: FindingSink::default(),
        }
    }

    #[inline]
    fn shape(&self, level: &Level) -> Option<Box<Shape>> {
        (self.compares_shapes && !level.is_variant()).then(|| Shape::of(level.board())).flatten().map(Box::new)
    }

    fn unreported_solutions(&self, level: &Level, sink: &FindingSink) -> usize {
        if level.metadata.notes.is_empty() && level.moves.is_empty() {
            return 0;
        }
        let count = level.unread_solutions().len();
        let is_on_or_suppressed = |rule| self.enabled.union(self.suppressed).union(sink.suppressed).contains(rule);
        if count == 0 || is_on_or_suppressed(Rule::of(&unread_solution::RULE)) { 0 } else { count }
    }

    /// The rules under which the board of `level` has an error.
    #[cfg(feature = "cli")]
    pub(crate) fn board_errors(&self, document: &Document, level: &Level) -> Vec<Rule> {
        let mut sink = FindingSink::of(level);
        self.check_board(&LevelContext::of(document, level, &self.settings), &mut sink);
        let of_board = |rule: &Rule| !matches!(rule.definition().checks, [Check::Level(_)]);
        let mut rules: Vec<Rule> = sink
            .findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error)
            .map(Finding::rule)
            .filter(of_board)
            .collect();
        rules.dedup();
        rules
    }

    fn check_variant(&self, context: &LevelContext<'_>, sink: &mut FindingSink) {
        for &(rule, check) in &self.other_checks {
            if let Check::Variant(check) = check {
                self.add(sink, rule, check(context));
            }
        }
    }

    /// Returns whether the board itself is free of errors.
    fn check_board(&self, context: &LevelContext<'_>, sink: &mut FindingSink) -> bool {
        let faults = context.level.faults();
        let readable = !context.level.is_unreadable();
        let mut problems = Vec::new();
        let mut sound = true;
        let is_lost = self.checks_deadlocks && context.facts().deadlocks.is_lost();
        let checks = if is_lost || !faults.is_empty() { &self.level_checks } else { &self.plain_checks };
        for &(rule, check) in checks {
            match check {
                Check::Faults(check) if !faults.is_empty() => check(faults, &mut problems),
                Check::Board(check) if readable => check(context, &mut problems),
                Check::Deadlocks(check) if is_lost => check(context, &mut problems),
                Check::Level(check) => problems.extend(check(context)),
                _ => continue,
            }
            if !problems.is_empty() {
                let before = sink.findings.len();
                self.add(sink, rule, problems.drain(..));
                sound &= matches!(check, Check::Level(_))
                    || sink.findings[before..].iter().all(|finding| finding.severity != Severity::Error);
            }
        }
        sound
    }

    /// Returns whether a search found a solution.
    fn check_by_search(&self, context: &LevelContext<'_>, sink: &mut FindingSink) -> bool {
        let Some(search) = &self.settings.search else { return false };
        let Ok(puzzle) = context.level.puzzle() else { return false };
        let Err(why) = puzzle.solve(search) else { return true };
        for &(rule, check) in &self.level_checks {
            if let Check::Search(check) = check {
                self.add(sink, rule, check(context, why));
            }
        }
        false
    }

    /// Returns whether some stored list wins.
    fn check_moves(&self, context: &LevelContext<'_>, sink: &mut FindingSink, board_is_valid: bool) -> bool {
        if context.level.move_lists().is_empty() {
            return false;
        }
        let mut wins = false;
        let puzzle = context.level.puzzle().ok();
        for list in context.level.move_lists().iter().filter(|list| !list.is_reverse()) {
            let played = PlayedList::of(list, puzzle.as_ref(), Case::Advice);
            wins |= played.wins();
            for &(rule, check) in &self.level_checks {
                if let Check::Moves(check) = check {
                    let problem =
                        check(context, &played).filter(|problem| board_is_valid || !problem.needs_valid_board);
                    self.add(sink, rule, problem);
                }
            }
        }
        wins
    }
}
