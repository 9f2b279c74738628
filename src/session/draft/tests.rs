use super::*;
use crate::board::{Direction, Step, Symmetry};
use crate::format::Format;
use crate::level::Pack;

const THREE: &str = "; One\r\n  #####\r\n  #@$.#\r\n  #####\r\n\r\n; Two\r\n6#|#@-$.#|6#\r\n\r\n\
    ; Three\r\n#######\r\n#@-$-.#\r\n#######\r\n";

fn open(name: &str, text: &str) -> Draft {
    Draft::new(Document::parse(name, text), Settings::default())
}

fn text(draft: &Draft) -> String {
    draft.to_document().unwrap().text().to_owned()
}

fn at(row: i32, column: i32) -> Point {
    Point { row, column }
}

fn titles(document: &Document) -> Vec<String> {
    document.levels().map(|level| level.title().unwrap_or_default().to_owned()).collect()
}

/// The three levels in each format.
fn drafts() -> impl Iterator<Item = (Format, Draft)> {
    let pack = Pack::try_from(&Document::parse("a.xsb", THREE)).unwrap();
    let formats = [Format::Xsb, Format::Sok, Format::Slc, Format::Json, Format::Toml];
    formats
        .into_iter()
        .map(move |format| (format, open(&format!("a.{}", format.extension()), &pack.write(format).unwrap())))
}

#[test]
fn an_edit_reaches_the_file_and_is_undone() {
    let mut draft = open("one.xsb", "#####\n# $.#\n#####\n");
    assert_eq!(draft.findings()[0].0.rule().name(), "no-player");
    draft.apply(Edit::Paint(Brush::Player, vec![at(1, 1)])).unwrap();
    assert_eq!(text(&draft), "#####\n#@$.#\n#####\n");
    draft.apply(Edit::Undo).unwrap();
    assert!(!draft.is_changed());
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut draft = open("one.xsb", "######\n#@ $.#\n######\n");
    let refused = [
        Edit::GoToLevel(1),
        Edit::MoveLevel(1),
        Edit::DeleteLevel,
        Edit::Paste("words".into(), None),
        Edit::Paint(Brush::Wall, vec![at(0, 2000)]),
        Edit::AddSolution(vec![Step::walk(Direction::Right)]),
        Edit::FixAll,
        Edit::Undo,
        Edit::Redo,
    ];
    for edit in refused {
        assert!(draft.apply(edit.clone()).is_err(), "{edit:?}");
    }
    assert_eq!((draft.revision(), draft.is_changed()), (0, false));
}

#[test]
fn a_part_that_is_moved_on_erases_nothing_on_its_way() {
    let mut draft = open("one.xsb", "#######\n#@$.* #\n#######\n");
    let selection = Selection { corner: at(1, 2), width: 1, height: 1 };
    let moved = |columns| Edit::MoveSelection { selection, to: at(1, 2 + columns).into(), copies: false };
    draft.apply(moved(1)).unwrap();
    draft.amend(moved(2)).unwrap();
    draft.amend(moved(3)).unwrap();
    assert_eq!(draft.level().rows()[1], "#@ .*$#");
    draft.apply(Edit::Undo).unwrap();
    assert!(!draft.can_undo() && !draft.is_changed());
}

#[test]
fn a_turned_level_keeps_its_solution() {
    let mut draft = open("one.sok", "######\n#@ $.#\n######\n\nSolution\nrR\n");
    draft.apply(Edit::Transform(Symmetry::default().turned(1))).unwrap();
    assert_eq!(draft.level().move_lists()[0].text(), "dD");
    assert!(draft.findings().is_empty());
}

#[test]
fn a_moved_level_keeps_its_bytes() {
    let mut draft = open("a.xsb", THREE);
    draft.apply(Edit::MoveLevel(2)).unwrap();
    let (one, rest) = THREE.split_once("\r\n\r\n").unwrap();
    assert_eq!(text(&draft), format!("{rest}\r\n{one}\r\n"));
    draft.apply(Edit::MoveLevel(0)).unwrap();
    assert!(!draft.is_changed());
}

#[test]
fn levels_are_reordered_in_every_format() {
    for (format, mut draft) in drafts() {
        draft.apply(Edit::GoToLevel(2)).unwrap();
        draft.apply(Edit::MoveLevel(0)).unwrap();
        assert_eq!(titles(&draft.to_document().unwrap()), ["Three", "One", "Two"], "{format}");
    }
}

#[test]
fn the_pack_is_described_in_every_format_and_its_levels_keep_their_text() {
    for (format, mut draft) in drafts() {
        let base = draft.base();
        let levels = base.text()[base.level(0).extent.to(base.level(2).extent).range()].to_owned();
        for (field, text) in
            [(Field::Title, "<Yard> & \"Co\""), (Field::Author, "Nobody"), (Field::Notes, "One\n\nTwo")]
        {
            draft.apply(Edit::DescribePack(field, text.to_owned())).unwrap();
        }
        let document = draft.to_document().unwrap();
        assert_eq!(document.metadata().title(), Some("<Yard> & \"Co\""), "{format}");
        assert_eq!(document.level(1).author(), Some("Nobody"), "{format}");
        assert_eq!(document.metadata().notes(), "One\n\nTwo", "{format}");
        assert!(document.text().contains(&levels), "{format}");
    }
}

