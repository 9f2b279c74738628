//! What one cell of a board holds.

/// The content of one cell.
// The values are sums of the flags below, so that eight tiles can be tested at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Tile {
    /// Empty floor, inside the walls or outside them.
    Floor = 0,
    /// `#`
    Wall = 1,
    /// `.`
    Goal = 2,
    /// `$`
    Box = 4,
    /// `*`
    BoxOnGoal = 6,
    /// `@`
    Player = 8,
    /// `+`
    PlayerOnGoal = 10,
    /// The file has a character here that is no cell.
    Unknown = 16,
}

impl Tile {
    pub(crate) const WALL: u8 = 1;
    pub(crate) const GOAL: u8 = 2;
    pub(crate) const BOX: u8 = 4;
    pub(crate) const PLAYER: u8 = 8;
    pub(crate) const UNKNOWN: u8 = 16;

    /// The tile's XSB symbol; `?` for [`Tile::Unknown`].
    pub const fn symbol(self) -> char {
        match self {
            Self::Floor => ' ',
            Self::Wall => '#',
            Self::Goal => '.',
            Self::Box => '$',
            Self::BoxOnGoal => '*',
            Self::Player => '@',
            Self::PlayerOnGoal => '+',
            Self::Unknown => '?',
        }
    }

    /// Reads an XSB symbol, with `-` and `_` as floor.
    pub(crate) const fn from_symbol(symbol: char) -> Self {
        match symbol {
            ' ' | '-' | '_' => Self::Floor,
            '#' => Self::Wall,
            '.' => Self::Goal,
            '$' => Self::Box,
            '*' => Self::BoxOnGoal,
            '@' => Self::Player,
            '+' => Self::PlayerOnGoal,
            _ => Self::Unknown,
        }
    }

    pub(crate) const fn from_flags(flags: u8) -> Self {
        match flags {
            0 => Self::Floor,
            1 => Self::Wall,
            2 => Self::Goal,
            4 => Self::Box,
            6 => Self::BoxOnGoal,
            8 => Self::Player,
            10 => Self::PlayerOnGoal,
            _ => Self::Unknown,
        }
    }

    pub(crate) const fn flags(self) -> u8 {
        self as u8
    }

    /// Whether the cell is a goal, whatever stands on it.
    pub const fn has_goal(self) -> bool {
        self.flags() & Self::GOAL != 0
    }

    /// Whether a box stands here.
    pub const fn has_box(self) -> bool {
        self.flags() & Self::BOX != 0
    }

    /// Whether a player stands here.
    pub const fn has_player(self) -> bool {
        self.flags() & Self::PLAYER != 0
    }
}
