//! Suppression comments: `; sokotool: ignore[rule, rule]` and `ignore-file[...]`.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till};
use nom::character::complete::{char, space0};
use nom::combinator::value;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Level,
    File,
    /// A comment for one level, in a place that belongs to none.
    Unattached,
    /// Begins `sokotool: ignore`, but cannot be parsed.
    Malformed,
}

#[derive(Clone, Debug)]
pub(crate) struct Suppression {
    pub(crate) scope: Scope,
    pub(crate) rules: Vec<(String, Span)>,
    /// The comment, from its mark on.
    pub(crate) span: Span,
    /// What to delete to be rid of it, where that is plain and loses no other words.
    pub(crate) removal: Option<Span>,
}

fn prefix(line: &str) -> IResult<&str, (), ()> {
    value((), (tag_no_case("sokotool"), space0, char(':'), space0))
        .parse(line.trim_start_matches([';', ':', '/', '#', ' ', '\t']))
}

fn command(input: &str) -> IResult<&str, (Scope, &str), ()> {
    let scope = alt((value(Scope::File, tag("ignore-file")), value(Scope::Level, tag("ignore"))));
    (scope, delimited((space0, char('[')), take_till(|character| character == ']'), char(']'))).parse(input)
}

impl Suppression {
    /// Reads one line. `span_of` gives the span of a slice of it.
    pub(crate) fn parse(line: &str, span_of: impl Fn(&str) -> Span) -> Option<Self> {
        let (rest, ()) = prefix(line).ok()?;
        let span = span_of(line);
        let Ok((reason, (scope, names))) = command(rest) else {
            let malformed = Self { scope: Scope::Malformed, rules: Vec::new(), span, removal: None };
            return tag_no_case::<_, _, ()>("ignore")(rest).is_ok().then_some(malformed);
        };
        let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
        let rules: Vec<_> = names.map(|name| (name.to_owned(), span_of(name))).collect();
        let scope = if rules.is_empty() { Scope::Malformed } else { scope };
        Some(Self { scope, rules, span, removal: reason.trim().is_empty().then_some(span) })
    }
}
