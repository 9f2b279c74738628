//! A map in XML. A DOCTYPE is never fetched or expanded.

use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::map::{Attributes, Map, into_file};
use super::patch::{Data, PlacedId};
use crate::format::ParseOptions;
use crate::format::data::DataFile;
use crate::format::literal::Literal;
use crate::level::{Fault, FaultKind};
use crate::limits::{BOARD_SIDE, Limit, NESTING};
use crate::source::Span;
use crate::wording::shortened;

/// `body` is a slice of `text` whose root element is `<map>`.
pub(in crate::format) fn read_tmx(text: &str, body: &str, options: &ParseOptions) -> DataFile {
    let mut parser = Parser { text, reader: Reader::from_str(body), base: Span::within(text, body).start(), depth: 0 };
    parser.reader.config_mut().expand_empty_elements = true;
    into_file(parser.document(), text, options)
}

fn broken(what: impl std::fmt::Display, span: Span) -> Fault {
    let message = format!("the XML is broken: {}", shortened(&what.to_string(), 200));
    Fault::malformed(message, "mend the XML here; the map was not read", span)
}

struct Element {
    name: String,
    attributes: Attributes<'static>,
}

impl Element {
    fn of(tag: &BytesStart<'_>, span: Span) -> Result<Self, Fault> {
        let mut pairs = Vec::new();
        // The check for repeated names takes quadratic time.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| broken(error, span))?;
            let value = unescape(&attribute.value).map_err(|error| broken(error, span))?;
            pairs.push((attribute.key.0.to_owned().into(), value.into_owned().into()));
        }
        Ok(Self { name: tag.local_name().into_inner().to_owned(), attributes: Attributes { pairs, span } })
    }
}

struct Parser<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// Where in the text the reader began.
    base: usize,
    /// The number of open elements.
    depth: usize,
}

impl Parser<'_> {
    fn offset(&self, position: u64) -> usize {
        self.text.floor_char_boundary(self.base + position as usize)
    }

    /// Calls `take` with each child of the open element, skips what that leaves of the child, and reads the end tag.
    /// Returns the place of all between the tags, without white space around it.
    fn children(&mut self, take: &mut dyn FnMut(&mut Self, Element) -> Result<(), Fault>) -> Result<Span, Fault> {
        let depth = self.depth;
        let start = self.offset(self.reader.buffer_position());
        loop {
            let before = self.offset(self.reader.buffer_position());
            let event = self.reader.read_event().map_err(|error| {
                let at = self.offset(self.reader.error_position());
                broken(error, Span::new(at, at))
            })?;
            let span = Span::new(before, self.offset(self.reader.buffer_position()));
            match event {
                Event::Start(_) if self.depth == NESTING => {
                    return Err(Fault::new(FaultKind::Limit(Limit::Nesting), span));
                }
                Event::Start(tag) => {
                    self.depth += 1;
                    if self.depth == depth + 1 {
                        take(self, Element::of(&tag, span)?)?;
                    }
                }
                Event::End(_) if self.depth > depth => self.depth -= 1,
                Event::Eof if self.depth > 0 => return Err(broken("the file ends inside an element", span)),
                Event::End(_) | Event::Eof => {
                    self.depth = depth.saturating_sub(1);
                    return Ok(Span::within(self.text, self.text[start..before].trim()));
                }
                _ => {}
            }
        }
    }

    fn document(&mut self) -> Result<Map, Fault> {
        let mut found = None;
        self.children(&mut |parser, root| {
            if found.is_some() {
                return Err(broken("the file goes on after the end of its map", root.attributes.span));
            }
            parser.layers(found.insert(Map::new(&root.attributes)?))
        })?;
        Ok(found.unwrap_or_default())
    }

    /// Reads the content of the map or of a group.
    fn layers(&mut self, map: &mut Map) -> Result<(), Fault> {
        let is_map = self.depth == 1;
        let outcome = self.children(&mut |parser, Element { name, attributes }| match name.as_str() {
            "group" => parser.layers(map),
            "layer" => parser.each("data", |parser, data| parser.area(&attributes.name(), &attributes, &data, map)),
            "objectgroup" => {
                let layer = attributes.name();
                parser.each("object", |_, object| map.add_object(&layer, &object))
            }
            "properties" if is_map => parser.each("property", |parser, property| parser.property(&property, map)),
            _ => Ok(()),
        });
        outcome.map(drop)
    }

    /// Calls `take` with each child that has this name.
    fn each(
        &mut self,
        name: &str,
        mut take: impl FnMut(&mut Self, Attributes<'static>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.children(&mut |parser, child| if child.name == name { take(parser, child.attributes) } else { Ok(()) })?;
        Ok(())
    }

    /// A value of several lines is the element's text.
    fn property(&mut self, property: &Attributes<'_>, map: &mut Map) -> Result<(), Fault> {
        let content = self.children(&mut |_, _| Ok(()))?;
        let value = match property.get("value") {
            Some(value) => Literal::spelt(value, property.span),
            None => {
                let value = unescape(&self.text[content.range()]).map_err(|error| broken(error, content))?;
                Literal::spelt(&value, content)
            }
        };
        map.properties.extend(property.get("name").map(|name| (name.to_owned(), value)));
        Ok(())
    }

    /// Reads the content of `data`, or of a chunk in it. `area` gives its place and size.
    fn area(
        &mut self,
        layer: &Arc<str>,
        area: &Attributes<'_>,
        data: &Attributes<'_>,
        map: &mut Map,
    ) -> Result<(), Fault> {
        let mut ids = Vec::new();
        let mut has_chunks = false;
        let span = self.children(&mut |parser, Element { name, attributes }| {
            if name == "chunk" {
                has_chunks = true;
                parser.area(layer, &attributes, data, map)?;
            } else if name == "tile" && ids.len() <= BOARD_SIDE * BOARD_SIDE {
                ids.push(PlacedId::parse(attributes.get("gid").unwrap_or("0"), attributes.span)?);
            }
            Ok(())
        })?;
        // An empty layer of an infinite map has no chunk.
        if has_chunks || map.is_infinite && span.range().is_empty() {
            return Ok(());
        }
        let tiles = match data.get("encoding") {
            None => Data::Ids(ids),
            Some("csv") => Data::Numbers,
            Some("base64") => Data::Base64 {
                text: self.text[span.range()].to_owned(),
                compression: data.get("compression").unwrap_or_default().to_owned(),
            },
            Some(other) => {
                let message = format!("a layer has no encoding `{}`", shortened(other, 30));
                return Err(Fault::malformed(message, "the encodings are `csv` and `base64`", data.span));
            }
        };
        map.add_tiles(layer, area, tiles, span)
    }
}
