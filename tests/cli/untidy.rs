//! Text packs as people really have them: each line ends in a level or draws a finding.

use crate::folder::{GOOD, TestFolder};

const OTHER: &str = "######\n#.$ @#\n######\n";

fn info(text: &str, field: &str) -> String {
    TestFolder::with("a.xsb", text).column("info a.xsb", "levels", field)
}

fn rules(text: &str) -> String {
    TestFolder::with("a.xsb", text).rules("check a.xsb")
}

#[test]
fn boxes_that_close_a_board_belong_to_it() {
    for rows in [
        vec!["######", "#@ $.#", "#    #", "******", "******"],
        vec!["*****", "*****", "#@$.#", "#####"],
        vec!["*******", "*******", "**@$.**", "**   **", "*******", "*******"],
        vec!["  *", "#####", "#@$.#", "#####", " *  *"],
    ] {
        let text = format!("; 1\n{}\n\n{GOOD}", rows.join("\n"));
        assert_eq!(TestFolder::with("a.xsb", &text).json("info")["levels"][0]["rows"], serde_json::json!(rows));
        assert_eq!(rules(&text), "", "{text}");
    }
    assert_eq!(info(&format!("{GOOD}\n8*|8*|2*@$-.2*|8*|8*\n"), "width"), "7 8");
}

#[test]
fn dividers_beside_a_closed_board_stay_text() {
    for divider in ["*******", "* * *", "-------", "...", "+-----+"] {
        let text = format!("{divider}\n{GOOD}{divider}\n\n{OTHER}");
        assert_eq!((info(&text, "height"), rules(&text)), ("3 3".to_owned(), String::new()), "{divider}");
    }
}

#[test]
fn rows_outside_any_board_draw_a_finding() {
    for rows in [
        "\n#  . #\n######\n",
        "\n#   #\n",
        "  $\n",
        "\nXXXXXX\nXPB GX\nXXXXXX\n",
        "\n11111\n14321\n11111\n",
        "\nRow 1: #####\nRow 2: #@$ #\nRow 3: #####\n",
        "\n##### // top\n#@$ # // player\n##### // bottom\n",
        "\nBoard: 5#|#@$-#|5#\n",
        "\n#####\\n#@$ #\\n#####\n",
    ] {
        assert_eq!(rules(&format!("{GOOD}{rows}")), "stray-rows", "{rows}");
    }
    for note in ["\n#########\n# v1.0  #\n#########\n", "\n***********\n* My pack *\n***********\n", "\n; #@$.#\n"] {
        assert_eq!(rules(&format!("{GOOD}{note}")), "", "{note}");
    }
}

#[test]
fn another_alphabet_or_program_is_named_and_pointed_to_the_legend() {
    for (name, text, says) in [
        ("a.skb", "LevelName: Porch\nWWWWWWW\nWS C DW\nWWWWWWW\n", "in other symbols"),
        ("a.txt", "Porch\nXXXXXX\nXPB GX\nXXXXXX\n", "the board at line 2 is in other symbols"),
        (
            "a.ssx",
            "<?xml version='1.0'?>\n<Library>\n<Row>######</Row>\n<Row>#@$ .#</Row>\n<Row>######</Row>\n</Library>",
            "another program's XML",
        ),
        ("a.json", r#"{"levels": [{"board": ["XXXXX", "XPBGX", "XXXXX"]}]}"#, "another program's JSON"),
    ] {
        let out = TestFolder::with(name, text).expect(&format!("check {name}"), 1).out;
        assert!(out.contains(says) && out.contains("--legend") && !out.contains("delete"), "{out}");
    }
}

#[test]
fn a_walk_tells_of_boards_in_a_text_file_that_it_cannot_read() {
    let folder = TestFolder::with("map.txt", "11111\n14321\n11111\n");
    assert!(folder.expect("check", 2).out.contains("other symbols"));
    assert_eq!(folder.and("a.xsb", GOOD).expect("check --output-format concise", 0).out.lines().count(), 2);
}

#[test]
fn markup_in_a_note_replaces_no_pack() {
    let slc = "<LevelCollection><Level><L>#####</L><L>#.$@#</L><L>#####</L></Level></LevelCollection>";
    let folder = TestFolder::with("a.xsb", format!("#####\n#@$ #\n#####\n\n; was: {slc}\n"));
    folder.expect("fmt a.xsb", 0);
    assert_eq!(folder.rules("check"), "count-mismatch");
    assert!(folder.text("a.xsb").starts_with("#####\n#@$ #\n"));
}

#[test]
fn row_numbers_are_no_counts() {
    for text in [
        "1 #####\n2 #.  ###\n3 # $   #\n4 #@    #\n5 #######\n",
        "0#####\n1#@$.##\n2######\n",
        "##### 1\n#@$.## 2\n##### 3\n",
    ] {
        let out = TestFolder::with("a.txt", text).expect("check a.txt", 1).out;
        assert!(out.contains("row numbers") && !out.contains("dead-square") && !out.contains("malformed"), "{out}");
    }
    assert_eq!(info("5#\n#@$.#\n5#\n", "width"), "5");
}

#[test]
fn a_game_key_means_another_game_only_when_it_names_one() {
    assert_eq!(rules(&format!("{GOOD}Game: Boxxle (Hexagon Software)\n")), "");
    assert_eq!(rules(&format!("{GOOD}Game: Hex Sokoban\n")), "unsupported-variant");
}

#[test]
fn a_list_is_read_however_it_is_split_or_decorated() {
    let long = "###############\n#@$          .#\n###############\n";
    for (board, list) in [
        (long, "Solution\nR1\n0R"),
        (long, "Solution: R1\n0R"),
        (long, "Solution\n1\n1R"),
        (GOOD, "Solution\nr\n:: half way\nRR"),
        (GOOD, "Solution\nr\\\nRR"),
        (GOOD, "Solution: r \\\nR\\\nR"),
        (GOOD, "Solution\n3\nrRR"),
        (GOOD, "Solution\n3 moves, 2 pushes\nrRR"),
        (GOOD, "Solution:\n```\nrRR\n```"),
        (GOOD, "Solution: rRR\nDull"),
        (GOOD, "Solution: [r, R, R]"),
        (GOOD, "Solution: rRR, 3 moves"),
        (GOOD, "Solution: rRR - by Ann"),
        (GOOD, "Solution: rRR (3/2)"),
        (GOOD, "Solution: `rRR`."),
        (GOOD, "Solution as found by G. Smith: rRR"),
    ] {
        let folder = TestFolder::with("a.xsb", format!("{board}\n{list}\n"));
        assert_eq!(folder.column("replay a.xsb", "replays", "verdict"), "solved", "{list}");
        assert_eq!(folder.rules("check"), "", "{list}");
    }
}

#[test]
fn a_solution_above_its_board_is_that_boards() {
    let text = format!("Title: One\nSolution: rRR\n{GOOD}\nTitle: Two\nSolution: lL\n{OTHER}Author: Me\n");
    assert_eq!(TestFolder::with("a.xsb", &text).column("replay a.xsb", "replays", "verdict"), "solved solved");
    assert_eq!((info(&text, "title"), info(&text, "author")), ("One Two".to_owned(), "null Me".to_owned()));
}

#[test]
fn prose_that_mentions_moves_is_no_solution() {
    for prose in [
        "Give the solution in letters, like so: LDUR.",
        "Your solution must be a string of characters, ex: LDURRUDL.",
        "The solution starts with: uu",
        "Solutions are in\nLURD",
        "Moves: U, D, L, R",
        "A solution looks like this:\nLDUR",
    ] {
        let text = format!("{GOOD}\n{prose}\n\n{OTHER}");
        assert_eq!((info(&text, "solution_count"), rules(&text)), ("0 0".to_owned(), String::new()), "{prose}");
    }
}

#[test]
fn a_solution_in_another_notation_is_counted_or_reported() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}Solution: 2-1r3\n\n{OTHER}Solution: undefined\n"));
    let told = "1 solution in a notation that is not read (`check --extend-select unread-solution`";
    assert!(folder.expect("check --deny-warnings", 0).out.contains(told));
    assert!(folder.expect("check --output-format json", 0).err.contains(told));
    assert!(folder.expect("replay a.xsb", 2).err.contains(told));
    assert!(!folder.expect("check --extend-select unread-solution", 1).out.contains(told));
    assert_eq!(folder.column("check --select unread-solution", "findings", "line"), "4");
    folder.expect("convert a.xsb -o b.sok.json", 0);
    assert_eq!(folder.column("check b.sok.json --select unread-solution", "findings", "level"), "1");
}

