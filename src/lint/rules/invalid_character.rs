use std::collections::{BTreeMap, BTreeSet};

use crate::board::{Cell, Tile};
use crate::level::{FaultKind, UnknownTile, letter_meaning};
use crate::lint::context::{LevelContext, add_each};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity, SnippetKind};
use crate::source::{Charset, Span};
use crate::wording::{counted, listed, shortened, shown};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "invalid-character",
    severity: Some(Severity::Error),
    summary: "A row holds a character that is no cell",
    explanation: "The row stays in its board, and the rest of the level is checked as far as the result does not \
        depend on what was meant. A tab is no cell, because programs disagree on its width. In a Tiled map, an id \
        that the legend lacks is reported with its layer and cell.",
    example: Example::of("#######\n# @$. #\n#  x  #\n#######\n"),
    checks: &[Check::Board(check)],
};

/// A character in more places than this gets one finding, since the file probably has symbols of its own.
const MAX_TYPOS: usize = 3;

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    if context.counts.unknown == 0 {
        return;
    }
    add_unknown_tiles(context, out);
    let mut places: BTreeMap<char, Vec<(Cell, Span)>> = BTreeMap::new();
    for fault in context.level.faults() {
        if let FaultKind::InvalidCharacter { found, cell } = fault.kind {
            places.entry(found).or_default().push((cell, fault.span));
        }
    }
    let mut groups = Vec::new();
    for (&found, places) in &places {
        let size = if places.len() > MAX_TYPOS { places.len() } else { 1 };
        groups.extend(places.chunks(size).map(|group| (found, group)));
    }
    let is_typo = places.values().map(Vec::len).sum::<usize>() == 1;
    let are_row_numbers = !places.is_empty()
        && context.document.parse_options.legend.is_none()
        && has_digit_in_every_row(context, &places);
    add_each(out, &groups, |&(found, group)| {
        let span = group[0].1;
        let help = if are_row_numbers {
            "if these are row numbers, remove them".to_owned()
        } else {
            help(context, found, is_typo)
        };
        let label = first_of(group.len());
        let problem =
            Problem::new(span, format!("{} is not a cell", describe(context, found, span))).label(label).help(help);
        Problem { cells: group.iter().map(|&(cell, _)| cell).collect(), snippet_kind: SnippetKind::Board, ..problem }
    });
}

fn add_unknown_tiles(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    let tiles = context.level.faults().iter().filter_map(|fault| match &fault.kind {
        FaultKind::UnknownTile(tile) => Some((&**tile, fault.span)),
        _ => None,
    });
    add_each(out, &tiles.collect::<Vec<_>>(), |&(UnknownTile { id, layer, x, y, cell, count }, span)| {
        let message = format!("tile {id} of layer `{layer}` is not in the legend, at {cell} (x {x}, y {y} in Tiled)");
        let help = format!("add it to `--legend`; if it is decoration, as `floor={id}`");
        let problem = Problem::new(span, message).label(first_of(*count)).help(help);
        Problem { cells: vec![*cell], snippet_kind: SnippetKind::Board, ..problem }
    });
}

/// The label at the first of `count` places.
fn first_of(count: usize) -> String {
    match count {
        1 => "here".to_owned(),
        count => format!("the first of {}", counted(count, "place")),
    }
}

fn has_digit_in_every_row(context: &LevelContext<'_>, places: &BTreeMap<char, Vec<(Cell, Span)>>) -> bool {
    let rows: BTreeSet<usize> =
        places.range('0'..='9').flat_map(|(_, places)| places).map(|(cell, _)| cell.row()).collect();
    rows.len() == context.level.board().height()
}

/// The invalid cell as a message shows it. In an array it may be several characters, like `10`.
fn describe(context: &LevelContext<'_>, found: char, span: Span) -> String {
    let written = context.document.source().text().get(span.range()).unwrap_or_default();
    if context.document.parse_options.legend.is_some() && written.chars().nth(1).is_some() {
        format!("`{}`", shortened(written, 30))
    } else if found == ' ' {
        "a space inside the wall".to_owned()
    } else {
        shown(found)
    }
}

fn help(context: &LevelContext<'_>, found: char, is_typo: bool) -> String {
    const CELLS: [(Tile, &str); 7] = [
        (Tile::Wall, "wall"),
        (Tile::Floor, "floor"),
        (Tile::Box, "box"),
        (Tile::Goal, "goal"),
        (Tile::Player, "player"),
        (Tile::BoxOnGoal, "box on goal"),
        (Tile::PlayerOnGoal, "player on goal"),
    ];
    let known = CELLS.iter().map(|&(tile, name)| (name, context.symbol(tile))).filter(|(_, symbol)| !symbol.is_empty());
    let cells = listed(&known.map(|(name, symbol)| format!("{name}{symbol}")).collect::<Vec<_>>());
    let is_guessed =
        context.document.parse_options.charset.is_none() && context.document.source().charset() != Charset::UTF_8;
    match (found, letter_meaning(found)) {
        _ if is_guessed && !found.is_ascii() => {
            "if the file has something else here, name its encoding with `--encoding`".to_owned()
        }
        _ if context.document.parse_options.legend.is_some() => {
            format!("the legend has {cells}; correct the cell, or add it to `--legend`")
        }
        ('\t', _) => "use one space for each cell of floor".to_owned(),
        (_, Some(symbol)) if is_typo => {
            format!("write `{symbol}`: `{found}` stands for it only in a board that has no `{symbol}`")
        }
        _ if is_typo => format!("the cells are {cells}"),
        _ => "if this pack has symbols of its own, name them with `--legend`".to_owned(),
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
