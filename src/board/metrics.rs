//! The six figures by which solutions are compared.

use super::Step;

/// The measures of a move list, in the order in which titles give them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metrics {
    /// Steps taken.
    pub moves: usize,
    /// Steps that move a box.
    pub pushes: usize,
    /// Straight runs of pushes.
    pub box_lines: usize,
    /// Pushes of another box than the last one pushed; the first push counts.
    pub box_changes: usize,
    /// Unbroken runs of pushes.
    pub pushing_sessions: usize,
    /// Straight runs of steps.
    pub player_lines: usize,
}

impl Metrics {
    /// `steps` are correctly marked. Box changes alone need the board, so the caller counts them.
    pub(super) fn of(steps: &[Step], box_changes: usize) -> Self {
        let Some(first) = steps.first() else { return Self::default() };
        let pushed = usize::from(first.is_push());
        Self {
            moves: steps.len(),
            pushes: pushed + count_pairs(steps, |_, step| step.is_push()),
            box_lines: pushed + count_pairs(steps, |before, step| step.is_push() & (before != step)),
            box_changes,
            pushing_sessions: pushed + count_pairs(steps, |before, step| step.is_push() & !before.is_push()),
            player_lines: 1 + count_pairs(steps, |before, step| before.as_walk() != step.as_walk()),
        }
    }

    pub(crate) fn in_order(self) -> [usize; 6] {
        [self.moves, self.pushes, self.box_lines, self.box_changes, self.pushing_sessions, self.player_lines]
    }
}

/// Counts in blocks small enough for a byte, which the compiler turns into vector code.
fn count_pairs(steps: &[Step], counts: impl Fn(Step, Step) -> bool) -> usize {
    let block = |(before, after): (&[Step], &[Step])| {
        usize::from(before.iter().zip(after).fold(0_u8, |sum, (&a, &b)| sum + u8::from(counts(a, b))))
    };
    steps.chunks(224).zip(steps[1..].chunks(224)).map(block).sum()
}
