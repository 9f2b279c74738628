use std::fs;
use std::path::PathBuf;

use super::*;
use crate::files::{ConfigChoice, Finder, Role};
use crate::format::{Document, Format};
use crate::level::Pack;
use crate::lint::Settings;
use crate::tui::terminal::{Flow, Screen};
use crate::tui::testing::{PLAIN, finish_jobs, press, screenshot};

const PACK: &str = "My pack\r\n\r\n;One\r\n  #####  \r\n  #@$.#\r\n  #####\r\n\r\n\r\n\
    ;Two\r\n######\r\n#@ $.#\r\n######\r\nSolution: rR\r\n";

struct Fixture {
    editor: Editor,
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Fixture {
    fn with(name: &str, text: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        if let Some(text) = text {
            fs::write(&path, text).unwrap();
        }
        let mut input = Finder::new(&ConfigChoice::Isolated, Box::new(|_| Ok(()))).input(&path, Role::Levels).unwrap();
        name.clone_into(&mut input.name);
        let document = Document::parse(name, text.unwrap_or_default());
        let file = DraftFile::new(input, &document, text.is_some());
        let draft = Draft::new(document, Settings::default());
        Self { editor: Editor::new(draft, file, PLAIN, Search::default()), path, _folder: folder }
    }

    fn after(&mut self, keys: &str) -> String {
        press(&mut self.editor, keys);
        fs::read_to_string(&self.path).unwrap_or_default()
    }

    fn message(&self) -> &str {
        self.editor.message.as_ref().map_or("", Message::text)
    }
}

#[test]
fn a_new_pack_is_drawn_solved_and_saved() {
    let mut fixture = Fixture::with("new.sok", None);
    fixture.after("#####\n#@$.#\n#####tFirst\nbMe\nv");
    finish_jobs(&mut fixture.editor);
    assert_eq!(fixture.after("\ns"), "First\n\n#####\n#@$.#\n#####\nAuthor: Me\n\nSolution 1/1\nR\n");
    assert_eq!(press(&mut fixture.editor, "q"), Flow::Quit);
}

#[test]
fn saving_rewrites_only_the_changed_level_and_warns_of_its_solution() {
    let mut fixture = Fixture::with("pack.xsb", Some(PACK));
    let text = fixture.after("njll@s");
    assert_eq!(text, PACK.replace("#@ $.#", "# @$.#"));
    assert!(fixture.message().contains("no longer wins in level 2"), "{}", fixture.message());
    assert_eq!(fixture.after("us"), PACK);
}

#[test]
fn a_new_solution_replaces_only_those_that_were_played_and_lost() {
    let kept = "######\n#@ $.#\n######\n\nSolution\n50000001(rl)rR\n\nSolution\nrRxR\n";
    let mut fixture = Fixture::with("pack.xsb", Some(&format!("{kept}\nSolution\nllll\n")));
    fixture.after("v");
    finish_jobs(&mut fixture.editor);
    assert_eq!(fixture.after("\ns"), format!("{kept}\nSolution 2/1\nrR\n"));
    assert_eq!(fixture.message(), "Saved pack.xsb.");
}

#[test]
fn levels_are_added_copied_and_deleted_in_every_format() {
    let mut pack = Pack::try_from(&Document::parse("", PACK)).unwrap();
    pack.levels[1].moves.clear();
    for (name, format) in [
        ("p.xsb", Format::Xsb),
        ("p.sok", Format::Sok),
        ("p.slc", Format::Slc),
        ("p.sok.json", Format::Json),
        ("p.sok.toml", Format::Toml),
    ] {
        for (keys, titles) in [
            ("Xs", "Two"),
            ("nXs", "One"),
            ("ds", "One,One (copy),Two"),
            ("na#####\n#.$@#\n#####tNew\nppXs", "Two,New"),
        ] {
            let mut fixture = Fixture::with(name, Some(&pack.write(format).unwrap()));
            let saved = Document::parse(name, fixture.after(keys));
            let saved_titles: Vec<_> = saved.levels().filter_map(|level| level.metadata.title).collect();
            assert_eq!(saved_titles.join(","), titles, "{name}: {}", fixture.message());
        }
    }
}

#[test]
fn a_file_that_changed_on_disk_is_not_overwritten() {
    for text in [Some(PACK), None] {
        let mut fixture = Fixture::with("pack.xsb", text);
        fs::write(&fixture.path, "changed").unwrap();
        assert_eq!(fixture.after("#####\n#.$@#\n#####s"), "changed");
        assert!(fixture.message().contains("changed on disk"), "{}", fixture.message());
        assert!(fs::read_to_string(fixture.path.with_extension("xsb.unsaved-1")).unwrap().contains("#.$@#"));
    }
}

#[test]
fn quitting_with_unsaved_work_asks_first() {
    let mut fixture = Fixture::with("pack.xsb", Some(PACK));
    assert_eq!(press(&mut fixture.editor, " ^c"), Flow::Continue);
    assert_eq!(press(&mut fixture.editor, "\x1bq"), Flow::Continue);
    assert_eq!(press(&mut fixture.editor, "d"), Flow::Quit);
    assert_eq!(fixture.after(""), PACK);
}

#[test]
fn the_board_grows_past_its_top_left() {
    let mut fixture = Fixture::with("pack.xsb", Some("#####\n#@$.#\n#####\n"));
    assert_eq!(fixture.after("kh#s"), "#\n #####\n #@$.#\n #####\n");
}

#[test]
fn screens() {
    for (name, keys) in
        [("new", ""), ("findings", "######\n#$ @.\n######"), ("testing", "#####\n#@$.#\n#####\td"), ("leaving", "#q")]
    {
        let mut fixture = Fixture::with("new.xsb", None);
        fixture.after(keys);
        insta::assert_snapshot!(name, screenshot(&fixture.editor, 80, 12));
    }
}

#[test]
fn moving_the_cursor_is_no_change_and_a_paste_is_one() {
    let mut fixture = Fixture::with("pack.xsb", Some(PACK));
    assert_eq!(press(&mut fixture.editor, "khq"), Flow::Quit);
    let mut fixture = Fixture::with("pack.xsb", Some(PACK));
    fixture.editor.paste("; Boxes\r#####\r#.$@#\r#####\r");
    assert_eq!(fixture.after("s"), PACK.replace("#####  ", "#####").replace("#@$.#", "#.$@#"));
    assert_eq!(fixture.after("us"), PACK);
}

#[test]
fn pasting_several_levels_adds_them_all() {
    let mut fixture = Fixture::with("new.sok", None);
    fixture.editor.paste("; A\r#####\r#@$.#\r#####\rSolution: R\r\r; B\r######\r#@ $.#\r######\r");
    assert_eq!(fixture.editor.message, Some(Message::Success("Added 2 levels.".to_owned())));
    let saved = crate::Document::parse("new.sok", fixture.after("s"));
    let levels: Vec<_> =
        saved.levels().map(|level| (level.title().unwrap().to_owned(), level.solutions().count())).collect();
    assert_eq!(levels, [("A".to_owned(), 1), ("B".to_owned(), 0)]);
}

const SOLVED: &str = "######\n#@ $.#\n######\n\nSolution\nrR\n";
const SEVERAL: &str =
    "######\n#@ $.#\n######\n\nSolution\nrR\n\nSolution long\nrlrr\n\nSolution old\nl\n\nSaved game\nr\n";

#[test]
fn a_level_is_chosen_from_the_list() {
    let mut fixture = Fixture::with("pack.xsb", Some(PACK));
    for (keys, index) in [("Lj\x1b", 0), ("LjL", 0), ("Ljjj\n", 1), ("Lkq", 1), ("Lh\n", 0)] {
        assert_eq!(press(&mut fixture.editor, keys), Flow::Continue);
        assert_eq!(fixture.editor.draft.index(), index, "{keys}");
    }
    assert!(!fixture.editor.draft.is_changed());
}

#[test]
fn a_level_is_moved_from_its_board_or_in_the_list() {
    for (keys, titles, index) in [
        (">", "Two,One", 1),
        ("n<", "Two,One", 0),
        ("<", "One,Two", 0),
        ("Lj<\n", "Two,One", 0),
        ("L>>u\n", "One,Two", 0),
    ] {
        let mut fixture = Fixture::with("pack.xsb", Some(PACK));
        let saved = Document::parse("pack.xsb", fixture.after(&format!("{keys}s")));
        let saved_titles: Vec<_> = saved.levels().filter_map(|level| level.metadata.title).collect();
        assert_eq!(saved_titles.join(","), titles, "{keys}");
        assert_eq!(fixture.editor.draft.index(), index, "{keys}");
    }
}

#[test]
fn a_board_is_turned_with_its_solution_and_the_cursor() {
    for (keys, moves) in [("o", "dD"), ("O", "uU"), ("m", "lL"), ("oM", "uU"), ("oooo", "rR"), ("ou", "rR")] {
        let mut fixture = Fixture::with("pack.sok", Some(SOLVED));
        let saved = Document::parse("pack.sok", fixture.after(&format!("jl{keys}s")));
        assert_eq!(saved.level(0).move_lists()[0].text(), moves, "{keys}");
        assert_eq!(fixture.message(), "Saved pack.sok.");
        let draft = &fixture.editor.draft;
        assert!(draft.canvas().at(draft.cursor()).has_player(), "{keys}");
    }
}

#[test]
fn an_empty_level_is_not_changed_by_the_keys_for_levels() {
    let mut fixture = Fixture::with("new.sok", None);
    assert_eq!(press(&mut fixture.editor, "jjloOmM<>VL><\nq"), Flow::Quit);
}

#[test]
fn the_only_solution_is_deleted_at_once_and_undo_brings_it_back() {
    let mut fixture = Fixture::with("pack.sok", Some(SOLVED));
    assert_eq!(fixture.after("Vs"), "######\n#@ $.#\n######\n");
    fixture.after("V");
    assert_eq!(fixture.message(), "This level has no stored solution.");
    assert_eq!(fixture.after("us"), SOLVED);
}

#[test]
fn one_of_several_solutions_is_chosen_to_be_deleted() {
    let mut fixture = Fixture::with("pack.sok", Some(SEVERAL));
    assert_eq!(fixture.after("Vj\x1bs"), SEVERAL);
    assert_eq!(fixture.after("Vjj\ns"), SEVERAL.replace("Solution old\nl\n\n", ""));
    assert_eq!(fixture.after("us"), SEVERAL);
}

#[test]
fn list_screens() {
    let long = format!("A title that is too long for its column in the list\n\n{}", SOLVED.replace("rR", "l"));
    let pack = format!("{}\n{long}\nLast\n\n{SEVERAL}", "#####\n#@$.#\n#####\n\n".repeat(20));
    for (name, keys) in [("levels", "Llll"), ("solutions", "Llll\nVj")] {
        let mut fixture = Fixture::with("pack.sok", Some(&pack));
        fixture.after(keys);
        insta::assert_snapshot!(name, screenshot(&fixture.editor, 80, 12));
        for (width, height) in [(1, 1), (3, 9), (20, 5), (45, 4)] {
            assert_eq!(screenshot(&fixture.editor, width, height).lines().count(), usize::from(height));
        }
    }
}
