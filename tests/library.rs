//! What the library gives at the edges of its public API.

#![cfg(test)]

use sokotool::{Board, Cell, Document, Format, Level, MoveList, Pack, ParseOptions, Settings, Symmetry};

const CORRIDOR: &str = "######\n#@ $.#\n######\n";

fn corridor() -> Level {
    Level::new(CORRIDOR.parse().unwrap())
}

#[test]
fn a_file_without_levels_is_not_formatted() {
    let error = Document::parse("a.xsb", "words").formatted().unwrap_err();
    assert_eq!(error.to_string(), "the file holds no level");
}

#[test]
fn a_binary_file_keeps_its_bytes() {
    let bytes = [0, 1, 2, 3, 4, 5, 6];
    assert_eq!(Document::parse("a.xsb", bytes).to_bytes(), bytes);
}

#[test]
fn a_level_falls_back_on_the_author_given_to_its_pack() {
    let pack = Pack::new([corridor(), corridor().with_author("B")]).with_author("A");
    let authors: Vec<_> = pack.levels().iter().map(Level::author).collect();
    assert_eq!(authors, [Some("A"), Some("B")]);
    assert!(pack.write(Format::Json).is_ok());
}

#[test]
fn a_blank_title_or_author_is_none() {
    let pack = Pack::new([corridor().with_title("").with_author(" ")]).with_title(" ").with_author("");
    assert_eq!(pack.metadata().title(), None);
    assert_eq!(pack.write(Format::Json).unwrap(), Pack::new([corridor()]).write(Format::Json).unwrap());
}

#[test]
fn no_steps_are_no_solution() {
    let error = Document::parse("a.xsb", CORRIDOR).with_solution(1, &[]).unwrap_err();
    assert_eq!(error.to_string(), "a solution needs at least one step");
    let mut level = corridor();
    level.add_solution(&[]);
    assert!(level.move_lists().is_empty());
}

#[test]
fn a_solution_is_stored_in_the_right_case() {
    let steps = MoveList::new("Rr").steps().unwrap();
    let document = Document::parse("a.xsb", CORRIDOR).with_solution(1, &steps).unwrap();
    assert!(document.text().ends_with("Solution 2/1\nrR\n"));
    assert!(sokotool::check(&document, &Settings::default()).is_empty());
}

#[test]
fn steps_that_cannot_be_played_are_stored_as_given() {
    let mut level = corridor();
    level.add_solution(&MoveList::new("Ru").steps().unwrap());
    assert_eq!(level.move_lists()[0].text(), "Ru");
}

#[test]
fn the_legend_decides_among_the_text_formats() {
    let levels = |options: ParseOptions| Document::parse_with("a.xsb", CORRIDOR, &options).len();
    assert_eq!(levels(ParseOptions::default().with_format(Format::Grid)), 1);
    assert_eq!(levels(ParseOptions::default().with_legend("gym").unwrap().with_format(Format::Xsb)), 0);
}

#[test]
fn a_transformed_level_that_was_misread_is_still_not_written() {
    let mut level = Document::parse("a.xsb", "######\n#@x$.#\n######\n").level_by_number(1).unwrap();
    level.transform(Symmetry::MIRROR.turned(1));
    assert!(Pack::new([level]).write(Format::Xsb).is_err());
}

#[test]
fn levels_are_numbered_from_one() {
    let document = Document::parse("a.xsb", CORRIDOR);
    let numbers = [0, 1, 2].map(|number| document.level_by_number(number).map(|level| level.number()));
    assert_eq!(numbers, [None, Some(1), None]);
}

#[test]
fn an_invalid_board_names_its_cell() {
    assert_eq!("#####\n#@x.#\n#####".parse::<Board>().unwrap_err().cell(), Some(Cell::new(1, 2)));
}

#[test]
fn a_far_cell_does_not_wrap_onto_the_board() {
    assert_eq!(Cell::new(1 << 16, 0).row(), 65_535);
}
