//! One level being played: its moves, undo and redo, and its deadlocks.

use std::sync::OnceLock;

use super::box_paths::BoxPaths;
use super::hint::{Hint, HintRequest};
use crate::board::path_finding::shortest_walk;
use crate::board::{Board, Case, Cell, Direction, Illegal, Outcome, Position, Puzzle, Step};
use crate::render::View;
use crate::wording::grouped;

/// Why a [`Game`] refused a command. The game is then unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The step in this direction breaks the rules.
    #[error("{}", describe_illegal(*.0, *.1))]
    Illegal(Direction, Illegal),
    /// No walk leads to the cell without a push.
    #[error("you cannot walk to {0}")]
    Unreachable(Cell),
    /// No pushes of that box alone take it to the cell.
    #[error("the box cannot be pushed to {0}")]
    OutOfRange(Cell),
    /// The step with this number, from 1, of a list of moves breaks the rules.
    #[error("step {} of these moves fails: {}", grouped(*.0), describe_illegal(*.1, *.2))]
    IllegalInList(usize, Direction, Illegal),
    /// The level is won, so there is no more to play.
    #[error("the level is solved")]
    Won,
    /// The game is at its start.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// No step has been undone since the last new one.
    #[error("there is nothing to redo")]
    NothingToRedo,
}

fn describe_illegal(direction: Direction, illegal: Illegal) -> String {
    match illegal {
        Illegal::BoxIntoWall => format!("the box cannot go {direction}: a wall is behind it"),
        Illegal::BoxIntoBox => format!("the box cannot go {direction}: another box is behind it"),
        Illegal::OffBoard => format!("you cannot go {direction}: the board ends there"),
        Illegal::Wall | Illegal::Case => format!("you cannot go {direction}: there is a wall"),
    }
}

/// A puzzle being played, with unlimited undo and redo.
///
/// ```
/// use sokotool::session::Game;
/// use sokotool::{Direction, Document, Step};
///
/// let document = Document::parse("one.xsb", "7#|#@-$-.#|7#");
/// let mut game = Game::new(document.levels().next().ok_or("no level")?.puzzle()?);
/// let start = game.position().player();
///
/// game.step(Direction::Right)?;
/// game.step(Direction::Right)?;
/// game.walk_to(start)?;
/// assert_eq!(Step::lurd(game.steps()), "rRll");
///
/// game.undo()?;
/// game.step(Direction::Right)?;
/// assert!(game.is_won());
///
/// game.restart();
/// game.redo()?;
/// assert_eq!(Step::lurd(game.steps()), "r");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    puzzle: Puzzle,
    /// The steps taken, then those that can be redone.
    history: Vec<Step>,
    /// For each step of `history`, whether it is the first of a command. Undo and redo stop only before such a step.
    starts_command: Vec<bool>,
    taken: usize,
    position: Position,
    view: View,
    /// The boxes of the deadlock, if there is one. It is found on demand, so that no step waits for it.
    deadlock: OnceLock<Option<Vec<Cell>>>,
    hint: Option<Hint>,
    /// The solution that the last hint came from.
    last_hint_solution: Option<Vec<Step>>,
    /// Whether recording this game may replace a saved position.
    pub(super) owns_saved_position: bool,
}

impl Game {
    /// A game at its start.
    pub fn new(puzzle: Puzzle) -> Self {
        let mut game = Self {
            position: puzzle.start(),
            view: View::of(puzzle.board()),
            puzzle,
            history: Vec::new(),
            starts_command: Vec::new(),
            taken: 0,
            deadlock: OnceLock::new(),
            hint: None,
            last_hint_solution: None,
            owns_saved_position: false,
        };
        game.refresh(true);
        game
    }

    /// Goes back to the start, and makes `steps` the ones to redo, up to the first illegal one. With [`Game::seek`]
    /// this plays back a solution.
    pub fn load(&mut self, steps: &[Step]) {
        self.restart();
        self.history = self.puzzle.replay(steps, Case::Advice).steps().to_vec();
        self.starts_command = vec![true; self.history.len()];
    }

    /// Walks or pushes one cell.
    pub fn step(&mut self, direction: Direction) -> Result<(), GameError> {
        self.play(&[direction])
    }

    /// Takes a shortest walk to `cell`, without a push. Undo and redo treat the walk as one command.
    pub fn walk_to(&mut self, cell: Cell) -> Result<(), GameError> {
        let walk = shortest_walk(self.board(), self.position.player(), cell).ok_or(GameError::Unreachable(cell))?;
        self.play(&walk)
    }

    /// The cells that the box on `from` can be pushed to while the others stand still, in reading order.
    pub fn box_targets(&self, from: Cell) -> Vec<Cell> {
        let paths = BoxPaths::of(self.board(), self.position.player(), from).filter(|_| !self.is_won());
        paths.map(|paths| paths.targets()).unwrap_or_default()
    }

