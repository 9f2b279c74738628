use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::format::Document;
use crate::page::tests::{ask, edit, opened, try_ask};
use crate::page::{Backend, search};
use crate::rate;
use crate::solve::{Cancel, Search};

const PACK: &str = "; Hall 10\n#######\n#     #\n#@ $ .#\n#     #\n#######\nSolution: udrRR\n\n\
    ; Lost\n#####\n#$ .#\n# @ #\n#####\n\n; Hall 9\n  #####\n  #@$.#\n  #####\n";

struct Page {
    backend: Backend,
    pack: Value,
}

impl Page {
    fn with(text: &str) -> Self {
        let (backend, pack) = opened(text);
        Self { backend, pack }
    }

    fn ask(&mut self, mut request: Value) -> Value {
        request["pack"] = self.pack.clone();
        ask(&mut self.backend, &request)
    }

    fn change(&mut self, level: usize, change: &Value) -> Result<Value, String> {
        let revision = self.ask(json!({"type": "revisions"}))[0][1].as_u64().unwrap() as u32;
        try_ask(&mut self.backend, &edit(&self.pack, level, revision, change))
    }

    fn text(&mut self) -> String {
        self.ask(json!({"type": "check", "withText": true}))["text"].as_str().unwrap().to_owned()
    }

    fn of_each_level(&mut self, field: &str) -> Value {
        let levels = self.ask(json!({"type": "levels", "first": 0, "count": 9}));
        levels.as_array().unwrap().iter().map(|level| level[field].clone()).collect()
    }

    fn results(&mut self, aim: &Value) -> Vec<Value> {
        let levels = self.ask(json!({"type": "levelWork", "first": 0, "count": 9, "aim": aim}));
        let result = |level: &Value| level["work"].get("toDo").map_or_else(|| level["work"]["done"].clone(), run);
        levels.as_array().unwrap().iter().map(result).collect()
    }

    fn rate(&mut self) {
        for result in self.results(&json!({"kind": "rate"})) {
            self.ask(json!({"type": "keepRating", "rating": result["rating"]}));
        }
    }
}

fn run(job: &Value) -> Value {
    serde_json::from_str(&search(&job.to_string(), &Search::default())).unwrap()
}

fn file(name: &str, text: &str) -> Value {
    json!({"name": name, "bytes": STANDARD.encode(text), "encoding": null})
}

#[test]
fn optimized_solutions_are_added_in_one_step_and_only_once() {
    let mut page = Page::with(PACK);
    let aim = json!({"kind": "optimize", "by": "moves", "isLong": false});
    let results = page.results(&aim);
    assert_eq!(results[0]["before"]["moves"], 5);
    assert_eq!(results[0]["after"]["lurd"], "rRR");
    assert_eq!([&results[0]["isBetter"], &results[0]["isProved"], &results[2]["isBetter"]], [true; 3]);
    assert_eq!(results[1]["kind"], "failed");
    let solutions = [0, 2].map(|level| json!({"level": level, "lurd": results[level]["after"]["lurd"]}));
    page.change(0, &json!({"kind": "addSolutions", "solutions": solutions})).unwrap();
    assert!(page.text().contains("udrRR") && page.text().contains("  #@$.#"));
    let again = page.results(&aim);
    assert_eq!([&again[0]["isBetter"], &again[2]["isBetter"]], [false; 2]);
    page.change(0, &json!({"kind": "undo"})).unwrap();
    assert_eq!(page.text(), PACK);
}

#[test]
fn a_solution_that_does_not_win_its_level_is_refused() {
    let mut page = Page::with(PACK);
    for (level, reason) in [(0, "do not win"), (usize::MAX, "no such level")] {
        let change = json!({"kind": "addSolutions", "solutions": [{"level": level, "lurd": "r"}]});
        assert!(page.change(0, &change).unwrap_err().contains(reason));
    }
}

#[test]
fn an_import_tells_each_list_and_credits_the_sender() {
    let mut page = Page::with(PACK);
    // A blank level shifts the others in the draft, but not in the file.
    page.change(0, &json!({"kind": "addLevel"})).unwrap();
    let puzzles = page.ask(json!({"type": "puzzles"}));
    let mail = file("mail.txt", "Hello,\n\nSolution: udrRR\n\nSolution: rRR\n\nSolution: uuuuLLdd\n\nSolution: R\n");
    let job = |sender| json!({"kind": "import", "puzzles": puzzles, "source": mail, "sender": sender});
    let result = run(&job("Ann"));
    let lists = &result["lists"];
    assert_eq!(lists[0]["outcome"]["isNew"], false, "{lists}");
    assert_eq!(lists[1]["outcome"]["newBest"], json!(["moves", "pushes"]));
    assert_eq!((&lists[2]["line"], &lists[2]["outcome"]["kind"]), (&json!(7), &json!("winsNothing")));
    page.change(0, &json!({"kind": "addSolutions", "solutions": result["solutions"]})).unwrap();
    let stored = Document::parse("a.xsb", page.text());
    assert!(stored.level(2).solutions().any(|list| list.title() == Some("Solution 1/1 by Ann")), "{result}");
    assert!(run(&job("a:b"))["error"].as_str().unwrap().contains("colon"));
}

