use crate::folder::{GOOD, TestFolder};

#[test]
fn without_a_terminal_the_game_reads_lines() {
    let folder = TestFolder::with("a.xsb", GOOD);
    insta::assert_snapshot!(
        folder.feed("play a.xsb", "a\nd\nundo\nhint\nnonsense\nd d d\nstore\nrestart\nquit\nd\n").out
    );
    assert_eq!(folder.text("a.xsb"), format!("{GOOD}\nSolution 3/2\nrRR\n"));
    assert!(folder.feed("play", "d\n").out.contains("Solved in 1 move, 1 push!\nR\n"));
    folder.expect("edit a.xsb", 2);
}

#[cfg(unix)]
#[test]
fn in_a_terminal_a_level_is_won_and_the_terminal_given_back() {
    use std::io::{Read, Write};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    for quit in ["q", "\x03"] {
        let folder = TestFolder::with("a.xsb", GOOD);
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let before = pair.master.get_termios().unwrap().local_flags;
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_sokotool"));
        command.args(["play", "a.xsb"]);
        command.cwd(folder.path(""));
        ["HOME", "XDG_DATA_HOME"].iter().for_each(|name| command.env(name, folder.path(".data")));
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut screen = pair.master.try_clone_reader().unwrap();
        let mut keys = pair.master.take_writer().unwrap();
        let mut wait_for = |text: &str| {
            let mut seen = Vec::new();
            while !seen.ends_with(text.as_bytes()) {
                seen.push(0);
                screen
                    .read_exact(seen.last_chunk_mut::<1>().unwrap())
                    .unwrap_or_else(|_| panic!("{text:?} never came"));
            }
        };
        for (cue, answer) in [("quit", "\x1b[Cdl"), ("rRR", quit), ("\x1b[?1049l", "")] {
            wait_for(cue);
            keys.write_all(answer.as_bytes()).unwrap();
        }
        assert!(child.wait().unwrap().success());
        assert_eq!(pair.master.get_termios().unwrap().local_flags, before);
    }
}
