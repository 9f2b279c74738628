//! The commands and flags that help with an error of the library, which itself names none.

use crate::format::{Document, Refusal};
use crate::level::{Losses, Lost};
use crate::report::clean;
use crate::source::Unencodable;
use crate::wording::counted;

/// For the name of a rule that is close to no known one.
pub(crate) const LIST_RULES: &str = "`sokotool explain` lists the rules";

pub(crate) fn refusal_message(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Lossy(format, losses) => format!("writing {format} would lose {}", losses_message(losses)),
        Refusal::Unencodable(Unencodable::Inexact(_)) => format!("{refusal}; name its encoding with `--encoding`"),
        _ => refusal.to_string(),
    }
}

/// Why a file takes no solutions, for a command that has `--side-files`.
pub(crate) fn no_solutions_message(refusal: &Refusal) -> String {
    let joint = if matches!(refusal, Refusal::NoSolutions(_)) { ", or" } else { ";" };
    format!("{refusal}{joint} pass `--side-files` to keep solutions in a file beside it")
}

/// For a command other than `check`, which would pass over the lists in side files that are for no level.
pub(crate) fn orphans_note(document: &Document) -> Option<String> {
    let lists: usize = document.orphan_sections().map(|section| section.lists.len()).sum();
    (lists > 0).then(|| {
        let lists = counted(lists, "move list");
        format!(
            "Passed over {lists} beside {} for no level of it; `sokotool check` shows where.",
            clean(document.name())
        )
    })
}

pub(crate) fn losses_message(losses: &Losses) -> String {
    losses.listed_with(|lost| match lost {
        Lost::Spaces => " (`sokotool check` shows where)",
        Lost::Undecodable => " (try `--encoding`)",
        _ => "",
    })
}

#[test]
fn only_the_command_line_names_its_flags() {
    let mut losses = Losses::default();
    losses.add(Lost::Undecodable);
    for refusal in [Refusal::Lossy(crate::Format::Sok, losses), Unencodable::Inexact("GBK").into()] {
        assert!(!refusal.to_string().contains("--"));
        let message = refusal_message(&refusal);
        assert!(message.starts_with(&refusal.to_string()) && message.contains("`--encoding`"));
    }
}
