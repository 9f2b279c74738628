use crate::{Document, Level, ParseOptions, Settings};

const ROWS: &str = "#####|#@$.#|#####";

/// `text` with boards for `STRING`, `LIST`, `CELL` (in CSV) and `NUMBERS` (in the legend `gym`).
fn filled(text: &str) -> String {
    text.replace("STRING", r######""#####\n#@$.#\n#####""######)
        .replace("LIST", r######"["#####", "#@$.#", "#####"]"######)
        .replace("CELL", "\"#####\n#@$.#\n#####\"")
        .replace("NUMBERS", "[[0, 0, 0, 0, 0], [0, 5, 4, 2, 0], [0, 0, 0, 0, 0]]")
}

fn read(name: &str, text: &str) -> Document {
    Document::parse(name, filled(text))
}

fn read_with(name: &str, text: &str, legend: &str) -> Document {
    Document::parse_with(name, filled(text), &ParseOptions::default().with_legend(legend).unwrap())
}

fn boards(document: &Document) -> Vec<String> {
    document.levels().map(|level| level.board().rows().join("|")).collect()
}

fn titles(document: &Document) -> String {
    document.levels().map(|level| level.title().unwrap_or("-").to_owned()).collect::<Vec<_>>().join(" ")
}

fn properties(level: &Level) -> String {
    level.metadata().properties().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
}

/// Each finding as `line:column message`, without those that compare levels.
fn findings(document: &Document) -> Vec<String> {
    let found = crate::check(document, &Settings::default());
    let own = found.iter().filter(|finding| !finding.rule().name().starts_with("duplicate"));
    let line = |finding: &crate::Finding| {
        let place = finding.location(document);
        format!("{}:{} {}", place.line, place.column, finding.message())
    };
    own.map(line).collect()
}

#[test]
fn records_are_found_wherever_a_game_keeps_them() {
    for (text, expected) in [
        (r#"[{"name": "A", "map": STRING}, null, {"title": "B", "map": LIST}]"#, "A B"),
        (r#"{"version": "2", "levels": [{"id": 1, "map": LIST}, {"id": 2, "map": LIST}]}"#, "1 2"),
        (r#"{"A": {"map": LIST}, "B": {"map": LIST}, "settings": {"speed": 2}}"#, "A B"),
        (r#"{"levels": {"A": {"map": LIST}}, "count": 1}"#, "A"),
        (r#"{"A": LIST, "B": STRING}"#, "A B"),
        (r#"{"name": "Pack", "level1": LIST, "level2": LIST}"#, "level1 level2"),
        (r#"{"worlds": [{"name": "W", "levels": [{"name": "A", "map": LIST}]}, {"levels": [LIST]}]}"#, "A -"),
        (r#"{"intro": {"map": LIST}, "levels": [{"name": "A", "map": LIST}]}"#, "intro A"),
        (r#"{"name": "A", "rows": 3, "map": LIST}"#, "A"),
        ("[STRING, STRING]", "- -"),
        ("LIST", "-"),
        (r#"[{"map": "5#|#@$.#|5#"}]"#, "-"),
        (r##"[{"map": [["#","#","#","#","#"], ["#","@","$",".","#"], ["#","#","#","#","#"]]}]"##, "-"),
    ] {
        let document = read("a.json", text);
        assert_eq!(titles(&document), expected, "{text}");
        assert!(boards(&document).iter().all(|rows| rows == ROWS), "{text}");
        assert_eq!(findings(&document), [""; 0], "{text}");
    }
}

#[test]
fn every_field_is_kept() {
    let record = r#"{"id": 7, "Name": "A", "meta": {"author": "Ann", "seed": 4}, "solver": {"name": "X"}, "map": LIST,
        "solution": "R", "answer": "right", "notes": "Hi", "none": null}"#;
    let document = read("a.json", &format!(r#"{{"title": "Pack", "year": 2020, "levels": [{record}]}}"#));
    assert_eq!(document.metadata().title(), Some("Pack"));
    assert_eq!(document.metadata().properties().collect::<Vec<_>>(), [("year", "2020")]);
    let level = document.level(0);
    assert_eq!((level.title(), level.author()), (Some("A"), Some("Ann")));
    assert_eq!(properties(&level), r#"id=7 meta.seed=4 solver={"name": "X"} answer=right"#);
    assert_eq!(level.solutions().map(|list| list.text()).collect::<Vec<_>>(), ["R"]);
    assert_eq!(level.metadata().notes(), "Hi");
}

#[test]
fn only_lurd_is_replayed() {
    for (value, moves) in [(r#"["r", "R"]"#, Some("rR")), ("[4, 4]", None), (r#""up, up""#, None), (r#""""#, None)] {
        let level = read("a.jsonl", &format!(r#"{{"map": LIST, "solution": {value}}}"#)).level(0);
        assert_eq!(level.solutions().next().map(|list| list.text()), moves, "{value}");
        assert_eq!(level.metadata().properties().count(), usize::from(moves.is_none()), "{value}");
    }
}

#[test]
fn findings_point_into_the_file() {
    for (name, text, place) in [
        ("a.jsonl", r######"{"é": 1, "map": "#####\n#@$.x\n#####"}"######, "1:29"),
        ("a.jsonl", r######"{"map": ["\u0023####", "#@$.x", "#####"]}"######, "1:29"),
        ("a.csv", "name,map\nA,\"#####\n#@$.x\n#####\"\n", "3:5"),
        ("a.csv", "name,map\nA,\"[\"\"#####\"\", \"\"#@$.x\"\", \"\"#####\"\"]\"\n", "2:22"),
        ("a.csv", "name,map\nA,\"['#####', '#@$.x', '#####']\"\n", "2:19"),
    ] {
        assert_eq!(findings(&read(name, text)), [format!("{place} `x` is not a cell")], "{text}");
    }
}

#[test]
fn a_broken_record_hides_no_other() {
    let lines = read("a.jsonl", "{\"map\": [\n{\"map\": LIST}\n\n{\"name\": \"B\"}\n{\"map\": 3}\n{\"map\": LIST}\n");
    assert_eq!(boards(&lines), ["", ROWS, "", "", ROWS]);
    let expected = ["1:9 the JSON is broken: it ends inside a list", "4:1 this record has no board in `map`"];
    assert_eq!(findings(&lines), [expected[0], expected[1], "5:9 this is no board"]);

    let list = read(
        "a.json",
        "{\"levels\": [\n{\"id\": 1, \"map\": LIST},\n{\"id\": 2 \"map\"},\n{\"id\": 3, \"map\": LIST}]}",
    );
    assert_eq!(titles(&list), "1 3");
    assert_eq!(findings(&list), ["3:10 the JSON is broken: expected `,` or `}`"]);

    let table = read("a.csv", "name,map\nA,\nB,CELL\n\"C\" c,CELL\nD,CELL\nE,\"#####");
    assert_eq!(boards(&table), ["", ROWS, "", ROWS, ""]);
    assert_eq!(findings(&table).len(), 3);

    let twice = read("a.jsonl", r#"{"map": LIST, "map": LIST}"#);
    assert!(findings(&twice)[0].ends_with("this record has `map` twice"));
}

#[test]
fn several_fields_need_a_choice() {
    let text = r#"[{"start": LIST, "path": [LIST]}]"#;
    let message = "1:12 no level was read: several fields hold boards: `start` and `path.0`";
    assert_eq!(findings(&read("a.json", text)), [message]);
    let with_field = |field| Document::parse_with("a.json", filled(text), &ParseOptions::default().with_field(field));
    assert_eq!(boards(&with_field("start")), [ROWS]);
    assert_eq!(boards(&with_field("path.0")), [ROWS]);
    assert_eq!(findings(&with_field("strat")), ["1:1 no level was read: no field `strat` was found"]);
}

#[test]
fn a_legend_still_finds_the_boards_of_what_is_no_table_of_records() {
    for (name, text, count) in [
        ("a.json", r#"[{"start": NUMBERS, "end": NUMBERS}]"#, 2),
        ("a.json", "{levels: [NUMBERS,], // the first\n}", 1),
        ("a.json", r#"{"levels": [NUMBERS], "bonus": "Try this:\n00000\n05420\n00000"}"#, 2),
        ("a.csv", "0,0,0,0,0\n0,5,4,2,0\n0,0,0,0,0\n", 1),
    ] {
        let document = read_with(name, text, "gym");
        assert_eq!(boards(&document), vec![ROWS; count], "{text}");
        assert_eq!(findings(&document), [""; 0], "{text}");
    }
}

#[test]
fn a_board_in_no_record_draws_a_finding() {
    let document = read("a.json", r######"{"levels": [LIST], "bonus": "Try this:\n#####\n#.$@#\n#####"}"######);
    assert_eq!(boards(&document), [ROWS]);
    assert!(findings(&document)[0].contains("looks like a board"));
}

#[test]
fn reasoning_gym_has_one_board_in_a_record() {
    let board = r"+ + + + + \n+ * @ X + \n+ + + + + \n\n";
    let question = format!(r"* - The player\n+ - A wall\n\nHere is your puzzle:\n{board}\nSolution:\n");
    let text = format!(r#"{{"question": "{question}", "answer": "R", "metadata": {{"gamestr": "{board}"}}}}"#);
    let legend = ParseOptions::default().with_legend("reasoning-gym").unwrap();
    for options in [legend.clone(), legend.with_field("question")] {
        let document = Document::parse_with("a.jsonl", text.as_str(), &options);
        assert_eq!(boards(&document), [ROWS]);
        assert_eq!(document.level(0).solutions().count(), 1);
        assert!(properties(&document.level(0)).contains("Here is your puzzle"));
    }
}

#[test]
fn gym_keeps_the_goal_under_the_player_in_another_field() {
    let wall = "[0,0,0,0,0]";
    let text = format!(r#"{{"room_fixed": [{wall},[0,2,1,2,0],{wall}], "room_state": [{wall},[0,5,4,3,0],{wall}]}}"#);
    for name in ["a.jsonl", "a.json"] {
        let document = read_with(name, &text, "gym");
        assert_eq!(boards(&document), ["#####|#+$*#|#####"]);
        assert_eq!(properties(&document.level(0)), "");
    }
}

#[test]
fn the_two_layers_of_an_environment_are_joined() {
    let rows = |middle: &str, edge: &str| format!("[{edge},{middle},{edge}]");
    let gym = [rows("[0,1,1,2,2,0]", "[0,0,0,0,0,0]"), rows("[0,5,4,2,4,0]", "[0,0,0,0,0,0]")];
    let jumanji = [rows("[1,0,0,2,2,1]", "[1,1,1,1,1,1]"), rows("[0,3,4,0,4,0]", "[0,0,0,0,0,0]")];
    for (legend, text) in [
        ("gym", format!(r#"{{"room_fixed": {}, "room_state": {}}}"#, gym[0], gym[1])),
        ("jumanji", format!(r#"{{"fixed_grid": {}, "variable_grid": {}}}"#, jumanji[0], jumanji[1])),
    ] {
        let document = read_with("a.jsonl", &text, legend);
        assert_eq!(boards(&document), ["######|#@$.*#|######"], "{legend}");
        assert_eq!(properties(&document.level(0)), "", "{legend}");
    }
}

#[test]
fn the_columns_of_a_data_frame_are_joined() {
    for text in [
        r#"{"name": {"0": "A", "1": "B"}, "board": {"0": STRING, "1": STRING}, "solution": {"0": "R", "1": null}}"#,
        r#"{"name": ["A", "B"], "board": [LIST, LIST], "solution": ["R", null]}"#,
        r#"{"columns": ["name", "board", "solution"], "index": [0, 1], "data": [["A", STRING, "R"], ["B", LIST, null]]}"#,
    ] {
        let document = read("a.json", text);
        assert_eq!((titles(&document), boards(&document)), ("A B".to_owned(), vec![ROWS.to_owned(); 2]), "{text}");
        assert_eq!(document.levels().map(|level| level.solutions().count()).collect::<Vec<_>>(), [1, 0], "{text}");
    }
    assert_eq!(read("a.json", r#"{"easy": [LIST, LIST], "hard": [LIST, LIST]}"#).len(), 4);
}

#[test]
fn numbers_may_have_several_digits() {
    let array = "[[98,99,99,99,99], [99,53,7,103.0,99], [99,99,99,99,99]]";
    let legend = "wall=98,99,goal=103,box=7,player=53,floor=-1";
    assert_eq!(boards(&read_with("a.json", array, legend)), [ROWS]);
    assert_eq!(boards(&read_with("a.py", &format!("level = {array}"), legend)), [ROWS]);
    let stray_nine =
        read_with("a.json", "[[99,99,99,99,9], [99,1,2,3,99], [99,99,99,99,99]]", "wall=99,player=1,box=2,goal=3");
    assert_eq!(findings(&stray_nine), ["1:15 `9` is not a cell"]);
    let by_digits = read_with("a.json", "[[1,8,1,8,1], [1,4,3,2,8], [1,1,1,1,1]]", "wall=18,goal=2,box=3,player=4");
    assert_eq!(boards(&by_digits), [ROWS]);
    assert_eq!(boards(&read_with("a.json", "[[1,1,1,1,1], [1,3,4,2,1], [1,1,1,1,1]]", "jumanji")), [ROWS]);
    assert!(ParseOptions::default().with_legend("wall=99,floor=99").is_err());
}

#[test]
fn tables_are_read_as_programs_save_them() {
    for (text, kept) in [
        ("\u{FEFF}sep=;\r\nname;map;seed\r\nA;CELL;4,5\r\n;;\r\n", "seed=4,5"),
        ("\tname\tmap\n0\tA\tCELL\n", "index=0"),
        (",name,map\n0,A,\"['#####', '#@$.#', '#####']\"\n", "index=0"),
        ("My levels,,\n,,\nName, Map, Seed\n\nA, CELL, 4\n", "Seed=4"),
        (
            "name,meta\nA,\"{'map': '#####\\n#@$.#\\n#####', 'ok': True, 'at': (1, 2)}\"\n",
            "meta.ok=true meta.at=[1, 2]",
        ),
        ("map,name,say\nCELL,A,\"a \"\"b\"\"\",more\n", "say=a \"b\" column 4=more"),
    ] {
        let document = read("a.csv", text);
        assert_eq!(boards(&document), [ROWS], "{text}");
        assert_eq!(titles(&document), "A", "{text}");
        assert_eq!(properties(&document.level(0)), kept, "{text}");
    }
    assert_eq!(read("a.csv", "My levels\nname,map\nA,CELL\n").metadata().notes(), "My levels");
    assert_eq!(boards(&read("a.csv", "1,CELL\n2,CELL\n")), [ROWS, ROWS]);
    for cell in ["NUMBERS", "[[0 0 0 0 0]\n [0 5 4 2 0]\n [0 0 0 0 0]]"] {
        let document = read_with("a.csv", &format!("id,state\n7,\"{cell}\"\n"), "gym");
        assert_eq!((boards(&document), titles(&document)), (vec![ROWS.to_owned()], "7".to_owned()));
    }
}

#[test]
fn our_own_records_read_back_without_what_is_derived() {
    let line = r#"{"source": "a.xsb", "level": 1, "id": "f0", "title": null, "author": "=Ann", "width": 5, "height": 3,
        "rows": LIST, "player": {"row": 2, "column": 2}, "boxes": [], "goals": [], "grid": NUMBERS,
        "solutions": [{"title": "Best", "moves": "R"}], "properties": {"id": "9"}, "notes": "-"}"#;
    let table = "source,level,id,title,author,width,height,rows,player,boxes,goals,grid,solutions,properties,notes\n\
        a.xsb,1,f0,,'=Ann,5,3,CELL,,[],[],\"NUMBERS\",\"[{\"\"title\"\":\"\"Best\"\",\"\"moves\"\":\"\"R\"\"}]\",\
        \"{\"\"id\"\":\"\"9\"\"}\",'-\n";
    for (name, text) in [("a.jsonl", &*line.replace('\n', "")), ("a.json", line), ("a.csv", table), ("-", table)] {
        for document in [read(name, text), read_with(name, text, "gym")] {
            assert_eq!(boards(&document), [ROWS], "{name}");
            let level = document.level(0);
            assert_eq!((level.title(), level.author()), (None, Some("=Ann")), "{name}");
            assert_eq!((properties(&level), level.metadata().notes()), ("id=9".to_owned(), "-".to_owned()), "{name}");
            assert_eq!(level.solutions().map(|list| list.title()).collect::<Vec<_>>(), [Some("Best")], "{name}");
        }
    }
}

#[test]
fn limits_hold_for_each_record() {
    let deep = format!("{}{}", "[".repeat(65), "]".repeat(65));
    let tall = vec![r####""###""####; 1025].join(",");
    let long = format!("1000({})", "1000(99l)");
    for (name, text, says) in [
        ("a.json", format!(r#"{{"a": {deep}}}"#), "nesting"),
        ("a.jsonl", format!("{{\"map\": LIST}}\n{{\"map\": LIST, \"a\": {deep}}}"), "nesting"),
        ("a.csv", format!("map,a\nCELL,{deep}"), "nesting"),
        ("a.jsonl", format!(r#"{{"map": [{tall}]}}"#), "taller"),
        ("a.csv", format!("map\n\"{}\n#@$.#\n###\"", "#".repeat(1025)), "wider"),
        ("a.jsonl", format!("{{\"map\": LIST, \"solution\": \"{long}\"}}\n").repeat(11), "1 billion"),
    ] {
        let found = findings(&read(name, &text));
        assert!(!found.is_empty() && found.iter().all(|finding| finding.contains(says)), "{name}: {found:?}");
    }
}

#[test]
fn notes_may_suppress_findings() {
    let record = |notes| format!("{{\"map\": \"5#|#@$-#|5#\", \"notes\": \"sokotool: {notes}[count-mismatch]\"}}\n");
    let plain = "{\"map\": \"5#|#@$-#|5#\"}\n";
    assert_eq!(findings(&read("a.jsonl", &(record("ignore") + plain))).len(), 1);
    assert_eq!(findings(&read("a.jsonl", &(plain.to_owned() + &record("ignore-file")))), [""; 0]);
}
