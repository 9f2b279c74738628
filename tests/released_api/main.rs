//! Uses every public item of the first release, with its signature and its traits. Add to this file; never change it.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::time::Duration;

use serde::Serialize;
use sokotool::{
    Board, Cancel, Case, Cell, Direction, Document, Finding, Format, Illegal, Level, Location, MalformedMoves,
    Metadata, Metrics, MoveList, Optimal, Outcome, Pack, Position, Puzzle, Replay, Rule, Search, Settings, Severity,
    Solution, Step, Tile, UnknownRule, Unplayable, Unsolved, WriteError,
};

/// Compiles only if each of the types has these bounds, and can be shared between threads.
macro_rules! implement {
    ($($types:ty),+ => $($bounds:tt)+) => {{
        fn has<T: $($bounds)+ + Debug + Send + Sync + Unpin + 'static>() {}
        $(has::<$types>();)+
    }};
}

mod added_in_0_1_1;

const _TRAITS: fn() = || {
    implement!(Document => Sized);
    implement!(Finding, Replay, Solution => Clone);
    implement!(Cancel, Level, MoveList, Pack, Search, Settings => Clone + Default);
    implement!(Position, Puzzle => Clone + Eq);
    implement!(Board => Clone + Default + Eq + Hash + Display);
    implement!(Metadata => Clone + Default + Eq);
    implement!(Location, Outcome => Copy + Eq);
    implement!(Case, Metrics => Copy + Default + Eq);
    implement!(Step, Tile => Copy + Eq + Hash);
    implement!(Direction => Copy + Eq + Hash + Display);
    implement!(Cell, Rule => Copy + Ord + Hash + Display);
    implement!(Format => Copy + Eq + Display);
    implement!(Optimal => Copy + Eq + Serialize);
    implement!(Severity => Copy + Ord + Display + Serialize);
    implement!(Illegal, Unplayable, Unsolved => Copy + Eq + Error);
    implement!(MalformedMoves, UnknownRule => Clone + Eq + Error);
    implement!(WriteError => Error);
};

