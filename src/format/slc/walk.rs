//! One pass over SLC, level by level. A DOCTYPE is never fetched or expanded.

use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};

use crate::board::Tile;
use crate::format::literal::{Literal, LiteralRows};
use crate::level::{Fault, FaultKind, Level, Note};
use crate::limits::{Limit, NESTING};
use crate::source::{Span, lines};
use crate::wording::shortened;

const HELP: &str = "mend the XML here; the levels before this place were read, and those after it were not";

struct Element {
    name: String,
    tag: Span,
    text: Literal,
    /// The text is more than white space.
    has_words: bool,
}

/// A `<Level>` that has been read to its end.
pub(super) struct ParsedLevel {
    /// All but the board and what the collection gives it.
    pub(super) level: Level,
    pub(super) rows: LiteralRows,
    pub(super) stray_row: Option<Fault>,
    pub(super) tag: Span,
    pub(super) element: Span,
}

pub(super) struct Walker<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// Where in the text the reader began.
    base: usize,
    open: Vec<Element>,
    /// The root element has been closed.
    has_ended: bool,
    /// Holds what is said of the pack.
    pub(super) pack: Level,
    /// The first row of a board that stands outside every level.
    pub(super) stray_pack_row: Option<Fault>,
    pub(super) has_instructions: bool,
    /// The author of a later collection, where that is not the first one's.
    pub(super) collection_author: Option<Arc<str>>,
    /// The words of each comment between levels.
    pub(super) comments: Vec<Span>,
    pub(super) in_level: bool,
    /// The level being read.
    pub(super) level: Level,
    rows: LiteralRows,
    stray_level_row: Option<Fault>,
}

fn broken(what: impl std::fmt::Display, span: Span) -> Fault {
    Fault::malformed(format!("the XML is broken: {}", shortened(&what.to_string(), 200)), HELP, span)
}

/// Gives `owner` the comment that has these `words`.
pub(super) fn add_comment(text: &str, words: Span, owner: &mut Level) {
    let mut literal = Literal::at(words.start());
    literal.push(&text[words.range()], words);
    owner.suppressions.extend(literal.suppressions());
    owner.metadata.notes.push(Note::Remark(literal.value.trim().replace("\r\n", "\n").replace('\r', "\n")));
}

impl<'a> Walker<'a> {
    /// A walker over `part`, which is a slice of `text`.
    pub(super) fn new(text: &'a str, part: &'a str) -> Self {
        // The reader would drop a second byte-order mark without counting it.
        let part = part.trim_start_matches('\u{FEFF}');
        let mut reader = Reader::from_str(part);
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        Self {
            text,
            reader,
            base: Span::within(text, part).start(),
            open: Vec::new(),
            has_ended: false,
            pack: Level::default(),
            stray_pack_row: None,
            has_instructions: false,
            collection_author: None,
            comments: Vec::new(),
            in_level: false,
            level: Level::default(),
            rows: LiteralRows::default(),
            stray_level_row: None,
        }
    }

    fn next_event(&mut self) -> Result<(Event<'a>, Span), Fault> {
        let start = self.base + self.reader.buffer_position() as usize;
        match self.reader.read_event() {
            Ok(event) => Ok((event, Span::new(start, self.base + self.reader.buffer_position() as usize))),
            Err(error) => {
                let at = self.text.floor_char_boundary(self.base + self.reader.error_position() as usize);
                let span = Span::new(at, at);
                Err(match error {
                    quick_xml::Error::Syntax(cause) => broken(cause, span),
                    quick_xml::Error::IllFormed(cause) => broken(cause, span),
                    other => broken(other, span),
                })
            }
        }
    }

    /// Reads to the end of the next level, or of the text.
    pub(super) fn next_level(&mut self) -> Result<Option<ParsedLevel>, Fault> {
        loop {
            let (event, span) = self.next_event()?;
            if event == Event::Eof {
                return self.expect_all_closed().map(|()| None);
            }
            if self.has_ended && !matches!(event, Event::Comment(_) | Event::PI(_)) {
                self.expect_white_space(span)?;
            }
            if let Some(level) = self.take_event(event, span)? {
                return Ok(Some(level));
            }
        }
    }

