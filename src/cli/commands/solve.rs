//! `sokotool solve`

use super::searching::{OPTIMA, SearchArguments, SearchCommand, SideFiles};
use crate::cli::options::one_of;
use crate::cli::{Console, Status};
use crate::report::lists::Aim;
use crate::solve::Optimal;

#[derive(clap::Args)]
#[command(mut_arg("side_files", |side_files| side_files.requires("write")))]
pub(in crate::cli) struct Arguments {
    /// Find a solution with the fewest pushes or moves, and among those the fewest of the other
    #[arg(long, value_name = "WHAT", value_parser = one_of(OPTIMA))]
    optimal: Option<Optimal>,
    /// Add solutions to the file, for the levels that lack a valid one; with --optimal, also where they are shorter
    #[arg(long)]
    write: bool,
    /// With --write, also remove stored solutions that do not win; text that cannot be played stays
    #[arg(long, requires = "write")]
    replace: bool,
    #[command(flatten)]
    side_files: SideFiles,
    #[command(flatten)]
    shared: SearchArguments,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let aim = arguments.optimal.map_or(Aim::AnySolution, Aim::Optimum);
    let placement = arguments.side_files.placement();
    SearchCommand { arguments: &arguments.shared, aim, writes: arguments.write, placement, replaces: arguments.replace }
        .run(console)
}
