//! Finding the levels for moves that come without a board.

use crate::board::{Puzzle, Step};
use crate::format::text::Fragment;
use crate::level::MoveList;
use crate::limits::{Limit, MOVE_LIST_STEPS};
use crate::source::Span;
use crate::wording::{counted, grouped};

/// Moves that stop this early on every level say nothing about the level that they were meant for.
const MIN_TELLING_STEPS: usize = 8;
/// Moves that fill this much of a line may go on in the next.
const MIN_WRAPPED: usize = 30;

/// Moves that can be expanded by themselves: a fragment, or those that a count or a group is wrapped over.
pub(super) struct Segment {
    pub(super) span: Span,
    pub(super) is_certain: bool,
    /// If the text is no move list: where, and why.
    steps: Result<Vec<Step>, (Span, String)>,
}

impl Segment {
    pub(super) fn of(list: &MoveList) -> Self {
        Self {
            span: list.span(),
            is_certain: true,
            steps: list.steps().map_err(|error| (error.span, error.to_string())),
        }
    }

    /// `fragments` follow each other in `text`. Together they expand to no more than one list may.
    pub(super) fn all(text: &str, fragments: &[Fragment]) -> Vec<Self> {
        let mut expanded = 0;
        let segment = |parts: &[Fragment]| {
            let mut list = MoveList::default();
            parts.iter().for_each(|part| list.append(&text[part.span.range()], part.span));
            expanded += list.expansion();
            let is_certain = parts.iter().any(|part| part.is_certain);
            if expanded > MOVE_LIST_STEPS {
                Self { span: list.span(), is_certain, steps: Err((list.span(), Limit::MoveListSteps.to_string())) }
            } else {
                Self { is_certain, ..Self::of(&list) }
            }
        };
        fragments.chunk_by(|previous, _| previous.is_cut).map(segment).collect()
    }

    /// Whether `next` looks like more of the same list: the rest of a wrapped line, or of moves with spaces in them.
    pub(super) fn runs_into(&self, next: &Self) -> bool {
        self.span.range().len() >= MIN_WRAPPED || !self.is_certain || !next.is_certain
    }
}

/// How well the first of some segments fit a level. The better fit is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// These steps are legal, and pushes where they are marked so. `segments` are legal throughout.
    Partial { steps: usize, segments: usize },
    /// The level is won at this step, but the moves go on and do not end in a win.
    PassesWin(usize),
    /// The level is won at the end of this many segments.
    Wins(usize),
}

impl Fit {
    pub(super) fn of(puzzle: &Puzzle, segments: &[Segment]) -> Self {
        let mut position = puzzle.start();
        let mut taken = 0;
        let mut whole = 0;
        let mut first_wrong_case = None;
        let mut first_win = None;
        'segments: for steps in segments.iter().map_while(|segment| segment.steps.as_ref().ok()) {
            for step in steps {
                let Ok(is_push) = position.step(step.direction()) else { break 'segments };
                first_wrong_case = first_wrong_case.or((is_push != step.is_push()).then_some(taken));
                taken += 1;
                first_win = first_win.or(position.is_won().then_some(taken));
            }
            whole += 1;
            if position.is_won() {
                return Self::Wins(whole);
            }
        }
        first_win.map_or(Self::Partial { steps: first_wrong_case.unwrap_or(taken), segments: whole }, Self::PassesWin)
    }
}

/// The number of the level that some segments fit best, and how well.
pub(super) type BestFit = (usize, Fit);

pub(super) fn steps_of(segments: &[Segment]) -> Vec<Step> {
    segments.iter().flat_map(|segment| segment.steps.iter().flatten()).copied().collect()
}

/// `segments` are at least one.
pub(super) fn span_of(segments: &[Segment]) -> Span {
    segments[0].span.to(segments[segments.len() - 1].span)
}

/// Where and why `segments`, as one list, win nothing.
pub(super) fn failure(segments: &[Segment], best_fit: Option<BestFit>) -> (Span, String) {
    if let Some((place, error)) = segments.iter().find_map(|segment| segment.steps.as_ref().err()) {
        return (*place, format!("this list cannot be read: {error}"));
    }
    let total = steps_of(segments).len();
    let fate = match best_fit {
        Some((level, Fit::PassesWin(step))) => {
            format!("wins level {level} at step {}, but goes on and does not end in a win", grouped(step))
        }
        Some((level, Fit::Partial { steps: steps @ MIN_TELLING_STEPS.., .. })) if steps < total => {
            format!("wins no level; it fits level {level} best, up to step {}", grouped(steps))
        }
        Some((level, Fit::Partial { steps: MIN_TELLING_STEPS.., .. })) => {
            format!("wins no level; it fits level {level}, but ends before the win")
        }
        _ => "wins no level".to_owned(),
    };
    (span_of(segments), format!("this list of {} {fate}", counted(total, "move")))
}