const _SIGNATURES: fn() = || {
    let _: [fn(Cell) -> usize; 2] = [Cell::row, Cell::column];
    let _: [fn(&Board) -> usize; 2] = [Board::width, Board::height];
    let _: fn(&Board, usize, usize) -> Option<Tile> = Board::tile;
    let _: fn(&Board) -> Vec<(Cell, Tile)> = |board| board.cells().collect();
    let _: fn(&Board) -> Vec<String> = Board::rows;
    let _: fn(&Board) -> String = Board::id;
    let _: fn(Board) -> Result<Puzzle, Unplayable> = Puzzle::new;
    let _: fn(&Puzzle) -> &Board = Puzzle::board;
    let _: fn(&Puzzle) -> Position = Puzzle::start;
    let _: fn(&Puzzle, &[Step], Case) -> Replay = Puzzle::replay;
    let _: fn(&Puzzle, &Search) -> Result<Solution, Unsolved> = Puzzle::solve;
    let _: fn(&mut Position, Direction) -> Result<bool, Illegal> = Position::step;
    let _: fn(&Position) -> bool = Position::is_won;
    let _: [fn(&Position) -> usize; 2] = [Position::boxes, Position::boxes_on_goals];
    let _: fn(&Position) -> Cell = Position::player;
    let _: fn(&Position) -> Board = Position::board;
    let _: fn(&Replay) -> Outcome = Replay::outcome;
    let _: fn(&Replay) -> &[Step] = Replay::steps;
    let _: fn(&Replay) -> Option<usize> = Replay::solved_at;
    let _: fn(&Replay) -> Metrics = Replay::metrics;
    let _: fn(&Replay) -> &Position = Replay::position;
    let _: fn(&[Step]) -> String = Step::lurd;

    let _: fn(&str, Vec<u8>) -> Document = |name, bytes| Document::parse(name, bytes);
    let _: fn(&Document) -> &str = Document::name;
    let _: fn(&Document) -> &Metadata = Document::metadata;
    let _: [fn(&Document) -> usize; 2] = [Document::len, |document| document.levels().len()];
    let _: fn(&Document) -> bool = Document::is_empty;
    let _: fn(&Level) -> usize = Level::number;
    let _: [fn(&Level) -> Option<&str>; 2] = [Level::title, Level::author];
    let _: fn(&Level) -> &Metadata = Level::metadata;
    let _: fn(&Level) -> &Board = Level::board;
    let _: fn(&Level) -> &[MoveList] = Level::move_lists;
    let _: fn(&Level) -> Vec<&MoveList> = |level| level.solutions().collect();
    let _: fn(&Level) -> Result<Puzzle, Unplayable> = Level::puzzle;
    let _: [fn(&Metadata) -> Option<&str>; 2] = [Metadata::title, Metadata::author];
    let _: fn(&Metadata) -> Vec<(&str, &str)> = |metadata| metadata.properties().collect();
    let _: fn(&Metadata) -> String = Metadata::notes;
    let _: fn(&str) -> MoveList = MoveList::new;
    let _: fn(&MoveList) -> Option<&str> = MoveList::title;
    let _: fn(&MoveList) -> String = MoveList::notes;
    let _: fn(&MoveList) -> &str = MoveList::text;
    let _: [fn(&MoveList) -> bool; 2] = [MoveList::is_solution, MoveList::is_reverse];
    let _: fn(&MoveList) -> Result<Vec<Step>, MalformedMoves> = MoveList::steps;
    let _: fn(&Document) -> Result<Pack, WriteError> = |document| Pack::try_from(document);
    let _: fn(&mut Pack) -> &mut Vec<Level> = Pack::levels_mut;
    let _: fn(&Pack, Format) -> Result<String, WriteError> = Pack::write;

    let _: fn(&Document, &Settings) -> Vec<Finding> = sokotool::check;
    let _: fn(&mut Settings, Rule, Option<Severity>) = Settings::set;
    let _: fn(&Finding) -> Rule = Finding::rule;
    let _: fn(&Finding) -> Severity = Finding::severity;
    let _: fn(&Finding) -> &str = Finding::message;
    let _: fn(&Finding) -> Option<&str> = Finding::help;
    let _: fn(&Finding) -> Option<usize> = Finding::level;
    let _: fn(&Finding) -> &[Cell] = Finding::cells;
    let _: fn(&Finding, &Document) -> Location = Finding::location;
    let _: fn() -> Vec<Rule> = || Rule::all().collect();
    let _: [fn(Rule) -> &'static str; 2] = [Rule::name, Rule::summary];
    let _: fn(&str) -> Result<Rule, UnknownRule> = str::parse;

    let _: fn(&Cancel) = Cancel::cancel;
    let _: fn(&Solution) -> &[Step] = Solution::steps;
    let _: fn(&Solution) -> Metrics = Solution::metrics;
    let _: fn(&Solution) -> Option<Optimal> = Solution::optimal;
};

const _FIELDS: fn(Metrics, Location, Search) = |metrics, location, search| {
    let Metrics { moves, pushes, box_lines, box_changes, pushing_sessions, player_lines, .. } = metrics;
    let _: [usize; 6] = [moves, pushes, box_lines, box_changes, pushing_sessions, player_lines];
    let _: [usize; 4] = [location.line, location.column, location.end_line, location.end_column];
    let _: Duration = search.time_limit;
    let _: [usize; 2] = [search.memory_limit, search.threads];
    let _: (Option<Optimal>, Cancel) = (search.optimal, search.cancel);
};

/// The last two matches are exhaustive, as a user's may be.
const _VARIANTS: fn(Direction, Outcome) = |direction, outcome| {
    let _ = [Case::Advice, Case::Strict];
    let _ = [Format::Xsb, Format::Sok, Format::Slc, Format::Json, Format::Toml, Format::Grid];
    let _ = [Illegal::Wall, Illegal::BoxIntoWall, Illegal::BoxIntoBox, Illegal::OffBoard, Illegal::Case];
    let _ = [Optimal::Pushes, Optimal::Moves];
    let _ = [Severity::Warning, Severity::Error];
    let _ = [Tile::Floor, Tile::Wall, Tile::Goal, Tile::Box, Tile::BoxOnGoal];
    let _ = [Tile::Player, Tile::PlayerOnGoal, Tile::Unknown];
    let _ = [Unplayable::Unreadable, Unplayable::Variant, Unplayable::NoPlayer];
    let _ = [Unplayable::MultiplePlayers, Unplayable::NoBoxes];
    let _ = [Unsolved::Unsolvable, Unsolved::TimeLimit, Unsolved::MemoryLimit, Unsolved::Cancelled];
    let _ = [Unsolved::Open, Unsolved::CountMismatch, Unsolved::Rejected];
    let (Direction::Up | Direction::Right | Direction::Down | Direction::Left) = direction;
    let (Outcome::Solved | Outcome::Unsolved | Outcome::Illegal(_)) = outcome;
};

#[test]
fn the_constant_functions_give_what_they_gave() {
    const PUSH: Step = Step::push(Direction::ALL[1].opposite());
    const LETTERS: [char; 3] = [PUSH.letter(), Step::walk(PUSH.direction()).letter(), Tile::BoxOnGoal.symbol()];
    const FLAGS: [bool; 4] = [PUSH.is_push(), Tile::Box.has_box(), Tile::Box.has_goal(), Tile::Box.has_player()];
    assert_eq!(LETTERS, ['L', 'l', '*']);
    assert_eq!(FLAGS, [true, true, false, false]);
}

#[test]
fn the_released_rule_names_are_known() {
    let names = "assignment-deadlock corner-deadlock corral-deadlock count-mismatch dead-square duplicate-level \
        duplicate-title freeze-deadlock invalid-character invalid-solution limit-exceeded \
        lookalike-character malformed-file missing-author missing-solution missing-title move-case \
        moves-after-win multiple-players no-boxes no-levels no-player open-border orphan-solution \
        solution-counts starts-solved stray-rows too-large unproven unreachable-box unreachable-goal \
        unsolvable unsupported-variant unused-suppression";
    for name in names.split_whitespace() {
        assert_eq!(name.parse::<Rule>().map(Rule::name), Ok(name));
    }
}
