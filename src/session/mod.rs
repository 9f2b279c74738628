//! Playing, as state and commands.
//!
//! A front end turns its own events into calls on these types, and draws their state. Nothing here touches a file, a
//! thread or a clock.
//!
//! - A [`Game`] is one level being played. It gives a [`Hint`] through a [`HintRequest`].
//! - A [`Playlist`] is the levels of some packs, and [`Progress`] is what the player has done in them.
//!
//! ```
//! use sokotool::session::{Game, Playlist, Progress};
//! use sokotool::{Direction, Document};
//!
//! let mut playlist = Playlist::default();
//! playlist.add(Document::parse("pack.xsb", "5#|#@$.#|5#\n\n6#|#@-$.#|6#\n"));
//! let mut progress = Progress::default();
//!
//! let mut game = Game::new(playlist.level(0).ok_or("no level")?.puzzle()?);
//! game.step(Direction::Right)?;
//! assert!(game.is_won());
//!
//! progress.record(&mut game);
//! assert_eq!(playlist.next_to_play(&progress), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod box_paths;
mod draft;
mod game;
mod hint;
mod playlist;
mod progress;

#[cfg(feature = "tui")]
pub(crate) use draft::CursorEdit;
pub(crate) use draft::{
    Applied, Brush, Draft, Edit, EditError, Field, Placement, Point, Preview, Recovered, Selection, Tidying,
    TitledSolution, Unwritten,
};
pub(crate) use game::count_pushes;
pub use game::{Game, GameError};
pub use hint::{Hint, HintRequest};
pub use playlist::Playlist;
pub use progress::{Progress, ProgressError};
