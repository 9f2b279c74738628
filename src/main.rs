//! The `sokotool` program.

fn main() -> std::process::ExitCode {
    sokotool::main()
}