    /// Returns the level that `event` ends, if it ends one.
    fn take_event(&mut self, event: Event<'a>, span: Span) -> Result<Option<ParsedLevel>, Fault> {
        match event {
            _ if self.is_markup_in_description(&event) => self.add_text(&self.text[span.range()], span),
            Event::Start(tag) => self.enter(&tag, span)?,
            Event::Empty(tag) => {
                self.enter(&tag, span)?;
                return Ok(self.leave(span));
            }
            Event::End(tag) => {
                self.expect_open(tag.local_name().into_inner(), span)?;
                return Ok(self.leave(span));
            }
            Event::Text(part) => self.add_text(&part, span),
            Event::CData(part) => self.add_text(&part, span.part("<![CDATA[".len().."<![CDATA[".len() + part.len())),
            Event::GeneralRef(_) => self.add_text(&unescaped(&self.text[span.range()], span)?, span),
            Event::Comment(words) => self.place_comment(span.part("<!--".len().."<!--".len() + words.len())),
            Event::PI(_) => self.has_instructions = true,
            Event::Decl(_) | Event::DocType(_) | Event::Eof => {}
        }
        Ok(None)
    }

    /// Markup in a description is part of its text.
    fn is_markup_in_description(&self, event: &Event<'_>) -> bool {
        let is_markup = match event {
            Event::Start(_) | Event::Empty(_) => true,
            Event::End(tag) => !tag.local_name().into_inner().eq_ignore_ascii_case("Description"),
            _ => false,
        };
        is_markup && self.is_inside("Description")
    }

    /// Fails unless `name`, from the end tag at `span`, is that of the innermost open element.
    fn expect_open(&self, name: &str, span: Span) -> Result<(), Fault> {
        match self.open.last() {
            Some(open) if open.name.eq_ignore_ascii_case(name) => Ok(()),
            Some(open) => Err(broken(format_args!("`</{name}>` comes where `</{}>` should", open.name), span)),
            None => Err(broken(format_args!("`</{name}>` closes no element"), span)),
        }
    }

    fn expect_all_closed(&self) -> Result<(), Fault> {
        let Some(open) = self.open.last() else { return Ok(()) };
        Err(broken(format_args!("the file ends before `<{}>` is closed", open.name), open.tag))
    }

    fn expect_white_space(&self, span: Span) -> Result<(), Fault> {
        let Some(line) = lines(&self.text[span.range()]).map(str::trim).find(|line| !line.is_empty()) else {
            return Ok(());
        };
        Err(Fault::malformed(
            "the file goes on after the end of its XML document, and the rest was not read",
            "move this into the document, with each level in a `<Level>`, or to a file of its own",
            Span::within(self.text, line),
        ))
    }

    fn is_inside(&self, name: &str) -> bool {
        self.open.last().is_some_and(|element| element.name.eq_ignore_ascii_case(name))
    }

    fn owner(&mut self) -> &mut Level {
        if self.in_level { &mut self.level } else { &mut self.pack }
    }

    fn add_text(&mut self, text: &str, span: Span) {
        match self.open.last_mut() {
            Some(element) => {
                element.text.push(text, span);
                element.has_words |= !text.trim().is_empty();
            }
            None if text.trim().is_empty() => {}
            None => {
                let mut preface = Literal::at(span.start());
                preface.push(text, span);
                self.report_stray_row("", &preface);
                self.pack.metadata.notes.push(Note::Remark(text.trim().to_owned()));
            }
        }
    }

    fn place_comment(&mut self, words: Span) {
        let among_levels = self.open.iter().any(|element| element.name.eq_ignore_ascii_case("LevelCollection"));
        if among_levels && !self.in_level {
            self.comments.push(words);
        } else {
            add_comment(self.text, words, self.owner());
        }
    }

    /// Looks for rows in the text of the element `name`, and keeps the first of each level and of the pack.
    fn report_stray_row(&mut self, name: &str, text: &Literal) {
        let is_one_of = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        if is_one_of(&["L", "Description"]) {
            return;
        }
        let mut rows = lines(&text.value).map(str::trim).filter(|line| is_row(line));
        let Some(row) = rows.next() else { return };
        // A pack may be called `###`.
        if !self.in_level && is_one_of(&["Title", "Email", "Url"]) && rows.next().is_none() {
            return;
        }
        let (first, help) = if self.in_level {
            (&mut self.stray_level_row, "put `<L>` and `</L>` around each row")
        } else {
            (&mut self.stray_pack_row, "put the board in a `<Level>`, with `<L>` and `</L>` around each row")
        };
        first.get_or_insert_with(|| Fault::malformed("this row is in no `<L>` element", help, text.span_of(row)));
    }

