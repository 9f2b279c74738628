//! Hints: the next push, or how many steps to take back in a lost game.

use crate::analysis::can_walk;
use crate::board::{Board, Case, Cell, Direction, Puzzle, Step, Tile};
use crate::solve::{Solution, Unsolved};

/// Advice on a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// A push that leads to a win.
    #[non_exhaustive]
    Push {
        /// The box to push.
        from: Cell,
        /// Where to push it.
        direction: Direction,
        /// A solution, from the start of the level, that makes this push.
        solution: Vec<Step>,
    },
    /// The position cannot be won.
    #[non_exhaustive]
    Lost {
        /// The steps back to the last position that is not proved lost; `None` if even the start is lost.
        /// [`Game::seek`](super::Game::seek) counts in steps, while one undo may take back a whole walk.
        steps_back: Option<usize>,
        /// Whether that position is proved winnable.
        is_proved: bool,
    },
    /// The search gave up.
    Unknown(Unsolved),
}

/// A copy of the state that a hint depends on, so that the search can run elsewhere while the game goes on.
///
/// ```
/// use sokotool::session::{Game, Hint};
/// use sokotool::{Direction, Document, Search};
///
/// let document = Document::parse("one.xsb", "6#|#@-$.#|6#");
/// let game = Game::new(document.levels().next().ok_or("no level")?.puzzle()?);
///
/// let hint = game.request_hint([])?.answer(|puzzle| puzzle.solve(&Search::default()));
/// assert!(matches!(hint, Hint::Push { direction: Direction::Right, .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct HintRequest {
    pub(super) puzzle: Puzzle,
    pub(super) taken: Vec<Step>,
    pub(super) solutions: Vec<Vec<Step>>,
}

impl HintRequest {
    /// Works out the hint. `solve` is called for the current position and, if that is lost, for a few earlier ones.
    pub fn answer(&self, mut solve: impl FnMut(&Puzzle) -> Result<Solution, Unsolved>) -> Hint {
        if let Some(hint) = self.solutions.iter().find_map(|solution| self.next_push_of(solution)) {
            return hint;
        }
        let mut solve_after = |count| solve(&Puzzle::new(self.board_after(count)).map_err(|_| Unsolved::Rejected)?);
        match solve_after(self.taken.len()) {
            Ok(rest) => {
                let solution = [&self.taken, rest.steps()].concat();
                self.next_push_of(&solution).unwrap_or(Hint::Unknown(Unsolved::Rejected))
            }
            Err(Unsolved::Unsolvable) => self.find_losing_push(solve_after),
            Err(why) => Hint::Unknown(why),
        }
    }

    fn board_after(&self, count: usize) -> Board {
        self.puzzle.replay(&self.taken[..count], Case::Advice).position().board()
    }

    /// A binary search over the pushes, since a lost game stays lost.
    fn find_losing_push(&self, mut solve_after: impl FnMut(usize) -> Result<Solution, Unsolved>) -> Hint {
        let pushes: Vec<usize> = (0..self.taken.len()).filter(|&index| self.taken[index].is_push()).collect();
        let mut is_proved = true;
        let not_lost = pushes.partition_point(|&before| match solve_after(before) {
            Err(Unsolved::Unsolvable) => false,
            result => {
                is_proved = result.is_ok();
                true
            }
        });
        Hint::Lost { steps_back: not_lost.checked_sub(1).map(|last| self.taken.len() - pushes[last]), is_proved }
    }

    /// The last push that `solution` makes with the boxes as they are now, from a cell that the player can walk to.
    fn next_push_of(&self, solution: &[Step]) -> Option<Hint> {
        let now = self.board_after(self.taken.len());
        let is_misplaced = |cell: Cell| usize::from(!now.at(cell).has_box());
        let mut misplaced: usize = self.puzzle.board().cells_where(Tile::has_box).into_iter().map(is_misplaced).sum();
        let mut position = self.puzzle.start();
        let mut found = None;
        for direction in solution.iter().map(|step| step.direction()) {
            let behind_box = position.player();
            if position.step(direction).ok()? {
                let from = position.player();
                if misplaced == 0 && can_walk(&now, behind_box) {
                    found = Some((from, direction));
                }
                misplaced = misplaced + is_misplaced(from.toward(direction)?) - is_misplaced(from);
            }
        }
        let (from, direction) = found.filter(|_| position.is_won())?;
        Some(Hint::Push { from, direction, solution: solution.to_vec() })
    }
}
