//! One file for each rule, and the table of them all.

mod assignment_deadlock;
mod corner_deadlock;
mod corral_deadlock;
mod count_mismatch;
mod dead_square;
mod duplicate_level;
mod duplicate_title;
mod freeze_deadlock;
mod invalid_character;
mod invalid_solution;
mod limit_exceeded;
mod lookalike_character;
mod malformed_file;
mod missing_author;
mod missing_solution;
mod missing_title;
mod move_case;
mod moves_after_win;
mod multiple_players;
mod no_boxes;
mod no_levels;
mod no_player;
mod open_border;
mod orphan_solution;
mod redundant_wall;
mod sealed_floor;
mod similar_level;
mod solution_counts;
mod starts_solved;
mod stray_rows;
mod too_large;
mod unproven;
mod unreachable_box;
mod unreachable_goal;
pub(super) mod unread_solution;
mod unsolvable;
mod unsupported_variant;
mod unused_suppression;

use super::registry::Definition;

/// A new rule goes at the end, since SARIF reports give the index of a rule.
pub(super) static ALL: &[&Definition] = &[
    &no_levels::RULE,
    &invalid_character::RULE,
    &lookalike_character::RULE,
    &stray_rows::RULE,
    &malformed_file::RULE,
    &limit_exceeded::RULE,
    &unsupported_variant::RULE,
    &no_player::RULE,
    &multiple_players::RULE,
    &no_boxes::RULE,
    &count_mismatch::RULE,
    &open_border::RULE,
    &unreachable_box::RULE,
    &unreachable_goal::RULE,
    &corner_deadlock::RULE,
    &dead_square::RULE,
    &freeze_deadlock::RULE,
    &assignment_deadlock::RULE,
    &corral_deadlock::RULE,
    &unsolvable::RULE,
    &unproven::RULE,
    &starts_solved::RULE,
    &invalid_solution::RULE,
    &move_case::RULE,
    &moves_after_win::RULE,
    &solution_counts::RULE,
    &orphan_solution::RULE,
    &duplicate_level::RULE,
    &too_large::RULE,
    &unused_suppression::RULE,
    &missing_solution::RULE,
    &missing_title::RULE,
    &missing_author::RULE,
    &duplicate_title::RULE,
    &unread_solution::RULE,
    &similar_level::RULE,
    &redundant_wall::RULE,
    &sealed_floor::RULE,
];

#[cfg(test)]
fn fires(definition: &'static Definition, text: &str) -> bool {
    let rule = super::Rule::of(definition);
    let mut settings = super::Settings::default();
    settings.select(rule);
    definition.example.given.inspect(|(_, prepare)| prepare(&mut settings));
    super::check(&crate::format::Document::parse("pack.xsb", text), &settings)
        .iter()
        .any(|finding| finding.rule() == rule)
}

#[cfg(test)]
fn assert_silent(definition: &'static Definition, texts: &[&str]) {
    texts.iter().for_each(|text| assert!(!fires(definition, text), "{} fires on\n{text}", definition.name));
}

#[cfg(test)]
fn assert_fires(definition: &'static Definition, texts: &[&str]) {
    texts.iter().for_each(|text| assert!(fires(definition, text), "{} misses\n{text}", definition.name));
}

#[test]
fn each_example_fires_its_own_rule_and_no_other() {
    for rule in super::Rule::all() {
        let found: std::collections::BTreeSet<_> = rule.demonstrate().1.iter().map(super::Finding::rule).collect();
        assert_eq!(found, [rule].into());
    }
}
