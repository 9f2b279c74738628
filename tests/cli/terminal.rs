//! Hang-ups, and colour on a terminal.

use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::folder::{GOOD, TestFolder};

fn hang_up(process: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -HUP {process}")]).status().unwrap().success());
}

#[test]
fn under_nohup_a_search_survives_a_hang_up() {
    let folder = TestFolder::with("a.xsb", GOOD);
    assert!(Command::new("mkfifo").arg(folder.path("pipe.xsb")).status().unwrap().success());
    let mut command = Command::new("nohup");
    command.args([env!("CARGO_BIN_EXE_sokotool"), "solve", "pipe.xsb"]).current_dir(folder.path(""));
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Once the program has opened its input, it has set up its signals.
    let mut pipe = File::options().write(true).open(folder.path("pipe.xsb")).unwrap();
    hang_up(child.id());
    pipe.write_all(GOOD.as_bytes()).unwrap();
    drop(pipe);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("rRR"));
}

#[cfg(feature = "tui")]
mod full_screen {
    use std::io::Read;

    use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

    use super::*;

    /// `script` is for `sh`, with the program as `$0`.
    fn start(folder: &TestFolder, script: &str) -> (Box<dyn Child + Send + Sync>, Box<dyn MasterPty + Send>) {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_sokotool")]);
        command.cwd(folder.path(""));
        command.env("HOME", folder.path(".home"));
        command.env("XDG_DATA_HOME", folder.path(".data"));
        (pair.slave.spawn_command(command).unwrap(), pair.master)
    }

    fn read_until(screen: &mut impl Read, text: &str) -> String {
        let mut seen = Vec::new();
        while !seen.ends_with(text.as_bytes()) {
            let mut byte = [0];
            screen.read_exact(&mut byte).unwrap_or_else(|_| panic!("{text:?} never came"));
            seen.extend(byte);
        }
        String::from_utf8_lossy(&seen).into_owned()
    }

    #[test]
    fn color_always_beats_no_color_in_the_game() {
        let folder = TestFolder::with("a.xsb", GOOD);
        for (flag, is_colored) in [("--color always", true), ("", false)] {
            let (mut child, terminal) = start(&folder, &format!("NO_COLOR=1 exec \"$0\" play a.xsb {flag}"));
            let mut screen = terminal.try_clone_reader().unwrap();
            let mut keys = terminal.take_writer().unwrap();
            assert_eq!(read_until(&mut screen, "quit").contains("38;5;"), is_colored, "{flag}");
            keys.write_all(b"q").unwrap();
            read_until(&mut screen, "\x1b[?1049l");
            assert!(child.wait().unwrap().success());
        }
    }

    #[test]
    fn a_hang_up_makes_the_editor_rescue_the_work_even_where_it_was_ignored() {
        let folder = TestFolder::with("a.xsb", GOOD);
        let (mut child, terminal) = start(&folder, "trap '' HUP; exec \"$0\" edit a.xsb");
        let mut screen = terminal.try_clone_reader().unwrap();
        let mut keys = terminal.take_writer().unwrap();
        read_until(&mut screen, "quit");
        keys.write_all(b"*").unwrap();
        read_until(&mut screen, "*");
        hang_up(child.process_id().unwrap());
        read_until(&mut screen, "a.xsb.unsaved-1");
        assert_eq!(child.wait().unwrap().exit_code(), 2);
        assert!(folder.text("a.xsb.unsaved-1").contains('*'));
    }
}
