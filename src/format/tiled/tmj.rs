//! A map in JSON.

use std::sync::Arc;

use super::map::{Attributes, Map, into_file};
use super::patch::Data;
use crate::format::ParseOptions;
use crate::format::data::DataFile;
use crate::format::literal::Literal;
use crate::format::records::Value;
use crate::level::Fault;

/// An object of the map.
struct Object<'a> {
    attributes: Attributes<'a>,
    /// The fields that are lists, and `data` and `value`.
    parts: Vec<(String, Value<'a>)>,
}

impl<'a> Object<'a> {
    fn of(value: Value<'a>) -> Self {
        let attributes = Attributes { pairs: Vec::new(), span: value.span().part(0..1) };
        let mut object = Self { attributes, parts: Vec::new() };
        for (key, value) in value.fields() {
            if value.is_list() || key == "data" || key == "value" {
                object.parts.push((key.into_owned(), value));
            } else {
                object.attributes.pairs.push((key, value.text()));
            }
        }
        object
    }

    fn part(&self, wanted: &str) -> Option<Value<'a>> {
        self.parts.iter().find(|(key, _)| key == wanted).map(|&(_, value)| value)
    }

    fn each(&self, list: &str, mut take: impl FnMut(Self) -> Result<(), Fault>) -> Result<(), Fault> {
        self.part(list).map_or(Ok(()), |list| list.try_items(|item| take(Self::of(item))))
    }
}

pub(in crate::format) fn is_map(root: Value<'_>) -> bool {
    let map = Object::of(root);
    map.part("layers").is_some()
        && (map.attributes.get("type") == Some("map") || map.attributes.get("tilewidth").is_some())
}

pub(in crate::format) fn read_tmj(text: &str, root: Value<'_>, options: &ParseOptions) -> DataFile {
    into_file(read_map(&Object::of(root)), text, options)
}

fn read_map(root: &Object<'_>) -> Result<Map, Fault> {
    let mut map = Map::new(&root.attributes)?;
    root.each("properties", |property| {
        if let Some((name, value)) = property.attributes.get("name").zip(property.part("value")) {
            map.properties.push((name.to_owned(), Literal::spelt(&value.text(), value.span())));
        }
        Ok(())
    })?;
    add_layers(root, &mut map)?;
    Ok(map)
}

/// `group` is the map or a group of layers.
fn add_layers(group: &Object<'_>, map: &mut Map) -> Result<(), Fault> {
    group.each("layers", |layer| {
        let name = layer.attributes.name();
        let compression = layer.attributes.get("compression").unwrap_or_default();
        if layer.part("chunks").is_some() {
            layer.each("chunks", |chunk| add_tiles(&chunk, &name, compression, map))?;
        } else if layer.part("data").is_some() || layer.attributes.get("type") == Some("tilelayer") {
            add_tiles(&layer, &name, compression, map)?;
        }
        layer.each("objects", |object| map.add_object(&name, &object.attributes))?;
        add_layers(&layer, map)
    })
}

fn add_tiles(area: &Object<'_>, layer: &Arc<str>, compression: &str, map: &mut Map) -> Result<(), Fault> {
    let (data, span) = match area.part("data") {
        Some(list) if list.is_list() => (Data::Numbers, list.span().part(1..list.span().range().len() - 1)),
        Some(text) => {
            (Data::Base64 { text: text.text().into_owned(), compression: compression.to_owned() }, text.span())
        }
        None => (Data::Ids(Vec::new()), area.attributes.span),
    };
    map.add_tiles(layer, &area.attributes, data, span)
}
