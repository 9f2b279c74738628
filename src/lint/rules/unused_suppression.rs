use crate::format::Document;
use crate::level::{Scope, Suppression};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::suppression::Usage;
use crate::lint::{Problem, Rule, RuleSet, Severity};
use crate::source::{Edit, Span};
use crate::wording::{listed, shortened};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "unused-suppression",
    severity: Some(Severity::Warning),
    summary: "A suppression comment silences nothing",
    explanation: "`; sokotool: ignore[rule, rule]` silences rules for the board that it touches, or else for the \
        level whose notes hold it. `ignore-file[rule]` does so for the whole file. One that is no longer needed \
        would hide the next real fault, and `--fix` removes it.\n\n\
        A rule that did not run is not counted as unused, and neither is `duplicate-level`, which depends on the \
        other files of the run.",
    example: Example::of("#####\n#@$.#\n#####\n; sokotool: ignore[open-border]\n"),
    checks: &[Check::Suppressions(check)],
};

fn check(document: &Document, suppressions: &[Suppression], usage: Usage) -> Vec<Problem> {
    let is_exempt = |rule: Rule| rule.compares_files() || rule == Rule::of(&RULE);
    let is_unused = |rule: Rule| usage.ran.contains(rule) && !usage.fired.contains(rule) && !is_exempt(rule);
    let mut problems = Vec::new();
    for suppression in suppressions {
        if suppression.scope == Scope::Malformed {
            let message = "this suppression cannot be read, and silences nothing";
            let help = "write `sokotool: ignore[rule, rule]` or `sokotool: ignore-file[rule, rule]`";
            problems.push(Problem::new(suppression.span, message).help(help));
        }
        let mut unused = Vec::new();
        for (name, span) in &suppression.rules {
            match name.parse::<Rule>() {
                Ok(rule) if is_unused(rule) || suppression.scope == Scope::Unattached => unused.push((rule, *span)),
                Ok(_) => {}
                Err(unknown) => {
                    let message = format!("there is no rule `{}` to silence", shortened(name, 60));
                    let help = unknown.suggestion().unwrap_or_else(|| "`sokotool explain` lists the rules".to_owned());
                    problems.push(Problem::new(*span, message).help(help));
                }
            }
        }
        problems.extend(report_unused(document, suppression, &unused));
    }
    problems
}

fn report_unused(document: &Document, suppression: &Suppression, unused: &[(Rule, Span)]) -> Option<Problem> {
    let &(_, first) = unused.first()?;
    if suppression.scope == Scope::Unattached {
        let problem = Problem::new(suppression.span, "this suppression belongs to no level");
        return Some(problem.help("move it next to a board, or write `ignore-file`"));
    }
    let problem = Problem::new(first, format!("this suppression of {} silences nothing", names(unused)));
    let help = if unused.len() == suppression.rules.len() { "remove the comment" } else { "remove it from the list" };
    Some(problem.label("not found here").help(help).fix(removal(document.source().text(), suppression, unused)))
}

/// The rules as a phrase, each of them once.
fn names(unused: &[(Rule, Span)]) -> String {
    let mut seen = RuleSet::default();
    let mut names = Vec::new();
    for &(rule, _) in unused {
        if !seen.contains(rule) {
            seen.insert(rule);
            names.push(format!("`{rule}`"));
        }
    }
    listed(&names)
}

/// `unused` is in the order of the text.
fn removal(text: &str, suppression: &Suppression, unused: &[(Rule, Span)]) -> Option<Edit> {
    let rules = &suppression.rules;
    if rules.iter().any(|(name, span)| text.get(span.range()) != Some(name)) {
        return None;
    }
    let kept: Vec<&str> = rules
        .iter()
        .filter(|(_, span)| unused.binary_search_by_key(span, |&(_, gone)| gone).is_err())
        .map(|(name, _)| name.as_str())
        .collect();
    if !kept.is_empty() {
        return Some(Edit::new(rules.first()?.1.to(rules.last()?.1), kept.join(", ")));
    }
    let comment = suppression.removal?;
    let before = text[..comment.start()].trim_end_matches([' ', '\t']);
    let after = text[comment.end()..].trim_start_matches([' ', '\t']);
    let next_line = after.strip_prefix("\r\n").or(after.strip_prefix(['\n', '\r']));
    let alone = before.is_empty() || before.ends_with(['\n', '\r']);
    Some(Edit::new(Span::new(before.len(), text.len() - next_line.filter(|_| alone).unwrap_or(after).len()), ""))
}

#[test]
fn a_rule_that_is_named_twice_is_reported_once_and_removed_twice() {
    let text = "5#|#@$-#|5#\n; sokotool: ignore[no-player, count-mismatch, no-boxes, no-player]\n";
    let findings = crate::check(&Document::parse("a.xsb", text), &crate::Settings::default());
    assert_eq!(findings[0].message(), "this suppression of `no-player` and `no-boxes` silences nothing");
    assert_eq!(findings[0].fix()[0].text(), "count-mismatch");
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(
        &RULE,
        &[
            "5#|#@$-#|5#\n; sokotool: ignore[count-mismatch]",
            "#####\n#@$.#\n#####\n; sokotool: ignore[duplicate-level, missing-title]",
        ],
    );
    super::assert_fires(
        &RULE,
        &[
            "#####\n#@$.#\n#####\n; sokotool: ignore[open-boarder]",
            "#####\n#@$.#\n#####\n; sokotool: ignore open-border",
            "; sokotool: ignore-file[no-player]\n\n#####\n#@$.#\n#####\n",
            "; sokotool: ignore[no-player]\n\nOne\n\n5#|#-$.#|5#",
        ],
    );
}
