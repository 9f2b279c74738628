//! `sokotool optimize`

use super::searching::{OPTIMA, SearchArguments, SearchCommand, SideFiles};
use crate::cli::options::one_of;
use crate::cli::{Console, Status};
use crate::report::lists::Aim;
use crate::solve::Optimal;

#[derive(clap::Args)]
#[command(mut_arg("side_files", |side_files| side_files.requires("write")))]
pub(in crate::cli) struct Arguments {
    /// What to have fewer of; ties go by the other
    #[arg(long, value_name = "WHAT", default_value = "moves", value_parser = one_of(OPTIMA))]
    by: Optimal,
    /// Add each solution that is better than the stored ones to the file, and keep those
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    side_files: SideFiles,
    #[command(flatten)]
    shared: SearchArguments,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let aim = Aim::Improvement(arguments.by);
    let placement = arguments.side_files.placement();
    SearchCommand { arguments: &arguments.shared, aim, writes: arguments.write, placement, replaces: false }
        .run(console)
}
