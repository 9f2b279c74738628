//! What a level inherits from a duplicate that is left out.

use super::credit::Credit;
use super::transfer::Identified;
use crate::level::Level;

/// What became of the move lists of a duplicate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CarriedOver {
    pub(crate) added: usize,
    /// Saved games, and lists that do not win.
    pub(crate) dropped: usize,
}

/// Gives `kept` each winning list of `duplicate` that it lacks, with its notes.
pub(crate) fn carry_over(duplicate: &Level, kept: &mut Level) -> CarriedOver {
    let lists = duplicate.move_lists();
    let pair = (!lists.is_empty()).then(|| Identified::of(duplicate).zip(Identified::of(kept))).flatten();
    let Some((source, target)) = pair else { return CarriedOver { added: 0, dropped: lists.len() } };
    let mut known = target.stored(kept);
    let mut carried = CarriedOver::default();
    for list in lists {
        match source.solution(list).and_then(|solution| target.transfer(&solution, &source)) {
            None => carried.dropped += 1,
            Some(solution) if known.iter().any(|known| known.steps() == solution.steps()) => {}
            Some(solution) => {
                let mut new = Credit::solution(solution.steps(), Credit::of(list).as_ref(), None);
                // A title may give counts, which must still be true.
                if list.is_solution() && list.steps().is_ok_and(|steps| steps.len() == solution.steps().len()) {
                    new.title.clone_from(&list.title);
                }
                new.notes.clone_from(&list.notes);
                kept.moves.push(new);
                known.push(solution);
                carried.added += 1;
            }
        }
    }
    carried
}
