//! The order in which people expect names: `level2` before `level10`.

use std::cmp::Ordering;

/// Case and white space do not count.
pub(crate) fn natural_order(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(sort_key(a), sort_key(b))
}

/// `name` in lower case, with white space only where it separates two numbers.
fn sort_key(name: &str) -> String {
    let is_digit = |character: char| character.is_ascii_digit();
    let mut key = String::new();
    for word in name.split_whitespace() {
        if key.ends_with(is_digit) && word.starts_with(is_digit) {
            key.push(' ');
        }
        key.extend(word.chars().flat_map(char::to_lowercase));
    }
    key
}
