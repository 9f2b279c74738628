//! Finding the boards of a text pack, and reading their rows.

pub(super) mod candidates;
pub(super) mod embedded;
pub(super) mod foreign;
pub(super) mod index;
pub(super) mod rows;
pub(super) mod shape;
