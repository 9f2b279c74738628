//! The stretch of a solution that a search follows, in the heading of that search.

use hashbrown::HashMap;

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;
use crate::optimize::floor::box_key;
use crate::optimize::push_list::Push;
use crate::solve::problem::{Heading, SearchProblem, State};

/// A push or a pull.
#[derive(Clone, Copy)]
pub(super) struct BoxStep {
    pub(super) from: u16,
    pub(super) direction: Direction,
}

/// Some pushes of a solution, with the positions before and after them.
pub(super) struct Stretch<'a, S> {
    pub(super) before: &'a State<S>,
    pub(super) pushes: &'a [Push],
    pub(super) after: &'a State<S>,
    /// The solution ends here, so the player may end anywhere.
    pub(super) is_last: bool,
}

pub(super) struct GuideStep {
    pub(super) step: BoxStep,
    pub(super) to: u16,
    /// The player's cell afterwards.
    pub(super) player: u16,
    pub(super) walk: u32,
    /// The moves up to here, with this step.
    moves: u32,
}

/// Its layer `n` is the position after `n` steps.
pub(super) struct Guide<S> {
    pub(super) heading: Heading,
    pub(super) boxes: Bits<S>,
    /// Where the player starts and ends; `None` for anywhere.
    pub(super) first_player: Option<usize>,
    pub(super) last_player: Option<usize>,
    pub(super) steps: Vec<GuideStep>,
    pub(super) total_moves: u32,
    /// For the hash of each arrangement of boxes, relative to the first, the last layer that has it.
    pub(super) layers_by_hash: HashMap<u64, u32>,
}

impl<S: Storage> Guide<S> {
    pub(super) fn of(problem: &SearchProblem<S>, stretch: &Stretch<'_, S>, heading: Heading) -> Self {
        let Stretch { before, pushes, after, is_last } = *stretch;
        let grid = problem.grid();
        let end_player = (!is_last).then_some(after.player);
        let mut guide = Self {
            heading,
            boxes: before.boxes.clone(),
            first_player: Some(before.player),
            last_player: end_player,
            steps: Vec::with_capacity(pushes.len()),
            total_moves: pushes.iter().map(|push| push.walk + 1).sum(),
            layers_by_hash: HashMap::with_capacity(pushes.len()),
        };
        if heading == Heading::Backward {
            guide.boxes = after.boxes.clone();
            std::mem::swap(&mut guide.first_player, &mut guide.last_player);
        }
        let mut hash = 0;
        let mut moves = 0;
        for number in 0..pushes.len() {
            let index = if heading == Heading::Forward { number } else { pushes.len() - 1 - number };
            let push = BoxStep { from: pushes[index].from as u16, direction: pushes[index].direction };
            // A pull comes after the walk that followed its push.
            let (step, walk) = match heading {
                Heading::Forward => (push, pushes[index].walk),
                Heading::Backward => (push.reversed(problem), pushes.get(index + 1).map_or(0, |next| next.walk)),
            };
            let to = grid.next(step.from.into(), step.direction);
            let player = grid.next(to, heading.player_side(step.direction));
            hash ^= box_key(step.from.into()) ^ box_key(to);
            moves += walk + 1;
            guide.layers_by_hash.insert(hash, number as u32 + 1);
            guide.steps.push(GuideStep { step, to: to as u16, player: player as u16, walk, moves });
        }
        guide
    }

    /// The moves that it takes to get to `layer`.
    #[inline]
    pub(super) fn moves_to(&self, layer: usize) -> u32 {
        layer.checked_sub(1).map_or(0, |last| self.steps[last].moves)
    }

    /// The player's cell in `layer`, unless that is the first.
    #[inline]
    pub(super) fn player_in(&self, layer: usize) -> Option<u16> {
        layer.checked_sub(1).map(|last| self.steps[last].player)
    }

    /// The pushes that `steps` in this heading stand for, in the order of play and without their walks.
    pub(super) fn pushes_of(&self, problem: &SearchProblem<S>, mut steps: Vec<BoxStep>) -> Vec<Push> {
        if self.heading == Heading::Backward {
            steps = steps.iter().rev().map(|step| step.reversed(problem)).collect();
        }
        steps.iter().map(|step| Push { from: step.from.into(), direction: step.direction, walk: 0 }).collect()
    }
}

impl BoxStep {
    /// The pull that undoes a push, or the push that undoes a pull.
    fn reversed<S: Storage>(self, problem: &SearchProblem<S>) -> Self {
        let from = problem.grid().next(self.from.into(), self.direction) as u16;
        Self { from, direction: self.direction.opposite() }
    }
}
