//! The lines that end a report for people.

use super::reporter::TextOptions;
use crate::lint::Severity;
use crate::report::records::Totals;
use crate::report::terminal::{Align, Palette, Tone, table, unread_solutions};
use crate::wording::{counted, grouped};

impl Totals {
    /// The statistics and the summary, as far as `options` asks for them.
    pub(super) fn footer(&self, failures: usize, options: TextOptions) -> String {
        let mut text = String::new();
        if options.statistics {
            text += &self.statistics(options.palette);
        }
        if !options.quiet {
            text += &self.summary(failures, options.palette);
        }
        text
    }

    /// What the summary says of the solutions that were not read, if there are any.
    pub(crate) fn unread_line(&self) -> Option<String> {
        (self.unread_solutions > 0).then(|| format!("Not checked: {}.", unread_solutions(self.unread_solutions)))
    }

    pub(super) fn summary(&self, failures: usize, palette: Palette) -> String {
        let mut found = Vec::new();
        for severity in [Severity::Error, Severity::Warning] {
            let count = self.count(severity);
            if count > 0 {
                found.push(palette.paint(severity.into(), counted(count, &severity.to_string())));
            }
        }
        match (self.count(Severity::Error), failures) {
            (0, 0) => found.insert(0, palette.paint(Tone::Good, "no errors")),
            (_, 0) => {}
            _ => found.push(palette.paint(Tone::Bad, counted(failures, "failure"))),
        }
        let fixed = if self.fixed > 0 { format!("; fixed {}", grouped(self.fixed)) } else { String::new() };
        let fixable =
            if self.fixable > 0 { format!("; `--fix` repairs {}", grouped(self.fixable)) } else { String::new() };
        let unread = self.unread_line().map_or(String::new(), |line| line + "\n");
        format!(
            "{unread}Checked {} in {}: {}{fixed}{fixable}.\n",
            counted(self.levels, "level"),
            counted(self.files, "file"),
            found.join(", ")
        )
    }

    /// The number of findings of each rule, largest first.
    pub(super) fn statistics(&self, palette: Palette) -> String {
        let mut counts: Vec<_> = self.by_rule.iter().collect();
        counts.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        let rows: Vec<_> = counts
            .into_iter()
            .map(|((rule, severity), &count)| [grouped(count), severity.to_string(), rule.to_string()])
            .collect();
        if rows.is_empty() {
            String::new()
        } else {
            table([("count", Align::Right), ("severity", Align::Left), ("rule", Align::Left)], &rows, palette)
        }
    }
}
