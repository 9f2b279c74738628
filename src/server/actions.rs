//! The code actions at a place: fixes, suppressions and searches.

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, Command};
use serde_json::json;

use super::checked::Levels;
use super::client::Capabilities;
use super::searches::{self, Aim, Searches};
use super::{diagnostics, edits};
use crate::format::Document;
use crate::lint::{Finding, Rule, fix, winning_solutions};
use crate::solve::Optimal;
use crate::source::{Edit, Span};

const FIX_ALL: &str = "source.fixAll.sokotool";
/// Each action reads the whole file again, so a large selection gets them for its first findings only.
const MAX_FINDINGS: usize = 5;

pub(super) fn kinds() -> Vec<CodeActionKind> {
    vec![CodeActionKind::QuickFix, fix_all_kind(), CodeActionKind::RefactorRewrite]
}

fn fix_all_kind() -> CodeActionKind {
    CodeActionKind::Custom(FIX_ALL.into())
}

pub(super) struct Actions<'a> {
    pub(super) levels: &'a Levels,
    pub(super) searches: &'a Searches,
    pub(super) capabilities: Capabilities,
}

impl Actions<'_> {
    pub(super) fn at(&self, params: &CodeActionParams) -> Vec<CodeAction> {
        let is_wanted = |kind: CodeActionKind| {
            let covers = |wanted: &CodeActionKind| {
                let rest = kind.as_str().strip_prefix(wanted.as_str());
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            params.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
        };
        let selection = self.levels.text().span(params.range);
        let findings = self.findings_at(selection, params);
        let mut actions = Vec::new();
        if is_wanted(CodeActionKind::QuickFix) {
            actions.extend(findings.iter().filter_map(|&(finding, span)| self.quick_fix(finding, span)));
            actions.extend(self.suppressions(&findings));
        }
        // Editors ask at every move of the cursor, so this is worked out only beside a finding or on request.
        if is_wanted(fix_all_kind()) && (params.context.only.is_some() || !findings.is_empty()) {
            actions.extend(self.fix_all());
        }
        if is_wanted(CodeActionKind::RefactorRewrite) {
            actions.extend(self.searches_at(selection.start()));
        }
        actions
    }

    /// The findings that touch `selection`, or whose diagnostics the editor names.
    fn findings_at(&self, selection: Span, params: &CodeActionParams) -> Vec<(&Finding, Span)> {
        let named: Vec<Span> =
            params.context.diagnostics.iter().map(|named| self.levels.text().span(named.range)).collect();
        let is_meant = |span: &Span| {
            span.start() <= selection.end() && selection.start() <= span.end() || named.contains(&span.in_file(0))
        };
        let placed = self.levels.findings.iter().filter_map(|finding| Some((finding, self.levels.place_of(finding)?)));
        placed.filter(|(_, span)| is_meant(span)).take(MAX_FINDINGS).collect()
    }

    fn edit(&self, title: String, kind: CodeActionKind, new: &Document) -> CodeAction {
        let edit = edits::workspace_edit(self.levels, new, self.capabilities);
        CodeAction { title, kind: Some(kind), edit: Some(edit), ..CodeAction::default() }
    }

    fn edit_for(&self, finding: &Finding, span: Span, title: String, new: &Document) -> CodeAction {
        let diagnostics = Some(vec![diagnostics::of_finding(self.levels, finding, span)]);
        CodeAction { diagnostics, ..self.edit(title, CodeActionKind::QuickFix, new) }
    }

    fn quick_fix(&self, finding: &Finding, span: Span) -> Option<CodeAction> {
        let edits: Vec<Edit> = finding.fix().iter().map(|replacement| replacement.0.clone()).collect();
        if edits.is_empty() {
            return None;
        }
        let new = self.levels.document.repaired(&edits).ok()?;
        let action = self.edit_for(finding, span, format!("Fix {}", finding.rule), &new);
        Some(CodeAction { is_preferred: Some(true), ..action })
    }

    fn suppressions(&self, findings: &[(&Finding, Span)]) -> Vec<CodeAction> {
        let mut offered: Vec<(Rule, Option<usize>)> = Vec::new();
        let mut actions = Vec::new();
        for &(finding, span) in findings {
            for level in [finding.level, None] {
                if offered.contains(&(finding.rule, level)) {
                    continue;
                }
                offered.push((finding.rule, level));
                let scope = level.map_or("this file".to_owned(), |number| format!("level {number}"));
                let title = format!("Suppress {} for {scope}", finding.rule);
                let new = self.levels.document.with_suppression(level.map(|number| number - 1), finding.rule.name());
                actions.extend(new.map(|new| self.edit_for(finding, span, title, &new)));
            }
        }
        actions
    }

    fn fix_all(&self) -> Option<CodeAction> {
        if self.levels.findings.iter().all(|finding| finding.fix().is_empty()) {
            return None;
        }
        let (new, _) = fix(&self.levels.document, &self.levels.profile.settings).ok()??;
        Some(self.edit("Fix all that can be fixed safely".to_owned(), fix_all_kind(), &new))
    }

    fn searches_at(&self, offset: usize) -> Vec<CodeAction> {
        let Some(level) = self.levels.level_at(offset) else { return Vec::new() };
        let uri = &self.levels.text().uri;
        let action = |title: String, command: &str| CodeAction {
            title: title.clone(),
            kind: Some(CodeActionKind::RefactorRewrite),
            command: Some(Command::new(title, None, command.to_owned(), Some(vec![json!(uri), json!(level.number())]))),
            ..CodeAction::default()
        };
        if self.searches.is_running(uri, level.board()) {
            return vec![action(format!("Stop the search for level {}", level.number()), searches::STOP)];
        }
        let puzzle = level.puzzle().ok().filter(|_| self.levels.document.refuses_solutions().is_none());
        let aims: &[Aim] = match puzzle {
            None => &[],
            Some(puzzle) if winning_solutions(&level, &puzzle).next().is_none() => &[Aim::Solve],
            Some(_) => &[Aim::Optimize(Optimal::Moves), Aim::Optimize(Optimal::Pushes)],
        };
        aims.iter().map(|aim| action(aim.title(level.number()), aim.command())).collect()
    }
}
