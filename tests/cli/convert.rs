use crate::folder::{CORNERED, FAULTS, GOOD, STARTER, TestFolder};

const NOTED: &str = "Collection: Tiny\nAuthor: Me\nA pack note\n\nOne\n\n#######\n#@-$ .#\n#######\n\
    Date: 2020\na level note\n\nSolution\nr2R\na move note\n\nSaveGame\nr*R\n";

#[test]
fn each_format_has_one_layout() {
    let lines = [
        "xsb",
        "sok --rle",
        "json",
        "toml",
        "grid --legend gym",
        "slc",
        "slc --allow-loss",
        "xsb --mirror --rotate 90",
    ]
    .map(|rest| format!("convert a.sok --to {rest}"));
    insta::assert_snapshot!(TestFolder::with("a.sok", NOTED).transcript(&lines.each_ref().map(String::as_str)));
}

#[test]
fn a_chain_of_conversions_ends_where_it_began() {
    let folder = TestFolder::with("a.sok", STARTER);
    for line in [
        "a.sok -o b.sok.json --rotate 90",
        "b.sok.json -o c.sok.toml --rle",
        "c.sok.toml -o d.xsb --rotate 270",
        "d.xsb -o e.sok",
    ] {
        folder.expect(&format!("convert {line}"), 0);
    }
    assert_eq!(folder.text("e.sok"), STARTER);
    folder.expect("check c.sok.toml --extend-select missing-solution --deny-warnings", 0);
}

#[test]
fn a_misread_level_stops_the_write_unless_it_is_skipped() {
    let folder = TestFolder::with("a.xsb", FAULTS);
    folder.expect("convert a.xsb -o b.sok", 2);
    assert!(!folder.path("b.sok").exists());
    assert!(folder.expect("convert a.xsb -o b.sok --skip-invalid", 0).err.contains("left out 16 levels"));
    assert!(folder.expect("convert a.xsb -o b.sok --skip-invalid --solve", 0).err.contains("left out 17 levels"));
    folder.expect("check b.sok --solve", 0);
}

#[test]
fn merging_keeps_each_packs_author_and_drops_duplicates_on_request() {
    let folder = TestFolder::with("a.sok", NOTED).and("b.xsb", format!("Author: You\n\n{GOOD}\n{CORNERED}"));
    folder.expect("convert a.sok b.xsb --dedupe -o c.sok.json", 0);
    assert_eq!(folder.column("info c.sok.json", "levels", "author"), "Me You");
}

#[test]
fn arrays_are_read_as_they_are_pasted() {
    let pasted = [
        ("gym", "room = np.array([[0, 0, 0, 0, 0],\n  [0, 5, 4,\n   2, 0],\n  [0, 0, 0, 0, 0]], dtype=int)\n"),
        ("gym", "[[0 0 0 0 0]\n [0 5 4 2 0]\n [0 0 0 0 0]]"),
        ("wall=1,goal=2,box=3,player=4", "int map[3][5] = {\n 1,1,1,1,1, // top\n 1,4,3,2,1,\n 1,1,1,1,1\n};\n"),
        ("xsb", "char m[][] = {{'#','#','#','#','#'},{'#','@','$','.','#'},{'#','#','#','#','#'}};"),
        ("xsb", "const level = \"#####\\n\" +\n  \"#@$.#\\n\" +\n  \"#####\";\n"),
        ("xsb", "LEVEL = \"\"\"\n#####\n#@$.#\n#####\"\"\"\n"),
        ("gym", "[\n[0,0,0,0,0],\n\n/* mid */ [0,5,4,2,0],\n# bottom\n[0,0,0,0,0]]"),
        ("gym", "100\n00000\n05420\n00000\n"),
        ("reasoning-gym", "+ + + + +\n+ * @ X +\n+ + + + +\n"),
    ];
    for (legend, text) in pasted {
        assert_eq!(
            TestFolder::with("a.txt", text).column(&format!("info a.txt --legend {legend}"), "levels", "rows"),
            r######"["#####","#@$.#","#####"]"######,
            "{text}"
        );
    }
}

