//! The tile ids of a layer, or of one chunk of it, in each of Tiled's encodings.

use std::io::Read;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};

use crate::level::Fault;
use crate::source::Span;
use crate::wording::{counted, shortened};

/// The top four bits of an id say how the tile is flipped.
const ID_BITS: u32 = 0x0FFF_FFFF;
const ID_BYTES: usize = size_of::<u32>();

#[derive(Clone, Copy)]
pub(super) struct PlacedId {
    /// 0 is no tile.
    pub(super) id: u32,
    pub(super) span: Span,
}

impl PlacedId {
    pub(super) fn parse(written: &str, span: Span) -> Result<Self, Fault> {
        let id = written.parse::<u32>().map_err(|_| {
            let message = format!("`{}` is no tile id", shortened(written, 30));
            Fault::malformed(message, "an id is a whole number from 0 to 4,294,967,295", span)
        })?;
        Ok(Self { id: id & ID_BITS, span })
    }
}

pub(super) enum Data {
    /// Numbers with commas between them, at the patch's span.
    Numbers,
    Base64 {
        text: String,
        compression: String,
    },
    Ids(Vec<PlacedId>),
}

/// A rectangle of tiles: a layer, a chunk of an infinite map, or one object.
pub(super) struct Patch {
    pub(super) layer: Arc<str>,
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) data: Data,
    pub(super) span: Span,
}

impl Patch {
    /// The ids, row after row. No more are decoded than it takes to know that there are too many.
    pub(super) fn ids(&self, text: &str) -> Result<Vec<PlacedId>, Fault> {
        let size = self.width * self.height;
        let ids = match &self.data {
            Data::Numbers => {
                let numbers = text[self.span.range()].trim().split_terminator(',').map(str::trim).take(size + 1);
                numbers.map(|number| PlacedId::parse(number, Span::within(text, number))).collect::<Result<_, _>>()?
            }
            Data::Base64 { text, compression } => self.decoded(text, compression, size + 1)?,
            Data::Ids(ids) => ids.iter().copied().take(size + 1).collect(),
        };
        if ids.len() == size {
            return Ok(ids);
        }
        let found = if ids.len() > size { "more".to_owned() } else { ids.len().to_string() };
        let needed = counted(size, "tile");
        Err(self.broken(&format!("needs {needed} for {} by {}, and has {found}", self.width, self.height)))
    }

    fn decoded(&self, base64: &str, compression: &str, most: usize) -> Result<Vec<PlacedId>, Fault> {
        let base64: Vec<u8> = base64.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let packed = STANDARD.decode(base64).map_err(|_| self.broken("is not valid base64"))?;
        let reader: Box<dyn Read> = match compression {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(GzDecoder::new(&packed[..])),
            other => {
                return Err(self.broken(&format!("is compressed as `{}`, which is not read", shortened(other, 30))));
            }
        };
        let mut bytes = Vec::new();
        let outcome = reader.take((most * ID_BYTES) as u64).read_to_end(&mut bytes);
        outcome.map_err(|_| self.broken(&format!("is not valid {compression}")))?;
        let (ids, []) = bytes.as_chunks::<ID_BYTES>() else { return Err(self.broken("ends inside a tile id")) };
        let span = self.span.part(0..0);
        Ok(ids.iter().map(|&id| PlacedId { id: u32::from_le_bytes(id) & ID_BITS, span }).collect())
    }

    fn broken(&self, what: &str) -> Fault {
        let help = "save the map in Tiled, with a tile layer format of CSV, or of Base64 with zlib, gzip or neither";
        Fault::malformed(format!("the layer `{}` {what}", self.layer), help, self.span.part(0..0))
    }
}
