use crate::folder::TestFolder;

#[test]
fn walls_and_floor_are_tidied_on_request_in_every_format() {
    let untidy = "##########\n##########\n##@ $ .# #\n##########\nTitle: One\n\nSolution\nrRR\n";
    for name in ["b.xsb", "b.sok", "b.slc", "b.sok.json", "b.sok.toml"] {
        let folder = TestFolder::with("a.xsb", untidy);
        folder.expect(&format!("convert a.xsb --allow-loss -o {name}"), 0);
        let before = folder.text(name);
        folder.expect(&format!("check --fix --deny-warnings {name}"), 0);
        assert_eq!(folder.text(name), before);

        let check = format!("check --extend-select redundant-wall,sealed-floor {name}");
        assert_eq!(folder.rules(&check), "redundant-wall sealed-floor");
        folder.expect(&format!("{check} --fix"), 0);
        let level = &folder.json(&format!("info {name}"))["levels"][0];
        assert_eq!(level["rows"], serde_json::json!(["#######", "#@ $ .#", "#######"]), "{name}");
        assert_eq!(level["title"], "One");
        assert_eq!(level["best_moves"] == 3, name != "b.slc");
    }
}
