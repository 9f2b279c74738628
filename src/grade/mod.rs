//! Grading answers: moves in the notations of language models and learning environments, judged by an environment's
//! rules. Every step goes through the move rule of `board`.

mod answer;
mod extract;
mod graded;
pub(crate) mod notation;
mod numbers;
mod rules;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

pub(crate) use answer::Answer;
pub(crate) use graded::{Ending, Graded};
pub(crate) use rules::Rules;
