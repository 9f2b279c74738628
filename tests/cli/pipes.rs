use std::fs;
use std::os::unix::fs::{FileTypeExt, symlink};
use std::process::Command;
use std::thread;

use crate::folder::{CORNERED, GOOD, Ran, TestFolder};

fn with_pipes(folder: TestFolder, names: &[&str]) -> TestFolder {
    assert!(Command::new("mkfifo").args(names).current_dir(folder.path("")).status().unwrap().success());
    folder
}

/// Runs `line` while `text` is written once to the pipe `name`.
fn run_with_writer(folder: &TestFolder, line: &str, name: &str, text: &'static str) -> Ran {
    let path = folder.path(name);
    thread::spawn(move || fs::write(path, text));
    folder.run(line)
}

#[test]
fn a_walk_passes_over_pipes_whatever_their_names() {
    let names = ["b.xsb", "a.sol", "c.lurd", "sokotool.toml", ".gitignore", ".ignore", "sub/.gitignore", "sub/.git"];
    let folder = with_pipes(TestFolder::with("a.xsb", GOOD).and("sub/d.xsb", GOOD), &names);
    symlink("b.xsb", folder.path("link.xsb")).unwrap();
    assert_eq!(folder.column("info", "levels", "path"), "a.xsb sub/d.xsb");
    assert_eq!(folder.column("info sub", "levels", "path"), "sub/d.xsb");
    folder.expect("solve --write", 0);
}

#[test]
fn a_named_pipe_is_read_once_and_never_changed() {
    for (line, text, code, said) in [
        ("check p.xsb", CORNERED, 1, "corner-deadlock"),
        ("fmt p.xsb", GOOD, 0, "1 already formatted"),
        ("fmt p.xsb", "7#|#@-$-.#|7#", 2, "cannot be changed in place"),
        ("check --fix p.xsb", "#######\n#@\u{A0}$ .#\n#######\n", 2, "cannot be changed in place"),
        ("solve --write p.xsb", GOOD, 2, "cannot be changed in place"),
        ("convert a.xsb --config p.xsb --to grid --legend gym", "max-width = 9", 0, "0000000"),
    ] {
        let folder = with_pipes(TestFolder::with("a.xsb", GOOD), &["p.xsb"]);
        let ran = run_with_writer(&folder, line, "p.xsb", text);
        let output = ran.out + &ran.err;
        assert!(ran.code == code && output.contains(said), "{line}: {output}");
    }
}

#[test]
fn a_pipe_without_another_end_is_a_failure() {
    let folder = with_pipes(TestFolder::with("a.xsb", GOOD), &["p.xsb"]);
    assert!(folder.expect("check p.xsb", 2).err.contains("no program writes to this pipe"));
    assert!(folder.expect("convert a.xsb -o p.xsb", 2).err.contains("no program reads from this pipe"));
    assert!(folder.feed("replay --batch -", r#"{"path": "p.xsb", "moves": "R"}"#).out.contains("cannot name a pipe"));
}

#[test]
fn output_goes_into_a_pipe_even_through_a_link() {
    let folder = with_pipes(TestFolder::with("a.xsb", GOOD), &["pipe"]);
    symlink("pipe", folder.path("link.txt")).unwrap();
    for line in ["convert a.xsb --to xsb -o pipe", "render a.xsb -o link.txt"] {
        let path = folder.path("pipe");
        let reader = thread::spawn(move || fs::read_to_string(path).unwrap());
        folder.expect(line, 0);
        assert_eq!(reader.join().unwrap(), GOOD);
        assert!(folder.path("link.txt").metadata().unwrap().file_type().is_fifo());
    }
}

#[test]
fn dev_stdout_adds_to_the_file_that_the_shell_opened() {
    let folder = TestFolder::with("a.xsb", GOOD).and("log", "before\n");
    let log = fs::File::options().append(true).open(folder.path("log")).unwrap();
    assert!(folder.command("convert -q a.xsb --to xsb -o /dev/stdout").stdout(log).status().unwrap().success());
    assert_eq!(folder.text("log"), format!("before\n{GOOD}"));
}