    /// Takes the box on `from` to `to` with the fewest pushes, as one command. It stops early if it wins on the way.
    pub fn push_to(&mut self, from: Cell, to: Cell) -> Result<(), GameError> {
        let paths = BoxPaths::of(self.board(), self.position.player(), from);
        let directions = paths.and_then(|paths| paths.steps_to(to)).ok_or(GameError::OutOfRange(to))?;
        self.play(&directions)
    }

    /// Plays a list of moves as one command: from the current position, or from the start if only that wins, or if
    /// only that is legal.
    pub fn play_list(&mut self, steps: &[Step]) -> Result<(), GameError> {
        let from_here = self.puzzle.replay(&[self.steps(), steps].concat(), Case::Advice);
        let from_start = self.puzzle.replay(steps, Case::Advice);
        let here_count = from_here.steps().len() - self.taken;
        let wins_here = !self.is_won() && from_here.solved_at().is_some();
        let is_legal_here = !self.is_won() && here_count == steps.len();
        if !wins_here && (from_start.solved_at().is_some() || !is_legal_here && from_start.steps().len() == steps.len())
        {
            self.restart();
        } else if !wins_here && !is_legal_here {
            let furthest = [(here_count, from_here.outcome()), (from_start.steps().len(), from_start.outcome())];
            return Err(match furthest.into_iter().max_by_key(|&(count, _)| count) {
                Some((count, Outcome::Illegal(why))) => {
                    GameError::IllegalInList(count + 1, steps[count].direction(), why)
                }
                _ => GameError::Won,
            });
        }
        self.play(&steps.iter().map(|step| step.direction()).collect::<Vec<_>>())
    }

    /// Takes back the last command.
    pub fn undo(&mut self) -> Result<(), GameError> {
        let start = (0..self.taken).rfind(|&index| self.starts_command[index]).ok_or(GameError::NothingToUndo)?;
        self.seek(start);
        Ok(())
    }

    /// Repeats the last command that was undone.
    pub fn redo(&mut self) -> Result<(), GameError> {
        if !self.can_redo() {
            return Err(GameError::NothingToRedo);
        }
        let next_start = (self.taken + 1..self.history.len()).find(|&index| self.starts_command[index]);
        self.seek(next_start.unwrap_or(self.history.len()));
        Ok(())
    }

    /// Undoes every step. They can all be redone.
    pub fn restart(&mut self) {
        self.seek(0);
    }

    /// Undoes or redoes until `count` steps are taken, or none is left to redo.
    pub fn seek(&mut self, count: usize) {
        let count = count.min(self.history.len());
        let passed = &self.history[count.min(self.taken)..count.max(self.taken)];
        let boxes_moved = passed.iter().any(|step| step.is_push());
        if count < self.taken {
            self.position = self.puzzle.start();
            self.taken = 0;
        }
        while self.taken < count && self.position.step(self.history[self.taken].direction()).is_ok() {
            self.taken += 1;
        }
        self.refresh(boxes_moved);
    }

    /// The puzzle being played.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The steps taken so far, with pushes marked.
    pub fn steps(&self) -> &[Step] {
        &self.history[..self.taken]
    }

