use std::fs;
use std::process::Stdio;

use crate::folder::{GOOD, TestFolder};

#[test]
fn concurrent_shards_store_every_solution_and_leave_no_other_file() {
    const SHARDS: usize = 8;
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\n").repeat(40));
    let start =
        |shard| folder.command(&format!("solve --write a.xsb --shard {shard}/{SHARDS}")).stdout(Stdio::null()).spawn();
    let shards: Vec<_> = (1..=SHARDS).map(start).collect();
    for shard in shards {
        assert!(shard.unwrap().wait().unwrap().success());
    }
    assert_eq!(folder.text("a.xsb").matches("rRR").count(), 40);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn no_command_writes_without_the_lock() {
    let text = "  #######\n  #@\u{A0}$ .#\n  #######\n";
    let folder = TestFolder::with("b.xsb", GOOD).and(".a.xsb.sokotool-lock/in-the-way", "");
    for (line, text) in [
        ("fmt a.xsb", "7#|#@-$-.#|7#"),
        ("check --fix a.xsb", text),
        ("solve --write a.xsb", GOOD),
        ("convert b.xsb -o a.xsb", text),
        ("render b.xsb --to text -o a.xsb", text),
    ] {
        fs::write(folder.path("a.xsb"), text).unwrap();
        let ran = folder.expect(line, 2);
        assert!(ran.err.contains("`.a.xsb.sokotool-lock`"), "{line}: {}", ran.err);
        assert_eq!(folder.text("a.xsb"), text, "{line}");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_shares_the_lock_of_its_target() {
    let folder = TestFolder::with("real/a.xsb", GOOD).and("real/.a.xsb.sokotool-lock/in-the-way", "");
    std::os::unix::fs::symlink("real/a.xsb", folder.path("link.xsb")).unwrap();
    assert!(folder.expect("solve --write link.xsb", 2).err.contains("it is locked"));
}

#[test]
fn a_change_made_while_a_writer_waits_is_not_overwritten() {
    for line in ["fmt a.xsb", "convert a.xsb -o a.xsb"] {
        let folder = TestFolder::with("a.xsb", "7#|#@-$-.#|7#");
        let lock = fs::File::create(folder.path(".a.xsb.sokotool-lock")).unwrap();
        lock.lock().unwrap();
        let mut writer = folder.command(line).stderr(Stdio::piped()).spawn().unwrap();
        // A third file is the new text, so the old one has been read.
        while fs::read_dir(folder.path("")).unwrap().count() < 3 {
            assert!(writer.try_wait().unwrap().is_none(), "{line} did not wait");
            std::thread::yield_now();
        }
        fs::write(folder.path("a.xsb"), "changed").unwrap();
        fs::remove_file(folder.path(".a.xsb.sokotool-lock")).unwrap();
        drop(lock);
        let output = writer.wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("has changed on disk"), "{line}");
        assert_eq!(folder.text("a.xsb"), "changed");
    }
}

#[cfg(all(feature = "tui", target_os = "linux"))]
#[test]
fn play_stores_neither_solutions_nor_progress_without_the_lock() {
    let folder = TestFolder::with("a.xsb", GOOD)
        .and(".a.xsb.sokotool-lock/in-the-way", "")
        .and(".data/sokotool/.progress.json.sokotool-lock/in-the-way", "");
    let out = folder.feed("play a.xsb", "d d d\nstore\n").out;
    assert!(out.contains("`.a.xsb.sokotool-lock`") && out.contains("`.progress.json.sokotool-lock`"), "{out}");
    assert_eq!(folder.text("a.xsb"), GOOD);
    assert!(!folder.path(".data/sokotool/progress.json").exists());
}
