//! A move list as an animated GIF.

use std::collections::BTreeMap;

use gif::{Encoder, Frame, Repeat};

use super::art::WHITE;
use super::raster::{compose, corners, sprite, tile_size};
use super::{Look, View};
use crate::board::{Cell, Position, Step};

/// A longer list gets several steps a frame.
const MAX_FRAMES: usize = 2000;
/// In hundredths of a second.
const STEP_DELAY: u16 = 12;
const END_DELAY: u16 = 120;

/// `view` shows `position`, from which every one of `steps` is legal.
pub(crate) fn gif(mut view: View, mut position: Position, steps: &[Step]) -> Option<Vec<u8>> {
    let size = tile_size(&view, 1024);
    let (palette, sprites) = indexed_sprites(size);
    let pixels = |cells: usize| (cells * size) as u16;
    let mut encoder =
        Encoder::new(Vec::new(), pixels(view.board.width()), pixels(view.board.height()), palette.as_flattened())
            .ok()?;
    encoder.set_repeat(Repeat::Infinite).ok()?;
    let frame = |view: &View, (first, last): (Cell, Cell), delay| Frame {
        left: pixels(first.column()),
        top: pixels(first.row()),
        width: pixels(last.column() - first.column() + 1),
        height: pixels(last.row() - first.row() + 1),
        buffer: compose(view, (first, last), size, |look| sprites[&look].clone()).into(),
        delay,
        ..Frame::default()
    };
    encoder.write_frame(&frame(&view, corners(&view)?, END_DELAY / 2)).ok()?;
    let mut batches = steps.chunks(steps.len().div_ceil(MAX_FRAMES).max(1)).peekable();
    while let Some(batch) = batches.next() {
        let changed = advance(&mut position, batch)?;
        view.board = position.board();
        let delay = if batches.peek().is_some() { STEP_DELAY } else { END_DELAY };
        encoder.write_frame(&frame(&view, changed, delay)).ok()?;
    }
    encoder.into_inner().ok()
}

/// Takes `steps`, and returns the corners of the rectangle that they change.
fn advance(position: &mut Position, steps: &[Step]) -> Option<(Cell, Cell)> {
    let mut first = position.player();
    let mut last = first;
    for step in steps {
        let pushed = position.step(step.direction()).ok()?;
        let changed = if pushed { position.player().toward(step.direction())? } else { position.player() };
        first = Cell::new(first.row().min(changed.row()), first.column().min(changed.column()));
        last = Cell::new(last.row().max(changed.row()), last.column().max(changed.column()));
    }
    Some((first, last))
}

type Color = [u8; 3];

/// A palette, and the pixels of each tile as indices into it.
fn indexed_sprites(size: usize) -> (Vec<Color>, BTreeMap<Look, Vec<u8>>) {
    use Look::{Box, BoxOnGoal, Dead, DeadBox, Floor, Goal, Outside, Player, PlayerOnGoal, Unknown, Wall};
    let looks = [Outside, Floor, Dead, Wall, Goal, Box, DeadBox, BoxOnGoal, Player, PlayerOnGoal, Unknown];
    let sprites = looks.map(|look| sprite(look, size).into_iter().map(opaque).collect::<Vec<_>>());
    let palette = most_used_colors(&sprites.concat());
    let indexed = sprites.map(|pixels| pixels.into_iter().map(|color| nearest(&palette, color)).collect());
    (palette, looks.into_iter().zip(indexed).collect())
}

fn opaque([red, green, blue, alpha]: [u8; 4]) -> Color {
    let [_, white @ ..] = WHITE.to_be_bytes();
    if alpha == 0 { white } else { [red, green, blue] }
}

/// As many as a GIF's palette holds.
fn most_used_colors(pixels: &[Color]) -> Vec<Color> {
    let mut counts = BTreeMap::<Color, usize>::new();
    for &color in pixels {
        *counts.entry(color).or_default() += 1;
    }
    let mut palette: Vec<_> = counts.keys().copied().collect();
    palette.sort_by_key(|color| std::cmp::Reverse(counts[color]));
    palette.truncate(256);
    palette
}

fn nearest(palette: &[Color], color: Color) -> u8 {
    let distance =
        |other: Color| other.into_iter().zip(color).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    (0..palette.len()).min_by_key(|&index| distance(palette[index])).unwrap_or(0) as u8
}
