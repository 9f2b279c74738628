use crate::folder::{GOOD, TestFolder};

#[test]
fn fix_changes_no_other_byte() {
    let before = b"; d\xE9p\xF4t  \r\n#######\r\n#@\xA0$ .#\n#######\r\n\
        ; sokotool: ignore[no-player]\r\n\r\nSolution 9/9\r\nRr\r\nR\r\n\x1A";
    let folder = TestFolder::with("a.xsb", before);
    folder.expect("check --diff", 1);
    assert_eq!(folder.bytes("a.xsb"), before);
    assert!(folder.expect("check --fix --deny-warnings", 0).out.contains("fixed 4"));
    assert_eq!(
        folder.bytes("a.xsb"),
        b"; d\xE9p\xF4t  \r\n#######\r\n#@ $ .#\n#######\r\n\r\nSolution 3/2\r\nrR\r\nR\r\n\x1A"
    );
}

#[test]
fn fix_reaches_side_files_and_json() {
    let json = |moves| {
        format!(r#"{{"version":1,"levels":[{{"rows":["8#|#@--$-.#|8#"],"solutions":[{{"moves":"{moves}"}}]}}]}}"#)
            .replace("\"8#|#@--$-.#|8#\"", "\"########\",\"#@  $ .#\",\"########\"")
    };
    let folder = TestFolder::with("a.xsb", GOOD).and("a.sol", "2rR\n").and("b.sok.json", json("rR\\nrR"));
    folder.expect("check --fix --deny-warnings", 0);
    assert_eq!((folder.text("a.sol"), folder.text("b.sok.json")), ("r2R\n".to_owned(), json("rr\\nRR")));
}

#[test]
fn fmt_keeps_comments_encoding_and_line_ends_and_settles() {
    let folder = TestFolder::with("a.xsb", b"\r\n;d\xE9p\xF4t\r\n  #####\r\n  #@$.#\r\n  #####\r\n// why\r\n\r\n\r\n")
        .and("b.sok.toml", "# pack\nversion=1\n\n# above\n[[levels]]\nrows=['#####','#@$.#', # beside\n'#####']\n")
        .and(
            "c.slc",
            "<SokobanLevels><LevelCollection><!--above-->\
             <Level Id='a'><L>#####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>",
        );
    insta::assert_snapshot!(folder.transcript(&["fmt --check", "fmt --diff b.sok.toml c.slc", "fmt", "fmt --check"]));
    assert_eq!(folder.bytes("a.xsb"), b"; d\xE9p\xF4t\r\n#####\r\n#@$.#\r\n#####\r\n// why\r\n");
    assert_eq!(folder.feed("fmt -", "7#|#@-$-.#|7#").out, GOOD);
}

#[test]
fn fmt_leaves_a_file_that_it_cannot_read_properly() {
    let folder = TestFolder::with("a.xsb", " #####\n #@x.#\n #####\n");
    folder.expect("fmt a.xsb", 2);
    assert_eq!(folder.text("a.xsb"), " #####\n #@x.#\n #####\n");
}

#[cfg(unix)]
#[test]
fn a_write_keeps_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = TestFolder::with("real/a.xsb", "7#|#@-$-.#|7#");
    std::fs::set_permissions(folder.path("real/a.xsb"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real/a.xsb", folder.path("link.xsb")).unwrap();
    folder.expect("fmt link.xsb", 0);
    assert!(folder.path("link.xsb").is_symlink());
    assert_eq!(folder.path("real/a.xsb").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(folder.text("real/a.xsb"), GOOD);
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file_whole() {
    let text = "7#|#@-$-.#|7#\n\n".repeat(500);
    let folder = TestFolder::with("a.xsb", &text);
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" fmt a.xsb";
    let output = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_sokotool")])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!((folder.text("a.xsb"), std::fs::read_dir(folder.path("")).unwrap().count()), (text, 1));
}
