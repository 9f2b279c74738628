//! `sokotool optimize`

use super::searching::{OPTIMA, SearchArguments, SearchCommand};
use crate::cli::options::one_of;
use crate::cli::{Console, Status};
use crate::report::lists::Aim;
use crate::solve::Optimal;

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// What to have fewer of; ties go by the other
    #[arg(long, value_name = "WHAT", default_value = "moves", value_parser = one_of(OPTIMA))]
    by: Optimal,
    /// Add each solution that is better than the stored ones to the file, and keep those
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    shared: SearchArguments,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let aim = Aim::Improvement(arguments.by);
    SearchCommand { arguments: &arguments.shared, aim, writes: arguments.write, replaces: false }.run(console)
}
