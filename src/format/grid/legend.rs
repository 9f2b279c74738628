//! What each character or number of a grid means. Programs disagree, so a legend is named and never guessed.

use std::iter::repeat;
use std::str::FromStr;

use crate::board::{Board, Tile};
use crate::wording::{listed, nearest, shortened, shown};

const TILES: [Tile; 7] =
    [Tile::Wall, Tile::Floor, Tile::Goal, Tile::Box, Tile::BoxOnGoal, Tile::Player, Tile::PlayerOnGoal];

/// The cells in the order in which a legend gives their symbols.
const CELL_NAMES: [&str; 7] = ["wall", "floor", "goal", "box", "box-on-goal", "player", "player-on-goal"];

const STANDARD: [&str; 7] = ["#", " -_", ".", "$", "*", "@", "+"];

const BUILT_IN: [(&str, [&str; 7]); 6] = [
    ("gym", ["0", "1", "2", "4", "3", "5", "6"]),
    ("reasoning-gym", ["+", "-", "X", "@", "$", "*", "%"]),
    ("ragen", ["#", "_", "O", "X", "√", "P", "S"]),
    ("puzzlescript", ["#", ".", "Oo", "*", "@", "Pp", ""]),
    ("xsb", STANDARD),
    ("jumanji", ["1", "0", "2", "4", "6", "3", "5"]),
];

/// A number of several digits goes through the readers of rows as one character: this one, plus its tile's flags.
/// Unicode keeps these for a program's own use.
const FIRST_STAND_IN: u32 = 0xFDD0;

/// A symbol such as `18` has two readings: in text each digit is a symbol, and in a list of numbers it is one.
/// The first is dropped where it would give a digit two meanings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend {
    /// The symbols as they were given.
    given: Vec<(String, Tile)>,
    /// The first symbol of a tile is the one that is written.
    symbols: Vec<(char, Tile)>,
    numbers: Vec<(i64, Tile)>,
    /// Cells are written with a space between them.
    spaced: bool,
}

/// The number that `text` is the plain spelling of.
fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().filter(|number: &i64| number.to_string() == text)
}

fn is_long(number: i64) -> bool {
    !(0..10).contains(&number)
}

fn stand_in(tile: Tile) -> char {
    char::from_u32(FIRST_STAND_IN + u32::from(tile.flags())).unwrap_or(char::REPLACEMENT_CHARACTER)
}

impl Legend {
    /// `cells` has the symbols of each cell, from wall to player on goal. Each is characters or a whole number.
    pub(crate) fn new(cells: [Vec<String>; 7]) -> Result<Self, String> {
        let given = cells.into_iter().zip(TILES).flat_map(|(symbols, tile)| symbols.into_iter().zip(repeat(tile)));
        let by_digits = Self::of(given.collect(), true);
        let legend = if by_digits.clash().is_some() { by_digits.whole_numbers() } else { by_digits };
        match legend.clash() {
            Some(symbol) => Err(format!("the legend gives {symbol} two meanings")),
            None if legend.written(Tile::Wall).is_none() => Err("the legend needs a symbol for `wall`".to_owned()),
            None => Ok(legend),
        }
    }

    /// `splits_numbers`: each digit of a number is a symbol too.
    fn of(given: Vec<(String, Tile)>, splits_numbers: bool) -> Self {
        let mut legend = Self { given: Vec::new(), symbols: Vec::new(), numbers: Vec::new(), spaced: false };
        for (symbol, tile) in &given {
            let number = whole_number(symbol);
            legend.numbers.extend(number.map(|number| (number, *tile)));
            if splits_numbers || !number.is_some_and(is_long) {
                legend.symbols.extend(symbol.chars().zip(repeat(*tile)));
            }
            if number.is_some_and(is_long) {
                legend.symbols.push((stand_in(*tile), *tile));
                legend.spaced |= !splits_numbers;
            }
        }
        Self { given, ..legend }
    }

    /// A symbol that has two meanings, as a message shows it.
    fn clash(&self) -> Option<String> {
        let symbol = self.symbols.iter().find(|&&(symbol, tile)| self.tile(symbol) != tile);
        let number = || self.numbers.iter().find(|&&(number, tile)| self.tile_of_number(number) != tile);
        match symbol {
            Some((' ', _)) => Some("the space".to_owned()),
            Some(&(symbol, _)) => Some(shown(symbol)),
            None => number().map(|(number, _)| format!("`{number}`")),
        }
    }

    /// This legend, in which `18` is that number and no longer `1` and `8`.
    pub(crate) fn whole_numbers(&self) -> Self {
        Self::of(self.given.clone(), false)
    }

    fn of_characters(symbols: [&str; 7]) -> Self {
        Self::of(symbols.into_iter().map(str::to_owned).zip(TILES).collect(), true)
    }

    pub(in crate::format) fn standard() -> Self {
        Self::of_characters(STANDARD)
    }

