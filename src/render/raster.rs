//! Tiles as pixels, and a level as PNG.

use std::collections::BTreeMap;

use tiny_skia::{FillRule, IntSize, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::art::{Rgb, Shape, TILE};
use super::{Look, View, art};
use crate::board::Cell;

/// The side of a tile in pixels, reduced where a side of the picture would exceed `most`.
pub(super) fn tile_size(view: &View, most: usize) -> usize {
    (most / view.board.width().max(view.board.height()).max(1)).clamp(1, TILE as usize)
}

/// Red, green, blue and alpha, row by row.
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

fn paint(color: Rgb) -> Paint<'static> {
    let [_, red, green, blue] = color.to_be_bytes();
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

/// The top left and bottom right cells; `None` for a board without cells.
pub(super) fn corners(view: &View) -> Option<(Cell, Cell)> {
    Some((Cell::new(0, 0), Cell::new(view.board.height().checked_sub(1)?, view.board.width().checked_sub(1)?)))
}

/// Transparent outside the level. `None` for a board without cells.
pub(crate) fn png(view: &View) -> Option<Vec<u8>> {
    let size = tile_size(view, 4096);
    let pixels = compose(view, corners(view)?, size, |look| sprite(look, size));
    let whole = IntSize::from_wh((view.board.width() * size) as u32, (view.board.height() * size) as u32)?;
    Pixmap::from_vec(pixels.into_flattened(), whole)?.encode_png().ok()
}
