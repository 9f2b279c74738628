//! What each character of a grid means. Programs disagree, so a legend is named and never guessed.

use std::str::FromStr;

use crate::board::{Board, Tile};
use crate::wording::{listed, nearest, shortened, shown};

const TILES: [Tile; 7] =
    [Tile::Wall, Tile::Floor, Tile::Goal, Tile::Box, Tile::BoxOnGoal, Tile::Player, Tile::PlayerOnGoal];

/// The cells in the order in which a legend gives their symbols.
const CELL_NAMES: [&str; 7] = ["wall", "floor", "goal", "box", "box-on-goal", "player", "player-on-goal"];

const BUILT_IN: [(&str, [&str; 7]); 5] = [
    ("gym", ["0", "1", "2", "4", "3", "5", "6"]),
    ("reasoning-gym", ["+", "-", "X", "@", "$", "*", "%"]),
    ("ragen", ["#", "_", "O", "X", "√", "P", "S"]),
    ("puzzlescript", ["#", ".", "Oo", "*", "@", "Pp", ""]),
    ("xsb", ["#", " -_", ".", "$", "*", "@", "+"]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend {
    /// The first symbol of a tile is the one that is written.
    symbols: Vec<(char, Tile)>,
    /// Cells are written with a space between them.
    spaced: bool,
}

impl Legend {
    /// `symbols` has any number of characters for each cell, from wall to player on goal.
    pub(crate) fn new(symbols: [&str; 7]) -> Result<Self, String> {
        let pairs =
            symbols.iter().zip(TILES).flat_map(|(symbols, tile)| symbols.chars().map(move |symbol| (symbol, tile)));
        let legend = Self { symbols: pairs.collect(), spaced: false };
        if let Some(&(symbol, _)) = legend.symbols.iter().find(|&&(symbol, tile)| legend.tile(symbol) != tile) {
            return Err(format!(
                "the legend gives {} two meanings",
                if symbol == ' ' { "the space".to_owned() } else { shown(symbol) }
            ));
        }
        if symbols[0].is_empty() { Err("the legend needs a symbol for `wall`".to_owned()) } else { Ok(legend) }
    }

    pub(crate) fn built_in() -> impl Iterator<Item = (&'static str, Self)> {
        BUILT_IN.into_iter().filter_map(|(name, symbols)| {
            Some((name, Self { spaced: name == "reasoning-gym", ..Self::new(symbols).ok()? }))
        })
    }

    pub(in crate::format) fn tile(&self, symbol: char) -> Tile {
        self.symbols.iter().find(|&&(known, _)| known == symbol).map_or(Tile::Unknown, |&(_, tile)| tile)
    }

    pub(super) fn has(&self, symbol: char) -> bool {
        self.tile(symbol) != Tile::Unknown
    }

    /// The symbol that is written for `tile`.
    pub(crate) fn symbol(&self, tile: Tile) -> Option<char> {
        self.symbols.iter().find(|&&(_, known)| known == tile).map(|&(symbol, _)| symbol)
    }

    /// The rows of `board`, all of one length, or the name of a cell that has no symbol.
    pub(in crate::format) fn rows(&self, board: &Board) -> Result<Vec<String>, &'static str> {
        let symbol = |tile: &Tile| {
            let name =
                || TILES.iter().zip(CELL_NAMES).find(|(known, _)| *known == tile).map_or("unknown", |(_, name)| name);
            self.symbol(*tile).map(String::from).ok_or_else(name)
        };
        let separator = if self.spaced { " " } else { "" };
        let row = |row| Ok(board.row(row).iter().map(symbol).collect::<Result<Vec<_>, _>>()?.join(separator));
        (0..board.height()).map(row).collect()
    }
}

/// A built-in name, seven symbols, or pairs such as `wall=0,floor=1`.
impl FromStr for Legend {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((_, legend)) = Self::built_in().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(legend);
        }
        let is_cell_name =
            |name: &str| name.len() >= 3 && name.bytes().all(|byte| byte.is_ascii_lowercase() || b"-_".contains(&byte));
        let mut symbols = [const { String::new() }; 7];
        if text.split_once('=').is_some_and(|(name, _)| is_cell_name(name)) {
            for pair in text.split(',').filter(|pair| !pair.is_empty()) {
                let (cell, symbol) = parse_pair(pair)?;
                symbols[cell] += symbol;
            }
        } else if text.chars().count() == symbols.len() && !text.chars().all(char::is_lowercase) {
            symbols.iter_mut().zip(text.chars()).for_each(|(symbols, symbol)| symbols.push(symbol));
        } else {
            return Err(format!("there is no legend `{}`; {}", shortened(text, 40), advice(text)));
        }
        Self::new(symbols.each_ref().map(String::as_str))
    }
}

/// The index of the cell and the symbols in `wall=0`.
fn parse_pair(pair: &str) -> Result<(usize, &str), String> {
    let (name, symbols) = pair.split_once('=').ok_or_else(|| format!("`{pair}` in the legend is not like `wall=0`"))?;
    match CELL_NAMES.iter().position(|known| *known == name.trim().replace('_', "-")) {
        Some(cell) => Ok((cell, symbols)),
        None => Err(format!("a legend has no cell `{name}`; the cells are {}", listed(&CELL_NAMES))),
    }
}

/// What to give in place of the `unknown` legend.
fn advice(unknown: &str) -> String {
    let names = BUILT_IN.map(|(name, _)| name);
    if let Some(name) = nearest(unknown, names) {
        return format!("did you mean `{name}`?");
    }
    format!(
        "the built-in ones are {}; your own is the seven symbols for {}, or pairs such as `wall=0,floor=1`",
        listed(&names),
        listed(&CELL_NAMES)
    )
}
