//! The records that we write ourselves, as JSON lines or CSV.

/// The field that holds the board, which is in the standard symbols whatever the legend.
pub(super) const BOARD: &str = "rows";

/// Whether a record with these `keys` is one of ours.
pub(super) fn is_export<'a>(keys: impl Iterator<Item = &'a str> + Clone) -> bool {
    [BOARD, "id", "width", "height", "player", "boxes", "goals"]
        .into_iter()
        .all(|wanted| keys.clone().any(|key| key == wanted))
}

/// Whether the field only repeats the board, or says where it came from.
pub(super) fn is_derived(key: &str) -> bool {
    matches!(key, BOARD | "source" | "level" | "id" | "width" | "height" | "player" | "boxes" | "goals" | "grid")
}

/// Whether `text` begins with the column names of our CSV.
pub(in crate::format) fn begins_as_export(text: &str) -> bool {
    let line = crate::source::lines(&text[..text.floor_char_boundary(1000)]).next().unwrap_or_default();
    is_export(line.split(',').map(|name| name.trim_matches('"')))
}
