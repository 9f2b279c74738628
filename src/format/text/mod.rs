//! Text packs: XSB and its superset SOK.
//!
//! One pass finds the boards. After that a level is read from its board and the two gaps beside
//! it, so levels can be read in any order and on any thread.

mod code;
pub(super) mod edit;
mod embedded;
mod escape;
mod fit;
mod foreign;
mod gap;
mod index;
mod keyed;
mod labels;
mod lines;
mod lists;
mod move_files;
mod move_lines;
mod notes;
mod read;
mod rows;
mod shape;
mod stretch;
mod titles;
mod unread;
mod write;

pub(super) use self::fit::fit;
pub(super) use self::gap::Setting;
pub(crate) use self::lines::lines;
pub(super) use self::lines::{is_comment, line_end, skip_comment_block};
pub(crate) use self::move_files::{single_list, solutions};
pub(super) use self::read::TextPack;
pub(super) use self::rows::board;
pub(super) use self::stretch::LEAST_ROWS;
pub(super) use self::titles::is_numbers;
pub(super) use self::write::{level_text, write};
