//! One level as the rules see it.

use std::cell::OnceCell;

use super::{Problem, Settings, SnippetKind};
use crate::analysis::{Facts, PieceCounts, Surplus};
use crate::board::{Cell, Tile};
use crate::format::Document;
use crate::level::{FaultKind, Level};
use crate::source::Edit;
use crate::wording::grouped;

/// Findings of one rule in one level, after which the rest are merged into the last.
const MAX_FINDINGS: usize = 100;

pub(super) struct LevelContext<'a> {
    pub(super) document: &'a Document,
    pub(super) level: &'a Level,
    pub(super) counts: PieceCounts,
    facts: OnceCell<Facts>,
    surplus: OnceCell<Box<Surplus>>,
    pub(super) settings: &'a Settings,
}

impl<'a> LevelContext<'a> {
    pub(super) fn of(document: &'a Document, level: &'a Level, settings: &'a Settings) -> Self {
        let counts = if level.is_variant() { PieceCounts::default() } else { PieceCounts::of(level.board()) };
        Self { document, level, counts, facts: OnceCell::new(), surplus: OnceCell::new(), settings }
    }

    /// The facts about the board, which are found when a rule first asks for them.
    #[inline]
    pub(super) fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| match self.counts.unknown {
            _ if self.level.is_variant() || self.level.is_unreadable() => Facts::default(),
            0 => Facts::of(self.level.board()),
            _ => {
                let mut facts = Facts::of(self.level.board());
                drop_facts_in_shifted_rows(self.level, &mut facts);
                facts
            }
        })
    }

    pub(super) fn surplus(&self) -> &Surplus {
        self.surplus.get_or_init(|| Box::new(Surplus::of(self.level.board())))
    }

    /// The edits that put `tile` on each of `cells`. There are none if the file's layout does not allow it.
    pub(super) fn redrawing(&self, cells: &[Cell], tile: Tile) -> Vec<Edit> {
        let mut board = self.level.board().clone();
        cells.iter().for_each(|cell| board.row_mut(cell.row())[cell.column()] = tile);
        self.document.redrawing(self.level, &board.cropped()).unwrap_or_default()
    }

    /// This file's symbol for `tile`, to follow the cell's name in a message. Empty if the legend has none.
    pub(super) fn symbol(&self, tile: Tile) -> String {
        let legend = self.document.parse_options.legend.as_ref();
        match legend.map_or(Some(tile.symbol().into()), |legend| legend.written(tile)).as_deref() {
            Some(" ") => " (a space)".to_owned(),
            Some(symbol) => format!(" `{symbol}`"),
            None => String::new(),
        }
    }

    /// A problem with the board as a whole.
    pub(super) fn at_board(&self, message: impl Into<String>) -> Problem {
        Problem { snippet_kind: SnippetKind::Board, ..Problem::new(self.level.parsed.map.top(), message) }
    }

    /// Like [`LevelContext::at_cells`], with a mark under each cell as far as that stays readable.
    pub(super) fn at_each_cell(&self, cells: &[Cell], message: String) -> Problem {
        const MAX_MARKS: usize = 200;
        let marks = cells.iter().take(MAX_MARKS).skip(1).map(|&cell| (cell, String::new())).collect();
        Problem { marks, ..self.at_cells(cells, message) }
    }

    /// A problem with `cells`, placed at the first of them.
    pub(super) fn at_cells(&self, cells: &[Cell], message: impl Into<String>) -> Problem {
        let map = &self.level.parsed.map;
        Problem {
            span: cells.first().map_or(map.top(), |&cell| map.span_of(cell)),
            cells: cells.to_vec(),
            ..self.at_board(message)
        }
    }
}

/// Adds a problem for each of `items`. Past [`MAX_FINDINGS`], the last one counts the rest and lists their cells.
#[inline]
pub(super) fn add_each<T>(out: &mut Vec<Problem>, items: &[T], problem: impl Fn(&T) -> Problem) {
    if items.is_empty() {
        return;
    }
    out.extend(items.iter().take(MAX_FINDINGS).map(&problem));
    if let Some((rest, last)) = items.get(MAX_FINDINGS..).filter(|rest| !rest.is_empty()).zip(out.last_mut()) {
        last.message += &format!(", and there are {} more like it", grouped(rest.len()));
        last.cells.extend(rest.iter().flat_map(|item| problem(item).cells));
    }
}

/// A tab, or a character too many, shifts the rest of its row. Drops the facts that may only be effects of the shift.
fn drop_facts_in_shifted_rows(level: &Level, facts: &mut Facts) {
    let board = level.board();
    let length =
        |row: usize| (row < board.height()).then(|| board.row(row).iter().rposition(|&tile| tile != Tile::Floor));
    let mut shifted_from = vec![usize::MAX; board.height() + 2];
    let mut seen_row = None;
    for fault in level.faults() {
        match fault.kind {
            FaultKind::InvalidCharacter { found: '\t', .. } => {
                return *facts = Facts::default();
            }
            FaultKind::InvalidCharacter { cell, .. }
                if seen_row.replace(cell.row()) != Some(cell.row())
                    && ![cell.row().wrapping_sub(1), cell.row() + 1].map(length).contains(&length(cell.row())) =>
            {
                shifted_from[cell.row() + 1] = cell.column();
            }
            _ => {}
        }
    }
    let shifted = |cell: &Cell| shifted_from[cell.row()..cell.row() + 3].iter().any(|&column| cell.column() >= column);
    facts.openings.retain(|opening| !opening.iter().any(shifted));
}
