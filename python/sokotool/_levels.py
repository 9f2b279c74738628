"""Solving, optimizing, rating, replaying and generating levels."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from . import _native
from ._arguments import open_range, real, whole, whole_pair
from ._errors import GenerateError
from ._native import Level
from ._pack import Pack
from ._results import Rating, Replay, Solution, from_record
from ._types import Blocked, Board, Limits, Metric, Moves, Notation

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(level: Board, *, optimal: Metric | None = None, **limits: Unpack[Limits]) -> Solution | None:
    """A solution, or None if it is proved that there is none. Raises `LimitError` if the search gives up first.

    With `optimal`, a limit that comes after the first solution gives the best so far, whose own `optimal` is None.
    """
    fields = _native.solve(level, optimal, limits)
    return None if fields is None else Solution(**fields)


def optimize(
    level: Board, *solutions: str | Solution, by: Metric = "moves", **limits: Unpack[Limits]
) -> Solution | None:
    """The shortest solution that is found within the limits, starting from `solutions` and the level's stored ones.

    Without any, the level is solved first, as by `solve`.
    """
    fields = _native.optimize(level, list(solutions), by, limits)
    return None if fields is None else Solution(**fields)


def rate(level: Board, *, work_limit: int | None = None) -> Rating:
    """The difficulty that `sokotool rate` gives. It is the same on every machine."""
    work = None if work_limit is None else whole("work_limit", work_limit)
    return from_record(Rating, json.loads(_native.rate(level, work)))


def replay(
    level: Board,
    moves: Moves,
    *,
    notation: Notation = "lurd",
    extract: bool = False,
    strict: bool = False,
    blocked: Blocked = "illegal",
    stop_at_win: bool = False,
    max_steps: int | None = None,
    trace: bool = False,
) -> Replay:
    """Grades an answer as `sokotool replay` does. A wrong or malformed answer is a verdict, and no exception."""
    options: _native.ReplayOptions = {
        "notation": notation,
        "extract": extract,
        "strict": strict,
        "blocked": blocked,
        "stop_at_win": stop_at_win,
        "max_steps": max_steps,
        "trace": trace,
    }
    return from_record(Replay, json.loads(_native.replay(level, moves, options)))


def generate(
    count: int = 10,
    *,
    size: int | tuple[int, int] = (10, 10),
    boxes: int = 4,
    pushes: int | tuple[int, int | None] | None = None,
    difficulty: Literal["easy", "medium", "hard"] | tuple[float, float | None] | None = None,
    seed: int = 1,
    against: Iterable[Level] = (),
    shard: tuple[int, int] = (1, 1),
    work_limit: int | None = None,
) -> Pack:
    """The levels that `sokotool generate` makes with these options, each with a solution of the fewest pushes.

    `size` is the width and the height. A range is its least and greatest value, or has None for an open end.
    Raises `GenerateError`, which has the levels so far, if the request cannot be met.
    """
    options: _native.GenerateOptions = {
        "count": whole("count", count),
        "size": whole_pair("size", size),
        "boxes": whole("boxes", boxes),
        "pushes": None if pushes is None else open_range("pushes", pushes, whole),
        "difficulty": difficulty
        if difficulty is None or isinstance(difficulty, str)
        else open_range("difficulty", difficulty, real),
        "seed": whole("seed", seed),
        "shard": whole_pair("shard", shard),
        "work_limit": None if work_limit is None else whole("work_limit", work_limit),
    }
    levels, why = _native.generate(options, against)
    if why is None:
        return Pack(levels)
    error = GenerateError(f"gave up after {len(levels):,} of the levels: {why}")
    error.pack = Pack(levels)
    raise error
