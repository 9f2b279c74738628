//! The games that are being played or watched.

use super::check::is_board_error;
use super::protocol::{Action, GameState, Mode, Recorded, Solution, Started, Task, TrailStep, Win};
use super::{Backend, Refused, packs, pictures};
use crate::board::{Cell, Step, Tile};
use crate::format::text::single_list;
use crate::level::{Level, MoveList};
use crate::lint::winning_solutions;
use crate::session::{EditError, Game, GameError, Point, count_pushes};
use crate::wording::sentence;

/// Past this many games, the oldest is dropped.
const MAX_GAMES: usize = 16;
const MAX_TRAIL: usize = 1000;

#[derive(Default)]
pub(super) struct Games {
    /// The latest comes last.
    running: Vec<Running>,
    last_id: u32,
}

struct Running {
    id: u32,
    game: Game,
    /// The level's own solutions, for hints.
    known: Vec<String>,
    /// The moves that had been made, if the last action was a restart.
    before_restart: Option<usize>,
    is_recorded: bool,
    has_unrecorded_moves: bool,
}

impl Games {
    fn get(&mut self, id: u32) -> Result<&mut Running, Refused> {
        let running = self.running.iter_mut().find(|running| running.id == id);
        running.ok_or_else(|| "this game has ended; choose its level again".into())
    }
}

impl Backend {
    pub(super) fn start(&mut self, pack: &str, index: usize, mode: &Mode) -> Result<Started, Refused> {
        self.record_games();
        let pack = self.pack(pack)?;
        let mut level = pack.draft.level_at(index).ok_or(EditError::NoSuchLevel)?;
        let findings = pack.draft.findings_of(level.clone());
        let first_error =
            findings.iter().find(|finding| is_board_error(finding)).map(|finding| sentence(finding.message()));
        let mut texts = packs::texts(level.metadata());
        texts.author = level.author().unwrap_or_default().to_owned();
        level.moves.extend(pack.side_solutions());
        let mut game = match level.puzzle() {
            Ok(puzzle) => Game::new(puzzle),
            Err(why) => {
                let problem = first_error.or_else(|| Some(sentence(why)));
                let rows = pictures::rows(level.board());
                return Ok(Started { texts, rows, game: None, problem, solutions: Vec::new(), task: None });
            }
        };
        match mode {
            Mode::Play => _ = self.progress.progress().resume(&mut game),
            Mode::Test => {}
            Mode::Watch { moves } => game.load(&MoveList::new(moves).steps()?),
        }
        let solutions = solutions_of(&level, &game);
        let mut state = state_of(self.games.last_id + 1, &game);
        state.best = Some(self.best_solutions(&game));
        if self.games.running.len() == MAX_GAMES {
            self.games.running.remove(0);
        }
        self.games.last_id = state.id;
        let known = solutions.iter().map(|solution| solution.lurd.clone()).collect();
        let is_recorded = matches!(mode, Mode::Play);
        self.games.running.push(Running {
            id: state.id,
            game,
            known,
            before_restart: None,
            is_recorded,
            has_unrecorded_moves: false,
        });
        let rows = pictures::ground(level.board());
        Ok(Started { texts, rows, game: Some(state), problem: first_error, solutions, task: Some(Task::solve(&level)) })
    }

    pub(super) fn act(&mut self, id: u32, action: Action) -> Result<GameState, Refused> {
        let running = self.games.get(id)?;
        let game = &mut running.game;
        let player = game.position().player();
        let before = game.steps().len();
        let is_paste = matches!(action, Action::Paste { .. });
        let action = match (action, running.before_restart.take()) {
            (Action::Undo, Some(count)) => Action::Seek { count },
            (Action::Restart, earlier) => {
                running.before_restart = earlier.or((before > 0).then_some(before));
                Action::Restart
            }
            (action, _) => action,
        };
        let refusal = carry_out(game, action).err().map(|refused| refused.error);
        running.has_unrecorded_moves = running.is_recorded;
        // Pasted moves may begin at the start, so they leave no trail.
        let trail = if is_paste { Vec::new() } else { trail(game, player, before).unwrap_or_default() };
        let mut state = GameState { trail, refusal, ..state_of(id, game) };
        state.can_undo |= running.before_restart.is_some();
        if let Some(win) = state.win.as_mut().filter(|_| running.is_recorded) {
            let game = game.clone();
            let old = self.best_solutions(&game);
            let beats = |cost: fn(&Solution) -> usize, own| old.iter().map(cost).min().is_some_and(|best| own < best);
            win.is_new_best = beats(|best| best.moves, state.moves) || beats(|best| best.pushes, state.pushes);
            self.record_games();
            state.best = Some(self.best_solutions(&game));
        }
        Ok(state)
    }

