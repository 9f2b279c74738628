//! A level, or a contact sheet of many, as PNG. Each is encoded a band at a time, and never held whole.

use std::io::Write;
use std::ops::Range;

use png::{ColorType, Encoder};

use super::View;
use super::art::WHITE;
use super::font::Font;
use super::raster::{Color, PictureError, SizeLimit, color, compose, corners, opaque, sprite, tile_size};
use super::sheet::{BoardSize, HEADING_BASELINE, HEADING_HEIGHT, Layout, Row, Scale, TEXT_COLOR, Thumbnail};
use crate::board::Cell;

/// Many viewers open nothing larger.
const LIMIT: SizeLimit = SizeLimit { side: 32_767, pixels: 100_000_000 };
/// A sheet gets more columns rather than more rows, which would take it past the limit for a side.
const MAX_SHEET_ROWS: usize = 100;

/// One level, transparent outside its walls.
pub(crate) fn level(view: &View, cell_size: Option<usize>) -> Result<Vec<u8>, PictureError> {
    let size = cell_size.unwrap_or_else(|| tile_size(view, 4096));
    let (_, last) = corners(view)?;
    let width = view.board.width() * size;
    let height = view.board.height() * size;
    LIMIT.check(width, height)?;
    let band = |row| {
        let cells = (Cell::new(row, 0), Cell::new(row, last.column()));
        Ok(compose(view, cells, size, |look| sprite(look, size)).into_flattened())
    };
    encode(width, height, ColorType::Rgba, (0..=last.row()).map(band))
}

fn encode<E: From<PictureError>>(
    width: usize,
    height: usize,
    color_type: ColorType,
    bands: impl Iterator<Item = Result<Vec<u8>, E>>,
) -> Result<Vec<u8>, E> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(color_type);
    let mut writer = encoder.write_header().or(Err(PictureError::Encoding))?;
    let mut stream = writer.stream_writer_with_size(1 << 16).or(Err(PictureError::Encoding))?;
    for band in bands {
        stream.write_all(&band?).or(Err(PictureError::Encoding))?;
    }
    stream.finish().or(Err(PictureError::Encoding))?;
    writer.finish().or(Err(PictureError::Encoding))?;
    Ok(bytes)
}

/// A contact sheet of `boards`. Its size is checked first; then `picture` is asked for the caption and view at each index.
pub(crate) fn contact_sheet<E: From<PictureError>>(
    heading: &str,
    boards: &[BoardSize],
    cell_size: Option<usize>,
    picture: impl Fn(usize) -> Result<(String, View), E>,
) -> Result<Vec<u8>, E> {
    let columns = Layout::usual_columns(boards.len()).max(boards.len().div_ceil(MAX_SHEET_ROWS));
    let layout = Layout::new(boards, cell_size.map_or(Scale::FittedToPixels, Scale::Fixed), columns);
    let width = layout.width() as usize;
    let height = layout.height() as usize;
    LIMIT.check(width, height)?;
    let mut top = Band::white(width, 0..HEADING_HEIGHT as usize);
    top.write(&layout.fit_heading(heading), Font::HEADING, layout.width() / 2.0, HEADING_BASELINE);
    let mut start = top.rows.end;
    let band = |row: &Row| {
        let mut band = Band::white(width, start..row.end as usize);
        start = band.rows.end;
        for thumbnail in &row.thumbnails {
            let (caption, view) = picture(thumbnail.index)?;
            band.draw(&view, thumbnail);
            band.write(&layout.fit_caption(&caption), Font::CAPTION, thumbnail.middle, row.caption_baseline);
        }
        Ok(band)
    };
    let bands = std::iter::once(Ok(top)).chain(layout.rows.iter().map(band));
    encode(width, height, ColorType::Rgb, bands.map(|band| band.map(|band| band.pixels.into_flattened())))
}

/// Some rows of a sheet's pixels.
struct Band {
    width: usize,
    rows: Range<usize>,
    pixels: Vec<Color>,
}

impl Band {
    fn white(width: usize, rows: Range<usize>) -> Self {
        Self { width, pixels: vec![color(WHITE); width * rows.len()], rows }
    }

    /// Puts `pixels` from `left` on in the sheet's row `y`, and drops what falls outside the band.
    fn put(&mut self, left: usize, y: usize, pixels: impl Iterator<Item = Color>) {
        if self.rows.contains(&y) {
            let row = &mut self.pixels[(y - self.rows.start) * self.width..][..self.width];
            row.iter_mut().skip(left).zip(pixels).for_each(|(old, new)| *old = new);
        }
    }

    fn draw(&mut self, view: &View, thumbnail: &Thumbnail) {
        let Ok(corners) = corners(view) else { return };
        let size = thumbnail.cell_size.ceil() as usize;
        let pixels = compose(view, corners, size, |look| sprite(look, size).into_iter().map(opaque).collect());
        let rows: Vec<&[Color]> = pixels.chunks(view.board.width() * size).collect();
        let scaled = |cells: usize| (cells as f32 * thumbnail.cell_size).round() as usize;
        for (row, y) in sampled(&rows, scaled(view.board.height())).zip(thumbnail.top as usize..) {
            self.put(thumbnail.left as usize, y, sampled(row, scaled(view.board.width())));
        }
    }

    /// Writes on white, centred on `middle`.
    fn write(&mut self, text: &str, font: Font, middle: f32, baseline: f32) {
        let shade = |&coverage: &u8| {
            color(TEXT_COLOR).map(|ink| u8::MAX - (u16::from(u8::MAX - ink) * u16::from(coverage) / 255) as u8)
        };
        for (row, y) in font.rasterize(text).iter().zip(baseline as usize - font.ascent()..) {
            self.put((middle as usize).saturating_sub(row.len() / 2), y, row.iter().map(shade));
        }
    }
}

/// `count` of the items, evenly spread, for a board with more cells than pixels. The first and the last are among them,
/// so that the outer wall shows.
fn sampled<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    let gaps = count.saturating_sub(1).max(1);
    (0..count.max(1)).filter_map(move |index| items.get(index * items.len().saturating_sub(1) / gaps).copied())
}