#[test]
fn faults_point_into_xml_json_and_toml() {
    let slc = "<SokobanLevels><LevelCollection>\n<Level Id='a &amp; b'>\n<L>#####</L>\n\
        <L>&#35;$@.#</L>\n<L>#####</L></Level>\n<Level Id='2'><L>###</Level>";
    let json =
        "{\"version\": 1, \"levels\": [\n{\"titel\": \"a\", \"rows\": [\"#####\", \"\\u0023$@.#\", \"#####\"]}]}";
    let toml =
        "version = 1\n[[levels]]\nrows = [\n  '#####',\n  '#@$.#',\n  '#####',\n]\nsolutions = [{ moves = \"l\" }]\n";
    let folder = TestFolder::with("a.slc", slc)
        .and("b.sok.json", json)
        .and("c.sok.toml", toml)
        .and("d.sok.json", "{\"version\": 2}");
    insta::assert_snapshot!(folder.transcript(&["check --ignore duplicate-level"]));
}

#[test]
fn a_pack_reads_the_same_however_it_was_saved() {
    let folder = TestFolder::with("a.xsb", format!("; Le dépôt à côté\n{GOOD}"));
    for format in ["xsb", "slc", "json", "toml"] {
        let text = folder.run(&format!("convert a.xsb --to {format}")).out;
        let utf16 =
            |text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
        let latin = text.replace("UTF-8", "ISO-8859-1").chars().map(|character| character as u8).collect();
        let texts = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{FEFF}{text}"),
            format!("\n\n{text}\n\n\u{1A}"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(&text), latin]) {
            let saved = TestFolder::with("b", &bytes);
            for field in ["title", "id"] {
                assert_eq!(
                    saved.column("info b", "levels", field),
                    folder.column("info a.xsb", "levels", field),
                    "{}",
                    String::from_utf8_lossy(&bytes)
                );
            }
        }
    }
}

#[test]
fn what_is_no_cell_or_no_row_is_reported() {
    let slc = "<SokobanLevels><Level><L>#####</L><L>#@$.#</L><I>#   #</I><L>#####</L></Level></SokobanLevels>";
    assert_eq!(TestFolder::with("a.slc", slc).rules("check"), "malformed-file");
    assert_eq!(
        TestFolder::with("a.txt", "[[0,0,0,0,0,0],\n[0,5,4,2,10,0],\n[0,0,0,0,0,0]]").rules("check --legend gym"),
        "invalid-character"
    );
}

#[test]
fn an_old_files_encoding_is_kept_only_where_it_suits() {
    let folder = TestFolder::with("a.xsb", format!("; Le dépôt à côté\n{GOOD}"))
        .and("b.xsb", b"; d\xE9p\xF4t\r\n")
        .and("c.sok.json", b"d\xE9p\xF4t\r\n");
    folder.expect("convert a.xsb -o b.xsb", 0);
    folder.expect("convert a.xsb -o c.sok.json", 0);
    assert!(folder.bytes("b.xsb").starts_with(b"; Le d\xE9p\xF4t \xE0 c\xF4t\xE9\r\n"));
    assert!(folder.text("c.sok.json").contains("dépôt à côté\",\r\n"));
}

#[test]
fn utf16_without_a_mark_is_read_when_it_is_named() {
    let bytes: Vec<u8> = format!("; 仓库\n{GOOD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = TestFolder::with("a.xsb", bytes);
    assert_eq!(folder.rules("check"), "no-levels");
    assert_eq!(folder.column("info --encoding utf-16le", "levels", "title"), "仓库");
}

#[test]
fn a_file_whose_text_does_not_give_its_bytes_back_is_not_rewritten() {
    // Shift_JIS writes `≒` as 81 E0, and reads it from 87 90 too.
    let bytes = b";\x87\x90\n#####\n#@$.#\n#####\n";
    let folder = TestFolder::with("a.xsb", bytes);
    for command in ["fmt", "solve --write"] {
        let ran = folder.expect(&format!("{command} --encoding shift_jis a.xsb"), 2);
        assert!(ran.err.contains("`--encoding`"), "{}", ran.err);
        assert_eq!(folder.bytes("a.xsb"), bytes);
    }
}

#[test]
fn json_with_a_trailing_comma_is_checked_but_not_rewritten() {
    let text = r######"{"version": 1, "levels": [{"rows": ["#####", "#@$.#", "#####",]}]}"######;
    let folder = TestFolder::with("a.sok.json", text);
    assert_eq!(folder.rules("check --extend-select missing-title"), "missing-title malformed-file");
    for command in ["fmt", "solve --write"] {
        folder.expect(&format!("{command} a.sok.json"), 2);
        assert_eq!(folder.text("a.sok.json"), text);
    }
}
