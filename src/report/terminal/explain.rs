//! The rules in words, each with its example and the real output for it.

use super::diagnostic::DiagnosticCache;
use super::palette::{Palette, Tone};
use super::table::{Align, table};
use crate::lint::Rule;

fn default_of(rule: Rule) -> String {
    rule.definition().severity.map_or("off".to_owned(), |severity| severity.to_string())
}

fn output_of(rule: Rule, palette: Palette) -> String {
    let (document, findings) = rule.demonstrate();
    let mut cache = DiagnosticCache::default();
    let diagnostics = findings.iter().map(|finding| cache.diagnostic(&document, finding, &|_| None));
    diagnostics.map(|diagnostic| diagnostic.render(palette)).collect::<Vec<_>>().join("\n")
}

fn example_intro(rule: Rule) -> String {
    let example = &rule.definition().example;
    format!(
        "For this `{}`{}:",
        example.name,
        example.given.map_or(String::new(), |(words, _)| format!(", with {words}"))
    )
}

pub(crate) fn list(palette: Palette) -> String {
    let rows: Vec<_> =
        Rule::all().map(|rule| [rule.to_string(), default_of(rule), rule.summary().to_owned()]).collect();
    table([("rule", Align::Left), ("default", Align::Left), ("fires when", Align::Left)], &rows, palette)
}

pub(crate) fn one(rule: Rule, palette: Palette) -> String {
    let definition = rule.definition();
    let words = textwrap::fill(
        &format!("{}.\n\n{}\n\n{}", definition.summary, definition.explanation, example_intro(rule)),
        wrapping(),
    );
    let example = textwrap::indent(definition.example.text, "    ");
    format!(
        "{} (default: {})\n\n{words}\n\n{example}\n{}",
        palette.paint(Tone::Strong, rule),
        default_of(rule),
        output_of(rule, palette)
    )
}

fn wrapping() -> textwrap::Options<'static> {
    textwrap::Options::new(80)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
}

#[test]
fn the_manual_holds_every_rule_with_its_real_output() {
    let mut page =
        "# Rules\n\n<!-- Written by `UPDATE_EXPECT=1 cargo test` from the files in src/lint/rules. -->\n\n".to_owned();
    page += "A level that is well formed and can be won never gets an error under the default rules. Each fault is\n\
             reported once, under its most specific rule. A rule that is off becomes an error when it is selected.\n\
             [Configuration](configuration.md) says how to select and silence rules.\n\n";
    page += "| Rule | Default | Fires when |\n|---|---|---|\n";
    page.extend(
        Rule::all().map(|rule| format!("| [`{rule}`](#{rule}) | {} | {} |\n", default_of(rule), rule.summary())),
    );
    for rule in Rule::all() {
        let definition = rule.definition();
        let words = textwrap::fill(
            &format!("{}. {}\n\n{}", definition.summary, definition.explanation, example_intro(rule)),
            wrapping().width(110),
        );
        page += &format!(
            "\n## {rule}\n\n{words}\n\n```text\n{}```\n\n```text\n{}```\n",
            definition.example.text,
            output_of(rule, Palette::default())
        );
    }
    expect_test::expect_file!["../../../docs/rules.md"].assert_eq(&page);
}