#[test]
fn what_the_format_or_the_encoding_cannot_hold_is_refused_at_once() {
    let (_, mut slc) = drafts().nth(2).unwrap();
    assert!(slc.apply(Edit::Describe(Field::Notes, "Words".into())).unwrap_err().to_string().contains("would lose"));
    let mut latin = Draft::new(Document::parse("a.xsb", &b"; Caf\xE9\n#####\n#@$.#\n#####\n"[..]), Settings::default());
    assert!(latin.apply(Edit::Describe(Field::Title, "仓".into())).is_err());
    assert!(latin.apply(Edit::DescribePack(Field::Title, "仓".into())).is_err());
    assert!(!slc.is_changed() && !latin.is_changed());
}

#[test]
fn pasted_levels_are_all_added_with_their_titles_and_solutions() {
    let mut draft = open("new.sok", "");
    let pasted = "; A\n#####\n#@$.#\n#####\nSolution: R\n\n; B\n######\n#@ $.#\n######\nSolution: rR\n";
    let applied = draft.apply(Edit::Paste(pasted.into(), Some(at(0, 0).into()))).unwrap();
    assert_eq!(applied.notice.unwrap(), "Added 2 levels.");
    let document = draft.to_document().unwrap();
    assert_eq!(titles(&document), ["A", "B"]);
    assert_eq!(document.level(1).move_lists()[0].text(), "rR");
}

#[test]
fn a_half_drawn_level_is_named_and_holds_up_no_other() {
    let mut draft = open("a.xsb", THREE);
    draft.apply(Edit::Describe(Field::Title, "First".into())).unwrap();
    draft.apply(Edit::AddLevel).unwrap();
    draft.apply(Edit::Paint(Brush::Wall, vec![at(0, 0)])).unwrap();
    assert!(matches!(draft.to_document(), Err(EditError::TooSmall(2))));
    assert!(matches!(draft.apply(Edit::SetText(String::new())), Err(EditError::TooSmall(2))));
    let preview = draft.preview().unwrap();
    assert_eq!(titles(&preview.document), ["First", "Two", "Three"]);
    assert_eq!(preview.indices, [0, 2, 3]);
}

#[test]
fn a_file_without_levels_is_changed_only_through_its_text() {
    let mut draft = open("a.sok.json", "{\"version\": 1, \"levels\": [");
    for edit in [Edit::Paint(Brush::Wall, vec![at(0, 0)]), Edit::AddLevel, Edit::DescribePack(Field::Title, "A".into())]
    {
        assert!(matches!(draft.apply(edit), Err(EditError::NoLevelRead)));
    }
    draft.apply(Edit::SetText(r#"{"version": 1, "levels": [{"rows": ["*****", "*@$.*", "*****"]}]}"#.into())).unwrap();
    assert_eq!(draft.level().board().height(), 3);
}

#[test]
fn the_file_of_a_program_is_never_changed() {
    let mut draft = open("game.py", "LEVEL = \"\"\"\n#####\n#@$.#\n#####\n\"\"\"\n");
    assert_eq!(draft.level().board().height(), 3);
    for edit in [Edit::Paint(Brush::Wall, vec![at(1, 1)]), Edit::SetText(String::new())] {
        assert!(draft.apply(edit).is_err());
    }
}

#[test]
fn a_fix_changes_only_its_own_level() {
    let level = "#######\n#@ $ .#\n#######\nSolution: RrR\n";
    let mut draft = open("a.xsb", &format!("{level}\n{level}"));
    draft.apply(Edit::GoToLevel(1)).unwrap();
    draft.apply(Edit::Fix("move-case".parse().unwrap())).unwrap();
    assert_eq!(text(&draft), format!("{level}\n{}", level.replace("RrR", "rRR")));
}

#[test]
fn moving_one_player_leaves_the_others() {
    let mut draft = open("a.xsb", "#######\n#@ $.@#\n#######\n");
    let selection = Selection { corner: at(1, 1), width: 1, height: 1 };
    draft.apply(Edit::MoveSelection { selection, to: at(1, 2).into(), copies: false }).unwrap();
    assert_eq!(draft.level().rows()[1], "# @$.@#");
}

#[test]
fn typing_the_first_level_keeps_what_was_said_of_the_pack() {
    let mut draft = open("new.sok", "");
    draft.apply(Edit::DescribePack(Field::Title, "Mine".into())).unwrap();
    draft.apply(Edit::SetText("#####\n#@$.#\n#####\n".into())).unwrap();
    assert_eq!(draft.to_document().unwrap().metadata().title(), Some("Mine"));
}

#[test]
fn a_half_mended_text_and_a_pack_with_an_empty_level_can_be_saved() {
    let mut draft = open("a.xsb", THREE);
    draft.apply(Edit::AddLevel).unwrap();
    assert_eq!(text(&draft), THREE);
    draft.apply(Edit::SetText("words".into())).unwrap();
    assert_eq!(text(&draft), "words");
}

#[test]
fn a_rescue_has_all_of_a_half_drawn_level() {
    let mut draft = open("a.sok", "Yard\n\n#####\n#@$.#\n#####\nYear: 2001\n\nSolution\nR\nEasy\n");
    draft.apply(Edit::Clear(Selection { corner: at(2, 0), width: 5, height: 1 })).unwrap();
    assert_eq!(draft.rescue().unwritten_text, "#####\n#@$.#\nTitle: Yard\nYear: 2001\n\nSolution\nR\nEasy\n");
}
