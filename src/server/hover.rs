//! What a hover shows: a rule's explanation, or the board after a step. No title or note goes into its Markdown.

use lsp_types::{Contents, Hover, MarkupContent, MarkupKind, Position};

use super::checked::{CheckedFile, Levels};
use crate::board::{Case, Outcome, Puzzle};
use crate::level::{MoveList, is_step};
use crate::lint::Rule;
use crate::render::Excerpt;
use crate::source::Span;
use crate::wording::{counted, grouped};

/// The longest run-length form whose steps are traced to their letters.
const MAX_EXPANSION: u64 = 10_000_000;

pub(super) fn at(file: &CheckedFile, position: Position) -> Option<Hover> {
    let offset = file.text().offset(position);
    let mut parts: Vec<(Span, String)> = Vec::new();
    parts.extend(file.levels().and_then(|levels| step_at(levels, offset)));
    let mut rules: Vec<(Span, Rule)> = named_rule(file, position).into_iter().collect();
    rules.extend(file.levels().into_iter().flat_map(|levels| rules_of_findings(levels, offset)));
    rules.dedup_by_key(|&mut (_, rule)| rule);
    parts.extend(rules.into_iter().map(|(span, rule)| (span, explanation(rule))));
    let range = file.text().range(parts.first()?.0);
    let value = parts.into_iter().map(|(_, words)| words).collect::<Vec<_>>().join("\n\n---\n\n");
    Some(Hover::new(Contents::MarkupContent(MarkupContent::new(MarkupKind::Markdown, value)), Some(range)))
}

fn explanation(rule: Rule) -> String {
    format!("**{rule}**: {}.\n\n{}", rule.summary(), rule.definition().explanation)
}

/// The rule whose name is under the cursor, in a config or a suppression comment.
fn named_rule(file: &CheckedFile, position: Position) -> Option<(Span, Rule)> {
    let text = file.text();
    let line = text.line(position.line as usize);
    if !matches!(file, CheckedFile::Config(..)) && !line.to_ascii_lowercase().contains("sokotool") {
        return None;
    }
    let words = line.split(|character: char| !character.is_ascii_lowercase() && character != '-');
    let offset = text.offset(position);
    let span = words.map(|word| Span::within(text.content(), word)).find(|span| span.range().contains(&offset))?;
    Some((span, text.content()[span.range()].parse().ok()?))
}

fn rules_of_findings(levels: &Levels, offset: usize) -> impl Iterator<Item = (Span, Rule)> {
    let placed = levels.findings.iter().filter_map(|finding| Some((levels.place_of(finding)?, finding.rule)));
    placed.filter(move |(span, _)| span.range().contains(&offset) || span.start() == offset)
}

fn step_at(levels: &Levels, offset: usize) -> Option<(Span, String)> {
    let level = levels.level_at(offset)?;
    let mut lists = level.move_lists().iter().filter(|list| !list.is_reverse());
    let (list, in_list) = lists.find_map(|list| Some((list, list.offset_at(levels.own, offset)?)))?;
    // A count or a bracket stands for the letter after it.
    let letter = in_list + list.text().get(in_list..)?.find(is_step)?;
    let words = board_after(&level.puzzle().ok()?, list, letter)?;
    Some((list.span_of(in_list..letter + 1), words))
}

/// The board after the letter at `offset` of the list's text. Of a letter that is repeated, the first run is played.
fn board_after(puzzle: &Puzzle, list: &MoveList, offset: usize) -> Option<String> {
    if list.expansion() > MAX_EXPANSION {
        return None;
    }
    let steps = list.steps().ok()?;
    let letters = list.letter_offsets();
    let is_meant = |letter: &u32| *letter as usize == offset;
    let first = letters.iter().position(is_meant)?;
    let count = first + letters[first..].iter().take_while(|letter| is_meant(letter)).count();
    let replay = puzzle.replay(&steps[..count], Case::Advice);
    let position = replay.position();
    let heading = match replay.outcome() {
        Outcome::Illegal(why) => format!("Before step {}, where {why}", grouped(replay.steps().len() + 1)),
        _ => format!("After step {} of {}", grouped(count), grouped(steps.len())),
    };
    let pushes = counted(replay.metrics().pushes, "push");
    let placed = format!("{} of {} on goals", grouped(position.boxes_on_goals()), counted(position.boxes(), "box"));
    let rows = Excerpt::around(&position.board(), position.player()).rows;
    let rows: Vec<&str> = rows.iter().map(|row| row.trim_end()).collect();
    Some(format!("{heading}: {pushes}, {placed}\n\n```sokoban\n{}\n```", rows.join("\n")))
}
