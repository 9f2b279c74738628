//! A file for each level.

use crate::folder::{CORNERED, GOOD, TestFolder};

fn pack(titles: &[&str]) -> String {
    titles.iter().map(|title| format!("{GOOD}Title: {title}\n\n")).collect()
}

#[test]
fn each_level_gets_a_file_in_the_folder_whatever_its_title() {
    let titles = ["One", "../../up", "ONE", "con"];
    let folder = TestFolder::with("a.sok", format!("Collection: Tiny\nAuthor: Me\n\n{}", pack(&titles)));
    for _ in 0..2 {
        folder.expect("convert a.sok -o out/new/{title}.sok.json", 0);
    }
    for (name, title) in ["One", "up", "ONE-2", "_con"].into_iter().zip(titles) {
        let level = &folder.json(&format!("info out/new/{name}.sok.json"))["levels"][0];
        assert_eq!([&level["title"], &level["author"]], [title, "Me"]);
    }
    assert_eq!(folder.path("out/new").read_dir().unwrap().count(), 4);
}

#[test]
fn levels_keep_their_numbers_unless_they_are_merged_or_sorted() {
    let folder = TestFolder::with("a.xsb", format!("{CORNERED}\n{GOOD}")).and("dock.xsb", GOOD);
    folder.expect("convert a.xsb -l 2 -o x/{level}-{title}.xsb", 0);
    folder.expect("convert a.xsb dock.xsb -o y/{level:02}-{source}.xsb", 0);
    folder.expect("convert a.xsb --sort size -o z/{level}.xsb", 0);
    let paths = folder.column("info x y", "levels", "path").replace('\\', "/");
    assert_eq!(paths, "x/2-untitled.xsb y/01-a.xsb y/02-a.xsb y/03-dock.xsb");
    assert_eq!(folder.text("z/1.xsb"), GOOD);
}

#[test]
fn a_title_overwrites_neither_an_input_nor_another_kind_of_file() {
    let text = pack(&["One", "notes"]);
    let folder = TestFolder::with("a.xsb", &text).and("notes.txt", "Buy milk\n").and("dock.xsb", GOOD);
    assert!(folder.expect("convert a.xsb -o {title}.txt", 2).err.contains("not a file of one level"));
    assert!(folder.expect("convert dock.xsb --mirror -o {title}.xsb", 2).err.contains("one of the inputs"));
    assert_eq!([folder.text("notes.txt"), folder.text("dock.xsb")], ["Buy milk\n", GOOD]);
    assert!(!folder.path("One.txt").exists());
}

#[cfg(unix)]
#[test]
fn a_title_follows_no_link() {
    let folder = TestFolder::with("a.xsb", pack(&["One"])).and("other/a.xsb", CORNERED).and("out/keep", "");
    std::os::unix::fs::symlink("../other", folder.path("out/One")).unwrap();
    assert!(folder.expect("convert a.xsb -o out/{title}/a.xsb", 2).err.contains("it is a link"));
    assert_eq!(folder.text("other/a.xsb"), CORNERED);
}

#[test]
fn a_loss_in_one_level_stops_all_files() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\n{GOOD}\nSolution\nrRR\n"));
    assert!(folder.expect("convert a.xsb -o out/{level}.slc", 2).err.contains("would lose 1 solution"));
    assert!(!folder.path("out").exists());
}

#[test]
fn merging_names_a_level_after_its_one_level_file() {
    let folder = TestFolder::with("in/a.xsb", format!("{GOOD}\n{GOOD}"))
        .and("in/b.xsb", pack(&["Own"]))
        .and("in/dock 2.xsb", GOOD);
    folder.expect("convert in -o all.sok", 0);
    assert_eq!(folder.column("info all.sok", "levels", "title"), "null null Own dock 2");
    assert_eq!(TestFolder::with("a.xsb", GOOD).expect("convert a.xsb --to xsb", 0).out, GOOD);
}
