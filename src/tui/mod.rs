//! Playing and editing in the terminal. State and keys are kept apart from drawing and from the terminal itself.

mod board_view;
pub(crate) mod edit;
mod game;
mod help;
mod hint;
mod job;
mod parts;
pub(crate) mod play;
mod terminal;
#[cfg(test)]
mod testing;

pub(crate) use board_view::Looks;
pub(crate) use terminal::{Flow, run};
