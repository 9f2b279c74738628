"""The types of arguments that several functions take."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict

from ._native import Level, State
from ._results import Solution


class Array(Protocol):
    """An array of numpy or of a library like it."""

    def tolist(self) -> Any: ...  # noqa: ANN401


Rows: TypeAlias = str | Sequence[str] | Sequence[Sequence[str]] | Sequence[Sequence[float]] | Array
Board: TypeAlias = Level | State | Rows
Moves: TypeAlias = str | Solution | SupportsIndex | Iterable[str | SupportsIndex]
Metric: TypeAlias = Literal["moves", "pushes"]
Notation: TypeAlias = Literal["lurd", "wasd", "words", "gym", "jumanji", "envpool"]
Blocked: TypeAlias = Literal["illegal", "skip"]
Format: TypeAlias = Literal["xsb", "sok", "slc", "json", "toml", "grid", "jsonl", "csv"]
FilePath: TypeAlias = str | os.PathLike[str]


class Limits(TypedDict, total=False):
    """The keyword arguments that limit a search."""

    time_limit: float | None
    """Seconds, or None for no limit. The default is 10."""
    work_limit: int | None
    """Units of work, which are the same on every machine. By default there is no limit."""
    memory_limit: int
    """MiB. The default is 2048."""
    threads: int
    """The default is 1. With more, results may vary."""
