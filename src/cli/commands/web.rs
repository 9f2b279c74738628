//! `sokotool web`

use crate::cli::limits::LimitArguments;
use crate::cli::options::PathArguments;
use crate::cli::{Console, Status, limits};
use crate::config::Profile;
use crate::files::{Input, ProgressFile, nothing_found};
use crate::format::Document;
use crate::level::FaultKind;
use crate::page::Backend;
use crate::report::{Failure, clean};
use crate::web::{Server, add_file, keep_unsaved_work};

const PATHS_HELP: &str = "Packs, or folders of them [default: the built-in starter pack]";

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help(PATHS_HELP)))]
pub(in crate::cli) struct Arguments {
    /// The port to listen on, at 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "PORT", default_value_t = 0)]
    port: u16,
    /// Only print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    path_arguments: PathArguments,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let served = serve(arguments, console);
    console.ok_or_report(served);
    Status::Success
}

fn serve(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let Some((backend, profile)) = open_packs(&arguments.path_arguments, console) else { return Ok(()) };
    let listening = |error| Failure::io(&format!("port {}", arguments.port), "listen on it", &error);
    let server = Server::bind(arguments.port, backend, arguments.limits.single_search(&profile)).map_err(listening)?;
    limits::catch_interruption();
    let address = server.address();
    console.out += &format!("{address}\n");
    console.flush();
    console.note("The page is served at this address until you press Ctrl-C.");
    if !arguments.no_open && open::that_detached(&address).is_err() {
        console.note("No browser could be opened; open the address yourself.");
    }
    for (name, bytes) in server.run(limits::interruption()).map_err(listening)? {
        if let Some(path) = console.ok_or_report(keep_unsaved_work(&name, &bytes)) {
            console.fail(Failure::at(
                &name,
                format!("it had unsaved work, which is now in {}", clean(&path.to_string_lossy())),
            ));
        }
    }
    Ok(())
}

/// The backend with every pack open, and the profile of the last. `None` after a failure.
fn open_packs(path_arguments: &PathArguments, console: &mut Console) -> Option<(Backend, Profile)> {
    let inputs = if path_arguments.names_any() { path_arguments.find_packs(console, |_| {}) } else { Vec::new() };
    let profile = inputs.last().map(|input| input.profile.clone()).unwrap_or_default();
    let loaded = |input: Input| Some((console.ok_or_report(load(&input))??, input));
    let packs: Vec<(Document, Input)> = inputs.into_iter().filter_map(loaded).collect();
    if path_arguments.names_any() && packs.is_empty() && console.failures.is_empty() {
        console.fail(nothing_found());
    }
    if !console.failures.is_empty() {
        return None;
    }
    let mut backend = Backend::new(Box::new(ProgressFile::of_user()));
    for (document, input) in packs {
        add_file(&mut backend, input, document);
    }
    Some((backend, profile))
}

/// A broken file opens, to be mended. One that was not read at all does not.
fn load(input: &Input) -> Result<Option<Document>, Failure> {
    let document = input.load_alone()?;
    let is_unread = |document: &&Document| {
        let is_cause = |kind: &FaultKind| matches!(kind, FaultKind::NotText(_) | FaultKind::Limit(_));
        document.text().is_empty() && document.header.faults.iter().any(|fault| is_cause(&fault.kind))
    };
    document.as_ref().filter(is_unread).and_then(crate::files::file_failure).map_or(Ok(document), Err)
}
