//! The limits of a search, from the command line and the config.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::Duration;

use signal_hook::{consts, flag};

use super::pipeline::Batching;
use crate::config::{MemoryLimit, Profile, TimeLimit};
use crate::files::Input;
use crate::solve::{Cancel, Search};

#[derive(clap::Args)]
#[command(next_help_heading = "Search limits")]
pub(super) struct LimitArguments {
    /// Seconds for each level; fractions are allowed [default: 10]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<TimeLimit>,
    /// Units of work for each level; unlike time, the same on every run [default: no limit]
    #[arg(long, value_name = "UNITS")]
    pub(super) work_limit: Option<u64>,
    /// MiB for the whole process [default: 2048]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<MemoryLimit>,
}

/// The memory that the program needs apart from its searches.
const OWN_BYTES: usize = 7680 << 10;
/// Some systems load this much more of its code. A small limit gives up only half of its rest for that.
const CODE_BYTES: usize = 7 << 20;

impl LimitArguments {
    /// A search that has the process to itself.
    pub(super) fn single_search(&self, profile: &Profile) -> Search {
        let default = Search::default();
        let memory = self.memory_limit.or(profile.memory_limit).map_or(default.memory_limit, MemoryLimit::bytes);
        let rest = memory.saturating_sub(OWN_BYTES);
        Search {
            time_limit: self.time_limit.or(profile.time_limit).map_or(default.time_limit, Duration::from),
            work_limit: self.work_limit,
            memory_limit: rest - CODE_BYTES.min(rest / 2),
            cancel: interruption().clone(),
            ..default
        }
    }

    /// The search for one of the `levels` levels of `input`, in a run over `inputs` on `jobs` threads.
    pub(super) fn search(&self, input: &Input, levels: usize, inputs: &[Input], jobs: usize) -> Search {
        let single_search = self.single_search(&input.profile);
        let at_once = if inputs.len() == 1 { jobs.min(levels.max(1)) } else { jobs };
        Search {
            memory_limit: single_search.memory_limit.saturating_sub(2 * input.size as usize) / at_once,
            threads: jobs / at_once,
            ..single_search
        }
    }
}

/// Set by Ctrl-C, once [`catch_interruption`] has been called.
pub(super) fn interruption() -> &'static Cancel {
    static INTERRUPTION: OnceLock<Cancel> = OnceLock::new();
    INTERRUPTION.get_or_init(Cancel::default)
}

/// The first Ctrl-C ends the searches and lets the command report. A second ends the program.
/// A hang-up counts as the first, except under `nohup`.
pub(super) fn catch_interruption() {
    const BY_SIGINT: i32 = 130;
    // Without a handler Ctrl-C still ends the program, and files stay whole.
    let _ = flag::register_conditional_shutdown(consts::SIGINT, BY_SIGINT, interruption().flag());
    let _ = flag::register(consts::SIGINT, interruption().flag());
    let _ = flag::register(consts::SIGTERM, interruption().flag());
    if !is_hang_up_ignored() {
        #[cfg(unix)]
        let _ = flag::register(consts::SIGHUP, interruption().flag());
    }
}

/// Reads Linux's mask of ignored signals, whose lowest bit is SIGHUP, because `sigaction` needs `unsafe`.
fn is_hang_up_ignored() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match mask {
        Some(mask) => mask & 1 != 0,
        // On other systems, assume `nohup` if neither output stream is a terminal.
        None => !io::stdout().is_terminal() && !io::stderr().is_terminal(),
    }
}

/// Searches take anything from microseconds to the time limit, so tasks are small and run far ahead.
pub(super) fn batching(levels: usize) -> Batching {
    Batching { levels_per_task: (levels / 200).clamp(1, 16), tasks_ahead: 512 }
}