#[test]
fn a_rating_is_that_of_the_core_and_follows_its_board() {
    let mut page = Page::with(PACK);
    page.rate();
    let rated = |level: crate::Level| {
        rate::difficulty(&rate::measure(&level.puzzle().unwrap(), rate::DEFAULT_WORK, &Cancel::default()))
            .map(f64::from)
    };
    let expected: Vec<_> = Document::parse("a.xsb", PACK).levels().map(rated).collect();
    assert_eq!(page.of_each_level("difficulty"), json!(expected));
    page.change(0, &json!({"kind": "sort", "order": "difficulty", "counts": []})).unwrap();
    assert_eq!(page.of_each_level("difficulty"), json!([expected[2], expected[0], null]));
    page.change(1, &json!({"kind": "paint", "brush": "wall", "stroke": [{"row": 1, "column": 1}]})).unwrap();
    assert_eq!(page.of_each_level("difficulty"), json!([expected[2], null, null]));
}

#[test]
fn sorting_keeps_the_current_level_and_puts_the_unsolved_last() {
    let mut page = Page::with(PACK);
    let counts: Vec<Value> =
        page.results(&json!({"kind": "count", "by": "moves"})).iter().map(|result| result["count"].clone()).collect();
    assert_eq!(json!(counts), json!([5, null, 1]));
    for (order, titles) in [
        ("moves", ["Hall 9", "Hall 10", "Lost"]),
        ("title", ["Hall 9", "Hall 10", "Lost"]),
        ("size", ["Hall 9", "Lost", "Hall 10"]),
    ] {
        let state = page.change(0, &json!({"kind": "sort", "order": order, "counts": counts})).unwrap();
        assert_eq!(state["texts"]["title"], "Hall 10");
        assert_eq!(page.of_each_level("title"), json!(titles));
        page.change(0, &json!({"kind": "undo"})).unwrap();
        assert_eq!(page.text(), PACK);
    }
    assert!(page.change(0, &json!({"kind": "sort", "order": "moves", "counts": [1]})).is_err());
}

#[test]
fn tidying_changes_one_level_or_all() {
    let untidy = "#########\n#@ $ .# #\n#########\n";
    let tidy = "#######\n#@ $ .#\n#######\n";
    let mut page = Page::with(&[untidy; 3].join("\n"));
    let change = |all| json!({"kind": "tidy", "removesWalls": true, "fillsFloor": true, "isWholePack": all});
    assert_eq!(page.change(1, &change(false)).unwrap()["notice"], "Tidied 1 level.");
    assert_eq!(page.text(), [untidy, tidy, untidy].join("\n"));
    assert_eq!(page.change(1, &change(true)).unwrap()["notice"], "Tidied 2 levels.");
    assert_eq!(page.text(), [tidy; 3].join("\n"));
    assert_eq!(page.change(1, &change(true)).unwrap()["notice"], "There is nothing to tidy.");
}

#[test]
fn similar_levels_are_found_in_the_pack_and_in_a_file_of_the_same_name() {
    let original = "; Original\n########\n#   #  #\n# $ $ .#\n#@    .#\n########\n";
    let copy = "; Copy\n########\n#      #\n#. $ $ #\n#.    @#\n########\n";
    let pairs = |text: &str, references: Value| {
        let pack = Page::with(text).ask(json!({"type": "snapshot"}));
        run(&json!({"kind": "compare", "pack": pack, "references": references, "minSimilarity": 85}))
    };
    let within = &pairs(&format!("{original}\n{copy}"), json!([]))["pairs"][0];
    assert_eq!((&within["own"]["level"], &within["closest"]["file"]), (&json!(1), &Value::Null));
    assert_eq!(within["differences"], json!([{"row": 1, "column": 3}]));
    let against = pairs(copy, json!([file("a.xsb", original), file("notes.txt", "Hello")]));
    assert_eq!(against["pairs"][0]["closest"]["file"], "another a.xsb");
    assert_eq!(against["pairs"][0]["closest"]["title"], "Original");
    assert_eq!(against["warnings"], json!(["No level was found in notes.txt."]));
}
