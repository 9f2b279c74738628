//! Several strategies on one level, in short slices on one thread or side by side on several.

use std::panic::resume_unwind;
use std::sync::OnceLock;
use std::thread::ScopedJoinHandle;
use std::time::{Duration, Instant};

use super::features::{Exits, FeatureSearch, Style};
use super::lore::Lore;
use super::maze::{Maze, Shift};
use super::meet::{Aids, Meet};
use super::meter::{Allowance, Halt, Meter};
use crate::analysis::bitboard::set::Storage;

pub(super) enum Progress {
    Going,
    /// The way from the start to a win.
    Found(Vec<Shift>),
    /// Every position that sound pruning leaves has been searched.
    Exhausted,
}

/// One complete way to search.
pub(super) trait Strategy<'a, S> {
    /// Does a small piece of work, which it tells `meter` of.
    fn step(&mut self, lore: &mut Lore<'a, S>, meter: &mut Meter<'_>) -> Result<Progress, Halt>;
}

#[derive(Clone, Copy)]
enum Kind {
    Meet(Option<Aids>),
    Features(Style),
}

const ALL_ROUND: Aids = Aids { region: 6, stray: 2, cramp: 2, dullness: 5, has_classes: false, only_pulls: false };
const ROVER: Style = Style { exits: Exits::Shared, roves: true, keeps_away: true };

/// What a level gets before anything is set up, with its work. Most generated levels need no more.
const OPENER: (Kind, usize) = (Kind::Meet(None), 20_000);

/// The strategies with their shares of the time, dealt out to threads in this order.
const LINEUP: [(Kind, u32); 6] = [
    (Kind::Meet(Some(ALL_ROUND)), 3),
    (Kind::Features(ROVER), 4),
    (Kind::Meet(Some(Aids { region: 0, stray: 0, cramp: 0, has_classes: true, ..ALL_ROUND })), 3),
    (Kind::Features(Style { roves: false, ..ROVER }), 3),
    (Kind::Meet(Some(Aids { region: 4, stray: 0, cramp: 0, only_pulls: true, ..ALL_ROUND })), 1),
    (Kind::Features(Style { exits: Exits::OneEach, keeps_away: false, ..ROVER }), 1),
];

/// The work that the first of the line-up gets before the others are set up.
const HEAD_START: usize = 40_000;
/// The work between two choices of a strategy.
const SLICE: usize = 4_000;

struct Runner<'a, S> {
    kind: Kind,
    share: u32,
    strategy: Option<Box<dyn Strategy<'a, S> + 'a>>,
    meter: Meter<'a>,
    spent: Duration,
}

/// `None` proves that the level cannot be won.
type Verdict = Option<Vec<Shift>>;

impl<'a, S: Storage> Runner<'a, S> {
    fn new((kind, share): (Kind, u32), allowance: &'a Allowance<'a>) -> Self {
        Self { kind, share, strategy: None, meter: Meter::new(allowance), spent: Duration::ZERO }
    }

    fn run(&mut self, maze: &'a Maze<S>, lore: &mut Lore<'a, S>, work: usize) -> Result<Option<Verdict>, Halt> {
        let (began, until) = (Instant::now(), self.meter.work().saturating_add(work));
        let strategy = match &mut self.strategy {
            Some(strategy) => strategy,
            empty => empty.insert(match self.kind {
                Kind::Meet(aids) => Box::new(Meet::new(maze, aids, &mut self.meter)?),
                Kind::Features(style) => Box::new(FeatureSearch::new(maze, style, lore, &mut self.meter)?),
            }),
        };
        while self.meter.work() < until {
            match strategy.step(lore, &mut self.meter)? {
                Progress::Going => {}
                Progress::Found(path) => return Ok(Some(Some(path))),
                Progress::Exhausted => return Ok(Some(None)),
            }
        }
        self.spent += began.elapsed();
        Ok(None)
    }
}

pub(super) fn search<S: Storage>(maze: &Maze<S>, allowance: &Allowance<'_>, threads: usize) -> Result<Verdict, Halt> {
    let opened = Runner::new((OPENER.0, 1), allowance).run(maze, &mut Lore::new(maze, allowance), OPENER.1);
    match opened {
        Ok(Some(verdict)) => return Ok(verdict),
        Ok(None) | Err(Halt::Memory) => {}
        Err(halt) => return Err(halt),
    }
    let (threads, verdict) = (threads.clamp(1, LINEUP.len()), OnceLock::new());
    let hand = |thread: usize| Vec::from_iter(LINEUP.iter().copied().skip(thread).step_by(threads));
    let halt = std::thread::scope(|scope| {
        let (verdict, mut own, mut helpers) = (&verdict, hand(0), Vec::new());
        for thread in 1..threads {
            let kinds = hand(thread);
            match std::thread::Builder::new().spawn_scoped(scope, move || take_turns(maze, allowance, kinds, verdict)) {
                Ok(helper) => helpers.push(helper),
                Err(_) => own.extend(hand(thread)),
            }
        }
        let own = take_turns(maze, allowance, own, verdict);
        let join = |helper: ScopedJoinHandle<'_, Halt>| helper.join().unwrap_or_else(|panic| resume_unwind(panic));
        helpers.into_iter().map(join).find(|&halt| halt != Halt::Memory).unwrap_or(own)
    });
    verdict.into_inner().ok_or(halt)
}

