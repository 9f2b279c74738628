//! Tiles as pixels, and a level as PNG.

use std::collections::BTreeMap;

use tiny_skia::{FillRule, IntSize, LineCap, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::art::{Rgb, Shape, TILE};
use super::{Look, View, art};
use crate::board::Cell;

/// The pixels along the side of a tile: as drawn, or fewer where the picture would be over `most`.
pub(super) fn tile_size(view: &View, most: usize) -> usize {
    (most / view.board.width().max(view.board.height()).max(1)).clamp(1, TILE as usize)
}

/// Red, green, blue and alpha, row by row.
pub(super) fn sprite(look: Look, size: usize) -> Vec<[u8; 4]> {
    let Some(mut pixmap) = Pixmap::new(size as u32, size as u32) else { return Vec::new() };
    let scale = Transform::from_scale(size as f32 / TILE, size as f32 / TILE);
    art::shapes(look).into_iter().for_each(|shape| _ = draw(&mut pixmap, shape, scale));
    pixmap.data().as_chunks().0.to_vec()
}

fn draw(pixmap: &mut Pixmap, shape: Shape, scale: Transform) -> Option<()> {
    let paint = |color: Rgb| {
        let ([_, red, green, blue], mut paint) = (color.to_be_bytes(), Paint::default());
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint
    };
    match shape {
        Shape::Rectangle([x, y, width, height], color) => {
            pixmap.fill_path(
                &PathBuilder::from_rect(Rect::from_xywh(x, y, width, height)?),
                &paint(color),
                FillRule::Winding,
                scale,
                None,
            );
        }
        Shape::Disc([x, y, radius], color) => {
            pixmap.fill_path(&PathBuilder::from_circle(x, y, radius)?, &paint(color), FillRule::Winding, scale, None)
        }
        Shape::Line([x1, y1, x2, y2], width, color) => {
            let mut path = PathBuilder::new();
            path.move_to(x1, y1);
            path.line_to(x2, y2);
            pixmap.stroke_path(
                &path.finish()?,
                &paint(color),
                &Stroke { width, line_cap: LineCap::Round, ..Stroke::default() },
                scale,
                None,
            );
        }
    }
    Some(())
}

/// The pixels of the cells from `first` to `last`. `sprite` is asked once for each look.
pub(super) fn compose<P: Copy>(
    view: &View,
    (first, last): (Cell, Cell),
    size: usize,
    sprite: impl Fn(Look) -> Vec<P>,
) -> Vec<P> {
    let (mut sprites, mut pixels) = (BTreeMap::new(), Vec::new());
    for y in first.row() * size..(last.row() + 1) * size {
        for look in (first.column()..=last.column()).map(|column| view.look(Cell::new(y / size, column))) {
            pixels.extend_from_slice(&sprites.entry(look).or_insert_with(|| sprite(look))[y % size * size..][..size]);
        }
    }
    pixels
}

/// The first and the last cell of a board that has any.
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
