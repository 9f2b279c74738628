//! The terminal's front end to [`session`](crate::session): keys, drawing, and searches in the background.

mod appearance;
mod board_view;
mod chrome;
pub(crate) mod edit;
mod game;
mod help;
mod job;
mod key;
mod message;
mod picker;
pub(crate) mod play;
mod terminal;
#[cfg(test)]
mod testing;

pub(crate) use appearance::Appearance;
pub(crate) use terminal::{Flow, run};
