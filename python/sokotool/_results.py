"""Results. Their fields are those of the command line's JSON, in which lines, rows and columns count from 1."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, Literal, TypeVar

T = TypeVar("T", "Finding", "Rating", "Replay")


def from_record(kind: type[T], record: dict[str, Any]) -> T:
    return kind(**{field.name: record[field.name] for field in fields(kind)})


@dataclass(frozen=True)
class RelatedPlace:
    """Another place that a finding refers to."""

    path: str
    line: int
    column: int
    message: str


@dataclass(frozen=True)
class Finding:
    """One fault. Columns count characters, and ends are exclusive."""

    rule: str
    severity: Literal["error", "warning"]
    message: str
    help: str | None
    path: str
    level: int | None
    """The level's position in its file, unless the finding is about the whole file."""
    title: str | None
    line: int
    column: int
    end_line: int
    end_column: int
    cells: tuple[tuple[int, int], ...]
    """The row and column of each cell of the board that is concerned."""
    related: tuple[RelatedPlace, ...]
    fixable: bool

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}: {self.severity}[{self.rule}]: {self.message}"


@dataclass(frozen=True)
class Solution:
    """Steps that have been replayed, and win."""

    lurd: str
    moves: int
    pushes: int
    optimal: Literal["moves", "pushes"] | None
    """What it is proved to have the fewest of."""
    lower_bound: int | None
    """If the fewest moves or pushes were asked for, a number of them that every solution needs."""
    work: int


@dataclass(frozen=True)
class Rating:
    """How hard a level is."""

    difficulty: float | None
    """From 0 to 100. It is 100 only if the verdict is "unknown", and None if the level cannot be won or played."""
    verdict: Literal["solved", "unsolvable", "unknown", "unplayable"]
    message: str | None
    measures: dict[str, int] | None


@dataclass(frozen=True)
class Replay:
    """What became of an answer. Fields are None where nothing was played."""

    verdict: Literal["solved", "unsolved", "illegal", "malformed", "unplayable"]
    message: str
    reason: str | None
    failed_step: int | None
    solved_at: int | None
    boxes: int | None
    boxes_on_goals: int | None
    lurd: str | None
    moves: int | None
    pushes: int | None
    box_lines: int | None
    box_changes: int | None
    pushing_sessions: int | None
    player_lines: int | None
    blocked_steps: int | None
    lost: bool | None
    """Whether a deadlock proves that the last position cannot be won."""
    rows: list[str] | None
    """The last position."""
    warnings: list[str]
    trace: list[dict[str, Any]] | None
    """If it was asked for, the `step` and the `rows` after each push."""

    def __bool__(self) -> bool:
        """True only for an answer that solves the level."""
        return self.verdict == "solved"
