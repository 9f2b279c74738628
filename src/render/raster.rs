//! Tiles as pixels, for PNG and GIF.

use std::collections::BTreeMap;

use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::art::{Rgb, Shape, TILE, WHITE};
use super::{Look, View, art};
use crate::board::Cell;
use crate::wording::grouped;

/// Red, green and blue.
pub(super) type Color = [u8; 3];

#[derive(Debug, thiserror::Error)]
pub(crate) enum PictureError {
    #[error("this level has no board to draw")]
    NoBoard,
    #[error("the picture would be {} by {} pixels, past the limit of {limit}", grouped(*.width), grouped(*.height))]
    TooLarge { width: usize, height: usize, limit: String },
    #[error("the picture could not be encoded")]
    Encoding,
}

/// The most pixels that a picture may have along a side, and in all.
pub(super) struct SizeLimit {
    pub(super) side: usize,
    pub(super) pixels: usize,
}

impl SizeLimit {
    pub(super) fn check(&self, width: usize, height: usize) -> Result<(), PictureError> {
        let limit = if width.max(height) > self.side {
            format!("{} a side", grouped(self.side))
        } else if width * height > self.pixels {
            format!("{} in all", grouped(self.pixels))
        } else {
            return Ok(());
        };
        Err(PictureError::TooLarge { width, height, limit })
    }
}

/// The side of a tile in pixels, reduced where a side of the picture would exceed `most`.
pub(super) fn tile_size(view: &View, most: usize) -> usize {
    (most / view.board.width().max(view.board.height()).max(1)).clamp(1, TILE as usize)
}

/// Red, green, blue and alpha, row by row. A tile is either opaque or wholly transparent.
pub(super) fn sprite(look: Look, size: usize) -> Vec<[u8; 4]> {
    let Some(mut pixmap) = Pixmap::new(size as u32, size as u32) else { return Vec::new() };
    let scale = Transform::from_scale(size as f32 / TILE, size as f32 / TILE);
    for shape in art::shapes(look) {
        draw(&mut pixmap, shape, scale);
    }
    pixmap.data().as_chunks().0.to_vec()
}

fn draw(pixmap: &mut Pixmap, shape: Shape, scale: Transform) {
    let Some(path) = outline(shape) else { return };
    match shape {
        Shape::Rectangle(_, color) | Shape::Disc(_, color) => {
            pixmap.fill_path(&path, &paint(color), FillRule::Winding, scale, None);
        }
        Shape::Line(_, width, color) => {
            let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
            pixmap.stroke_path(&path, &paint(color), &stroke, scale, None);
        }
    }
}

fn outline(shape: Shape) -> Option<Path> {
    match shape {
        Shape::Rectangle([x, y, width, height], _) => Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect),
        Shape::Disc([x, y, radius], _) => PathBuilder::from_circle(x, y, radius),
        Shape::Line([x1, y1, x2, y2], ..) => {
            let mut path = PathBuilder::new();
            path.move_to(x1, y1);
            path.line_to(x2, y2);
            path.finish()
        }
    }
}

pub(super) fn color(rgb: Rgb) -> Color {
    let [_, channels @ ..] = rgb.to_be_bytes();
    channels
}

/// A sprite's pixel on white.
pub(super) fn opaque([red, green, blue, alpha]: [u8; 4]) -> Color {
    if alpha == 0 { color(WHITE) } else { [red, green, blue] }
}

fn paint(rgb: Rgb) -> Paint<'static> {
    let [red, green, blue] = color(rgb);
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

/// The pixels of the cells from `first` to `last`. `sprite` is asked once for each look.
pub(super) fn compose<P: Copy>(
    view: &View,
    (first, last): (Cell, Cell),
    size: usize,
    sprite: impl Fn(Look) -> Vec<P>,
) -> Vec<P> {
    let mut sprites = BTreeMap::new();
    let mut pixels = Vec::new();
    for y in first.row() * size..(last.row() + 1) * size {
        for look in (first.column()..=last.column()).map(|column| view.look(Cell::new(y / size, column))) {
            pixels.extend_from_slice(&sprites.entry(look).or_insert_with(|| sprite(look))[y % size * size..][..size]);
        }
    }
    pixels
}

/// The top left and bottom right cells.
pub(super) fn corners(view: &View) -> Result<(Cell, Cell), PictureError> {
    let last = |cells: usize| cells.checked_sub(1).ok_or(PictureError::NoBoard);
    Ok((Cell::new(0, 0), Cell::new(last(view.board.height())?, last(view.board.width())?)))
}
