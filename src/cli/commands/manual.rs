//! `explain`, `completions` and `man`: what the program says about itself.

use clap::CommandFactory;
use clap_mangen::Man;

use crate::cli::{Cli, Console, Status};
use crate::lint::Rule;
use crate::report::{Failure, explain};

pub(in crate::cli) fn explain(rule: Option<Rule>, console: &mut Console) -> Status {
    console.out += &rule.map_or_else(
        || explain::list(console.palette) + "\n`sokotool explain RULE` says more, with an example.\n",
        |rule| explain::one(rule, console.palette),
    );
    Status::Success
}

pub(in crate::cli) fn completions(shell: clap_complete::Shell, console: &mut Console) -> Status {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sokotool", &mut script);
    console.write_bytes(&script);
    Status::Success
}

pub(in crate::cli) fn man(console: &mut Console) -> Status {
    match page() {
        Ok(page) => console.out += &page,
        Err(error) => console.fail(Failure::new(format!("cannot write the manual page: {error}"))),
    }
    Status::Success
}

/// One page for all the commands, with a section for each.
fn page() -> std::io::Result<String> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let main = Man::new(command.clone());
    let mut head = Vec::new();
    let mut tail = Vec::new();
    main.render_title(&mut head)?;
    main.render_name_section(&mut head)?;
    main.render_synopsis_section(&mut head)?;
    let mut page = String::from_utf8_lossy(&head).into_owned();
    for subcommand in command.get_subcommands() {
        let man = Man::new(subcommand.clone());
        let mut section = Vec::new();
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        page += &format!(".SH \"SOKOTOOL {}\"\n", subcommand.get_name().to_uppercase());
        page += &String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
    }
    main.render_extra_section(&mut tail)?;
    Ok(page + &String::from_utf8_lossy(&tail).replace(".SH EXTRA\nExit codes:", ".SH \"EXIT STATUS\"\n.nf"))
}
