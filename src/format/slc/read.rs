//! Reading SLC. A DOCTYPE is never fetched or expanded, and the levels before a syntax fault are kept.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::board::Tile;
use crate::format::document::Head;
use crate::format::fault::{Fault, FaultKind};
use crate::format::level::Level;
use crate::format::literal::{self, Literal};
use crate::format::metadata::Note;
use crate::format::span::Span;
use crate::limits::{Limit, NESTING};
use crate::wording::shortened;

const HELP: &str = "mend the XML here; the levels before this place were read, and those after it were not";

struct Element {
    name: String,
    tag: Span,
    text: Literal,
}

#[derive(Default)]
struct Walker<'a> {
    text: &'a str,
    open: Vec<Element>,
    /// Holds what is said of the pack.
    pack: Level,
    /// The level being read, or what has been said ahead of the next one.
    level: Level,
    in_level: bool,
    has_instructions: bool,
    /// The author of a later collection, where that is not the first one's.
    guest: Option<String>,
    /// What is wrong with the level being read.
    faults: Vec<Fault>,
    rows: Vec<Literal>,
    levels: Vec<Level>,
}

#[derive(Debug, Default)]
pub(in crate::format) struct SlcPack(Vec<Level>);

impl SlcPack {
    pub(in crate::format) fn len(&self) -> usize {
        self.0.len()
    }

    pub(in crate::format) fn level(&self, _text: &str, index: usize) -> Level {
        self.0[index].clone()
    }
}

pub(in crate::format) fn read(text: &str) -> (Head, SlcPack) {
    let mut walker = Walker { text, ..Walker::default() };
    let fault = walker.walk().err();
    let Walker { mut pack, level, in_level, mut levels, has_instructions, .. } = walker;
    if !in_level {
        pack.metadata.notes.extend(level.metadata.notes);
        pack.directives.extend(level.directives);
    }
    levels.iter_mut().for_each(|level| literal::lift_file_directives(&mut level.directives, &mut pack.directives));
    let mut head = Head::from(pack);
    head.faults.extend(fault);
    head.has_instructions = has_instructions;
    (head, SlcPack(levels))
}

fn broken(what: impl std::fmt::Display, span: Span) -> Fault {
    Fault::malformed(format!("the XML is broken: {}", shortened(&what.to_string(), 200)), HELP, span)
}

