//! The options that say how an answer is read and judged.

use std::num::NonZeroUsize;

use crate::board::Case;
use crate::cli::Console;
use crate::cli::options::one_of;
use crate::cli::unused_flags::no_effect;
use crate::grade::Rules;
use crate::grade::notation::{NOTATIONS, Notation};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Blocked {
    /// It ends the replay
    Illegal,
    /// It does nothing, and is counted
    Skip,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Grading")]
pub(super) struct GradeOptions {
    /// How the given moves are written [default: lurd]
    #[arg(long, value_name = "NAME", value_parser = one_of(NOTATIONS))]
    notation: Option<Notation>,
    #[arg(long, help = r"Read only the last <answer>…</answer> or \boxed{…}, where there is one")]
    pub(super) extract: bool,
    /// A step whose letter has the wrong case is illegal
    #[arg(long)]
    strict: bool,
    /// What becomes of a step that cannot be taken
    #[arg(long, value_name = "WHAT", default_value = "illegal")]
    blocked: Blocked,
    /// Play no step after the first win
    #[arg(long)]
    stop_at_win: bool,
    /// Play at most this many steps; waits and blocked steps count
    #[arg(long, value_name = "N")]
    max_steps: Option<NonZeroUsize>,
}

impl GradeOptions {
    pub(super) fn notation(&self) -> Notation {
        self.notation.unwrap_or_default()
    }

    pub(super) fn rules(&self) -> Rules {
        Rules {
            case: if self.strict { Case::Strict } else { Case::Advice },
            skip_blocked: self.blocked == Blocked::Skip,
            stop_at_win: self.stop_at_win,
            max_steps: self.max_steps,
        }
    }

    pub(super) fn note_unused(&self, has_given_moves: bool, console: &mut Console) {
        const ON_STORED: &str = "on stored solutions";
        if !has_given_moves && self.notation.is_some() {
            console.note(&no_effect("notation", ON_STORED));
        }
        if !has_given_moves && self.extract {
            console.note(&no_effect("extract", ON_STORED));
        }
        if has_given_moves && self.strict && self.notation() != Notation::Lurd {
            console.note(&no_effect("strict", "unless the notation is `lurd`"));
        }
    }
}
