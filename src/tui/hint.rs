//! The next push from any position, or how far back a lost game can be saved.

use crate::analysis::can_walk;
use crate::board::{Case, Cell, Direction, Puzzle, Step, Tile};
use crate::solve::{Search, Unsolved};
use crate::wording::counted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    /// `guide` is a solution from the start that the push is part of.
    Push {
        from: Cell,
        way: Direction,
        guide: Vec<Step>,
    },
    /// `undos` lead to the last position that is not proved lost; `None` if even the first one is.
    Lost {
        undos: Option<usize>,
        is_sure: bool,
    },
    Unknown(Unsolved),
}

impl Hint {
    /// `guides` are solutions from the start. Keeping to one where it fits saves a search, and
    /// keeps one hint from undoing the last.
    pub(super) fn find(puzzle: &Puzzle, taken: &[Step], guides: &[Vec<Step>], search: &Search) -> Self {
        if let Some(hint) = guides.iter().find_map(|guide| along(puzzle, taken, guide)) {
            return hint;
        }
        let solve_after = |count: usize| {
            let board = puzzle.replay(&taken[..count], Case::Advice).position().board();
            Puzzle::new(board).map_err(|_| Unsolved::Rejected)?.solve(search)
        };
        match solve_after(taken.len()) {
            Ok(solution) => {
                along(puzzle, taken, &[taken, solution.steps()].concat()).unwrap_or(Self::Unknown(Unsolved::Rejected))
            }
            Err(Unsolved::Unsolvable) => {
                // A lost game stays lost, so the fatal push is found by halving.
                let pushes = Vec::from_iter((0..taken.len()).filter(|&index| taken[index].is_push()));
                let mut is_sure = true;
                let alive = pushes.partition_point(|&before| match solve_after(before).err() {
                    Some(Unsolved::Unsolvable) => false,
                    doubt => {
                        is_sure = doubt.is_none();
                        true
                    }
                });
                Self::Lost { undos: alive.checked_sub(1).map(|last| taken.len() - pushes[last]), is_sure }
            }
            Err(why) => Self::Unknown(why),
        }
    }

    pub(super) fn words(&self) -> String {
        match self {
            Self::Push { from, way, .. } => format!("Hint: push the box at {from} {way}."),
            Self::Lost { undos: Some(undos), is_sure: true } => {
                format!("This position is lost. {} would save it.", counted(*undos, "undo"))
            }
            Self::Lost { undos: Some(undos), .. } => {
                format!("This position is lost. It takes at least {} to save it.", counted(*undos, "undo"))
            }
            Self::Lost { undos: None, .. } => "This level cannot be won, even from its start.".to_owned(),
            Self::Unknown(why) => format!("No hint was found: {why}."),
        }
    }
}

/// The last push of `guide` that can be made in the position after `taken`.
fn along(puzzle: &Puzzle, taken: &[Step], guide: &[Step]) -> Option<Hint> {
    let now = puzzle.replay(taken, Case::Advice).position().board();
    let mut misplaced =
        puzzle.board().cells_where(Tile::has_box).iter().filter(|&&cell| !now.at(cell).has_box()).count();
    let (mut position, mut found) = (puzzle.start(), None);
    for way in guide.iter().map(|step| step.direction()) {
        let stand = position.player();
        if position.step(way).ok()? {
            let from = position.player();
            if misplaced == 0 && can_walk(&now, stand) {
                found = Some((from, way));
            }
            misplaced =
                misplaced + usize::from(!now.at(from.toward(way)?).has_box()) - usize::from(!now.at(from).has_box());
        }
    }
    found.map(|(from, way)| Hint::Push { from, way, guide: guide.to_vec() })
}
