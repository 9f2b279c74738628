//! Directions, and the steps of a move list.

use std::fmt;

/// One of the four ways to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `u`
    Up,
    /// `r`
    Right,
    /// `d`
    Down,
    /// `l`
    Left,
}

impl Direction {
    /// All four, clockwise from the top.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The way back.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The change of index in a row-major array with `stride` cells a row.
    pub(crate) const fn offset(self, stride: usize) -> isize {
        [-(stride as isize), 1, stride as isize, -1][self as usize]
    }

    /// Where a neighbour in this direction is, for messages.
    pub(crate) const fn place(self) -> &'static str {
        ["above", "to the right", "below", "to the left"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["up", "right", "down", "left"][*self as usize])
    }
}

/// One letter of a LURD string: a direction, marked as a walk or a push.
// Held as the ASCII letter, so that long lists convert to and from text by plain copying.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step(u8);

const LOWER_CASE: u8 = 0x20;

impl Step {
    /// A step that moves no box.
    pub const fn walk(direction: Direction) -> Self {
        Self(b"urdl"[direction as usize])
    }

    /// A step that moves a box.
    pub const fn push(direction: Direction) -> Self {
        Self(b"URDL"[direction as usize])
    }

    pub(crate) const fn is_letter(byte: u8) -> bool {
        let lower = byte | LOWER_CASE;
        (lower == b'l') | (lower == b'u') | (lower == b'r') | (lower == b'd')
    }

    /// `byte` has passed [`Step::is_letter`].
    pub(crate) const fn from_checked_letter(byte: u8) -> Self {
        Self(byte)
    }

    /// Which way the step goes.
    pub const fn direction(self) -> Direction {
        use Direction::{Down, Left, Right, Up};
        // Bits 3 and 4 single out `d` and `l`; bit 0 tells `u` from `r`.
        [Down, Down, Left, Left, Right, Up, Up, Up][((self.0 >> 2 & 6) | (self.0 & 1)) as usize]
    }

    /// Whether the step is marked as a push.
    pub const fn is_push(self) -> bool {
        self.0 & LOWER_CASE == 0
    }

    pub(crate) const fn with_push(self, push: bool) -> Self {
        Self(if push { self.0 & !LOWER_CASE } else { self.0 | LOWER_CASE })
    }

    #[inline]
    pub(crate) const fn as_walk(self) -> Self {
        self.with_push(false)
    }

    /// The step's letter: `l u r d` walk and `L U R D` push.
    pub const fn letter(self) -> char {
        self.0 as char
    }

    /// The steps as a LURD string.
    pub fn lurd(steps: &[Self]) -> String {
        String::from_utf8(steps.iter().map(|step| step.0).collect()).unwrap_or_default()
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_keeps_its_direction_and_mark() {
        for direction in Direction::ALL {
            assert_eq!(Step::walk(direction).direction(), direction);
            assert_eq!(Step::push(direction).direction(), direction);
            assert_eq!(Step::walk(direction).with_push(true), Step::push(direction));
        }
    }

    #[test]
    fn exactly_eight_bytes_are_letters() {
        let letters: Vec<u8> = (0..=255).filter(|&byte| Step::is_letter(byte)).collect();
        assert_eq!(letters, b"DLRUdlru");
    }
}
