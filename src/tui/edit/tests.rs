use std::fs;
use std::path::PathBuf;

use super::*;
use crate::files::{ConfigChoice, Finder, Role};
use crate::format::{Document, Format};
use crate::level::Pack;
use crate::tui::testing::{PLAIN, finish_jobs, press, shot};

const PACK: &str = "My pack\r\n\r\n;One\r\n  #####  \r\n  #@$.#\r\n  #####\r\n\r\n\r\n;Two\r\n######\r\n#@ $.#\r\n######\r\nSolution: rR\r\n";

struct Desk {
    editor: Editor,
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Desk {
    fn with(name: &str, text: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        text.inspect(|text| fs::write(&path, text).unwrap());
        let mut input = Finder::new(&ConfigChoice::Isolated, Box::new(|_| Ok(()))).input(&path, Role::Levels).unwrap();
        name.clone_into(&mut input.name);
        let draft = Draft::new(input, Document::parse(name, text.unwrap_or_default()), text.is_some(), 0);
        Self { editor: Editor::new(draft, PLAIN, Search::default()), path, _folder: folder }
    }

    fn after(&mut self, keys: &str) -> String {
        press(&mut self.editor, keys);
        fs::read_to_string(&self.path).unwrap_or_default()
    }

    fn said(&self) -> &str {
        self.editor.message.as_ref().map_or("", Message::text)
    }
}

#[test]
fn a_new_pack_is_drawn_solved_and_saved() {
    let mut desk = Desk::with("new.sok", None);
    desk.after("#####\n#@$.#\n#####tFirst\nbMe\nv");
    finish_jobs(&mut desk.editor);
    assert_eq!(desk.after("\ns"), "First\n\n#####\n#@$.#\n#####\nAuthor: Me\n\nSolution 1/1\nR\n");
    assert_eq!(press(&mut desk.editor, "q"), Flow::Quit);
}

#[test]
fn saving_rewrites_only_the_changed_level_and_warns_of_its_solution() {
    let mut desk = Desk::with("pack.xsb", Some(PACK));
    let text = desk.after("njll@s");
    assert_eq!(text, PACK.replace("#@ $.#", "# @$.#"));
    assert!(desk.said().contains("no longer wins in level 2"), "{}", desk.said());
    assert_eq!(desk.after("us"), PACK);
}

#[test]
fn a_new_solution_replaces_only_those_that_were_played_and_lost() {
    let kept = "######\n#@ $.#\n######\n\nSolution\n50000001(rl)rR\n\nSolution\nrRxR\n";
    let mut desk = Desk::with("pack.xsb", Some(&format!("{kept}\nSolution\nllll\n")));
    desk.after("v");
    finish_jobs(&mut desk.editor);
    assert_eq!(desk.after("\ns"), format!("{kept}\nSolution 2/1\nrR\n"));
    assert_eq!(desk.said(), "Saved pack.xsb.");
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
            let mut desk = Desk::with(name, Some(&pack.write(format).unwrap()));
            let saved = Document::parse(name, desk.after(keys));
            assert_eq!(
                Vec::from_iter(saved.levels().filter_map(|level| level.metadata.title)).join(","),
                titles,
                "{name}: {}",
                desk.said()
            );
        }
    }
}

#[test]
fn a_file_that_changed_on_disk_is_not_overwritten() {
    for text in [Some(PACK), None] {
        let mut desk = Desk::with("pack.xsb", text);
        fs::write(&desk.path, "changed").unwrap();
        assert_eq!(desk.after("#####\n#.$@#\n#####s"), "changed");
        assert!(desk.said().contains("changed on disk"), "{}", desk.said());
        assert!(fs::read_to_string(desk.path.with_extension("xsb.unsaved-1")).unwrap().contains("#.$@#"));
    }
}

#[test]
fn quitting_with_unsaved_work_asks_first() {
    let mut desk = Desk::with("pack.xsb", Some(PACK));
    assert_eq!(press(&mut desk.editor, " ^c"), Flow::Stay);
    assert_eq!(press(&mut desk.editor, "\x1bq"), Flow::Stay);
    assert_eq!(press(&mut desk.editor, "d"), Flow::Quit);
    assert_eq!(desk.after(""), PACK);
}

#[test]
fn the_board_grows_past_its_top_left() {
    let mut desk = Desk::with("pack.xsb", Some("#####\n#@$.#\n#####\n"));
    assert_eq!(desk.after("kh#s"), "#\n #####\n #@$.#\n #####\n");
}

#[test]
fn screens() {
    for (name, keys) in
        [("new", ""), ("findings", "######\n#$ @.\n######"), ("testing", "#####\n#@$.#\n#####\td"), ("leaving", "#q")]
    {
        let mut desk = Desk::with("new.xsb", None);
        desk.after(keys);
        insta::assert_snapshot!(name, shot(&desk.editor, 80, 12));
    }
}

#[test]
fn moving_the_cursor_is_no_change_and_a_paste_is_one() {
    let mut desk = Desk::with("pack.xsb", Some(PACK));
    assert_eq!(press(&mut desk.editor, "khq"), Flow::Quit);
    let mut desk = Desk::with("pack.xsb", Some(PACK));
    desk.editor.paste("; Boxes\r#####\r#.$@#\r#####\r");
    assert_eq!(desk.after("s"), PACK.replace("#####  ", "#####").replace("#@$.#", "#.$@#"));
    assert_eq!(desk.after("us"), PACK);
}
