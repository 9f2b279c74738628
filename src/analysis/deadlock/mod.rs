//! The deadlock tests. The rules, the solver and the game all use these.

pub(super) mod analysis;
pub(super) mod corral;
pub(super) mod detector;
pub(crate) mod frozen;
pub(super) mod matching;
pub(crate) mod pushes;
