//! The text of a file: decoding, lines, and places in it.

mod decode;
mod file;
mod line_index;
mod lines;
mod span;
mod span_map;

#[cfg(feature = "cli")]
pub(crate) use decode::SNIFF_BYTES;
#[cfg(any(feature = "python", feature = "server"))]
pub(crate) use decode::as_declared;
pub(crate) use decode::{Charset, binary_kind, without_padding};
pub(crate) use file::{Source, Unencodable};
pub(crate) use lines::{Lines, line_end, lines, lines_with_ends, with_line_feeds};
pub(crate) use span::{Edit, LineColumn, Span};
pub(crate) use span_map::SpanMap;