impl Walker<'_> {
    fn walk(&mut self) -> Result<(), Fault> {
        // DOS ends a file with Ctrl-Z, and a reader drops a second byte-order mark without counting it.
        let body = self.text.trim_end_matches(['\u{1A}', '\0']).trim_start_matches('\u{FEFF}');
        let (mut reader, base) = (Reader::from_str(body), Span::within(self.text, body).start());
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        loop {
            let start = base + reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                let at = self.text.floor_char_boundary(base + reader.error_position() as usize);
                broken(
                    error.to_string().replace("syntax error: ", "").replace("ill-formed document: ", ""),
                    Span::new(at, at),
                )
            })?;
            let span = Span::new(start, base + reader.buffer_position() as usize);
            match event {
                // Markup in a description is part of its text.
                Event::Start(_) | Event::Empty(_) if self.is_inside("Description") => {
                    self.add_text(&self.text[span.range()], span)
                }
                Event::End(tag)
                    if self.is_inside("Description")
                        && !tag.local_name().into_inner().eq_ignore_ascii_case("Description") =>
                {
                    self.add_text(&self.text[span.range()], span)
                }
                Event::Start(tag) => self.enter(&tag, span)?,
                Event::Empty(tag) => {
                    self.enter(&tag, span)?;
                    self.leave(span);
                }
                Event::End(tag) => match (self.open.last(), tag.local_name().into_inner()) {
                    (Some(open), name) if open.name.eq_ignore_ascii_case(name) => self.leave(span),
                    (Some(open), name) => {
                        return Err(broken(format_args!("`</{name}>` comes where `</{}>` should", open.name), span));
                    }
                    (None, name) => return Err(broken(format_args!("`</{name}>` closes no element"), span)),
                },
                Event::Text(part) => self.add_text(&part, span),
                Event::CData(part) => {
                    self.add_text(&part, span.part("<![CDATA[".len().."<![CDATA[".len() + part.len()))
                }
                Event::GeneralRef(_) => self.add_text(&unescaped(&self.text[span.range()], span)?, span),
                Event::Comment(words) => self.add_remark(&words, span.part("<!--".len().."<!--".len() + words.len())),
                Event::Decl(_) | Event::DocType(_) => {}
                Event::PI(_) => self.has_instructions = true,
                Event::Eof => {
                    return self.open.last().map_or(Ok(()), |open| {
                        Err(broken(format_args!("the file ends before `<{}>` is closed", open.name), open.tag))
                    });
                }
            }
        }
    }

    fn is_inside(&self, name: &str) -> bool {
        self.open.last().is_some_and(|element| element.name.eq_ignore_ascii_case(name))
    }

    fn owner(&mut self) -> &mut Level {
        if self.in_level { &mut self.level } else { &mut self.pack }
    }

    fn add_text(&mut self, text: &str, span: Span) {
        match self.open.last_mut() {
            Some(element) => element.text.push(text, span),
            None if text.trim().is_empty() => {}
            None => self.pack.metadata.notes.push(Note::Remark(text.trim().to_owned())),
        }
    }

    /// A comment between levels goes with the next one.
    fn add_remark(&mut self, words: &str, span: Span) {
        let among_levels = self.open.iter().any(|element| element.name.eq_ignore_ascii_case("LevelCollection"));
        let owner = if self.in_level || among_levels { &mut self.level } else { &mut self.pack };
        let mut literal = Literal::at(span.start());
        literal.push(words, span);
        owner.directives.extend(literal.directives());
        owner.metadata.notes.push(Note::Remark(words.trim().replace("\r\n", "\n").replace('\r', "\n")));
        if among_levels && !self.in_level && owner.extent == Span::default() {
            owner.extent = Span::new(span.start() - "<!--".len(), span.end());
        }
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
        if is_level {
            self.in_level = true;
            self.level.extent = if self.level.extent == Span::default() { span } else { self.level.extent };
        }
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| {
                broken(error.to_string().split_once(": ").map_or("bad attribute", |(_, what)| what), span)
            })?;
            let place = self.text[span.range()]
                .find(&*attribute.value)
                .map_or(span, |at| span.part(at..at + attribute.value.len()));
            self.add_field(
                attribute.key.0,
                unescaped(&attribute.value.replace(['\t', '\n', '\r'], " "), place)?.trim(),
                place,
            );
        }
        self.open.push(Element { name, tag: span, text: Literal::at(span.end()) });
        Ok(())
    }

    /// An attribute, or an element that holds one value. What SLC does not define is kept as a key.
    fn add_field(&mut self, name: &str, value: &str, span: Span) {
        let (in_level, owner) = (self.in_level, if self.in_level { &mut self.level } else { &mut self.pack });
        let metadata = &mut owner.metadata;
        match name.to_ascii_lowercase().as_str() {
            _ if value.is_empty() => {}
            "width" | "height" | "maxwidth" | "maxheight" | "xmlns" => {}
            other if other.starts_with("xmlns:") || other.starts_with("xsi:") => {}
            "id" | "title" if metadata.title.is_none() && (in_level || name.len() > 2) => {
                (metadata.title, owner.title_span) = (Some(value.to_owned()), Some(span))
            }
            "copyright" if metadata.author.is_none() => metadata.author = Some(value.to_owned()),
            "copyright" if !in_level => {
                self.guest = Some(value.to_owned()).filter(|guest| Some(guest) != metadata.author.as_ref())
            }
            "url" => metadata.notes.push(Note::property("Homepage", value)),
            _ => metadata.notes.push(Note::property(name, value)),
        }
    }

    fn leave(&mut self, end: Span) {
        let Some(Element { name, tag, text }) = self.open.pop() else { return };
        let is_row = |line: &str| {
            line.matches('#').count() >= 2
                && line.trim().chars().all(|symbol| Tile::from_symbol(symbol) != Tile::Unknown)
        };
        if let Some(row) =
            text.value.lines().find(|line| self.in_level && !name.eq_ignore_ascii_case("L") && is_row(line))
        {
            self.faults.push(Fault::malformed(
                "this row is in no `<L>` element",
                "put `<L>` and `</L>` around it",
                text.span_of(row.trim()),
            ));
        }
        match name.to_ascii_lowercase().as_str() {
            "l" => self.rows.push(text),
            "description" | "sokobanlevels" | "levelcollection" | "level" => {
                let mut notes = Vec::from_iter(text.notes());
                if let [Note::Line(only)] = &mut notes[..] {
                    *only = only.trim().to_owned();
                }
                self.owner().directives.extend(text.directives());
                self.owner().metadata.notes.extend(notes);
            }
            _ => self.add_field(&name, text.value.trim(), text.span),
        }
        if name.eq_ignore_ascii_case("Level") {
            let mut level = std::mem::take(&mut self.level);
            level.drawing = literal::drawing(&std::mem::take(&mut self.rows), tag);
            level.drawing.faults.append(&mut self.faults);
            level.metadata.author = level.metadata.author.take().or(self.guest.clone());
            level.extent = level.extent.to(end);
            self.levels.push(level);
            self.in_level = false;
        }
    }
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
