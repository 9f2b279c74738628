//! The sizes and ranges of the command line.

use std::str::FromStr;

use crate::generate::NAMED_DIFFICULTIES;

/// The width and the height.
pub(super) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    width.trim().parse().ok().zip(height.trim().parse().ok()).ok_or("write the width and the height, such as 12x8")
}

pub(super) fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("write a whole number from 1")
}

/// The least value and, unless the range is open, the greatest.
fn range<T: FromStr>(text: &str) -> Option<(T, Option<T>)> {
    let (least, most) = text.split_once(['-', '–']).or_else(|| text.split_once("..")).unwrap_or((text, text));
    let most = if most.trim().is_empty() { None } else { Some(most.trim().parse().ok()?) };
    Some((least.trim().parse().ok()?, most))
}

pub(super) fn pushes(text: &str) -> Result<(usize, Option<usize>), &'static str> {
    range(text).ok_or("write a number or a range, such as 20, 20-30 or 20-")
}

/// A single number stands for all that are rounded to it.
pub(super) fn difficulty(text: &str) -> Result<(f64, Option<f64>), &'static str> {
    let named = NAMED_DIFFICULTIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, range)| range);
    let around = |middle: f64| ((middle - 0.5).max(0.0), Some((middle + 0.4).min(100.0)));
    let single = text.parse().ok().filter(|middle| (0.0..=100.0).contains(middle)).map(around);
    named.or(single).or_else(|| range(text)).ok_or("write easy, medium, hard or a range, such as 35-45 or 50-")
}

#[test]
fn sizes_and_ranges_are_read_as_people_type_them() {
    assert_eq!(["12x8", "12X8", "9"].map(size), [Ok((12, 8)), Ok((12, 8)), Ok((9, 9))]);
    assert_eq!(
        ["5", "5-9", "5..9", "5-"].map(pushes),
        [Ok((5, Some(5))), Ok((5, Some(9))), Ok((5, Some(9))), Ok((5, None))]
    );
    assert_eq!(["Hard", "40"].map(difficulty), [Ok((45.0, None)), Ok((39.5, Some(40.4)))]);
    assert!(size("x").is_err() && pushes("-5").is_err() && difficulty("tricky").is_err());
}
