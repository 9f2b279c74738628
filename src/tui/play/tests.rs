use std::time::Duration;

use super::*;
use crate::format::Document;
use crate::tui::terminal::{Flow, Screen};
use crate::tui::testing::{PLAIN, finish_jobs, press, screenshot};

const PACK: &str = "; Yard\n#######\n#     #\n#@ $ .#\n#     #\n#######\n\n\
    ; Hall\n#####\n#@$.#\n#####\n\n\
    ; Empty\n#####\n#@ .#\n#####\n";

fn play_with(text: &str, progress: ProgressFile) -> Play {
    let mut playlist = Playlist::default();
    playlist.add(Document::parse("pack.xsb", text));
    let mut play = Play::new(playlist, Vec::new(), progress, PLAIN, Search::default(), 0);
    play.begin(false);
    play
}

fn after(keys: &str) -> Play {
    let mut play = play_with(PACK, ProgressFile::default());
    press(&mut play, keys);
    play
}

fn moves(play: &Play) -> String {
    Step::lurd(play.game.as_ref().unwrap().steps())
}

#[test]
fn undo_redo_and_restart_keep_the_moves() {
    assert_eq!(moves(&after("dlu")), "r");
    assert_eq!(moves(&after("ddryy")), "rR");
    assert_eq!(moves(&after("ddrsy")), "d");
}

#[test]
fn screens() {
    for (name, keys) in [
        ("start", ""),
        ("refused", "ca"),
        ("deadlock", "dsdw"),
        ("won", "ddd"),
        ("picker", "ddd\tj"),
        ("unplayable", "nn"),
    ] {
        insta::assert_snapshot!(name, screenshot(&after(keys), 80, 14));
    }
    insta::assert_snapshot!("help", screenshot(&after("t?"), 80, 24));
}

#[test]
fn every_screen_fits_any_size() {
    for keys in ["", "c", "ddd", "\t", "?"] {
        for (width, height) in [(1, 1), (2, 9), (30, 4), (9, 9)] {
            assert_eq!(screenshot(&after(keys), width, height).lines().count(), usize::from(height));
        }
    }
}

#[test]
fn a_large_board_scrolls_with_the_player() {
    let mut play = play_with("202#|#@196-$.-#|202#", ProgressFile::default());
    press(&mut play, &"d".repeat(100));
    let screen = screenshot(&play, 40, 10);
    assert!(screen.lines().any(|line| line.starts_with('<') && line.contains('@') && line.ends_with('>')), "{screen}");
}

#[test]
fn a_hint_gives_the_next_push_or_the_undos_that_save_the_game() {
    for (keys, words) in [
        ("i", "Hint: push the box at row 3, column 4 right."),
        ("dsdwaai", "This position is lost. 3 undos would save it."),
    ] {
        let mut play = after(keys);
        finish_jobs(&mut play);
        assert_eq!(game::hint_text(play.game.unwrap().hint().unwrap()), words);
    }
}

#[test]
fn a_found_solution_is_watched_with_pause_and_steps() {
    let mut play = after("v");
    finish_jobs(&mut play);
    let shown = |play: &Play| match &play.mode {
        Mode::Watching(playback) => playback.game.steps().len(),
        _ => usize::MAX,
    };
    play.tick(Duration::from_millis(500));
    assert_eq!(shown(&play), 2);
    press(&mut play, "h");
    play.tick(Duration::from_secs(9));
    assert_eq!(shown(&play), 1);
    press(&mut play, "\x1b");
    assert_eq!(moves(&play), "");
}

#[test]
fn the_position_and_the_best_solution_outlast_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let open = || play_with(PACK, ProgressFile::at(folder.path().join("progress.json")));
    let mut play = open();
    assert_eq!(press(&mut play, "dddrswdddrsq"), Flow::Quit);
    play.save();
    let play = open();
    assert_eq!(moves(&play), "d");
    assert!(screenshot(&play, 80, 14).contains("best: 3 moves, 2 pushes"));
}

#[test]
fn help_scrolls_only_where_it_does_not_fit() {
    let mut play = after("?");
    assert!(!screenshot(&play, 80, 10).contains("Ctrl-C"));
    press(&mut play, &"j".repeat(30));
    assert!(screenshot(&play, 80, 10).contains("Ctrl-C"));
    assert!(screenshot(&play, 80, 24).starts_with("Push every box"));
    press(&mut play, "j");
    assert!(play.help.is_none() && moves(&play).is_empty());
}
