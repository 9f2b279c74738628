use crate::folder::{CORNERED, GOOD, STARTER, TestFolder};

#[test]
fn ratings_are_the_same_on_every_run_and_rise_through_the_starter_pack() {
    let folder = TestFolder::with("a.sok", STARTER);
    let ratings = folder.column("rate -j1", "levels", "difficulty");
    assert_eq!(ratings, folder.column("rate -j3", "levels", "difficulty"));
    let ratings: Vec<f64> = ratings.split(' ').map(|rating| rating.parse().unwrap()).collect();
    assert!(ratings[..3].iter().all(|easy| ratings[20..].iter().all(|hard| easy < hard)), "{ratings:?}");
}

#[test]
fn an_unsolved_level_gets_the_top_of_the_scale_and_a_lost_one_nothing() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\n{CORNERED}"));
    assert_eq!(folder.column("rate --work-limit 0", "levels", "difficulty"), "100.0 null");
    assert!(folder.expect("rate -l 1 --work-limit 0", 0).out.contains("the work limit was reached"));
    folder.expect("rate", 1);
}

#[test]
fn levels_are_sorted_with_equals_in_their_order_and_the_unknown_last() {
    let long = "; b 10\n#########\n#@$    .#\n#########\n\nSolution\nRRRRR\n";
    let two = "; B 9\n#######\n#.$@$.#\n#######\n";
    let folder = TestFolder::with("a.xsb", format!("{CORNERED}\n{long}\n{two}\n; a\n{GOOD}"));
    for (by, expected) in [
        ("pushes", "B 9,a,b 10,null"),
        ("moves", "B 9,a,b 10,null"),
        ("difficulty", "a,B 9,b 10,null"),
        ("boxes", "null,b 10,a,B 9"),
        ("size", "B 9,a,null,b 10"),
        ("title", "a,B 9,b 10,null"),
    ] {
        let said = folder.expect(&format!("convert a.xsb --sort {by} -o b.sok"), 0).err;
        assert_eq!(folder.column("info b.sok", "levels", "title"), expected.replace(',', " "), "{by}");
        assert_eq!(said.contains("Put 1 level"), expected.ends_with("null"), "{by}");
    }
}

#[test]
fn a_pack_is_published_with_a_header_and_without_solutions() {
    let folder = TestFolder::with("a.sok", format!("One\n\n{GOOD}A note.\n\nSolution\nrRR\n"));
    folder.expect("convert a.sok --no-solutions --title Lessons --author Me -o b.sok.json", 0);
    let pack: serde_json::Value = serde_json::from_str(&folder.text("b.sok.json")).unwrap();
    assert_eq!([&pack["title"], &pack["author"], &pack["levels"][0]["notes"]], ["Lessons", "Me", "A note."]);
    assert!(!folder.text("b.sok.json").contains("rRR"));
}
