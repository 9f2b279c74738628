//! Finding the move lists in a text pack or a side file.

pub(super) mod files;
pub(super) mod labels;
pub(super) mod lines;
pub(super) mod lists;
pub(super) mod loose;
mod markup;
pub(super) mod single;
pub(super) mod unread;