/// Runs until there is a verdict, from here or elsewhere, and returns what else stopped it.
fn take_turns<S: Storage>(
    maze: &Maze<S>,
    allowance: &Allowance<'_>,
    kinds: Vec<(Kind, u32)>,
    verdict: &OnceLock<Verdict>,
) -> Halt {
    let mut runners = Vec::from_iter(kinds.into_iter().map(|kind| Runner::new(kind, allowance)));
    let (mut lore, mut work) = (Lore::new(maze, allowance), HEAD_START);
    while verdict.get().is_none() {
        let Some(next) = (0..runners.len()).min_by_key(|&index| runners[index].spent / runners[index].share) else {
            return Halt::Memory;
        };
        match runners[next].run(maze, &mut lore, std::mem::replace(&mut work, SLICE)) {
            Ok(None) => {}
            Ok(Some(found)) => _ = verdict.set(found),
            // The others go on in the memory that this one gives back.
            Err(Halt::Memory) => _ = runners.remove(next),
            Err(halt) => return halt,
        }
    }
    Halt::Cancelled
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{Just, ProptestConfig, Strategy as _, prop, prop_assert_eq, proptest};

    use super::*;
    use crate::analysis::bitboard::set::Word;
    use crate::board::{Board, Direction, Puzzle, Tile};
    use crate::solve::{Cancel, maze, route::Router};

    fn can_be_won(puzzle: &Puzzle) -> bool {
        let (mut seen, mut waiting) = (std::collections::HashSet::new(), vec![puzzle.start()]);
        while let Some(position) = waiting.pop() {
            for (way, mut next) in Direction::ALL.map(|way| (way, position.clone())) {
                if next.step(way).is_ok() && next.is_won() {
                    return true;
                }
                waiting.extend(seen.insert(next.board()).then_some(next));
            }
        }
        false
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 600, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        /// Small levels never get past the first strategy, so each is tried alone here.
        #[test]
        fn every_strategy_is_complete(inner in Just(Vec::from_iter((0..30).filter(|cell| (1..5).contains(&(cell % 6)) && (1..4).contains(&(cell / 6))))).prop_shuffle(), all in Just(Vec::from_iter(0..30_usize)).prop_shuffle()) {
            let mut board = Board::sketch("########|#------#|#------#|#------#|#------#|#------#|########");
            let others = Vec::from_iter(all.iter().copied().filter(|cell| !inner[..4].contains(cell)));
            let flags = [(&inner[..3], Tile::BOX), (&inner[3..4], Tile::PLAYER), (&others[..4], Tile::WALL), (&[others[4], others[5], inner[2]][..], Tile::GOAL)];
            for (cell, flag) in flags.iter().flat_map(|(cells, flag)| cells.iter().map(move |cell| (cell, flag))) {
                let tile = &mut board.row_mut(1 + cell / 6)[1 + cell % 6];
                *tile = Tile::from_flags(tile.flags() | flag);
            }
            let (puzzle, stuck) = (Puzzle::new(board.clone()).unwrap(), crate::analysis::Facts::of(&board).deadlocks);
            if stuck.cornered.len() + stuck.frozen.len() + stuck.unreachable_boxes.len() + stuck.unreachable_goals.len() > 0 {
                return Ok(());
            }
            let (cancel, expected) = (Cancel::default(), can_be_won(&puzzle));
            let allowance = Allowance::new(None, usize::MAX, &cancel);
            let maze = Maze::<[Word; 1]>::of(&maze::played_part(&board), &mut Meter::new(&allowance)).unwrap();
            for kind in LINEUP.into_iter().chain([(OPENER.0, 1)]) {
                let mut runner = Runner::new(kind, &allowance);
                let path = runner.run(&maze, &mut Lore::new(&maze, &allowance), usize::MAX).unwrap().unwrap();
                let steps = path.map(|path| Router::new(&maze, &mut runner.meter).unwrap().steps(&path, &mut runner.meter).unwrap().unwrap());
                let wins = steps.map(|steps| puzzle.replay(&steps, crate::Case::Strict).position().is_won());
                prop_assert_eq!(wins, expected.then_some(true), "\n{}", board);
            }
        }
    }
}
