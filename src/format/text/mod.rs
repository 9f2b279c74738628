//! Text packs: XSB and its superset SOK.
//!
//! One pass finds the boards. After that a level is read from its board and the two gaps beside
//! it, so levels can be read in any order and on any thread.

mod boards;
mod code;
mod escape;
mod gap;
mod keyed;
mod marks;
mod moves;
mod notes;
mod read;
mod titles;
mod write;

pub(super) use self::boards::candidates::MIN_ROWS;
pub(super) use self::boards::rows::{board, limited_board, plain_rows};
pub(super) use self::gap::Surroundings;
pub(super) use self::marks::{is_comment, skip_comment_block};
pub(crate) use self::moves::files::{Section, has_sections};
pub(super) use self::moves::files::{section_heading, sections};
pub(super) use self::moves::labels::claims_to_win;
pub(crate) use self::moves::labels::names_saved_game;
pub(super) use self::moves::lines::is_lurd;
pub(crate) use self::moves::loose::{Fragment, fragments};
pub(crate) use self::moves::single::single_list;
pub(super) use self::read::TextPack;
pub(super) use self::titles::is_numbers;
pub(super) use self::write::{edit, header_layouts, level_layouts, move_list_text, plain_layout, reduce_metadata};
