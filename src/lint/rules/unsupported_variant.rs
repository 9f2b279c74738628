use crate::level::{FaultKind, Variant};
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity, SnippetKind};
use crate::wording::shortened;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "unsupported-variant",
    severity: Some(Severity::Error),
    summary: "The level is for another game, such as Hexoban",
    explanation: "The evidence is a `Game:` key that names such a game, the extension `.hsb`, or walls that are \
        spaced on staggered rows. No other rule runs on such a level.",
    example: Example::of("  # # # #\n #       #\n# @ $ .   #\n #       #\n  # # # #\n"),
    checks: &[Check::Variant(check)],
};

fn check(context: &LevelContext<'_>) -> Option<Problem> {
    context.level.faults().iter().find_map(|fault| {
        let FaultKind::Variant(variant) = &fault.kind else { return None };
        let (game, label, snippet_kind) = match variant {
            Variant::Named(game) => (shortened(game, 60), "the game is named here", SnippetKind::Text),
            Variant::HexobanFile => ("Hexoban".into(), "`.hsb` files hold hexagonal boards", SnippetKind::Board),
            Variant::HexobanRows => {
                ("Hexoban".into(), "spaced walls on staggered rows make a hexagonal board", SnippetKind::Board)
            }
        };
        let problem =
            Problem::new(fault.span, format!("this level is for {game}, and only Sokoban can be checked")).label(label);
        Some(Problem {
            snippet_kind,
            ..problem.help("exclude the file, or add the line `; sokotool: ignore-file[unsupported-variant]`")
        })
    })
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["#####\n#@$.#\n#####\nGame: Sokoban", "#####\n#@$.#\n#####\nGame: Boxxle"]);
    super::assert_fires(&RULE, &["#####\n#@$.#\n#####\nGame: Trioban", "Game: Hexoban\n\n#####\n#@$.#\n#####\n"]);
}
