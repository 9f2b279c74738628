//! Uses every public item that 0.1.1 added, with its signature. Add to this file; never change it.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::ops::Range;

use serde::Serialize;
use sokotool::session::{Game, GameError, Hint, HintRequest, Playlist, Progress, ProgressError};
use sokotool::{
    Board, Cell, CheckReport, Config, ConfigError, Direction, Document, Finding, Format, Illegal, InvalidBoard,
    InvalidOption, Level, Metrics, Optimal, Pack, ParseOptions, Position, Puzzle, RelatedPlace, Replacement, Rule,
    Search, SearchProgress, Settings, Solution, Solver, Step, Svg, Symmetry, Tile, Unsolved, WriteError,
};

const _TRAITS: fn() = || {
    implement!(Game, Hint, Symmetry, SearchProgress => Clone);
    implement!(Config, ParseOptions, Playlist, Progress => Default);
    implement!(ConfigError, GameError, InvalidBoard, InvalidOption, ProgressError => Error);
    implement!(CheckReport => Serialize);
    implement!(Svg => Display);
};

const _BOARDS: fn() = || {
    let _: [fn(&Board) -> Vec<Cell>; 3] = [Board::reach, Board::dead_squares, Board::deadlocked_boxes];
    let _: fn(&Board, &Board) -> Option<Symmetry> = Board::symmetry_to;
    let _: fn(&[Vec<Tile>]) -> Result<Board, InvalidBoard> = Board::from_tiles;
    let _: fn(&str) -> Result<Board, InvalidBoard> = str::parse;
    let _: fn(&InvalidBoard) -> Option<Cell> = InvalidBoard::cell;
    let _: Symmetry = Symmetry::MIRROR.turned(1);
    let _: [Symmetry; 8] = Symmetry::all();
    let _: fn(Symmetry) -> (bool, u8) = |symmetry| (symmetry.is_mirrored(), symmetry.quarter_turns());
    let _: fn(Symmetry, Step) -> Step = Symmetry::apply_to_step;
    let _: fn(Symmetry, &Board) -> Board = Symmetry::apply_to_board;
    let _: fn(&Board) -> Svg = |board| Svg::new(board).with_title("").with_dead_squares(true);
    let _: fn(&str, &[Svg]) -> String = Svg::contact_sheet;
};

const _FILES: fn() = || {
    let _: ParseOptions = ParseOptions::default().with_field("").with_format(Format::Xsb);
    let _: fn(ParseOptions, &str) -> Result<ParseOptions, InvalidOption> = ParseOptions::with_encoding;
    let _: fn(ParseOptions, &str) -> Result<ParseOptions, InvalidOption> = ParseOptions::with_legend;
    let _: fn(&str, Vec<u8>, &ParseOptions) -> Document = Document::parse_with;
    let _: fn(&Document) -> Vec<u8> = Document::to_bytes;
    let _: fn(&Document, usize) -> Option<Level> = Document::level_by_number;
    let _: fn(&Document) -> Result<Document, WriteError> = Document::formatted;
    let _: fn(&Document, usize, &[Step]) -> Result<Document, WriteError> = Document::with_solution;
    let _: fn(Board) -> Level = |board| Level::new(board).with_title("").with_author("");
    let _: fn(&mut Level, &[Step]) = Level::add_solution;
    let _: fn(&mut Level, Symmetry) = Level::transform;
    let _: fn(Pack) -> Pack = |pack| pack.with_title("").with_author("");
};

const _CHECKING: fn() = || {
    let _: &str = Config::FILE_NAME;
    let _: fn(&str) -> Result<Config, ConfigError> = Config::parse;
    let _: fn(Config) -> Config = |config| config.in_folder("");
    let _: fn(&Config) -> (Settings, ParseOptions) = |config| (config.settings(""), config.parse_options(""));
    let _: fn(&Config) -> (Document, Search) = |config| (config.read("", ""), config.search());
    let _: fn(&Config) -> bool = |config| config.includes("") && config.excludes("", true);
    let _: fn(&ConfigError) -> (Range<usize>, Option<&str>) = |error| (error.byte_range(), error.help());
    let _: fn(&Document, &Settings) = |document, settings| CheckReport::new().add(document, settings);
    let _: fn(&Finding) -> Range<usize> = Finding::byte_range;
    let _: fn(&Finding) -> &[RelatedPlace] = Finding::related;
    let _: fn(&Finding) -> &[Replacement] = Finding::fix;
    let _: [fn(&RelatedPlace) -> &str; 2] = [RelatedPlace::path, RelatedPlace::message];
    let _: [fn(&RelatedPlace) -> usize; 3] = [RelatedPlace::level, RelatedPlace::line, RelatedPlace::column];
    let _: fn(&Replacement) -> (Range<usize>, &str) = |replacement| (replacement.byte_range(), replacement.text());
};

