//! Boards in a legend's symbols, among labels and source code.

use crate::folder::TestFolder;

const DIGITS: &str = "wall=1,floor=0,goal=2,box=3,player=4";
const ROWS: &str = r######"["#####","#@$.#","#####"]"######;

fn info(legend: &str, text: &str, field: &str) -> String {
    TestFolder::with("a.txt", text).column(&format!("info a.txt --legend {legend}"), "levels", field)
}

#[test]
fn a_board_is_a_rectangle_of_its_own() {
    let floats = "0.000e+00 0.000e+00 0.000e+00 0.000e+00 0.000e+00\n";
    for (legend, text) in [
        (DIGITS, "{\"data\":[1, 1, 1, 1, 1,\n 1, 4, 3, 2, 1,\n 1, 1, 1, 1, 1]}\n"),
        (DIGITS, "size = (1, 1, 0)\nroom = [[1,1,1,1,1],\n[1,4,3,2,1],\n[1,1,1,1,1]]\n"),
        (DIGITS, "map[0] = new int[]{1,1,1,1,1};\nmap[1] = new int[]{1,4,3,2,1};\nmap[2] = new int[]{1,1,1,1,1};\n"),
        (DIGITS, "1;1;1;1;1\n1;4;3;2;1\n1;1;1;1;1\n"),
        (DIGITS, "11111  the first room\n14321 // start\n11111\n"),
        ("gym", "10004\n[[0 0 0 0 0]\n [0 5 4 2 0]\n [0 0 0 0 0]]\n"),
        ("gym", "10004\n0 0 0 0 0\n0 5 4 2 0\n0 0 0 0 0\n"),
        ("gym", "[[0. 0. 0. 0. 0.]\n [0. 5. 4. 2. 0.]\n [0. 0. 0. 0. 0.]]\n"),
        ("gym", &format!("{floats}0.000e+00 5.000e+00 4.000e+00 2.000e+00 0.000e+00\n{floats}")),
        ("gym", "0,1,2,3,4\n0,0,0,0,0\n0,5,4,2,0\n0,0,0,0,0\n"),
        ("ragen", "State: #####\n#PXO#\n#####\n"),
        ("ragen", "State: #####\n       #PXO#\n       #####\n"),
    ] {
        assert_eq!(info(legend, text, "rows"), ROWS, "{text}");
        assert_eq!(TestFolder::with("a.txt", text).rules(&format!("check --legend {legend}")), "", "{text}");
    }
}

#[test]
fn the_next_array_is_another_board() {
    for (legend, text) in [
        ("xsb", "A = \"\"\"\n#####\n#@$.#\n#####\"\"\"\nB = [\n    \"#####\",\n    \"#@$.#\",\n    \"#####\",\n]\n"),
        ("xsb", "a = \"#####\\n\" +\n \"#@$.#\\n\" +\n \"#####\";\nb = \"#####\\n\" +\n \"#@$.#\\n\" +\n \"#####\";\n"),
        ("xsb", "a = R\"(\n#####\n#@$.#\n#####\n)\";\nb = R\"(#####\n#@$.#\n#####)\";\n"),
        ("xsb", "a = [[\n#####\n#@$.#\n#####\n]]\nb = [[\n#####\n#@$.#\n#####]]\n"),
        ("xsb", "1,\"#####\n#@$.#\n#####\"\n2,\"#####\n#@$.#\n#####\"\n"),
        (
            "xsb",
            "<Set><Map><Row>#####</Row><Row>#@$.#</Row><Row>#####</Row></Map>\n<Map>\n#####\n#@$.#\n#####</Map></Set>",
        ),
        ("gym", "No 10\n00000\n05420\n00000\nRun 0\n00000\n05420\n00000\n"),
        ("gym", "0\n00000\n05420\n00000\n1\n00000\n05420\n00000\n"),
        ("gym", "[[[0 0 0 0 0]\n  [0 5 4 2 0]\n  [0 0 0 0 0]]\n\n [[0 0 0 0 0]\n  [0 5 4 2 0]\n  [0 0 0 0 0]]]\n"),
    ] {
        assert_eq!(info(legend, text, "rows"), format!("{ROWS} {ROWS}"), "{text}");
    }
}

