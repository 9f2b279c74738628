use crate::format::{Document, Kind};
use crate::level::{Fault, FaultKind, Stray};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};
use crate::source::{Span, lines};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "no-levels",
    severity: Some(Severity::Error),
    summary: "A file holds no level",
    explanation: "A board has at least three rows of the symbols `#` (wall), `@` (player), `$` (box), `.` (goal), \
        `*` (box on a goal) and `+` (player on a goal). A file without one has usually been emptied by accident, \
        or uses other symbols, which `--legend` can name. Where several fields of its records hold boards, `--field` \
        chooses one.\n\n\
        A `.txt` file that is found in a folder is passed over if it holds no level.",
    example: Example::of("Levels to come.\n"),
    checks: &[Check::File(check)],
};

fn check(document: &Document, out: &mut Vec<Problem>) {
    if document.claims_levels() || document.may_be_empty {
        return;
    }
    if let Some(Fault { kind: FaultKind::NeedsOption { message, help }, span }) = document.header.faults.first() {
        return out.push(Problem::new(*span, format!("no level was read: {message}")).help(help));
    }
    let text = document.source().text();
    let first_line = Span::within(text, lines(text).next().unwrap_or(&text[..0]));
    let (reason, help) = cause(document);
    out.push(Problem::new(first_line, format!("this file holds no level{reason}")).help(help));
}

/// The end of the message "this file holds no level", and the help.
fn cause(document: &Document) -> (String, String) {
    let text = document.source().text();
    let fault = document.header.faults.first();
    let line = fault.map_or(1, |fault| document.source().locate(fault.span.start()).line);
    let legend = || match document.fitting_legend() {
        Some(name) => format!("its symbols fit a built-in legend: pass `--legend {name}`"),
        None => {
            "name the symbols of its boards with `--legend`, such as `--legend wall=X,floor=.,goal=G,box=B,player=P`"
                .to_owned()
        }
    };
    match (fault.map(|fault| &fault.kind), document.kind) {
        (Some(FaultKind::NotText(what)), _) => (
            format!(": it is {what}"),
            "level files are plain text: unpack this one, save it as UTF-8, or name its encoding with `--encoding`"
                .to_owned(),
        ),
        _ if text.trim().is_empty() => (": it is empty".to_owned(), "add a level".to_owned()),
        _ if text.contains("\r\r\n") => {
            (String::new(), "its line ends are CR CR LF, which puts a blank line after every row".to_owned())
        }
        (_, Kind::Pack(format)) if !format.is_text() => (format!(" in its {format}"), "add a level".to_owned()),
        (_, Kind::Foreign(syntax)) if document.parse_options.legend.is_none() => {
            (format!(" in a format that we know: it is another program's {syntax}"), legend())
        }
        _ if text.contains("<SokobanLevels") && document.parse_options.legend.is_none() => {
            (String::new(), "it has SLC in it but does not begin so: remove what comes before the XML".to_owned())
        }
        (Some(FaultKind::Stray(Stray::OtherSymbols)), _) => {
            (format!(": the board at line {line} is in other symbols"), legend())
        }
        _ if document.fitting_legend().is_some() => (String::new(), legend()),
        (Some(FaultKind::Stray(Stray::AmongText)), _) => (
            format!(": the board at line {line} has other text on its lines"),
            "leave each row alone on its line; for a board in source code, pass `--legend xsb`".to_owned(),
        ),
        (Some(FaultKind::Stray(Stray::Rows)), _) => (
            String::new(),
            format!("the rows at line {line} are too few: a board has at least three, with no blank line between them"),
        ),
        _ if document.parse_options.legend.is_some() => (
            String::new(),
            "under this `--legend`, a board is three or more rows of its symbols, with a wall among them".to_owned(),
        ),
        _ => (
            String::new(),
            "a board is three or more rows of `#@+$*.` and spaces; for other symbols, pass `--legend`".to_owned(),
        ),
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["5#|#@$.#|5#"]);
    super::assert_fires(&RULE, &["", "#@$.#\n", "\0\x01\x02\x03", "# Notes\n\n*****\n"]);
}
