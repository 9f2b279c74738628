//! Levels as symbols and folds.

use lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolResponse, FoldingRange, Location, Range, SymbolInformation,
    SymbolKind,
};

use super::checked::Levels;
use crate::board::Tile;
use crate::level::{Level, MoveList};
use crate::report::clean;
use crate::wording::{counted, shortened};

/// With `nested`, the move lists of a level are its children. A side file has only those.
pub(super) fn symbols(levels: &Levels, nested: bool) -> DocumentSymbolResponse {
    let symbols = nested_symbols(levels);
    if nested {
        return DocumentSymbolResponse::DocumentSymbolList(symbols);
    }
    #[expect(deprecated, reason = "the field must be given")]
    let flat = |symbol: DocumentSymbol| SymbolInformation {
        deprecated: None,
        location: Location::new(levels.text().uri.clone(), symbol.range),
        base_symbol_information: BaseSymbolInformation::new(symbol.name, symbol.kind, None, None),
    };
    DocumentSymbolResponse::SymbolInformationList(symbols.into_iter().map(flat).collect())
}

pub(super) fn folds(levels: &Levels) -> Vec<FoldingRange> {
    let fold =
        |Range { start, end }: Range| FoldingRange { start_line: start.line, end_line: end.line, ..Default::default() };
    let ranges = nested_symbols(levels).into_iter().map(|symbol| symbol.range);
    ranges.filter(|range| range.start.line < range.end.line).map(fold).collect()
}

fn nested_symbols(levels: &Levels) -> Vec<DocumentSymbol> {
    if levels.is_side_file() {
        return levels.document.levels().flat_map(|level| list_symbols(levels, &level)).collect();
    }
    levels.document.levels().map(|level| level_symbol(levels, &level)).collect()
}

fn level_symbol(levels: &Levels, level: &Level) -> DocumentSymbol {
    let board = level.board();
    let top = level.parsed.map.top();
    let name = name(level.title()).unwrap_or_else(|| format!("Level {}", level.number()));
    let boxes = counted(board.count(Tile::has_box), "box");
    let detail = format!("level {}, {} by {}, {boxes}", level.number(), board.width(), board.height());
    let text = levels.text();
    DocumentSymbol {
        selection_range: text.range(top),
        children: Some(list_symbols(levels, level)).filter(|lists| !lists.is_empty()),
        ..symbol(name, detail, SymbolKind::Struct, text.range(level.extent.to(top)))
    }
}

fn list_symbols(levels: &Levels, level: &Level) -> Vec<DocumentSymbol> {
    let of_list = |list: &MoveList| {
        let name = name(list.title()).unwrap_or_else(|| if list.must_win { "Solution" } else { "Saved game" }.into());
        symbol(name, format!("level {}", level.number()), SymbolKind::Array, levels.text().range(list.extent))
    };
    level.move_lists().iter().filter(|list| list.extent.file == levels.own).map(of_list).collect()
}

/// Editors refuse a name that is blank.
fn name(title: Option<&str>) -> Option<String> {
    title.map(str::trim).filter(|title| !title.is_empty()).map(|title| clean(&shortened(title, 100)).into_owned())
}

#[expect(deprecated, reason = "the field must be given")]
fn symbol(name: String, detail: String, kind: SymbolKind, range: Range) -> DocumentSymbol {
    let detail = Some(detail);
    DocumentSymbol { name, detail, kind, tags: None, deprecated: None, range, selection_range: range, children: None }
}
