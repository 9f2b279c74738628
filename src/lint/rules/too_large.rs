use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Caps, Problem, Severity};
use crate::wording::{counted, listed};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "too-large",
    severity: Some(Severity::Error),
    summary: "A level is over the configured `max-width`, `max-height` or `max-boxes`",
    explanation: "Set these in `sokotool.toml` to what your game can show. Without them the rule finds nothing.",
    example: Example {
        given: Some(("`max-width = 6` in `sokotool.toml`", |settings| settings.caps.width = Some(6))),
        ..Example::of("#######\n#@ $ .#\n#######\n")
    },
    checks: &[Check::Level(check)],
};

fn check(context: &LevelContext<'_>) -> Option<Problem> {
    let board = context.level.board();
    let caps = context.settings.caps;
    if caps == Caps::default() {
        return None;
    }
    let sizes = [
        (board.width(), caps.width, "column", "max-width"),
        (board.height(), caps.height, "row", "max-height"),
        (context.counts.boxes, caps.boxes, "box", "max-boxes"),
    ];
    let excess = sizes.into_iter().filter_map(|(size, cap, unit, key)| {
        cap.filter(|&cap| size > cap).map(|cap| format!("{} where `{key}` is {cap}", counted(size, unit)))
    });
    let excess: Vec<String> = excess.collect();
    if excess.is_empty() {
        return None;
    }
    Some(
        context
            .at_board(format!("this level has {}", listed(&excess)))
            .help("make the level smaller, or raise the cap in `sokotool.toml`"),
    )
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["6#|#@$-.#|6#"]);
    super::assert_fires(&RULE, &["7#|#@$--.#|7#"]);
}
