//! The commands and flags that help with an error of the library, which itself names none.

use crate::format::Refusal;
use crate::level::{Losses, Lost};
use crate::source::Unencodable;

/// For the name of a rule that is close to no known one.
pub(crate) const LIST_RULES: &str = "`sokotool explain` lists the rules";

pub(crate) fn refusal_message(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Lossy(format, losses) => format!("writing {format} would lose {}", losses_message(losses)),
        Refusal::Unencodable(Unencodable::Inexact(_)) => format!("{refusal}; name its encoding with `--encoding`"),
        _ => refusal.to_string(),
    }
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