    pub(crate) fn built_in() -> impl Iterator<Item = (&'static str, Self)> {
        let legend = |(name, symbols)| (name, Self { spaced: name == "reasoning-gym", ..Self::of_characters(symbols) });
        BUILT_IN.into_iter().map(legend)
    }

    pub(in crate::format) fn tile(&self, symbol: char) -> Tile {
        self.symbols.iter().find(|&&(known, _)| known == symbol).map_or(Tile::Unknown, |&(_, tile)| tile)
    }

    pub(super) fn has(&self, symbol: char) -> bool {
        self.tile(symbol) != Tile::Unknown
    }

    /// Like [`Legend::tile`], with a space as floor unless it has another meaning.
    pub(in crate::format) fn tile_or_floor(&self, symbol: char) -> Tile {
        match self.tile(symbol) {
            Tile::Unknown if symbol == ' ' => Tile::Floor,
            tile => tile,
        }
    }

    pub(crate) fn tile_of_number(&self, number: i64) -> Tile {
        match u32::try_from(number).ok().and_then(|digit| char::from_digit(digit, 10)) {
            Some(digit) => self.tile(digit),
            None => self.numbers.iter().find(|&&(known, _)| known == number).map_or(Tile::Unknown, |&(_, tile)| tile),
        }
    }

    /// Whether `value` is a number of this legend that takes more than one character.
    pub(in crate::format) fn is_long_number(&self, value: &str) -> bool {
        value.len() > 1 && value.parse().is_ok_and(|number| is_long(number) && self.has_number(number))
    }

    pub(in crate::format) fn has_number(&self, number: i64) -> bool {
        self.tile_of_number(number) != Tile::Unknown
    }

    /// The character that stands for `value`, one cell of a list. `2.0` is `2`.
    pub(in crate::format) fn character(&self, value: &str) -> char {
        let mut characters = value.chars();
        if let (Some(only), None) = (characters.next(), characters.next()) {
            return only;
        }
        let number = value.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64);
        let known = number.and_then(|number| match number {
            0..10 => char::from_digit(number as u32, 10),
            _ => self.has_number(number).then(|| stand_in(self.tile_of_number(number))),
        });
        let unknown = Some(Tile::Unknown.symbol()).filter(|&symbol| !self.has(symbol));
        known.or(unknown).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// The character that is written for `tile`. A tile that has only numbers of several digits may have none.
    pub(crate) fn symbol(&self, tile: Tile) -> Option<char> {
        let mut symbols = self.symbols.iter().filter(|&&(symbol, known)| known == tile && symbol != stand_in(tile));
        symbols.next().map(|&(symbol, _)| symbol)
    }

    /// The number that is written for `tile` in a list of numbers.
    pub(crate) fn number(&self, tile: Tile) -> Option<i64> {
        self.numbers.iter().find(|&&(_, known)| known == tile).map(|&(number, _)| number)
    }

    /// What is written for `tile` in text.
    pub(crate) fn written(&self, tile: Tile) -> Option<String> {
        self.symbol(tile).map(String::from).or_else(|| Some(self.number(tile)?.to_string()))
    }

    /// The rows of `board`, all of one length, or the name of a cell that has no symbol.
    pub(in crate::format) fn rows(&self, board: &Board) -> Result<Vec<String>, &'static str> {
        let symbol = |tile: &Tile| {
            let name =
                || TILES.iter().zip(CELL_NAMES).find(|(known, _)| *known == tile).map_or("unknown", |(_, name)| name);
            self.written(*tile).ok_or_else(name)
        };
        let separator = if self.spaced { " " } else { "" };
        let row = |row| Ok(board.row(row).iter().map(symbol).collect::<Result<Vec<_>, _>>()?.join(separator));
        (0..board.height()).map(row).collect()
    }
}

/// A built-in name, seven symbols, or pairs such as `wall=0,floor=1` or `wall=98,99,floor=1`.
impl FromStr for Legend {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((_, legend)) = Self::built_in().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(legend);
        }
        let is_cell_name =
            |name: &str| name.len() >= 3 && name.bytes().all(|byte| byte.is_ascii_lowercase() || b"-_".contains(&byte));
        let mut symbols = [const { Vec::new() }; 7];
        let mut has_list = false;
        if text.split_once('=').is_some_and(|(name, _)| is_cell_name(name)) {
            let mut cell = 0;
            for pair in text.split(',').filter(|pair| !pair.is_empty()) {
                let is_further_number = whole_number(pair.trim()).is_some();
                let symbol;
                (cell, symbol) = if is_further_number { (cell, pair.trim()) } else { parse_pair(pair)? };
                symbols[cell].push(symbol.to_owned());
                has_list |= is_further_number;
            }
        } else if text.chars().count() == symbols.len() && !text.chars().all(char::is_lowercase) {
            symbols.iter_mut().zip(text.chars()).for_each(|(symbols, symbol)| symbols.push(symbol.into()));
        } else {
            return Err(format!("there is no legend `{}`; {}", shortened(text, 40), advice(text)));
        }
        Self::new(symbols).map(|legend| if has_list { legend.whole_numbers() } else { legend })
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
