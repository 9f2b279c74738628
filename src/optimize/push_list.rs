//! A solution as its pushes, with the length of the walk to each.

use crate::analysis::bitboard::set::Storage;
use crate::board::{Direction, Step};
use crate::solve::budget::{Budget, StopReason};
use crate::solve::problem::{SearchProblem, State};
use crate::solve::walks::Walks;
use crate::solve::{Cost, Optimal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Push {
    /// The cell that the box leaves, on which the player then stands.
    pub(super) from: u32,
    pub(super) direction: Direction,
    /// The steps that the player walks before it.
    pub(super) walk: u32,
}

impl Push {
    pub(super) fn cost(self, by: Optimal) -> Cost {
        by.cost_of(self.walk + 1, 1)
    }

    pub(super) fn apply<S: Storage>(self, problem: &SearchProblem<S>, state: &mut State<S>) {
        let from = self.from as usize;
        state.boxes.remove(from);
        state.boxes.insert(problem.grid().next(from, self.direction));
        state.player = from;
    }

    /// The cell from which the player makes it.
    fn stance<S: Storage>(self, problem: &SearchProblem<S>) -> usize {
        problem.grid().next(self.from as usize, self.direction.opposite())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct PushList(pub(super) Vec<Push>);

impl PushList {
    /// `steps` are legal, and their pushes are marked.
    pub(super) fn of<S: Storage>(problem: &SearchProblem<S>, steps: &[Step]) -> Self {
        let mut player = problem.start.player;
        let mut pushes = Vec::new();
        let mut walk = 0;
        for step in steps {
            player = problem.grid().next(player, step.direction());
            if step.is_push() {
                pushes.push(Push { from: player as u32, direction: step.direction(), walk });
            }
            walk = if step.is_push() { 0 } else { walk + 1 };
        }
        Self(pushes)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn cost(&self, by: Optimal) -> Cost {
        self.0.iter().fold(Cost::default(), |cost, push| cost + push.cost(by))
    }

    /// The same pushes with the shortest walks, or `None` if the player cannot get to one of them.
    pub(super) fn with_shortest_walks<S: Storage>(
        mut self,
        problem: &SearchProblem<S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Self>, StopReason> {
        let mut walks = Walks::new(problem, budget)?;
        let mut state = problem.start.clone();
        for push in &mut self.0 {
            walks.measure(&state, Some(push.stance(problem)), budget)?;
            push.walk = walks.length_to(push.stance(problem));
            if push.walk == u32::MAX {
                return Ok(None);
            }
            push.apply(problem, &mut state);
        }
        Ok(Some(self))
    }

    /// The steps, with the shortest walks, or `None` if the player cannot get to one of the pushes.
    pub(super) fn steps<S: Storage>(
        &self,
        problem: &SearchProblem<S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Step>>, StopReason> {
        let mut walks = Walks::new(problem, budget)?;
        let mut state = problem.start.clone();
        let mut steps = Vec::new();
        for push in &self.0 {
            let Some(walk) = walks.to(&state, push.stance(problem), push.direction, budget)? else { return Ok(None) };
            steps.extend_from_slice(walk);
            steps.push(Step::push(push.direction));
            push.apply(problem, &mut state);
        }
        Ok(Some(steps))
    }
}
