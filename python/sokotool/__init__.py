"""Read, check, play, solve, rate and generate Sokoban levels."""

from ._checking import check, check_text
from ._errors import Error, GenerateError, IllegalMoveError, LevelError, LimitError, ReadError, WriteError
from ._levels import generate, optimize, rate, replay, solve
from ._native import VERSION as __version__
from ._native import Level, State
from ._pack import Pack, load, loads
from ._results import Finding, Rating, RelatedPlace, Replay, Solution
from ._types import Blocked, Board, Format, Limits, Metric, Moves, Notation

__all__ = [
    "Blocked",
    "Board",
    "Error",
    "Finding",
    "Format",
    "GenerateError",
    "IllegalMoveError",
    "Level",
    "LevelError",
    "LimitError",
    "Limits",
    "Metric",
    "Moves",
    "Notation",
    "Pack",
    "Rating",
    "ReadError",
    "RelatedPlace",
    "Replay",
    "Solution",
    "State",
    "WriteError",
    "__version__",
    "check",
    "check_text",
    "generate",
    "load",
    "loads",
    "optimize",
    "rate",
    "replay",
    "solve",
]
