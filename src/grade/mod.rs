//! Grading answers: moves in the notations of language models and learning environments, judged by an environment's
//! rules. Every step goes through the move rule of `board`.

mod answer;
mod extract;
mod graded;
mod moves;
pub(crate) mod notation;
mod numbers;
mod rules;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

pub(crate) use answer::Answer;
pub(crate) use graded::{Ending, Graded};
#[cfg(feature = "cli")]
pub(crate) use moves::Moves;
pub(crate) use rules::Rules;