const _SEARCHING: fn() = || {
    type Searched = Result<Solution, Unsolved>;
    let _: Option<u64> = Search::default().work_limit;
    let _: Unsolved = Unsolved::WorkLimit;
    let _: fn(&Puzzle, &[Vec<Step>], Optimal, &Search) -> Searched = Puzzle::optimize;
    let _: fn(&Puzzle, &Search) -> Solver = Puzzle::solver;
    let _: fn(&mut Solver, u64) -> Option<Searched> = Solver::advance;
    let _: fn(&mut Solver) -> Searched = Solver::finish;
    let _: fn(&Solver) -> SearchProgress = Solver::progress;
    let _: fn(&SearchProgress) -> (u64, usize) = |progress| (progress.work(), progress.memory());
    let _: fn(&SearchProgress) -> Option<Metrics> = SearchProgress::first_solution;
    let _: fn(&Solution) -> (Option<usize>, u64) = |solution| (solution.lower_bound(), solution.work());
};

const _PLAYING: fn() = || {
    type Played = Result<(), GameError>;
    let _: fn(Puzzle) -> Game = Game::new;
    let _: fn(&mut Game, &[Step]) = Game::load;
    let _: fn(&mut Game, Direction) -> Played = Game::step;
    let _: fn(&mut Game, Cell) -> Played = Game::walk_to;
    let _: fn(&Game, Cell) -> Vec<Cell> = Game::box_targets;
    let _: fn(&mut Game, Cell, Cell) -> Played = Game::push_to;
    let _: fn(&mut Game, &[Step]) -> Played = Game::play_list;
    let _: [fn(&mut Game) -> Played; 2] = [Game::undo, Game::redo];
    let _: fn(&mut Game) = Game::restart;
    let _: fn(&mut Game, usize) = Game::seek;
    let _: fn(&Game) -> (&Puzzle, &[Step]) = |game| (game.puzzle(), game.steps());
    let _: fn(&Game) -> (&Position, &Board) = |game| (game.position(), game.board());
    let _: [fn(&Game) -> bool; 2] = [Game::can_redo, Game::is_won];
    let _: fn(&Game) -> Option<&[Cell]> = Game::deadlock;
    let _: fn(&Game, Vec<Vec<Step>>) -> Result<HintRequest, GameError> = Game::request_hint;
    let _: fn(&HintRequest) -> Hint = |request| request.answer(|puzzle| puzzle.solve(&Search::default()));
    let _: fn(&mut Game, Option<Hint>) = Game::set_hint;
    let _: fn(&Game) -> Option<&Hint> = Game::hint;
    let _: fn(Hint) -> bool = |hint| matches!(hint, Hint::Push { .. } | Hint::Lost { .. } | Hint::Unknown(_));
    let _: fn(Direction, Illegal) -> GameError = GameError::Illegal;
    let _: fn(usize, Direction, Illegal) -> GameError = GameError::IllegalInList;
    let _: [fn(Cell) -> GameError; 2] = [GameError::Unreachable, GameError::OutOfRange];
    let _: [GameError; 3] = [GameError::Won, GameError::NothingToUndo, GameError::NothingToRedo];
};

const _PROGRESS: fn() = || {
    let _: fn() -> Playlist = Playlist::starter;
    let _: fn(&mut Playlist, Document) = Playlist::add;
    let _: fn(&Playlist) -> (usize, bool) = |playlist| (playlist.len(), playlist.is_empty());
    let _: fn(&Playlist, usize) -> Option<Level> = Playlist::level;
    let _: fn(&Playlist, usize) -> Option<String> = Playlist::title;
    let _: fn(&Playlist, &Progress) -> usize = Playlist::next_to_play;
    let _: fn(&[u8]) -> Result<Progress, ProgressError> = Progress::from_json;
    let _: fn(&Progress) -> String = Progress::to_json;
    let _: [fn(&Progress, &Board) -> bool; 2] = [Progress::is_solved, Progress::has_saved_position];
    let _: fn(&Progress, &Puzzle) -> Vec<Vec<Step>> = Progress::best_solutions;
    let _: fn(&Progress, &mut Game) -> bool = Progress::resume;
    let _: fn(&mut Progress, &mut Game) -> bool = Progress::record;
    let _: [ProgressError; 2] = [ProgressError::Newer, ProgressError::Damaged];
};

#[test]
fn its_rule_names_are_known() {
    for name in ["unread-solution", "similar-level", "redundant-wall", "sealed-floor"] {
        assert_eq!(name.parse::<Rule>().unwrap().to_string(), name);
    }
}
