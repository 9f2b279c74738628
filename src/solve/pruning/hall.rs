//! Hall violations: targets that too few boxes can reach, with the frozen boxes as walls.

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::{PushMap, cells_of};
use crate::solve::budget::{Budget, StopReason};
use crate::solve::problem::{Heading, SearchProblem};

/// Further targets get no condition of their own.
const MAX_TARGETS: usize = 100;

/// Conditions of Hall's theorem: sets of cells, each with the least number of boxes that must stand on it.
pub(super) struct HallConditions<S>(Vec<(Bits<S>, usize)>);

impl<S: Storage> HallConditions<S> {
    /// Targets that can be reached only from the same cells need as many boxes on those cells.
    pub(super) fn of(
        problem: &SearchProblem<S>,
        heading: Heading,
        frozen: &Bits<S>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, StopReason> {
        let grid = problem.grid();
        let open = &problem.detector.floor - frozen;
        let targets = problem.targets(heading) - frozen;
        let map = PushMap::exact(grid, &open);
        let cells_reaching = |targets: &Bits<S>| match heading {
            Heading::Forward => map.cells_reaching(targets),
            Heading::Backward => {
                let mut stances = map.all_stances(targets);
                map.push_until(&mut stances, &grid.empty());
                cells_of(&stances) | targets
            }
        };
        let mut sources: Vec<Bits<S>> = Vec::new();
        for target in targets.iter().take(MAX_TARGETS) {
            budget.spend(8 * grid.words())?;
            sources.push(cells_reaching(&grid.singleton(target)));
        }
        let mut conditions = vec![(cells_reaching(&targets), targets.len())];
        for cells in &sources {
            if conditions.iter().all(|(known, _)| known != cells) {
                conditions.push((cells.clone(), sources.iter().filter(|other| other.is_subset(cells)).count()));
            }
        }
        Ok(Self(conditions))
    }

    /// The number of sets that it has room for.
    pub(super) fn capacity(&self) -> usize {
        self.0.capacity()
    }

    pub(super) fn are_violated_by(&self, boxes: &Bits<S>) -> bool {
        self.0.iter().any(|(cells, needed)| (cells & boxes).len() < *needed)
    }
}
