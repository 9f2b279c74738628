//! What the levels are to be like.

use std::ops::RangeInclusive;

use crate::rate::Difficulty;

const SIDES: RangeInclusive<usize> = 3..=64;
const BOXES: RangeInclusive<usize> = 1..=64;
const MAX_PUSHES: usize = 1000;

/// A request as a user gives it. A range is its least value and, unless it is open, its greatest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    /// With the outer wall.
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) boxes: usize,
    /// By default, a range that suits the rest.
    pub(crate) pushes: Option<(usize, Option<usize>)>,
    pub(crate) difficulty: Option<(f64, Option<f64>)>,
    pub(crate) seed: u64,
}

/// Names for ranges of difficulty. `hard` is above nine tenths of Boxoban's hard set.
pub(crate) const NAMED_DIFFICULTIES: [(&str, (f64, Option<f64>)); 3] =
    [("easy", (0.0, Some(25.0))), ("medium", (30.0, Some(40.0))), ("hard", (45.0, None))];

/// Options that are complete, and within the limits.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) boxes: usize,
    pub(crate) least_pushes: usize,
    pub(crate) most_pushes: usize,
    pub(crate) difficulty: Option<RangeInclusive<Difficulty>>,
    pub(crate) seed: u64,
}

/// Why a request is not even tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum InvalidRequest {
    #[error("each side must have from 3 to 64 cells, with the outer wall")]
    Size,
    #[error("there must be from 1 to 64 boxes")]
    Boxes,
    #[error("a push takes three cells in a line, and the outer wall leaves fewer")]
    NoLine,
    #[error("the outer wall leaves {0} cells, which is too few for the boxes and a push")]
    Crowded(usize),
    #[error("the pushes must be from 1 to 1,000, and a range must rise")]
    Pushes,
    #[error("the difficulty must be from 0 to 100, and a range must rise")]
    Difficulty,
}

impl TryFrom<Options> for Request {
    type Error = InvalidRequest;

    fn try_from(options: Options) -> Result<Self, InvalidRequest> {
        let Options { width, height, boxes, seed, .. } = options;
        let inside = cells_inside(width, height, boxes)?;
        let usual = (4 * boxes).min(inside / 4).max(1);
        // A difficulty may take fewer pushes than usual.
        let fewest = if options.difficulty.is_some() { boxes.min(usual) } else { usual };
        let (least_pushes, most) = options.pushes.unwrap_or((fewest, Some(open_end(usual))));
        let most_pushes = most.unwrap_or_else(|| open_end(least_pushes));
        if !(1..=most_pushes).contains(&least_pushes) || most_pushes > MAX_PUSHES {
            return Err(InvalidRequest::Pushes);
        }
        let difficulty = options.difficulty.map(|(least, most)| difficulties(least, most)).transpose()?;
        Ok(Self { width, height, boxes, least_pushes, most_pushes, difficulty, seed })
    }
}

fn cells_inside(width: usize, height: usize, boxes: usize) -> Result<usize, InvalidRequest> {
    if !SIDES.contains(&width) || !SIDES.contains(&height) {
        return Err(InvalidRequest::Size);
    }
    match (width - 2) * (height - 2) {
        _ if !BOXES.contains(&boxes) => Err(InvalidRequest::Boxes),
        _ if width.max(height) < 5 => Err(InvalidRequest::NoLine),
        inside if inside < boxes + 2 => Err(InvalidRequest::Crowded(inside)),
        inside => Ok(inside),
    }
}

fn difficulties(least: f64, most: Option<f64>) -> Result<RangeInclusive<Difficulty>, InvalidRequest> {
    let ends = Difficulty::nearest(least).zip(most.map_or(Some(Difficulty::TOP), Difficulty::nearest));
    ends.map(|(least, most)| least..=most).filter(|range| !range.is_empty()).ok_or(InvalidRequest::Difficulty)
}

/// The end of a range of pushes that has none.
fn open_end(least: usize) -> usize {
    least.saturating_mul(3).saturating_add(4).min(MAX_PUSHES)
}
