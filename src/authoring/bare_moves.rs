//! Finding the levels for moves that come without a board.

use crate::board::{Puzzle, Step};
use crate::format::text::Fragment;
use crate::level::MoveList;
use crate::limits::{Limit, MOVE_LIST_STEPS};
use crate::source::Span;
use crate::wording::{counted, grouped};

/// Moves that stop this early on every level say nothing about the level that they were meant for.
const MIN_TELLING_STEPS: usize = 8;

/// Moves that can be expanded by themselves: a fragment, or those that a count or a group is wrapped over.
pub(super) struct Piece {
    pub(super) span: Span,
    pub(super) is_certain: bool,
    /// Why there are none, if the text is no move list.
    pub(super) steps: Result<Vec<Step>, String>,
}

impl Piece {
    pub(super) fn of(list: &MoveList) -> Self {
        Self { span: list.span(), is_certain: true, steps: list.steps().map_err(|error| error.to_string()) }
    }

    /// `fragments` follow each other in `text`. Together they expand to no more than one list may.
    pub(super) fn all(text: &str, fragments: &[Fragment]) -> Vec<Self> {
        let mut pieces = Vec::new();
        let mut first = 0;
        let mut depth = 0;
        let mut expanded = 0;
        for (index, fragment) in fragments.iter().enumerate() {
            let moves = &text[fragment.span.range()];
            depth += moves.matches('(').count() as isize - moves.matches(')').count() as isize;
            if (depth > 0 || moves.ends_with(|last: char| last.is_ascii_digit())) && index + 1 < fragments.len() {
                continue;
            }
            let parts = &fragments[first..=index];
            let list = MoveList::new(&parts.iter().map(|part| &text[part.span.range()]).collect::<String>());
            expanded += list.expansion();
            let steps =
                if expanded > MOVE_LIST_STEPS { Err(Limit::MoveListSteps.to_string()) } else { Self::of(&list).steps };
            let is_certain = parts.iter().any(|part| part.is_certain);
            pieces.push(Self { span: parts[0].span.to(fragment.span), is_certain, steps });
            first = index + 1;
            depth = 0;
        }
        pieces
    }
}

/// How far some pieces get on a level.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    /// No piece ends in a win. These steps are legal, and pushes where they are marked so.
    Steps(usize),
    /// The level is won at the end of this many pieces.
    Won(usize),
}

impl Progress {
    pub(super) fn of(puzzle: &Puzzle, pieces: &[Piece]) -> Self {
        let mut position = puzzle.start();
        let mut taken = 0;
        let mut first_wrong_case = None;
        'pieces: for (index, steps) in pieces.iter().map_while(|piece| piece.steps.as_ref().ok()).enumerate() {
            for step in steps {
                let Ok(is_push) = position.step(step.direction()) else { break 'pieces };
                if is_push != step.is_push() {
                    first_wrong_case.get_or_insert(taken);
                }
                taken += 1;
            }
            if position.is_won() {
                return Self::Won(index + 1);
            }
        }
        Self::Steps(first_wrong_case.unwrap_or(taken))
    }
}

/// The number of the level on which some pieces get furthest, and how far.
pub(super) type Furthest = (usize, Progress);

pub(super) fn steps_of(pieces: &[Piece]) -> Vec<Step> {
    pieces.iter().flat_map(|piece| piece.steps.iter().flatten()).copied().collect()
}

/// Why `pieces` win nothing.
pub(super) fn failure(pieces: &[Piece], furthest: Option<Furthest>) -> String {
    if let Some(error) = pieces.iter().find_map(|piece| piece.steps.as_ref().err()) {
        return format!("these moves cannot be read: {error}");
    }
    let total = steps_of(pieces).len();
    let hint = match furthest {
        Some((level, Progress::Steps(taken))) if taken >= MIN_TELLING_STEPS => {
            format!("; they fit level {level} best, up to step {}", grouped(taken.min(total)))
        }
        _ => String::new(),
    };
    format!("this list of {} wins no level{hint}", counted(total, "move"))
}
