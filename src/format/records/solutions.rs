//! The move lists among the fields of a record. Moves in another notation stay a property.

use super::fields::take;
use super::value::Value;
use crate::format::literal::Literal;
use crate::format::text;
use crate::level::{MoveList, is_step};

#[derive(Clone, Copy)]
pub(super) struct Role {
    must_win: bool,
    /// The name is that of several lists.
    is_plural: bool,
}

const NAMES: [(&str, Role); 8] = [
    ("solution", Role { must_win: true, is_plural: false }),
    ("best_solution", Role { must_win: true, is_plural: false }),
    ("optimal_solution", Role { must_win: true, is_plural: false }),
    ("answer", Role { must_win: true, is_plural: false }),
    ("solutions", Role { must_win: true, is_plural: true }),
    ("moves", Role { must_win: false, is_plural: false }),
    ("lurd", Role { must_win: false, is_plural: false }),
    ("snapshots", Role { must_win: false, is_plural: true }),
];

/// What a field of this name holds, if it is moves.
pub(super) fn role(name: &str) -> Option<Role> {
    NAMES.iter().find(|(usual, _)| name.eq_ignore_ascii_case(usual)).map(|&(_, role)| role)
}

/// `None` unless all of `value` is move lists.
pub(super) fn read(role: Role, value: Value<'_>) -> Option<Vec<MoveList>> {
    let mut lists = Vec::new();
    if !value.is_list() {
        lists.push(one_list(value)?);
    } else if role.is_plural {
        value.try_items(|item| one_list(item).map(|list| lists.push(list)).ok_or(())).ok()?;
    } else {
        lists.push(listed_steps(value)?);
    }
    lists.iter_mut().for_each(|list| list.must_win = role.must_win);
    Some(lists)
}

fn one_list(value: Value<'_>) -> Option<MoveList> {
    if value.is_object() {
        return described_list(value);
    }
    value.literal().filter(|moves| text::is_lurd(&moves.value)).map(|moves| moves.moves())
}

/// A list as our own JSON has it: `moves`, and perhaps `title` and `notes`.
fn described_list(value: Value<'_>) -> Option<MoveList> {
    let mut fields = value.fields();
    fields.retain(|(_, value)| !value.is_null());
    let mut string = |key| take(&mut fields, key).map_or(Some(None), |value| value.literal().map(Some));
    let mut list = string("moves")??.moves();
    (list.title, list.title_span) =
        string("title")?.filter(|title| !title.value.is_empty()).map(|title| (title.value, title.span)).unzip();
    list.notes.extend(string("notes")?.iter().flat_map(Literal::notes));
    fields.is_empty().then_some(list)
}

/// A list like `["r", "R"]`.
fn listed_steps(value: Value<'_>) -> Option<MoveList> {
    let mut list = MoveList::default();
    list.extent = value.span();
    let add = |item: Value<'_>| {
        let letter = item.string().and_then(|text| text.parse::<char>().ok());
        letter.filter(|&letter| is_step(letter)).map(|letter| list.append_escaped(letter, item.span())).ok_or(())
    };
    value.try_items(add).ok()?;
    (!list.text().is_empty()).then_some(list)
}
