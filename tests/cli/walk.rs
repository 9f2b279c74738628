use crate::folder::{CORNERED, GOOD, TestFolder};

const HEAD: &str = "ref: refs/heads/main\n";

fn walked(folder: &TestFolder, arguments: &str) -> String {
    folder.column(&format!("info {arguments}"), "levels", "path")
}

#[test]
fn an_ignore_file_above_a_repository_hides_nothing_in_it() {
    let folder = TestFolder::with(".gitignore", "*.xsb\n")
        .and(".ignore", "*.sok\n")
        .and("a.xsb", GOOD)
        .and("repo/.git/HEAD", HEAD)
        .and("repo/levels/b.xsb", GOOD)
        .and("repo/levels/c.sok", GOOD);
    for start in [".", "repo", "repo/levels"] {
        assert_eq!(walked(&folder, start), "repo/levels/b.xsb repo/levels/c.sok");
    }
}

#[test]
fn outside_a_repository_ignore_files_above_apply_and_take_alternatives() {
    let folder =
        TestFolder::with(".gitignore", "{odd\n{a,b}.xsb\n").and("levels/a.xsb", GOOD).and("levels/c.xsb", GOOD);
    assert_eq!(walked(&folder, "levels"), "levels/c.xsb");
}

#[test]
fn patterns_that_git_accepts_stop_nothing_and_mean_the_same() {
    let folder = TestFolder::with(".git/HEAD", HEAD)
        .and(".gitignore", b"{odd*\r\n[z-a]\ntail\\\ncaf\xE9\n{a,b}.xsb\nold/\n!old/keep.xsb\n")
        .and("levels/{odd.xsb", GOOD)
        .and("levels/a.xsb", GOOD)
        .and("levels/old/keep.xsb", GOOD);
    folder.expect("check levels", 0);
    assert_eq!(walked(&folder, "levels"), "levels/a.xsb");
}

#[test]
fn a_linked_worktree_uses_the_excludes_of_its_repository() {
    let folder = TestFolder::with("main/.git/info/exclude", "/a.xsb\nb.xsb\n")
        .and("main/.git/worktrees/linked/commondir", "../..\n")
        .and("linked/.git", "gitdir: ../main/.git/worktrees/linked\n")
        .and("linked/.gitignore", "!b.xsb\n")
        .and("linked/a.xsb", GOOD)
        .and("linked/b.xsb", GOOD);
    assert_eq!(walked(&folder, "linked"), "linked/b.xsb");
}

#[test]
fn force_exclude_agrees_with_the_walk() {
    let files = ["a.xsb", "drafts/keep.xsb", "drafts/old.xsb", "inner/b.xsb"];
    for (exclude, kept) in [
        ("['drafts', '!drafts/keep.xsb']", "a.xsb inner/b.xsb"),
        ("['drafts/*', '!./drafts/keep.xsb']", "a.xsb drafts/keep.xsb inner/b.xsb"),
        ("['*.xsb', '!drafts/', '!a.xsb']", "a.xsb inner/b.xsb"),
        ("['*', '!*.xsb']", "a.xsb"),
        ("['inner/**', 'drafts/']", "a.xsb"),
    ] {
        let configs = TestFolder::with("sokotool.toml", format!("exclude = {exclude}")).and("inner/sokotool.toml", "");
        let folder = files.iter().fold(configs, |folder, name| folder.and(name, GOOD));
        assert_eq!(walked(&folder, "."), kept, "{exclude}");
        assert_eq!(walked(&folder, &format!("--force-exclude {}", files.join(" "))), kept, "{exclude}");
    }
}

#[test]
fn a_side_file_that_was_checked_is_no_orphan() {
    let folder = TestFolder::with("a.map", GOOD).and("a.bak", CORNERED).and("a.sol", "rR\n");
    assert_eq!(folder.rules("check"), "orphan-solution");
    for line in ["check . a.map", "check a.map .", "check a.sol a.map"] {
        assert_eq!(folder.rules(line), "invalid-solution", "{line}");
    }
    let folder = folder.and("sokotool.toml", "include = ['*.map']");
    for line in ["check", "check a.sol"] {
        assert_eq!(folder.rules(line), "invalid-solution", "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_level_does_not_hide_its_side_file() {
    let folder = TestFolder::with("real/a.xsb", GOOD).and("real/a.sol", "rR\n");
    std::os::unix::fs::symlink("real/a.xsb", folder.path("link.xsb")).unwrap();
    assert_eq!(folder.rules("check"), "invalid-solution");
}
