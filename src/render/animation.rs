//! A move list as an animated GIF.

use std::collections::BTreeMap;

use gif::{Encoder, Frame, Repeat};

use super::raster::{Color, PictureError, SizeLimit, compose, corners, opaque, sprite, tile_size};
use super::{Look, View};
use crate::board::{Cell, Position, Step};

const LIMIT: SizeLimit = SizeLimit { side: 4096, pixels: 4096 * 4096 };
/// A longer list gets several steps a frame.
const MAX_FRAMES: usize = 2000;
/// In hundredths of a second.
const STEP_DELAY: u16 = 12;
const END_DELAY: u16 = 120;
/// Browsers show a frame with a shorter delay for 10 hundredths.
const SHORTEST_DELAY: u16 = 2;

/// How steps are spread over frames.
struct Timing {
    steps_per_frame: usize,
    /// In hundredths of a second.
    mean_delay: f64,
}

impl Timing {
    fn new(steps: usize, steps_per_second: Option<f64>) -> Self {
        let fewest = steps.div_ceil(MAX_FRAMES).max(1);
        let Some(speed) = steps_per_second else {
            return Self { steps_per_frame: fewest, mean_delay: STEP_DELAY.into() };
        };
        let steps_per_frame = fewest.max((speed * f64::from(SHORTEST_DELAY) / 100.0).ceil() as usize);
        Self { steps_per_frame, mean_delay: 100.0 * steps_per_frame as f64 / speed }
    }

    /// The time of each frame is rounded, rather than its delay, so that the errors do not add up.
    fn delay(&self, frame: usize) -> u16 {
        let time = |frame: usize| (frame as f64 * self.mean_delay).round();
        ((time(frame + 1) - time(frame)) as u16).max(SHORTEST_DELAY)
    }
}

/// `view` shows `position`, from which every one of `steps` is legal.
pub(crate) fn gif(
    view: View,
    position: Position,
    steps: &[Step],
    cell_size: Option<usize>,
    steps_per_second: Option<f64>,
) -> Result<Vec<u8>, PictureError> {
    let size = cell_size.unwrap_or_else(|| tile_size(&view, 1024));
    LIMIT.check(view.board.width() * size, view.board.height() * size)?;
    encode(view, position, steps, size, &Timing::new(steps.len(), steps_per_second)).ok_or(PictureError::Encoding)
}

fn encode(mut view: View, mut position: Position, steps: &[Step], size: usize, timing: &Timing) -> Option<Vec<u8>> {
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
    encoder.write_frame(&frame(&view, corners(&view).ok()?, timing.delay(0).max(END_DELAY / 2))).ok()?;
    let mut batches = steps.chunks(timing.steps_per_frame).zip(1..).peekable();
    while let Some((batch, index)) = batches.next() {
        let changed = advance(&mut position, batch)?;
        view.board = position.board();
        let delay = if batches.peek().is_some() { timing.delay(index) } else { timing.delay(index).max(END_DELAY) };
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

/// A palette, and the pixels of each tile as indices into it.
fn indexed_sprites(size: usize) -> (Vec<Color>, BTreeMap<Look, Vec<u8>>) {
    use Look::{Box, BoxOnGoal, Dead, DeadBox, Floor, Goal, Outside, Player, PlayerOnGoal, Unknown, Wall};
    let looks = [Outside, Floor, Dead, Wall, Goal, Box, DeadBox, BoxOnGoal, Player, PlayerOnGoal, Unknown];
    let sprites = looks.map(|look| sprite(look, size).into_iter().map(opaque).collect::<Vec<_>>());
    let palette = most_used_colors(&sprites.concat());
    let mut indices = BTreeMap::new();
    let mut index_of = |color| *indices.entry(color).or_insert_with(|| nearest(&palette, color));
    let indexed = sprites.map(|pixels| pixels.into_iter().map(&mut index_of).collect());
    (palette, looks.into_iter().zip(indexed).collect())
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
