//! The sizes past which input is refused, all set well above real use.

/// Cells along one side of a board.
pub(crate) const BOARD_SIDE: usize = 1024;
/// Rows that XML, JSON or TOML gives for one board. It exceeds [`BOARD_SIDE`] because empty rows count.
pub(crate) const WRITTEN_ROWS: usize = 4 * BOARD_SIDE;
/// Cells in all the layers of a tile map.
pub(crate) const LAYER_CELLS: usize = 20_000_000;
/// Steps in one move list, expanded.
pub(crate) const MOVE_LIST_STEPS: u64 = 100_000_000;
/// Steps and cells that run-length encoding may expand to in one file.
pub(crate) const FILE_EXPANSION: u64 = 1_000_000_000;
/// Depth of run-length groups, XML elements and JSON values.
pub(crate) const NESTING: usize = 64;
/// Bytes in one file.
pub(crate) const FILE_BYTES: u64 = 1 << 30;
/// Bytes in the undo history of a pack that is being edited.
pub(crate) const UNDO_BYTES: usize = 128 << 20;

/// Whether the run-length encoding of a whole file stays within [`FILE_EXPANSION`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileExpansion {
    WithinLimit,
    OverLimit,
}

impl FileExpansion {
    pub(crate) fn of(expanded: u64) -> Self {
        if expanded > FILE_EXPANSION { Self::OverLimit } else { Self::WithinLimit }
    }
}

/// In a file past [`FILE_EXPANSION`], a board or list is still expanded if it grows at most 16 times.
pub(crate) fn may_expand_when_over_limit(written: usize, expanded: u64) -> bool {
    expanded <= 16 * written as u64
}

/// One of the limits, as a message names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Limit {
    #[error("the board is wider than the limit of 1,024 cells")]
    BoardWidth,
    #[error("the board is taller than the limit of 1,024 cells")]
    BoardHeight,
    #[error("the board expands past the limit of 1,024 cells a side")]
    BoardExpansion,
    #[error("the layers of the map hold more than the limit of 20 million cells")]
    LayerCells,
    #[error("the moves expand past the limit of 100 million steps")]
    MoveListSteps,
    #[error("run-length encoding in this file expands past the limit of 1 billion steps and cells")]
    FileExpansion,
    #[error("the nesting is deeper than the limit of 64")]
    Nesting,
    #[error("the file is larger than the limit of 1 GiB")]
    FileBytes,
}
