//! Only what was wholly understood is rewritten, and other programs can read the result.

use crate::folder::{GOOD, TestFolder};

const PUZZLESCRIPT: &str = "title Demo\n\n=======\nLEGEND\n=======\n\n# = Wall\n\n\
    =======\nLEVELS\n=======\n\nmessage One\n\n#####\n#P*O#\n#####\n";

fn formatted(name: &str, text: &str) -> String {
    let folder = TestFolder::with(name, text);
    folder.expect(&format!("fmt {name}"), 0);
    folder.expect(&format!("fmt --check {name}"), 0);
    folder.text(name)
}

fn replaced(name: &str, text: &str) -> String {
    let folder = TestFolder::with(name, text);
    folder.expect(&format!("solve --write --replace {name}"), 0);
    folder.text(name)
}

#[test]
fn a_programs_own_file_and_stray_rows_are_left_alone() {
    let miscased = format!("{GOOD}Solution: RrR\n");
    for (name, legend, text) in [
        ("game.txt", " --legend puzzlescript", PUZZLESCRIPT.to_owned()),
        ("levels.py", "", format!("LEVEL = '''\n{miscased}'''\n")),
        ("levels.txt", "", format!("const level = `\n{miscased}`;\n")),
        ("level.unknown", "", format!("l = %w\n{miscased}end\n")),
        ("Makefile", "", format!("define LEVEL\n{miscased}endef\n")),
        ("notes.md", "", format!("A level\n\n{miscased}")),
        ("out.txt", " --legend gym", "[[0 0 0 0 0]\n [0 5 4 2 0]\n [0 0 0 0 0]]\n".to_owned()),
        ("a.xsb", "", format!("{miscased}\n######\n#@ $.#\n\n######\n")),
    ] {
        let folder = TestFolder::with(name, &text);
        for (command, code) in
            [("fmt", 2), ("solve --write", 2), ("check --fix", 0), (&format!("convert --to xsb -o {name}"), 2)]
        {
            folder.expect(&format!("{command} {name}{legend}"), code);
            assert_eq!(folder.text(name), text, "{command}");
        }
    }
}

#[test]
fn a_games_map_keeps_its_margin_and_its_symbols() {
    for text in ["1111111\n1000001\n1054201\n1000001\n", "0 0 0 0 0\n0 5 4 2 0\n0 0 0 0 0\n"] {
        let folder = TestFolder::with("a.txt", text);
        folder.expect("fmt a.txt --legend gym", 2);
        assert_eq!(folder.text("a.txt"), text);
    }
    assert_eq!(
        TestFolder::with("a.txt", "").feed("fmt - --legend gym", "One\n00000\n05420\n00000").out,
        "; One\n00000\n05420\n00000\n"
    );
}

#[test]
fn a_walk_passes_over_what_cannot_be_rewritten() {
    let config = "[[overrides]]\npaths = ['game.txt']\nlegend = 'puzzlescript'\n";
    let folder = TestFolder::with("game.txt", PUZZLESCRIPT).and("sokotool.toml", config).and("a.xsb", GOOD);
    assert!(folder.expect("fmt --check", 0).err.contains("Passed over game.txt"));
    assert!(folder.expect("solve --write", 0).err.contains("Stored nothing in game.txt"));
    assert_eq!(folder.text("game.txt"), PUZZLESCRIPT);
    assert!(folder.text("a.xsb").ends_with("rRR\n"));
}

#[test]
fn lines_of_numbers_stay_where_a_loader_reads_them() {
    for name in ["a.txt", "a.sok"] {
        for numbers in ["4 25\n", "7\n\n", "3\n7 3\n", "7x3\n"] {
            let text = format!("{numbers}{GOOD}\n{numbers}{GOOD}");
            assert_eq!(formatted(name, &text), text);
        }
    }
}

#[test]
fn no_blank_line_is_put_before_a_size() {
    TestFolder::with("a.txt", format!("2\n7 3\n{GOOD}7 3\n{GOOD}")).expect("fmt a.txt", 2);
}

