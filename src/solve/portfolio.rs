//! Several strategies on one level, in short slices on one thread or side by side on several.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::features::{self, Style};
use super::maze::{Heading, Maze, State};
use super::meet::Meet;
use super::meter::{Allowance, Halt, Meter};
use crate::analysis::bits::Storage;

/// Positions from a forward root to a backward root, each one box's move from the last.
pub(super) type Path<S> = Vec<State<S>>;

pub(super) enum Progress<S> {
    Going,
    Found(Path<S>),
    /// Every position that sound pruning leaves has been searched.
    Exhausted,
}

/// One complete way to search.
pub(super) trait Strategy<S> {
    /// Does a small piece of work, which it tells `meter` of.
    fn step(&mut self, meter: &mut Meter<'_>) -> Result<Progress<S>, Halt>;
}

#[derive(Clone, Copy)]
enum Kind {
    Meet,
    Features(Heading, Style),
}

/// The strategies with their shares of the time, dealt out to threads in this order.
fn lineup() -> Vec<(Kind, u32)> {
    let spec = std::env::var("LINEUP").unwrap_or("m2,fp3,bp1,fc1".into());
    spec.split(',')
        .map(|s| {
            let b = s.as_bytes();
            let share = u32::from(b[b.len() - 1] - b'0');
            if b[0] == b'm' {
                return (Kind::Meet, share);
            }
            (
                Kind::Features(
                    if b[0] == b'f' { Heading::Forward } else { Heading::Backward },
                    Style::tuned(&s[1..s.len() - 1]),
                ),
                share,
            )
        })
        .collect()
}

/// The work that the plain search gets before any other is set up. Most levels need no more.
const HEAD_START: usize = 30_000;
/// The work between two choices of a strategy.
const SLICE: usize = 4_000;

struct Runner<'a, S> {
    kind: Kind,
    share: u32,
    strategy: Option<Box<dyn Strategy<S> + 'a>>,
    meter: Meter<'a>,
    spent: Duration,
}

/// `None` proves that the level cannot be won.
type Verdict<S> = Option<Path<S>>;

impl<'a, S: Storage> Runner<'a, S> {
    fn run(&mut self, maze: &'a Maze<S>, work: usize) -> Result<Option<Verdict<S>>, Halt> {
        let (began, until) = (Instant::now(), self.meter.work() + work);
        let strategy = match &mut self.strategy {
            Some(strategy) => strategy,
            empty => empty.insert(match self.kind {
                Kind::Meet => Box::new(Meet::new(maze, &mut self.meter)?),
                Kind::Features(heading, style) => {
                    Box::new(features::Search::new(maze, heading, style, &mut self.meter)?)
                }
            }),
        };
        while self.meter.work() < until {
            match strategy.step(&mut self.meter)? {
                Progress::Going => {}
                Progress::Found(path) => return Ok(Some(Some(path))),
                Progress::Exhausted => return Ok(Some(None)),
            }
        }
        self.spent += began.elapsed();
        Ok(None)
    }
}

pub(super) fn search<S: Storage>(
    maze: &Maze<S>,
    allowance: &Allowance<'_>,
    threads: usize,
) -> Result<Verdict<S>, Halt> {
    let runner = |&(kind, share): &(Kind, u32)| Runner {
        kind,
        share,
        strategy: None,
        meter: Meter::new(allowance),
        spent: Duration::ZERO,
    };
    let lineup = lineup();
    let mut first = runner(&lineup[0]);
    if let Some(verdict) = first.run(maze, HEAD_START)? {
        return Ok(verdict);
    }
    let (threads, verdict) = (threads.clamp(1, lineup.len()), OnceLock::new());
    let hand = |thread: usize| lineup.iter().skip(thread).step_by(threads);
    let halt = std::thread::scope(|scope| {
        let (verdict, hand, runner) = (&verdict, &hand, &runner);
        let helper = |thread| {
            std::thread::Builder::new()
                .spawn_scoped(scope, move || take_turns(maze, hand(thread).map(runner).collect(), verdict))
        };
        let (mut own, mut helpers) =
            (Vec::from_iter(std::iter::once(first).chain(hand(0).skip(1).map(runner))), Vec::new());
        for thread in 1..threads {
            match helper(thread) {
                Ok(helper) => helpers.push(helper),
                Err(_) => own.extend(hand(thread).map(runner)),
            }
        }
        let own = take_turns(maze, own, verdict);
        helpers.into_iter().filter_map(|helper| helper.join().ok()).find(|&halt| halt != Halt::Memory).unwrap_or(own)
    });
    verdict.into_inner().ok_or(halt)
}

/// Runs until there is a verdict, from here or elsewhere, and returns what else stopped it.
fn take_turns<'a, S: Storage>(
    maze: &'a Maze<S>,
    mut runners: Vec<Runner<'a, S>>,
    verdict: &OnceLock<Verdict<S>>,
) -> Halt {
    while verdict.get().is_none() {
        let Some(next) = (0..runners.len()).min_by_key(|&index| runners[index].spent / runners[index].share) else {
            return Halt::Memory;
        };
        match runners[next].run(maze, SLICE) {
            Ok(None) => {}
            Ok(Some(found)) => _ = verdict.set(found),
            // The others go on in the memory that this one gives back.
            Err(Halt::Memory) => _ = runners.remove(next),
            Err(halt) => return halt,
        }
    }
    Halt::Cancelled
}
