//! Standard output, standard error and the exit code.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anstream::AutoStream;
use indicatif::{ProgressBar, ProgressStyle};

use super::Status;
use crate::files;
use crate::files::Expecting;
use crate::report::{Failure, Palette};
use crate::wording::counted;

/// A run shorter than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(700);
const BUFFER_BYTES: usize = 1 << 16;

pub(super) struct Console {
    /// Results that have not been written yet.
    pub(super) out: String,
    pub(super) palette: Palette,
    pub(super) quiet: bool,
    pub(super) failures: Vec<Failure>,
    error_palette: Palette,
    pub(super) to_terminal: bool,
    /// `--color always` was given.
    pub(super) forces_color: bool,
    /// A GitHub runner reads standard error, and would obey commands in it.
    pub(super) escapes_workflow_commands: bool,
    /// Nothing more can be written. The run continues, so that the exit code is right.
    closed: bool,
    /// When to show a progress bar, if ever.
    bar_due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Console {
    pub(super) fn new(color: clap::ColorChoice, quiet: bool) -> Self {
        let palette = |automatic: anstream::ColorChoice| Palette {
            colored: color == clap::ColorChoice::Always
                || color == clap::ColorChoice::Auto && automatic != anstream::ColorChoice::Never,
        };
        // On Windows this switches the console to ANSI codes.
        let _ = AutoStream::always(io::stdout());
        Self {
            out: String::new(),
            palette: palette(AutoStream::choice(&io::stdout())),
            quiet,
            failures: Vec::new(),
            error_palette: palette(AutoStream::choice(&io::stderr())),
            to_terminal: io::stdout().is_terminal(),
            forces_color: color == clap::ColorChoice::Always,
            escapes_workflow_commands: false,
            closed: false,
            bar_due: (!quiet && io::stderr().is_terminal()).then(|| Instant::now() + PROGRESS_DELAY),
            bar: None,
        }
    }

    /// Writes the results so far, if someone is watching or there are many.
    pub(super) fn flush_if_due(&mut self) {
        if self.to_terminal || self.out.len() > BUFFER_BYTES {
            self.flush();
        }
    }

    pub(super) fn flush(&mut self) {
        if !self.out.is_empty() {
            let text = std::mem::take(&mut self.out);
            self.write_bytes(text.as_bytes());
        }
    }

    pub(super) fn write_bytes(&mut self, bytes: &[u8]) {
        if self.closed {
            return;
        }
        let written = self.with_bar_suspended(|| {
            let mut stream = io::stdout().lock();
            stream.write_all(bytes).and_then(|()| stream.flush())
        });
        if let Err(error) = written {
            self.closed = true;
            if error.kind() != io::ErrorKind::BrokenPipe {
                self.fail(Failure::io("standard output", "write to it", &error));
            }
        }
    }

    /// Whether no one reads standard output any more.
    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }

    fn with_bar_suspended<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn write_error(&self, text: &str) {
        let text = if self.escapes_workflow_commands { &without_workflow_commands(text) } else { text };
        // With standard error gone there is nowhere left to complain.
        let _ = self.with_bar_suspended(|| io::stderr().write_all(text.as_bytes()));
    }

    /// Writes a whole file's worth to `output`, or else to standard output.
    pub(super) fn write_output(
        &mut self,
        output: Option<&Path>,
        bytes: &[u8],
        expecting: Expecting<'_>,
    ) -> Result<(), Failure> {
        match output {
            Some(path) => return files::write(path, bytes, expecting),
            None => self.write_bytes(bytes),
        }
        Ok(())
    }

    /// Tells what was done, beside the results.
    pub(super) fn note(&mut self, text: &str) {
        if !self.quiet {
            self.flush();
            self.write_error(&format!("{text}\n"));
        }
    }

    /// Shows an error that does not make the exit code 2.
    pub(super) fn print_error(&mut self, failure: &Failure) {
        self.flush();
        self.write_error(&failure.text(self.error_palette));
    }

    pub(super) fn fail(&mut self, failure: Failure) {
        self.print_error(&failure);
        self.failures.push(failure);
    }

    /// The value, or `None` once its failure is reported.
    pub(super) fn ok_or_report<T>(&mut self, result: Result<T, Failure>) -> Option<T> {
        result.map_err(|failure| self.fail(failure)).ok()
    }

    /// `share` of the work is done, from 0 to 1.
    pub(super) fn progress(&mut self, share: f64, levels: usize) {
        const STEPS: u64 = 10_000;
        if self.bar_due.take_if(|due| Instant::now() >= *due).is_some() {
            let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {msg}, {elapsed}")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            self.bar = Some(ProgressBar::new(STEPS).with_style(style));
        }
        if let Some(bar) = &self.bar {
            bar.set_position((share * STEPS as f64) as u64);
            bar.set_message(counted(levels, "level"));
        }
    }

    pub(super) fn end_progress(&mut self) {
        self.bar.take().inspect(ProgressBar::finish_and_clear);
    }

    /// Returns the exit code.
    pub(super) fn finish(mut self, verdict: Status) -> u8 {
        self.flush();
        if self.failures.is_empty() { u8::from(verdict == Status::InvalidInput) } else { 2 }
    }
}

/// The runner obeys `##[` anywhere in a line and `::` after any indent, so a word joiner breaks them up.
fn without_workflow_commands(text: &str) -> String {
    let escape = |line: &str| {
        let line = line.replace("##[", "##\u{2060}[");
        if line.trim_start().starts_with("::") { line.replacen("::", ":\u{2060}:", 1) } else { line }
    };
    text.split_inclusive(['\n', '\r']).map(escape).collect()
}

#[test]
fn workflow_commands_are_broken_up() {
    let escaped = without_workflow_commands("a::b ##[x]\n  ::error::y\n");
    assert_eq!(escaped, "a::b ##\u{2060}[x]\n  :\u{2060}:error::y\n");
}
