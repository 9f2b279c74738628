use crate::format::text::lines;
use crate::format::{Document, FaultKind, Span};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "no-levels",
    severity: Some(Severity::Error),
    summary: "A file holds no level",
    explanation: "A board has at least three rows of the symbols `#` (wall), `@` (player), `$` (box), `.` (goal), `*` (box on \
        a goal) and `+` (player on a goal). A file without one has usually been emptied by accident, or uses other \
        symbols, which `--legend` can name.\n\n\
        A `.txt` file that is found in a folder is passed over if it holds no level.",
    example: Example::of("Levels to come.\n"),
    checks: &[Check::File(check)],
};

fn check(document: &Document, out: &mut Vec<Problem>) {
    let faults = &document.head.faults;
    if document.claims_levels() {
        return;
    }
    let text = document.source().text();
    let first_line = Span::within(text, lines(text).next().unwrap_or(&text[..0]));
    let (reason, help) = match faults.first().map(|fault| (&fault.kind, fault.span)) {
        Some((FaultKind::NotText(what), _)) => {
            (format!(": it is {what}"), "level files are plain text: unpack this one, or save it as UTF-8".to_owned())
        }
        Some((FaultKind::StrayRows, span)) => {
            let line = document.source().locate(span.start()).line;
            (
                String::new(),
                format!(
                    "the rows at line {line} are too few: a board has at least three, with no blank line between them"
                ),
            )
        }
        _ if text.trim().is_empty() => (": it is empty".to_owned(), "add a level, or delete the file".to_owned()),
        _ => match document.fitting_legend() {
            Some(name) => (String::new(), format!("its symbols fit a built-in legend: pass `--legend {name}`")),
            None if document.reading.legend.is_some() => (
                String::new(),
                "under this legend, a board is three or more rows of its symbols, with a wall among them".to_owned(),
            ),
            None if text.contains("\r\r\n") => {
                (String::new(), "its line ends are CR CR LF, which puts a blank line after every row".to_owned())
            }
            None if !document.format.is_text() => {
                (format!(" in its {}", document.format), "add a level, or delete the file".to_owned())
            }
            None => (
                String::new(),
                "a board is three or more rows of `#@+$*.` and spaces; for other symbols, pass `--legend`".to_owned(),
            ),
        },
    };
    out.push(Problem::new(first_line, format!("this file holds no level{reason}")).help(help));
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["5#|#@$.#|5#"]);
    super::assert_fires(&RULE, &["", "#@$.#\n", "\0\x01\x02\x03", "# Notes\n\n*****\n"]);
}