    /// The steps taken so far, then those that can be redone.
    pub(crate) fn history(&self) -> &[Step] {
        &self.history
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The board as it stands now.
    pub fn board(&self) -> &Board {
        &self.view.board
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.taken < self.history.len()
    }

    /// Whether every box is on a goal, after at least one push.
    pub fn is_won(&self) -> bool {
        self.position.is_won()
    }

    /// The boxes of a deadlock that was found without a search. The list is empty if the deadlock is a goal that no
    /// box can reach. `None` does not prove that the position can be won.
    pub fn deadlock(&self) -> Option<&[Cell]> {
        self.deadlock.get_or_init(|| if self.is_won() { None } else { self.board().deadlock() }).as_deref()
    }

    /// Prepares the search for a hint. The search is skipped if one of the known `solutions` reaches this position.
    pub fn request_hint(&self, solutions: impl IntoIterator<Item = Vec<Step>>) -> Result<HintRequest, GameError> {
        if self.is_won() {
            return Err(GameError::Won);
        }
        Ok(HintRequest {
            puzzle: self.puzzle.clone(),
            taken: self.steps().to_vec(),
            // Following the last hint's solution keeps one hint from undoing the one before.
            solutions: solutions.into_iter().chain(self.last_hint_solution.clone()).collect(),
        })
    }

    /// Sets or clears the current hint.
    pub fn set_hint(&mut self, hint: Option<Hint>) {
        if let Some(Hint::Push { solution, .. }) = &hint {
            self.last_hint_solution = Some(solution.clone());
        }
        self.hint = hint;
    }

    /// The current hint. It is cleared by the first command that makes it stale.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    #[cfg(feature = "tui")]
    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    /// Plays one command, up to a win. Only its first step can be illegal.
    fn play(&mut self, directions: &[Direction]) -> Result<(), GameError> {
        if self.is_won() {
            return Err(GameError::Won);
        }
        let mut boxes_moved = false;
        for (index, &direction) in directions.iter().enumerate() {
            let pushed = self.position.step(direction).map_err(|illegal| GameError::Illegal(direction, illegal))?;
            self.remember(Step::walk(direction).with_push(pushed), index == 0);
            boxes_moved |= pushed;
            if self.is_won() {
                break;
            }
        }
        if let Some(next) = self.starts_command.get_mut(self.taken) {
            *next = true;
        }
        self.refresh(boxes_moved);
        Ok(())
    }

    /// The steps to redo are kept for as long as the player repeats them.
    fn remember(&mut self, step: Step, starts_command: bool) {
        if self.history.get(self.taken) != Some(&step) {
            self.history.truncate(self.taken);
            self.history.push(step);
            self.starts_command.resize(self.history.len(), true);
        }
        self.starts_command[self.taken] = starts_command;
        self.taken += 1;
    }

    fn refresh(&mut self, boxes_moved: bool) {
        self.view.board = self.position.board();
        if boxes_moved {
            self.deadlock = OnceLock::new();
        }
        // A push stays valid while the player walks to it, but a count of steps back does not.
        if boxes_moved || matches!(self.hint, Some(Hint::Lost { .. })) {
            self.hint = None;
        }
    }
}

pub(crate) fn count_pushes(steps: &[Step]) -> usize {
    steps.iter().filter(|step| step.is_push()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn yard() -> Game {
        Game::new(Puzzle::new(Board::sketch("#######|#---#-#|#@$--.#|#-#-###|#######")).unwrap())
    }

    #[test]
    fn a_walk_goes_around_boxes_and_is_undone_whole() {
        let mut game = yard();
        game.step(Direction::Down).unwrap();
        game.walk_to(Cell::new(3, 3)).unwrap();
        assert_eq!(Step::lurd(game.steps()), "duurrdd");
        game.undo().unwrap();
        assert_eq!(Step::lurd(game.steps()), "d");
        game.redo().unwrap();
        assert_eq!(game.position().player(), Cell::new(3, 3));
        assert_eq!(game.redo(), Err(GameError::NothingToRedo));
    }

    #[test]
    fn steps_that_repeat_an_undone_walk_are_undone_singly() {
        let mut game = yard();
        game.walk_to(Cell::new(3, 3)).unwrap();
        game.undo().unwrap();
        game.step(Direction::Up).unwrap();
        game.step(Direction::Right).unwrap();
        game.undo().unwrap();
        assert_eq!(Step::lurd(game.steps()), "u");
        game.seek(usize::MAX);
        assert_eq!(Step::lurd(game.steps()), "urrdd");
    }

    #[test]
    fn a_refused_command_changes_nothing() {
        let mut game = Game::new(Puzzle::new(Board::sketch("######|#@$-.#|######")).unwrap());
        for cell in [Cell::new(0, 0), Cell::new(1, 2), Cell::new(1, 3), Cell::new(900, 900)] {
            assert_eq!(game.walk_to(cell), Err(GameError::Unreachable(cell)));
        }
        assert_eq!(game.step(Direction::Up), Err(GameError::Illegal(Direction::Up, Illegal::Wall)));
        assert_eq!(game.walk_to(Cell::new(1, 1)), Ok(()));
        assert_eq!(game.undo(), Err(GameError::NothingToUndo));
        assert_eq!(game.board(), game.puzzle().board());
    }

    #[test]
    fn the_whole_trip_of_a_box_is_one_command() {
        let mut game = yard();
        assert_eq!(game.push_to(Cell::new(2, 2), Cell::new(1, 5)), Err(GameError::OutOfRange(Cell::new(1, 5))));
        game.push_to(Cell::new(2, 2), Cell::new(2, 5)).unwrap();
        assert!(game.is_won());
        game.undo().unwrap();
        assert_eq!(game.board(), game.puzzle().board());
    }

    #[test]
    fn a_list_is_played_from_wherever_it_fits() {
        let list = |lurd| crate::level::MoveList::new(lurd).steps().unwrap();
        for (before, pasted, after) in
            [("R", "RR", "RRR"), ("u", "RRRlll", "RRR"), ("u", "rr", "urr"), ("u", "ur", "ur")]
        {
            let mut game = yard();
            game.play_list(&list(before)).unwrap();
            game.play_list(&list(pasted)).unwrap();
            assert_eq!(Step::lurd(game.steps()), after);
        }
        let mut game = yard();
        assert_eq!(game.play_list(&list("uru")), Err(GameError::IllegalInList(3, Direction::Up, Illegal::Wall)));
        assert!(game.steps().is_empty());
    }

    #[test]
    fn undo_lifts_a_deadlock() {
        let mut game = yard();
        game.walk_to(Cell::new(2, 3)).unwrap();
        game.step(Direction::Left).unwrap();
        assert_eq!(game.deadlock(), Some(&[Cell::new(2, 1)][..]));
        game.undo().unwrap();
        assert_eq!(game.deadlock(), None);
    }
}
