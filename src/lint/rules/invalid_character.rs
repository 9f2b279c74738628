use std::collections::BTreeMap;

use crate::board::Cell;
use crate::format::{Fault, FaultKind, Span};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::subject::add_each;
use crate::lint::{Problem, Scene, Severity};
use crate::wording::{counted, shown};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "invalid-character",
    severity: Some(Severity::Error),
    summary: "A row holds a character that is no cell",
    explanation: "The row stays in its board, and the rest of the level is checked as far as the result does not depend on \
        what was meant. A tab is no cell, because programs disagree on its width.",
    example: Example::of("#######\n# @$. #\n#  x  #\n#######\n"),
    checks: &[Check::Faults(check)],
};

fn check(faults: &[Fault], out: &mut Vec<Problem>) {
    let mut places: BTreeMap<char, Vec<(Cell, Span)>> = BTreeMap::new();
    for fault in faults {
        if let FaultKind::InvalidCharacter { found, cell } = fault.kind {
            places.entry(found).or_default().push((cell, fault.span));
        }
    }
    // A character that is all over the board is one mistake, about the alphabet.
    let groups = places.iter().flat_map(|(&found, places)| {
        places.chunks(if places.len() > 3 { places.len() } else { 1 }).map(move |group| (found, group))
    });
    add_each(out, &Vec::from_iter(groups), |&(found, group)| {
        let cells: Vec<Cell> = group.iter().map(|&(cell, _)| cell).collect();
        let problem =
            Problem::new(group[0].1, format!("{} is not a cell", shown(found))).help(help(found, group.len()));
        let label = if group.len() == 1 {
            "here".to_owned()
        } else {
            format!("the first of {}", counted(group.len(), "place"))
        };
        Problem { cells, scene: Scene::Board, ..problem.label(label) }
    });
}

fn help(found: char, times: usize) -> String {
    let stands_for =
        [('W', '#'), ('b', '$'), ('B', '*'), ('p', '@'), ('P', '+')].into_iter().find(|&(letter, _)| letter == found);
    match (found, stands_for) {
        ('\t', _) => "use one space for each cell of floor".to_owned(),
        (_, Some((_, symbol))) => format!("write `{symbol}`: `{found}` stands for it only in a board that has no `{symbol}`"),
        _ if times > 1 => "if this pack has symbols of its own, name them with `--legend`".to_owned(),
        _ => "write `#` for a wall, a space for floor, `$` box, `.` goal, `@` player, `*` box on goal or `+` player on goal".to_owned(),
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["######\n#pb.B#\n######\n", "Bob\n#####\n#@$.#\n#####\n"]);
    super::assert_fires(
        &RULE,
        &["###x##\n#@$ .#\n######\n", "#######\n#@\t$ .#\n#######\n", "#######\n#@$.b.#\n#######\n"],
    );
}
