//! Seeded property tests of the library, against a naive model of the game.
#![cfg(test)]

mod boards;
mod dialects;
mod game;
mod model;
mod reading;
mod writing;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn first_level(text: &str) -> sokotool::Level {
    sokotool::Document::parse("a.xsb", text).levels().next().unwrap()
}
