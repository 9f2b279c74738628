//! What a level inherits from a duplicate that is left out, and what is lost.

use super::credit::Credit;
use super::transfer::Fingerprinted;
use crate::level::{Level, MoveList};
use crate::wording::counted;

/// What became of a duplicate.
#[derive(Debug, Default)]
pub(crate) struct LeftOut {
    pub(crate) carried_solutions: usize,
    /// What is not saved of it, in words.
    pub(crate) dropped: Vec<String>,
}

/// Gives `kept` the winning lists of `duplicate`. There is no such level if the original is not written.
pub(crate) fn leave_out(duplicate: &Level, mut kept: Option<&mut Level>) -> LeftOut {
    let mut left_out = LeftOut::default();
    let mut lost_lists = duplicate.move_lists().len();
    if let Some(kept) = kept.as_deref_mut().filter(|_| lost_lists > 0) {
        let before = kept.moves.len();
        lost_lists -= carry_over(duplicate, kept).unwrap_or(0);
        left_out.carried_solutions = kept.moves.len() - before;
    }
    let kept = kept.as_deref();
    if lost_lists > 0 {
        left_out.dropped.push(counted(lost_lists, "move list"));
    }
    if duplicate.author().is_some() && duplicate.author() != kept.and_then(Level::author) {
        left_out.dropped.push("its author".to_owned());
    }
    let notes = &duplicate.metadata.notes;
    if !notes.is_empty() && kept.is_none_or(|kept| kept.metadata.notes != *notes) {
        left_out.dropped.push("its notes".to_owned());
    }
    left_out
}

/// Returns how many lists of `duplicate` are saved, as new lists of `kept` or as ones that it has.
fn carry_over(duplicate: &Level, kept: &mut Level) -> Option<usize> {
    let source = Fingerprinted::of(duplicate)?;
    let target = Fingerprinted::of(kept)?;
    let mut saved = 0;
    for list in duplicate.move_lists() {
        let Some(solution) = source.solution(list).and_then(|solution| target.transfer(&solution, &source)) else {
            continue;
        };
        saved += 1;
        let credit = Credit::of(list);
        // The same moves under another name, or with other notes, are kept beside each other.
        let says_as_much = |known: &MoveList| {
            (credit.is_none() || Credit::of(known) == credit)
                && (list.notes.is_empty() || known.notes == list.notes)
                && target.solution(known).is_some_and(|known| known.steps() == solution.steps())
        };
        if !kept.solutions().any(says_as_much) {
            let mut new = Credit::solution(solution.steps(), credit.as_ref(), None);
            // A title may give counts, which must still be true.
            if list.is_solution() && list.steps().is_ok_and(|steps| steps.len() == solution.steps().len()) {
                new.title.clone_from(&list.title);
            }
            new.notes.clone_from(&list.notes);
            kept.moves.push(new);
        }
    }
    Some(saved)
}
