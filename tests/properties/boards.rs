//! The text reader must find the same boards as the JSON reader, which is told where each begins and ends.

use proptest::prelude::*;
use serde_json::json;
use sokotool::{Board, Document};

use crate::model::boards;
use crate::seeded;

type Rows = Vec<Vec<char>>;

/// What is done to the top of a board.
#[derive(Clone, Debug)]
enum Change {
    Nothing,
    /// The wall becomes this many layers of boxes on goals.
    Boxes(usize),
    /// The wall is taken away.
    Open,
    Opening(prop::sample::Index),
    /// A row of walls, boxes on goals and floor is put outside the wall.
    Decoration(Vec<char>),
}

fn changes() -> impl Strategy<Value = Change> {
    let decoration = prop::collection::vec(prop::sample::select(&['#', '*', ' ', ' ']), 12);
    prop_oneof![
        Just(Change::Nothing),
        (1..=3_usize).prop_map(Change::Boxes),
        Just(Change::Open),
        any::<prop::sample::Index>().prop_map(Change::Opening),
        decoration.prop_map(Change::Decoration),
    ]
}

fn changed(mut rows: Rows, change: &Change) -> Rows {
    let width = rows[0].len();
    match change {
        Change::Nothing => {}
        Change::Boxes(layers) => drop(rows.splice(0..1, vec![vec!['*'; width]; *layers])),
        Change::Open => drop(rows.remove(0)),
        Change::Opening(at) => rows[0][at.index(width)] = ' ',
        Change::Decoration(row) => rows.insert(0, row.iter().copied().cycle().take(width).collect()),
    }
    rows
}

fn turned(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|column| rows.iter().rev().map(|row| row[column]).collect()).collect()
}

/// Whether the top row is boxes on goals that close nothing, which text cannot tell from a divider.
fn begins_with_divider(rows: &[String]) -> bool {
    let is_even = |row: &str| row.trim().len() >= 3 && row.trim().replace("* ", "*").chars().all(|cell| cell == '*');
    let is_open = |row: &str| row.trim_matches([' ', '-']).contains(['@', '+', '$', '.', '*']);
    let mut rows = rows.iter().skip_while(|row| !is_even(row) && !row.contains(['#', '@', '+', '$', '.']));
    rows.next().is_some_and(|row| is_even(row)) && !rows.next().is_some_and(|row| is_open(row))
}

fn odd_boards() -> impl Strategy<Value = Vec<String>> {
    (boards(), prop::collection::vec(changes(), 4))
        .prop_map(|(board, changes)| {
            let rows: Rows = board.lines().map(|row| row.chars().collect()).collect();
            let rows = changes.iter().fold(rows, |rows, change| turned(&changed(rows, change)));
            // In text an empty row is written `-`, since a blank line ends the board.
            let written = |row: &Vec<char>| {
                if row.iter().all(|&cell| cell == ' ') { "-".to_owned() } else { row.iter().collect() }
            };
            rows.iter().map(written).collect::<Vec<_>>()
        })
        .prop_filter("a divider", |rows| {
            !begins_with_divider(rows) && !begins_with_divider(&rows.iter().rev().cloned().collect::<Vec<_>>())
        })
}

fn read_boards(name: &str, text: &str) -> Vec<Board> {
    Document::parse(name, text).levels().map(|level| level.board().clone()).collect()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_board_reads_the_same_as_text_and_as_json(
        boards in prop::collection::vec(odd_boards(), 1..3),
        title in prop::sample::select(&["", "; 1\n", "Level 1\n"]),
    ) {
        let text: String = boards.iter().map(|rows| format!("{title}{}\n\n", rows.join("\n"))).collect();
        let levels: Vec<_> = boards.iter().map(|rows| json!({"rows": rows})).collect();
        let json = json!({"version": 1, "levels": levels}).to_string();
        prop_assert_eq!(read_boards("a.xsb", &text), read_boards("a.sok.json", &json), "\n{}", text);
    }
}