#[test]
fn text_that_is_no_move_list_stays_as_it_is() {
    let text = concat!(
        r######"{"version":1,"levels":[{"rows":["#####","#@$.#","#####"],"######,
        r#""solutions":[{"moves":"see page 12 of 30"}]}]}"#
    );
    let folder = TestFolder::with("a.sok.json", text);
    folder.expect("fmt a.sok.json", 2);
    assert!(folder.expect("convert a.sok.json --to toml", 2).err.contains("--allow-loss"));
    assert_eq!(folder.text("a.sok.json"), text);
    assert!(formatted("a.sok.json", &text.replace("see page 12 of 30", "page12of30")).contains("page12of30"));
}

#[test]
fn fmt_settles_at_once() {
    assert!(formatted("a.sok", &format!("; a\nCollection: P\n\n; b\nOne\n\n{GOOD}")).contains("; b\n"));
}

#[test]
fn other_programs_find_each_title() {
    for (name, above, title) in [
        ("a.xsb", "; Level 1\n", "House"),
        ("a.sok", "; a remark\n", "House"),
        ("a.xsb", "", "Part 1: Cellar"),
        ("a.sok", "", "Dull"),
        ("a.sok", "", "L1"),
    ] {
        let text = format!("{above}{GOOD}Title: {title}\n");
        assert_eq!(formatted(name, &text), text);
    }
}

#[test]
fn other_programs_find_no_rows_or_moves_in_notes() {
    let notes = "#####\n#@$.#\n#####\nrRR\nTitle: Draft";
    let text = formatted("a.sok", &format!("{GOOD}Comment:\n{notes}\nComment-End:\n"));
    assert_eq!(text, format!("{GOOD}Comment:\n\\{}\nComment-End:\n", notes.replace('\n', "\n\\")));
    let pack: serde_json::Value =
        serde_json::from_str(&TestFolder::with("a.sok", text).run("convert a.sok --to json").out).unwrap();
    assert_eq!(pack["levels"][0]["notes"], notes);
}

#[test]
fn replace_removes_the_moves_and_keeps_the_words() {
    let words = "Author: Ann\n\nThis pack is under a free licence.\n";
    let new = "\nSolution 3/2\nrRR\n";
    let winning = "\nSolution\nrRR\n";
    for (before, after) in [
        (format!("\nSolution\nllll\n{words}"), format!("\n:: {words}{new}")),
        ("Date: 2020\nSolution: ll ; by me\n".to_owned(), format!("Date: 2020\n; by me\n{new}")),
        ("\nSolution\nl\n:: half way\nl\n".to_owned(), format!("\n:: half way\n{new}")),
        (format!("{winning}\nSolution\nll\nmy notes\n"), format!("{winning}\nmy notes\n")),
        (format!("\nSolution\nll\nAuthor: Ann\n{winning}"), format!("\n:: Author: Ann\n{winning}")),
    ] {
        assert_eq!(replaced("a.xsb", &format!("{GOOD}{before}")), format!("{GOOD}{after}"));
    }
}

#[test]
fn replace_keeps_the_notes_of_a_solution_in_json_and_toml() {
    for name in ["b.sok.json", "b.sok.toml"] {
        for others in ["", "\nSolution\nrRR\n"] {
            for own in ["", "its own note\n"] {
                let folder = TestFolder::with("a.xsb", format!("{GOOD}{own}\nSolution\nllll\nmy notes\n{others}"));
                folder.expect(&format!("convert a.xsb -o {name}"), 0);
                let text = replaced(name, &folder.text(name));
                assert!(text.contains("my notes") && text.contains(own.trim()) && !text.contains("llll"), "{text}");
            }
        }
    }
}

#[test]
fn a_side_file_of_words_keeps_them_and_gains_a_solution() {
    let folder = TestFolder::with("a.xsb", GOOD).and("a.sol", "see page 12\n");
    folder.expect("solve --write --replace", 0);
    assert_eq!(folder.text("a.sol"), "see page 12\n\nSolution 3/2\nrRR\n");
}
