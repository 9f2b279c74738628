//! `sokotool server`

use crate::cli::Status;

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// Has no effect; many editors pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

/// As the protocol asks, the exit code is 1 unless the editor has sent `shutdown`.
pub(in crate::cli) fn run() -> Status {
    Status::success_if(crate::server::serve(std::io::stdin(), std::io::stdout()))
}
