//! Replays, as diagnostics or as JSON.

use crate::board::{Board, Step};
use crate::grade::Graded;
use crate::report::json_list::{JsonList, ListFormat};
use crate::report::records::Failure;
use crate::report::records::replay::{Attempt, Extras, ReplayReport, ReplayVerdict};
use crate::report::terminal::{Diagnostic, Palette, Tone, clean, level_name, unread_solutions};
use crate::wording::{counted, grouped, shortened};

/// What a run could not replay.
#[derive(Clone, Copy, Default)]
pub(crate) struct Skipped {
    /// Levels with no stored solution of any kind.
    pub(crate) levels: usize,
    pub(crate) unread_solutions: usize,
}

impl Skipped {
    /// Why nothing at all was replayed.
    pub(crate) fn reason(self) -> String {
        match self.unread_solutions {
            0 => "there is no stored solution to replay".to_owned(),
            count => format!("nothing can be replayed: the file has {}", unread_solutions(count)),
        }
    }
}

pub(crate) struct ReplayWriter {
    json: Option<JsonList>,
    palette: Palette,
    replayed: usize,
    solved: usize,
}

impl ReplayWriter {
    pub(crate) fn new(format: ListFormat, palette: Palette) -> Self {
        let json = JsonList::for_format::<ReplayReport<'_>>(format);
        Self { json, palette, replayed: 0, solved: 0 }
    }

    pub(crate) fn frame(&self, out: &mut String, (number, step, board): (usize, Step, Board)) {
        *out += &format!(
            "{}\n{board}\n\n",
            self.palette.paint(Tone::Hint, format_args!("step {}: push {}", grouped(number), step.direction()))
        );
    }

    pub(crate) fn attempt(&mut self, out: &mut String, attempt: &Attempt<'_>, extras: Extras) {
        self.replayed += 1;
        self.solved += usize::from(attempt.verdict() == ReplayVerdict::Solved);
        match &mut self.json {
            Some(json) => json.item(out, &attempt.record(extras)),
            None => *out += &text(attempt, extras, self.palette),
        }
    }

    pub(crate) fn all_solved(&self) -> bool {
        self.solved == self.replayed
    }

    pub(crate) fn has_replayed(&self) -> bool {
        self.replayed > 0
    }

    pub(crate) fn finish(&self, out: &mut String, skipped: Skipped, quiet: bool, failures: &[Failure]) {
        if let Some(json) = &self.json {
            return json.finish(out, &ReplayReport::without_items(failures));
        }
        if quiet || self.replayed == 0 || self.replayed + skipped.levels + skipped.unread_solutions == 1 {
            return;
        }
        *out += &format!("\nSolved {} of {}", grouped(self.solved), counted(self.replayed, "replay"));
        if skipped.levels > 0 {
            *out += &format!("; no stored solution for {}", counted(skipped.levels, "level"));
        }
        if skipped.unread_solutions > 0 {
            *out += &format!("; left out {}", unread_solutions(skipped.unread_solutions));
        }
        *out += ".\n";
    }
}

fn text(attempt: &Attempt<'_>, extras: Extras, palette: Palette) -> String {
    let verdict = attempt.verdict();
    let mut text = match attempt.problem() {
        None => format!("{}: {}\n  {}\n", palette.paint(Tone::Good, verdict.name()), name(attempt), counts(attempt)),
        Some(mut problem) => {
            let is_lost = attempt.graded().and_then(Graded::is_lost) == Some(true);
            let was_won = attempt.graded().and_then(Graded::solved_at).is_some();
            if is_lost && !was_won && verdict == ReplayVerdict::Unsolved {
                // The help would ask for more moves, and none can win.
                problem.help = None;
            }
            let mut diagnostic = Diagnostic::new(verdict.name(), &problem);
            diagnostic.add_note(format!("in {}", name(attempt)));
            if verdict != ReplayVerdict::Unplayable {
                diagnostic.add_snippets(&problem, attempt.source, None);
            }
            if verdict == ReplayVerdict::Unsolved {
                diagnostic.add_note(counts(attempt));
            }
            if is_lost {
                diagnostic.add_note("this position is lost: it has a deadlock".to_owned());
            }
            diagnostic.render(palette)
        }
    };
    for warning in attempt.warnings() {
        text += &format!("  {} {warning}\n", palette.paint(Tone::Warning, "warning:"));
    }
    if let Some(graded) = attempt.graded().filter(|_| extras.rows) {
        text += &format!("{}\n", graded.last_board());
    }
    text
}

/// The file, the level and the title of the move list.
fn name(attempt: &Attempt<'_>) -> String {
    let level = level_name(attempt.level.number(), attempt.level.title());
    let list = attempt.answer.title().map_or(String::new(), |title| format!(", {}", clean(&shortened(title, 60))));
    format!("{} {level}{list}", clean(attempt.document.name()))
}

fn counts(attempt: &Attempt<'_>) -> String {
    let nouns = ["move", "push", "box line", "box change", "pushing session", "player line"];
    let Some(graded) = attempt.graded() else { return String::new() };
    let metrics = graded.replay().metrics().in_order();
    let mut counts: Vec<String> = metrics.into_iter().zip(nouns).map(|(count, noun)| counted(count, noun)).collect();
    if graded.blocked_steps() > 0 {
        counts.push(counted(graded.blocked_steps(), "blocked step"));
    }
    counts.join(", ")
}