#[test]
fn a_label_is_a_title_and_code_is_none() {
    assert_eq!(info("gym", "10004\n[[0 0 0 0 0]\n [0 5 4 2 0]\n [0 0 0 0 0]]\n", "title"), "10004");
    assert_eq!(
        info(DIGITS, "var rooms = [];\nrooms[0] = [\n[1,1,1,1,1],\n[1,4,3,2,1],\n[1,1,1,1,1]];\n", "title"),
        "null"
    );
    assert_eq!(
        info("puzzlescript", "LEGEND\n# = Wall\n\nLEVELS\n\nmessage One\n\n#####\n#P*O#\n#####\n", "title"),
        "null"
    );
}

#[test]
fn spaces_are_outside_the_wall_and_no_cell_inside_it() {
    let check =
        |text: &str| TestFolder::with("a.txt", text).rules("check --legend wall=X,floor=.,box=J,goal=G,player=M");
    assert_eq!(check("XXXX   XXX\nX..XXXXX.X\nXM.J...G.X\nXXXXXXXXXX\n"), "");
    assert_eq!(check("  X X X\nX X . X X\nX M J G X\nX X X X X\n"), "");
    assert_eq!(check(",X,X,X,\nX,X,.,X,X\nX,M,J,G,X\nX,X,X,X,X\n"), "");
    assert_eq!(check("X,X,X,X,X,X\nX,M,,J,G,X\nX,X,X,X,X,X\n"), "invalid-character");
    assert_eq!(check("XXXXXX\nXM JGX\nXXXXXX\n"), "invalid-character");
}

#[test]
fn an_array_that_numpy_has_cut_is_called_so() {
    let whole = "[[0 0 0 0 0]\n  [0 5 4 2 0]\n  [0 0 0 0 0]]";
    for text in [
        "[[0 0 0 ... 0 0 0]\n [0 5 4 ... 1 2 0]\n [0 0 0 ... 0 0 0]]\n",
        "array([[0, 0, 0, 0, 0],\n [0, 5, 4, 2, 0],\n ...,\n [0, 0, 0, 0, 0]])\n",
        &format!("[{whole}\n\n ...\n\n {whole}]\n"),
    ] {
        let folder = TestFolder::with("a.txt", text);
        assert_eq!(folder.rules("check --legend gym --ignore duplicate-level"), "malformed-file", "{text}");
        assert!(folder.run("check --legend gym").out.contains("numpy has cut"));
    }
}

#[test]
fn text_beside_a_board_is_kept_with_its_level() {
    let records = [
        r######"{"name": "Porch", "board": "#####\n#@$.#\n#####", "solution": "R"}"######,
        r######"{"name": "Shed", "board": "#####\n#.$@#\n#####", "author": "Quill"}"######,
    ];
    let one_line = format!("[{}]", records.join(","));
    for text in [one_line.replace(", ", ",\n").replace('{', "\n{\n").replace('}', "\n}"), one_line] {
        let folder = TestFolder::with("a.json", text);
        folder.expect("convert a.json --legend xsb -o b.sok", 0);
        for (level, words) in [("1", ["Porch", "\nR\n"]), ("2", ["Shed", "Quill"])] {
            let out = folder.expect(&format!("convert b.sok -l {level} --to sok"), 0).out;
            assert!(words.iter().all(|word| out.contains(word)), "{out}");
        }
    }
    let folder = TestFolder::with("a.c", "int map[] = {\n1,1,1,1,1, // top\n1,4,3,2,1,\n1,1,1,1,1};\n");
    assert!(folder.run(&format!("convert a.c --legend {DIGITS} --to sok")).out.contains("// top"));
}

#[test]
fn rows_too_few_for_a_board_draw_a_finding() {
    assert_eq!(
        TestFolder::with("a.txt", "00000\n05420\n00000\n\n00000\n05420\n").rules("check --legend gym"),
        "stray-rows"
    );
}

#[test]
fn messages_use_the_files_own_symbols() {
    for (text, says) in [
        ("111111\n143291\n111111\n", "`9` is not a cell"),
        ("[[1,1,1,1,1,1],[1,4,3,2,10,1],[1,1,1,1,1,1]]", "`10` is not a cell"),
        ("11111\n10321\n11111\n", "a player `4`"),
        ("11111\n14021\n11111\n", "a box `3`"),
        ("111111\n143201\n111101\n", "a wall `1`"),
        ("111111\n143241\n111111\n", "floor `0`"),
    ] {
        let out = TestFolder::with("a.txt", text).expect(&format!("check --legend {DIGITS}"), 1).out;
        assert!(out.contains(says) && !["`#`", "`$`", "`@`", "`.`"].iter().any(|symbol| out.contains(symbol)), "{out}");
    }
}
