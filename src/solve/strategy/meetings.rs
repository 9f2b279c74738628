//! Meetings between strategies. Each posts the positions that it expands, and a position that one has reached by
//! pushes and another by pulls joins their paths into a solution.

use std::sync::{Mutex, OnceLock};

use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::{Budget, SearchLimits};
use crate::solve::problem::{BoxMove, SearchProblem, State};
use crate::solve::transposition::{Lookup, NodeId, Origin, TranspositionTable};

pub(super) struct Meetings<'a, S: Storage> {
    problem: &'a SearchProblem<S>,
    /// Each position has the parent with which it was first posted.
    posted: Mutex<(TranspositionTable<'a, S>, Budget<'a>)>,
    path: OnceLock<Vec<BoxMove>>,
}

impl<'a, S: Storage> Meetings<'a, S> {
    pub(super) fn new(problem: &'a SearchProblem<S>, limits: &'a SearchLimits) -> Self {
        let posted = Mutex::new((TranspositionTable::new(problem.grid()), Budget::new(limits)));
        Self { problem, posted, path: OnceLock::new() }
    }

    /// The path from the start to a win, once two searches have met.
    pub(super) fn path(&self) -> Option<&Vec<BoxMove>> {
        self.path.get()
    }

    /// Posts the position `id` of a search's `own` table. It is left out if its parent was, or if memory is short.
    pub(super) fn post(&self, own: &TranspositionTable<'_, S>, id: NodeId) {
        // The two ends of such a level would meet without a push.
        if self.problem.starts_solved() {
            return;
        }
        let Ok(mut posted) = self.posted.lock() else { return };
        let (table, budget) = &mut *posted;
        let heading = own.heading(id);
        let state = own.state(id);
        let find = |State { boxes, player }| table.find(&boxes, player).filter(|&id| table.heading(id) == heading);
        let parent = own.parent(id).and_then(|parent| find(own.state(parent)));
        // The root of a search beyond a hub is no root of the level.
        if parent.is_none() && !self.problem.is_end(heading.opposite(), &state.boxes, &self.problem.reach(&state)) {
            return;
        }
        if let Ok(Lookup::Known(other)) = table.insert(&state.boxes, state.player, Origin { parent, heading }, budget)
            && table.heading(other) != heading
        {
            self.path.get_or_init(|| parent.map_or_else(|| table.path(other), |id| table.joined_path(id, other)));
        }
    }
}