    pub(super) fn targets(&mut self, id: u32, from: Point) -> Result<Vec<Point>, Refused> {
        let targets = self.games.get(id)?.game.box_targets(cell(from)?);
        Ok(targets.into_iter().map(Point::from).collect())
    }

    pub(super) fn deadlock(&mut self, id: u32) -> Result<Option<Vec<Point>>, Refused> {
        Ok(self.games.get(id)?.game.deadlock().map(|boxes| boxes.iter().copied().map(Point::from).collect()))
    }

    pub(super) fn hint_task(&mut self, id: u32, previous: Option<String>) -> Result<Task, Refused> {
        let Running { game, known, .. } = self.games.get(id)?;
        if game.is_won() {
            return Err(GameError::Won.into());
        }
        let own = self.progress.progress().best_solutions(game.puzzle());
        let known =
            previous.into_iter().chain(known.clone()).chain(own.iter().map(|steps| Step::lurd(steps))).collect();
        Ok(Task { rows: game.puzzle().board().rows(), taken: Some(Step::lurd(game.steps())), known, is_long: false })
    }

    pub(super) fn record(&mut self) -> Recorded {
        self.record_games();
        Recorded { progress: self.progress.for_page(), notice: self.progress.take_notice() }
    }

    /// Records each game that has unrecorded moves.
    pub(crate) fn record_games(&mut self) {
        for running in &mut self.games.running {
            if std::mem::take(&mut running.has_unrecorded_moves) {
                self.progress.record(&mut running.game);
            }
        }
    }

    fn best_solutions(&self, game: &Game) -> Vec<Solution> {
        self.progress.progress().best_solutions(game.puzzle()).iter().map(|steps| Solution::of(steps)).collect()
    }
}

impl Solution {
    pub(super) fn of(steps: &[Step]) -> Self {
        Self { lurd: Step::lurd(steps), moves: steps.len(), pushes: count_pushes(steps) }
    }
}

fn solutions_of(level: &Level, game: &Game) -> Vec<Solution> {
    let replays = winning_solutions(level, game.puzzle()).filter_map(|played| played.replay);
    replays.map(|replay| Solution::of(replay.steps())).collect()
}

fn cell(point: Point) -> Result<Cell, Refused> {
    point.cell().ok_or_else(|| "that is outside the board".into())
}

fn carry_out(game: &mut Game, action: Action) -> Result<(), Refused> {
    match action {
        Action::Steps { letters } => {
            let steps = MoveList::new(&letters).steps()?;
            // A key that hit a wall does not stop the keys after it. Only the last one is answered for.
            let mut last = Ok(());
            for step in steps {
                last = game.step(step.direction());
            }
            last?;
        }
        Action::Walk { to } => game.walk_to(cell(to)?)?,
        Action::Push { from, to } => game.push_to(cell(from)?, cell(to)?)?,
        Action::Paste { text } => {
            let steps =
                single_list(&text).steps().map_err(|why| format!("that is neither a level nor moves: {why}"))?;
            game.play_list(&steps)?;
        }
        Action::Undo => game.undo()?,
        Action::Redo => game.redo()?,
        Action::Restart => game.restart(),
        Action::Seek { count } => game.seek(count),
    }
    Ok(())
}

fn state_of(id: u32, game: &Game) -> GameState {
    let index = |cell: Cell| cell.row() * game.board().width() + cell.column();
    GameState {
        id,
        player: game.position().player().into(),
        boxes: game.board().cells_where(Tile::has_box).into_iter().map(index).collect(),
        boxes_on_goals: game.position().boxes_on_goals(),
        moves: game.steps().len(),
        pushes: count_pushes(game.steps()),
        length: game.history().len(),
        can_undo: !game.steps().is_empty(),
        trail: Vec::new(),
        refusal: None,
        win: game.is_won().then(|| Win { lurd: Step::lurd(game.steps()), is_new_best: false }),
        best: None,
    }
}

/// The steps, forwards or backwards, by which `game` got to its position from `player` after `before` moves.
fn trail(game: &Game, mut player: Cell, before: usize) -> Option<Vec<TrailStep>> {
    let now = game.steps().len();
    let mut steps =
        game.history().get(before.min(now)..before.max(now)).filter(|steps| steps.len() <= MAX_TRAIL)?.to_vec();
    let is_undone = now < before;
    if is_undone {
        steps.reverse();
    }
    let trail_step = |step: Step| {
        let facing = step.direction();
        let from = player;
        player = from.toward(if is_undone { facing.opposite() } else { facing })?;
        let moved_box =
            if step.is_push() { Some((from.toward(facing)?.into(), player.toward(facing)?.into())) } else { None };
        Some(TrailStep { from: from.into(), to: player.into(), moved_box, facing: facing.to_string() })
    };
    steps.into_iter().map(trail_step).collect()
}
