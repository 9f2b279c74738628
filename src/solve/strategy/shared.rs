//! What all threads on one level share.

use std::sync::{Arc, Mutex};

use super::meetings::Meetings;
use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::{Budget, SearchLimits, StopReason};
use crate::solve::problem::SearchProblem;

/// The problems that hubs and factoring have given. They last to the end of the search, so that strategies can borrow
/// them.
pub(super) type Subproblems<S> = boxcar::Vec<SearchProblem<S>>;

#[derive(Clone)]
pub(super) struct Shared<'a, S: Storage> {
    /// Those of the thread that holds this copy.
    pub(super) limits: &'a SearchLimits,
    pub(super) meetings: Arc<Meetings<'a, S>>,
    subproblems: &'a Subproblems<S>,
    subproblem_memory: Arc<Mutex<Budget<'a>>>,
}

impl<'a, S: Storage> Shared<'a, S> {
    pub(super) fn new(
        problem: &'a SearchProblem<S>,
        limits: &'a SearchLimits,
        subproblems: &'a Subproblems<S>,
    ) -> Self {
        let meetings = Arc::new(Meetings::new(problem, limits));
        Self { limits, meetings, subproblems, subproblem_memory: Arc::new(Mutex::new(Budget::new(limits))) }
    }

    pub(super) fn for_thread(&self, limits: &'a SearchLimits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// A copy for the searches of another problem, which meet only each other.
    pub(super) fn for_problem(&self, problem: &'a SearchProblem<S>) -> Self {
        Self { meetings: Arc::new(Meetings::new(problem, self.limits)), ..self.clone() }
    }

    pub(super) fn keep(&self, subproblem: SearchProblem<S>) -> Result<&'a SearchProblem<S>, StopReason> {
        self.subproblem_memory.lock().map_err(|_| StopReason::Cancelled)?.claim(subproblem.bytes())?;
        Ok(&self.subproblems[self.subproblems.push(subproblem)])
    }
}
