//! A move list as an animated GIF.

use std::collections::BTreeMap;

use gif::{Encoder, Frame, Repeat};

use super::art::PAPER;
use super::raster::{compose, corners, sprite, tile_size};
use super::{Look, View};
use crate::board::{Cell, Position, Step};

/// A longer list gets several steps a frame.
const MOST_FRAMES: usize = 2000;
/// In hundredths of a second.
const STEP_DELAY: u16 = 12;
const PAUSE: u16 = 120;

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
    encoder.write_frame(&frame(&view, corners(&view)?, PAUSE / 2)).ok()?;
    let mut strides = steps.chunks(steps.len().div_ceil(MOST_FRAMES).max(1)).peekable();
    while let Some(stride) = strides.next() {
        // Only the rectangle that changed is drawn again.
        let (mut first, mut last) = (position.player(), position.player());
        for step in stride {
            let pushed = position.step(step.direction()).ok()?;
            let far = position.player().toward(step.direction()).filter(|_| pushed).unwrap_or(position.player());
            first = Cell::new(first.row().min(far.row()), first.column().min(far.column()));
            last = Cell::new(last.row().max(far.row()), last.column().max(far.column()));
        }
        view.board = position.board();
        encoder
            .write_frame(&frame(&view, (first, last), if strides.peek().is_some() { STEP_DELAY } else { PAUSE }))
            .ok()?;
    }
    encoder.into_inner().ok()
}

/// The 256 colours that the tiles use most, and each tile in the nearest of them.
fn indexed_sprites(size: usize) -> (Vec<[u8; 3]>, BTreeMap<Look, Vec<u8>>) {
    use Look::{Box, BoxOnGoal, Dead, DeadBox, Floor, Goal, Outside, Player, PlayerOnGoal, Unknown, Wall};
    let [_, paper @ ..] = PAPER.to_be_bytes();
    let opaque = |[red, green, blue, alpha]: [u8; 4]| if alpha == 0 { paper } else { [red, green, blue] };
    let looks = [Outside, Floor, Dead, Wall, Goal, Box, DeadBox, BoxOnGoal, Player, PlayerOnGoal, Unknown];
    let sprites = looks.map(|look| (look, Vec::from_iter(sprite(look, size).into_iter().map(opaque))));
    let mut counts = BTreeMap::<[u8; 3], usize>::new();
    sprites.iter().flat_map(|(_, pixels)| pixels).for_each(|&color| *counts.entry(color).or_default() += 1);
    let mut palette = Vec::from_iter(counts.keys().copied());
    palette.sort_by_key(|color| std::cmp::Reverse(counts[color]));
    palette.truncate(256);
    let distance =
        |a: &[u8; 3], b: &[u8; 3]| a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>();
    let nearest =
        |color: &[u8; 3]| (0..palette.len()).min_by_key(|&index| distance(&palette[index], color)).unwrap_or(0) as u8;
    let sprites = sprites.into_iter().map(|(look, pixels)| (look, pixels.iter().map(nearest).collect())).collect();
    (palette, sprites)
}