    fn enter(&mut self, tag: &BytesStart<'_>, span: Span) -> Result<(), Fault> {
        if self.open.len() == NESTING {
            return Err(Fault::new(FaultKind::Limit(Limit::Nesting), span));
        }
        let name = tag.local_name().into_inner().to_owned();
        let is_level = name.eq_ignore_ascii_case("Level");
        if is_level && self.in_level {
            return Err(broken("this level begins before `</Level>` has closed the one above", span));
        }
        if name.eq_ignore_ascii_case("L") && !self.in_level {
            return Err(broken("this row is outside any `<Level>`", span));
        }
        self.in_level |= is_level;
        // The indent of each child would add up to much in a long file.
        if !self.is_inside("L")
            && let Some(parent) = self.open.last_mut().filter(|parent| !parent.has_words)
        {
            parent.text = Literal::at(span.start());
        }
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| broken(attribute_fault(&error), span))?;
            let place = Span::within(tag, &attribute.value).range();
            let place = span.part("<".len() + place.start.."<".len() + place.end);
            self.add_field(
                attribute.key.0,
                unescaped(&attribute.value.replace(['\t', '\n', '\r'], " "), place)?.trim(),
                place,
            );
        }
        self.open.push(Element { name, tag: span, text: Literal::at(span.end()), has_words: false });
        Ok(())
    }

    /// An attribute, or an element that holds one value. What SLC does not define is kept as a key.
    fn add_field(&mut self, name: &str, value: &str, span: Span) {
        let in_level = self.in_level;
        let owner = if in_level { &mut self.level } else { &mut self.pack };
        let metadata = &mut owner.metadata;
        match name.to_ascii_lowercase().as_str() {
            _ if value.is_empty() => {}
            "width" | "height" | "maxwidth" | "maxheight" | "xmlns" => {}
            other if other.starts_with("xmlns:") || other.starts_with("xsi:") => {}
            "id" | "title" if metadata.title.is_none() && (in_level || name.len() > 2) => {
                metadata.title = Some(value.to_owned());
                owner.title_span = Some(span);
            }
            "copyright" if metadata.author.is_none() => metadata.author = Some(value.to_owned()),
            "copyright" if !in_level => {
                self.collection_author = (metadata.author() != Some(value)).then(|| Arc::from(value))
            }
            "url" => metadata.notes.push(Note::property("Homepage", value)),
            _ => metadata.notes.push(Note::property(name, value)),
        }
    }

    /// Closes the innermost element, and gives the level if it was one.
    fn leave(&mut self, end: Span) -> Option<ParsedLevel> {
        let Element { name, tag, text, .. } = self.open.pop()?;
        self.has_ended = self.open.is_empty();
        self.report_stray_row(&name, &text);
        match name.to_ascii_lowercase().as_str() {
            "l" => self.rows.push(text),
            "description" | "sokobanlevels" | "levelcollection" | "level" => {
                let mut notes: Vec<Note> = text.notes().collect();
                if let [Note::Line(only)] = &mut notes[..] {
                    *only = only.trim().to_owned();
                }
                self.owner().suppressions.extend(text.suppressions());
                self.owner().metadata.notes.extend(notes);
            }
            _ => self.add_field(&name, text.value.trim(), text.span),
        }
        if !name.eq_ignore_ascii_case("Level") {
            return None;
        }
        self.in_level = false;
        Some(ParsedLevel {
            level: std::mem::take(&mut self.level),
            rows: std::mem::take(&mut self.rows),
            stray_row: self.stray_level_row.take(),
            tag,
            element: tag.to(end),
        })
    }
}

/// Whether `line` is a row with walls, or a run-length board.
fn is_row(line: &str) -> bool {
    let has_run_length = line.contains('|');
    let fits =
        |symbol| Tile::from_symbol(symbol) != Tile::Unknown || has_run_length && "0123456789()|".contains(symbol);
    line.matches('#').count() >= 2 && line.chars().all(fits)
}

fn unescaped(text: &str, span: Span) -> Result<String, Fault> {
    let help =
        "write `&amp;` for `&` itself; only `&lt;`, `&gt;`, `&quot;`, `&apos;` and numbers such as `&#233;` are known";
    let refused = |_| {
        Fault::malformed(
            format!("the XML is broken: `{}` has an `&` that begins no known entity", shortened(text, 40)),
            help,
            span,
        )
    };
    unescape(text).map(std::borrow::Cow::into_owned).map_err(refused)
}

fn attribute_fault(error: &AttrError) -> &'static str {
    match error {
        AttrError::ExpectedName(_) => "an attribute has no name before its `=`",
        AttrError::ExpectedEq(_) => "an attribute has no `=` after its name",
        AttrError::ExpectedValue(_) => "an attribute has no value after its `=`",
        AttrError::UnquotedValue(_) => "an attribute's value is not in quotes",
        AttrError::ExpectedQuote(..) => "an attribute's value has no closing quote",
        AttrError::Duplicated(..) => "an attribute is given twice",
    }
}