#[test]
fn titles_come_from_text_that_is_meant_as_one() {
    let header = "; Garden Set\n;\n; Two small rooms, made on a wet afternoon and\n; tested by nobody in particular.\n";
    for (text, titles) in [
        (format!("{header}\n{GOOD}; Gate\n\n{OTHER}; Pond\n"), "Gate Pond"),
        (format!("{header}\n{GOOD}\n{OTHER}"), "null null"),
        (format!("{header}{GOOD}"), "null"),
        (format!("{header}; 1\n\n{GOOD}\n; 2\n\n{OTHER}"), "1 2"),
        (format!("; Garden Set\n\n{GOOD}; Gate\n\n{OTHER}; Pond\n"), "Gate Pond"),
        (format!(";LEVELSET Garden\n{GOOD}\n; by Ann Smith\n{OTHER}"), "null null"),
        (format!("; GAME 1\n{GOOD}\n; Copyright Trap\n{OTHER}"), "GAME 1 Copyright Trap"),
        (format!("<My pack>\n\n{GOOD}Author: Ann <ann@example.org>\n"), "<My pack>"),
        (format!(";AUTHOR Ann\n{GOOD}\n; Date: 2020\n{OTHER}"), "null null"),
        (format!(";Gate\n;AUTHOR Ann\n{GOOD}\n; Part One: Pond\n; Copyright 2020\n{OTHER}"), "Gate Part One: Pond"),
        (format!("; 1\n{GOOD}\n; 2\n; This one took a week to make, and\n; a minute to solve.\n\n{OTHER}"), "1 2"),
        (format!("FIRST = \"\"\"\n{GOOD}\"\"\"\n\nSECOND = \"\"\"\n{OTHER}\"\"\"\n"), "null null"),
    ] {
        assert_eq!(info(&text, "title"), titles, "{text}");
    }
}

#[test]
fn utf16_without_a_mark_is_read_whole_once_it_is_named() {
    let bytes: Vec<u8> = format!("{GOOD}\n").repeat(500).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = TestFolder::with("a.xsb", bytes);
    assert!(folder.expect("check", 1).out.contains("--encoding"));
    assert_eq!(folder.json("check --encoding utf-16le")["summary"]["levels"], 500);
}

#[test]
fn a_label_parts_two_boards_that_are_walled_with_boxes() {
    for label in ["2", "12", "#2"] {
        assert_eq!(
            info(&format!("#####\n#@$.#\n*****\n*****\n{label}\n*****\n*****\n#.$@#\n#####\n"), "height"),
            "4 4"
        );
    }
}

#[test]
fn a_frame_of_bars_is_no_run_length_form() {
    assert_eq!(rules("| ##### |\n| #@$.# |\n| ##### |\n"), "invalid-character");
}
